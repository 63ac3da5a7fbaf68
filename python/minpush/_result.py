"""What the solver, the replay and a hint return."""

import warnings
from dataclasses import dataclass, field, fields
from types import EllipsisType
from typing import Any, Literal, overload

from ._environments import Environment, to_actions
from ._level import Cell, Level
from ._pickling import Versioned

Objective = Literal["pushes", "moves", "pushes,moves", "moves,pushes", "none"]
Status = Literal["optimal", "solved", "unsolvable", "unknown", "invalid"]
Limit = Literal["time", "work", "memory", "cancelled"]
Fields = dict[str, Any]
"""The fields of a result that a search gives."""
TimeLimit = float | None | EllipsisType
"""Seconds, or None for no limit. The default, `...`, is 10, or 1 for a hint; or none with a work limit."""


@dataclass(frozen=True)
class Result(Versioned):
    """What is known about a level. All but `board` and `certificate` are keys of the command line's JSON."""

    __module__ = "minpush"

    file: str | None
    level: int
    """The level's number in its file, counted from 1."""
    title: str | None
    status: Status
    pushes: int | None
    moves: int | None
    """The number of moves, pushes included."""
    solution: str | None
    """LURD letters, with capitals for pushes."""
    lower_bound: int | None
    """Proved, on the objective's first measure."""
    seconds: float
    message: str | None
    """Why the level is invalid, which limit stopped the search, and the boxes to blame."""
    board: Level = field(repr=False)
    """The level itself."""
    nodes: int = 0
    """Positions expanded."""
    minimize: Objective | None = None
    """What `optimal` and `lower_bound` speak of. None in a pickle from before it was recorded."""
    certificate: str | None = field(default=None, repr=False)
    """If one was asked for, the text to save or `check`. `message` says what it lacks, or why it is None."""
    given_pushes: int | None = None
    """Of the best solution that the search started from."""
    given_moves: int | None = None
    limit: Limit | None = None
    """What stopped the search."""
    fault: str | None = None
    """A fault in minpush itself, which is also issued as a RuntimeWarning."""

    @property
    def checksum(self) -> str | None:
        """A hash of the board, or None for an invalid level."""
        return f"{self.board._board.checksum():016x}" if self.board._board else None

    def to_dict(self) -> dict[str, Any]:
        """The object that the command line prints as JSON."""
        return {key: getattr(self, key) for key in JSON_KEYS}

    @overload
    def actions(self, environment: Environment) -> list[int]: ...
    @overload
    def actions(self, environment: Literal["reasoning-gym"]) -> str: ...
    def actions(self, environment: Environment | Literal["reasoning-gym"]) -> list[int] | str:
        """The solution as an environment takes it. Raises ValueError if there is no solution."""
        if self.solution is None:
            raise ValueError(f"there is no solution to give: {self.message or self.status}")
        if environment == "reasoning-gym":
            return self.solution.upper()
        return to_actions(self.solution, environment)

    def _repr_svg_(self) -> str | None:
        board = self.board._board
        title = f"{self.title}: {self.status}" if self.title else self.status
        return board.svg(title, self.solution) if board else None


JSON_KEYS = [key.name for key in fields(Result) if key.name not in ("board", "certificate")] + ["checksum"]


def make_result(level: Level, found: Fields | None, minimize: Objective) -> Result:
    """`found` is None for an invalid level."""
    if found is None:
        nothing = (None, None, None, None, 0.0)
        return Result(
            level.file, level.number, level.title, "invalid", *nothing, level.error, level, 0, minimize
        )
    if found["fault"] is not None:
        warnings.warn(f"level {level.number}: {found['fault']}", RuntimeWarning, stacklevel=4)
    # A frozen dataclass's own constructor is slow, and this runs on one thread for a whole batch.
    result = object.__new__(Result)
    vars(result).update(
        found, file=level.file, level=level.number, title=level.title, board=level, minimize=minimize
    )
    return result


@dataclass(frozen=True)
class Verdict(Versioned):
    """Whether moves solve a level. It is true when they do."""

    __module__ = "minpush"

    valid: bool
    pushes: int | None
    moves: int | None
    solution: str | None
    """The moves written out, with capitals for pushes."""
    step: int | None
    """The first illegal step, counted from 1."""
    message: str | None
    # These follow from the solution.
    box_lines: int | None = field(default=None, compare=False)
    box_changes: int | None = field(default=None, compare=False)
    pushing_sessions: int | None = field(default=None, compare=False)
    player_lines: int | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True)
class Hint(Versioned):
    """The next push of the best solution found. It is true when there is one."""

    __module__ = "minpush"

    status: Status
    moves: str | None
    """The walk to the box and the push: empty in a solved position, and None without a solution."""
    box: Cell | None
    solution: str | None
    """The whole solution from this position."""

    def __bool__(self) -> bool:
        return bool(self.moves)
