#!/usr/bin/env python3
"""Checks Sokoban certificates, as docs/certificates.md defines them. Needs Python 3.10 and no packages.

It shares no code with `minpush check`. Its sections and names are
the page's. Finite values are exact integers: the only float is infinity.
"""

import argparse
import codecs
import copy
import heapq
import io
import json
import math
import re
import sys
from collections import Counter, deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

INF = math.inf
MOST_BYTES = 2**26
MOST_CELLS = 2_000_000
MOST_LINE_CELLS = 2**31
MOST_MATCHING_CELLS = 2**22
MOST_WORK = 2**35
MOST_CHARGE = 2**14
CACHED_REGIONS = 4096
CACHED_ROOMS = 256
# Unicode's White_Space. Python's own idea of it has four more characters.
WHITE_SPACE = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000"
WHITE_SPACE += "".join(map(chr, range(0x2000, 0x200B)))

Cell = int  # row * stride + column, so that cells compare by row, then column
Cells = frozenset[Cell]
Move = tuple[Cell, int]  # a box, and the difference between cells that is its direction
State = tuple[Cell, Cells]  # a lone box, and those of its neighbours that the player can walk to
Hint = str | tuple[int, ...]  # "matching", "walled", "frozen", or lemma numbers


class Rejection(Exception):
    def __init__(self, line: int, rule: str, reason: str) -> None:
        super().__init__(f"line {line}: {rule} rule: {reason}")


def require(condition: object, line: int, rule: str, reason: str) -> None:
    if not condition:
        raise Rejection(line, rule, reason)


# The board


class Board:
    def __init__(self, rows: list[str]) -> None:
        self.rows, self.width = rows, max(map(len, rows))
        self.area = (self.width + 2) * (len(rows) + 2)
        self.stride = self.width + 2  # the spare columns are walls, so no step wraps round
        self.steps = {"u": -self.stride, "d": self.stride, "l": -1, "r": 1}
        self.written = {
            row * self.stride + column: symbol
            for row, text in enumerate(rows)
            for column, symbol in enumerate(text.ljust(self.width))
            if symbol != "#"
        }
        [self.player] = self.having("@+")

        free, waiting = set(self.written), list(self.having("*"))
        while waiting:
            x = waiting.pop()
            cornered = not any({x - d, x + d} <= free for d in (1, self.stride))
            if x in free and self.written[x] == "*" and cornered:
                free.remove(x)
                waiting += [x + d for d in self.steps.values()]
        self.floor = frozenset(self.walk(self.player, free, ()))

        self.stranded = self.having("$") - self.floor
        self.boxes, self.goals = self.having("$*") & self.floor, self.having(".*+") & self.floor
        self.n, self.m = len(self.boxes), len(self.goals)
        self.forget()

    def forget(self) -> None:
        self.region = lru_cache(CACHED_REGIONS)(self._region)
        self.state = cache(self._state)
        self.routes = lru_cache(CACHED_REGIONS)(self._routes)
        self.within = lru_cache(CACHED_ROOMS)(self._within)

    def _within(self, floor: Cells) -> "Board":
        """The board with no other floor than this, which is connected."""
        room = copy.copy(self)
        room.floor, room.boxes, room.goals = floor, self.boxes & floor, self.goals & floor
        room.forget()
        return room

    def having(self, symbols: str) -> Cells:
        return frozenset(x for x, symbol in self.written.items() if symbol in symbols)

    def walk(self, p: Cell, floor: Collection[Cell], boxes: Collection[Cell]) -> Iterator[Cell]:
        """The cells that the player can reach, nearest first."""
        seen, queue = {p}, [p]
        for x in queue:
            yield x
            for d in self.steps.values():
                if x + d in floor and x + d not in seen and x + d not in boxes:
                    seen.add(x + d)
                    queue.append(x + d)

    def _region(self, boxes: Cells, p: Cell) -> Cells:
        return frozenset(self.walk(p, self.floor, boxes))

    def neighbours(self, x: Cell) -> list[Cell]:
        return [x + d for d in self.steps.values() if x + d in self.floor]

    def _state(self, x: Cell, p: Cell) -> State:
        """The lone state (x, p). The floor is connected, so the player reaches at least one side."""
        sides = self.neighbours(x)
        reached = (y for y in self.walk(p, self.floor, (x,)) if y in sides)
        return x, frozenset(islice(reached, len(sides)))

    def _routes(self, *origins: State) -> dict[State, int]:
        """The fewest pushes from any of these lone states to each that a route leads to."""
        pushes, queue = dict.fromkeys(origins, 0), deque(origins)
        while queue:
            x, sides = before = queue.popleft()
            for d in self.steps.values():
                if x - d in sides and x + d in self.floor and (after := self.state(x + d, x)) not in pushes:
                    pushes[after] = pushes[before] + 1
                    queue.append(after)
        return pushes

    def replay(self, word: str, line: int) -> int:
        """The pushes of the enclosed solution."""
        p, boxes, pushes = self.player, set(self.having("$*")), 0
        for count, letter in enumerate(word, 1):
            require(letter in "udlrUDLR", line, "solution", f"step {count} is no direction")
            d = self.steps[letter.lower()]
            p += d
            require(p in self.written, line, "solution", f"step {count} enters a wall")
            if p in boxes:
                free = p + d in self.written and p + d not in boxes
                require(free, line, "solution", f"step {count} pushes a blocked box")
                boxes ^= {p, p + d}
                pushes += 1
        require(boxes <= self.having(".*+"), line, "solution", "it leaves a box off the goals")
        return pushes

    def name(self, x: Cell, d: int) -> str:
        letter = next(letter for letter, step in self.steps.items() if step == d)
        return f"{x // self.stride},{x % self.stride}{letter}"


