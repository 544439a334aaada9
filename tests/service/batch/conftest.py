import pytest
from click.testing import CliRunner

from akari.service.batch.command import Workers
from akari.service.cli.commands import cli
from tests.service.batch.batches import in_one_thread


@pytest.fixture
def here(tmp_path, monkeypatch):
    """Run a command in this process and the test's folder, which saves starting the workers."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Workers, "start", in_one_thread)

    def run(*arguments, status=0, input=None):
        """With no `status`, any will do that a result gives."""
        done = CliRunner().invoke(cli, list(map(str, arguments)), input, catch_exceptions=False)
        assert done.exit_code in ((0, 1) if status is None else (status,)), done.output
        return done

    return run
