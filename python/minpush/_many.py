"""Many levels at once."""

import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sized

from . import _native
from ._level import Level, as_level
from ._result import Objective, Result, TimeLimit, make_result

LEVELS_AHEAD_PER_JOB = 512
# A slow source of levels must not hold back the results, nor keep the threads waiting.
FEED_SECONDS = 0.001
WAIT_MILLISECONDS = 50
REDRAW_SECONDS = 0.2


def solve_many(
    levels: Iterable[Level | str],
    minimize: Objective | str = "pushes",
    time_limit: TimeLimit = ...,
    *,
    work_limit: int | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    jobs: int | None = None,
    progress: bool | Callable[[Result], object] | None = None,
    certificate: bool = False,
    seed: int | None = None,
) -> Generator[Result, None, None]:
    """Solves levels in parallel and yields their results in order, reading a bounded number ahead.

    `time_limit` is for each level; `memory_limit` and `threads`, by default every core, are for all together.
    `jobs` is the most levels at once. An invalid level or text gives an `invalid` result.
    `progress` is True for a counter on standard error, or a function that is given each result.
    """
    if isinstance(levels, str | bytes):
        raise TypeError("solve_many takes an iterable of levels, such as minpush.read(path)")
    if threads is None:
        threads = _native.available_threads()
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs is {jobs}, but must be at least 1")
    options = _native.Options(
        minimize,
        time_limit,
        memory_limit,
        threads,
        work_limit,
        levels=max(threads, 1),
        certificate=certificate,
        seed=seed,
    )
    results = _results(map(_level_or_invalid, levels), options, min(jobs or threads, threads))
    if callable(progress):
        return _reported(results, progress)
    return _counted(results, len(levels) if isinstance(levels, Sized) else None) if progress else results


def _level_or_invalid(level: Level | str) -> Level:
    try:
        return as_level(level)
    except ValueError as error:
        return Level(None, str(error))


def _results(levels: Iterator[Level], options: _native.Options, jobs: int) -> Generator[Result, None, None]:
    batch, most_ahead = _native.Batch(options, jobs), LEVELS_AHEAD_PER_JOB * jobs
    minimize = options.minimize
    pending: deque[Level] = deque()
    end: Exception | None = None
    try:
        while pending or end is None:
            feeds = end is None and len(pending) < most_ahead and batch.has_room()
            if feeds:
                fresh, end = _take(levels, most_ahead - len(pending))
                batch.submit([level._board for level in fresh])
                pending += fresh
            for found in batch.wait(0 if feeds else WAIT_MILLISECONDS):
                yield make_result(pending.popleft(), found, minimize)
    finally:
        batch.cancel()
    if not isinstance(end, StopIteration):
        raise end


def _take(levels: Iterator[Level], most: int) -> tuple[list[Level], Exception | None]:
    """The next levels, and what ended the iterator. An error waits until the results before it are out."""
    taken: list[Level] = []
    deadline = time.monotonic() + FEED_SECONDS
    try:
        while not taken or (len(taken) < most and time.monotonic() < deadline):
            taken.append(next(levels))
    except Exception as end:
        return taken, end
    return taken, None


def _reported(
    results: Iterator[Result], progress: Callable[[Result], object]
) -> Generator[Result, None, None]:
    for result in results:
        progress(result)
        yield result


def _counted(results: Iterator[Result], total: int | None) -> Generator[Result, None, None]:
    def draw(end: str) -> None:
        of_total = "" if total is None else f"/{total}"
        print(f"\r{done}{of_total} levels, {proved} proved", end=end, file=sys.stderr, flush=True)

    done, proved, next_draw = 0, 0, 0.0
    try:
        for result in results:
            done, proved = done + 1, proved + (result.status in ("optimal", "unsolvable"))
            if time.monotonic() >= next_draw:
                next_draw = time.monotonic() + REDRAW_SECONDS
                draw("")
            yield result
    finally:
        draw("\n")
