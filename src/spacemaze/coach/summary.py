"""A review as the page reads it, made from the verdicts on all of a game's turns."""

import math
from collections.abc import Sequence
from typing import Any, TypedDict

from spacemaze.coach.chances import chances
from spacemaze.coach.verdicts import Verdict
from spacemaze.record import Record
from spacemaze.rules.position import Position, state_of
from spacemaze.scene import plan

NOTABLE = 0.02  # of a chance: less is within the search's noise

_MOST_TURNS = 8
_MOST_FOR_LOSS = 4
_MOST_FOR_LUCK = 2


class Review(TypedDict):
    chances: list[dict[str, Any]]
    turns: list[dict[str, Any]]
    seats: list[dict[str, float]]


def summarise(record: Record, verdicts: Sequence[Verdict], sure: Sequence[int]) -> Review:
    """A better turn is shown only for the verdicts at the moments in `sure`, which had the longer search."""
    opening = chances(state_of(record.opening))
    points = [(0, opening), *((verdict.end, verdict.after) for verdict in verdicts)]
    return {
        "chances": [{"at": at, "chances": [_short(chance) for chance in shares]} for at, shares in points],
        "turns": [_told(record, verdict, verdict.at in sure) for verdict in _weightiest(verdicts, sure)],
        "seats": [
            {
                "luck": _short(math.fsum(verdict.luck[seat] for verdict in verdicts)),
                "loss": _short(math.fsum(verdict.loss for verdict in verdicts if verdict.seat == seat)),
            }
            for seat in range(len(opening))
        ],
    }


def position_at(record: Record, moment: int) -> Position:
    position = record.opening.copy()
    for action in record.actions[:moment]:
        position.apply(action)
    return position


def upheaval(verdict: Verdict) -> float:
    """The most that any seat's chance changed."""
    return max(abs(after - before) for before, after in zip(verdict.before, verdict.after, strict=True))


def _weightiest(verdicts: Sequence[Verdict], sure: Sequence[int]) -> list[Verdict]:
    """The greatest swings, with room kept for the worst choices and the greatest luck."""
    by_swing = _greatest({verdict.at: upheaval(verdict) for verdict in verdicts})
    by_loss = _greatest({verdict.at: verdict.loss for verdict in verdicts if verdict.at in sure})
    by_luck = _greatest({verdict.at: abs(verdict.luck[_whose(verdict)]) for verdict in verdicts})
    moments = list(dict.fromkeys(by_loss[:_MOST_FOR_LOSS] + by_luck[:_MOST_FOR_LUCK] + by_swing))[:_MOST_TURNS]
    return [verdict for verdict in verdicts if verdict.at in moments]


def _greatest(sizes: dict[int, float]) -> list[int]:
    return sorted((at for at in sizes if sizes[at] >= NOTABLE), key=lambda at: -sizes[at])


def _whose(verdict: Verdict) -> int:
    """The seat whose turn it was, or that a roll favoured most."""
    return verdict.luck.index(max(verdict.luck)) if verdict.seat is None else verdict.seat


def _told(record: Record, verdict: Verdict, sure: bool) -> dict[str, Any]:
    seat = _whose(verdict)
    shown = sure and verdict.loss >= NOTABLE
    return {
        "at": verdict.at,
        "end": verdict.end,
        "seat": verdict.seat,
        **({"gainer": seat} if verdict.seat is None else {}),
        "swing": _short(verdict.after[seat] - verdict.before[seat]),
        "luck": _short(verdict.luck[seat]),
        "loss": _short(verdict.loss),
        "better": plan(position_at(record, verdict.at).view(seat), verdict.better) if shown else None,
    }


def _short(chance: float) -> float:
    return round(chance, 4) + 0.0  # the sum turns -0.0 into 0.0