# The file


@dataclass
class Lemma:
    line: int
    cost: float
    player: Cell
    boxes: Cells
    fence: Cells
    hints: dict[Move, Hint]


@dataclass
class Start:
    line: int
    player: Cell
    hint: Hint


@dataclass
class Game:
    line: int
    forward: bool
    charges: dict[Move, int] | None  # None is `charges all`
    lemmas: list[Lemma] = field(default_factory=list)
    starts: list[Start] = field(default_factory=list)

    def hints(self) -> list[Hint]:
        return [it.hint for it in self.starts] + [hint for it in self.lemmas for hint in it.hints.values()]


def number(word: str) -> int | None:
    match = re.fullmatch("0*([0-9]{1,10})", word)
    return int(match[1]) if match and int(match[1]) < 2**31 else None


def split_at(words: list[str], keyword: str) -> tuple[list[str], list[str]]:
    at = words.index(keyword) if keyword in words else len(words)
    return words[:at], words[at + 1 :]


class Certificate:
    """What a text says, if it has the right form: rows 1 to 6 of the table of rejections."""

    def __init__(self, text: str) -> None:
        require(len(text.encode()) <= MOST_BYTES, 1, "limit", "too many bytes")
        trimmed = (line.rstrip(WHITE_SPACE) for line in io.StringIO(text, newline="\n"))
        lines = ((count, line) for count, line in enumerate(trimmed, 1) if line)
        self.line, header = next(lines, (1, ""))
        self.expect(re.fullmatch("minpush certificate [12]", header), "`minpush certificate`, and 1 or 2")
        self.words = ["matching", "walled", "frozen"] if header.endswith("2") else ["matching", "walled"]
        self.board = self.read_board(lines)

        self.solution: tuple[str, int] | None = None
        self.prices: dict[Cell, int] = {}
        self.games: list[Game] = []
        self.claim: float = -1  # until it is read. `unsolvable` is INF
        for line, statement in lines:
            self.line = line
            self.expect(self.claim < 0, "nothing after the claim")
            self.read_statement(re.findall("[^ \t\f\r]+", statement))
        self.expect(self.claim >= 0, "a claim at the end")

    def expect(self, condition: object, what: str) -> None:
        require(condition, self.line, "format", f"expected {what}")

    def read_board(self, lines: Iterator[tuple[int, str]]) -> Board:
        self.line, text = next(lines, (self.line, ""))
        height = (text.startswith("board ") and number(text.removeprefix("board "))) or 0
        rows = [row for _, row in islice(lines, min(height, MOST_CELLS))]
        width = max((len(row.encode()) for row in rows), default=0)
        require(width * height <= MOST_CELLS, self.line, "limit", "the board is too large")
        self.expect(len(rows) == height > 0, "`board`, a number, and that many rows")
        count = Counter("".join(rows))
        self.expect(set(count) <= set("#@+$*. -_"), "only the symbols of a board")
        self.expect(count["@"] + count["+"] == 1, "one player")
        self.expect(count["$"] + count["*"] > 0, "a box")
        self.expect(count["."] + count["+"] >= count["$"], "as many goals as boxes")
        return Board(rows)

    def read_statement(self, words: list[str]) -> None:
        match words:
            case ["solution", *word] if len(word) <= 1:
                self.expect(self.solution is None, "only one solution")
                self.solution = "".join(word), self.line
            case ["prices", *pairs]:
                for left, _, right in (pair.partition("=") for pair in pairs):
                    goal, size = self.cell(left), self.number(right.removeprefix("-"))
                    self.expect(goal in self.board.goals and goal not in self.prices, "a goal with no price")
                    self.prices[goal] = -size if right.startswith("-") else size
            case ["game", "forward" | "backward" as way, "charges", "all"]:
                self.games.append(Game(self.line, way == "forward", None))
            case ["game", "forward" | "backward" as way, "charges", *pairs]:
                charges = {move: self.number(word) for move, word in self.by_move(pairs).items()}
                self.games.append(Game(self.line, way == "forward", charges))
            case ["lemma", k, "costs", t, "player", p, "boxes", *rest] if self.games:
                lemmas = self.games[-1].lemmas
                self.expect(self.number(k) == len(lemmas) + 1, f"lemma {len(lemmas) + 1}")
                cost = INF if t == "infinity" else self.number(t)
                cells, pairs = split_at(rest, "moves")
                boxes, fence = map(self.cells, split_at(cells, "fence"))
                hints = {move: self.hint(word) for move, word in self.by_move(pairs).items()}
                lemmas.append(Lemma(self.line, cost, self.cell(p), boxes, fence, hints))
            case ["start", p, hint] if self.games:
                self.games[-1].starts.append(Start(self.line, self.cell(p), self.hint(hint)))
            case ["bound", bound]:
                self.claim = self.number(bound)
            case ["unsolvable"]:
                self.claim = INF
            case _:
                self.expect(False, "a statement, with each lemma and start in a game")

    def number(self, word: str) -> int:
        value = number(word)
        self.expect(value is not None, "a number under 2^31")
        return value or 0

    def cell(self, word: str) -> Cell:
        row, column = map(self.number, word.partition(",")[::2])
        x = row * self.board.stride + column
        self.expect(column < self.board.width and x in self.board.floor, f"floor at {row},{column}")
        return x

    def cells(self, words: list[str]) -> Cells:
        cells = frozenset(map(self.cell, words))
        self.expect(len(cells) == len(words), "no cell twice")
        return cells

    def by_move(self, pairs: list[str]) -> dict[Move, str]:
        found = {}
        for left, _, right in (pair.partition("=") for pair in pairs):
            self.expect(left[-1:] in self.board.steps, "a move")
            found[self.cell(left[:-1]), self.board.steps[left[-1]]] = right
        self.expect(len(found) == len(pairs), "no move twice")
        return found

    def hint(self, word: str) -> Hint:
        if word in self.words:
            return word
        numbers = tuple(map(self.number, word.split("+")))
        self.expect(0 not in numbers, "lemma numbers from 1")
        return numbers


