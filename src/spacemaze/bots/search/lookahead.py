"""`master`'s play-outs. They expect rivals to have kept their best cards, and can try several turns for each seat."""

from random import Random
from typing import Final

from mypy_extensions import i64

from spacemaze.bots.evaluation.board import value_of
from spacemaze.bots.evaluation.network import CERTAIN, ONE, WIN, chance
from spacemaze.bots.evaluation.round_features import BEAM, DASH, Evaluator
from spacemaze.bots.search.candidates import varied
from spacemaze.bots.search.plans import Plan, no_plan
from spacemaze.bots.search.playouts import Playouts, play_turn
from spacemaze.rules.state import PICK, State
from spacemaze.rules.turns import picks_left

# The turns to try, by the picks left in a round of two. The network errs most early in the round.
_WIDTHS: Final = [0, 1, 1, 2, 3, 4]
_MARGIN: Final = ONE // 2  # a turn that seems so much worse than the best is not tried
_SAMENESS: Final = ONE // 14


class Lookahead(Playouts):
    def __init__(self, evaluator: Evaluator, known: State, seed: i64, deadline: float) -> None:
        super().__init__(evaluator, known, seed, deadline)
        picks_after = picks_left(known) - (1 if known.phase == PICK else 0)
        self.branches = known.players == 2 and not self.meet_a_roll and _WIDTHS[picks_after] > 1
        self._known = known
        self._likelier: dict[int, int] = {}

    def begun(self, plan: Plan, number: i64) -> tuple[State, tuple[i64, i64], Random]:
        """Of two deals, takes the one that gives rivals more cards that move aliens: players keep those longest."""
        if number not in self._likelier:
            second = self._known.discard != 0 and self._kept(2 * number + 1) > self._kept(2 * number)
            self._likelier[number] = 2 * number + int(second)
        return super().begun(plan, self._likelier[number])

    def chance_at(self, end: State) -> int:
        """Every seat's own estimate counts, as each knows a hand that the others do not."""
        total: i64 = CERTAIN
        for seat in range(end.players):
            own = chance(value_of(self._evaluator, end, seat))
            total += own * (end.players - 1) if seat == self._seat else -own
        return total // end.players

    def best_chance_after(self, plan: Plan, number: i64) -> int:
        """The seat's chance at the round's end, if both of two players make the best of one deal."""
        state, _, rng = self.begun(plan, number)
        return self._alpha_beta(state, rng.getrandbits(30), -1, CERTAIN + 1)

    def _alpha_beta(self, state: State, luck: i64, least: i64, most: i64) -> i64:
        if state.phase != PICK:
            self.boards += 20
            return self.chance_at(state)
        own = state.turn == self._seat
        for plan in self._promising(state):
            after = state.copy()
            play_turn(after, plan, Random(luck + state.picks))  # Every turn tried here meets the same cards.
            found = self._alpha_beta(after, luck, least, most)
            if own:
                least = max(least, found)
            else:
                most = min(most, found)
            if least >= most:
                break
        return least if own else most

    def _promising(self, state: State) -> list[Plan]:
        width: i64 = _WIDTHS[picks_left(state)]
        search = self.searched(state, _MARGIN if width > 1 else 0)
        best = search.best
        if width == 1 or best.value == WIN:
            return [best]
        return varied([plan for plan in search.plans if plan.value > best.value - _MARGIN], _SAMENESS)[:width]

    def _kept(self, number: i64) -> i64:
        state = super().begun(no_plan(self._known), number)[0]
        held = sum(state.hands) - state.hands[self._seat]
        kept: i64 = 0
        for card in state.edition.cards:
            if self._evaluator.sorts[card.number] in (DASH, BEAM):
                kept += card.copies_in(held)
        return kept
