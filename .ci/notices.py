"""Writes LICENSE-THIRD-PARTY: the notices of every crate in anything that we ship, on any system.

With --check it fails if the file is out of date.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
TARGET = ROOT / "LICENSE-THIRD-PARTY"
NOTICE_FILE = re.compile("licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)
HEAD = """\
The minpush command, the Python package, the C library, the npm package and the static site hold some or all
of the following works of others. They also hold parts of Rust's standard library, which is copyright the
Rust Project Developers and under the MIT licence or the Apache License 2.0.
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def linked_crates() -> list[dict[str, Any]]:
    tree = cargo("tree", "--workspace", "--target=all", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    return [it for it in packages if it["source"] and (it["name"], f"v{it['version']}") in linked]


def notices(crate: dict[str, Any]) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    files = sorted(path for path in folder.rglob("*") if path.is_file() and NOTICE_FILE.match(path.name))
    texts = [path.read_text(encoding="utf-8") for path in files]
    holders = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
    return texts or [
        f"Copyright {holders}. The crate is under {crate['license']} and has no notice of its own."
    ]


def document() -> str:
    crates = sorted(linked_crates(), key=lambda it: (it["name"], it["version"]))
    # Texts that differ only in their spacing are given once.
    groups: dict[str, tuple[str, list[str]]] = {}
    for crate in crates:
        for text in notices(crate):
            _, names = groups.setdefault("".join(text.split()), (text, []))
            names += [crate["name"]] * (crate["name"] not in names)
    listing = "".join(f"{it['name']} {it['version']}: {it['license']}\n" for it in crates)
    sections = [f"==== {', '.join(names)} ====\n\n{text.strip()}\n" for text, names in groups.values()]
    return re.sub(r"[^\S\n]+\n", "\n", "\n\n".join([HEAD, listing, *sections]))


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        TARGET.write_text(document(), encoding="utf-8")
    elif TARGET.read_text(encoding="utf-8") != document():
        sys.exit("LICENSE-THIRD-PARTY is out of date: run python3 .ci/notices.py")
