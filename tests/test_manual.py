"""The examples of the README and the manual run, their links resolve, and they stay short."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import COMMAND_TIMEOUT_SECONDS, ROOT
from tests.service.serving import serving

MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PAGES = [*MANUAL, ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", ROOT / "samples/README.md"]
MOST_WORDS = 14_000

BLOCK = re.compile(r"^```(.*?)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
RUNNABLE = {"sh", "python", "console"}  # so a block that opens with `sh no-run` is left out
DOCUMENTED_ADDRESS = "http://127.0.0.1:8000"

# Exit status 1 is an answer, such as "there are mistakes".
SHELL = """
set -eo pipefail
akari() { command akari "$@" || [ $? = 1 ]; }
curl() { command curl --fail --silent --show-error "$@"; }
"""


def name(page):
    return page.relative_to(ROOT).as_posix()


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(language, code) for language, code in blocks if language in RUNNABLE]


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def output_of(language, code, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        [sys.executable, "-c", code] if language == "python" else ["bash", "-c", SHELL + code],
        cwd=folder,
        env=os.environ | {"PATH": path, "no_proxy": "*"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=COMMAND_TIMEOUT_SECONDS,
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, code + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def address(akari_command, tmp_path_factory):
    with serving(akari_command, tmp_path_factory.mktemp("server")) as server:
        yield str(server.client.base_url).rstrip("/")


@pytest.mark.parametrize("page", list(filter(examples, MANUAL)), ids=name)
def test_the_examples_run(page, samples, tmp_path, request):
    shutil.copytree(samples, tmp_path / "samples")
    for language, code in examples(page):
        if DOCUMENTED_ADDRESS in code:
            code = code.replace(DOCUMENTED_ADDRESS, request.getfixturevalue("address"))
        if language == "console":
            command, shown = code.removeprefix("$ ").split("\n", 1)
            pattern = ".*".join(re.escape(part.strip()) for part in shown.split("..."))
            printed = output_of("sh", command, tmp_path).strip()
            assert re.fullmatch(pattern, printed, re.DOTALL), f"{code}\nIt prints:\n{printed}"
        else:
            output_of(language, code, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_links_resolve(page):
    for link in re.findall(r"\]\((?!https?:)(.*?)\)", prose(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_leads_to_every_page():
    assert [page for page in MANUAL[1:] if f"]({name(page)})" not in prose(MANUAL[0])] == []


def test_the_manual_can_be_read_in_an_hour():
    assert sum(len(page.read_bytes().split()) for page in MANUAL) <= MOST_WORDS
