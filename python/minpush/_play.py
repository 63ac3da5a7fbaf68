"""A level being played, and hints."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from . import _native
from ._environments import Moves, as_text
from ._level import Cell, Level, as_level
from ._pickling import Versioned
from ._result import Hint, Objective, TimeLimit

REMEMBERED_HINTS = 1 << 16


class Position(Versioned):
    """A level being played. It remembers its last hint's solution, so hints always finish it."""

    __module__ = "minpush"

    def __init__(self, level: Level | str, moves: Moves = "") -> None:
        self.start = as_level(level)
        self._position = _native.Position(self.start._valid())
        self.step(moves)

    def step(self, moves: Moves) -> str:
        """Plays moves, and returns them with capitals for pushes. An illegal one raises ValueError."""
        return self._position.play(as_text(moves))

    def undo(self) -> str | None:
        """Takes back the last move and returns its letter, or None at the start."""
        return self._position.undo()

    @property
    def history(self) -> str:
        """The moves played, with capitals for pushes."""
        return self._position.lurd()

    @property
    def pushes(self) -> int:
        return self._position.counts()[0]

    @property
    def moves(self) -> int:
        """The number of moves played, pushes included."""
        return self._position.counts()[1]

    @property
    def player(self) -> Cell:
        return self._position.player()

    @property
    def boxes(self) -> list[Cell]:
        """Each box keeps the index that it has in `start.boxes`."""
        return self._position.boxes()

    def is_solved(self) -> bool:
        return self._position.is_solved()

    def is_dead(self) -> bool:
        """Whether a quick check proves that no solution is left. False proves nothing."""
        return self._position.is_dead()

    def hint(
        self,
        minimize: Objective = "pushes",
        time_limit: TimeLimit = ...,
        *,
        work_limit: int | None = None,
        memory_limit: int | None = None,
        threads: int = 1,
    ) -> Hint:
        """The next push of the best solution found. It is not played."""
        options = _native.Options(minimize, time_limit, memory_limit, threads, work_limit, is_for_hint=True)
        return Hint(*self._position.hint(options))

    def moves_to(self, cell: Cell) -> str | None:
        """The player's shortest walk to a cell, or None if there is none."""
        return self._position.moves_to(*cell) if min(cell) >= 0 else None

    def box_routes(self, cell: Cell) -> dict[Cell, str]:
        """Each cell that the box can be pushed to while the others stay, with the moves."""
        if min(cell) < 0:
            raise ValueError(f"no box is at {cell}")
        return dict(self._position.box_routes(*cell))

    def to_level(self) -> Level:
        """A level that starts from here."""
        return replace(self.start, _board=self._position.board(), solutions=())

    def __str__(self) -> str:
        return str(self._position.board())

    def __repr__(self) -> str:
        return f"<Position after {self.moves} moves and {self.pushes} pushes of {self.start!r}>"

    def _repr_svg_(self) -> str | None:
        return self.to_level()._repr_svg_()

    def __copy__(self) -> "Position":
        twin = Position(self.start)
        twin._position = self._position.copy()
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_position": self.history}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._position = _native.Position(self.start._valid())
        self.step(state["_position"])


@lru_cache(maxsize=REMEMBERED_HINTS)
def _plan_for(checksum: int, minimize: Objective) -> list[tuple[str, int]]:
    """Room for the solution that leads through a position, and how many of its moves come before."""
    return []


def hint(
    level: Level | str,
    moves: Moves = "",
    minimize: Objective = "pushes",
    time_limit: TimeLimit = ...,
    *,
    work_limit: int | None = None,
    memory_limit: int | None = None,
    threads: int = 1,
) -> Hint:
    """The next push from the position after `moves`.

    The process remembers the solutions behind its latest hints and never gives a worse one for the
    position that a hint leads to, so following hints finishes the level.
    """
    options = _native.Options(minimize, time_limit, memory_limit, threads, work_limit, is_for_hint=True)
    board = as_level(level)._valid().after(as_text(moves))
    position = _native.Position(board)
    plan, done = next(iter(_plan_for(board.checksum(), minimize)), ("", 0))
    position.follow(plan[done:])
    found = Hint(*position.hint(options))
    if found.moves and found.solution:
        if found.solution != plan[done:]:
            plan, done = found.solution, 0
        _plan_for(board.after(found.moves).checksum(), minimize)[:] = [(plan, done + len(found.moves))]
    return found
