"""Checks that all bytes come through. Usage: intact.py FMATHC DIRECTORY"""

import re
import subprocess
import sys
from pathlib import Path

BOM = b"\xef\xbb\xbf"
CODE = b"#include <math.h>\nfloat f(float x) {\n\treturn  expf( x ); \n}\n"
SOURCES = {
    "crlf": (b"// Title\n" + CODE).replace(b"\n", b"\r\n"),
    "bom": BOM + CODE,
    "latin 1": b"/* caf\xe9 */ " + CODE + b"// \xb5s\n",
    "no final newline": CODE.rstrip(),
}
PRELUDE = rb"(?s)(?:(?<= )\n)?/\* Math functions, written.*?#line \d+\r?\n"
AFTER_BOM = re.escape(BOM) + b"\n"

fmathc, directory = sys.argv[1], Path(sys.argv[2]) / "with spaces"
directory.mkdir(parents=True, exist_ok=True)
for name, text in SOURCES.items():
    source, output = directory / f"{name}.c", directory / f"{name} out.c"
    source.write_bytes(text)
    rewrite = [fmathc, "--emit=c", "-fmath-ulp=3.5"]
    subprocess.run([*rewrite, str(source), "-o", str(output)], check=True)
    written = output.read_bytes()
    rest = re.sub(AFTER_BOM, BOM, re.sub(PRELUDE, b"", written))
    assert rest == text.replace(b"expf", b"fmathc_expf_3_5ulp"), name
    assert written.count(b"\r\n") in (0, written.count(b"\n")), name
    assert subprocess.check_output([*rewrite, str(output)]) == written, name
    assert subprocess.check_output([*rewrite[:2], str(source)]) == text, name
    subprocess.run(["gcc", "-fsyntax-only", str(output)], check=True)
