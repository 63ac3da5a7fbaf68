"""New levels."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._level import Level, as_level
from ._pickling import Versioned

Band = int | tuple[int | None, int | None] | None
Side = int | tuple[int, int]


@dataclass(frozen=True)
class Generated(Versioned):
    """A level with its proved labels, which are None for a tricky case with no solution."""

    __module__ = "minpush"

    level: Level
    id: str
    """Equal for levels that differ only by turning, mirroring, outer walls or a walk of the player."""
    least_pushes: int | None
    least_moves: int | None
    """None also for a large level whose least moves were not proved."""
    solution: str | None
    """With the least moves if they are proved, and else with the least pushes."""
    trap: str | None
    """The mistake that a tricky case is made to expose."""


def generate(
    count: int = 1,
    size: int | tuple[Side, Side] = (10, 10),
    boxes: int | None = None,
    *,
    pushes: Band = None,
    moves: Band = None,
    style: Literal["tight", "open"] = "tight",
    seed: int = 0,
    exclude: Iterable[Level | str] = (),
    tricky: bool = False,
    shard: tuple[int, int] = (1, 1),
    outer_wall: bool = True,
    threads: int | None = None,
    work_limit: int | None = None,
) -> Iterator[Generated]:
    """Yields the levels that `minpush generate` makes from the same arguments.

    `size` is (columns, rows), each a number or (least, most). `boxes` is 4 by default, or 1 for `tricky`
    cases. A band is a number, or (least, most) with both ends included and None for an open one.
    No level has the walls and goals of one in `exclude`. Shard (K, N) is a part of `count`.
    Raises ValueError at once for a senseless request, and RuntimeError later if the work limit passes
    without a new level.
    """
    if isinstance(exclude, str | bytes):
        raise TypeError("exclude takes an iterable of levels, such as minpush.read(path)")
    least_size, max_size = zip(*map(as_pair, as_pair(size)), strict=True)
    wanted: dict[str, object] = {
        "size": least_size,
        "max_size": max_size,
        "outer_wall": outer_wall,
        "boxes": (1 if tricky else 4) if boxes is None else boxes,
        "pushes": as_pair(pushes),
        "moves": as_pair(moves),
        "tricky": tricky,
        "seed": seed,
        "shard": as_pair(shard),
        "threads": _native.available_threads() if threads is None else threads,
        "work_limit": work_limit,
    }
    check_unsigned(count=count, **wanted)
    generator = _native.Generator(wanted | {"style": style}, [as_level(level)._valid() for level in exclude])
    made = (generator.next() for _ in range(shard[0] - 1, count, shard[1]))
    return (Generated(Level(fields[0]), *fields[1:]) for fields in made)


def check_unsigned(**values: object) -> None:
    for name, value in values.items():
        if any(end is not None and not 0 <= end < 2**64 for end in as_pair(value)):
            raise ValueError(f"{name} is {value}, but must be from 0 to 2**64 - 1")


def as_pair(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, tuple | list) else (value, value)
