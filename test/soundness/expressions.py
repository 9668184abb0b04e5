"""Random C expressions over the variables in scope."""

from collections import namedtuple

Type = namedtuple("Type", "name bits suffix observer")
Variable = namedtuple("Variable", "name type")

FLOAT = Type("float", 32, "f", "observeFloat")
DOUBLE = Type("double", 64, "", "observeDouble")


def integer_type(bits, prefix=""):
    return Type(f"{prefix}int{bits}_t", bits, "", f"observeInt{bits}")


INT, LONG = integer_type(32), integer_type(64)
REALS = [FLOAT] * 3 + [DOUBLE]
INTEGERS = [INT] * 8 + [LONG] + [
    integer_type(bits, prefix)
    for bits in (8, 16, 32, 64) for prefix in ("", "u")]

COMMON_LANDMARKS = [0.0, 0.0, 1.0, 1.0, 0.5, 2.0, 3.0, 10.0, 127.0, 255.0]
LANDMARKS = COMMON_LANDMARKS + [
    0.1, 0.75, 1.5, 3.141592653589793, 20.0, 87.0, 89.0, 104.0, 256.0, 32768.0,
    2.0**24, 2.0**31, 2.0**32, 2.0**63, 2.0**64, 3e38, 1e-5, 2.0**-75,
    2.0**-126, 2.0**-149]
COMPARISONS = ["<", "<=", ">", ">="] * 3 + ["==", "!="]
WITH_KERNELS = ["exp", "log", "sin", "cos", "tanh", "acos", "atan2", "pow"]
FUNCTIONS = WITH_KERNELS * 4 + [
    "exp2", "expm1", "log2", "log10", "log1p", "tan", "asin", "atan", "sinh",
    "cosh", "asinh", "acosh", "atanh", "erf", "erfc", "cbrt", "hypot"]

# In a form, A and B are any two expressions of its type, V and W variables of
# it, K and L constants, and F the suffix of its math functions.
REAL_FORMS = [
    "{A} + {B}", "{A} - {B}", "{A} * {B}", "{A} / {B}", "{A} + {K}",
    "{A} * {K}", "{K} - {A}", "{K} / {A}", "{A} / {K}", "{A} * {K} + {B}",
    "-{A}", "{V} * {V}", "-{V} * {V}", "{V} * -{V}", "1 + {V} * {V}",
    "{V} - {V}", "sqrt{F}({V} * {V} + {W} * {W})", "sqrt{F}({A})",
    "fabs{F}({A})", "fabs{F}({V})", "floor{F}({A})", "{V} - floor{F}({V})",
    "ceil{F}({A})", "trunc{F}({A})", "round{F}({A})", "fma{F}({A}, {V}, {B})",
    "copysign{F}({A}, {B})", "fmin{F}({A}, {B})", "fmax{F}({A}, {K})",
    "fmin{F}(fmax{F}({A}, {K}), {L})", "fmin{F}(fmax{F}({A}, 0), 1)",
    "fmax{F}(fmin{F}({A}, 1), -1)",
    "{W} {CMP} 0 ? -fabs{F}({V}) : fabs{F}({V})",
    "{V} {CMP} 0 ? -{K} : {K}", "{V} != {V} ? {K} : {V}"]
SELECT_FORMS = [
    "{V} {CMP} {W} ? {V} : {W}", "{V} {CMP} {K} ? {K} : {V}",
    "{V} {CMP} {K} ? {V} : {K}",
    "{V} < {K} ? {K} : {V} > {L} ? {L} : {V}",
    "{V} > {K} ? ({V} < {L} ? {V} : {L}) : {K}"]
