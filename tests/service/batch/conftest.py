import pytest
from click.testing import CliRunner

from akari.service.batch.command import Crew
from akari.service.cli.commands import cli
from tests.service.batch.batches import in_one_thread


@pytest.fixture
def here(tmp_path, monkeypatch):
    """Run a command in this process and the test's folder, which saves starting the workers."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Crew, "start", in_one_thread)

    def run(*arguments, status=0):
        done = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done

    return run
