"""The one door through which people, programs, bots and clocks act on a game."""

from collections.abc import Sequence

from spacemaze.rules.errors import IllegalAction
from spacemaze.rules.position import Position, View
from spacemaze.table import checks
from spacemaze.table.events import Event, Played
from spacemaze.table.keys import Credential
from spacemaze.table.refusals import Forbidden, Invalid
from spacemaze.table.state import Table
from spacemaze.table.turns import awaits_chance, settle_chance, turn_goes_on

MOST_IN_A_CLICK = 100


def may_act(table: Table, seat: int | None) -> bool:
    return table.status == "playing" and seat == table.position.turn and not table.bot_to_act


def play(table: Table, key: Credential | None, version: int, actions: Sequence[str]) -> list[Event]:
    """Makes all of the actions, which must belong to one turn, or none."""
    _check_turn(table, checks.seated(table, key, version))
    return [_played(table, actions)]


def version_for(table: Table, seen: int) -> int:
    """For a click that was made at version `seen`. It still holds if the position has not changed since."""
    return table.version if table.moved <= seen <= table.version else seen


def view_for_hint(table: Table, key: Credential | None) -> View:
    """All that a hint may be worked out from."""
    seat = checks.seated(table, key)
    if seat not in table.options.hints:
        raise Forbidden("hints_off", "This table does not allow hints for your seat.")
    _check_turn(table, seat)
    return table.position.view(seat)


def play_for_bot(table: Table, version: int, actions: Sequence[str]) -> list[Event]:
    """Nothing happens if the table has changed while the bot thought."""
    return [_played(table, actions)] if table.version == version and table.bot_to_act else []


def is_one_choice(start: Position, actions: Sequence[str]) -> bool:
    """Whether these are of one turn, with no draw among them. An illegal one raises `IllegalAction`."""
    position = start.copy()
    for made, action in enumerate(actions):
        if awaits_chance(position) or (made and position.phase != "steps"):
            return False
        position.apply(action)
    return True


def _check_turn(table: Table, seat: int) -> None:
    checks.playing(table)
    if seat != table.position.turn:
        raise Forbidden("not_your_turn", "It is not your turn.", turn=table.position.turn)
    if table.bot_to_act:
        raise Forbidden("bot_is_playing", "A bot is playing this turn for you.")


def _played(table: Table, actions: Sequence[str]) -> Played:
    position = table.position.copy()
    seat = position.turn
    made: list[str] = []
    for action in actions:
        if made and not turn_goes_on(table.position.phase, seat, position):
            raise Forbidden("turn_is_over", "The turn ended before the last of these actions.")
        try:
            position.apply(action)
        except IllegalAction as error:
            raise Invalid(error.code, str(error), **error.params) from error
        made += [action] if table.out_of_rounds(position) else [action, *settle_chance(position)]
    return Played(seat=seat, actions=tuple(made))
