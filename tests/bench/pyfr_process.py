"""PyFR in a process of its own, which sets up once and steps when it is asked to."""

import math
import re
import subprocess
import sys
from pathlib import Path

from harness import card_name


class Pyfr:
    """Its figures are NaN once PyFR has failed, as it does for want of a quadrature rule. `close` prints why."""

    def __init__(self, mesh: Path, order: int, precision: str, anti_aliased: bool) -> None:
        backend = "openmp" if card_name().startswith("no GPU") else "cuda"
        command = [sys.executable, str(Path(__file__).with_name("pyfr_rate.py")), str(mesh), str(order), precision]
        command += [backend, *["--anti-aliased"] * anti_aliased]
        self.log = mesh.with_suffix(".log")
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.setup_seconds = self.answer()

    def answer(self) -> float:
        assert self.process.stdout
        line = self.process.stdout.readline()
        if not line:
            self.process.wait()
        return float(line or math.nan)

    def rate(self, steps: int) -> float:
        """Points times right-hand sides a second: the median of three blocks of that many steps."""
        if self.process.returncode is None:
            print(steps, file=self.process.stdin, flush=True)
        return self.answer()

    def close(self) -> None:
        self.process.communicate()
        if self.process.returncode != 0:
            print("PyFR:", *re.findall(r"^\w+Error: .*", self.log.read_text(), re.MULTILINE)[:1], file=sys.stderr)