def check_limits(board: Board, games: list[Game], line: int) -> None:
    area, n, m = board.area, board.n, board.m
    count = sum(1 + len(game.lemmas) + len(game.starts) for game in games)
    require(area * count <= MOST_LINE_CELLS, line, "limit", "too many lines for this board")
    work = 0
    for hints in (game.hints() for game in games):
        if "matching" in hints or "frozen" in hints:
            require(area * m <= MOST_MATCHING_CELLS, line, "limit", "the board is too large for a matching")
        if "matching" in hints:
            work += 256 * area * m
        work += n * n * m * hints.count("matching") + area * n * hints.count("walled")
        work += (n * n * m + area * (n + 32 * m)) * hints.count("frozen")
        work += n * sum(len(hint) for hint in hints if isinstance(hint, tuple))
    require(work <= MOST_WORK, line, "limit", "too much work")


# Potentials, tolls and the base


class Potentials:
    def __init__(self, board: Board, prices: dict[Cell, int], games: list[Game]) -> None:
        self.board = board
        total: Counter[Move] = Counter()
        for game in games:
            alone = game.charges is not None or len(games) == 1
            require(alone, game.line, "charge", "a game with `charges all` must be the only one")
            total.update(game.charges or {})
        line = games[0].line if games else 1
        require(max(total.values(), default=0) <= MOST_CHARGE, line, "limit", "a total charge is too large")
        self.settled = self.settle(prices, total, line)

        self.reachable = board.routes(*(board.state(b, board.player) for b in board.boxes))
        self.at_start = sum(self.of(b, board.player) for b in board.boxes)
        self.base = self.at_start + sum(sorted(prices.get(g, 0) for g in board.goals)[: board.n])
        if board.m < board.n or board.stranded:
            self.base = INF
        ends = (min((self.of(g, p) for p in board.neighbours(g)), default=INF) for g in board.goals)
        self.at_end = sum(sorted(ends)[: board.n])

    def settle(self, prices: dict[Cell, int], total: Counter[Move], line: int) -> dict[State, int]:
        """The page's procedure. It sets all the sides of one lone state together, so they share an entry."""
        board = self.board
        settled: dict[State, int] = {}
        queue = sorted((-prices.get(g, 0), g, p) for g in board.goals for p in board.neighbours(g))
        # No route that repeats no push costs less than this. One that does has a negative loop.
        lowest = -max([0, *prices.values()]) - total.total()
        removals = 0
        while queue:
            c, x, p = heapq.heappop(queue)
            removals += 1
            hope = removals < 2**22 + 32 * board.area and c >= lowest
            require(hope, line, "charge", "the potentials do not settle")
            _, sides = state = board.state(x, p)
            if c < settled.get(state, INF):
                settled[state] = c
                for d in (side - x for side in sides):
                    if x + 2 * d in board.floor:
                        heapq.heappush(queue, (c + 1 - total[x + d, -d], x + d, x + 2 * d))
        return settled

    def of(self, x: Cell, p: Cell) -> float:
        return self.settled.get(self.board.state(x, p), INF)

    def barred(self, x: Cell, d: int) -> bool:
        board = self.board
        return not (
            x - d in board.floor
            and x + d in board.floor
            and board.state(x, x - d) in self.reachable
            and self.of(x + d, x) < INF
        )

    def toll(self, x: Cell, d: int) -> float:
        return 1 + self.of(x + d, x) - self.of(x, x - d)