ABS_FORMS = ["{V} {CMP} 0 ? -{V} : {V}", "{V} {CMP} 0 ? {V} : -{V}"]
# U is the unsigned type, S a shift count, M its mask and D a safe divisor.
WRAPPING_FORMS = [
    "({U}){A} + ({U}){B}", "({U}){A} - ({U}){B}", "({U}){A} * ({U}){K}",
    "({U}){A} << {S}", "({U}){A} << ({B} & {M})", "{A} >> {S}",
    "{A} >> ({B} & {M})", "{A} & {K}", "{A} & {B}", "{A} | {B}", "{A} ^ {B}",
    "~{A}", "{A} / {D}", "{A} % {D}", "{V} / {D}", "{V} % {D}",
    "{A} / (({B} & 63) + 1)", "{A} % (({B} & 255) + 1)"]
OVERFLOWING_FORMS = [
    "{A} + {B}", "{A} - {B}", "{A} * {B}", "{A} + {K}", "{A} * {K}",
    "{V} * {V}", "{A} << {S}", "{A} / {B}", "{A} % {B}"] + ABS_FORMS
USES_OF_CONVERTED = [" / {D}", " % {D}", " {CMP} {K}", " % (({B} & 63) + 1)"]
REAL_GUARDS = [
    "fabs{F}({V}) {CMP} {K}", "fabs{F}({V}) {CMP} {L}", "{V} == {V}",
    "isnan({V})", "isfinite({V})", "isinf({V})", "isnormal({V})",
    "!({V} < {K}) && !({V} > {L})", "-{V} {CMP} {K}", "{V} * {V} {CMP} {L}",
    "(float){V} {CMP} (float){K}", "(double){V} {CMP} 0.1"]
GUARDS = [
    "{V} {CMP} {K}", "{V} {CMP} {L}", "{V} {CMP} 0", "{V} {CMP} {W}",
    "{A} {CMP} {B}", "{K} <= {V} && {V} <= {L}", "{V} < {K} || {V} > {L}"]
INTEGER_GUARDS = [
    "(uint32_t){V} {CMP} {L}", "(int8_t){V} {CMP} {K}", "(float){V} {CMP} {K}"]


def is_real(type_):
    return type_ in REALS


def is_unsigned(type_):
    return type_.name.startswith("u")


class Blanks(dict):
    """Fills each blank of a form when it is first met."""

    def __init__(self, makers):
        super().__init__()
        self.makers = makers

    def __missing__(self, blank):
        self[blank] = self.makers[blank]()
        return self[blank]


