"""A shared table and a challenge in the app, and all that a browser guest's app can reach."""

import asyncio
from functools import partial

import aiohttp
import pyperclip
import pytest
from textual import events

from advisor.game.challenge import read_challenge, solo_replay, write_challenge
from tests.support.driving import playing
from tests.support.games import SHORT, new, played
from tests.support.sessions import ROLL, fill
from tests.support.tables import OTHER_TOKEN, RawGuest, RawPage, hosting, lobby
from tests.yahtzee_tui.tui.test_layout import SIZES, assert_whole
from yahtzee_tui.remote.guest import join
from yahtzee_tui.session import commands as do
from yahtzee_tui.session import starting
from yahtzee_tui.store import Store, games, people
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.store.settings import Settings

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
        assert "a free seat" in player.text
        assert_whole(player)
        await player.press("c")
        host = player.session
        assert player.app.clipboard == host.presence.invitation
        guest = await RawGuest.at(host, client)
        await player.see("Ben has joined")
        await player.press("space", "enter", "space")
        assert "It is Ben's turn" in player.text
        await guest.do("roll", host.saved.game)
        await guest.socket.close()
        await player.see("Ben is away")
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
        assert "From another, the link lets them watch" in player.inside("#frame")
        await player.click("Yes")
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


async def test_a_link_with_a_codes_letters_in_it_is_still_a_link(hosts_store):
    async with hosting(hosts_store) as (host, _), playing() as player:
        await player.press("f")
        await player.post(events.Paste(f"xyz1 {host.presence.invitation}#xyz1"))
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


async def test_a_reply_is_compared_with_its_bonus_apart_and_leaves_nothing_more_to_send(store):
    own = games.save(store, Saved(played(new("Ana")))).game
    reply = write_challenge(solo_replay(played(new("Ben"), "casual"), 0), is_reply=True)
    assert own.cards[0].upper >= 63
    async with playing(size=(120, 40)) as player:
        await player.press("f")
        await player.post(events.Paste(reply))
        await player.press("enter")
        await player.see("Ana beats Ben")
        assert "+35" in player.text
        assert "Copy" not in player.text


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
        assert (read_challenge(player.app.clipboard).seat.name, people.names(store)) == ("Ana", ["Ana"])
        assert "Copied" in player.text


@pytest.mark.parametrize("size", SIZES)
async def test_a_host_with_no_seat_has_a_scoreboard_without_advice(size):
    async with playing(lobby("", 2, advice="full"), size) as player, aiohttp.ClientSession() as client:
        assert ("Scan this" in player.text) == (size != SIZES[0])
        ben = await RawPage.at(player.session, client, "Ben")
        await RawPage.at(player.session, client, "Cy", OTHER_TOKEN)
        await ben.tap("Roll")
        await ben.see("Why?")
        await player.see("2 rolls left")
        assert not [words for words in ("▲", "%", "xpected") if words in player.text]
        assert "Cy" in player.text
        await player.press("p")
        await player.click("Show the link")
        assert player.session.presence.invitation in player.text.replace("\n", "").replace("│", "").replace(
            " ", ""
        )


async def test_with_real_dice_the_host_writes_for_anyone_and_corrects_after_the_end():
    table = lobby("", 2, SHORT, mode="scorepad")
    async with playing(table) as player, aiohttp.ClientSession() as client:
        ben = await RawPage.at(player.session, client, "Ben")
        await RawPage.at(player.session, client, "Cy", OTHER_TOKEN)
        await player.see("anyone's card")
        await player.press("right", "5", "1", "5", "5", "5", "6", "6", "6", "6", "a", "9", "a", "9")
        await player.see("Cy wins!")
        await player.press("tab", "enter", "3", "escape")
        assert [card.score for card in player.game.cards] == [20, 24]
        await ben.see("Cy 24")


async def test_a_guest_in_a_terminal_writes_their_own_card_out_of_turn(hosts_store):
    async with hosting(hosts_store, lobby(mode="scorepad")) as (host, _), playing() as player:
        await player.press("f")
        await player.post(events.Paste(host.presence.invitation))
        await player.press("down", *"Ben", "enter")
        await player.see("your own card")
        await player.press("5", "1", "5")
        assert [dict(sheet.points) for sheet in host.game.sheets] == [{}, {"fives": 15}]


async def test_the_lobby_offers_the_machines_other_addresses_and_leaves_no_dead_link():
    async with playing(lobby()) as player:
        host = player.session
        host.links.append(other := host.links[0].replace("127.0.0.1", "127.0.0.2"))
        player.app.screen.refresh_bindings()
        await player.press("a", "c")
        assert (other in player.text, player.app.clipboard) == (True, other)
    assert player.app.exit_messages == []


async def test_text_that_may_not_have_been_copied_is_shown(monkeypatch):
    def no_clipboard(_):
        raise pyperclip.PyperclipException

    monkeypatch.setattr(pyperclip, "copy", no_clipboard)
    async with playing(played(new("Ana"), open_boxes=1)) as player:
        await player.press("space", "enter", "c")
        assert "Copied" not in player.text
        assert read_challenge(player.text).cards == player.game.cards
