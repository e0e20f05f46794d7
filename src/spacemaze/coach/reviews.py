"""The review of a finished game, made in small pieces, so that a worker is never kept long from a table's bots.

A first pass judges every turn with a short search. A second judges again, with a long one, the turns that the review
would show. The work is counted and not timed, so one record gives one review.
"""

import math
from collections.abc import Callable
from functools import partial

from spacemaze import COMPILED
from spacemaze.coach.summary import Review, summarise, weightiest
from spacemaze.coach.verdicts import Verdict, judge_next
from spacemaze.records.record import Record
from spacemaze.rules.dice import MOST_FEET
from spacemaze.rules.position import Position

# Uncompiled, the search is about a hundred times slower, so the network judges with no play-outs.
_FIRST_EFFORT = 0.06 if COMPILED else 0.0
_SECOND_EFFORT = 1.0 if COMPILED else 0.0
_ACTIONS_A_PIECE = 24
_ACTIONS_AT_FULL_EFFORT = 800  # a longer game shares the same effort among its turns
_MOST_STUDIED = 12
_LONGEST_TURN = 4 * MOST_FEET  # in actions: each foot may bring a draw or a delivery with it


Piece = tuple[list[Verdict], Position] | Verdict | Review


class ReviewJob:
    """A review under way. A piece of its work pickles, and holds no more of a long game than it needs."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._first_pass_pieces = math.ceil(len(record.actions) / _ACTIONS_A_PIECE)
        self._position = record.opening  # where the first pass has got to
        self._verdicts: list[Verdict] = []
        self._studied: list[int] = []  # the moments of the verdicts that the second pass has made
        self.total = self._first_pass_pieces + _MOST_STUDIED + 1
        self.done = 0
        self.review: Review | None = None

    def next_piece(self) -> Callable[[], Piece]:
        """The job is left as it was, so a piece that was lost can be done again."""
        record = self._record
        if self.done < self._first_pass_pieces:
            at = self._verdicts[-1].end if self._verdicts else 0
            until = (self.done + 1) * _ACTIONS_A_PIECE
            effort = _FIRST_EFFORT * min(1, _ACTIONS_AT_FULL_EFFORT / len(record.actions))
            return partial(_first_pass, self._position, record.actions[at : until + _LONGEST_TURN], at, until, effort)
        if self.done + 1 < self.total and (suspect := self._next_suspect()):
            return partial(_second_pass, record, suspect.at)
        return partial(summarise, record, self._verdicts, self._studied)

    def add(self, piece: Piece) -> None:
        self.done += 1
        if isinstance(piece, Verdict):
            self._verdicts = [piece if verdict.at == piece.at else verdict for verdict in self._verdicts]
            self._studied.append(piece.at)
        elif isinstance(piece, tuple):
            verdicts, self._position = piece
            self._verdicts += verdicts
        else:
            self.review, self.done = piece, self.total

    def _next_suspect(self) -> Verdict | None:
        """Of the turns that the review would show as things stand, the worst that has not been studied."""
        shown = weightiest(self._verdicts, blameable=range(len(self._record.actions)))
        left = [verdict for verdict in shown if verdict.seat is not None and verdict.at not in self._studied]
        return max(left, key=lambda verdict: verdict.loss, default=None)


def review(record: Record) -> Review:
    job = ReviewJob(record)
    while job.review is None:
        job.add(job.next_piece()())
    return job.review


def _first_pass(
    start: Position, actions: list[str], first: int, until: int, effort: float
) -> tuple[list[Verdict], Position]:
    """`actions` begin at moment `first`."""
    position, verdicts, at = start.copy(), [], first
    while at < min(until, first + len(actions)):
        verdicts.append(judge_next(position, actions[at - first :], at, effort))
        at = verdicts[-1].end
    return verdicts, position


def _second_pass(record: Record, at: int) -> Verdict:
    return judge_next(record.position_at(at), record.actions[at:], at, _SECOND_EFFORT)