class Expressions:
    """While `is_exact`, the reference computes the same values, and rejects
    the inputs that lead to undefined behaviour. After that, each expression
    must be defined on every input."""

    def __init__(self, random, variables, has_exact_libm):
        self.random = random
        self.variables = variables
        self.has_exact_libm = has_exact_libm
        self.is_exact = True
        self.names = 0

    def chance(self, probability):
        return self.random.random() < probability

    def fresh_name(self):
        self.names += 1
        return f"v{self.names}"

    def any_type(self):
        return self.random.choice(REALS if self.chance(0.6) else INTEGERS)

    def recent(self, variables):
        """Favours the latest, so that values form chains."""
        age = int(self.random.expovariate(0.6))
        return variables[-1 - age % len(variables)]

    def variable(self, type_):
        fitting = [each for each in self.variables if each.type == type_]
        if fitting and self.chance(0.9):
            return self.recent(fitting).name
        return self.convert(*self.recent(self.variables), type_)

    def number(self, type_):
        size = self.random.choice(
            COMMON_LANDMARKS if self.chance(0.6) else LANDMARKS)
        if is_real(type_):
            size = float("inf") if self.chance(0.02) else size
            return -size if self.chance(0.3) else size
        size = min(int(size), 2**(type_.bits - 1) - 1)
        return -size if self.chance(0.2) and not is_unsigned(type_) else size

    def constant(self, type_):
        return self.literal(self.number(type_), type_)

    @staticmethod
    def literal(number, type_):
        text = repr(number).replace("inf", "INFINITY")
        return f"(({type_.name}){text})"

    def convert(self, text, source, target):
        cast = f"({target.name})"
        if (is_real(target) or not is_real(source)
                or self.is_exact and self.chance(0.7)):
            return f"({cast}{text})"
        limit = float(2**(target.bits - 1))
        name = self.fresh_name()
        if is_unsigned(target):
            guard = f"{name} > -1 && {name} < {2 * limit}"
        else:
            guard = self.random.choice([
                f"fabs({name}) < {limit}",
                f"{name} >= -{limit} && {name} < {limit}"])
        return (f"({{ {source.name} {name} = {text}; "
                f"{cast}({guard} ? {cast}{name} : 0); }})")

    def fill(self, forms, type_, depth):
        choice = self.random.choice
        low, high = sorted([self.number(type_), self.number(type_)])
        return choice(forms).format_map(Blanks({
            "A": lambda: self.expression(type_, depth - 1),
            "B": lambda: self.expression(type_, depth - 2),
            "V": lambda: self.variable(type_),
            "W": lambda: self.variable(type_),
            "K": lambda: self.literal(low, type_),
            "L": lambda: self.literal(high, type_),
            "F": lambda: type_.suffix,
            "CMP": lambda: choice(COMPARISONS),
            "U": lambda: f"uint{max(type_.bits, 32)}_t",
            "S": lambda: self.random.randrange(choice([4, type_.bits])),
            "M": lambda: choice([3, type_.bits - 1]),
            "D": lambda: choice([2, 3, 7, 8, 10, 100, 1000, -3])}))

    def call(self, type_, depth):
        name = self.random.choice(FUNCTIONS)
        arity = 2 if name in ("atan2", "pow", "hypot") else 1
        arguments = ", ".join(
            self.expression(type_, depth - 1) for _ in range(arity))
        if not self.is_exact:
            return f"{name}{type_.suffix}({arguments})"
        # LLVM may rewrite pow and the double functions to other last bits.
        if self.has_exact_libm and type_ == FLOAT and name != "pow":
            return f"FOLDABLE({name}, {arguments})"
        return self.fill(REAL_FORMS, type_, depth)

    def real(self, type_, depth):
        if self.chance(0.2 if self.is_exact else 0.35):
            return self.call(type_, depth)
        if self.chance(0.25):
            return self.fill(SELECT_FORMS + ABS_FORMS * 2, type_, depth)
        return self.fill(REAL_FORMS, type_, depth)

    def integer(self, type_, depth):
        if self.chance(0.08):
            return self.condition(depth - 1)
        if self.chance(0.3):
            source = self.random.choice(REALS)
            whole = self.convert(self.expression(source, depth), source, type_)
            return whole + self.fill(USES_OF_CONVERTED, type_, depth)
        if self.chance(0.15):
            return self.fill(SELECT_FORMS, type_, depth)
        may_overflow = self.is_exact and self.chance(0.35)
        return self.fill(OVERFLOWING_FORMS if may_overflow else WRAPPING_FORMS,
                         type_, depth)

    def expression(self, type_, depth):
        if depth <= 0:
            if self.chance(0.1):
                return self.constant(type_)
            return self.variable(type_)
        if self.chance(0.15):
            source = self.any_type()
            return self.convert(self.expression(source, depth - 1), source,
                                type_)
        if self.chance(0.1):
            text = (f"({self.condition(depth - 1)})"
                    f" ? {self.expression(type_, depth - 1)}"
                    f" : {self.expression(type_, depth - 2)}")
        elif is_real(type_):
            text = self.real(type_, depth)
        else:
            text = self.integer(type_, depth)
        return f"(({type_.name})({text}))"

    def condition(self, depth):
        if self.chance(0.12):
            return f"!({self.condition(depth)})"
        if depth > 0 and self.chance(0.3):
            operator = self.random.choice(["&&", "||", "&", "|", "^"])
            return (f"!!({self.condition(depth - 1)}) {operator} "
                    f"!!({self.condition(depth - 1)})")
        type_ = self.recent(self.variables).type
        special = REAL_GUARDS if is_real(type_) else INTEGER_GUARDS
        forms = special if self.chance(0.35) else GUARDS
        return self.fill(forms, type_, depth)
