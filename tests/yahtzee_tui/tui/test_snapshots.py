"""The look of the main screens at 80×24. After a change that is meant, run `pytest --snapshot-update`."""

from datetime import datetime
from itertools import groupby

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from advisor import Hold
from tests.support.driving import playing
from tests.support.games import new, played, written
from yahtzee_tui.store import Store, games
from yahtzee_tui.store.saved import Saved

_MARKS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Picture(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


def _look(char, style):
    """Only what can be seen: a blank cell has no ink."""
    ink, paper = (colour.name if colour else "none" for colour in (style.color, style.bgcolor))
    if style.reverse:
        ink, paper = paper, ink
    effects = [name for name in ("bold", "dim", "italic", "underline", "strike") if getattr(style, name)]
    return f"on {paper}" if char.isspace() else " ".join([*effects, ink, "on", paper])


def picture(player):
    """The text, then a letter for each cell's style, then what the letters stand for."""
    marks, rows = {}, []
    for strip in player.app.screen._compositor.render_strips():
        looks = [_look(char, segment.style) for segment in strip for char in segment.text]
        for look, _ in groupby(looks):
            marks.setdefault(look, _MARKS[len(marks)] if marks else ".")
        rows.append("".join(map(marks.get, looks)))
    key = [f"{mark} {look}" for look, mark in marks.items()]
    return "\n".join([*(row.rstrip() for row in player.rows), "", *rows, "", *key, ""])


def _rolled(players="Ana", advice="full", open_boxes=13):
    return played(new(players, advice=advice), "club", open_boxes).move(Hold(()))


def _scorepad():
    return written(new("Ana,Ben", mode="scorepad"), ("fives", 15), ("full-house", 25), ("chance", 22))


SCREENS = {
    "menu": (None, []),
    "new game": (None, ["n"]),
    "today": (None, ["t"]),
    "course": (None, ["l"]),
    "calculator": (None, ["o"]),
    "settings": (None, ["s"]),
    "position": (None, ["e"]),
    "before the roll": (lambda: new(advice="full"), []),
    "holding": (_rolled, ["1", "3"]),
    "last roll": (lambda: _rolled(open_boxes=7), ["space", "space", "down"]),
    "four players": (lambda: _rolled("Ana,Ben,Cy,bot:club", open_boxes=3), ["1"]),
    "no advice": (lambda: _rolled(advice="off", open_boxes=9), []),
    "coach": (lambda: _rolled(advice="coach"), ["1", "space"]),
    "scorepad": (_scorepad, []),
    "points": (_scorepad, ["3"]),
    "real dice": (lambda: new(advice="full", mode="real-dice"), [*"335"]),
    "why": (_rolled, ["d"]),
    "help": (_rolled, ["?"]),
    "every card": (lambda: _rolled("Ana,Ben", open_boxes=3), ["tab"]),
    "result": (lambda: played(new(), "club"), []),
    "review": (lambda: played(new(), "casual"), ["v"]),
}


@pytest.mark.parametrize("name", SCREENS)
async def test_screen(snapshot, warm_home, name):
    deal, keys = SCREENS[name]
    async with playing(deal and deal()) as player:
        await player.settle()
        await player.press(*keys)
        await player.settle()
        assert picture(player) == snapshot(extension_class=Picture)


@pytest.mark.parametrize(("name", "key"), [("history", "h"), ("progress", "g")])
async def test_records(snapshot, warm_home, name, key):
    days = range(1, 4)
    for day in days:
        game = games.with_identity(
            played(new(seed=str(day)), "casual"), started=datetime(2024, 3, day, 12).astimezone()
        )
        games.save(Store(), Saved(game))
    async with playing() as player:
        await player.press(key)
        await player.settle()
        await player.settle()  # The progress starts its second round of jobs once the first is shown.
        assert picture(player) == snapshot(extension_class=Picture)
