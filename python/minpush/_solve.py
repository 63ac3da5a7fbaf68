"""Questions about one level."""

import json
from collections.abc import Callable, Iterable, Sequence

from . import _native
from ._environments import Moves, as_text
from ._level import Level, as_level
from ._result import Objective, Result, TimeLimit, Verdict, make_result

Progress = Callable[[Result], object]


def solve(
    level: Level | str,
    minimize: Objective | str = "pushes",
    time_limit: TimeLimit = ...,
    *,
    work_limit: int | None = None,
    memory_limit: int | None = None,
    threads: int = 1,
    progress: Progress | None = None,
    certificate: bool = False,
    seed: int | None = None,
) -> Result:
    """Finds the best solution and proves it, or gives the best solution and bound reached within the limits.

    `minimize` may go on from two keys with secondary counts, as in "moves,pushes,box-lines".
    `time_limit` is in seconds, by default 10, and None is no limit.
    `work_limit`, in units of about a nanosecond, lifts that default: every machine gives the same result.
    `memory_limit` is in bytes, by default 1 GiB. Another `seed` finds other solutions.
    `progress` gets the result so far at each improvement; an exception from it ends the search.
    `certificate` asks for a proof of the bound on pushes.
    """
    options = _native.Options(
        minimize, time_limit, memory_limit, threads, work_limit, certificate=certificate, seed=seed
    )
    return _run(as_level(level), (), options, progress)


def optimize(
    level: Level | str,
    solution: str | Iterable[str] | None = None,
    minimize: Objective | str = "pushes",
    time_limit: TimeLimit = ...,
    *,
    work_limit: int | None = None,
    memory_limit: int | None = None,
    threads: int = 1,
    progress: Progress | None = None,
    certificate: bool = False,
    seed: int | None = None,
) -> Result:
    """`solve`, starting from one or more solutions, by default the level's own. The result is never worse.

    Raises ValueError, naming the step, if a given solution is wrong.
    """
    level = as_level(level)
    if solution is None:
        # Files also store unfinished games.
        complete = [moves for moves in level.solutions if not level.error and verify(level, moves)]
        solution = complete or level.solutions
    given = [solution] if isinstance(solution, str) else list(solution)
    if not given and level.error is None:
        raise ValueError("there is no solution to start from")
    options = _native.Options(
        minimize, time_limit, memory_limit, threads, work_limit, certificate=certificate, seed=seed
    )
    return _run(level, given, options, progress)


def _run(
    level: Level,
    given: Sequence[str],
    options: _native.Options,
    progress: Progress | None,
) -> Result:
    minimize = options.minimize
    if level._board is None:
        return make_result(level, None, minimize)
    callback = None if progress is None else lambda found: progress(make_result(level, found, minimize))
    return make_result(level, _native.solve(level._board, options, given, callback), minimize)


def verify(level: Level | str, solution: Moves) -> Verdict:
    """Replays moves: LURD letters, words, compass letters or arrows, as text or as a list."""
    return Verdict(**_native.verify(as_level(level)._valid(), as_text(solution)))


def min_pushes(grid: Iterable[Iterable[str]]) -> int:
    """LeetCode 1263: the least pushes that bring B to T, or -1. Raises ValueError for a malformed grid."""
    rows = grid.split() if isinstance(grid, str) else ["".join(row) for row in grid]
    pushes = _native.min_pushes(rows)
    if pushes is not None:
        return pushes
    # There is no answer for a malformed grid either, and the reader tells the cause.
    level = Level.parse(json.dumps([[row] for row in rows]), "leetcode")
    if len(level.boxes) != 1 or level.height != len(rows):
        raise ValueError("the grid must be a rectangle of # . S B T with one box")
    return -1
