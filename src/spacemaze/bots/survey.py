"""Values every turn that the acting seat could play. This is all of `medium`, and each turn of `hard`'s play-outs."""

from mypy_extensions import i64, mypyc_attr

from spacemaze.bots.network import WIN
from spacemaze.bots.outlook import Outlook, ended, hub_ways_of, value_of
from spacemaze.bots.plans import Plan, no_plan, walks_from
from spacemaze.bots.prospects import Judge
from spacemaze.bots.ways import ways_to
from spacemaze.rules.cells import holds, lowest
from spacemaze.rules.codes import MOVE, PLAY, SKIP, die_code, die_of, kind_of, play_code
from spacemaze.rules.dice import ACTION_DICE, FIRST_MOVE_DIE, dice_of_colour, die_colour
from spacemaze.rules.edition import Card
from spacemaze.rules.effects import effect_of
from spacemaze.rules.listing import every_code
from spacemaze.rules.play import paying_dice
from spacemaze.rules.state import DISCARD, OVER, STEPS, State
from spacemaze.rules.turns import end_turn, open_dice, take_action_die


@mypyc_attr(acyclic=True)
class Survey:
    """`best` is the first turn of the highest value. With `keep`, `plans` holds the others too."""

    def __init__(self, judge: Judge, state: State, keep: bool) -> None:
        self.plans: list[Plan] = []
        self.boards: i64 = 0  # how many were looked at: the measure of work
        self._judge = judge
        self._keep = keep
        self._seat = state.turn
        self._start = no_plan(state)
        self._skips: list[Plan] = []
        self.best = self._start
        self._most: i64 = -2 * WIN

    def run(self) -> "Survey":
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
            die = lowest(left)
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
                alike = paying & dice_of_colour(die_colour(lowest(paying))) if effect_of(card).by_colour else paying
                self._try_card(card, self._best_to_take(alike))
                paying ^= alike

    def _best_to_take(self, dice: i64) -> i64:
        """Of dice that would do the same, the one best taken from the pool for nothing."""
        best: i64 = 0
        most: i64 = -2 * WIN
        for skip in self._skips:
            if holds(dice, die_of(skip.code)) and skip.value > most:
                best = die_of(skip.code)
                most = skip.value
        return best

    def _try_card(self, card: Card, die: i64) -> None:
        start = self._start
        state = start.state
        effect = effect_of(card)
        colour = die_colour(die)
        if card.steps:
            if effect.targets(state, card, colour, 0):
                self._try_steps(start.then(play_code(card.number, die, 0, 0)))
            return
        paid = state.copy()
        take_action_die(paid, die, card)
        end_turn(paid)
        outlook = Outlook(self._judge, paid, self._seat)
        ways_before = ways_to(state, state.artifact())
        hub_ways_before = hub_ways_of(state)
        for which in range(effect.whiches):
            wheres = effect.targets(state, card, colour, which)
            while wheres:
                where = lowest(wheres)
                wheres &= wheres - 1
                self.boards += 1
                board = state.copy()
                effect.play(board, card, colour, which, where)
                ways = ways_to(board, board.artifact())
                hub_ways = hub_ways_of(board)
                # A play that changes nobody's way would only waste the card.
                if ways != ways_before or hub_ways != hub_ways_before or board.places != state.places:
                    value = outlook.value_by(board, ways, hub_ways)
                    if self._keep or value > self._most:
                        self._note(start.then(play_code(card.number, die, which, where)), value)

    def _try_steps(self, start: Plan) -> None:
        # Only a drawn card or a token changes the outlook.
        outlooks: dict[int, Outlook] = {}
        for plan in walks_from(start):
            state = plan.state
            if state.phase == OVER:
                self._note(plan, WIN)
            elif plan is not start or kind_of(plan.code) != PLAY:  # a dash with no step would only waste the card
                self.boards += 2
                key: int = (state.hand_size(self._seat) << 8) | state.tokens_of(self._seat)
                outlook = outlooks.get(key)
                if outlook is None:
                    outlook = outlooks[key] = Outlook(self._judge, ended(state), self._seat)
                self._note(plan, outlook.value(state))

    def _try(self, plan: Plan) -> Plan:
        self.boards += 4
        self._note(plan, value_of(self._judge, plan.state, self._seat))
        return plan

    def _note(self, plan: Plan, value: i64) -> None:
        plan.value = value
        if self._keep:
            self.plans.append(plan)
        if value > self._most:
            self.best = plan
            self._most = value


def best_plan(judge: Judge, state: State) -> Plan:
    return Survey(judge, state, False).run().best
