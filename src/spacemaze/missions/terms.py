"""What a mission asks, and how a game of it is judged. A table's log holds the terms, so this is a stored format."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from spacemaze.rules.position import Position
from spacemaze.scene.entries import entries
from spacemaze.scene.shapes import Entry

SEAT = 0  # the player's

Deed = Literal["round", "robbed", "rival_grab", "card", "robbery", "hand_over", "draw", "delivery"]
Condition = Literal[
    "by_round", "never_robbed", "untouched", "few_cards", "robberies", "hand_overs", "draws", "deliveries"
]
# How often each has happened. One that a table holds is never changed.
Tally = Counter[Deed]


class _Bound(NamedTuple):
    deed: Deed
    at_most: bool


_CONDITIONS: dict[Condition, _Bound] = {
    "by_round": _Bound("round", at_most=True),
    "never_robbed": _Bound("robbed", at_most=True),
    "untouched": _Bound("rival_grab", at_most=True),
    "few_cards": _Bound("card", at_most=True),
    "robberies": _Bound("robbery", at_most=False),
    "hand_overs": _Bound("hand_over", at_most=False),
    "draws": _Bound("draw", at_most=False),
    "deliveries": _Bound("delivery", at_most=False),
}
_OWN_DEEDS: dict[str, Deed] = {"play": "card", "give": "hand_over", "draw": "draw", "board": "delivery"}


class Star(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    condition: Condition
    n: int = 0


class StarState(TypedDict):
    condition: Condition | Literal["win", "win_by", "hold_out"]
    n: int
    so_far: int
    unaided: bool  # whether a hint or a turn taken back forfeits it
    forfeited: bool  # whether one has
    mark: Literal["earned", "open", "missed"]


class Terms(BaseModel):
    """The goal earns the first star, and no other counts without it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str
    # To hold out is to keep every rival from winning until the rounds are over.
    goal: Literal["win", "hold_out"] = "win"
    rounds: int | None = None
    stars: tuple[Star, ...] = Field(max_length=2)

    def time_is_up(self, position: Position) -> bool:
        return self.rounds is not None and position.round > self.rounds

    def is_met(self, position: Position) -> bool:
        return position.winner == SEAT or (self.goal == "hold_out" and self.time_is_up(position))

    def judge(self, tally: Tally, aided: bool = False, met: bool | None = None) -> list[StarState]:
        """`met` is whether the goal was, and none while the game goes on."""
        goal: StarState = {
            "condition": "win_by" if self.goal == "win" and self.rounds else self.goal,
            "n": self.rounds or 0,
            "so_far": tally["round"],
            "unaided": False,
            "forfeited": False,
            "mark": "open" if met is None else "earned" if met else "missed",
        }
        states = [goal]
        for star in self.stars:
            deed, at_most = _CONDITIONS[star.condition]
            unaided = star is self.stars[-1]
            spoilt = (at_most and tally[deed] > star.n) or (unaided and aided)
            short = met and not at_most and tally[deed] < star.n
            states.append(
                {
                    "condition": star.condition,
                    "n": star.n,
                    "so_far": tally[deed],
                    "unaided": unaided,
                    "forfeited": unaided and aided,
                    "mark": "missed" if spoilt or short else goal["mark"],
                }
            )
        return states


def tally_after(tally: Tally, position: Position, actions: Iterable[str]) -> Tally:
    """With the deeds of these actions, which are played from `position`."""
    return tally + Counter(deed for entry in entries(position.copy(), actions) for deed in _deeds(entry))


def _deeds(entry: Entry) -> list[Deed]:
    kind, own = entry["kind"], entry["seat"] == SEAT
    if kind == "roll":
        return ["round"]
    if kind == "grab" and not own:
        return ["rival_grab", "robbed"] if entry.get("owner") == SEAT else ["rival_grab"]
    if kind == "grab" and "owner" in entry:
        return ["robbery"]
    return [_OWN_DEEDS[kind]] if own and kind in _OWN_DEEDS else []
