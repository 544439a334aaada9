"""The entry point of the `akari` command."""

import os
import sys

# One picture is too small a job to share out: more threads cost CPU time and save none.
# The libraries read these as they are imported. A value that the user has set is kept.
THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OMP_THREAD_LIMIT",
    "OPENBLAS_NUM_THREADS",
    "OPENCV_FOR_THREADS_NUM",
    "VECLIB_MAXIMUM_THREADS",
)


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
