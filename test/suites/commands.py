"""Running commands, and printing what came of them."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLANG = "/usr/lib/llvm-22/bin/clang"

Command = Sequence[str | Path]


def execute(command: Command, directory: Path, may_fail: bool = False) -> str:
    """Returns what the command printed."""
    done = subprocess.run(command, cwd=directory, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True,
                          errors="replace")
    if done.returncode != 0 and not may_fail:
        sys.exit(f"{done.stdout[-4000:]}\nerror: this command failed in "
                 f"{directory}: {' '.join(map(str, command))}")
    return done.stdout


def note(message: str) -> None:
    print(message, file=sys.stderr)


def print_table(title: str, rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows)]
    print(title, end="\n\n")
    for row in rows[0], ["-" * width for width in widths], *rows[1:]:
        print("|", " | ".join(map(str.ljust, row, widths)), "|")
    print(flush=True)
