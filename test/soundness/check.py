#!/usr/bin/python3
"""Checks range analysis on random programs: each value must lie in its
inferred range, and equal that of a build at -O0."""

import argparse
import itertools
import math
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict, namedtuple
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

sys.dont_write_bytecode = True
import programs  # noqa: E402  (after the line above, to keep the tree clean)

HERE = Path(__file__).resolve().parent
BATCH_SIZE = 100
# In the order of enum Kind in runner.c.
KINDS = ["nan", "-0", "+0", "subnormal"]

Mode = namedtuple("Mode", "flags has_exact_libm has_exact_arithmetic")
MODES = [
    Mode("-O2 -ffp-contract=off", True, True),
    Mode("-O2 -ffp-contract=off -fmath-ulp=3.5 -march=native", False, True),
    Mode("-O3 -ffp-contract=off -fno-math-errno -march=native", True, True),
    Mode("-O1 -ffp-contract=off -fmath-ulp=3.5", False, True),
    Mode("-O2 -ffp-contract=on -fmath-ulp=3.5 -march=native", False, False),
    Mode("-O1 -ffp-contract=off -march=native", True, True),
    Mode("-O2 -ffp-contract=fast -march=native", False, False)]

# The sanitizers find the inputs on which a program is undefined.
REFERENCE_FLAGS = [
    "-O0", "-ffp-contract=off", "-fsanitize-trap=all",
    "-fsanitize=signed-integer-overflow,shift,integer-divide-by-zero,"
    "float-cast-overflow,builtin", "-ftrap-function=abandonInput"]
REMARKS = {"conversions to unsigned": "[-Rpass=fmath-unsigned]",
           "select folds": "[-Rpass=fmath-select]",
           "cut kernels": "cut to the range"}

OBSERVATION = re.compile(
    r'"call observe(\w+)".*fmath\.ranges = \["([^"]*)", "([^"]*)"\]')
Range = namedtuple("Range", "low high kinds")


def run(command, text=None):
    result = subprocess.run(command, input=text, capture_output=True,
                            text=True, check=False)
    if result.returncode != 0:
        raise RuntimeError(f"{' '.join(map(str, command))} ended with status "
                           f"{result.returncode}\n{result.stderr[-4000:]}")
    return result


def parse_range(text, number):
    bounds = re.match(r"empty|\[(\S+), (\S+)\]", text)
    kinds = frozenset(text[bounds.end():].split())
    if bounds[0] == "empty":
        return Range(math.inf, -math.inf, kinds)
    return Range(number(bounds[1]), number(bounds[2]), kinds)


def is_bounded(range_, observer):
    """Whether it says more than its type, yet is no mere constant."""
    limit = 2**(int(observer[3:]) - 1) if "Int" in observer else math.inf
    return range_.low < range_.high and (
        range_.low > -limit or range_.high < limit - 1)


def infer_ranges(compiler, source, options, counts):
    """Returns, for each site, the text and the range of each of its calls."""
    mlir = run(compiler + ["--emit=mlir", source]).stdout
    annotated = run([options.bin / "fmathc-opt", "--fmath-print-ranges"], mlir)
    ranges = defaultdict(list)
    for observer, site, text in OBSERVATION.findall(annotated.stdout):
        if site == "empty":
            continue
        range_ = parse_range(text, int if "Int" in observer else float)
        ranges[parse_range(site, int).low].append((text, range_))
        counts["ranges"] += 1
        counts["bounded ranges"] += is_bounded(range_, observer)
    return ranges


def narrowed(range_, part):
    low, high, kinds = range_
    if part == "interval" and low < high:
        high = high - 1 if isinstance(high, int) else math.nextafter(high, low)
    return Range(low, high, kinds - {part})


def format_for_runner(site, range_):
    low, high = (end.hex() if isinstance(end, float) else end
                 for end in range_[:2])
    kinds = sum(1 << KINDS.index(kind) for kind in range_.kinds)
    return f"{site} {low} {high} {kinds}\n"


def describe_fault(text, program, ranges):
    site = int(re.match(r"site (\d+)", text)[1])
    inferred = " or ".join(spelling for spelling, _ in ranges[site])
    return (f"{text}\nThe site's range is {inferred or 'empty'}.\n"
            + programs.function("program", program.exact + program.inexact))


