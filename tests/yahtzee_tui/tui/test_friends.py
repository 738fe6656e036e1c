"""A shared table and a challenge in the app, and all that a browser guest's app can reach."""

import asyncio
from functools import partial
from random import Random

import aiohttp
import pytest
from textual import events

from advisor.game.challenge import read_challenge, solo_replay, write_challenge
from tests.support.driving import Player, key_event, playing
from tests.support.games import new, played
from tests.support.monkey import KEYS
from tests.support.sessions import ROLL, fill
from tests.support.tables import RawGuest, hosting, lobby
from tests.yahtzee_tui.tui.test_layout import SIZES, assert_whole
from yahtzee_tui.remote.guest import join
from yahtzee_tui.session import commands as do
from yahtzee_tui.session import starting
from yahtzee_tui.store import Store, games
from yahtzee_tui.store.settings import Settings
from yahtzee_tui.tui.friends.browser import BrowserApp

pytestmark = pytest.mark.slow


@pytest.fixture
def hosts_store(tmp_path):
    return Store(tmp_path / "host" / "yahtzee.db")


def take_a_turn(host):
    host.send(ROLL)
    host.send(fill(host.saved.game.card.legal_boxes(host.saved.game.dice)[0].name))


@pytest.mark.parametrize("size", SIZES[:2])
async def test_a_seat_that_is_elsewhere_opens_a_lobby_and_the_host_runs_the_table(size, monkeypatch):
    monkeypatch.setattr(starting, "hosted_game", partial(starting.hosted_game, bind="127.0.0.1", port=0))
    async with playing(size=size) as player, aiohttp.ClientSession() as client:
        await player.press(
            "n", "down", "right", *["down"] * 4, "tab", "left", "down", "down", "down", "enter"
        )
        assert "waiting for a guest" in player.text
        assert_whole(player)
        await player.click("Copy the link")
        host = player.session
        assert player.app.clipboard == host.presence.invitation
        guest = await RawGuest.at(host, client)
        await player.see("Ben has joined")
        await player.press("space", "enter", "space")
        assert "It is Ben's turn" in player.text
        await guest.do("roll", host.saved.game)
        await guest.socket.close()
        await player.see("They are away")
        assert_whole(player)
        await player.press("p")
        assert "away, full advice" in player.row("Ben   ")
        assert_whole(player)
        await player.click("Skip Ben")
        await player.press("space", "enter", "p", "down", "enter")
        await player.click("Give the seat to a bot")
        await player.until(lambda: len(player.game.turns) == 4)
        await player.press("p", "down", "enter")
        await player.click("Remove them")
        await player.click("Yes")
        assert "no longer let them in" not in player.text
        assert not host.saved.hosting.guests


async def test_a_guest_joins_by_a_pasted_link_types_ahead_and_follows_a_rematch(hosts_store, monkeypatch):
    async with hosting(hosts_store, lobby(advice="full")) as (host, _), playing() as player:
        bells = []
        monkeypatch.setattr(player.app, "bell", lambda: bells.append(1))
        await player.press("f")
        await player.post(events.Paste(f"Come and play!\n{host.presence.invitation}"))
        await player.press("enter")
        assert "Type the name" in player.text
        await player.press("down", *"Ben", "enter")
        await player.see("Ana is playing")
        take_a_turn(host)
        await player.see("Your turn")
        await player.press("space", "1", "2", "space")
        assert (host.saved.game.rolls_left, len(host.saved.game.events[-1].kept), bells) == (1, 2, [1])
        assert "▲" in player.inside("AdvicePanel")
        await player.press("enter")
        host.send(do.End(), confirmed=True)
        await player.see("ended early")
        assert "Play again" not in player.text
        await player.press("v")
        await player.settle()
        assert player.app.screen.query_one("TabBar").index == 1
        await player.press("escape")
        host.rematch()
        await player.see("Your turn")
        await player.press("space")
        assert (host.saved.game.seat.name, len(host.saved.game.events)) == ("Ben", 1)