# Games


def least_assignment(costs: Sequence[Sequence[float]]) -> float:
    """The least sum that takes an entry from each row and no column twice, by the Hungarian method."""
    columns = range(len(costs[0]) if costs else 0)
    row_duals: list[float] = [0] * len(costs)
    duals: list[float] = [0] * len(columns)
    owner: dict[int, int] = {}  # the row of each column taken. Column -1 holds the row being added
    for new_row in range(len(costs)):
        owner[-1], column = new_row, -1
        slack, came_from, tree = dict.fromkeys(columns, INF), {}, []
        while column in owner:
            tree.append(column)
            row = owner[column]
            for j in slack:
                if (reduced := costs[row][j] - row_duals[row] - duals[j]) < slack[j]:
                    slack[j], came_from[j] = reduced, column
            if (step := min(slack.values(), default=INF)) == INF:
                return INF
            for j in tree:
                row_duals[owner[j]] += step
                if j >= 0:
                    duals[j] -= step
            slack = {j: value - step for j, value in slack.items()}
            column = next(j for j, value in slack.items() if value == 0)
            del slack[column]
        while column >= 0:
            owner[column] = owner[came_from[column]]
            column = came_from[column]
    return sum(costs[row][column] for column, row in owner.items() if column >= 0)


class Referee:
    """Checks one game, when the base is finite."""

    def __init__(self, game: Game, potentials: Potentials) -> None:
        self.game, self.potentials, self.board = game, potentials, potentials.board
        self.targets = self.board.goals if game.forward else self.board.boxes

    def push(self, x: Cell, d: int) -> Move:
        return (x, d) if self.game.forward else (x + d, -d)

    def charge(self, x: Cell, d: int) -> float:
        if self.game.charges is None:
            return self.potentials.toll(*self.push(x, d))
        return self.game.charges.get(self.push(x, d), 0)

    def legal_moves(self, boxes: Cells, p: Cell) -> Iterator[Move]:
        region = self.board.region(boxes, p)
        for x in sorted(boxes):
            for d in self.board.steps.values():
                if self.game.forward:
                    room = x - d in region and x + d not in boxes
                else:
                    room = x + d in region and x + 2 * d in region
                if room and not self.potentials.barred(*self.push(x, d)):
                    yield x, d

    def hint_value(self, hint: Hint, boxes: Cells, p: Cell, line: int) -> float:
        if isinstance(hint, str):
            require(len(boxes) == self.board.n, line, "hint", f"`{hint}` needs all the boxes")
            if hint == "matching":
                return self.matching(boxes, p, self.board)
            return self.walled(boxes, p) if hint == "walled" else self.frozen(boxes, p)
        unused = boxes
        value: float = 0
        for k in hint:
            require(k <= len(self.game.lemmas), line, "hint", f"there is no lemma {k}")
            lemma = self.game.lemmas[k - 1]
            holds = lemma.boxes <= boxes and p in self.board.region(lemma.boxes, lemma.player)
            require(holds, line, "hint", f"lemma {k} does not hold")
            require(lemma.boxes <= unused, line, "hint", f"lemma {k} uses a box again")
            unused -= lemma.boxes
            value += lemma.cost
        return value

    def matching(self, boxes: Cells, p: Cell, board: Board) -> float:
        """The boxes that are off this board's floor add no distance."""
        potentials = self.potentials
        states = [board.state(x, p) for x in boxes & board.floor]
        if self.game.forward:
            ends = [[board.state(g, side) for side in board.neighbours(g)] for g in board.goals]
            distances = [
                [min((pushes.get(state, INF) for state in end), default=INF) for end in ends]
                for pushes in map(board.routes, states)
            ]
        else:
            origins = [board.routes(board.state(b, board.player)) for b in board.boxes]
            distances = [[pushes.get(state, INF) for pushes in origins] for state in states]
        least, now = least_assignment(distances), sum(potentials.of(x, p) for x in boxes)
        if INF in (least, now):
            return INF
        if self.game.charges is not None:
            return 0
        return max(0, least + (potentials.at_end - now if self.game.forward else now - potentials.at_start))

    def outside(self, boxes: Cells, p: Cell) -> Cells:
        """The page's O."""
        while movable := {x for x, _ in self.legal_moves(boxes, p)}:
            boxes -= movable
        return self.board.region(boxes, p)

    def frozen(self, boxes: Cells, p: Cell) -> float:
        outside = self.outside(boxes, p)
        if boxes - outside - self.targets or not (self.game.forward or self.board.player in outside):
            return INF
        return self.matching(boxes, p, self.board.within(outside))

    def walled(self, boxes: Cells, p: Cell) -> float:
        outside = self.outside(boxes, p)
        found: set[Cell] = set()
        for box in boxes:
            seen, queue = {box}, [box]
            for x in queue:
                for d in self.board.steps.values():
                    player = x - d if self.game.forward else x + 2 * d
                    if x + d not in seen and {x, x + d, player} <= outside:
                        seen.add(x + d)
                        queue.append(x + d)
            if not seen & self.targets:
                return INF
            found |= seen & self.targets
        return INF if len(found) < self.board.n else 0

    def check_lemma(self, lemma: Lemma) -> None:
        board, line, boxes, p = self.board, lemma.line, lemma.boxes, lemma.player
        require(p not in boxes, line, "lemma", "the player is on a box")
        require(len(boxes) <= board.n, line, "lemma", "it has more boxes than the board")
        finished = boxes <= self.targets and (self.game.forward or board.player in board.region(boxes, p))
        require(not finished, line, "lemma", "its position is finished")
        if lemma.fence:
            self.check_fence(lemma)
        for x, d in self.legal_moves(boxes, p):
            if lemma.fence and x not in lemma.fence:
                continue
            cost = self.charge(x, d)
            if (x, d) in lemma.hints:
                player = x if self.game.forward else x + 2 * d
                cost += self.hint_value(lemma.hints[x, d], boxes - {x} | {x + d}, player, line)
            if cost < lemma.cost:
                raise Rejection(line, "move", f"{board.name(x, d)} is shown to cost only {cost}")

    def check_fence(self, lemma: Lemma) -> None:
        board, line, boxes, fence, p = self.board, lemma.line, lemma.boxes, lemma.fence, lemma.player
        require(self.game.forward, line, "fence", "the game is backward")
        require(fence <= boxes, line, "fence", "a cell of it has no box")
        outside = board.region(fence, p)
        must_open = fence - board.goals or (len(boxes) == board.m and board.goals - boxes - outside)
        require(must_open, line, "fence", "nothing has to change behind it")
        for x, d in self.legal_moves(fence, p):
            require(x + d not in outside, line, "fence", f"{board.name(x, d)} goes outside")
            require(x - d in board.region(boxes, p), line, "fence", f"{board.name(x, d)} is out of reach")

    def value(self) -> float:
        board, game = self.board, self.game
        require(game.forward or board.m == board.n, game.line, "game", "it is backward, with spare goals")
        for lemma in game.lemmas:
            self.check_lemma(lemma)
        boxes = board.boxes if game.forward else board.goals
        uncovered = {board.player} if game.forward else set(board.floor - boxes)
        value = INF
        for start in game.starts:
            require(start.player not in boxes, start.line, "start", "the player is on a box")
            value = min(value, self.hint_value(start.hint, boxes, start.player, start.line))
            uncovered -= board.region(boxes, start.player)
        require(not uncovered, game.line, "start", "a cell that needs a start has none")
        return value


