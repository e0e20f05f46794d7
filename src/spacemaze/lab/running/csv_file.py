"""A CSV file with a row for each game. It holds all that the statistics need, so a run can go on from it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacemaze.lab.errors import LabError
from spacemaze.lab.match import Match
from spacemaze.lab.rows import CardUse, Row

FORMAT = 1

_COUNTS = ("rounds", "grabs", "robberies", "deliveries", "comeback")
_ADVICE = "name another file for --csv, or remove this one"


class CsvFile:
    """Checks what the file already holds, and never changes that, but to drop a last line that was cut short."""

    def __init__(self, path: Path, matches: Sequence[Match]) -> None:
        self._path = path
        self._matches = {match.study: match for match in matches}
        self._cards = {match.study: list(match.edition.card_by_id) for match in matches}
        self._editions = {match.study: match.edition.name for match in matches}
        seats = range(matches[0].seats)
        cards = sorted({card for cards in self._cards.values() for card in cards})
        self._columns = [
            *("format", "study", "match", "edition", "seed", "game", "deal", "winner_seat", "winner_bot", *_COUNTS),
            *(f"{what}_{seat}" for what in ("bot", "tokens") for seat in seats),
            *(f"{use}_{card}" for card in cards for use in CardUse._fields),
        ]
        self.saved = dict.fromkeys(self._matches, 0)  # how many games of each study the file holds
        path.touch()
        for line, cells in self._read():
            self._check(line, cells)
        with path.open("r+b") as file:
            self._size = sum(len(line) for line in file if line.endswith(b"\n"))
            file.truncate(self._size)

    def rows(self, match: Match) -> Iterator[Row]:
        return (self._row(match, cells) for _, cells in self._read() if cells["study"] == match.study)

    def append(self, match: Match, row: Row) -> None:
        cells = self._cells(match, row)
        data = _line([cells.get(column, "") for column in self._columns])
        if not self._size:
            names = [*self._editions.values(), *(name for match in self._matches.values() for name in match.names)]
            # Excel reads other letters than ASCII only after a byte-order mark, which some other readers trip over.
            data = (b"" if "".join(names).isascii() else "\ufeff".encode()) + _line(self._columns) + data
        with self._path.open("ab") as file:
            if file.tell() != self._size:
                raise LabError(f"Another program has changed {self._path} during this run.")
            file.write(data)
        self._size += len(data)

    def _read(self) -> Iterator[tuple[int, dict[str, str]]]:
        with self._path.open("rb") as file:
            header = file.readline(1 << 20)
            if header and (not header.endswith(b"\n") or _split(header) != self._columns):
                raise LabError(f"{self._path} holds other data, or was saved again by a spreadsheet; {_ADVICE}.")
            for number, line in enumerate(file, start=2):
                if not line.endswith(b"\n"):
                    return
                cells = _split(line)
                if len(cells) == len(self._columns):
                    yield number, dict(zip(self._columns, cells, strict=True))
                elif any(cells):
                    raise self._damaged(number)

    def _check(self, line: int, cells: dict[str, str]) -> None:
        if cells["format"] != str(FORMAT):
            raise LabError(f"Line {line} of {self._path} is not in format {FORMAT}, which this release reads.")
        match = self._matches.get(cells["study"])
        if match is None:
            return
        if cells["match"] != match.mark:
            raise LabError(f"{self._path} holds games with another edition, bots, seed or round limit; {_ADVICE}.")
        try:
            row = self._row(match, cells)
        except ValueError:
            raise self._damaged(line) from None
        if row.game != self.saved[match.study] or not _is_possible(match, row):
            raise self._damaged(line)
        self.saved[match.study] += 1

    def _damaged(self, line: int) -> LabError:
        return LabError(
            f"Line {line} of {self._path} was changed or moved, so the run cannot go on from it; {_ADVICE}."
        )

    def _cells(self, match: Match, row: Row) -> dict[str, object]:
        bots = [_as_text(match.players[bot].name) for bot in match.seating(row.game)]
        return {
            "format": FORMAT,
            "study": match.study,
            "match": match.mark,
            "edition": _as_text(self._editions[match.study]),
            "seed": match.seed,
            "game": row.game,
            "deal": row.game // match.games_a_deal,
            **({} if row.winner is None else {"winner_seat": row.winner, "winner_bot": bots[row.winner]}),
            **{name: int(getattr(row, name)) for name in _COUNTS},
            **{f"bot_{seat}": bot for seat, bot in enumerate(bots)},
            **{f"tokens_{seat}": tokens for seat, tokens in enumerate(row.tokens)},
            **{f"{use}_{card}": n for card, uses in row.cards.items() for use, n in uses._asdict().items()},
        }

    def _row(self, match: Match, cells: dict[str, str]) -> Row:
        rounds, grabs, robberies, deliveries, comeback = (int(cells[name]) for name in _COUNTS)
        winner = int(cells["winner_seat"]) if cells["winner_seat"] else None
        tokens = tuple(int(cells[f"tokens_{seat}"]) for seat in range(match.seats))
        cards = {
            card: CardUse(*(int(cells[f"{use}_{card}"]) for use in CardUse._fields))
            for card in self._cards[match.study]
        }
        return Row(int(cells["game"]), winner, rounds, grabs, robberies, deliveries, bool(comeback), tokens, cards)


def _is_possible(match: Match, row: Row) -> bool:
    cards_add_up = all(min(use) >= 0 and use.drawn == sum(use[1:]) for use in row.cards.values())
    has_winner = row.winner in range(match.seats) or (row.winner is None and not row.comeback)
    return cards_add_up and has_winner and 1 <= row.rounds <= match.max_rounds


def _as_text(text: str) -> str:
    """A spreadsheet would take it for a formula. Some split cells at `;` too, so the same holds after each of those."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@])", r"\1'", " ".join(text.split()))


def _line(cells: Sequence[object]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue().encode(errors="replace")


def _split(line: bytes) -> list[str]:
    try:
        return next(csv.reader([line.decode("utf-8-sig", errors="replace")]), [])
    except csv.Error:
        return ["?"]
