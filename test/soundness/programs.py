"""Random C programs that show their values to observers."""

from collections import namedtuple

from expressions import (DOUBLE, FLOAT, INT, LANDMARKS, LONG, Expressions,
                         Variable, is_real)

# The inexact part comes last, and may differ from build to build.
Program = namedtuple("Program", "exact inexact")

PARAMETERS = [Variable("m", LONG), Variable("d", DOUBLE), Variable("n", INT),
              Variable("y", FLOAT), Variable("x", FLOAT)]
DEEPEST_NEST = 3

# Each loop ends after few steps. I is its counter and N its bound.
COUNTED_LOOPS = [
    "for (int {I} = 0; {I} < {N}; ++{I})",
    "for (int {I} = 1; {I} <= {N}; {I} += 2)",
    "for (int {I} = -3; {I} != {N}; ++{I})",
    "for (int {I} = {N}; {I} >= 0; --{I})",
    "for (int {I} = {N}; {I} > -4; {I} -= 3)",
    "for (int {I} = {N}; {I}-- > 0;)"]
FLOAT_LOOPS = [
    "for (float {I} = 0; {I} < {N}; {I} += 0.7f)",
    "for (float {I} = {N}; {I} >= -1; {I} -= 1.5f)",
    "for (float {I} = {N}; {I} > 0.1f; {I} *= 0.5f)"]
ASSUMPTIONS = [
    "{V} >= 0", "{V} > 0", "{V} == {V}", "-10 <= {V} && {V} <= 20",
    "!({V} < -1) && !({V} > 1)", "0 <= {V} && {V} < 255", "{V} <= {L}",
    "{K} <= {V}", "{V} != 0", "{V} <= {W}"]


class Writer(Expressions):
    def __init__(self, random, sites, has_exact_libm):
        super().__init__(random, list(PARAMETERS), has_exact_libm)
        self.sites = sites
        self.counters = set()
        self.lines = []
        self.nesting = 0
        # An observation keeps a branch from becoming a select.
        self.density = random.choice([0, 0.1, 0.4, 1])

    def emit(self, line):
        self.lines.append("  " * (self.nesting + 1) + line + "\n")

    def observe(self, variable):
        self.emit(f"{variable.type.observer}({next(self.sites)}, "
                  f"{variable.name});")

    def maybe_observe(self, variable):
        if self.chance(self.density):
            self.observe(variable)

    def declare(self, type_, value):
        variable = Variable(self.fresh_name(), type_)
        self.emit(f"{type_.name} {variable.name} = {value};")
        self.variables.append(variable)
        self.maybe_observe(variable)
        return variable

    def define(self):
        type_ = self.any_type()
        self.declare(type_, self.expression(type_, self.random.randint(1, 2)))

    def assign(self, target=None):
        target = target or self.recent(
            [each for each in self.variables if each not in self.counters])
        value = self.expression(target.type, self.random.randint(0, 2))
        operators = ["", "^", "|"]
        if is_real(target.type):
            operators = ["", "", "+", "+", "-", "*"]
        elif self.is_exact:
            operators += ["+", "+", "-"]
        self.emit(f"{target.name} {self.random.choice(operators)}= {value};")
        self.maybe_observe(target)

    def assume(self):
        if self.chance(0.3):
            claim = self.condition(1)
        else:
            claim = self.fill(ASSUMPTIONS, self.recent(self.variables).type, 0)
        # Clang drops an assumption that calls a function.
        name = self.fresh_name()
        self.emit(f"_Bool {name} = {claim};")
        self.emit(f"__builtin_assume({name});")

    def block(self, heading, write_start):
        outer = len(self.variables)
        self.emit(heading + " {")
        self.nesting += 1
        write_start()
        self.statements(self.random.randint(0, 2))
        self.nesting -= 1
        self.emit("}")
        del self.variables[outer:]

    def branch(self):
        condition = self.condition(1)
        guarded = [each for each in self.variables if each.name in condition]

        def write_start():
            if guarded:
                self.maybe_observe(self.random.choice(guarded))
            self.assign()

        self.block(f"if ({condition})", write_start)
        if self.chance(0.5):
            self.block("else", write_start)

    def loop(self):
        type_ = self.any_type()
        accumulator = self.declare(type_, self.constant(type_))
        longest = 7 if self.nesting else self.random.choice([7, 15, 127])
        bound = self.declare(INT, self.random.randint(1, longest)
                             if self.chance(0.4)
                             else f"{self.variable(INT)} & {longest}")
        counter = Variable(self.fresh_name(),
                           FLOAT if self.chance(0.2) else INT)
        self.counters |= {bound, counter}

        def write_start():
            self.variables.append(counter)
            self.maybe_observe(counter)
            if self.chance(0.3):
                pi = self.random.choice(["M_PI", "(float)M_PI"])
                self.declare(FLOAT, f"2 * {pi} * {counter.name}"
                             f" / {bound.name}")
            if self.chance(0.2):
                self.emit(f"if ({self.condition(0)}) "
                          f"{self.random.choice(['break', 'continue'])};")
            self.assign(accumulator)

        loops = FLOAT_LOOPS if counter.type == FLOAT else COUNTED_LOOPS
        self.block(self.random.choice(loops).format(I=counter.name,
                                                    N=bound.name), write_start)

    def statements(self, count):
        kinds = [self.define] * 6 + [self.assign]
        if self.is_exact:
            kinds += [self.assume]
        if self.nesting < DEEPEST_NEST:
            kinds += [self.branch, self.branch, self.loop]
            kinds += [self.loop] * bool(self.counters and self.nesting)
        for _ in range(count):
            self.random.choice(kinds)()

    def part(self, count):
        """Ends by observing its variables, which keeps them alive."""
        self.lines = []
        first = len(self.variables)
        self.statements(count)
        if count:
            for variable in self.variables[first:] + [self.recent(PARAMETERS)]:
                self.observe(variable)
        return "".join(self.lines)


def write_program(random, sites, has_exact_libm, has_exact_arithmetic):
    """Takes the numbers of its observation sites from the iterator `sites`."""
    writer = Writer(random, sites, has_exact_libm)
    count = random.randint(2, 5)
    exact_count = 0
    if has_exact_arithmetic:
        exact_count = random.randint(0, count) if (
            not has_exact_libm or random.random() < 0.3) else count
    exact = writer.part(exact_count)
    writer.is_exact = False
    return Program(exact, writer.part(count - exact_count))


def function(name, body):
    return f"static void {name}(PARAMETERS) {{\n{body}}}\n"


def table(name, bodies):
    names = [f"program{index}" for index in range(len(bodies))]
    return ("".join(map(function, names, bodies))
            + f"Program *const {name}[] = {{{', '.join(names)}, 0}};\n")


def tested_source(programs):
    return ('#include "program.h"\n#include <math.h>\n'
            "#define FOLDABLE(name, ...) name##f(__VA_ARGS__)\n"
            + table("programs", [exact + rest for exact, rest in programs]))


def reference_source(programs):
    landmarks = ", ".join(map(repr, LANDMARKS))
    return ('#include "reference.h"\n'
            f"const double landmarks[] = {{{landmarks}}};\n"
            f"const int landmarkCount = {len(LANDMARKS)};\n"
            + table("references", [program.exact for program in programs]))
