"""The exact cost to go from every position of a small level."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from . import _native
from ._arrays import CODES, JUMANJI, Array, Codes, allowed_codes, as_bits, as_bytes, as_states
from ._environments import ACTIONS, Environment, to_actions
from ._generate import Band, as_pair, check_unsigned
from ._level import Level, as_level
from ._result import Objective, TimeLimit


@dataclass(frozen=True, eq=False)
class Outlook:
    """What a table knows of a batch of states, as NumPy arrays of the batch's shape."""

    __module__ = "minpush"

    cost: Array
    """-1 for a dead state."""
    dead: Array
    best: Array
    """It has one more axis: `best[..., number]` is whether that action starts an optimal solution."""
    action: Array
    """The lowest of the best actions, or -1 if the state is solved or dead."""


@dataclass(frozen=True, eq=False)
class Sample(Outlook):
    """States that were drawn from a table, and what it knows of them."""

    __module__ = "minpush"

    states: Array
    """One `room_state` of gym-sokoban or RAGEN, or one `observation.grid` of Jumanji, for each draw."""


class CostToGo:
    """One search over all positions of a small level, which then answers any number of questions.

    Raises TimeoutError or MemoryError if the level has too many positions for the limits.
    A position is a level with the same walls and goals, by default the start; any other raises ValueError.
    """

    __module__ = "minpush"

    def __init__(
        self,
        level: Level | str,
        minimize: Objective = "pushes",
        time_limit: TimeLimit = ...,
        *,
        memory_limit: int | None = None,
    ) -> None:
        self.level = as_level(level)
        options = _native.Options(minimize, time_limit, memory_limit, 1)
        self._table = _native.CostTable(self.level._valid(), options)
        self._codings: dict[tuple[Environment, int], _native.Coding] = {}

    def cost(self, position: Level | str | None = None) -> int | None:
        """The least value of the objective's first measure from the position, or None if it is dead."""
        return self._table.cost(self._board(position))

    def best_moves(self, position: Level | str | None = None) -> set[str]:
        """The letters of `udlr` that start an optimal solution: none if the position is solved or dead.

        Under "pushes" walking is free, so every walk is among them. Under "pushes,moves" each makes progress.
        """
        return set(self._table.best_steps(self._board(position)))

    def best_actions(self, position: Level | str | None, environment: Environment) -> set[int]:
        """`best_moves` as an environment's action numbers."""
        return set(to_actions(self._table.best_steps(self._board(position)), environment))

    def look_up(self, states: Any, environment: Environment) -> Outlook:
        """Costs, dead flags and best actions for any number of the environment's arrays at once.

        `states` has the shape (..., height, width): gym-sokoban's or RAGEN's `room_state`, or Jumanji's
        `variable_grid`. Jumanji's `observation.grid`, (..., height, width, 2), is taken too.
        """
        import numpy as np

        states, codes, board = np.asarray(states), _codes(environment), self.level._valid()
        size = board.shape()
        channels = 2 if codes is JUMANJI and states.shape[-3:] == (*size, 2) else 1
        if channels == 1 and states.shape[-2:] != size:
            raise ValueError(f"states must have the shape (..., {size[0]}, {size[1]}), not {states.shape}")
        if (environment, channels) not in self._codings:
            allowed = allowed_codes(str(board), codes, channels)
            coding = _native.Coding(allowed, as_bits(codes.boxes), as_bits(codes.players), size[1], channels)
            self._codings[environment, channels] = coding
        costs, steps = self._table.look_up(as_bytes(states), self._codings[environment, channels])
        shape = states.shape[: -1 - channels]
        cost = np.frombuffer(costs, np.int64).reshape(shape)
        step_sets = np.frombuffer(steps, np.uint8).reshape(shape)
        best, action = _actions_of_step_sets(environment)
        return Outlook(cost, cost < 0, best.take(step_sets, axis=0), action.take(step_sets))

    def sample(
        self, count: int, environment: Environment = "gym-sokoban", *, cost: Band = None, seed: int = 0
    ) -> Sample:
        """Draws states evenly, with replacement, from all that can be solved with a cost in the band.

        The band is a number, or (least, most) with both ends included and None for an open one. A state need
        not be reachable from the level's start. Raises ValueError if no state lies in the band.
        """
        import numpy as np

        check_unsigned(count=count, cost=cost, seed=seed)
        codes, (least, most) = _codes(environment), as_pair(cost)
        drawn = self._table.sample(count, least or 0, 2**64 - 1 if most is None else most, seed)
        if count and not drawn:
            raise ValueError(
                "no state of the level can be solved" + ("" if cost is None else f" at the cost {cost}")
            )
        pieces = np.frombuffer(drawn, np.int64).reshape(count, 1 + len(self.level.boxes), 2)
        states = as_states(str(self.level._valid()), codes, pieces)
        return Sample(states=states, **vars(self.look_up(states, environment)))

    def _board(self, position: Level | str | None) -> _native.Board:
        return (self.level if position is None else as_level(position))._valid()


def _codes(environment: Environment) -> Codes:
    if environment not in CODES:
        raise ValueError(f"{environment!r} is not one of {', '.join(CODES)}, which have arrays")
    return CODES[environment]


@cache
def _actions_of_step_sets(environment: Environment) -> tuple[Array, Array]:
    """`Outlook.best` and `Outlook.action` for each of the 16 sets of directions."""
    import numpy as np

    numbers = ACTIONS[environment]
    best = np.zeros((16, max(numbers) + 1), bool)
    best[:, numbers] = np.arange(16)[:, None] >> np.arange(4) & 1
    return best, np.where(best.any(axis=1), best.argmax(axis=1), -1)
