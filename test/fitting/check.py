#!/usr/bin/env python3
"""Checks that each expression is within its bound, or refused in a remark."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from cases import (HEADERS, fitted_source, random_cases, reference_source,
                   showcase)
from plot import plot

HERE = Path(__file__).parent


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=["showcase", "random"])
    parser.add_argument("--fmathc", default=HERE / "../../build/bin/fmathc")
    parser.add_argument("--cflags", default="-march=native")
    parser.add_argument("--emulator", default="", help="such as qemu-aarch64")
    parser.add_argument("--as-c", metavar="CC",
                        help="go through --emit=c and this compiler")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--exhaustive", action="store_true",
                        help="try every float on each float fit")
    parser.add_argument("--tighten", type=float, default=1,
                        help="demand this many times more than the pragma")
    parser.add_argument("--plot", type=Path, metavar="FILE.svg",
                        help="only draw the first expression's error")
    return parser.parse_args()


def run(*command):
    done = subprocess.run(command, text=True, capture_output=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    return done


def build(cases, options, folder):
    """Returns the runner, and the remarks for each case."""
    (folder / "fitted.c").write_text(fitted_source(cases))
    for case in cases:
        case.tolerance = {
            kind: bound / options.tighten
            for kind, bound in case.tolerance.items()
        }
    (folder / "reference.c").write_text(reference_source(cases))
    # The random expressions keep libm, which their cold paths must call.
    permission = ["-fmath-ulp=3.5"] if options.suite == "showcase" else []
    flags = ["-O2", *options.cflags.split(), f"-I{HERE}"]
    fit = [options.fmathc, "-ffp-contract=off", *permission, *flags,
           "-Rpass=fmath-fit", "-Rpass-missed=fmath-fit", folder / "fitted.c"]
    rest = [folder / "reference.c", HERE / "runner.c", "-lm", "-o",
            folder / "runner"]
    if options.as_c:
        printed = run(*fit, "--emit=c", "-o", folder / "portable.c").stderr
        shutil.copy(HERE / "../../runtime/include/fmath.h", folder)
        run(*options.as_c.split(), *flags, f"-I{folder}",
            folder / "portable.c", *rest)
    else:
        printed = run(*fit, *rest).stderr
    remarks = [[] for _ in cases]
    pattern = r"fitted\.c:(\d+):\d+: remark: expression (.*) \[-R"
    for line, remark in re.findall(pattern, printed):
        remarks[int(line) - 1 - len(HEADERS)].append(remark)
    return folder / "runner", remarks


def check(runner, index, case, remarks, options):
    """Prints a line about the case, and returns what became of it."""
    heading = f"{case.name} {case.tolerance}"
    if len(remarks) != 1:
        print(f"{heading}: {len(remarks)} remarks on {case.text}")
        return "faults"
    # Printed C may hold a fit for only those targets.
    fma = "(?:where there is an FMA, )?" if "-march" in options.cflags else ""
    promised = re.match(rf"fitted {fma}on \[(\S+), (\S+)\]", remarks[0])
    is_whole = options.exhaustive and promised and case.type == "float"
    proven = promised.groups() if promised else ("inf", "-inf")
    done = run(*options.emulator.split(), runner, str(index), *proven,
               "1" if is_whole else "40009")
    violations, share, plain = done.stdout.split()
    print(f"{heading}: {remarks[0]}\n  {violations} violations"
          f"{' on every float' if is_whole else ''}; {share} of the bound; "
          f"call by call {plain}", flush=True)
    if violations != "0":
        print(f"  {case.text}\n  {done.stderr}", end="")
        return "faults"
    return "fitted" if promised else "refused"


def draw(runner, case, path):
    lines = run(runner, "0", "0", "0", "0").stdout.splitlines()
    errors = [tuple(map(float, line.split())) for line in lines]
    path.write_text(plot(f"Fitted minus exact: {case.text}", errors,
                         case.tolerance["abs"]))


def main():
    options = parse_options()
    cases = (showcase() if options.suite == "showcase"
             else random_cases(options.seed, options.count))
    with tempfile.TemporaryDirectory() as folder:
        runner, remarks = build(cases[:1] if options.plot else cases, options,
                                Path(folder))
        if options.plot:
            return draw(runner, cases[0], options.plot)
        outcomes = Counter(
            check(runner, index, case, remarks[index], options)
            for index, case in enumerate(cases)
        )
    print(", ".join(f"{outcomes[each]} {each}"
                    for each in ("fitted", "refused", "faults")))
    # A compiler that refuses everything would have no fault.
    return outcomes["faults"] > 0 or 3 * outcomes["fitted"] < len(cases)


if __name__ == "__main__":
    sys.exit(main())
