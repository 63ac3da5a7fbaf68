"""Levels, and the ways to make them."""

import io
import os
import sys
import traceback
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import IO, Any

from . import _native
from ._arrays import Array, gym_sokoban_arrays, jumanji_array
from ._environments import TO_RAGEN, TO_REASONING_GYM, Moves, as_text, gym_sokoban_xsb, jumanji_xsb
from ._pickling import Versioned

Cell = tuple[int, int]
Source = str | os.PathLike[str] | IO[bytes]

START_LABELS = ("Least pushes:", "Least moves:", "Trap:")
"""The notes that hold only for a level's start."""

OPEN_BOARD = "the board is not enclosed"
"""Programs pass such boards on purpose, so this warning is only kept with the level."""


class LevelWarning(UserWarning):
    """A level was read in a way that its writer may not have meant."""

    __module__ = "minpush"


@dataclass(frozen=True, repr=False)
class Level(Versioned):
    """A Sokoban position, made by `parse`, a `from_` method or `read`. `str` gives its XSB text.

    Levels are equal when their boards are. Cells are (row, column), counted from 0.
    """

    __module__ = "minpush"

    _board: _native.Board | None
    error: str | None = None
    """Why a board that `read` found is not a valid level. Such a level has no cells."""
    title: str | None = field(default=None, compare=False)
    file: str | None = field(default=None, compare=False)
    number: int = field(default=1, compare=False)
    """Its place in its file, counted from 1."""
    solutions: tuple[str, ...] = field(default=(), compare=False)
    """The moves stored with it, as written and not yet replayed."""
    notes: tuple[str, ...] = field(default=(), compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """What the reader had to assume."""

    def __post_init__(self) -> None:
        if self._board is not None and not isinstance(self._board, _native.Board):
            raise TypeError("make a Level with Level.parse, a from_ method or minpush.read")

    @staticmethod
    def parse(text: str | bytes, format: str = "auto", *, symbols: str | None = None) -> "Level":
        """The one level in the text, in any format that `read` takes. Raises ValueError with the cause."""
        level, *others = iter_read(
            io.BytesIO(text.encode() if isinstance(text, str) else text), format, symbols=symbols
        )
        if others:
            raise ValueError(f"the text holds {1 + len(others)} levels; minpush.read takes collections")
        level._valid()
        return level

    @staticmethod
    def from_gym_sokoban(room_state: Any, room_fixed: Any = None) -> "Level":
        """From gym-sokoban's arrays. Without `room_fixed`, a missing goal is put under the player."""
        return Level(_native.Board(gym_sokoban_xsb(room_state, room_fixed)))

    @staticmethod
    def from_jumanji(grid: Any, fixed_grid: Any = None) -> "Level":
        """From Jumanji's `observation.grid`, or from `state.variable_grid` and `state.fixed_grid`."""
        return Level(_native.Board(jumanji_xsb(grid, fixed_grid)))

    @staticmethod
    def from_ragen(text: str) -> "Level":
        """From RAGEN's text, in its default symbols. `parse` takes others."""
        return Level.parse(text, "ragen")

    @staticmethod
    def from_reasoning_gym(text: str) -> "Level":
        """From the `metadata["gamestr"]` of a reasoning-gym entry."""
        return Level.parse(text, "reasoning-gym")

    def to_gym_sokoban(self) -> tuple[Array, Array]:
        """`room_state` and `room_fixed`, for gym-sokoban or RAGEN. It needs NumPy."""
        return gym_sokoban_arrays(str(self._valid()))

    def to_jumanji(self) -> Array:
        """Jumanji's `observation.grid`: the variable and the fixed grid, on the last axis. Needs NumPy."""
        return jumanji_array(str(self._valid()))

    def to_ragen(self) -> str:
        """RAGEN's text, in its default symbols."""
        return str(self._valid()).translate(TO_RAGEN).rstrip("\n")

    def to_reasoning_gym(self) -> str:
        """The `metadata["gamestr"]` of a reasoning-gym entry."""
        rows = str(self._valid()).translate(TO_REASONING_GYM).splitlines()
        return "".join(" ".join(row) + "  \n" for row in rows) + "\n"

    @property
    def height(self) -> int:
        return self._valid().shape()[0]

    @property
    def width(self) -> int:
        return self._valid().shape()[1]

    @property
    def player(self) -> Cell:
        return self._valid().player()

    @property
    def boxes(self) -> list[Cell]:
        return self._valid().boxes()

    @property
    def goals(self) -> list[Cell]:
        return self._valid().goals()

    @property
    def walls(self) -> list[Cell]:
        """The walls on the board. Its edge is one too."""
        return self._valid().walls()

    @property
    def least_pushes(self) -> int | None:
        """The label that `generate` stored with it, as written and not proved again."""
        return self._count("Least pushes:")

    @property
    def least_moves(self) -> int | None:
        """Like `least_pushes`."""
        return self._count("Least moves:")

    @property
    def trap(self) -> str | None:
        """The mistake that `generate` made this tricky case to expose."""
        return self._note("Trap:")

    def after(self, moves: Moves) -> "Level":
        """The position after some moves. Raises ValueError, naming the step, if one is illegal."""
        notes = tuple(note for note in self.notes if not note.startswith(START_LABELS))
        return replace(self, _board=self._valid().after(as_text(moves)), solutions=(), notes=notes)

    def _note(self, key: str) -> str | None:
        return next((note.removeprefix(key).strip() for note in self.notes if note.startswith(key)), None)

    def _count(self, key: str) -> int | None:
        value = self._note(key)
        return int(value) if value and value.isdecimal() else None

    def _valid(self) -> _native.Board:
        if self._board is None:
            raise ValueError(self.error)
        return self._board

    def __str__(self) -> str:
        return str(self._board or self.error)

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        if self._board is None:
            return f"<Level{title}, invalid: {self.error}>"
        return f"<Level{title}, width {self.width}, height {self.height}, boxes {len(self.boxes)}>"

    def _repr_svg_(self) -> str | None:
        return self._board.svg(self.title or "", None) if self._board else None

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_board": self._board and str(self._board)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        vars(self)["_board"] = state["_board"] and _native.Board(state["_board"])


def as_level(level: Level | str) -> Level:
    if isinstance(level, Level):
        return level
    if not isinstance(level, str):
        raise TypeError(f"expected a Level or a level's text, not {type(level).__name__}")
    return Level.parse(level)


def _user_frame() -> int:
    """The `stacklevel` of the first caller outside this package."""
    frames = [frame for frame, _ in traceback.walk_stack(sys._getframe(1))]
    return 1 + sum(1 for _ in takewhile(lambda it: it.f_globals.get("__package__") == __package__, frames))


def read(source: Source, format: str = "auto", *, symbols: str | None = None) -> list[Level]:
    """Every level of a path or a binary file. An invalid board keeps its place, with the cause in `error`.

    `format` takes the names of the command line's `--format`. `symbols` is another alphabet, such as
    `"#_OX√PS"`: wall, floor, goal, box, box on goal, player, player on goal.
    """
    return list(iter_read(source, format, symbols=symbols))


def iter_read(source: Source, format: str = "auto", *, symbols: str | None = None) -> Iterator[Level]:
    """`read`, a level at a time."""
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as opened:
            yield from iter_read(opened, format, symbols=symbols)
        return
    if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
        raise TypeError(f"expected a path or a binary file, not {type(source).__name__}")
    name = getattr(source, "name", None)
    file = name if isinstance(name, str) else None
    # On a pipe, a buffered `read` would wait for more than has been sent.
    read_some = source.read1 if isinstance(source, io.BufferedReader) else source.read
    try:
        for board, error, title, number, solutions, notes, doubts in _native.Reader(
            read_some, format, symbols
        ):
            for doubt in doubts:
                if OPEN_BOARD not in doubt:
                    warnings.warn(f"{file or 'level'}: {doubt}", LevelWarning, stacklevel=_user_frame())
            # Past the slow constructor, as in `make_result`.
            level = object.__new__(Level)
            vars(level).update(
                _board=board,
                error=error,
                title=title,
                file=file,
                number=number,
                solutions=tuple(solutions),
                notes=tuple(notes),
                warnings=tuple(doubts),
            )
            yield level
    except ValueError as cause:
        if file is None:
            raise
        raise ValueError(f"{file}: {cause}") from None
