"""Values every turn that the acting seat could play. This is all of `medium`, and each turn of `hard`'s play-outs."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from spacemaze.bots.evaluation.board import BoardEvaluator, ended, estimate_hub_distances, value_of
from spacemaze.bots.evaluation.distance_estimates import estimate_distances
from spacemaze.bots.evaluation.network import WIN
from spacemaze.bots.evaluation.round_features import Evaluator
from spacemaze.bots.search.plans import Plan, no_plan, walks_from
from spacemaze.rules.actions.legal_actions import every_code, plays_with
from spacemaze.rules.actions.play import carry_out_card, paying_dice
from spacemaze.rules.bits import has_bit, lowest_bit
from spacemaze.rules.cards.effects import GIVES_STEPS, MOVES_ALIENS, MOVES_TILES, effect_of
from spacemaze.rules.codes import MOVE, PLAY, SKIP, die_code, die_of, kind_of, play_code
from spacemaze.rules.dice import ACTION_DICE, FIRST_MOVE_DIE, dice_of_colour, die_colour
from spacemaze.rules.edition import Card
from spacemaze.rules.state import DISCARD, OVER, STEPS, State
from spacemaze.rules.turns import end_turn, open_dice, take_action_die

EVERY_TURN: Final = 4 * WIN  # a margin


@mypyc_attr(acyclic=True)
class TurnSearch:
    """`best` is the first turn of the highest value. `plans` holds at least those within `margin` of it."""

    def __init__(self, evaluator: Evaluator, state: State, margin: i64) -> None:
        self.plans: list[Plan] = []
        self.boards: i64 = 0  # how many were looked at: the measure of work
        self._evaluator = evaluator
        self._margin = margin
        self._seat = state.turn
        self._start = no_plan(state)
        self._skips: list[Plan] = []
        self.best = self._start
        self._most: i64 = -2 * WIN

    def run(self) -> "TurnSearch":
        start = self._start
        if start.state.phase == STEPS:
            self._try_steps(start)
        elif start.state.phase == DISCARD:
            for code in every_code(start.state):
                self._try(start.then(code))
        else:
            self._try_picks()
        return self

    def _try_picks(self) -> None:
        start = self._start
        dice = open_dice(start.state, self._seat)
        left = dice
        while left:
            die = lowest_bit(left)
            left &= left - 1
            if die < FIRST_MOVE_DIE:
                self._skips.append(self._try(start.then(die_code(SKIP, die))))
            else:
                self._try_steps(start.then(die_code(MOVE, die)))
        if not dice & ACTION_DICE:
            return
        for card in start.state.edition.cards:
            paying = paying_dice(start.state, card, dice)
            while paying:
                alike = (
                    paying & dice_of_colour(die_colour(lowest_bit(paying))) if effect_of(card).aim.by_colour else paying
                )
                self._try_card(card, self._best_to_take(alike))
                paying ^= alike

    def _best_to_take(self, dice: i64) -> i64:
        """Of dice that would do the same, the one best taken from the pool for nothing."""
        best: i64 = 0
        most: i64 = -2 * WIN
        for skip in self._skips:
            if has_bit(dice, die_of(skip.code)) and skip.value > most:
                best = die_of(skip.code)
                most = skip.value
        return best

    def _try_card(self, card: Card, die: i64) -> None:
        start = self._start
        moves = effect_of(card).moves
        if moves == MOVES_TILES or moves == MOVES_ALIENS:  # noqa: SIM109 - a tuple would box them
            self._try_on_the_board(card, die)
            return
        for code in plays_with(start.state, card, die):
            if moves == GIVES_STEPS:
                self._try_steps(start.then(code))
            else:
                self._try(start.then(code))

    def _try_on_the_board(self, card: Card, die: i64) -> None:
        """All of these plays leave the same dice, cards and tokens, which are valued once."""
        start = self._start
        state = start.state
        paid = state.copy()
        take_action_die(paid, die, card)
        end_turn(paid)
        evaluator = BoardEvaluator(self._evaluator, paid, self._seat)
        before = estimate_distances(state, state.artifact())
        to_hub_before = estimate_hub_distances(state)
        effect = effect_of(card)
        for which in range(effect.aim.whiches):
            wheres = effect.targets(state, card, die_colour(die), which)
            while wheres:  # A list of the plays would box each one.
                code = play_code(card.number, die, which, lowest_bit(wheres))
                wheres &= wheres - 1
                self.boards += 1
                board = state.copy()
                carry_out_card(board, code)
                distances = estimate_distances(board, board.artifact())
                to_hub = estimate_hub_distances(board)
                # A play that changes nobody's way would only waste the card.
                if distances != before or to_hub != to_hub_before or board.places != state.places:
                    value = evaluator.value_by(board, distances, to_hub)
                    if value + self._margin > self._most:
                        self._note(start.then(code), value)

    def _try_steps(self, start: Plan) -> None:
        # Only a drawn card or a token changes the features of the round.
        by_prizes: dict[int, BoardEvaluator] = {}
        for plan in walks_from(start):
            state = plan.state
            if state.phase == OVER:
                self._note(plan, WIN)
            elif plan is not start or kind_of(plan.code) != PLAY:  # a dash with no step would only waste the card
                self.boards += 2
                key: int = (state.hand_size(self._seat) << 8) | state.tokens_of(self._seat)
                board_evaluator = by_prizes.get(key)
                if board_evaluator is None:
                    board_evaluator = by_prizes[key] = BoardEvaluator(self._evaluator, ended(state), self._seat)
                self._note(plan, board_evaluator.value(state))

    def _try(self, plan: Plan) -> Plan:
        self.boards += 4
        self._note(plan, value_of(self._evaluator, plan.state, self._seat))
        return plan

    def _note(self, plan: Plan, value: i64) -> None:
        plan.value = value
        if self._margin:
            self.plans.append(plan)
        if value > self._most:
            self.best = plan
            self._most = value


def best_plan(evaluator: Evaluator, state: State) -> Plan:
    return TurnSearch(evaluator, state, 0).run().best
