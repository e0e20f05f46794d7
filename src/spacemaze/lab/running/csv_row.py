"""One game as the cells of a CSV file, and back."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

from spacemaze.lab.match import Match
from spacemaze.lab.rows import CardUse, Row
from spacemaze.rules.errors import shown

FORMAT = 1

_COUNTS = ("rounds", "grabs", "robberies", "deliveries", "comeback")
# Three digits after a comma or a point are left out, as they may be thousands or decimals.
_NUMBER = re.compile(r"\+?\d{1,12}(\.\d{1,2})?|\d(\.\d{1,20})?[eE]\+0\d")


class BadCell(ValueError):
    """What is wrong, in words that follow the line's number."""


def columns_of(matches: Sequence[Match]) -> list[str]:
    cards = sorted({card for match in matches for card in match.edition.card_by_id})
    return [
        *("format", "study", "match", "edition", "seed", "game", "deal", "winner_seat", "winner_bot", *_COUNTS),
        *(f"{what}_{seat}" for what in ("bot", "tokens") for seat in range(matches[0].seats)),
        *(f"{use}_{card}" for card in cards for use in CardUse._fields),
    ]


def is_read(column: str) -> bool:
    """The others follow from the match, and are there for people."""
    return column not in ("edition", "seed", "deal", "winner_bot") and not column.startswith("bot_")


class RowFormat:
    """Of one match's games."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._edition = match.edition

    def names(self, row: Row) -> dict[str, str]:
        """The cells that hold users' text."""
        bots = [_as_text(self.match.players[bot].name) for bot in self.match.seating(row.game)]
        return {
            "edition": _as_text(self._edition.name),
            "winner_bot": "" if row.winner is None else bots[row.winner],
            **{f"bot_{seat}": bot for seat, bot in enumerate(bots)},
        }

    def figures(self, row: Row) -> dict[str, object]:
        """All the other cells."""
        return {
            "format": FORMAT,
            "study": self.match.study,
            "match": self.match.mark,
            "seed": self.match.seed,
            "game": row.game,
            "deal": row.game // self.match.games_a_deal,
            "winner_seat": "" if row.winner is None else row.winner,
            **{name: int(getattr(row, name)) for name in _COUNTS},
            **{f"tokens_{seat}": tokens for seat, tokens in enumerate(row.tokens)},
            **{f"{use}_{card}": n for card, uses in row.cards.items() for use, n in uses._asdict().items()},
        }

    def read(self, cells: Mapping[str, str]) -> Row:
        """Raises `BadCell` unless the cells agree with each other, as those of any game do."""
        game, rounds, grabs, robberies, deliveries, comeback = (number(cells, name) for name in ("game", *_COUNTS))
        tokens = tuple(number(cells, f"tokens_{seat}") for seat in range(self.match.seats))
        # R and others write a word for an empty cell. Whether there was a winner is checked by the tokens.
        winner = number(cells, "winner_seat") if any(map(str.isdigit, cells["winner_seat"])) else None
        cards = {
            card: CardUse(*(number(cells, f"{use}_{card}") for use in CardUse._fields))
            for card in self._edition.card_by_id
        }
        limit, deal = self.match.max_rounds, game // self.match.games_a_deal
        at_the_goal = [seat for seat, held in enumerate(tokens) if held >= self._edition.winning_tokens]
        checks = {
            "winner_seat does not fit the tokens": at_the_goal == ([] if winner is None else [winner]),
            "rounds does not fit the round limit": (limit if winner is None else 1) <= rounds <= limit,
            "comeback does not fit the winner": comeback <= (winner is not None),
            "deliveries does not fit the grabs": grabs - 1 <= deliveries <= grabs,
            "game does not fit the deal": not cells.get("deal") or number(cells, "deal") == deal,
            **{f"the copies of {card} do not add up": use.drawn == sum(use[1:]) for card, use in cards.items()},
        }
        for fault, holds in checks.items():
            if not holds:
                raise BadCell(fault)
        return Row(game, winner, rounds, grabs, robberies, deliveries, bool(comeback), tokens, cards)


def number(cells: Mapping[str, str], column: str) -> int:
    text = "".join(cells[column].split()).replace(",", ".")
    value = Decimal(text) if _NUMBER.fullmatch(text) else None
    # 1.23E+03 has lost its last digit.
    if value is None or value % 1 or int(value.as_tuple().exponent) > 0:
        raise BadCell(f"{column} is {shown(cells[column])}, not a whole number in full")
    return int(value)


def _as_text(text: str) -> str:
    """A spreadsheet would take it for a formula. Some split cells at `;` too, so the same holds after each of those."""
    printable = " ".join(text.split()).encode(errors="replace").decode()
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@])", r"\1'", printable)
