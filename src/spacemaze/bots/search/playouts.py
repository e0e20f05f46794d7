"""Playing on from a position, with the unseen cards dealt at random and every seat playing as `medium` would."""

import math
import time
from random import Random

from mypy_extensions import i64

from spacemaze.bots.evaluation.board import ended, value_of
from spacemaze.bots.evaluation.network import chance
from spacemaze.bots.evaluation.round_features import Evaluator
from spacemaze.bots.search.plans import Plan
from spacemaze.bots.search.turn_search import TurnSearch
from spacemaze.rules.actions.play import perform
from spacemaze.rules.chance import deal, random_card, random_roll
from spacemaze.rules.secrets import with_cards_dealt
from spacemaze.rules.state import DISCARD, DRAW, OVER, ROLL, STEPS, State
from spacemaze.rules.turns import draw, end_turn, picks_left, roll


class OutOfTime(Exception):
    """The deadline passed in the middle of a play-out."""


class Playouts:
    """Play-outs of the turns that one seat could play. Those with one number meet the same cards and dice."""

    def __init__(self, evaluator: Evaluator, known: State, seed: i64, deadline: float = math.inf) -> None:
        self.boards: int = 0
        # The picks left in the round are played out, or if there are none, the next round.
        self.meet_a_roll = known.phase == DISCARD or picks_left(known) == (0 if known.phase == STEPS else 1)
        self._last_round = known.round + (1 if self.meet_a_roll else 0)
        self._evaluator = evaluator
        self._seat = known.turn
        self._seed = seed
        self._deadline = deadline

    def chance_after(self, plan: Plan, number: i64) -> int:
        """The seat's chance at the end of one play-out."""
        return self.chance_at(self.end_of(plan, number))

    def chance_at(self, end: State) -> int:
        return chance(value_of(self._evaluator, end, self._seat))

    def end_of(self, plan: Plan, number: i64) -> State:
        state, dice, rng = self.begun(plan, number)
        while state.phase != OVER and state.round <= self._last_round:
            if state.phase == ROLL:
                roll(state, dice[0], dice[1])
            play_turn(state, self.searched(state, 0).best, rng)
        self.boards += 40
        return state

    def begun(self, plan: Plan, number: i64) -> tuple[State, tuple[i64, i64], Random]:
        """A play-out's first position, the next roll, and the source of its draws."""
        rng = Random((self._seed << 20) + number)
        dice = random_roll(plan.state, rng)
        return self.dealt(plan, rng), dice, rng

    def searched(self, state: State, margin: i64) -> TurnSearch:
        if time.monotonic() >= self._deadline:
            raise OutOfTime
        search = TurnSearch(self._evaluator, state, margin).run()
        self.boards += search.boards
        return search

    def dealt(self, plan: Plan, rng: Random) -> State:
        """A whole position after a planned turn: the rivals get hands, and the seat the cards that it meant to draw."""
        planned, seat = plan.state, self._seat
        unseen = planned.hand_size(seat)
        for card in planned.edition.cards:
            unseen -= card.copies_in(planned.hands[seat])
        known = planned.copy()
        known.add_to_hand(seat, -unseen)
        state = with_cards_dealt(known, seat, rng)
        drawn = deal(state.edition, state.deck, unseen, rng)
        state.deck -= drawn
        state.add_to_hand(seat, drawn)
        return ended(state)


def play_turn(state: State, plan: Plan, rng: Random) -> None:
    """Carries out a plan where the deck is known, so its cards are really drawn."""
    for code in plan.codes():
        perform(state, code)
        if state.phase == DRAW:
            draw(state, random_card(state.edition, state.deck, rng))
    if state.phase == STEPS:
        end_turn(state)
