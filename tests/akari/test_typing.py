"""What a type checker tells a caller."""

import ast
import re
import runpy
from pathlib import Path

from mypy import api

ROOT = Path(__file__).parents[2]
MISUSES = [
    'akari.solve("photo.jpg", timout=3)',
    'akari.solve("photo.jpg", board=[2])',
    'akari.read("photo.jpg", repair=True)',
]


def test_the_readme_passes_and_a_misused_option_fails(tmp_path, monkeypatch):
    example = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[0]
    (caller := tmp_path / "caller.py").write_text(example + "\n".join(MISUSES))
    monkeypatch.chdir(ROOT)  # for the project's settings, and its cache
    report, _, _ = api.run([str(caller)])
    faulty = [int(line) for line in re.findall(r"caller.py:(\d+): error", report)]
    first = example.count("\n") + 1
    assert faulty == list(range(first, first + len(MISUSES))), report


def test_the_keywords_are_those_of_the_declared_options():
    script = runpy.run_path(str(ROOT / ".ci/write_keywords.py"))
    written, wanted = map(ast.parse, (script["PATH"].read_text(), script["keywords"]()))
    assert ast.dump(written) == ast.dump(wanted), "Run `make format`."
