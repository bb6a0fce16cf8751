"""Runs a deck twice on all the ranks that the launcher started."""

import json
import sys

import yoke

for _ in range(2):
    summary = yoke.run(sys.argv[1], json.loads(sys.argv[2]), overwrite=True, quiet=True)
print(f"ranks={summary['ranks']}")
