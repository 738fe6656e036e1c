"""Nothing is clipped, at any size and with any number of players."""

import re
from random import Random

import pytest
from rich.text import Text
from textual.widgets import Footer

from advisor import Hold
from advisor.rules.rule_sets import YAHTZEE, read_rules
from tests.support.driving import playing
from tests.support.games import YATZY, new, played, played_at_random, study
from yahtzee_tui.session.runner import Runner
from yahtzee_tui.store import games
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.tui.messages import Play
from yahtzee_tui.tui.table.widgets.chances_panel import fitted
from yahtzee_tui.tui.table.widgets.panel import Panel
from yahtzee_tui.tui.widgets.report import Report

SIZES = [(60, 20), (80, 24), (120, 40)]
TABLES = ["Ana", "Ana,Ben", "Al,Bo,Cy,Di,Ed,Fi,Gil,Hal"]


def assert_whole(player, names_may_be_cut=False):
    """Eight cards side by side at 60 columns cut the names short, but never a number."""
    screen = player.app.screen
    assert not re.search(r"\d…" if names_may_be_cut else "…", player.text), player.text
    for panel in screen.query(Panel):
        if panel.region:
            rows = [Text().join(row) if isinstance(row, tuple) else row for row in panel.rows(*panel.size)]
            assert len(rows) <= panel.size.height, (panel, player.text)
            assert all(row.cell_len <= panel.size.width for row in rows), (panel, player.text)
    for widget in screen.query("Panel, DieFace, #frame, #frame > *, #page > *"):
        assert not widget.region or widget.parent.region.contains_region(widget.region), (widget, player.text)
        assert widget.region.bottom < screen.size.height, (widget, player.text)
    for report in screen.query(Report):
        assert report.render().get_optimal_width({}, 0) <= report.size.width or not report.region, player.text
    keys = screen.query_one(Footer).children
    assert keys
    assert sum(key.outer_size.width for key in keys) <= screen.size.width, player.text


@pytest.mark.parametrize("players", TABLES)
@pytest.mark.parametrize(
    "rules", [YAHTZEE, pytest.param(YATZY, marks=pytest.mark.slow)], ids=lambda rules: rules.name
)
@pytest.mark.parametrize(
    "open_boxes", [20, pytest.param(4, marks=pytest.mark.slow)], ids=["first turn", "late"]
)
async def test_the_table_is_whole(rules, players, open_boxes):
    game = played(new(players, rules, advice="full"), "club", open_boxes).move(Hold(()))
    async with playing(game) as player:
        await player.press("1", "2")
        for size in [*SIZES, (79, 23), (110, 36), (200, 60)]:
            await player.resize(*size)
            assert_whole(player)
            assert all(box.label in player.text for box in rules.boxes)
            assert all(str(card.score) in player.text for card in game.cards)
            assert "Press d" not in player.text or (size[0] < 80)
            assert "? Help" in player.rows[-1]
            if size[0] >= 80:
                assert all(box.label in player.inside("ChancesPanel") for box in game.card.open_boxes)


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("rules", [YAHTZEE, YATZY], ids=lambda rules: rules.name)
async def test_no_moment_of_a_game_is_clipped(rules, size, monkeypatch):
    monkeypatch.setattr(Runner, "update", lambda self: None)
    game = played_at_random(new("Ana,Ben", rules, advice="full"), Random(1))
    moments = [before for before, _ in game.steps()][::7]
    moments.append(study({rules.all_alike.name: 50, "sixes": 0, "fives": 0}, (6,) * 5, rules=rules))
    async with playing(moments[0], size) as player:
        for moment in moments:
            await player.post(Play(Saved(moment)))
            await player.press("down")
            assert_whole(player)


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("players", TABLES)
async def test_every_screen_is_whole(store, players, size):
    finished = played(new(players).move(Hold(())).move(Hold(())), "casual")
    for game in (finished, played(new(players, advice="full"), "club", 3).move(Hold(()))):
        games.save(store, Saved(game))
    player_count = ["right"] * players.count(",")
    journey = [
        "",
        " ".join(["n", *player_count]),
        *(f"escape {key}" for key in "pestl"),
        "p",
        "escape down enter",
        *["enter"] * 2,
        "escape escape escape g",
        "escape h",
        "f",
        *(f"escape {key}" for key in "irx"),
        "escape down enter",
        "enter",
        "r",
        "h",
        "escape escape escape escape c ?",
        "right",
        "right",
        "escape d",
        *["right"] * 3,
        *(f"escape {key}" for key in ("t", "l", "g", "tab", "p")),
        "escape" + " a" * 12 * len(finished.seats),
    ]
    async with playing(size=size) as player:
        for keys in journey:
            await player.press(*keys.split())
            await player.settle()
            assert_whole(player, names_may_be_cut="Every card" in player.text and size == SIZES[0])
        assert "Game over" in player.text


