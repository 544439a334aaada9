"""Fixtures for all the tests."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest
from hypothesis import settings

from training.draw import fonts

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
COMMAND_TIMEOUT_SECONDS = 120


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--no-skips", action="store_true", help="Fail if any test is skipped.")


def pytest_configure() -> None:
    # A background job ignores Ctrl-C, and would pass that on to the commands that tests stop.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The same pictures everywhere, whichever fonts and training packages are installed.
    fonts.family = lambda folder: []


def pytest_sessionfinish(session: pytest.Session) -> None:
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, which --no-skips forbids.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def samples() -> Path:
    return ROOT / "samples"


@pytest.fixture(scope="session")
def akari_command() -> str:
    """The installed `akari` command of the Python that runs the tests."""
    command = shutil.which("akari", path=Path(sys.executable).parent)
    assert command, "Install the project first: pip install -e ."
    return command


@pytest.fixture
def run_akari(
    akari_command: str, tmp_path: Path
) -> Callable[..., subprocess.CompletedProcess[str]]:
    """Run the real command in the test's own folder."""

    def run(
        *arguments: str | os.PathLike[str], stdin: str = ""
    ) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [akari_command, *arguments],
            input=stdin,
            capture_output=True,
            text=True,
            cwd=tmp_path,
            timeout=COMMAND_TIMEOUT_SECONDS,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
