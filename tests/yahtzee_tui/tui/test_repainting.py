"""The table remembers what it has drawn, and keeps still. Neither may ever show something stale."""

from random import Random

import pytest

from tests.support.driving import playing
from tests.support.games import new, played

TURN = ["space", "1", "3", "space", "down", "space", "down", "enter"]


def _table(player):
    """Each cell above the footer, with its style."""
    strips = player.app.screen._compositor.render_strips()[:-1]
    return [[(char, str(segment.style)) for segment in strip for char in segment.text] for strip in strips]


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40)])
async def test_what_is_remembered_is_what_would_be_drawn_afresh(warm_home, size):
    rng = Random(1)
    async with playing(played(new("Ana,Ben", advice="full"), "club", 9), size=size) as player:
        for theme in ("dark", "light", "terminal"):
            await player.press(*TURN, *TURN[: rng.randrange(1, len(TURN))])
            await player.settle()
            player.app.change_settings(theme=theme)
            await player.drawn()
            remembered = _table(player)
            await player.app.screen.recompose()
            player.app.screen.changed()
            await player.drawn()
            assert remembered == _table(player), theme


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40)])
@pytest.mark.parametrize("players", ["Ana", "Ana,Ben", "Ana,bot:club", "Ana,bot:casual,Ben,bot:club"])
async def test_no_roll_hold_or_score_lays_the_screen_out(warm_home, size, players):
    async with playing(new(players, advice="full"), size=size) as player:
        await player.settle()
        await player.drawn()
        screen, layouts = player.app.screen, []
        screen.screen_layout_refresh_signal.subscribe(screen, layouts.append)
        await player.press(*TURN * 2)
        assert len([turn for turn in player.game.turns if not player.game.seats[turn.seat].bot]) == 2
        assert not layouts


async def test_a_die_under_the_mouse_does_not_look_held(warm_home):
    async with playing(new(advice="off")) as player:
        await player.press("space", "1")
        await player.hover("[2]")
        x, y = player.place_of("[2]")
        held, hovered, free = (player.app.screen.get_style_at(x + 9 * die, y - 2).color for die in (-1, 0, 1))
        assert len({held, hovered, free}) == 3


async def test_a_withdrawn_key_leaves_the_others_in_their_places(warm_home, monkeypatch):
    async with playing(new(advice="off")) as player:
        await player.drawn()
        screen, before = player.app.screen, player.rows[-1]
        usual = screen.check_action
        monkeypatch.setattr(
            screen, "check_action", lambda action, given: action != "roll" and usual(action, given)
        )
        screen.refresh_bindings()
        await player.drawn()
        assert player.rows[-1] == before.replace("space Roll", " " * 10) != before
        monkeypatch.setattr(screen, "check_action", usual)
        screen.refresh_bindings()
        await player.drawn()
        assert player.rows[-1] == before


async def test_a_click_on_a_bar_opens_the_working_for_its_box(warm_home):
    async with playing(new(advice="full")) as player:
        await player.press("space")
        await player.settle()
        await player.click_at(76, player.place_of("3 or more Fours")[1])
        assert "Working" in player.text
        assert player.table.view.cursor == "fours"
