"""Whatever is done to the inputs, and wherever a run is killed, a folder keeps to the rule."""

import os
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from akari.service.batch.archive import Archive
from tests.service.batch.batches import board_rows, files_in, write

OUT = Path("out")
NAMES = st.sampled_from(["in/a", "in/b", "in/c", "in/x/a"])
CONTENTS = st.sampled_from(["1.", "..#", "#1.", ".2."])
STEPS = st.none() | st.integers(1, 14)


class Killed(BaseException):
    pass


class Fuse:
    """From the nth change to the disk on, none goes through, as if the process had died."""

    left = None

    def __init__(self):
        sys.addaudithook(self.watch)

    def watch(self, event, details):
        if self.left is None:
            return
        appends = event == "open" and details[2] & os.O_APPEND
        if appends or event == "os.rename" or (event == "os.remove" and Path(details[0]).exists()):
            self.left -= 1
            if self.left <= 0:
                raise Killed

    @contextmanager
    def set_to(self, steps):
        self.left = steps
        try:
            with suppress(Killed):
                yield
        finally:
            self.left = None


def marked(content):
    return content.replace(".", "x", 1)


def test_no_sequence_of_changes_runs_and_kills_loses_a_result(here, tmp_path):
    fuse, kills = Fuse(), count()

    class Collector(RuleBasedStateMachine):
        """The model: files have contents, results have names and contents, contents corrections."""

        @initialize()
        def start(self):
            os.chdir(tempfile.mkdtemp(dir=tmp_path))
            self.files, self.corrected = {"in/a": "1.", "in/b": "#1."}, set()
            write(Path(), self.files)
            here("batch", "in", "-o", OUT)

        def results(self):
            return [
                (record.source, record.result["boards"][0]["grid"][0].replace("x", "."))
                for record in Archive(OUT).records()
            ]

        def is_there(self, result):
            return self.files.get(result[0]) == result[1]

        @rule(name=NAMES, content=CONTENTS)
        def add_or_edit(self, name, content):
            self.files[name] = content
            write(Path(), {name: content})

        @rule(old=NAMES, new=NAMES)
        def move(self, old, new):
            if old in self.files:
                self.files[new] = self.files.pop(old)
                Path(new).parent.mkdir(exist_ok=True)
                shutil.move(old, new)

        @precondition(lambda self: len(self.files) > 1)
        @rule(name=NAMES)
        def delete(self, name):
            if self.files.pop(name, None):
                Path(name).unlink()

        @rule(name=NAMES, steps=STEPS)
        def correct(self, name, steps):
            before = self.results()
            if (name, content := self.files.get(name)) not in before:
                return
            command = "correct", OUT, name, "--grid", marked(content)
            with fuse.set_to(steps):
                here(*command, status=None)
            assert self.results() == before
            here(*command, status=None)
            self.corrected.add(content)
            self.assert_done([name], checked=None)

        @rule(name=st.none() | NAMES, how=st.sets(st.sampled_from(["--add", "--prune"])))
        def run(self, name, how):
            self.batch(name, how, None)

        @rule(name=st.none() | NAMES, how=st.sampled_from([{"--add"}, {"--check"}]), steps=STEPS)
        def run_and_kill(self, name, how, steps):
            self.batch(name, how, steps)

        def batch(self, name, how, steps):
            named = [name] if name in self.files else list(self.files)
            before = self.results()
            wanted = self.expected(before, [(each, self.files[each]) for each in named], how)
            finished = False
            with fuse.set_to(steps):
                here("batch", name if name in self.files else "in", "-o", OUT, *how, status=None)
                finished = True
            now = self.results()
            contents = [Counter(content for _, content in each) for each in (before, now, wanted)]
            if not finished:
                next(kills)
                assert contents[0] & contents[2] <= contents[1] <= contents[0] + contents[2]
                return
            assert contents[1] == contents[2]
            assert sorted(filter(self.is_there, now)) == sorted(filter(self.is_there, wanted))
            self.assert_done(named, None if "--add" in how else "--check" in how)

        def expected(self, before, named, how):
            others = [result for result in before if result not in named]
            for name, content in named:
                moved = [r for r in others if r[1] == content and not self.is_there(r)]
                if moved and (name, content) not in before:
                    others.remove(moved[0])
            stays = {True: "--add" in how, False: "--prune" not in how}
            return named + [result for result in others if stays[self.is_there(result)]]

        def assert_done(self, named, checked):
            records = Archive(OUT).records()
            assert [row["source"] for row in board_rows(OUT)] == [r.source for r in records]
            assert files_in(OUT) <= {record.overlay for record in records}
            for record, result in zip(records, self.results(), strict=True):
                if record.source in named and self.is_there(result):
                    (board,), content = record.result["boards"], result[1]
                    grid = marked(content) if content in self.corrected else content
                    assert board["grid"] == [grid] and record.overlay in files_in(OUT)
                    assert checked in (None, bool(board["verdict"]))

    effort = settings(max_examples=12, stateful_step_count=16, phases=[Phase.generate])
    run_state_machine_as_test(Collector, settings=effort)
    assert next(kills) > 3