def check_batch(options, runner, batch):
    """Returns the batch's counts, and a report of each of its faults."""
    mode = MODES[batch % len(MODES)]
    generator = random.Random(f"{options.seed} {batch}")
    sites = itertools.count()
    size = min(BATCH_SIZE, options.programs - batch * BATCH_SIZE)
    written = [programs.write_program(generator, sites, *mode[1:])
               for _ in range(size)]
    counts = Counter(programs=size)

    fmathc = [options.bin / "fmathc", "-w", f"-I{HERE}"]
    compiler = fmathc + mode.flags.split() + options.cflags.split()
    with tempfile.TemporaryDirectory(dir=runner.parent) as temporary:
        folder = (options.keep or Path(temporary)) / f"batch{batch}"
        folder.mkdir(parents=True, exist_ok=True)
        tested, reference = folder / "tested.c", folder / "reference.c"
        tested.write_text(programs.tested_source(written))
        reference.write_text(programs.reference_source(written))

        ranges = infer_ranges(compiler, tested, options, counts)
        remarks = run(compiler + ["-Rpass=fmath", "-fno-caret-diagnostics",
                                  "-c", tested, "-o", folder / "tested.o"])
        run(fmathc + REFERENCE_FLAGS + ["-c", reference, "-o",
                                        folder / "reference.o"])
        run(fmathc + [runner, folder / "tested.o", folder / "reference.o",
                      "-lm", "-o", folder / "run"])
        output = run([folder / "run", str(generator.getrandbits(31))], "".join(
            format_for_runner(site, narrowed(range_, options.narrow))
            for site, calls in ranges.items() for _, range_ in calls)).stdout

    for name, remark in REMARKS.items():
        counts[name] = remarks.stderr.count(remark)
    for number, name in re.findall(r"^count (\d+) (.*)", output, re.M):
        counts[name] = int(number)
    return counts, [
        f"error: batch {batch}, program {index}, {mode.flags}: "
        + describe_fault(text, written[int(index)], ranges)
        for index, text in re.findall(r"^fault (\d+) (.*)", output, re.M)]


def try_batch(options, runner, batch):
    """A tool that fails is one fault, and does not end a long run."""
    try:
        return check_batch(options, runner, batch)
    except RuntimeError as error:
        return Counter(), [f"error: batch {batch}: {error}"]


def weaknesses(counts):
    """A run that exercises little would pass with any analysis."""
    size = counts["programs"]
    least = {"runs": size * 50, "values compared with -O0": size * 100,
             "bounded ranges": max(size, counts["ranges"] // 4)}
    least.update({name: math.ceil(size / 100) for name in REMARKS})
    return [f"error: only {counts[name]} {name}, expected {number}"
            for name, number in least.items() if counts[name] < number]


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--programs", type=int, default=BATCH_SIZE * len(MODES),
        help="how many (default: %(default)s, a batch for each set of flags)")
    add("--seed", type=int, default=1)
    add("--jobs", type=int, help="processes (default: one for each core)")
    add("--bin", type=Path, default=HERE.parents[1] / "build" / "bin",
        help="the directory of fmathc and fmathc-opt")
    add("--cflags", default="", help="more flags for the optimized build")
    add("--keep", type=Path, help="a directory to keep each batch's files in")
    add("--narrow", choices=["interval"] + KINDS,
        help="take this from each range, to see that the check then fails")
    options = parser.parse_args()
    if options.programs < 1:
        parser.error("--programs must be positive")
    return options


def main():
    options = parse_options()
    totals = Counter()
    with tempfile.TemporaryDirectory() as folder, \
            ProcessPoolExecutor(options.jobs) as pool:
        runner = Path(folder) / "runner.o"
        run([options.bin / "fmathc", "-O2", "-c", HERE / "runner.c", "-o",
             runner])
        batches = range(math.ceil(options.programs / BATCH_SIZE))
        for counts, faults in pool.map(partial(try_batch, options, runner),
                                       batches):
            totals.update(counts, faults=len(faults))
            for fault in faults:
                print(fault, flush=True)
    for name, number in totals.items():
        print(f"{number:>15,} {name}")
    complaints = weaknesses(totals)
    for complaint in complaints:
        print(complaint)
    return 1 if totals["faults"] or complaints else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (RuntimeError, OSError) as error:
        sys.exit(f"error: {error}")
