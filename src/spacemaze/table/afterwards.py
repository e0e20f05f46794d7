"""What can be done with a game that has been played: stepping through it, playing on from it, and bringing it in."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from spacemaze import bots, scene
from spacemaze.record import Record
from spacemaze.rules.position import Position
from spacemaze.table import checks, opening
from spacemaze.table.events import Ended, Event, Moment, Options, Result, Seat, Started
from spacemaze.table.keys import Keyring
from spacemaze.table.refusals import Invalid
from spacemaze.table.state import Table, hand_of


def replay(table: Table, record: Record, seat: int | None) -> dict[str, Any]:
    """Every moment of the game. While it is running, only as `seat` saw it."""
    shown: Sequence[int] = range(len(table.seats)) if table.status == "over" else [] if seat is None else [seat]

    def picture(position: Position) -> dict[str, Any]:
        return {"board": scene.board(position.view(None)), "hands": {each: hand_of(position, each) for each in shown}}

    positions = record.replay()
    before = next(positions)
    frames = []
    for action, after in zip(record.actions, positions, strict=True):
        frames.append(scene.entry(before.view(None), action, after.view(None)) | picture(after))
        before = after
    return {
        "status": table.status,
        "result": record.result,
        "seats": record.seats,
        "edition": table.edition,
        "opening": picture(record.opening),
        "frames": frames,
    }


def fork(
    table: Table, record: Record, moment: int, seat: int, bot: str, at: Moment, keyring: Keyring | None
) -> opening.NewTable:
    """A new game from the position after `moment` actions, with one person among bots."""
    checks.over(table)
    name = checks.seat_at(table, seat).name or ""
    position = next(islice(record.replay(), moment, None)) if 0 <= moment <= len(record.actions) else None
    if position is None or position.winner is not None:
        raise Invalid("bad_moment", "at: the game cannot go on from that moment.")
    wanted = [Seat(bot=other.bot if other.name is None else checks.known_bot(bot)) for other in table.seats]
    wanted[seat] = Seat(name=name)
    return opening.open_table(position, wanted, Options(hints=(seat,)), at, keyring, "forked")


def bring_in(record: Record, at: Moment, keyring: Keyring | None) -> opening.NewTable:
    """A finished table that has this record."""
    result = Result.model_validate(record.result)
    events: list[Event] = [
        Started(actions=tuple(record.actions)),
        *([] if result.reason == "tokens" else [Ended(result=result)]),
    ]
    wanted = [_seat(seat) for seat in record.seats]
    return opening.open_table(record.opening, wanted, Options(), at, keyring, "opened", events)


def _seat(recorded: dict[str, Any]) -> Seat:
    name, bot = recorded.get("name"), recorded.get("bot")
    if bot not in bots.NAMES:
        # Someone's own bot, or one from another release, is shown by its name.
        name, bot = bot if name is None else name, None
    return Seat(name=name, bot=bot, resigned=name is not None and recorded.get("resigned") is True)
