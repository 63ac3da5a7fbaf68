"""Where an attempt went wrong, and what that cost."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._environments import Environment, as_list
from ._level import Level, as_level
from ._pickling import Versioned
from ._result import Objective, TimeLimit

Attempt = str | Iterable[Any] | None
"""Moves or a reply as text, a list of words or of replies, or action numbers. None has no steps."""
Rules = Environment | Literal["reasoning-gym"] | None


@dataclass(frozen=True)
class Grade(Versioned):
    """An attempt's marks. Steps count from 1, and step 0 is the start of a level that is unsolvable."""

    __module__ = "minpush"

    steps: int
    solved: bool
    """Whether every box is on a goal after the last step."""
    solved_at: int | None
    """The first step after which every box is on a goal."""
    bumps: int
    """The steps that were blocked."""
    first_fatal: int | None
    """The first step after which no solution is left."""
    first_waste: int | None
    """The first step after which the optimum is out of reach."""
    regret: int | None
    """The cost spent plus the cost to go, less the optimum. None once fatal."""
    optimum: int | None
    exact: bool
    """False if a limit left something open: an earlier step may be the first, and None proves nothing."""
    cost_to_go: int | None = None
    """The least cost that is left after the last step. None if dead or not known."""
    boxes_on_goals: int | None = None
    message: str | None = None
    """Why the attempt cannot be read. Such a grade has no steps, and is neither solved nor exact."""

    @property
    def valid(self) -> bool:
        """Whether the attempt could be read."""
        return self.message is None


class Grader:
    """Grades attempts at one level, sharing the work among them. The limits are for each attempt."""

    __module__ = "minpush"

    def __init__(
        self,
        level: Level | str,
        minimize: Objective = "moves",
        time_limit: TimeLimit = ...,
        *,
        work_limit: int | None = None,
        memory_limit: int | None = None,
    ) -> None:
        self.level = as_level(level)
        options = _native.Options(minimize, time_limit, memory_limit, 1, work_limit)
        self._grader = _native.Grader(self.level._valid(), options)

    def grade(self, moves: Attempt, environment: Rules = None, *, max_steps: int | None = None) -> Grade:
        """A blocked step does nothing, and costs a move. Moves that cannot be read get an invalid grade.

        The episode ends where the `environment` ends it, or after `max_steps`.
        """
        steps = _steps(moves)
        marks = steps if isinstance(steps, str) else self._grader.grade(steps, environment, max_steps)
        if isinstance(marks, str):
            return Grade(0, False, None, 0, None, None, None, None, exact=False, message=marks)
        return Grade(*marks)

    def grade_many(
        self, attempts: Iterable[Attempt], environment: Rules = None, *, max_steps: int | None = None
    ) -> list[Grade]:
        """`grade` for each attempt, or each row of an array."""
        if isinstance(attempts, str):
            raise TypeError("grade_many takes an iterable of attempts")
        listed = list(attempts)
        self._grader.expect(len(listed))
        return [self.grade(moves, environment, max_steps=max_steps) for moves in listed]


def grade(
    level: Level | str,
    moves: Attempt,
    minimize: Objective = "moves",
    time_limit: TimeLimit = ...,
    *,
    environment: Rules = None,
    max_steps: int | None = None,
    work_limit: int | None = None,
    memory_limit: int | None = None,
) -> Grade:
    """`Grader.grade` for a single attempt."""
    grader = Grader(level, minimize, time_limit, work_limit=work_limit, memory_limit=memory_limit)
    return grader.grade(moves, environment, max_steps=max_steps)


def _steps(moves: Attempt) -> list[str] | list[int] | str:
    """The texts or the action numbers of an attempt, or else why it is neither."""
    # A data frame holds NaN where an answer is missing.
    if moves is None or (isinstance(moves, float) and math.isnan(moves)):
        return list[str]()
    if isinstance(moves, str | bytes):
        return [moves if isinstance(moves, str) else moves.decode(errors="replace")]
    listed = as_list(moves)
    if not isinstance(listed, Iterable) or isinstance(listed, Mapping):
        return f"an attempt is text or a list, not {type(moves).__name__}"
    steps = [as_list(step) for step in listed]
    if all(isinstance(step, str) for step in steps):
        return steps
    for step in steps:
        if type(step) not in (int, float) or step % 1 or abs(step) >= 1 << 63:
            return f"{step!r} among the moves is not an action number"
    return [int(step) for step in steps]
