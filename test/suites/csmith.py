"""Random programs from Csmith: the same checksums as under Clang."""

from functools import partial
from pathlib import Path

from commands import CLANG, execute, print_table
from programs import Setting, Verdict, Workbench, judge_all

COLUMNS = SAME_OBJECT, SAME_SUM, ENDLESS, FAULT = (
    "Same object", "Other object, same checksum", "No checksum under Clang",
    "Faults")
# Programs of the default size take several times as long.
SIZE = ["--max-funcs", "4", "--max-block-depth", "3",
        "--max-array-len-per-dim", "5"]
# The seeds take turns.
FLAGS = [["-O2"], ["-O3", "-march=native"]]


def judge(fmathc: Path, bench: Workbench,
          case: tuple[int, str]) -> list[Verdict]:
    seed, kind = case
    generate = ["csmith", "--seed", str(seed), kind, *SIZE]
    execute([*generate, "--output", "random.c"], bench.directory)
    flags = FLAGS[seed % len(FLAGS)]
    # With --float, Csmith points at floats with pointers to int.
    arguments = [*flags, "-fno-strict-aliasing", "-I/usr/include/csmith",
                 "random.c"]
    own = bench.compile([fmathc, "-fmath-ulp=1", *arguments])
    clang = bench.compile([CLANG, *arguments])

    def fault(what: str) -> list[Verdict]:
        return [Verdict(kind, FAULT, f"{' '.join(generate)}, at "
                        f"{' '.join(flags)} -fmath-ulp=1: {what}")]

    if own.failure != clang.failure:
        return fault(own.failure or f"only under Clang, {clang.failure}")
    if own == clang and not own.failure:
        return [Verdict(kind, SAME_OBJECT)]
    expected = bench.run(clang)
    if expected.failure:
        return [Verdict(kind, ENDLESS)]
    result = bench.run(own)
    if result != expected:
        return fault(result.failure or "the checksum differs")
    return [Verdict(kind, SAME_SUM)]


def run(setting: Setting, seeds: range) -> list[str]:
    cases = [(seed, kind)
             for seed in seeds for kind in ("--no-float", "--float")]
    table, faults = judge_all(partial(judge, setting.fmathc), cases,
                              list(COLUMNS), seconds=1, jobs=setting.jobs)
    print_table(f"Csmith, seeds {seeds[0]} to {seeds[-1]}", table)
    return faults
