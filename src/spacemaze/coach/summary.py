"""A review as the page reads it, made from the verdicts on all of a game's turns."""

import math
from collections.abc import Container, Sequence

from typing_extensions import TypedDict

from spacemaze.coach.chances import chances
from spacemaze.coach.verdicts import Verdict
from spacemaze.records.record import Record
from spacemaze.rules.position import state_of
from spacemaze.scene.entries import entries
from spacemaze.scene.sandbox import plan
from spacemaze.scene.shapes import Entry, Plan

NOTABLE = 0.02  # of a chance: less is within the search's noise

_MOST_TURNS = 8
_MOST_FOR_LOSS = 3
_MOST_FOR_LUCK = 2


class Chances(TypedDict):
    at: int
    chances: list[float]


class TurningPoint(TypedDict):
    """The actions from moment `at` to moment `end`."""

    at: int
    end: int
    seat: int | None  # none for a roll
    gainer: int  # the seat that the figures are of: whose turn it was, or whom the roll favoured
    round: int
    entries: list[Entry]
    swing: float
    luck: float
    loss: float
    better: Plan | None


class SeatTotals(TypedDict):
    luck: float
    loss: float


class Review(TypedDict):
    chances: list[Chances]
    turns: list[TurningPoint]
    seats: list[SeatTotals]


def summarise(record: Record, verdicts: Sequence[Verdict], studied: Container[int]) -> Review:
    """Only a `studied` turn is picked for its loss, as the greatest of many rough guesses is too great."""
    opening = chances(state_of(record.opening))
    points = [(0, opening), *((verdict.end, verdict.after) for verdict in verdicts)]
    return {
        "chances": [{"at": at, "chances": [_short(chance) for chance in shares]} for at, shares in points],
        "turns": [_told(record, verdict) for verdict in weightiest(verdicts, studied)],
        "seats": [
            {
                "luck": _short(math.fsum(verdict.luck[seat] for verdict in verdicts)),
                "loss": _short(math.fsum(verdict.loss for verdict in verdicts if verdict.seat == seat)),
            }
            for seat in range(len(opening))
        ],
    }


def weightiest(verdicts: Sequence[Verdict], blameable: Container[int]) -> list[Verdict]:
    """The greatest swings, with room kept for the greatest luck, and the worst choices at the `blameable` moments."""
    by_swing = _greatest({verdict.at: abs(verdict.swing) for verdict in verdicts})
    by_loss = _greatest({verdict.at: verdict.loss for verdict in verdicts if verdict.at in blameable})
    by_luck = _greatest({verdict.at: abs(verdict.luck[verdict.whose]) for verdict in verdicts})
    moments = list(dict.fromkeys(by_loss[:_MOST_FOR_LOSS] + by_luck[:_MOST_FOR_LUCK] + by_swing))[:_MOST_TURNS]
    return [verdict for verdict in verdicts if verdict.at in moments]


def _greatest(sizes: dict[int, float]) -> list[int]:
    return sorted((at for at in sizes if sizes[at] >= NOTABLE), key=lambda at: -sizes[at])


def _told(record: Record, verdict: Verdict) -> TurningPoint:
    position = record.position_at(verdict.at)
    view = position.view(verdict.whose)
    return {
        "at": verdict.at,
        "end": verdict.end,
        "seat": verdict.seat,
        "gainer": verdict.whose,
        "round": view.round,
        "entries": list(entries(position, record.actions[verdict.at : verdict.end])),
        "swing": _short(verdict.swing),
        "luck": _short(verdict.luck[verdict.whose]),
        "loss": _short(verdict.loss),
        "better": plan(view, verdict.better) if verdict.loss >= NOTABLE else None,
    }


def _short(chance: float) -> float:
    return round(chance, 4) + 0.0  # the sum turns -0.0 into 0.0