# The conclusion


@dataclass
class Verdict:
    status: str  # optimal, bound, unsolvable or rejected
    lower_bound: int | None = None
    pushes: int | None = None
    board: list[str] | None = None
    message: str | None = None


def proved_bound(board: Board, prices: dict[Cell, int], games: list[Game]) -> float:
    """The page's L."""
    potentials = Potentials(board, prices, games)
    if potentials.base == INF:
        return INF
    bound = max(0, potentials.base + sum(Referee(game, potentials).value() for game in games))
    if bound < INF and board.m == board.n:
        parity = sum(sum(divmod(x, board.stride)) for x in [*board.boxes, *board.goals])
        bound += (bound - parity) % 2
    return bound


def check(text: str) -> Verdict:
    try:
        file = Certificate(text)
        board, claim, line = file.board, file.claim, file.line
        check_limits(board, file.games, line)
        pushes = board.replay(*file.solution) if file.solution else None
        bound = proved_bound(board, file.prices, file.games)
        require(claim <= bound, line, "conclusion", f"only {bound} pushes are proved")
        require(pushes is None or claim <= pushes, line, "conclusion", f"the solution has {pushes} pushes")
    except Rejection as rejection:
        return Verdict("rejected", message=str(rejection))
    if claim == INF:
        return Verdict("unsolvable", board=board.rows)
    return Verdict("optimal" if claim == pushes else "bound", int(claim), pushes, board.rows)


