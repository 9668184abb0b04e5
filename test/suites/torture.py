"""GCC's c-torture/execute: what passes under Clang passes under fmathc."""

import re
import shutil
import sys
from functools import partial
from pathlib import Path

from commands import CLANG, execute, print_table
from debian import fetch
from programs import Setting, Verdict, Workbench, judge_all

COLUMNS = PASSED, SHARED, FAULT = "Pass", "Fail under Clang too", "Faults"
LEVELS = "-O0", "-O2", "-O3"
# Those of a test's own options that change its meaning and that Clang knows.
MEANINGFUL = re.compile(r"-std=\w+|-f(?:wrapv|gnu89-inline|fast-math|no-inline"
                        r"|no-strict-\w+|no-builtin-\w+|instrument-functions)")


def unpack(directory: Path) -> Path:
    tests = directory / "torture"
    if not tests.exists():
        package = fetch("gcc-12", directory)
        execute(["tar", "--extract", "--file", *package.glob("gcc-*.tar.xz"),
                 "--strip-components=4", "--wildcards",
                 "*/gcc.c-torture/execute/*"], package)
        (package / "execute").rename(tests)
        shutil.rmtree(package.parent)
    return tests


def options_of(test: Path) -> list[str]:
    directives = re.findall(r"dg-(?:additional-)?options.*",
                            test.read_text(errors="replace"))
    # ieee.exp adds this one.
    implied = ["-fno-inline"] if test.parent.name == "ieee" else []
    return [*implied, *MEANINGFUL.findall(" ".join(directives))]


def judge(fmathc: Path, bench: Workbench, test: Path) -> list[Verdict]:
    verdicts = []
    for level in LEVELS:
        arguments: list[str | Path] = [level, *options_of(test), test]
        clang = None
        for permission in [], ["-fmath-ulp=1"]:
            row = " ".join([level, *permission])
            own = bench.run(bench.compile([fmathc, *permission, *arguments]))
            if not own.failure:
                verdicts.append(Verdict(row, PASSED))
                continue
            clang = clang or bench.run(bench.compile([CLANG, *arguments]))
            verdicts.append(
                Verdict(row, SHARED) if own.failure == clang.failure else
                Verdict(row, FAULT, f"{test} at {row}: {own.failure}"))
    return verdicts


def run(setting: Setting) -> list[str]:
    folder = unpack(setting.directory)
    tests = sorted([*folder.glob("*.c"), *folder.glob("ieee/*.c")])
    if not tests:
        sys.exit(f"error: {folder} holds no tests")
    table, faults = judge_all(partial(judge, setting.fmathc), tests,
                              list(COLUMNS), seconds=10, jobs=setting.jobs)
    print_table("GCC's c-torture/execute, with ieee/", table)
    return faults
