"""Space Maze as a PettingZoo AEC environment. Rolls and draws are made inside `reset` and `step`."""

import operator
from random import Random
from typing import Any, ClassVar

from spacemaze.extras import needing
from spacemaze.rules.position import Position, View

with needing("pettingzoo", "The PettingZoo environment"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers

    from spacemaze.adapters.setting import Setting

__all__ = ["env", "raw_env"]

Observation = dict[str, Any]


def env(
    players: int = 2, edition: object = "standard", max_rounds: int = 200, render_mode: str | None = None
) -> AECEnv[str, Observation, Any]:
    """As in PettingZoo's own board games, an illegal action ends the game with a reward of -1 for its agent."""
    game = raw_env(players, edition, max_rounds, render_mode)
    strict = wrappers.AssertOutOfBoundsWrapper(wrappers.TerminateIllegalWrapper(game, illegal_reward=-1))
    return wrappers.OrderEnforcingWrapper(strict)


class raw_env(AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """With no wrappers: an illegal action raises `IllegalAction`, and changes nothing."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "spacemaze_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, players: int = 2, edition: object = "standard", max_rounds: int = 200, render_mode: str | None = None
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}.")
        self.render_mode = render_mode
        self._setting = Setting(players, edition, max_rounds)
        self._seeded = False
        self.possible_agents = [f"player_{seat}" for seat in range(self._setting.players)]
        actions, numbers = len(self._setting.numbering), self._setting.observations.size
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (numbers,), np.float32), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng, self._seeded = Random(operator.index(seed)), True
        elif not self._seeded:
            # Vector wrappers copy one environment, and copies of its generator would all deal the same games.
            self._rng = Random()
        self._position = Position.new(self._setting.players, self._setting.edition, self._rng)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on()

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._position.apply(self._setting.numbering.action(action))
        self._go_on()

    def observe(self, agent: str) -> Observation:
        view = self.view(agent)
        mask = np.zeros(len(self._setting.numbering), np.int8)
        # Another seat's legal actions would give its hand away.
        if view.seat == view.turn:
            mask[self._setting.numbering.legal(self._position)] = 1
        return {"observation": self._setting.observations.tensor(view), "action_mask": mask}

    def render(self) -> str | None:
        """What a spectator sees."""
        text = str(self._position.view(None))
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is no window to close, but PettingZoo asks for this beside `render`."""

    def view(self, agent: str) -> View:
        """For a bot of `spacemaze.bots` to choose from."""
        return self._position.view(self.possible_agents.index(agent))

    def action_number(self, action: object) -> int:
        return self._setting.numbering.number(action)

    def action_name(self, number: int) -> str:
        return str(self._setting.numbering.action(number))

    def observation_parts(self, observation: Any) -> dict[str, Any]:
        return self._setting.observations.parts(observation)

    def _go_on(self) -> None:
        """To the next choice, or to the end."""
        position = self._position
        stopped = self._setting.is_stopped(position)
        while position.phase in ("roll", "draw") and not stopped:
            position.apply(position.chance(self._rng))
        self.agent_selection = self.possible_agents[position.turn]
        self.terminations = dict.fromkeys(self.agents, position.winner is not None)
        self.truncations = dict.fromkeys(self.agents, stopped)
        self.rewards = dict(zip(self.agents, self._setting.rewards(position.winner), strict=True))
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
