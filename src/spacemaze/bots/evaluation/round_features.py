"""The features of the round and the cards, which no step and no moved tile can change."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from spacemaze.bots.evaluation.features import (
    CARD,
    DRAFT,
    FEATURES_A_TEAM,
    GOAL,
    HAND,
    NEXT_ROUND,
    NO_FEET,
    ONE_FOOT,
    POOL,
    TWO_FEET,
    TWO_FEET_AT_RISK,
    UNROLLED,
    UNSEEN,
)
from spacemaze.bots.evaluation.network import Accumulator, Row
from spacemaze.bots.evaluation.weight_files import trained_rows
from spacemaze.rules.bits import bit, count_bits, has_bit
from spacemaze.rules.cards.aims import AtAlienAndCell, AtCell, AtTwoCells
from spacemaze.rules.cards.effects import GIVES_STEPS, MOVES_ALIENS, MOVES_TILES, effect_of
from spacemaze.rules.dice import ACTION_DICE_A_ROUND, FIRST_MOVE_DIE, dice_showing, feet_of
from spacemaze.rules.edition import Card
from spacemaze.rules.state import DISCARD, PICK, State

DASH: Final = 5
BEAM: Final = 6
_NEVER: Final = 7  # a cost that no die pays


@mypyc_attr(acyclic=True)
class Evaluator:
    """The network, and what it needs to know of an edition. One serves a whole search from `start`."""

    def __init__(self, start: State, rows: list[Row]) -> None:
        edition = start.edition
        self.rows = rows
        self.sorts = bytes([_sort_of(card) for card in edition.cards])
        self.dash_cost = _cheapest(edition.cards, DASH)
        self.beam_cost = _cheapest(edition.cards, BEAM)
        # The network counts up to three prizes. A farther goal is drawn in, or the next prize would seem worthless.
        horizon = 3 * max(edition.delivery_tokens, edition.grab_tokens)
        self.goals = bytes(
            [min(edition.winning_tokens, start.tokens_of(seat) + horizon) for seat in range(start.players)]
        )


def trained_evaluator(start: State) -> Evaluator:
    return Evaluator(start, trained_rows(start.edition, start.players))


@mypyc_attr(acyclic=True)
class RoundFeatures:
    """What one seat can tell, between two turns, of what each team may yet do this round."""

    def __init__(self, evaluator: Evaluator, state: State, seat: i64, accumulator: Accumulator) -> None:
        self.rolled = state.phase == PICK
        self._next = state.next_seat(state.first) if state.phase == DISCARD else state.turn
        self._players = state.players
        self._paces: i64 = 0  # three bits for each alien
        self.dashers: i64 = 0  # sets of aliens: those that their own team could dash,
        self.beamers: i64 = 0  # or beam,
        self._prizes: i64 = 0  # four bits for each seat
        team: i64 = 0
        for place in range(state.players):
            other = (seat + place) % state.players
            self._add_team(evaluator, state, other, other == seat, team, accumulator)
            team += FEATURES_A_TEAM

    def wait(self, seat: i64) -> i64:
        """Turns before this seat's next."""
        return seat - self._next if seat >= self._next else seat + self._players - self._next

    def pace(self, alien: i64) -> i64:
        return (self._paces >> (3 * alien)) & 7

    def deliveries_to_win(self, seat: i64) -> i64:
        """Less one, up to 3."""
        return (self._prizes >> (4 * seat)) & 3

    def grabs_to_win(self, seat: i64) -> i64:
        return (self._prizes >> (4 * seat + 2)) & 3

    def _add_team(
        self, evaluator: Evaluator, state: State, seat: i64, own: bool, team: i64, accumulator: Accumulator
    ) -> None:
        lacking: i64 = evaluator.goals[seat]
        lacking -= state.tokens_of(seat)
        deliveries = _prizes(lacking, state.edition.delivery_tokens)
        grabs = _prizes(lacking, state.edition.grab_tokens)
        self._prizes |= (deliveries | (grabs << 2)) << (4 * seat)
        to_take: i64 = ACTION_DICE_A_ROUND - state.action_dice_taken(seat) if self.rolled else NEXT_ROUND
        cards = min(state.hand_size(seat), state.edition.hand_limit, 7)
        accumulator.add(team + GOAL.at(deliveries, grabs, 0, 0))
        accumulator.add(team + DRAFT.at(1 if state.has_moved(seat) else 0, to_take, self.wait(seat), 0))
        accumulator.add(team + HAND.at(cards, to_take, 0, 0))
        for colour in range(3):
            self._paces |= self._pace(state, seat, colour) << (3 * (3 * seat + colour))

        dash_cost = evaluator.dash_cost
        beam_cost = evaluator.beam_cost
        if own:
            held = _add_cards(evaluator, state, seat, to_take, accumulator)
            dash_cost = dash_cost if has_bit(held, DASH) else _NEVER
            beam_cost = beam_cost if has_bit(held, BEAM) else _NEVER
        if to_take == 0 or state.hand_size(seat) == 0:
            return
        if self.rolled:
            accumulator.add(team + POOL.at(_nth_highest(state, 1) - 1, _nth_highest(state, 2) - 1, to_take - 1, 0))
        for colour in range(3):
            highest = _highest_of(state, colour) if self.rolled else 6
            if highest >= dash_cost:
                self.dashers |= bit(3 * seat + colour)
            if highest >= beam_cost:
                self.beamers |= bit(3 * seat + colour)

    def _pace(self, state: State, seat: i64, colour: i64) -> i64:
        if not self.rolled:
            return UNROLLED
        if state.has_moved(seat):
            return NO_FEET
        pace: i64 = NO_FEET
        pairs: i64 = 0
        tray = state.move_dice
        die: i64 = FIRST_MOVE_DIE
        while tray:
            dice = dice_showing(tray, 0)
            feet: i64 = feet_of(state.edition.feet(die), colour) if dice else 0
            if feet > 1:
                pairs += dice
            elif feet:
                pace = ONE_FOOT
            tray >>= 3
            die += 1
        if pairs == 0:
            return pace
        other = self._next
        while other != seat:
            if not state.has_moved(other):
                pairs -= 1
            other = state.next_seat(other)
        return TWO_FEET if pairs > 0 else TWO_FEET_AT_RISK


