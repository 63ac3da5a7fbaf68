"""The benchmark's command line."""

import argparse
from pathlib import Path

RUN_FILE = "FILE[:NAME,...]"


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse(words: list[str]) -> argparse.Namespace:
    """What follows `--` goes to minpush, as `flags`."""
    parser = argparse.ArgumentParser(prog="python3 -m bench", description="See bench/README.md.")
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="run minpush and report", epilog="Flags after -- go to minpush.")
    lanes = commands.add_parser("lanes", help="run each lane alone, or all but each")
    tune = commands.add_parser("tune", help="fit the tuned constants to a sample")
    report = commands.add_parser("report", help="check and report saved runs")
    plot = commands.add_parser("plot", help="draw levels solved against time")

    rules = commands.add_parser("rules", help="check the deadlock rules along every known solution")

    for command in (run, lanes, tune, report, rules):
        command.add_argument("folder", type=Path, help="level files, or the folders levels/ and answers/")
    for command in (run, lanes, tune):
        command.add_argument(
            "sets", nargs="*", metavar="SET[:LEVELS]", help="such as microban:1-10,15 or 'sas*'"
        )
        command.add_argument("--binary", type=Path, help="default: build one")
        command.add_argument("--every", type=positive, default=1, metavar="N", help="take every Nth level")
        command.add_argument(
            "--turn", choices=[*"01234567", "mixed"], default="0", help="turn and mirror the levels"
        )
    for command in (run, lanes):
        command.add_argument("--save", type=Path, metavar="FILE", help="write the run's table")
    tune.add_argument("--constants", required=True, metavar="NAME,...", help="such as stall or 'share.*'")
    tune.add_argument("--aim", choices=["solved", "proved", "pushes", "moves"], default="solved")
    tune.add_argument("--least-gain", type=float, default=2, metavar="PERCENT", help="default: 2")
    tune.add_argument("--write", action="store_true", help="put the fitted values in the table")
    tune.set_defaults(optimize=None)
    lanes.add_argument(
        "--without", action="store_true", help="leave each lane out, in place of running it alone"
    )
    lanes.add_argument("--only", metavar="LANE,...", help="default: every lane")
    lanes.set_defaults(optimize=None)
    run.add_argument("--name", default="minpush", help="the run's name in comparisons and plots")
    run.add_argument("--each", action="store_true", help="start a process for each level")
    run.add_argument("--missed", metavar=RUN_FILE, help="keep that run's successes and run the rest")
    run.add_argument("--optimize", type=Path, metavar="FILE", help="shorten the solutions in this file")
    run.add_argument("--certify", action="store_true", help="write certificates, and check them")
    run.add_argument("--python-checker", action="store_true", help="certify with both checkers")
    run.add_argument("--keep", type=Path, metavar="FOLDER", help="certify, and keep the certificates here")
    tamper = commands.add_parser("tamper", help="test that no tampered certificate proves something false")
    tamper.add_argument("--count", type=positive, default=100_000, metavar="N", help="default: 100000")

    for command in (report, plot):
        command.add_argument("runs", nargs="+", metavar=RUN_FILE)
    for command in (run, report):
        command.add_argument("--compare", action="append", default=[], metavar=RUN_FILE, help="another run")
        command.add_argument("--list", action="store_true", help="print a line for each level")
    for command in (run, lanes, report, plot):
        command.add_argument("--proved", action="store_true", help="only proofs count as successes")
    plot.add_argument("--sets", default="*", metavar="PATTERN", help="draw only these sets")
    plot.add_argument("--title", default="")
    plot.add_argument("--out", type=Path, required=True, metavar="FILE.svg")

    split = words.index("--") if "--" in words else len(words)
    return parser.parse_args(words[:split], argparse.Namespace(flags=words[split + 1 :]))
