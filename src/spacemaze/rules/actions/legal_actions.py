"""The legal actions of the acting seat, in their one order: all of them, or the nth without the others."""

from typing import Final

from mypy_extensions import i64

from spacemaze.rules.actions.play import paying_dice
from spacemaze.rules.bits import count_bits, each_bit, lowest_bit, nth_bit
from spacemaze.rules.cards.effects import effect_of
from spacemaze.rules.codes import DISCARD_CARD, END, MOVE, SKIP, card_code, die_code, play_code, step_code
from spacemaze.rules.dice import FIRST_MOVE_DIE, dice_of_colour, die_colour
from spacemaze.rules.edition import Card
from spacemaze.rules.state import DISCARD, PICK, STEPS, State
from spacemaze.rules.steps import open_steps
from spacemaze.rules.turns import open_dice

_BEYOND_ANY: Final = 1 << 40


def every_code(state: State) -> list[int]:
    if state.phase == STEPS:
        return [END] + [step_code(colour, step) for colour in range(3) for step in each_bit(open_steps(state, colour))]
    if state.phase == DISCARD:
        hand = state.hands[state.turn]
        return [card_code(DISCARD_CARD, card.number) for card in state.edition.cards if card.is_in(hand)]
    if state.phase != PICK:
        return []
    dice = open_dice(state, state.turn)
    codes: list[int] = [_bare_pick(die) for die in each_bit(dice)]
    for card in state.edition.cards:
        for die in each_bit(paying_dice(state, card, dice)):
            codes += plays_with(state, card, die)
    return codes


def plays_with(state: State, card: Card, die: i64) -> list[int]:
    """Every way to play a card with a die that pays for it."""
    effect = effect_of(card)
    codes: list[int] = []
    for which in range(effect.aim.whiches):
        wheres = effect.targets(state, card, die_colour(die), which)
        while wheres:
            codes.append(play_code(card.number, die, which, lowest_bit(wheres)))
            wheres &= wheres - 1
    return codes


def count_codes(state: State) -> i64:
    return _BEYOND_ANY - ~nth_code(state, _BEYOND_ANY)


def nth_code(state: State, index: i64) -> i64:
    """Past the last action, gives `~(index - count)`, which is negative."""
    if state.phase == STEPS:
        return _nth_step(state, index)
    if state.phase == PICK:
        return _nth_pick(state, index)
    codes = every_code(state)
    return codes[index] if index < len(codes) else ~(index - len(codes))


def _nth_step(state: State, index: i64) -> i64:
    if index == 0:
        return END
    index -= 1
    for colour in range(3):
        steps = open_steps(state, colour)
        if index < count_bits(steps):
            return step_code(colour, nth_bit(steps, index))
        index -= count_bits(steps)
    return ~index


def _nth_pick(state: State, index: i64) -> i64:
    dice = open_dice(state, state.turn)
    if index < count_bits(dice):
        return _bare_pick(nth_bit(dice, index))
    index -= count_bits(dice)
    for card in state.edition.cards:
        paying = paying_dice(state, card, dice)
        while paying:
            # Dice that give the same targets are counted together.
            colour = die_colour(lowest_bit(paying))
            alike = paying & dice_of_colour(colour) if effect_of(card).aim.by_colour else paying
            targets = _count_targets(state, card, colour)
            if index < count_bits(alike) * targets:
                return _nth_play(state, card, nth_bit(alike, index // targets), index % targets)
            index -= count_bits(alike) * targets
            paying ^= alike
    return ~index


def _bare_pick(die: i64) -> i64:
    return die_code(SKIP if die < FIRST_MOVE_DIE else MOVE, die)


def _count_targets(state: State, card: Card, colour: i64) -> i64:
    effect = effect_of(card)
    count: i64 = 0
    for which in range(effect.aim.whiches):
        count += count_bits(effect.targets(state, card, colour, which))
    return count


def _nth_play(state: State, card: Card, die: i64, index: i64) -> i64:
    effect = effect_of(card)
    which: i64 = 0
    while True:
        wheres = effect.targets(state, card, die_colour(die), which)
        if index < count_bits(wheres):
            return play_code(card.number, die, which, nth_bit(wheres, index))
        index -= count_bits(wheres)
        which += 1
