"""The benchmark's commands."""

import copy
import json
import subprocess
import sys
import tempfile
from argparse import Namespace
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from . import arguments, report, results
from .answers import disagreements, load_answers
from .certify import certify, tamper_command
from .levels import Key, Level, find_sets, parse_numbers, read_levels, replay, turned
from .plot import plot
from .results import Run
from .rules import rules_command
from .runner import Runner, lane_names
from .tune import tune

SYMMETRIES = 8


def build(*flags: str) -> Path:
    command = ["cargo", "build", *flags, "--bin", "minpush", "--message-format=json-render-diagnostics"]
    messages = subprocess.check_output(command, cwd=Path(__file__).parent.parent).splitlines()
    return Path(next(path for message in messages if (path := json.loads(message).get("executable"))))


def select(args: Namespace) -> dict[Key, Level]:
    """The levels to run, turned as asked, with solutions only where they are to be shortened."""
    sets = find_sets(args.folder)
    chosen: dict[Key, Level] = {}
    for selector in args.sets or ["*"]:
        pattern, _, spans = selector.partition(":")
        numbers = parse_numbers(spans) if spans else None
        names = [name for name in sets if fnmatchcase(name, pattern)]
        if pattern == "suite" and not names:
            names = [name for name in sets if "/" not in name]
        if not names:
            raise ValueError(f"no set matches {pattern}; {args.folder} has: {', '.join(sets) or 'none'}")
        for name in names:
            for number, level in enumerate(read_levels(sets[name]), 1):
                if numbers is None or number in numbers:
                    chosen[name, number] = Level(level.board)
    if args.optimize:
        given = {level.board: level.solutions for level in read_levels(args.optimize)}
        for level in chosen.values():
            level.solutions = [replay(level.board, moves) for moves in given.get(level.board, [])]
        chosen = {key: level for key, level in chosen.items() if level.solutions}
    if not chosen:
        raise ValueError("no level is selected")
    return {
        key: turned(level, key[1] % SYMMETRIES if args.turn == "mixed" else int(args.turn))
        for key, level in list(chosen.items())[:: args.every]
    }


def load_all(sources: list[str]) -> dict[str, Run]:
    """Rows of one name join into a run, unless a level repeats: then the file tells them apart."""
    runs: dict[str, Run] = {}
    for source in sources:
        for name, run in results.load(source).items():
            repeats = run.keys() & runs.get(name, {}).keys()
            runs.setdefault(f"{name} ({Path(source).stem})" if repeats else name, {}).update(run)
    return runs


def check_and_report(run: Run, others: dict[str, Run], args: Namespace, faults: list[str]) -> bool:
    answers = load_answers(args.folder)
    for key, result in run.items():
        known = copy.deepcopy(answers[key])
        for other in others.values():
            if key in other:
                known.add_result(other[key])
        faults += [f"{result.set} {result.level}: {fault}" for fault in disagreements(result, known)]
    if args.list:
        print(report.level_table(run, answers), end="\n\n")
    print(report.summary(run, answers))
    if winners := report.winners(run, args.proved):
        print(f"Won by: {winners}")
    if missed := [result for result in run.values() if not result.succeeded(args.proved)]:
        print(f"Missed: {report.level_names(missed)}")
    for name, other in others.items():
        if len(others) == 1 or other.keys() & run.keys():
            print("\n" + report.comparison(run, name, other, args.proved))
    checked = sum(bool(answers[key].ceilings) for key in run)
    print(f"\nDisagreements: {len(faults)} ({checked} of {len(run)} levels are in the answer tables)")
    for fault in faults:
        print(f"  {fault}")
    return not faults


def run_command(args: Namespace) -> bool:
    if args.keep and args.keep.exists() and any(args.keep.iterdir()):
        raise ValueError(f"--keep needs a new or empty folder, and {args.keep} is not empty")
    with tempfile.TemporaryDirectory() as scratch:
        wanted = args.certify or args.python_checker or args.keep
        return run_levels(args, (args.keep or Path(scratch)).resolve() if wanted else None)


def run_levels(args: Namespace, proofs: Path | None) -> bool:
    levels, others = select(args), load_all(args.compare)
    run: Run = {}
    for earlier in results.load(args.missed).values() if args.missed else []:
        kept = (result for key, result in earlier.items() if key in levels and result.succeeded(args.proved))
        run.update({result.key: replace(result, peer=args.name) for result in kept})
    binary = (args.binary or build("--release")).resolve(strict=True)
    runner = Runner(binary, args.flags, args.name, optimize=bool(args.optimize), proofs=proofs)
    processes: dict[Key, dict[int, Level]] = {}
    for (name, number), level in levels.items():
        if (name, number) not in run:
            processes.setdefault((name, number if args.each else 0), {})[number] = level
    try:
        for (name, _), batch in processes.items():
            if sys.stderr.isatty():
                print(f"{len(run)}/{len(levels)}", end="\r", file=sys.stderr)
            run.update({result.key: result for result in runner.run(name, batch)})
    finally:
        # An interrupted run is saved too, for --missed to continue.
        run = {key: run[key] for key in levels if key in run}
        if args.save and run:
            results.save(args.save, run.values())
    if proofs:
        print(certify(run, levels, runner, args.python_checker), end="\n\n")
    return check_and_report(run, others, args, runner.faults)


def lanes_command(args: Namespace) -> bool:
    """Runs all lanes together, and then each alone or all but each."""
    levels, binary = select(args), (args.binary or build("--release")).resolve(strict=True)
    names = args.only.split(",") if args.only else lane_names(binary)
    sets: dict[str, dict[int, Level]] = {}
    for (name, number), level in levels.items():
        sets.setdefault(name, {})[number] = level
    runs: dict[str, Run] = {}
    faults: list[str] = []
    for lanes in ["all", *(f"-{name}" if args.without else name for name in names)]:
        runner = Runner(
            binary, args.flags + ([] if lanes == "all" else ["--lanes", lanes]), lanes, optimize=False
        )
        runs[lanes] = {
            result.key: result for name, batch in sets.items() for result in runner.run(name, batch)
        }
        faults += runner.faults
    rows = [result for run in runs.values() for result in run.values()]
    if args.save:
        results.save(args.save, rows)
    answers = load_answers(args.folder)
    faults += [
        f"{it.peer}, {it.set} {it.level}: {fault}"
        for it in rows
        for fault in disagreements(it, answers[it.key])
    ]
    print(report.lane_table(runs, args.proved), f"\nDisagreements: {len(faults)}", *faults, sep="\n")
    return not faults


def tune_command(args: Namespace) -> bool:
    return tune(args, select(args), args.binary or build("--profile=search", "--features=tuning"))


def report_command(args: Namespace) -> bool:
    others, agreed = load_all(args.compare), True
    for name, run in load_all(args.runs).items():
        print(f"== {name}")
        agreed &= check_and_report(run, others, args, [])
    return agreed


def plot_command(args: Namespace) -> bool:
    runs = {
        name: drawn
        for name, run in load_all(args.runs).items()
        if (drawn := {key: result for key, result in run.items() if fnmatchcase(result.set, args.sets)})
    }
    if not runs:
        raise ValueError(f"no run has a set that matches {args.sets}")
    args.out.write_text(plot(runs, args.title, args.proved), encoding="utf-8")
    return True


def main(words: list[str]) -> int:
    args = arguments.parse(words)
    commands = {
        "run": run_command,
        "tamper": tamper_command,
        "lanes": lanes_command,
        "tune": tune_command,
        "report": report_command,
        "plot": plot_command,
        "rules": rules_command,
    }
    try:
        return 0 if commands[args.command](args) else 1
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
