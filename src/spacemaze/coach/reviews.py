"""The review of a finished game, made in small pieces, so that a worker is never kept long from a table's bots.

A first pass judges every turn with a short search. A second judges again, with a long one, the turns that the review
would show. The work is counted and not timed, so one record gives one review.
"""

import math
from dataclasses import dataclass, replace

from spacemaze import COMPILED
from spacemaze.coach.summary import Review, position_at, summarise, weightiest
from spacemaze.coach.verdicts import Verdict, judge_next
from spacemaze.record import Record
from spacemaze.rules.position import Position

# Uncompiled, the search is about a hundred times slower, so the network judges with no play-outs.
_FIRST_EFFORT = 0.06 if COMPILED else 0.0
_SECOND_EFFORT = 1.0 if COMPILED else 0.0
_ACTIONS_A_PIECE = 24
_ACTIONS_AT_FULL_EFFORT = 800  # a longer game shares the same effort among its turns
_MOST_STUDIED = 12


@dataclass(frozen=True)
class Reviewing:
    """A review under way. It pickles, and `continue_review` makes the next one from it."""

    record: Record
    position: Position  # where the first pass has got to
    total: int
    done: int = 0
    verdicts: tuple[Verdict, ...] = ()
    studied: tuple[int, ...] = ()  # the moments of the verdicts that the second pass has made
    review: Review | None = None


def begin_review(record: Record) -> Reviewing:
    """Does no work yet."""
    return Reviewing(record, record.opening, _glances(record) + _MOST_STUDIED + 1)


def continue_review(job: Reviewing) -> Reviewing:
    """Does one piece. `job` is left as it was, so a piece that was lost can be done again."""
    if job.done < _glances(job.record):
        return _glance(job)
    suspect = _next_suspect(job)
    if suspect is not None and job.done + 1 < job.total:
        return _study(job, suspect)
    return replace(job, done=job.total, review=summarise(job.record, job.verdicts, job.studied))


def review(record: Record) -> Review:
    job = begin_review(record)
    while job.review is None:
        job = continue_review(job)
    return job.review


def _glances(record: Record) -> int:
    return math.ceil(len(record.actions) / _ACTIONS_A_PIECE)


def _glance(job: Reviewing) -> Reviewing:
    actions, position, verdicts = job.record.actions, job.position.copy(), list(job.verdicts)
    effort = _FIRST_EFFORT * min(1, _ACTIONS_AT_FULL_EFFORT / len(actions))
    at = verdicts[-1].end if verdicts else 0
    while at < min(len(actions), (job.done + 1) * _ACTIONS_A_PIECE):
        verdicts.append(judge_next(position, actions, at, effort))
        at = verdicts[-1].end
    return replace(job, done=job.done + 1, position=position, verdicts=tuple(verdicts))


def _next_suspect(job: Reviewing) -> Verdict | None:
    """Of the turns that the review would show as things stand, the worst that has not been studied."""
    shown = weightiest(job.verdicts, blameable=range(len(job.record.actions)))
    left = [verdict for verdict in shown if verdict.seat is not None and verdict.at not in job.studied]
    return max(left, key=lambda verdict: verdict.loss, default=None)


def _study(job: Reviewing, suspect: Verdict) -> Reviewing:
    studied = judge_next(position_at(job.record, suspect.at), job.record.actions, suspect.at, _SECOND_EFFORT)
    verdicts = tuple(studied if verdict.at == suspect.at else verdict for verdict in job.verdicts)
    return replace(job, done=job.done + 1, verdicts=verdicts, studied=(*job.studied, suspect.at))
