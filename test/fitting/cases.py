"""The expressions that check.py tries, and their C source."""

import random
import re
from dataclasses import dataclass, replace
from pathlib import Path

SHOWCASE = Path(__file__).parents[2] / "bench" / "Fits.def"
HEADERS = ["fmath.h", "math.h", "case.h"]


@dataclass
class Case:
    name: str
    type: str
    low: float
    high: float
    is_promised: bool
    tolerance: dict
    text: str
    feature: float = 0


def showcase():
    """Each of the benchmark's rows at 1e-5, and at its calls' own error."""
    cases = []
    for row in re.findall(r"^FIT\((.*)\)$", SHOWCASE.read_text(), re.M):
        name, real, low, high, promised, kind, own, text = (
            field.strip() for field in row.split(",", 7)
        )
        case = Case(name, real, float(low), float(high), promised == "1",
                    {kind: 1e-5}, text)
        cases += [case, replace(case, tolerance={kind: float(own)})]
    return cases


def smooth(draw, depth):
    def number():
        return f"({draw.uniform(-2, 2):.3f}f)"

    if depth == 0:
        return draw.choice(["x", f"(x * {number()} + {number()})"])
    a, b = smooth(draw, depth - 1), smooth(draw, draw.randrange(depth))
    return draw.choice([
        f"expf(-{a} * {a})", f"exp2f({a})", f"expm1f({a})", f"sinf({a})",
        f"cosf({a})", f"tanf({a} / 8)", f"tanhf({a})", f"atanf({a})",
        f"erff({a})", f"erfcf({a})", f"sinhf({a} / 2)", f"coshf({a} / 2)",
        f"asinhf({a})", f"acoshf(2 + {a} * {a})", f"atanhf({a} / 9)",
        f"asinf({a} / 9)", f"acosf({a} / 9)", f"logf(1 + {a} * {a})",
        f"log2f(9 + {a})", f"log10f(9 + {a})", f"log1pf(expf({a}))",
        f"cbrtf(9 + {a})", f"powf(1 + {a} * {a}, {number()})",
        f"powf(1.7f, {a})", f"(sinf({a}) * {b})", f"(tanhf({a}) - {b})",
        f"(cosf({a}) / sqrtf(2 + {b} * {b}))",
    ])


def random_case(draw, index):
    low = draw.choice([-4, -2, -1, -0.5, 0, 0.25])
    high = low + draw.choice([0.5, 1, 2, 4])
    place = round(draw.uniform(low, high), 4)
    gap = f"(x - ({place}f))"
    base = smooth(draw, draw.choice([1, 1, 2]))
    sharpness = 10.0 ** draw.randrange(3, 12)
    height = 10.0 ** -draw.randrange(7)
    name, text = draw.choice([
        ("smooth", base),
        ("smooth", base),
        ("wave", f"sinf(4 * x + sinf(3 * x)) * tanhf({base})"),
        ("spike", f"{base} + {height}f * expf(-{sharpness}f * {gap} * {gap})"),
        ("spike", f"{base} + {height}f / (1 + {sharpness}f * {gap} * {gap})"),
        ("kink", f"{base} + {height}f * fabsf({gap})"),
        ("kink", f"fmaxf({base}, {gap})"),
        ("jump", f"x < {place}f ? {base} : {smooth(draw, 1)}"),
        ("jump", f"{base} + (x == {place}f ? {height}f : 0)"),
        ("pole", f"{base} + {height * 1e-6:.1e}f / {gap}"),
    ])
    bound = 10.0 ** -draw.randrange(2, 7)
    tolerance = draw.choice(
        [{"abs": bound}, {"rel": bound}, {"abs": bound / 10, "rel": bound}]
    )
    real = "double" if index % 5 == 4 else "float"
    if real == "double":
        text = without_suffixes(text)
    return Case(name, real, low, high, draw.random() < 0.7, tolerance, text,
                place)


def random_cases(seed, count):
    draw = random.Random(seed)
    return [random_case(draw, index) for index in range(count)]


def without_suffixes(text):
    """The same constants, with the functions of tgmath.h."""
    return re.sub(r"(?<!\ber)f\(", "(", text)


def loop(name, real, statements, element="double"):
    return (
        f"void {name}({element} *restrict out, const {element} *restrict in) "
        f"{{ for (int i = 0; i < Block; ++i) {{ {real} x = in[i]; "
        f"{statements}; }} }}\n"
    )


def fitted_source(cases):
    """After the headers, each case has a line."""
    source = "".join(f"#include <{header}>\n" for header in HEADERS)
    for index, case in enumerate(cases):
        bounds = ", ".join(f"{k} = {v}" for k, v in case.tolerance.items())
        promise = f"FMATH_RANGE(x, {case.low}, {case.high});"
        source += loop(
            f"narrow{index}", case.type,
            f'{promise * case.is_promised} _Pragma("fmath fit({bounds})") '
            f"out[i] = {case.text}", case.type
        )
    return source


def reference_source(cases):
    source = '#include <tgmath.h>\n#include "case.h"\n'
    rows = ""
    for index, case in enumerate(cases):
        wider = "double" if case.type == "float" else "long double"
        source += f"WIDEN(fitted{index}, narrow{index}, {case.type})\n"
        source += loop(f"plain{index}", case.type, f"out[i] = {case.text}")
        source += loop(f"exact{index}", wider,
                       f"out[i] = {without_suffixes(case.text)}")
        rows += (
            f"{{fitted{index}, plain{index}, exact{index}, "
            f"{int(case.type == 'float')}, {case.tolerance.get('abs', 0)}, "
            f"{case.tolerance.get('rel', 0)}, {case.low}, {case.high}, "
            f"{int(case.is_promised)}, {case.feature}}},\n"
        )
    return source + f"const struct Case cases[] = {{\n{rows}}};\n"
