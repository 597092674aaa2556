"""Logistico as a PettingZoo environment, in which an action is one step of a turn."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from haulage.adapters.actions import END, Actions
from haulage.adapters.observation import LARGEST, observe
from haulage.adapters.rendering import RENDER_MODES, known_render_mode, log_text
from haulage.core.refusal import Refusal
from haulage.logistico.game import dealt
from haulage.logistico.options import idle
from haulage.logistico.pack import Pack
from haulage.logistico.steps import take_step
from haulage.logistico.turn import Turn
from haulage.logistico.view import own_turn


class Environment(AECEnv):  # type: ignore[misc]
    """The game for PettingZoo. The only reward is 1 for the win, split if it is shared."""

    def __init__(self, pack: Pack, players: int, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {
            "name": "logistico_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode = known_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._pack, self._actions, self._deals = pack, Actions(pack), Random()
        self.action_names = self._actions.names
        self.reset()
        shape, count = observe(self.game.view(0), None).shape, len(self.action_names)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-LARGEST, LARGEST, shape, np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. With a seed, the deal is `new_game`'s, and later resets follow from it."""
        if seed is None:
            seed = self._deals.getrandbits(64)
        else:
            self._deals = Random(int(seed))
        self.game = dealt(self._pack, self.possible_agents, seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._begin_turn()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, mask = self.possible_agents.index(agent), np.zeros(len(self.action_names), np.int8)
        is_due = seat == self.game.seat
        mask[self._allowed if is_due else []] = 1
        numbers = observe(self.game.view(seat), self._turn if is_due else None)
        return {"observation": numbers, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.game.over:
            self._was_dead_step(action)
            return
        if action is None or action not in self._allowed:
            raise Refusal(f"Action {action} is not in {self.agent_selection}'s action_mask.")
        turn = self._turn
        if action != END:
            turn = take_step(turn, self._actions.steps[int(action)])
        if action == END or turn.sold:
            self.game.play((turn if turn.steps else idle(turn)).move)
            self._begin_turn()
        else:
            self._draft(turn)

    def render(self) -> str | None:
        """What the last turn did."""
        return log_text(self.game.log()[-1:]) if self.render_mode else None

    def close(self) -> None:
        """Do nothing: PettingZoo asks for this wherever there is `render`."""

    def _begin_turn(self) -> None:
        view = self.game.view(self.game.seat)
        self.infos = {player.name: {"money": player.money} for player in view.players}
        if view.due:
            self.agent_selection = self.agents[view.due.seat]
            self._draft(own_turn(view))
            return
        self.terminations = dict.fromkeys(self.agents, True)
        self.rewards |= {self.agents[seat]: 1 / len(view.winners) for seat in view.winners}
        self._accumulate_rewards()

    def _draft(self, turn: Turn) -> None:
        self._turn, self._allowed = turn, list(self._actions.allowed(turn))
