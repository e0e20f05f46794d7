"""The value of a position for one seat. Of the hands, it reads that seat's cards and the others' sizes."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from spacemaze.bots.evaluation.distance_estimates import (
    estimate_distances,
    forced_distance,
    of_team,
    open_distance,
)
from spacemaze.bots.evaluation.features import (
    BOOST,
    CARRY,
    ESCORT,
    FEATURES_A_TEAM,
    HOME_AFTER_US,
    HOME_BEFORE_US,
    HOME_LATER,
    HUB_WAY,
    NO_FEET,
    NO_RACE,
    ON_DISPLAY,
    ON_HUB,
    ONE_FOOT,
    OURS,
    PLACE,
    STAKES,
    THEIRS,
    THREAT,
    WAY,
    WE_CARRY,
)
from spacemaze.bots.evaluation.network import WIN, Accumulator
from spacemaze.bots.evaluation.round_features import Evaluator, RoundFeatures
from spacemaze.rules.bits import bit, has_bit
from spacemaze.rules.cells import HUB, UFO, apart
from spacemaze.rules.state import DRAW, NOBODY, OVER, STEPS, State
from spacemaze.rules.turns import end_turn

_GREEN_ALIENS: Final = 0b001_001_001_001


@mypyc_attr(acyclic=True)
class BoardEvaluator:
    """Values any number of boards that share the dice, cards and tokens of `state`, which is between two turns."""

    def __init__(self, evaluator: Evaluator, state: State, seat: i64, noted: list[int] | None = None) -> None:
        self._accumulator = Accumulator(evaluator.rows, noted)
        features = RoundFeatures(evaluator, state, seat, self._accumulator)
        self._without_board = self._accumulator.words
        self._teams = [
            _Team(features, (seat + place) % state.players, place * FEATURES_A_TEAM, Accumulator(evaluator.rows, noted))
            for place in range(state.players)
        ]

    def value(self, board: State) -> i64:
        return self.value_by(board, estimate_distances(board, board.artifact()), estimate_hub_distances(board))

    def value_by(self, board: State, distances: i64, hub_distances: i64) -> i64:
        """For a caller that has measured the distances already."""
        self._accumulator.words = self._without_board
        for team in self._teams:
            team.look_at(board, distances, hub_distances)
            self._accumulator.add_words(team.accumulator.words)
        return self._accumulator.value()


@mypyc_attr(acyclic=True)
class _Team:
    """The sum of one team's features on a board."""

    def __init__(self, features: RoundFeatures, seat: i64, first: i64, accumulator: Accumulator) -> None:
        self.accumulator = accumulator
        self._features = features
        self._seat = seat
        self._first = first
        self._summed: i64 = -1

    def look_at(self, board: State, distances: i64, hub_distances: i64) -> None:
        """Most turns change nothing for most teams, and then the last sum still holds."""
        seat = self._seat
        key = (of_team(board.places, seat) << 30) | (of_team(distances, seat) << 15) | of_team(hub_distances, seat)
        key = (key << 4) | (board.on_displays >> (3 * seat)) & 7
        if board.carrier != NOBODY:
            key = (
                (key << 10)
                | ((board.carrier + 1) << 6)
                | (board.artifact() << 1)
                | ((board.on_displays >> board.carrier) & 1)
            )
        else:
            key <<= 10
        if key != self._summed:
            self._summed = key
            self.accumulator.clear()
            self._sum(board, seat, self._first, distances, hub_distances)

    def _sum(self, board: State, seat: i64, team: i64, distances: i64, hub_distances: i64) -> None:
        features, accumulator = self._features, self.accumulator
        holder: i64 = ON_HUB
        home: i64 = 0
        artifact = board.artifact()
        if board.carrier != NOBODY:
            holder = OURS if board.carrier // 3 == seat else THEIRS
            home = apart(artifact, board.dock(board.carrier // 3)) + board.edition.boarding_steps
        # A carrier that cannot be robbed this round leaves its rivals as idle as if they stood on displays.
        idle = holder == THEIRS and not board.edition.rob_on_display and self._pace(board, board.carrier) == ON_DISPLAY
        threat: i64 = 0
        for alien in range(3 * seat, 3 * seat + 3):
            pace = ON_DISPLAY if idle else self._pace(board, alien)
            boost = self._boost(pace, alien)
            if alien == board.carrier:
                accumulator.add(team + CARRY.at(min(home, 6), pace, boost, 0))
                accumulator.add(team + self._escort(board, home, pace, distances))
                continue
            steps, forced = open_distance(distances, alien), forced_distance(distances, alien)
            cell = board.place(alien)
            accumulator.add(team + WAY.at(holder, pace, steps, forced))
            accumulator.add(team + _place(board, seat, cell, holder))
            if holder != ON_HUB:
                far = max(0, min(home - 1, 2))
                accumulator.add(
                    team
                    + HUB_WAY.at(
                        holder - 1, far, open_distance(hub_distances, alien), forced_distance(hub_distances, alien)
                    )
                )
            if boost and forced < 3:
                tiles = 2 if cell == UFO else max(0, min(apart(cell, artifact) - 1, 2))
                accumulator.add(
                    team + BOOST.at(holder, 2 * boost - (2 if pace == NO_FEET else 1), min(steps, 3), tiles)
                )
            threat = max(threat, _threat(pace, boost, steps, forced))
        race = NO_RACE if holder == ON_HUB else WE_CARRY if holder == OURS else self._race(board, seat, home)
        accumulator.add(team + THREAT.at(race, threat, features.wait(seat), 0 if features.rolled else 1))
        deliveries, grabs = min(features.deliveries_to_win(seat), 2), min(features.grabs_to_win(seat), 2)
        accumulator.add(team + STAKES.at(threat if holder != OURS else min(home, 4), holder, deliveries, grabs))

    def _pace(self, board: State, alien: i64) -> i64:
        return ON_DISPLAY if self._features.rolled and board.on_display(alien) else self._features.pace(alien)

    def _boost(self, pace: i64, alien: i64) -> i64:
        """1 if its team could dash this alien, plus 2 if it could beam it."""
        if pace == ON_DISPLAY:
            return 0
        return ((self._features.dashers >> alien) & 1) + 2 * ((self._features.beamers >> alien) & 1)

    def _escort(self, board: State, home: i64, pace: i64, distances: i64) -> i64:
        carrier = board.carrier
        beamed = pace != ON_DISPLAY and self._features.beamers & _rivals_of_colour(carrier) != 0
        first = carrier - carrier % 3
        near: i64 = 0
        for teammate in range(first, first + 3):
            if teammate != carrier:
                near = max(near, 2 - open_distance(distances, teammate))
        return ESCORT.at(min(home, 3), 1 if beamed else 0, near, min(apart(board.artifact(), HUB), 2))

    def _race(self, board: State, seat: i64, home: i64) -> i64:
        pace = self._pace(board, board.carrier)
        if pace == ON_DISPLAY or home > _feet(pace):
            return HOME_LATER
        features = self._features
        return HOME_AFTER_US if features.wait(seat) < features.wait(board.carrier // 3) else HOME_BEFORE_US


def estimate_hub_distances(board: State) -> i64:
    """They matter apart from the distances to the artifact only while it is carried."""
    return 0 if board.carrier == NOBODY else estimate_distances(board, HUB)


def ended(state: State) -> State:
    """The state with the turn in hand, if any, ended where it stands."""
    if state.phase != STEPS and state.phase != DRAW:
        return state
    after = state.copy()
    end_turn(after)
    return after


def value_of(evaluator: Evaluator, state: State, seat: i64) -> i64:
    if state.phase == OVER:
        return WIN if state.winner() == seat else -WIN
    return BoardEvaluator(evaluator, ended(state), seat).value(state)


def _place(board: State, seat: i64, cell: i64, holder: i64) -> i64:
    if cell == UFO:
        return PLACE.at(holder, 5, min(apart(board.dock(seat), HUB) - 2, 3), 0)
    to_rival: i64 = 3
    if holder == THEIRS:
        to_rival = min(to_rival, apart(cell, board.dock(board.carrier // 3)))
    else:
        for rival in range(board.players):
            if rival != seat:
                to_rival = min(to_rival, apart(cell, board.dock(rival)))
    return PLACE.at(holder, apart(cell, HUB), min(apart(cell, board.dock(seat)), 3), to_rival)


def _threat(pace: i64, boost: i64, steps: i64, forced: i64) -> i64:
    """Of a grab: 4 with a step to spare, 3 by the move die, 2 by a dash, 1 once a passage is opened, or else 0."""
    spare = _feet(pace) - steps
    if spare > 0:
        return 2 + spare
    if steps < 2 and has_bit(boost, 0):
        return 2
    return 1 if forced == 0 and _feet(pace) == 2 else 0


def _feet(pace: i64) -> i64:
    return 2 if ONE_FOOT < pace < ON_DISPLAY else 1 if pace == ONE_FOOT else 0


def _rivals_of_colour(alien: i64) -> i64:
    green: i64 = _GREEN_ALIENS
    return (green << (alien % 3)) & ~bit(alien)
