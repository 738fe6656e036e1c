import io
import sys

import pytest

from tests.support.games import new
from yahtzee_tui import cli
from yahtzee_tui.store import games
from yahtzee_tui.store.saved import Saved


@pytest.mark.parametrize(("asked_for", "name"), [("", "李"), ("cp1252", "??")])
def test_a_pipe_gets_utf_8_unless_another_encoding_is_asked_for(store, monkeypatch, asked_for, name):
    games.save(store, Saved(new("李")))
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)  # As Windows opens it.
    monkeypatch.setattr(sys, "stdout", pipe)
    monkeypatch.setenv("PYTHONIOENCODING", asked_for)
    cli.run(["history"])
    assert name in pipe.buffer.getvalue().decode(asked_for or "utf-8")
