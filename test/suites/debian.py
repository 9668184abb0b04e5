"""Debian's source packages."""

import re
from pathlib import Path

from commands import execute, note


def fetch(package: str, directory: Path) -> Path:
    """Unpacks a source package. apt gets source entries that mirror the
    system's own, and state of its own, so the system's is not changed."""
    note(f"Fetching {package}")
    state = directory / "apt"
    apt = ["apt-get", "-q", "-o", "Dir::Etc::SourceList=/dev/null",
           "-o", f"Dir::Etc::SourceParts={state}/parts",
           "-o", f"Dir::State::Lists={state}/lists",
           "-o", f"Dir::Cache={state}/cache"]
    for part in "parts", "lists/partial", "cache", package:
        (state / part).mkdir(parents=True, exist_ok=True)
    if not any(state.glob("lists/*Sources*")):
        system = Path("/etc/apt")
        for file in [*system.glob("sources.list"),
                     *system.glob("sources.list.d/*")]:
            (state / "parts" / file.name).write_text(re.sub(
                r"^(Types: *)?deb( deb-src)?(?=\s)", r"\1deb-src",
                file.read_text(), flags=re.MULTILINE))
        execute([*apt, "update"], state)
    execute([*apt, "source", package], state / package)
    return next(path for path in (state / package).iterdir() if path.is_dir())
