"""The entry point of the `akari` command."""

import os
import sys

from akari.service.workers import THREAD_LIMITS


def main() -> None:
    for name in THREAD_LIMITS:
        os.environ.setdefault(name, "1")
    if sys.platform == "win32":  # its old console shows colour codes raw, until it is told
        import colorama

        colorama.just_fix_windows_console()
    from akari.service.cli.commands import cli

    cli(prog_name="akari")


if __name__ == "__main__":
    main()
