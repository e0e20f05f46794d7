"""Why an action is illegal. The rules have already decided that it is; this only finds the words."""

from spacemaze.rules import codes, steps
from spacemaze.rules.bits import has_bit
from spacemaze.rules.cards.effects import effect_of, no_room, too_far
from spacemaze.rules.cells import CELL_NAMES, CELLS, HUB, UFO, apart, side_toward
from spacemaze.rules.dice import FIRST_MOVE_DIE, die_colour, die_value, feet_of
from spacemaze.rules.errors import IllegalAction
from spacemaze.rules.errors.illegal_messages import refusal
from spacemaze.rules.maze import COLOURS
from spacemaze.rules.state import DISCARD, OVER, PHASES, State
from spacemaze.rules.turns import open_dice


def why_illegal(state: State, code: int) -> IllegalAction:
    kind = codes.kind_of(code)
    if codes.phase_of(code) != state.phase:
        return wrong_phase(state)
    if kind == codes.STEP:
        return _why_no_step(state, codes.which_of(code), codes.where_of(code))
    if kind in (codes.DRAW_CARD, codes.DISCARD_CARD):
        card = state.edition.cards[codes.card_of(code)]
        return refusal("not_in_deck" if kind == codes.DRAW_CARD else "not_in_hand", card=card.id, title=card.title)
    die = codes.die_of(code)
    if not has_bit(open_dice(state, state.turn), die):
        return _why_no_die(state, die)
    card = state.edition.cards[codes.card_of(code)]
    if not card.is_in(state.hands[state.turn]):
        return refusal("not_in_hand", card=card.id, title=card.title)
    if not has_bit(card.dice, die):
        return refusal("die_too_low", card=card.id, title=card.title, cost=card.cost, value=die_value(die))
    return effect_of(card).refuse(state, card, die_colour(die), codes.which_of(code), codes.where_of(code))


def wrong_phase(state: State) -> IllegalAction:
    if state.phase == DISCARD:
        return refusal("discard_first", limit=state.edition.hand_limit)
    return refusal("game_over" if state.phase == OVER else f"{PHASES[state.phase]}_first")


def _why_no_die(state: State, die: int) -> IllegalAction:
    name = state.edition.die_names[die]
    if name not in state.edition.spell_dice(state.action_dice, state.move_dice):
        return refusal("not_in_pool", die=name)
    return refusal("one_move_die" if die >= FIRST_MOVE_DIE else "two_action_dice")


def _why_no_step(state: State, colour: int, step: int) -> IllegalAction:
    alien, letter = 3 * state.turn + colour, COLOURS[colour]
    place, dock = state.place(alien), state.dock(state.turn)
    if state.on_display(alien):
        return refusal("on_display", alien=letter)
    if step >= steps.GIVE and alien != state.carrier:
        return refusal("not_carrier", alien=letter)
    if step == steps.BOARD:
        return (
            refusal("boarding_is_a_step", alien=letter)
            if place == dock
            else refusal("not_at_dock", alien=letter, cell=CELL_NAMES[dock])
        )
    if feet_of(state.feet, colour) == 0:
        return refusal("no_steps", alien=letter)
    if step == steps.ENTER:
        return no_room(state, dock) if place == UFO else refusal("already_entered", alien=letter)
    if place == UFO:
        return refusal("on_ufo", alien=letter)
    if step < CELLS:
        return _why_no_walk(state, letter, place, step)
    if step == steps.DISPLAY and not steps.may_draw(state):
        return refusal("carrying_team_draws_none")
    if step == steps.DISPLAY:
        return refusal("no_display") if place == HUB else refusal("display_taken", cell=CELL_NAMES[place])
    if step != steps.GRAB:
        return refusal("no_teammate")
    if state.carries(state.turn):
        return refusal("own_carrier")
    if place == state.artifact():
        return refusal("safe_on_display")
    return refusal("artifact_elsewhere", alien=letter, cell=CELL_NAMES[state.artifact()])


def _why_no_walk(state: State, alien: str, place: int, cell: int) -> IllegalAction:
    if apart(place, cell) != 1:
        return too_far(place, cell)
    if has_bit(state.full, cell):
        return no_room(state, cell)
    door = state.maze.door(place, side_toward(place, cell))
    facing = state.maze.door(cell, side_toward(cell, place))
    mix = state.maze.passage(place, cell)
    if HUB in (place, cell):
        return refusal("wrong_hub_door", alien=alien, door=facing if place == HUB else door, one=mix[0], another=mix[1])
    if not mix:
        return refusal("shut_passage", alien=alien, door=door)
    return refusal("wrong_passage", alien=alien, door=door, facing=facing, mix=mix)
