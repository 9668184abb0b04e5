"""Real projects: how each is built, and how its own tests are run."""

import os
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from commands import Command, execute

# A test's name, and whether it passed.
Outcome = tuple[str, bool]


@dataclass(frozen=True)
class Entrant:
    name: str
    compiler: str
    flags: list[str]
    # What a peer's objects need at link time.
    libraries: list[str] = field(default_factory=list)

    @property
    def is_own(self) -> bool:
        return self.name.startswith("fmathc")

    @property
    def command(self) -> str:
        return " ".join([self.compiler, *self.flags])

    def identity(self) -> str:
        """Changes when the compiler is rebuilt."""
        return f"{self.command}\n{os.stat(self.compiler).st_mtime_ns}\n"


class Project(ABC):
    """How to build and test one project, in a copy of its source tree."""

    name: str
    headers: str
    archive: str

    def bootstrap(self, tree: Path) -> None:
        """Makes what the source package lacks before it can be configured."""

    @abstractmethod
    def build(self, tree: Path, entrant: Entrant, baseline: Entrant) -> None:
        ...

    @abstractmethod
    def test(self, tree: Path, entrant: Entrant) -> Iterable[Outcome]:
        ...

    def link(self, tree: Path, entrant: Entrant, program: str,
             inputs: Command, libraries: Command = ()) -> None:
        execute([entrant.compiler, *entrant.flags, f"-I{self.headers}",
                 *inputs, self.archive, *libraries, "-lm", "-o", program],
                tree)


class Autoconf(Project):
    options: list[str]
    targets: list[str]

    def bootstrap(self, tree: Path) -> None:
        execute(["autoreconf", "--force", "--install"], tree)

    def build(self, tree: Path, entrant: Entrant, baseline: Entrant) -> None:
        compiler, flags, override = entrant.compiler, entrant.flags, []
        if entrant.libraries:
            # A peer cannot be relied on for configure's programs: icx's refuse
            # to run on AMD, and conda's GCC cannot link to the system's libc.
            compiler, flags = baseline.compiler, []
            override = [f"CC={entrant.command}"]
        execute(["./configure", f"CC={compiler}", f"CFLAGS={' '.join(flags)}",
                 *self.options], tree)
        execute(["make", *self.targets, *override], tree)


class Erfa(Autoconf):
    name = "erfa"
    headers = "src"
    archive = "src/.libs/liberfa.a"
    options = ["--disable-shared", "--disable-dependency-tracking"]
    targets = ["-C", "src"]

    def test(self, tree: Path, entrant: Entrant) -> Iterator[Outcome]:
        summary = execute(["make", "check"], tree, may_fail=True)
        for verdict, program in re.findall(r"^(PASS|FAIL): (\w+)$", summary,
                                           re.MULTILINE):
            yield program, verdict == "PASS"
        if not (tree / "src/t_erfa_c").exists():
            sys.exit(summary)
        checks = execute(["src/t_erfa_c", "--verbose"], tree, may_fail=True)
        for function, verdict, check, value in re.findall(
                r"(\w+) (passed|failed): (.*) want .* got (\S+)", checks):
            # ERFA's comparison lets a NaN pass.
            yield (f"{function} {check}",
                   verdict == "passed" and "nan" not in value)


class Lcms2(Autoconf):
    name = "lcms2"
    headers = "include"
    archive = "src/.libs/liblcms2.a"
    options = [*Erfa.options, "--without-jpeg", "--without-tiff",
               "--without-zlib"]
    targets = ["-C", "src"]

    def build_testbed(self, tree: Path, entrant: Entrant) -> None:
        execute(["make", "-C", "testbed", "testcms"], tree)

    def test(self, tree: Path, entrant: Entrant) -> Iterator[Outcome]:
        self.build_testbed(tree, entrant)
        # The timings that follow the checks are long, and cannot be left out.
        output = execute(["sh", "-c", "./testcms | sed '/P E R F O R M/q'"],
                         tree / "testbed")
        for check in output.split("Checking ")[1:]:
            yield (check.partition(" ...")[0],
                   "FAIL!" not in check and "Ok" in check)


class Lcms2ByMeson(Lcms2):
    archive = "out/liblcms2.a"

    def bootstrap(self, tree: Path) -> None:
        pass

    def build(self, tree: Path, entrant: Entrant, baseline: Entrant) -> None:
        execute(["env", f"CC={entrant.compiler}",
                 f"CFLAGS={' '.join(entrant.flags)}", "meson", "setup", "out",
                 "--buildtype=plain", "--default-library=static"], tree)
        execute(["meson", "compile", "-C", "out"], tree)

    def build_testbed(self, tree: Path, entrant: Entrant) -> None:
        """This release's meson.build has no rule for it."""
        self.link(tree, entrant, "testbed/testcms", [
            "-Isrc", "testbed/testcms2.c", "testbed/testplugin.c",
            "testbed/zoo_icc.c"])


