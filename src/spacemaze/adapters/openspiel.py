"""Importing this registers Space Maze with OpenSpiel, as `python_spacemaze_v0`."""

import base64
import json
import zlib
from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any

from spacemaze.extras import needing
from spacemaze.rules.cells import CELLS
from spacemaze.rules.dice import MOST_FEET, PICKS_A_ROUND
from spacemaze.rules.editions.keys import MOST_CARDS
from spacemaze.rules.editions.loading import load_edition
from spacemaze.rules.position import View

with needing("openspiel", "The OpenSpiel game"):
    import numpy as np
    import pyspiel

    from spacemaze.adapters.chance_nodes import ChanceNodes, outcome_names
    from spacemaze.adapters.observations import Tensor
    from spacemaze.adapters.setting import Setting

__all__ = ["load_game"]

_NAME = "python_spacemaze_v0"
_PARAMETERS = {"players": 2, "edition": "standard", "max_rounds": 200}
_PACKED = "table_"

_GAME_TYPE = pyspiel.GameType(
    short_name=_NAME,
    long_name="Space Maze",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    min_num_players=2,
    max_num_players=4,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_PARAMETERS,
)


def load_game(players: int = 2, edition: object = "standard", max_rounds: int = 200) -> Any:
    """As `pyspiel.load_game`, but the edition may be a dict too."""
    setting = Setting(players, edition, max_rounds)
    name = setting.edition.reference()
    if not isinstance(name, str):
        # OpenSpiel saves a game as a string of its parameters, in which a comma, a bracket or = would be misread.
        name = _PACKED + base64.urlsafe_b64encode(zlib.compress(json.dumps(name).encode())).decode().rstrip("=")
    return pyspiel.load_game(_NAME, {"players": setting.players, "edition": name, "max_rounds": setting.max_rounds})


@lru_cache(maxsize=8)
def _setting(players: int, edition: str, max_rounds: int) -> Setting:
    reference = edition
    if edition.startswith(_PACKED):
        reference = json.loads(zlib.decompress(base64.urlsafe_b64decode(edition.removeprefix(_PACKED) + "==")))
    return Setting(players, load_edition(reference), max_rounds)


class SpaceMazeGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        parameters: dict[str, Any] = _PARAMETERS | (params or {})
        self.setting = setting = _setting(**parameters)
        self.outcome_names = outcome_names(setting.edition)
        # A loose bound: each step of a turn may bring a draw, a discard and a delivery, and dice and set-up count too.
        longest_round = setting.players * PICKS_A_ROUND * 4 * (MOST_FEET + 2)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(setting.numbering),
            max_chance_outcomes=len(self.outcome_names),
            num_players=setting.players,
            min_utility=min(setting.rewards(0)),
            max_utility=max(setting.rewards(0)),
            utility_sum=0.0,
            max_game_length=CELLS + 2 * MOST_CARDS + setting.max_rounds * longest_round,
        )
        super().__init__(_GAME_TYPE, info, parameters)

    def __reduce__(self) -> tuple[object, ...]:
        # OpenSpiel's own way would bring back the C++ half of this object alone.
        return SpaceMazeGame, (self.get_parameters(),)

    def new_initial_state(self) -> "SpaceMazeState":
        return SpaceMazeState(self, ChanceNodes(self.setting))

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        if isinstance(iig_obs_type, dict):  # asked for no type, OpenSpiel passes the parameters first
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError("An observation has no parameters, and shows at most one hand.")
        with_hand = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return (Observer if kind.public_info else PrivateObserver)(self.setting, kind.perfect_recall, with_hand)

    def action_number(self, action: object) -> int:
        """Of an action of the engine, or of its notation."""
        return self.setting.numbering.number(action)


class SpaceMazeState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpaceMazeGame, play: ChanceNodes) -> None:
        super().__init__(game)
        self._play = play

    def current_player(self) -> int:
        play = self._play
        if play.position is None or play.is_chance():
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if play.is_over() else play.position.turn

    def is_terminal(self) -> bool:
        return self._play.is_over()

    def returns(self) -> list[float]:
        return self._play.setting.rewards(self._play.position.winner if self._play.position else None)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self._play.outcomes()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpaceMazeState":
        """The new state has an empty `history()`, as the true one would give the cards away."""
        return SpaceMazeState(self.get_game(), self._play.resampled(player, Random(sampler())))

    def view(self, player: int | None) -> View | None:
        """For a bot of `spacemaze.bots` to choose from. There is none during the set-up."""
        return self._play.position.view(player) if self._play.position else None

    def __str__(self) -> str:
        position = self._play.position
        if position is None:
            return "; ".join(event.public + event.secret for event in self._play.events)
        return str(position)

    def _legal_actions(self, player: int) -> list[int]:
        assert self._play.position is not None
        return self._play.setting.numbering.legal(self._play.position)

    def _apply_action(self, action: int) -> None:
        if self._play.is_chance():
            self._play.apply_outcome(action)
        else:
            self._play.apply_action(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return str(self.get_game().outcome_names[action])
        return str(self._play.setting.numbering.action(action))


class Observer:
    """With perfect recall there is only a string: a tensor would need room for every action of the longest game."""

    def __init__(self, setting: Setting, perfect_recall: bool, with_hand: bool) -> None:
        self._observations = setting.observations
        self._perfect_recall = perfect_recall
        self._with_hand = with_hand
        self.tensor: Tensor | None = None if perfect_recall else np.zeros(setting.observations.size, np.float32)
        self.dict = {} if self.tensor is None else setting.observations.parts(self.tensor)

    def set_from(self, state: SpaceMazeState, player: int) -> None:
        view = state.view(player if self._with_hand else None)
        if self.tensor is not None:
            self.tensor[:] = 0 if view is None else self._observations.tensor(view)

    def string_from(self, state: SpaceMazeState, player: int) -> str:
        seat = player if self._with_hand else None
        view = state.view(seat)
        lines = [] if seat is None else [f"player {seat}"]
        if self._perfect_recall or view is None:
            lines.append("; ".join(state._play.seen_by(seat)))
        return "\n".join(lines if view is None else [*lines, str(view)])


class PrivateObserver(Observer):
    """Only what the public does not know: the hand, and with perfect recall the cards as they came into it."""

    def set_from(self, state: SpaceMazeState, player: int) -> None:
        super().set_from(state, player)
        for name, part in self.dict.items():
            if name not in ("seat", "hand"):
                part[:] = 0

    def string_from(self, state: SpaceMazeState, player: int) -> str:
        if not self._with_hand:
            return ""
        view = state.view(player)
        received = [event.secret.strip() for event in state._play.events if event.seat == player]
        hand = sorted(received) if view is None else view.to_dict()["players"][player]["hand"]
        lines = [f"player {player}", " ".join(["hand", *hand])]
        return "\n".join([*lines, " ".join(["received", *received])] if self._perfect_recall else lines)


pyspiel.register_game(_GAME_TYPE, SpaceMazeGame)
