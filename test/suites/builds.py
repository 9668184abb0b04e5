"""The builds of a project by several compilers, and their tests compared."""

import json
import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from commands import note, print_table
from debian import fetch
from projects import Entrant, Outcome, Project


def source_of(project: Project, directory: Path) -> Path:
    source = directory / project.name / "source"
    if not source.exists():
        unpacked = fetch(project.name, directory)
        project.bootstrap(unpacked)
        source.parent.mkdir(exist_ok=True)
        unpacked.rename(source)
    return source


@dataclass(frozen=True)
class Builds:
    """The builds of one project. Each is made once for a compiler and its
    flags, and kept with the outcome of its tests."""

    project: Project
    directory: Path
    baseline: Entrant

    def tree(self, entrant: Entrant) -> Path:
        source = source_of(self.project, self.directory)
        tree = source.with_name(entrant.name)
        stamp, identity = tree / "built-by.txt", entrant.identity()
        if not stamp.exists() or stamp.read_text() != identity:
            note(f"Building {self.project.name} with {entrant.name}")
            shutil.rmtree(tree, ignore_errors=True)
            shutil.copytree(source, tree, symlinks=True)
            self.project.build(tree, entrant, self.baseline)
            stamp.write_text(identity)
        return tree

    def outcomes(self, entrant: Entrant) -> list[Outcome]:
        record = self.tree(entrant) / "outcomes.json"
        if not record.exists():
            note(f"Testing {self.project.name} with {entrant.name}")
            record.write_text(json.dumps(
                list(self.project.test(record.parent, entrant))))
        return [(name, ok) for name, ok in json.loads(record.read_text())]


def compare_tests(builds: Builds, entrants: list[Entrant]) -> list[str]:
    """Prints how many tests pass, and returns those that only Clang passes."""
    def passes(entrant: Entrant) -> Counter[str]:
        return Counter(name for name, ok in builds.outcomes(entrant) if ok)

    expected = passes(builds.baseline)
    faults = [] if expected else ["no test passes even with Clang"]
    rows = [["Entrant", "Run", "Passed", "New failures"]]
    for entrant in entrants:
        lost = expected - passes(entrant)
        rows.append([entrant.name, *map(str, (
            len(builds.outcomes(entrant)), passes(entrant).total(),
            lost.total()))])
        faults += [f"{entrant.name} fails {name}" for name in lost]
    print_table(f"{builds.project.name}: its own tests", rows)
    return faults
