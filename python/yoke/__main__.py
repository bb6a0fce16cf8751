"""The `yoke` command of a wheel, and `python -m yoke`."""

import os
import sys
from pathlib import Path


def main() -> None:
    package = Path(__file__).resolve().parent
    # A wheel holds the installation. In a build folder, the package is python/yoke.
    prefix = package if (package / "bin").is_dir() else package.parents[1]
    program = prefix / "bin" / "yoke"
    os.execv(program, [str(program), *sys.argv[1:]])


if __name__ == "__main__":
    main()