class LiquidDsp(Autoconf):
    name = "liquid-dsp"
    headers = "include"
    archive = "libliquid.a"
    # Portable C, as Debian builds it, and no optional libraries.
    options = ["--enable-simdoverride", "--enable-fftoverride",
               "ac_cv_lib_fftw3f_fftwf_plan_dft_1d=no",
               "ac_cv_lib_fec_create_viterbi27=no"]
    targets = [archive]

    def bootstrap(self, tree: Path) -> None:
        execute(["sh", "bootstrap.sh"], tree)

    def test(self, tree: Path, entrant: Entrant) -> Iterator[Outcome]:
        execute(["make", "xautotest"], tree)
        # Without -R it seeds its random numbers from the clock.
        output = execute(["./xautotest", "-R", "1"], tree, may_fail=True)
        for verdict, name in re.findall(
                r"(PASS|<<FAIL>>) +passed .* checks \(.*\) (\S+)", output):
            yield name, verdict == "PASS"


class Fann(Project):
    name = "libfann"
    headers = "src/include"
    archive = "src/libfann.a"

    def build(self, tree: Path, entrant: Entrant, baseline: Entrant) -> None:
        flags = " ".join([*entrant.flags, "-DFANN_NO_SEED"])
        execute(["cmake", ".", "-GUnix Makefiles",
                 f"-DCMAKE_C_COMPILER={entrant.compiler}",
                 f"-DCMAKE_C_FLAGS={flags}"], tree)
        execute(["make", "fann_static"], tree)

    def test(self, tree: Path, entrant: Entrant) -> Iterator[Outcome]:
        """It has no suite, but `make runtest` trains and runs an XOR network.
        The limit is the one that xor_test.c has for fixed point."""
        examples = tree / "examples"
        for program in "xor_train", "xor_test":
            execute(["make", program, f"GCC={entrant.command} "
                     f"-I../{self.headers} -L../src"], examples)
            output = execute([f"./{program}"], examples, may_fail=True)
            for inputs, difference in re.findall(
                    r"XOR test (\(.*\)).*difference=(\S+)", output):
                yield f"{program} {inputs}", float(difference) <= 0.2


class Lua(Project):
    name = "lua5.4"
    headers = "src"
    archive = "src/liblua.a"

    def bootstrap(self, tree: Path) -> None:
        """Back to Lua's own Makefile: Debian's builds it as C++ too."""
        for name in "0002-lua-modules-paths", "0001-build-system":
            execute(["patch", "--reverse", "--strip=1",
                     f"--input=debian/patches/{name}.patch"], tree)

    def build(self, tree: Path, entrant: Entrant, baseline: Entrant) -> None:
        execute(["make", "linux", f"CC={entrant.compiler}",
                 f"MYCFLAGS={' '.join(entrant.flags)}"], tree)

    def test(self, tree: Path, entrant: Entrant) -> Iterator[Outcome]:
        """Lua's suite is not in the package, so checks.lua stands in."""
        yield "make test", "Lua 5.4" in execute(["make", "test"], tree)
        checks = Path(__file__).with_name("checks.lua")
        output = execute(["src/lua", checks], tree, may_fail=True)
        for name, verdict in re.findall(r"^(.*): (true|false)$", output,
                                        re.MULTILINE):
            yield name, verdict == "true"


class Zlib(Project):
    name = "zlib"
    headers = "."
    archive = "libz.a"

    def build(self, tree: Path, entrant: Entrant, baseline: Entrant) -> None:
        execute(["env", f"CC={entrant.compiler}",
                 f"CFLAGS={' '.join(entrant.flags)}", "./configure"], tree)
        execute(["make"], tree)

    def test(self, tree: Path, entrant: Entrant) -> Iterator[Outcome]:
        output = execute(["make", "--silent", "--keep-going", "test"], tree,
                         may_fail=True)
        for name, verdict in re.findall(r"\* (zlib.*) (OK|FAILED)", output):
            yield name, verdict == "OK"


class Vorbis(Project):
    name = "libvorbis"
    headers = "include"
    archive = "out/lib/libvorbis.a"

    def build(self, tree: Path, entrant: Entrant, baseline: Entrant) -> None:
        execute(["cmake", "-B", "out", "-GUnix Makefiles",
                 f"-DCMAKE_C_COMPILER={entrant.compiler}",
                 f"-DCMAKE_C_FLAGS={' '.join(entrant.flags)}"], tree)
        execute(["make", "-C", "out"], tree)

    def test(self, tree: Path, entrant: Entrant) -> Iterator[Outcome]:
        """Only its Makefile.am has rules for these two."""
        self.link(tree, entrant, "test_sharedbook",
                  ["-D_V_SELFTEST", "lib/sharedbook.c"], ["-logg"])
        self.link(tree, entrant, "test/test", [
            *tree.glob("test/*.c"), "out/lib/libvorbisenc.a"], ["-logg"])
        for program in "./test_sharedbook", "test/test":
            output = execute([program], tree, may_fail=True)
            for name, verdict in re.findall(
                    r"^ *(Dequant test \d+|\S+\.ogg) *(?:\.\.\.|:) (.*)$",
                    output, re.MULTILINE):
                yield name, verdict.lower() == "ok"
