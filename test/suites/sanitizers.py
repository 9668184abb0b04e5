"""fmathc's own code under ASan and UBSan: the lit tests, and fuzzing."""

import os
import subprocess
from pathlib import Path

from commands import CLANG, ROOT, Command, execute, note
from programs import Setting

# Without NDEBUG, so the assertions in LLVM's headers and ours are checked too.
FLAGS = ("-fsanitize=address,undefined -fno-sanitize-recover=all "
         "-D_GLIBCXX_ASSERTIONS")
# LLVM's libraries are not instrumented, and would not unpoison what the
# allocators in its headers poison. An abort is never taken for the error that
# a test expects.
ENVIRONMENT = {
    "ASAN_OPTIONS": "allow_user_poisoning=0:abort_on_error=1",
    "UBSAN_OPTIONS": "print_stacktrace=1:abort_on_error=1",
}
# These run the accuracy tool, whose time goes into the compiled code.
LEFT_OUT = "accuracy|showcase"


def build(setting: Setting, *targets: str) -> Path:
    note(f"Building {' and '.join(targets)} with the sanitizers")
    tree = setting.directory / "sanitized"
    execute(["cmake", "-B", tree, "-GNinja", "-DCMAKE_BUILD_TYPE=None",
             "-DCMAKE_C_COMPILER=clang-22",
             "-DCMAKE_CXX_COMPILER=clang++-22", f"-DCMAKE_CXX_FLAGS={FLAGS}",
             "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache",
             "-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld"], ROOT)
    execute(["ninja", f"-j{setting.jobs}", *targets], tree)
    return tree


def succeeds(command: Command, directory: Path) -> bool:
    return subprocess.call(command, cwd=directory,
                           env=os.environ | ENVIRONMENT) == 0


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
