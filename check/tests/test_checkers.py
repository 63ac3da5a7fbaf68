"""The two checkers get the same files and must agree. Needs the command: `cargo build`."""

import itertools
import json
import math
import os
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from inventions import invented, level, tampered

from check import check_certificate as checker

ROOT = Path(__file__).parents[2]
MINPUSH = ROOT / "target/debug/minpush"
STORED = ROOT / "tests/data/version-1/certificates"
LEVELS = [
    ROOT / name for name in ("examples/starter.sok", "tests/signature/levels.sok", "tests/data/traps.sok")
]
LANES = ["partition", "priced", "astar-forward", "astar-backward"]
TRIALS = int(os.environ.get("MINPUSH_TAMPERINGS", 2000))
KINDS_OF_LINE = [
    *("^solution", "^prices", "^bound", "^unsolvable", "game forward", "game backward", "charges all"),
    *("charges [0-9]", "costs infinity", " fence ", " matching", "=matching", "walled", r"=[0-9]+\+"),
]
EXAMPLE = re.search(
    r"```text\n(minpush cert.*?)```", (ROOT / "docs/certificates.md").read_text("utf-8"), re.S
)[1]


def essence(record):
    """The page fixes a rejection's line and rule, and all the words of a `move` rejection."""
    if record["message"] and " move rule: " not in record["message"]:
        return record | {"message": re.match(r"line \d+: \w+ rule", record["message"])[0]}
    return record


@pytest.fixture
def agreed(tmp_path, capsys):
    """Gives texts to both checkers, and returns their common verdicts."""

    def agreed(texts):
        for count, text in enumerate(texts):
            (tmp_path / f"{count:07}.cert").write_bytes(text.encode() if isinstance(text, str) else text)
        words = [str(tmp_path), "--output", "jsonl"]
        status = checker.main(words)
        ours = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        # The command runs a negative loop to the limit, which takes seconds unoptimised. One is enough.
        loops = [it["file"] for it in ours if "do not settle" in (it["message"] or "")][1:]
        for file in loops:
            os.remove(file)
        first = subprocess.run([MINPUSH, "check", *words], capture_output=True, check=False)
        ours = list(map(essence, ours))
        theirs = {it["file"]: essence(it) for it in map(json.loads, first.stdout.splitlines())}
        for text, record in zip(texts, ours, strict=True):
            assert record["file"] in loops or record == theirs[record["file"]], text[:5000]
        assert status == first.returncode
        return [record["message"] or record["status"] for record in ours]

    return agreed