# The command


def check_file(path: Path) -> Verdict:
    with path.open("rb") as file:
        # UTF-16 takes at most twice the bytes of UTF-8, so a file that is cut here is too long in any case.
        data = file.read(2 * MOST_BYTES + 4)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return check(data.decode("utf-16" if wide else "utf-8-sig", errors="replace"))


def describe(verdict: Verdict) -> str:
    details = {
        "optimal": f", {verdict.pushes} pushes",
        "bound": f", at least {verdict.lower_bound} pushes",
        "rejected": f", {verdict.message}",
    }
    return verdict.status + details.get(verdict.status, "")


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        description="Checks certificates. Exits with 1 if one is rejected, and 2 if one cannot be read."
    )
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file, or a folder of *.cert")
    parser.add_argument("--output", choices=["text", "jsonl"], default="text")
    args = parser.parse_args(words)
    status = 0
    for given in args.paths:
        # A folder with no certificates is opened as a file, which fails: it must not pass for checked.
        for path in (given.is_dir() and sorted(given.glob("*.cert"))) or [given]:
            name = str(path) if str(path).isprintable() else ascii(str(path))
            try:
                verdict = check_file(path)
            except OSError as error:
                print(f"{name}: {'no .cert files' if path.is_dir() else error.strerror}", file=sys.stderr)
                status = 2
                continue
            record = {"file": str(path), **asdict(verdict)}
            print(json.dumps(record) if args.output == "jsonl" else f"{name}: {describe(verdict)}")
            status = max(status, int(verdict.status == "rejected"))
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
