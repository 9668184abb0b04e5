#!/usr/bin/python3
"""Random loops around math must give the same bits as unsplit, at -Oz."""

import argparse
import pathlib
import random
import subprocess
import sys
import tempfile

HERE = pathlib.Path(__file__).parent
MODES = ["-O2", "-O3 -march=native", "-O2 -g -fno-strict-aliasing"]


class Loop:
    """One function, whose parameters loops.h describes."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.values = ["scale", "(real)i"]
        self.count = 0
        self.may_leave = self.random.random() < 0.15
        self.on_table = self.random.random() < 0.2

    def pick(self, *choices):
        return self.random.choice(choices)

    def load(self):
        if self.on_table and self.random.random() < 0.7:
            return self.pick("table[i].weight", "(real)table[i].order")
        return self.pick("a[i]", "a[i]", "b[i]", "a[i + 1]", "b[2 * i]",
                         "a[5 * i + 2]", "b[n - (int)i]", "a[places[i]]",
                         "b[0]",
                         "out[i]", "out[i + 1]")

    def value(self, depth=2):
        if depth == 0:
            return self.pick(self.load(), *self.values[-2:],
                             self.pick(*self.values))
        x, y = self.value(depth - 1), self.value(depth - 1)
        return self.pick(f"({x} + {y})", f"({x} * {y})", f"({x} / {y})", x, x,
                         f"({x} < {y} ? {self.value(0)} : -{y})",
                         self.call(x, y), self.call(x, y))

    def call(self, x, y):
        return self.pick(f"tanh({x})", f"tanh({x})", f"atan({x})",
                         f"log(1 + fabs({x}))", f"atan2({x}, {y})",
                         f"floor({x})")

    def define(self, expression):
        self.count += 1
        self.values.append(f"v{self.count}")
        return f"real v{self.count} = {expression};"

    def scope(self, depth):
        outer = list(self.values)
        text = " ".join(self.statement(depth)
                        for _ in range(self.random.randint(1, 2)))
        self.values = outer
        return f"{{ {text} }}"

    def inner_loop(self):
        start = self.define(self.value(1))
        state, other = self.values[-1], self.pick(*self.values)
        term = self.pick("b[j]", "(real)j", other, "a[i + j]")
        step = f"{state} = {state} / 2 + atan({term} + {state} * {other});"
        leave = f"if (!(fabs({state}) > (real)0.4)) break;"
        limit = self.pick("m", "m", "places[i] % 7", "40")
        body = self.pick(step, step, step + leave, leave + step,
                         f"if ({term} > 0) {step}", f"{state} += {term};")
        return f"{start} for (int j = 0; j < {limit}; j++) {{ {body} }}"

    def statement(self, depth):
        kinds = ["define"] * 3 + ["sum", "sum", "store", "store", "carry"]
        kinds += ["random", "member"] + ["observe"] * 3 * self.may_leave
        if depth > 0:
            kinds += ["if", "if", "switch", "inner", "inner"]
        kind = self.pick(*kinds)
        if kind == "define":
            return self.define(self.value())
        if kind == "random":
            return self.define("(real)(rand() % 64) / 32")
        if kind == "sum":
            return f"{self.pick('sum +=', 'other -=')} {self.value()};"
        if kind == "member":
            return f"out[-1] += {self.value(1)};"
        if kind == "carry":
            return (self.define("last") +
                    f" last = {self.pick(self.value(1), 'last / 2 + a[i]')};")
        if kind == "store":
            place = self.pick("i", "i", "i", "i + 1", "2 * i", "places[i]")
            return f"out[{place}] = {self.value()};"
        if kind == "observe":
            return f"observe({self.value(1)});"
        if kind == "inner":
            return self.inner_loop()
        if kind == "if":
            return (f"if ({self.value(1)} > 0) {self.scope(depth - 1)}" +
                    self.pick("", f" else {self.scope(depth - 1)}"))
        return (f"switch ({self.pick('m', 'places[i]')} % 4) {{"
                f" case 0: {self.scope(0)} break; case 2: {self.scope(0)}"
                f" case 3: {self.scope(0)} }}")

    def text(self, name):
        end = "Rows" if self.on_table else "n"
        head = self.pick(f"int i = 0; i < {end}; i++",
                         f"long i = 0; i < {end}; i++",
                         f"int i = {end} - 1; i >= 0; i--",
                         f"unsigned i = 1; i < {end}; i += 2")
        body = [self.define(self.call(self.value(1), self.value(0)))]
        body += [self.statement(2) for _ in range(self.random.randint(1, 4))]
        return "\n".join([
            f"{self.pick('LOOP', 'RESTRICTED_LOOP')}({name}) {{",
            "  real sum = 0, other = 1, last = 2, final = 0;",
            f"  for ({head}) {{", *("    " + line for line in body),
            f"    final = {self.values[-1]};", "  }",
            "  note(sum), note(other), note(last), note(final);", "}"])


def run(source, flags, folder):
    program = folder / "loops"
    remarks = subprocess.run(
        ["fmathc", "-fmath-reproducible", "-fmath-ulp=3.5", "-w", f"-I{HERE}",
         "-Rpass=fmath-vectorize", "-Xclang", "-llvm-verify-each",
         "-fverify-intermediate-code", "-fno-caret-diagnostics",
         *flags.split(), source, HERE / "loop-runner.c", "-o", program],
        stderr=subprocess.PIPE, text=True)
    if remarks.returncode:
        sys.exit("".join(line for line in remarks.stderr.splitlines(True)
                         if "remark:" not in line))
    lines = subprocess.check_output([program], text=True).splitlines()
    return lines, remarks.stderr.count("in blocks")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cflags", default="")
    options = parser.parse_args()
    split = faults = 0
    for batch in range(options.seed, options.seed + options.batches):
        loops = [Loop(f"{batch}.{i}").text(f"loop{i}") for i in range(24)]
        real = f" -Dreal={'double' if batch % 2 else 'float'} "
        with tempfile.TemporaryDirectory() as name:
            source = pathlib.Path(name) / "loops.c"
            source.write_text("\n".join(['#include "loops.h"', *loops]))
            mode = MODES[batch % len(MODES)] + real + options.cflags
            wanted, _ = run(source, "-Oz -fno-inline" + real, source.parent)
            found, count = run(source, mode, source.parent)
        split += count
        for line in sorted(set(wanted) - set(found)):
            faults += 1
            index = int(line.split()[0].removeprefix("loop"))
            print(f"error: batch {batch}, {mode}\n{loops[index]}")
    print(f"{split} loops were split, {faults} differ")
    sys.exit(faults != 0)


if __name__ == "__main__":
    main()