@pytest.mark.slow
@pytest.mark.parametrize("name", ["crag", "yatzy-forced", "yacht"])
async def test_other_rules_fit_the_table(name):
    rules = read_rules(name)
    async with playing(new("Ana,Ben", rules, advice="full").move(Hold(()))) as player:
        await player.press("1")
        await player.see("▲")
        for size in SIZES:
            await player.resize(*size)
            assert_whole(player)
            assert all(box.label in player.text for box in rules.boxes)
            assert ("Bonus" in player.text) == bool(rules.upper_bonus)


@pytest.mark.parametrize("size", SIZES)
async def test_six_dice_and_twenty_boxes_are_all_within_reach(size, monkeypatch):
    monkeypatch.setattr(Runner, "update", lambda self: None)
    rules = read_rules("maxi-yatzy")
    async with playing(new("Ana,Ben", rules, advice="odds").move(Hold(())), size) as player:
        await player.press("6")
        assert player.table.view.held == {5}
        reached = set()
        for _ in rules.boxes:
            await player.press("down")
            assert_whole(player)
            reached.add(label := rules.box(player.table.view.cursor).label)
            assert f"▸{label}" in player.text
            assert size[0] < 80 or label in player.inside("ChancesPanel")
        assert len(reached) == 20


async def test_a_long_name_of_a_box_is_text_and_pushes_no_figure_away(tmp_path):
    path = tmp_path / "gran.toml"
    box = 'name = "[/] Grandmother\'s 漢字 number"\nshort = "[b]Gran"\nneeds = "sum=11"\npays = 999'
    path.write_text(f"dice = 2\n[[box]]\n{box}", encoding="utf-8")
    async with playing(study({}, (5, 6), rules=read_rules(path))) as player:
        await player.see("▲")
        for size in SIZES:
            await player.resize(*size)
            assert_whole(player)
            assert size[0] < 80 or "2 Sixes" in player.inside("ChancesPanel")
            assert "+999" in player.row("▸[/] Grandmother's 漢字 number" if size[0] > 80 else "▸[b]Gran")


@pytest.mark.slow
async def test_a_hinted_mistake_is_whole_in_the_review():
    async with playing(played(new(), open_boxes=1)) as player:
        await player.press("space", "h", "space", "h", "space", "h", "enter", "v")
        await player.settle()
        await player.press("end")
        assert "(hint)" in player.text
        assert_whole(player)


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("players", TABLES[1:])
async def test_the_scorepad_is_whole(players, size):
    async with playing(new(players, advice="full", mode="scorepad"), size) as player:
        for keys in ("", "g", "2 2", "p enter", "escape space 1 2 3 4 6", "1 2 space", "tab m"):
            await player.press(*keys.split())
            await player.settle()
            assert_whole(player, names_may_be_cut=size == SIZES[0] or keys == "tab m")


async def test_a_dialog_of_buttons_survives_a_terminal_with_no_room_for_their_labels():
    async with playing(new(mode="scorepad")) as player:
        await player.press("5")
        for width in (20, 24, 28, 31):
            await player.resize(width, 5)
            await player.resize(80, 24)
        await player.press("1", "5")
        assert player.game.card.score == 15


@pytest.mark.parametrize(("height", "shown"), [(5, "ab cd"), (4, "abcd"), (3, "ab")])
def test_stakes_that_lack_room_lose_their_gaps_and_then_the_last_of_them_whole(height, shown):
    blocks = [[Text(letter) for letter in block] for block in ("ab", "cd")]
    assert "".join(row.plain or " " for row in fitted(blocks, height)) == shown