@pytest.fixture(scope="module")
def genuine(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("genuine"), Random(1)
    (folder / "random.sok").write_text("\n\n".join("\n".join(level(random)) for _ in range(150)))
    for lane in LANES:
        flags = ["--lanes", lane, "--threads", "1", "--work-limit", "3M", "--certificates", folder / lane]
        subprocess.run([MINPUSH, "solve", *LEVELS, folder / "random.sok", *flags], capture_output=True)
        assert len(list((folder / lane).iterdir())) > 150
    return sorted({path.read_text() for path in folder.glob("*/*.cert")})


def stored():
    return {path.stem: path.read_text() for path in sorted(STORED.glob("*.cert"))}


def rules(verdicts):
    return {verdict.split()[2] if verdict.startswith("line") else verdict for verdict in verdicts}


def test_what_version_2_wrote_is_accepted(agreed):
    text = (ROOT / "tests/data/version-2/optimal-frozen.cert").read_text()
    assert text.startswith("minpush certificate 2") and "frozen" in text
    assert agreed([text]) == ["optimal"]


def test_what_version_1_wrote_is_accepted(agreed):
    assert agreed(stored().values()) == [name.partition("-")[0] for name in stored()]
    assert [kind for kind in KINDS_OF_LINE if not re.search(kind, "".join(stored().values()), re.M)] == []


def test_what_the_solver_writes_is_accepted(agreed, genuine):
    assert rules(agreed(genuine)) == {"optimal", "bound", "unsolvable"}


def test_tampered_certificates(agreed, genuine):
    random = Random(2)
    sources = [list(stored().values()), [text for text in genuine if "lemma" in text and len(text) < 1500]]
    texts = [tampered(random.choice(random.choice(sources)), random) for _ in range(TRIALS)]
    texts = [tampered(text, random) if random.random() < 0.3 else text for text in texts]
    expected = "optimal bound unsolvable format solution charge game lemma fence hint move start conclusion"
    assert rules(agreed(texts)) >= set(expected.split())


def test_invented_certificates(agreed):
    random = Random(3)
    verdicts = agreed([invented(random) for _ in range(TRIALS)])
    assert rules(verdicts) >= {"bound", "unsolvable", "charge", "game", "fence", "move", "conclusion"}


def test_matching_no_boxes_proves_nothing(agreed):
    text = "minpush certificate 1\nboard 1\n@-*\ngame forward charges all\nstart 0,0 matching\n"
    assert agreed([text + "bound 0", text + "unsolvable"]) == ["bound", "line 6: conclusion rule"]


def test_encodings_and_line_ends(agreed):
    saved = [EXAMPLE.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16")]
    saved += [("\ufeff" + EXAMPLE).encode("utf-16-be"), EXAMPLE.replace("\n", "\u3000\r\n\r\n")]
    damaged = [b"", b"\xff\xfe", Random(4).randbytes(999), EXAMPLE.encode().replace(b"RdR", b"R\xffR")]
    damaged += [EXAMPLE.replace("\n", "\r"), EXAMPLE.encode("utf-16")[:-1], EXAMPLE.encode() + b"\xa0"]
    verdicts = agreed(saved + damaged)
    assert [it.startswith("line") for it in verdicts] == [False] * len(saved) + [True] * len(damaged)


def test_limits(agreed):
    def wide(width, statements):
        return f"minpush certificate 1\nboard 1\n{'@$.'.ljust(width, '#')}\n{statements}bound 1"

    def crowded(boxes, starts):
        head = f"minpush certificate 1\nboard 1\n@{'$' * boxes}{'.' * boxes}\ngame forward charges\n"
        return head + "start 0,0 matching\n" * starts + "bound 1"

    # A box is stranded, so the base is infinite and only the limits take time.
    stranded = crowded(512, 0).replace("@$", "@#$").replace("bound 1", "")
    cases = {
        wide(2_000_000, ""): "bound",
        wide(2_000_001, ""): "line 2: limit rule",
        wide(1_000_000, "game forward charges\n" * 716): "line 720: limit rule",
        wide(1_400_000, "game forward charges\nstart 0,0 matching\n"): "line 6: limit rule",
        crowded(512, 260): "line 265: limit rule",
        stranded + "start 0,0 walled\nbound 1": "bound",
        wide(3, "game forward charges 0,1l=16384\nstart 0,0 walled\n"): "bound",
        wide(3, "game forward charges 0,1l=16384\ngame forward charges 0,1l=1\n"): "line 4: limit rule",
        EXAMPLE.replace("bound 5", "bound " + "0" * 9999 + "5"): "optimal",
        EXAMPLE.replace("bound 5", "bound " + "5" * 9999): "line 14: format rule",
        EXAMPLE.ljust(2**26 + 1): "line 1: limit rule",
    }
    assert agreed(cases) == list(cases.values())


@pytest.mark.parametrize("claim", ["bound 6", "unsolvable"])
def test_the_solution_refutes_a_claim_even_if_the_checker_is_fooled(monkeypatch, claim):
    monkeypatch.setattr(checker, "proved_bound", lambda *_: math.inf)
    assert checker.check(EXAMPLE).status == "optimal"
    assert checker.check(EXAMPLE.replace("bound 5", claim)).message.startswith("line 14: conclusion rule")


def test_least_assignment_against_every_assignment():
    random = Random(5)
    for _ in range(500):
        n, m = random.randint(0, 4), random.randint(1, 5)
        costs = [[random.choice([*range(6), math.inf, math.inf]) for _ in range(m)] for _ in range(n)]
        sums = (sum(map(list.__getitem__, costs, choice)) for choice in itertools.permutations(range(m), n))
        assert checker.least_assignment(costs) == min(sums, default=math.inf)


def test_the_file_runs_alone(tmp_path):
    def run(*paths):
        command = [sys.executable, "-I", "-S", checker.__file__, *paths]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        return done.returncode, done.stdout + done.stderr

    assert run(".") == (2, ".: no .cert files\n")
    (tmp_path / "good.cert").write_text(EXAMPLE)
    (tmp_path / "bad\x1b").write_text(EXAMPLE.replace("2 costs 2", "2 costs 3"))
    assert run(".") == (0, "good.cert: optimal, 5 pushes\n")
    assert run("bad\x1b") == (1, "'bad\\x1b': rejected, line 12: move rule: 2,3r is shown to cost only 2\n")
    assert run("missing", "good.cert")[0] == 2
