"""New tables from games that have been played: playing on from a moment, and bringing a record in."""

from typing import Any

from spacemaze import bots
from spacemaze.records.file import read_record
from spacemaze.records.record import Record
from spacemaze.table import checks, opening
from spacemaze.table.events import Ended, Event, Moment, Options, Result, Seat, Started
from spacemaze.table.keys import Keyring
from spacemaze.table.play import MOST_IN_A_CLICK
from spacemaze.table.refusals import Invalid, TooLarge
from spacemaze.table.state import Table


def fork(
    table: Table, record: Record, moment: int, seat: int, bot: str, at: Moment, keyring: Keyring | None
) -> opening.NewTable:
    """A new game from the position after `moment` actions, with one person among bots."""
    checks.over(table)
    name = checks.seat_at(table, seat).name or ""
    position = record.position_at(moment) if 0 <= moment <= len(record.actions) else None
    if position is None or position.winner is not None:
        raise Invalid("bad_moment", "at: the game cannot go on from that moment.")
    wanted = [Seat(bot=other.bot if other.name is None else checks.known_bot(bot)) for other in table.seats]
    wanted[seat] = Seat(name=name)
    return opening.open_table(position, wanted, Options(hints=(seat,)), at, keyring, "forked")


def bring_in(file: bytes, limit: int, at: Moment, keyring: Keyring | None) -> opening.NewTable:
    """A finished table that has this saved game, of up to `limit` actions."""
    record = read_record(file)
    # A game is stopped only after the click that takes it to the limit.
    if len(record.actions) > limit + MOST_IN_A_CLICK * 2:
        raise TooLarge("record_too_long", f"This server takes games of up to {limit} actions.", limit=limit)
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
