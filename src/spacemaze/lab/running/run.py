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
        last_saved = max((game for _, game in self._saved_games()), default=-1)
        unrecorded = self._unrecorded()
        outcomes = self._outcomes(workers, unrecorded)

        def next_row(match: Match, game: int) -> Row:
            saved = self._saved_row(match, game)
            if saved is not None and (match.study, game) not in unrecorded:
                return saved
            outcome = next(outcomes)
            with interrupts.deferred():
                row = _row_of(match, game, outcome, self.records)
                if self.csv_file and saved is None:
                    self.csv_file.append(match, row)
            return saved or row

        try:
            for game in self._numbers():
                rows = [next_row(match, game) for match in self.matches]
                with interrupts.deferred():
                    results.add(rows)
                on_game()
                ends_a_deal = results.games % self.matches[0].seats == 0
                if self.games is None and ends_a_deal and game >= last_saved and time.monotonic() >= deadline:
                    break
        finally:
            with interrupts.deferred():
                results.finish()

    def count_saved(self) -> int:
        """The games of this run, in all its matches, that need not be played."""
        return sum(self.games is None or game < self.games for _, game in self._saved_games())

    def _numbers(self) -> Iterator[int]:
        return islice(count(), self.games)

    def _saved_games(self) -> Iterator[tuple[Match, int]]:
        if self.csv_file:
            yield from ((match, game) for match in self.matches for game in self.csv_file.saved_games(match))

    def _saved_row(self, match: Match, game: int) -> Row | None:
        return self.csv_file.saved_row(match, game) if self.csv_file else None

    def _unrecorded(self) -> set[tuple[str, int]]:
        """The games that have a row already, and must be played again for their records."""
        saved = self._saved_games() if self.records else ()
        return {(match.study, game) for match, game in saved if not _record_path(match, game, self.records).exists()}

    def _outcomes(self, workers: Workers, unrecorded: set[tuple[str, int]]) -> Iterator[Played | Failed]:
        jobs = (
            (match, game)
            for game in self._numbers()
            for match in self.matches
            if self._saved_row(match, game) is None or (match.study, game) in unrecorded
        )
        batch_size = BatchSize()
        while True:
            while workers.has_room() and (batch := list(islice(jobs, batch_size.suggest()))):
                workers.submit(partial(play_batch, batch, self.records is not None, RELEASE))
            result = workers.next_result()
            batch_size.add_timing(len(result.games), result.seconds)
            yield from result.games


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
