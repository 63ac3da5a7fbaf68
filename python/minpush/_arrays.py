"""Levels as the environments' NumPy arrays, and batches of those arrays as bytes. Only this needs NumPy."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from ._environments import GYM_FIXED, JUMANJI_FIXED, Environment

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"

# XSB symbols to codes. gym-sokoban shows a player on a goal as any other, and RAGEN does too in its arrays.
GROUND = str.maketrans("$@*+", "  ..")
TO_GYM_STATE = {"#": 0, " ": 1, ".": 2, "*": 3, "$": 4, "@": 5, "+": 5}
TO_JUMANJI_VARIABLE = {"#": 0, " ": 0, ".": 0, "*": 4, "$": 4, "@": 3, "+": 3}
TO_GYM_FIXED = {symbol: code for code, symbol in GYM_FIXED.items()}
TO_JUMANJI_FIXED = {symbol: code for code, symbol in JUMANJI_FIXED.items()}
CODE_LIMIT = 8
"""Every code is below this, so a set of them is a byte."""


@dataclass(frozen=True)
class Codes:
    """How an array of pieces shows them."""

    ground: dict[str, int]
    """The code of each kind of cell that has no piece on it."""
    boxes: tuple[int, ...]
    players: tuple[int, ...]


GYM = Codes(TO_GYM_STATE, boxes=(3, 4), players=(5, 6))
JUMANJI = Codes(TO_JUMANJI_VARIABLE, boxes=(4, 6), players=(3, 5))
CODES: dict[Environment, Codes] = {"gym-sokoban": GYM, "ragen": GYM, "jumanji": JUMANJI}


def _array(xsb: str, codes: dict[str, int], dtype: str) -> Array:
    import numpy as np

    return np.array([[codes[symbol] for symbol in row] for row in xsb.splitlines()], dtype)


def gym_sokoban_arrays(xsb: str) -> tuple[Array, Array]:
    return _array(xsb, TO_GYM_STATE, "int64"), _array(xsb.translate(GROUND), TO_GYM_FIXED, "int64")


def jumanji_array(xsb: str) -> Array:
    import numpy as np

    fixed = _array(xsb.translate(GROUND), TO_JUMANJI_FIXED, "uint8")
    return np.stack([_array(xsb, TO_JUMANJI_VARIABLE, "uint8"), fixed], axis=-1)


def as_states(xsb: str, codes: Codes, pieces: Array) -> Array:
    """A state of the level for each row of `pieces`, which holds the player's cell and then each box's."""
    import numpy as np

    ground = xsb.translate(GROUND)
    empty = jumanji_array(ground) if codes is JUMANJI else gym_sokoban_arrays(ground)[0]
    states = np.repeat(empty[None], len(pieces), axis=0)
    rows, columns = pieces[..., 0], pieces[..., 1]
    is_on_goal = _array(ground, {"#": 0, " ": 0, ".": 1}, "bool")[rows, columns]
    shown = np.where(is_on_goal, codes.ground["*"], codes.ground["$"])
    shown[:, 0] = codes.ground["@"]
    variable = states[..., 0] if codes is JUMANJI else states
    variable[np.arange(len(pieces))[:, None], rows, columns] = shown
    return states


def as_bits(codes: tuple[int, ...]) -> int:
    return sum(1 << code for code in codes)


def allowed_codes(xsb: str, codes: Codes, channels: int) -> bytes:
    """For each entry of a state of this level, the codes that it may have. A second channel is Jumanji's."""
    pieces = as_bits(codes.boxes + codes.players)
    allowed = bytearray()
    for symbol in xsb.translate(GROUND).replace("\n", ""):
        allowed.append(1 << codes.ground[symbol] | (0 if symbol == "#" else pieces))
        allowed.extend([1 << TO_JUMANJI_FIXED[symbol]] * (channels - 1))
    return bytes(allowed)


def as_bytes(states: Array) -> bytes:
    """A byte for each entry. Raises ValueError for one that would be changed by that."""
    import numpy as np

    if states.dtype.kind not in "iuf":
        raise ValueError(f"states must hold numbers, not {states.dtype}")
    # One pass shows whether any integer is negative or too large.
    is_plain = states.dtype.kind != "f" and 0 <= np.bitwise_or.reduce(states, axis=None) < CODE_LIMIT
    if not is_plain and (wrong := np.argwhere(~np.isin(states, range(CODE_LIMIT)))).size:
        raise ValueError(f"states{wrong[0].tolist()} is {states[tuple(wrong[0])]}, which is no cell's code")
    return states.astype(np.uint8, copy=False).tobytes()
