#!/usr/bin/env python3
"""Checks that each folder includes only the folders that tools/layers.txt puts below it.

Usage: tools/check_layers.py [ROOT]
"""

import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'^#include [<"]([^>"]+)[>"]', re.MULTILINE)
NAMED = {"app/include/yoke": "sdk", "plugins/linear/include/yoke/linear": "linear/public"}


def read_layers(table: Path) -> dict[str, set[str]]:
    """For each folder, all that it may include. A row names only earlier rows, so there can be no ring."""
    allowed: dict[str, set[str]] = {}
    for line in table.read_text().splitlines():
        if not line.strip() or line.startswith("#"):
            continue
        folders, below = (side.split() for side in line.split(":"))
        if unknown := [name for name in below if name not in allowed]:
            sys.exit(f"{table}: {folders[0]} names {unknown[0]}, which has no earlier row")
        for folder in folders:
            allowed[folder] = {folder}.union(*(allowed[name] for name in below))
    return allowed


def layer_of(file: Path) -> str:
    """libs/fr/src/scheme/block.cpp and libs/fr/include/yoke/fr/scheme/block.hpp are both in fr/scheme."""
    folder = file.parent.as_posix()
    if folder in NAMED:
        return NAMED[folder]
    return "/".join(re.sub(r"^(libs|plugins)/|/src|/include/yoke/\w+", "", folder).split("/")[:2])


def find_header(name: str, includer: Path, files: set[Path]) -> Path | None:
    """None for a header from outside the project."""
    beside = includer.parent / name
    if beside in files:
        return beside
    found = [file for file in files if file.as_posix().endswith(f"/{name}")]
    own = [file for file in found if file.parts[:2] == includer.parts[:2]]
    return min(own or found, key=lambda file: len(file.parts), default=None) if name.endswith(".hpp") else None


def main() -> None:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent
    allowed = read_layers(root / "tools/layers.txt")
    tops = ("app", "libs", "plugins", "python")
    files = {file.relative_to(root) for top in tops for file in (root / top).rglob("*.[ch]pp")}
    faults = []
    for file in sorted(files):
        layer = layer_of(file)
        if layer not in allowed:
            faults.append(f"{file}: tools/layers.txt has no row for {layer}")
            continue
        for name in INCLUDE.findall((root / file).read_text()):
            header = find_header(name, file, files)
            if header and layer_of(header) not in allowed[layer]:
                faults.append(f"{file}: {layer} may not include {name}, which is in {layer_of(header)}")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
