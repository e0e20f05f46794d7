"""What a pick takes from the rivals, or keeps for the seat."""

from collections.abc import Iterator

from spacemaze.coach.reason_codes import reason
from spacemaze.rules.actions.legal_actions import plays_with
from spacemaze.rules.actions.play import paying_dice
from spacemaze.rules.bits import each_bit
from spacemaze.rules.cards.effects import effect_of
from spacemaze.rules.dice import (
    ACTION_DICE,
    FIRST_MOVE_DIE,
    dice_of_colour,
    dice_showing,
    die_colour,
    die_value,
    feet_of,
)
from spacemaze.rules.maze import COLOURS
from spacemaze.rules.secrets import unseen_cards
from spacemaze.rules.state import State
from spacemaze.rules.turns import open_dice
from spacemaze.scene.shapes import Entry, Reason


def die_reasons(before: State, after: State, pick: Entry) -> Iterator[Reason]:
    rivals = [seat for seat in range(before.players) if seat != before.turn]
    if pick["kind"] == "move":
        yield from _of_feet(before, after, rivals)
    elif pick["kind"] in ("skip", "play"):
        wanting = [seat for seat in rivals if open_dice(before, seat) & ACTION_DICE and before.hand_size(seat)]
        if wanting:
            yield from _of_numbers(before, open_dice(after, wanting[0]), before.edition.die_by_name[pick["die"]])
    if pick["kind"] == "skip" and not before.has_moved(before.turn):
        yield reason("saves_move")
    elif pick["kind"] == "skip":
        yield reason("keeps_cards" if _could_play(before) else "no_card")


def _of_feet(before: State, after: State, rivals: list[int]) -> Iterator[Reason]:
    for seat in rivals:
        for colour in range(3):
            fewer = _most_feet(after, seat, colour) < _most_feet(before, seat, colour)
            if fewer and not after.on_display(3 * seat + colour):
                yield reason("takes_feet", seat=seat, alien=COLOURS[colour])


def _most_feet(state: State, seat: int, colour: int) -> int:
    dice = each_bit(open_dice(state, seat) & ~ACTION_DICE)
    return max((feet_of(state.edition.feet(die), colour) for die in dice), default=0)


def _of_numbers(before: State, left: int, die: int) -> Iterator[Reason]:
    """`left` are the dice that a rival may still take."""
    as_high = (other for other in range(FIRST_MOVE_DIE) if die_value(other) >= die_value(die))
    if sum(dice_showing(before.action_dice, other) for other in as_high) == 1:
        yield reason("takes_only", value=die_value(die))
    unseen = unseen_cards(before, before.turn)
    for card in sorted(before.edition.cards, key=lambda card: card.cost):
        last = card.cost <= die_value(die) and not card.dice & left & dice_of_colour(die_colour(die))
        if last and effect_of(card).aim.by_colour and card.is_in(unseen):
            yield reason("takes_colour", card=card.id, title=card.title)


def _could_play(state: State) -> bool:
    dice = open_dice(state, state.turn)
    return any(
        plays_with(state, card, die) for card in state.edition.cards for die in each_bit(paying_dice(state, card, dice))
    )
