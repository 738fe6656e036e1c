"""One whole evening at the scorepad, with every mishap."""

import io

import pytest

from advisor.game.record import read_game
from tests.support.games import new
from tests.yahtzee_tui.store.test_store import FORMATS
from yahtzee_tui.plain.console import Console
from yahtzee_tui.plain.game import PlainGame
from yahtzee_tui.session.session import Session
from yahtzee_tui.store import Store, games, grading, progress
from yahtzee_tui.store.history import list_games
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.store.settings import Settings

LAST_BOXES = ("3k 20", "4k 0", "ss 30", "ls 0", "twos 4", "threes 9", "ones 3")

EVENING = [
    *("full house 25", "yahtzee 50", "chance 22", "sixes 18"),
    "rename Bne to Ben",
    # Ana types her dice for advice, Ben has a second Yahtzee, and Cy tells only the last roll.
    *("12666", "hint", "hold 666", "63", "sixes"),
    *("fives 25", "44412", "fours", "fives 16", "fives 15"),
    *("chance 20", "fh 25 +100", "ones 2", "fours 8"),
    # Ana's wrong box, Di's wrong points, and a change that Ben's joker rules out.
    *("move Ana chance to fives", "correct Di sixes 24", "move Ben fives to chance"),
    *("undo", "undo", "ones 3", "redo"),
    *("join Eve", "yahtzee 0", "fh 0", "chance 9"),
    *("leave Cy", "leave Di bot:club"),
    *("fours 12", "fours 16", "fours 4"),
    *("chance 21", "chance 19", "fives 10"),
    "end\nno",
    "end\nyes",
    "undo\nyes",
    *("yahtzee 0", "sixes 24", "sixes 12"),
    *(entry for entry in LAST_BOXES[:-1] for _ in range(3)),
    "chances",
    *[LAST_BOXES[-1]] * 3,
    "correct Eve yahtzee 50",
]


class KilledError(BaseException):
    """Nothing catches this, so nothing is saved on the way out."""


class Keyboard(io.StringIO):
    def readline(self):
        return super().readline() or self.kill()

    def kill(self):
        raise KilledError


def sitting(store, lines):
    saved = games.latest(store) or Saved(new("Ana,Bne,Cy,Di", mode="scorepad"))
    out = io.StringIO()
    console = Console(Keyboard("".join(f"{line}\n" for line in lines)), out, out)
    with pytest.raises(KilledError):
        PlainGame(Session(store, saved, Settings()), console).run()
    return out.getvalue()


def test_an_evening_that_is_killed_after_every_line_ends_as_one_that_is_not(store, tmp_path):
    text = "".join(sitting(store, [line]) for line in EVENING)
    calm = Store(tmp_path / "calm.db")
    sitting(calm, EVENING)
    game = games.latest(store).game
    assert game == games.latest(calm).game == read_game((FORMATS / "game-2.json").read_bytes())
    assert "No dice score 16 in Fives" in text
    assert "That would make Full house in turn 3 of 'Ben' impossible" in text
    assert "That is advice; type hint first" in text
    assert "Ben wins with 460. Cy and Di left." in text

    grading.catch_up(store)
    scores = {record.name: record.typed.scores for record in progress.records(store)}
    assert scores == {
        "Ana": [72 + 35 + 25 + 21 + 50],
        "Ben": [81 + 35 + 275 + 19 + 50],
        "Eve": [42 + 50 + 9 + 50],
    }
    [listing] = list_games(store)
    assert (listing.left, listing.winners, game.cards[2].score) == ((2, 3), (1,), 22 + 12 + 3)