def _add_cards(evaluator: Evaluator, state: State, seat: i64, to_take: i64, accumulator: Accumulator) -> i64:
    """Adds the judged seat's cards, the cheap way of one row for each sort, and gives the set of sorts held."""
    hand = state.hands[seat]
    unseen = state.hand_size(seat)
    held: i64 = 0
    twice: i64 = 0
    payers: i64 = 0  # two bits for each sort
    for card in state.edition.cards:
        if card.is_in(hand):
            sort: i64 = evaluator.sorts[card.number]
            copies = card.copies_in(hand)
            unseen -= copies
            if copies > 1 or has_bit(held, sort):
                twice |= bit(sort)
            held |= bit(sort)
            known = (payers >> (2 * sort)) & 3
            payers += (max(known, _payers(state, card.cost, to_take)) - known) << (2 * sort)
    for sort in range(UNSEEN):
        if has_bit(held, sort):
            accumulator.add(CARD.at(sort, (payers >> (2 * sort)) & 3, (twice >> sort) & 1, 0))
    if unseen:
        accumulator.add(CARD.at(UNSEEN, to_take, 1 if unseen > 1 else 0, 0))
    return held


def _payers(state: State, cost: i64, to_take: i64) -> i64:
    """0 if no die can pay this cost, 1 if rivals could take all that can, 2 if not, or `NEXT_ROUND`."""
    if to_take == 0 or to_take == NEXT_ROUND:
        return to_take
    dice: i64 = 0
    for value in range(cost, 7):
        dice += _dice_of_value(state, value)
    return 0 if dice == 0 else 1 if dice < state.players else 2


def _dice_of_value(state: State, value: i64) -> i64:
    tray = state.action_dice
    return dice_showing(tray, value - 1) + dice_showing(tray, value + 5) + dice_showing(tray, value + 11)


def _nth_highest(state: State, count: i64) -> i64:
    value: i64 = 6
    while value > 1:
        count -= _dice_of_value(state, value)
        if count <= 0:
            break
        value -= 1
    return value


def _highest_of(state: State, colour: i64) -> i64:
    value: i64 = 6
    while value > 0 and dice_showing(state.action_dice, 6 * colour + value - 1) == 0:
        value -= 1
    return value


def _prizes(lacking: i64, each: i64) -> i64:
    """How many prizes of `each` tokens make up what is lacking, less one, up to 3."""
    return 0 if lacking <= each and each else 3 if each == 0 else min((lacking - 1) // each, 3)


def _sort_of(card: Card) -> int:
    """Which of the cards that the network has met this one is most like."""
    effect = effect_of(card)
    if effect.moves == GIVES_STEPS:
        return DASH
    if effect.moves == MOVES_ALIENS and isinstance(effect.aim, AtAlienAndCell):
        return BEAM
    if effect.moves == MOVES_TILES and isinstance(effect.aim, AtCell):
        return 0 if count_bits(card.turns) <= 1 else 1
    if effect.moves == MOVES_TILES and isinstance(effect.aim, AtTwoCells):
        return 2 if card.empty else 3
    return 4


def _cheapest(cards: list[Card], sort: int) -> i64:
    cost: i64 = _NEVER
    for card in cards:
        if card.count and _sort_of(card) == sort:
            cost = min(cost, card.cost)
    return cost
