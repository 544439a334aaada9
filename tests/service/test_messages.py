"""Commands that are meant to be pasted."""

import shlex
import sys
from unittest.mock import patch

import mslex
from hypothesis import example, given
from hypothesis import strategies as st

from akari.service.shell.messages import shell_words


@given(st.lists(st.text("a &|<>^()%!\"'\\$*灯", min_size=1), min_size=1, max_size=3))
@example(["R&D 100%PATH%.png", '{"size": 4}'])
def test_each_word_reaches_the_program_as_it_is(words):
    with patch.object(sys, "platform", "linux"):
        assert shlex.split(shell_words(*words)) == words
    with patch.object(sys, "platform", "win32"):
        assert mslex.split(shell_words(*words), like_cmd=True) == words
