"""The examples of docs/python.md run, and print what the page says."""

import re
import shutil
import sys

from support import ROOT, launcher, output_of

PAGE = (ROOT / "docs/python.md").read_text()


def test_examples_print_what_the_page_shows(tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "inputs", tmp_path / "inputs")
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", PAGE, re.DOTALL)
    assert len(examples) >= 4
    names = {}
    for code, printed in examples:
        if "mpi4py" in code:
            (tmp_path / "script.py").write_text(code)
            assert output_of(*launcher(2), sys.executable, "script.py") == printed
        else:
            exec(code, names)
            assert capsys.readouterr().out == printed