async def test_continue_takes_a_guest_back_to_their_seat(hosts_store, store):
    async with hosting(hosts_store) as (host, _):
        guest = await asyncio.to_thread(join, store, Settings(), host.presence.invitation, "Ben", None)
        take_a_turn(host)
        while not guest.saved.id:
            await asyncio.to_thread(guest.take_in, 0.05)
        guest.close()
        async with playing() as player:
            await player.press("c")
            await player.see("Your turn")
            await asyncio.to_thread(host.close)
            await player.see("Your seat is waiting")


async def test_a_browser_guest_reaches_the_table_its_dialogs_and_the_review_and_nothing_else(
    hosts_store, store
):
    rng, reached = Random(1), set()
    async with hosting(hosts_store, lobby(advice="full")) as (host, _):
        app = BrowserApp(
            store, await asyncio.to_thread(join, store, Settings(), host.presence.invitation, "Ben", None)
        )
        async with app.run_test() as pilot:
            player = Player(pilot)

            async def try_every_key(*way_in):
                for key in sorted(
                    {*KEYS, "q", "colon", "ctrl+z", "f1"} - {"u", "space", "r", "a", "enter"},
                    key=lambda _: rng.random(),
                ):
                    await player.post(*map(key_event, (*way_in, key)))
                    await player.caught_up()
                    reached.add(type(app.screen).__module__.removeprefix("yahtzee_tui.tui."))
                    await player.post(*[key_event("escape")] * 3)

            take_a_turn(host)
            await player.see("Your turn")
            await player.press("space")
            await try_every_key()
            while not host.saved.game.over:
                if not host.saved.game.dice:
                    host.send(ROLL, host.saved.game.to_move)
                game = host.saved.game
                host.send(fill(game.card.legal_boxes(game.dice)[0].name), game.to_move)
            await player.see("Game over")
            await try_every_key()
            await player.press("v")
            await player.see("the costliest first")
            reached.add("learn.review")
            await player.press("p")
            assert "the costliest first" in player.text
            assert app.is_running
    own = {"friends.table", "friends.people", "help", "learn.review", "question"}
    assert {name for name in reached - own if not name.startswith("table.")} == set()
    assert {"friends.people", "help", "table.result", "table.goal"} <= reached


async def test_a_link_with_a_codes_letters_in_it_is_still_a_link(hosts_store):
    async with hosting(hosts_store) as (host, _), playing() as player:
        await player.press("f")
        await player.post(events.Paste(f"xyz1 {host.presence.invitation}"))
        await player.press("down", *"Ben", "enter")
        await player.see("Ana is playing")


@pytest.mark.parametrize("size", SIZES[:2])
async def test_a_challenge_is_pasted_played_compared_and_answered(size):
    code = write_challenge(solo_replay(played(new("Ana"), "casual"), 0))
    async with playing(size=size) as player:
        await player.press("f")
        await player.post(events.Paste(f"> {code[:50]}\n> {code[50:]}"))
        await player.press("enter")
        assert "Type the name" in player.text
        assert "Your name" in player.text
        await player.press("down", *"Ben", "enter")
        assert "You are chasing Ana's" in player.inside("AdvicePanel")
        await player.press(*["space", "enter"] * 13)
        await player.see("Ana beats Ben")
        await player.press("c")
        await player.see("Ana was luckier")
        assert_whole(player)
        await player.press("c")
        assert read_challenge(player.app.clipboard).cards == player.game.cards


async def test_a_result_and_the_history_copy_a_challenge():
    async with playing(played(new())) as player:
        await player.press("c")
        copied = player.app.clipboard
        await player.press("escape", "h", "s")
        assert (player.app.clipboard, read_challenge(copied).cards) == (copied, played(new()).cards)


@pytest.mark.parametrize("keys", [["c"], ["escape", "h", "s"]])
async def test_a_challenge_goes_out_under_a_chosen_name(store, keys):
    async with playing(played(new("Player"))) as player:
        await player.press(*keys, *"Ana", "enter", keys[-1])
        assert (read_challenge(player.app.clipboard).seat.name, games.people(store)) == ("Ana", ["Ana"])
        assert "Copied" in player.text
