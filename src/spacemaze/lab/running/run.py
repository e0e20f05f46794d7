"""A run: the games of some matches, taken in one fixed order wherever they are played.

Game 0 of every match comes first, then game 1, and so on. So a run that stops early has exactly the results of a
shorter run, and is not biased toward quick games.
"""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path

from spacemaze.lab.errors import LabError
from spacemaze.lab.match import Match
from spacemaze.lab.rows import Row
from spacemaze.lab.running import interrupts
from spacemaze.lab.running.batch_size import BatchSize
from spacemaze.lab.running.csv_file import CsvFile
from spacemaze.lab.running.game import RELEASE, Failed, Played, play_batch
from spacemaze.lab.running.workers import Workers
from spacemaze.lab.stats.tally import Results


@dataclass
class Run:
    matches: Sequence[Match]
    games: int | None  # of each match; with None, as many whole deals as `seconds` allow
    seconds: float = 60
    csv_file: CsvFile | None = None
    records: Path | None = None

    def play(self, workers: Workers, results: Results, on_game: Callable[[], None] = lambda: None) -> None:
        """Adds each game to `results`, which is whole even if Ctrl-C or a `LabError` ends the run."""
        deadline = time.monotonic() + self.seconds
        unrecorded = self._unrecorded()
        fresh = self._fresh(workers, unrecorded)
        saved = {match.study: self.csv_file.rows(match) for match in self.matches} if self.csv_file else {}

        def next_row(match: Match, game: int) -> Row:
            if game >= self._saved(match):
                return self._keep(match, game, next(fresh))
            if (match.study, game) in unrecorded:
                self._keep(match, game, next(fresh))
            return next(saved[match.study])

        try:
            for game in self._numbers():
                rows = [next_row(match, game) for match in self.matches]
                with interrupts.undisturbed():
                    results.add(rows)
                on_game()
                ends_a_deal = results.games % self.matches[0].seats == 0
                is_new = all(results.games >= self._saved(match) for match in self.matches)
                if self.games is None and ends_a_deal and is_new and time.monotonic() >= deadline:
                    break
        finally:
            with interrupts.undisturbed():
                results.finish()

    def _numbers(self) -> Iterator[int]:
        return islice(count(), self.games)

    def _saved(self, match: Match) -> int:
        return self.csv_file.saved[match.study] if self.csv_file else 0

    def _unrecorded(self) -> set[tuple[str, int]]:
        """The games that have a row already, and must be played again for their records."""
        return {
            (match.study, game)
            for match in (self.matches if self.records else [])
            for game in range(self._saved(match))
            if not _record_path(match, game, self.records).exists()
        }

    def _fresh(self, workers: Workers, unrecorded: set[tuple[str, int]]) -> Iterator[Played | Failed]:
        jobs = (
            (match, game)
            for game in self._numbers()
            for match in self.matches
            if game >= self._saved(match) or (match.study, game) in unrecorded
        )
        pace = BatchSize()
        while True:
            while workers.has_room() and (batch := list(islice(jobs, pace.batch_size()))):
                workers.submit(partial(play_batch, batch, self.records is not None, RELEASE))
            result = workers.next_result()
            pace.note(len(result.games), result.seconds)
            yield from result.games

    def _keep(self, match: Match, game: int, outcome: Played | Failed) -> Row:
        """Saves the game's record, and its row if the csv_file lacks it."""
        with interrupts.undisturbed():
            row = _row_of(match, game, outcome, self.records)
            if self.csv_file and game >= self._saved(match):
                self.csv_file.append(match, row)
        return row


def save_game(match: Match, game: int, folder: Path | None) -> Path:
    """Plays one game by itself, exactly as a run would, for its record or for its bot's traceback."""
    (outcome,) = play_batch([(match, game)], True, RELEASE).games
    if isinstance(outcome, Failed):
        print(outcome.trace, end="", file=sys.stderr)
        outcome = outcome._replace(trace="")
    _row_of(match, game, outcome, folder)
    return _record_path(match, game, folder)


def _row_of(match: Match, game: int, outcome: Played | Failed, folder: Path | None) -> Row:
    """Saves the game's record if it came with one, and raises a `LabError` if the game failed."""
    path = _record_path(match, game, folder)
    if isinstance(outcome, Played):
        if outcome.record:
            path.write_text(outcome.record, encoding="utf-8")
        return outcome.row
    advice = f" (--save-game {game} shows the traceback)" if outcome.trace else ""
    if outcome.record is None:
        raise LabError(f"{outcome.cause}{advice}.")
    path = path.with_name(f"failed-{path.name}")
    try:
        path.write_text(outcome.record, encoding="utf-8")
    except OSError as error:
        raise LabError(f"{outcome.cause}; the game could not be saved as {path} ({error.strerror}).") from None
    raise LabError(f"{outcome.cause}; the game so far is saved as {path}, a record to open in the browser{advice}.")


def _record_path(match: Match, game: int, folder: Path | None) -> Path:
    """The match's mark keeps one run from writing over another's games."""
    return (folder or Path()) / f"{match.study}-{game}-{match.mark}.json"
