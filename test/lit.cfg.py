# flake8: noqa: F821  (lit provides `config`)
import os
import platform
import shutil
import subprocess

import lit.formats

config.name = "fmathc"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".mlir", ".test"]
config.excludes = ["Inputs", "suites"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.project_binary, "test")

tools = os.path.join(config.project_binary, "bin")
clang = os.path.join(config.llvm_tools, "clang")
inputs = os.path.join(config.test_source_root, "Inputs")
config.environment["PATH"] = os.pathsep.join(
    [tools, config.llvm_tools, os.environ["PATH"]]
)

CROSS = "-static -fuse-ld=lld --target="
config.substitutions += [
    ("%fmathc", os.path.join(tools, "fmathc")),
    ("%clang", clang),
    ("%root", config.project_source),
    ("%build", config.project_binary),
    ("%inputs", inputs),
    ("%every-edit", os.path.join(inputs, "every-edit.c")),
    ("%main", os.path.join(inputs, "every-edit-main.c")),
    ("%no-libm", os.path.join(inputs, "no-libm")),
    ("%x86", "--target=x86_64-linux-gnu"),
    ("%aarch64", CROSS + "aarch64-linux-gnu"),
    ("%armv7", CROSS + "armv7a-linux-gnueabihf -mcpu=cortex-a9 -mfpu=neon"),
]

if platform.machine() == "x86_64":
    config.available_features.add("x86-64")
    macros = subprocess.check_output(
        [clang, "-march=native", "-dM", "-E", "-xc", os.devnull], text=True
    )
    for feature, macro in [("avx2", "__AVX2__"), ("avx512", "__AVX512VL__")]:
        if macro in macros:
            config.available_features.add(feature)

for program in ["qemu-aarch64", "qemu-arm"]:
    if shutil.which(program):
        config.available_features.add(program)
