"""Has VTK read a grid's fields. Arguments: yoke, the MPI launcher, the examples' sources and their plugins."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from vtkmodules.vtkIOHDF import vtkHDFReader

YOKE, LAUNCHER, EXAMPLES, PLUGINS = sys.argv[1:5]


def last_fields(name, ranks, keys):
    """The last file of an example's series, and the results."""
    with tempfile.TemporaryDirectory() as folder:
        command = [LAUNCHER, "-n", str(ranks), YOKE, "run", f"{EXAMPLES}/{name}/{name}.yaml", "--output", folder]
        for key, value in ({"plugins": [PLUGINS]} | {f"{name}.{key}": value for key, value in keys.items()}).items():
            command += ["--set", f"{key}={json.dumps(value)}"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        series = json.loads((Path(folder) / "fields.vtkhdf.series").read_text())
        reader = vtkHDFReader()
        reader.SetFileName(str(Path(folder) / series["files"][-1]["name"]))
        reader.Update()
        return reader.GetOutput(), json.loads((Path(folder) / "summary.json").read_text())["results"]


def centre_of(image, cell):
    bounds = [0.0] * 6
    image.GetCellBounds(cell, bounds)
    return [(bounds[k] + bounds[k + 1]) / 2 for k in (0, 2, 4)]


class GridFields(unittest.TestCase):
    def test_each_cell_has_the_value_at_its_centre(self):
        box = {"lower": [-1, 0, 0], "upper": [2, 1, 4], "initial": "x + 10*y + 100*z", "end": 0, "picture": None}
        line = {"cells": [7], "lower": [-1], "initial": "x", "end": 0, "fields": {}}
        cases = [("conduction", "temperature", box | {"cells": cells}) for cells in ([30, 2, 3], [3, 4, 9], [4, 1, 5])]
        for name, array, keys in [*cases, ("wave", "u", line)]:
            for ranks in (1, 3):
                image, _ = last_fields(name, ranks, keys)
                values = image.GetCellData().GetArray(array)
                self.assertEqual(values.GetNumberOfTuples(), image.GetNumberOfCells())
                self.assertEqual(image.GetBounds()[:2], (-1, keys.get("upper", [1])[0]))
                for cell in range(image.GetNumberOfCells()):
                    x, y, z = centre_of(image, cell)
                    self.assertAlmostEqual(values.GetValue(cell), x + 10 * y + 100 * z, delta=1e-4)

    def test_a_vector_in_two_dimensions_is_what_a_probe_sees(self):
        keys = {"cells": [10, 20], "upper": [1, 2], "steps": 30, "reynolds": 10, "probes": {"p": [0.25, 1.75]}}
        for ranks in (1, 3):
            image, results = last_fields("cavity", ranks, keys)
            self.assertEqual(image.GetNumberOfCells(), 200)
            self.assertIsNone(image.GetCellData().GetArray("populations"))
            self.assertAlmostEqual(centre_of(image, 172)[1], 1.75)
            velocity = image.GetCellData().GetArray("velocity").GetTuple(172)
            for value, axis in zip(velocity, "xy", strict=True):
                self.assertGreater(abs(value), 1e-3)
                self.assertAlmostEqual(value, results[f"p-velocity-{axis}"], delta=1e-7)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
