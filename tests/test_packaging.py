"""What is installed. `.ci/wheel` tries the built wheel itself."""

import subprocess
import sys
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.conftest import ROOT


def test_every_package_is_listed():
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    present = {
        ".".join([name, *file.parent.relative_to(ROOT / folder).parts])
        for name, folder in setup["package-dir"].items()
        for file in (ROOT / folder).rglob("__init__.py")
    }
    assert present == set(setup["packages"])


def test_every_dependency_is_pinned_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pairs = (line.split("==") for line in lines if not line.startswith("#"))
    pins = {canonicalize_name(name): version for name, version in pairs}
    wanted = project["project"]["dependencies"] + project["dependency-groups"]["dev"]
    for each in map(Requirement, wanted):
        if not each.marker:  # CI does not install what is only for another platform
            assert pins[canonicalize_name(each.name)] in each.specifier, each


def test_it_works_beside_a_users_own_modules(samples, tmp_path):
    for name in ("encode", "service", "vision"):
        (tmp_path / f"{name}.py").write_text("MINE = True")
    code = (
        "import sys, akari, akari.service.main, encode, service, vision;"
        "print(akari.solve(sys.argv[1]).boards[0].status, encode.MINE, service.MINE, vision.MINE)"
    )
    command = [sys.executable, "-c", code, samples / "screenshot.png"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "unique True True True\n"
