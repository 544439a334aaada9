"""Kill a command before each change that it makes on the disk, each time in a new copy.

    python -m tests.service.batch.killing FOLDER ARGUMENT...

It leaves FOLDER-1, FOLDER-2 and so on. In the last, the command ran to its end.
"""

import os
import shutil
import signal
import sys
from itertools import count

import akari.service.batch.archive
import akari.vision.draw  # noqa: F401 (imported once, for all the children)
from akari.service.batch.command import Workers
from akari.service.cli.commands import cli
from tests.service.batch.batches import in_one_thread


def run_until(step, arguments):
    steps = count(1)

    def watch(event, details):
        appends = event == "open" and details[2] & os.O_APPEND
        removes = event == "os.remove" and os.path.lexists(details[0])
        if (appends or removes or event == "os.rename") and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    Workers.start = in_one_thread
    sys.addaudithook(watch)
    cli(arguments)


if __name__ == "__main__":
    folder, *arguments = sys.argv[1:]
    for step in count(1):
        copy = shutil.copytree(folder, f"{folder}-{step}")
        if os.fork() == 0:
            os.chdir(copy)
            run_until(step, arguments)
        if (status := os.waitstatus_to_exitcode(os.wait()[1])) != -signal.SIGKILL:
            sys.exit(status)
