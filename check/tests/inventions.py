"""Seeded random levels, certificates that no solver would write, and damage."""

import re

KEYWORDS = "solution prices game forward backward charges all lemma costs infinity player boxes fence moves"
KEYWORDS += " start bound unsolvable matching walled frozen board"
NUMBERS = ["0", "-0", "-1", "+1", "007", "16384", "16385", "2000001", "2147483647", "2147483648", "\u0661"]
CHARACTERS = "#@+$*.-_ ,=0129udlrUx\n\t\v\f\r\0\x1c\x85\xa0\u2003\u2028\u200b\ufeff\u00e9"


def level(random, odd=False):
    """An odd level may lack its outer walls, and has more inner ones, which cut cells off."""
    height, width = random.randint(3, 5), random.randint(4, 6)
    cells = ["#" if random.random() < (0.25 if odd else 0.1) else "-" for _ in range(height * width)]
    inner = [x for x in range(width, len(cells) - width) if 0 < x % width < width - 1]
    places = range(len(cells)) if odd and random.random() < 0.3 else inner
    boxes = random.sample(places, random.randint(1, min(3, len(places))))
    goals = random.sample(range(len(cells)), len(boxes) + (random.random() < 0.2))
    if odd and random.random() < 0.3:
        goals = [boxes[0], *(goal for goal in goals if goal != boxes[0])]
    player = random.choice([x for x in range(len(cells)) if x not in boxes])
    for x in {*boxes, *goals, player}:
        cells[x] = ("$*" if x in boxes else "@+" if x == player else "-.")[x in goals]
    rows = ["".join(cells[x : x + width]) for x in range(0, len(cells), width)]
    if odd and random.random() < 0.5:
        return rows
    return ["#" * (width + 2), *(f"#{row}#" for row in rows), "#" * (width + 2)]


def invented(random):
    """Guesses at a proof. Each has a fair chance to get as far as its hints and its claim."""
    rows = level(random, odd=True)

    def cells(symbols):
        return [f"{r},{c}" for r, row in enumerate(rows) for c, it in enumerate(row) if it in symbols]

    def some(items, most):
        return random.sample(items, random.randint(0, min(most, len(items))))

    def hint():
        return random.choice(["matching", "frozen", "frozen", "walled", "1"])

    floor, n = cells("@+$*.-"), len(cells("$*"))
    lines = [f"minpush certificate {1 if random.random() < 0.05 else 2}", f"board {len(rows)}", *rows]
    lines.append(" ".join(["prices", *(f"{goal}={random.randint(-3, 3)}" for goal in some(cells(".*+"), 2))]))
    games = random.choice([0, 1, 1, 1, 1, 2])
    for _ in range(games):
        way = random.choice(["forward", "backward"])
        charges = [f"{x}{random.choice('udlr')}={random.randint(0, 3)}" for x in some(floor, 3)]
        lines.append(f"game {way} charges {'all' if random.random() < 0.7 / games else ' '.join(charges)}")
        if random.random() < 0.6:
            player, *boxes = random.sample(floor, n + 1)
            moves = " ".join(f"{x}{d}={hint()}" for x in boxes for d in "udlr")
            lines.append(
                f"lemma 1 costs {random.choice([0, 1, 2, 4, 'infinity'])} player {player}"
                f" boxes {' '.join(boxes)} fence {' '.join(some(boxes, random.choice([0, n])))} moves {moves}"
            )
        starts = cells("@+") if way == "forward" else cells("@$-")
        lines += [f"start {x} {random.choice(['matching', 'walled', 'frozen'])}" for x in starts]
    return "\n".join([*lines, random.choice(["unsolvable", f"bound {random.randint(0, 12)}"])]) + "\n"


def tampered(text, random):
    """One change: to a number, a word, a line or a character."""

    def replace(pattern, change):
        found = list(re.finditer(pattern, text, re.MULTILINE))
        if not found:
            return tampered(text, random) if text else "\n"
        match = random.choice(found)
        return text[: match.start()] + change(match[0]) + text[match.end() :]

    def another(pattern):
        return replace(pattern, lambda _: random.choice(re.findall(pattern, text, re.MULTILINE)))

    def nudge(word):
        return str(int(word) + random.choice([-2, -1, 1, 2]))

    cell, line = r" [0-9]+,[0-9]+", r"^.*\n"
    return random.choice(
        [
            lambda: replace(r"(?<=costs )[0-9]+|(?<=bound )[0-9]+", nudge),
            lambda: replace(r"(?<=costs )[0-9]+", lambda _: "infinity"),
            lambda: replace(r"^bound.*", lambda _: random.choice(["unsolvable", "bound 999"])),
            lambda: replace(r"(?<==)-?[0-9]+", nudge),
            lambda: replace(r"[0-9]+", nudge),
            lambda: replace(r"[0-9]+", lambda _: random.choice(NUMBERS)),
            lambda: replace(
                r"(?<==)\S+", lambda it: random.choice(["matching", "walled", "frozen", f"{it}+{it}"])
            ),
            lambda: replace(r"(?<=[0-9])[udlr]", lambda _: random.choice("udlr")),
            lambda: replace(r"[udlrUDLR]$", lambda it: random.choice(["", "x", it.swapcase(), it + "u"])),
            lambda: replace(r"(for|back)ward", lambda it: "forward" if it == "backward" else "backward"),
            lambda: replace(cell + r"(?= moves|$)", lambda it: f"{it} fence{it}"),
            lambda: another(cell),
            lambda: replace(cell + r"\S*", lambda it: random.choice(["", "", it + it])),
            lambda: replace(r"[a-z]{3,}", lambda _: random.choice(KEYWORDS.split())),
            lambda: replace(r" \S+", lambda it: random.choice(["", f" {random.choice(KEYWORDS.split())}"])),
            lambda: replace(line, lambda it: random.choice(["", "", it + it, "\n" + it, " " + it])),
            lambda: replace(line, lambda it: it + random.choice(re.findall(line, text, re.MULTILINE))),
            lambda: replace(r"[-#$.* ](?=.*#$)", lambda _: random.choice("##--.$*")),
            lambda: replace(r"(?s).", lambda it: random.choice(["", it]) + random.choice(CHARACTERS)),
            lambda: replace(r"$| ", lambda _: random.choice(CHARACTERS)),
            lambda: text[: random.randint(0, len(text))],
        ]
    )()
