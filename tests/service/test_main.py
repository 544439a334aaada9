import sys
from types import SimpleNamespace

import pytest

from akari.service import main
from akari.service.cli import commands


@pytest.mark.parametrize(("platform", "steps"), [("win32", ["console", "run"]), ("linux", ["run"])])
def test_the_windows_console_is_set_to_show_colours_first(monkeypatch, platform, steps):
    done = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: done.append("console"))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(commands, "cli", lambda **_: done.append("run"))
    monkeypatch.setattr(main, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(main, "os", SimpleNamespace(environ={}))
    main.main()
    assert done == steps
