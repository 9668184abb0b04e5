"""fmathc's own code under ASan and UBSan: the lit tests, and fuzzing."""

import subprocess
from pathlib import Path

from commands import CLANG, ROOT, Command, execute, note
from programs import Setting

# Without NDEBUG, so the assertions in LLVM's headers and ours are checked too.
FLAGS = ("-fsanitize=address,undefined -fno-sanitize-recover=all "
         "-D_GLIBCXX_ASSERTIONS")
# These spend their time in compiled code.
LEFT_OUT = "accuracy|showcase"


def build(setting: Setting, *targets: str) -> Path:
    note(f"Building {' and '.join(targets)} with the sanitizers")
    tree = setting.directory / "sanitized"
    options = setting.directory / "sanitizer-options.o"
    execute([CLANG, "-c", "test/suites/sanitizer-options.c", "-o", options],
            ROOT)
    execute(["cmake", "-B", tree, "-GNinja", "-DCMAKE_BUILD_TYPE=None",
             "-DCMAKE_C_COMPILER=clang-22",
             "-DCMAKE_CXX_COMPILER=clang++-22", f"-DCMAKE_CXX_FLAGS={FLAGS}",
             "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache",
             f"-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld {options}"], ROOT)
    execute(["ninja", f"-j{setting.jobs}", *targets], tree)
    return tree


def succeeds(command: Command, directory: Path) -> bool:
    return subprocess.call(command, cwd=directory) == 0


def run_tests(setting: Setting) -> list[str]:
    tree = build(setting, "fmathc", "fmathc-opt")
    lit = [Path(CLANG).with_name("lit"), "-v", f"-j{setting.jobs}",
           f"--filter-out={LEFT_OUT}", "test"]
    return [] if succeeds(lit, tree) else ["tests fail under the sanitizers"]


def fuzz(setting: Setting, runs: int) -> list[str]:
    tree = build(setting, "fmathc-fuzz-parsers")
    corpus = setting.directory / "corpus"
    corpus.mkdir(exist_ok=True)
    here = Path(__file__).parent
    fuzzer = [tree / "bin/fmathc-fuzz-parsers", f"-runs={runs}", "-seed=1",
              "-max_len=200", "-verbosity=0", "-print_funcs=0",
              "-print_final_stats=1",
              f"-dict={here}/parsers.dict", corpus]
    if succeeds(fuzzer, setting.directory):
        return []
    return [f"a parser fails on an input that is saved in {setting.directory}"]
