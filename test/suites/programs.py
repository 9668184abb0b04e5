"""Compiles and runs programs of one file, for comparison with Clang."""

import resource
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from commands import Command, note

Case = TypeVar("Case")

# Old and generated programs do what Clang now refuses by default.
LENIENT = "-Wno-everything"
COMPILE_SECONDS = 120


@dataclass(frozen=True)
class Setting:
    fmathc: Path
    directory: Path
    jobs: int


@dataclass(frozen=True)
class Verdict:
    """One count in a suite's table."""

    row: str
    column: str
    fault: str = ""


@dataclass(frozen=True)
class Result:
    """`failure` is empty if the step succeeded."""

    failure: str
    output: bytes = b""


def run_limited(command: Command, directory: Path, seconds: int,
                step: str) -> Result:
    """The limit is on CPU time, so a busy machine changes no verdict."""
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    done = subprocess.run(command, cwd=directory, stdin=subprocess.DEVNULL,
                          capture_output=True, preexec_fn=limit)
    if done.returncode == 0:
        return Result("", done.stdout)
    crashed = b"Stack dump:" in done.stderr
    return Result(f"{step} {'crashes' if crashed else 'fails'}")


class Workbench:
    """A scratch directory for one program. Equal objects are run once."""

    def __init__(self, directory: Path, seconds: int) -> None:
        self.directory = directory
        self.seconds = seconds
        self.results: dict[bytes, Result] = {}

    def compile(self, command: Command) -> Result:
        return run_limited([*command, LENIENT, "-c", "-o", "-"],
                           self.directory, COMPILE_SECONDS, "the compiler")

    def run(self, compiled: Result) -> Result:
        if compiled.failure:
            return compiled
        if compiled.output not in self.results:
            self.results[compiled.output] = self.link_and_run(compiled.output)
        return self.results[compiled.output]

    def link_and_run(self, code: bytes) -> Result:
        (self.directory / "program.o").write_bytes(code)
        # GCC links in less time than Clang takes to start.
        linked = run_limited(["gcc", "program.o", "-lm"], self.directory,
                             COMPILE_SECONDS, "the linker")
        if linked.failure:
            return linked
        return run_limited(["./a.out"], self.directory, self.seconds,
                           "the program")


Judge = Callable[[Workbench, Case], list[Verdict]]


def judge_apart(judge: Judge[Case], seconds: int, case: Case) -> list[Verdict]:
    with tempfile.TemporaryDirectory(prefix="fmathc-") as directory:
        return judge(Workbench(Path(directory), seconds), case)


def judge_all(judge: Judge[Case], cases: Iterable[Case], columns: list[str],
              seconds: int, jobs: int) -> tuple[list[list[str]], list[str]]:
    """Returns the table of counts, and the faults."""
    counts: dict[str, Counter[str]] = {}
    faults = []
    with ProcessPoolExecutor(jobs) as pool:
        for verdicts in pool.map(partial(judge_apart, judge, seconds), cases):
            for verdict in verdicts:
                counts.setdefault(verdict.row, Counter())[verdict.column] += 1
                if verdict.fault:
                    note(verdict.fault)
                    faults.append(verdict.fault)
    table = [["Options", "Programs", *columns]]
    for row, count in counts.items():
        numbers = [count.total(), *(count[column] for column in columns)]
        table.append([row, *(f"{number:,}" for number in numbers)])
    return table, faults
