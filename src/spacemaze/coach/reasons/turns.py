"""Why a turn is worth playing, in one sentence's code. Each is found by comparing the positions before and after.

A turn often does several things. They are tried from the weightiest down, and the first that is true is the reason.
"""

from collections.abc import Iterator, Sequence

from spacemaze.bots.search.plans import Plan, no_plan, walks_from
from spacemaze.coach.distance_reasons import distance_reasons
from spacemaze.coach.reason_codes import reason
from spacemaze.rules import codes
from spacemaze.rules.actions.legal_actions import every_code
from spacemaze.rules.bits import each_bit
from spacemaze.rules.cells import CELL_NAMES, apart
from spacemaze.rules.dice import ACTION_DICE, FIRST_MOVE_DIE, dice_showing, die_value
from spacemaze.rules.maze import COLOURS
from spacemaze.rules.position import View
from spacemaze.rules.state import NOBODY, OVER, PICK, State
from spacemaze.rules.steps import BOARD, may_board
from spacemaze.rules.turns import open_dice
from spacemaze.scene.entries import entry_of
from spacemaze.scene.previews import legal_code
from spacemaze.scene.sandbox import begin_alone, perform_alone
from spacemaze.scene.shapes import Entry, Reason

Deeds = list[Entry]


def explain(view: View, actions: Sequence[str]) -> Reason:
    """For a whole turn of the view's seat, or what is left of one."""
    before = begin_alone(view)
    after = before.copy()
    deeds: Deeds = []
    could_board = False
    for action in actions:
        earlier, code = after.copy(), legal_code(after, before.turn, action)
        perform_alone(after, code)
        deeds.append(entry_of(earlier, code, after))
        could_board |= may_board(earlier) or may_board(after)
    if deeds[0]["kind"] == "discard":
        card = before.edition.card_by_id[deeds[0]["card"]]
        return reason("discards_spare" if card.is_in(after.hands[before.turn]) else "discards", card=card.id)
    return next(_truths(before, after, deeds, could_board))


def _truths(before: State, after: State, deeds: Deeds, could_board: bool) -> Iterator[Reason]:
    if after.phase == OVER:
        yield reason("wins")
    yield from _of_the_artifact(deeds)
    # Unexplained, this would look like an oversight.
    if could_board and after.artifact() == after.dock(before.turn):
        yield reason("waits", alien=COLOURS[after.carrier % 3])
    yield from _of_threats(before, after)
    yield from _of_the_carrier(before, after)
    yield from distance_reasons(before, after, _cards_drawn(before, deeds))
    yield from _of_the_die(before, deeds[0])
    if deeds[0]["kind"] == "play":
        yield reason("plays", card=deeds[0]["card"])
    for alien in range(3 * before.turn, 3 * before.turn + 3):
        if (after.place(alien), after.on_display(alien)) != (before.place(alien), before.on_display(alien)):
            yield reason("moves", alien=COLOURS[alien % 3], cell=CELL_NAMES[after.place(alien)])
    yield reason("stays")


def _of_the_artifact(deeds: Deeds) -> Iterator[Reason]:
    yield from (reason("delivers", alien=deed["alien"]) for deed in deeds if deed["kind"] == "board")
    for deed in deeds:
        if deed["kind"] == "grab" and "owner" in deed:
            yield reason("robs", alien=deed["alien"], seat=deed["owner"])
        elif deed["kind"] == "grab":
            yield reason("grabs", alien=deed["alien"])
    gifts = [deed for deed in deeds if deed["kind"] == "give"]
    if gifts and gifts[0]["alien"] != gifts[-1]["to"]:
        yield reason("hands_over", alien=gifts[-1]["alien"], to=gifts[-1]["to"])


def _of_threats(before: State, after: State) -> Iterator[Reason]:
    """What a rival could have done with a move die in the pool, and now cannot."""
    rivals = [seat for seat in range(before.players) if seat != before.turn]
    if before.carries(before.turn):
        if any(_could_rob(before, seat) for seat in rivals) and not any(_could_rob(after, seat) for seat in rivals):
            yield reason("out_of_reach")
        return
    for seat in rivals:
        if _could_deliver(before, seat) and not _could_deliver(after, seat):
            yield reason("stops_delivery", seat=seat)


def _could_rob(state: State, seat: int) -> bool:
    return any(plan.state.carrier != state.carrier for plan in _moves(state, seat))


def _could_deliver(state: State, seat: int) -> bool:
    return any(codes.where_of(plan.code) == BOARD for plan in _moves(state, seat))


def _moves(state: State, seat: int) -> Iterator[Plan]:
    """All that a rival could do with a move die, were it that rival's turn."""
    trial = state.copy()
    trial.turn, trial.phase, trial.feet = seat, PICK, 0
    for die in each_bit(open_dice(trial, seat) & ~ACTION_DICE):
        yield from walks_from(no_plan(trial).then(codes.die_code(codes.MOVE, die)))


def _of_the_carrier(before: State, after: State) -> Iterator[Reason]:
    if after.carrier == NOBODY:
        return
    seat, alien = after.carrier // 3, COLOURS[after.carrier % 3]
    was, now = (apart(state.artifact(), state.dock(seat)) for state in (before, after))
    if seat == before.turn and now < was:
        yield reason("carries_home", alien=alien, n=now) if now else reason("reaches_dock", alien=alien)
    elif seat != before.turn and now > was:
        yield reason("sets_back", seat=seat)


def _cards_drawn(before: State, deeds: Deeds) -> int:
    cards_left = before.deck + len(before.edition.spell_pile(before.discard))
    return min(sum(deed["kind"] == "display" for deed in deeds), cards_left)


def _of_the_die(before: State, pick: Entry) -> Iterator[Reason]:
    if pick["kind"] not in ("skip", "play"):
        return
    seat, value = before.turn, die_value(before.edition.die_by_name[pick["die"]])
    as_high = sum(dice_showing(before.action_dice, die) for die in range(FIRST_MOVE_DIE) if die_value(die) >= value)
    wanted = any(
        open_dice(before, rival) & ACTION_DICE and before.hand_size(rival)
        for rival in range(before.players)
        if rival != seat
    )
    if as_high == 1 and wanted:
        yield reason("takes_only", value=value)
    if pick["kind"] == "skip" and not before.has_moved(seat):
        yield reason("saves_move")
    elif pick["kind"] == "skip":
        could_play = any(codes.kind_of(code) == codes.PLAY for code in every_code(before))
        yield reason("keeps_cards" if could_play else "no_card")
