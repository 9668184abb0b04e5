"""Applies the output of -fdiagnostics-parseable-fixits. Fails without any."""
import pathlib
import re
import sys

FIXIT = re.compile(r'^fix-it:"(.*)":\{(\d+):(\d+)-\2:(\d+)\}:"(.*)"$', re.M)

edits = [(path, int(line), int(start), int(end), text.replace('\\"', '"'))
         for path, line, start, end, text in FIXIT.findall(sys.stdin.read())]
for path, line, start, end, text in sorted(edits, reverse=True):
    lines = pathlib.Path(path).read_text().splitlines(True)
    old = lines[line - 1]
    lines[line - 1] = old[:start - 1] + text + old[end - 1:]
    pathlib.Path(path).write_text("".join(lines))
sys.exit(not edits)
