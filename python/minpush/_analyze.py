"""Why a level is unsolvable, or its measures and what in it is needless."""

from dataclasses import dataclass

from . import _native
from ._level import Cell, Level, as_level
from ._pickling import Versioned
from ._result import Objective, Status, TimeLimit


@dataclass(frozen=True)
class Analysis(Versioned):
    """What is proved of a level. A field is None if it does not apply, or a limit left it open."""

    __module__ = "minpush"

    level: int
    """The level's number in its file, counted from 1."""
    title: str | None
    id: str | None
    """Equal for duplicates: levels that differ only by turning, outer walls or a walk of the player."""
    status: Status
    culprits: list[Cell] | None = None
    """Of an unsolvable level: boxes that are unsolvable on their own, none of them needless."""
    least_pushes: int | None = None
    least_moves: int | None = None
    pushes_above_bound: int | None = None
    """The least pushes, less those needed if no box were ever in another's way."""
    box_changes: int | None = None
    box_lines: int | None = None
    needless_boxes: list[Cell] | None = None
    """Each of the needless cells can go, on its own, with the optimum staying the same."""
    needless_walls: list[Cell] | None = None
    needless_floor: list[Cell] | None = None
    exact: bool = False
    """False if a limit left something open: the needless cells may be too few, the culprits too many."""
    message: str | None = None


def analyze(
    level: Level | str,
    minimize: Objective = "pushes",
    time_limit: TimeLimit = ...,
    *,
    work_limit: int | None = None,
    memory_limit: int | None = None,
) -> Analysis:
    """`minimize` says whose optimum needless cells keep; with "none" they are not sought."""
    level = as_level(level)
    options = _native.Options(minimize, time_limit, memory_limit, 1, work_limit)
    if level._board is None:
        return Analysis(level.number, level.title, None, "invalid", message=level.error)
    identity, status, blamed, measures, needless, exact, message = _native.analyze(level._board, options)
    return Analysis(
        level.number, level.title, f"{identity:016x}", status, blamed, *measures, *needless, exact, message
    )


def culprits(
    level: Level | str,
    time_limit: TimeLimit = ...,
    *,
    work_limit: int | None = None,
    memory_limit: int | None = None,
) -> list[Cell] | None:
    """The boxes to blame, or None if the level was not proved unsolvable. At a limit they may be too many."""
    options = _native.Options("none", time_limit, memory_limit, 1, work_limit)
    return _native.culprits(as_level(level)._valid(), options)
