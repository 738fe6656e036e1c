import asyncio
import threading
from typing import ClassVar

import pytest
from textual import events
from textual.containers import Vertical
from textual.widgets import Input, OptionList, Static

from tests.support.driving import Player, key_event, playing
from tests.support.games import begun
from yahtzee_tui.tui.base_app import NotYetError
from yahtzee_tui.tui.order import CANCEL_AFTER, HOLDS_KEYS, InOrderApp
from yahtzee_tui.tui.page import Page


class Dawdler(Vertical):
    """It holds a key on its way up, while its queue is empty."""

    async def on_key(self, event: events.Key):
        await asyncio.sleep(0.05)


class Nested(InOrderApp):
    def compose(self):
        yield Dawdler(Vertical(Dawdler(Input())))


async def test_a_key_that_bubbles_slowly_still_acts_before_the_next():
    async with Nested().run_test() as pilot:
        await Player(pilot).press("9", "9", "ctrl+w", "1", "2", "home", "3")
        assert pilot.app.query_one(Input).value == "312"


async def test_a_key_wakes_only_the_widgets_that_it_concerns():
    async with Nested().run_test() as pilot:
        await pilot.app.mount(bystander := Static())
        await (player := Player(pilot)).drawn()
        woken = []
        bystander.message_signal.subscribe(pilot.app, woken.append, immediate=True)
        await player.press("1", "2")
        assert (pilot.app.query_one(Input).value, woken) == ("12", [])


class Waiting(Page):
    """`w` begins a wait that lasts until `go` is set, and the other keys are written down."""

    BINDINGS: ClassVar = [("w", "wait"), *((key, f"note({key!r})") for key in ("a", "down", "escape", "q"))]

    def __init__(self, kind, go, notes):
        super().__init__()
        self.kind, self.go, self.notes = kind, go, notes

    def compose_body(self):
        yield Static()

    def action_note(self, key):
        self.notes.append(key)

    def action_wait(self):
        if self.kind == "load":
            self.load(lambda _: self.go.wait(120), lambda _: self.notes.append("w"))
        elif self.kind == "worker":
            self.run_worker(self._hold(), group=HOLDS_KEYS)
        elif self.go.is_set():
            self.notes.append("w")
        else:
            raise NotYetError(self.go.is_set)

    async def _hold(self):
        await asyncio.to_thread(self.go.wait, 120)
        self.notes.append("w")


async def _during_a_wait(kind, keys, cancels):
    """What has acted when the wait is cancelled or over. `…` is a pause, which is set on the keys' stamps."""
    go, notes = threading.Event(), []
    async with playing(first=lambda: Waiting(kind, go, notes)) as player:
        await player.post(key_event("w"))
        await player.app.settle()
        typed, start = [], player.app._last_press_admitted
        for at, burst in enumerate(keys.split("…")):
            for key in burst.split():
                typed.append(event := key_event(key))
                event.time = start + 2 * CANCEL_AFTER * at
        await player.post(*typed)
        try:
            if cancels:
                async with asyncio.timeout(120):
                    while not notes:
                        await asyncio.sleep(0)
                before = notes.copy()
            else:
                for _ in range(100):
                    await asyncio.sleep(0)
                assert notes == []
        finally:
            go.set()
        await player.settle()
        return " ".join(before if cancels and kind != "not yet" else notes)


@pytest.mark.parametrize("kind", ["load", "not yet", "worker"])
@pytest.mark.parametrize("leaving", ["escape", "q"])
async def test_esc_and_q_cancel_a_wait_after_a_pause_but_end_a_burst_in_their_turn(kind, leaving):
    assert await _during_a_wait(kind, f"a down … {leaving}", cancels=True) == leaving
    assert await _during_a_wait(kind, f"… a down {leaving}", cancels=False) == f"w a down {leaving}"


@pytest.mark.parametrize(
    ("kind", "keys"), [("load", "escape"), ("load", "down down escape"), ("not yet", "a escape … escape")]
)
async def test_esc_cancels_at_once_when_no_move_is_lost_or_it_is_pressed_again(kind, keys):
    assert await _during_a_wait(kind, keys, cancels=True) == "escape"


@pytest.mark.parametrize("kind", ["load", "not yet", "worker"])
async def test_ctrl_c_quits_ahead_of_any_wait(kind):
    go, notes = threading.Event(), []
    async with playing(first=lambda: Waiting(kind, go, notes)) as player:
        await player.post(key_event("w"))
        await player.app.settle()
        for key in ("a", "ctrl+c"):
            player.app.post_message(key_event(key))
        async with asyncio.timeout(120):
            while player.app.return_code is None:
                await asyncio.sleep(0)
        go.set()
        assert notes == []


class Growing(Page):
    """Its second field appears on a key, and has no place until the next layout."""

    BINDINGS: ClassVar = [("f2", "grow")]

    def compose_body(self):
        yield Input()
        yield (hidden := Input())
        hidden.display = False
        yield Input()

    def action_grow(self):
        self.query(Input)[1].display = True


async def test_tab_in_a_burst_finds_a_field_that_is_not_laid_out_yet():
    async with playing(first=Growing) as player:
        player.app.screen.query(Input)[0].styles.margin = 1
        await player.drawn()
        with player.app.batch_update():  # No layout happens within it.
            await player.post(*map(key_event, ("1", "f2", "tab", "2", "tab", "3")))
            await player.app.caught_up()
        assert [field.value for field in player.app.screen.query(Input)] == ["1", "2", "3"]


async def test_a_job_that_ends_as_its_screen_closes_is_not_delivered():
    async with playing() as player:
        await player.press("s")
        screen, delivered = player.app.screen, []

        async def finish_the_job_and_close():
            screen.jobs.start("job", lambda _: "result", delivered.append)
            await player.app.workers.wait_for_complete(
                [each for each in screen.workers if each.name == "job"]
            )
            player.app.pop_screen()

        screen.call_later(finish_the_job_and_close)
        await player.until(lambda: not screen.is_attached)
        assert delivered == []


async def test_a_table_that_closes_with_its_dialog_is_not_laid_out_again():
    async with playing(begun("Ana")) as player:
        table = player.table
        await player.press("?")
        table.layout_name = "narrow"  # As after a resize that it has not yet followed.
        player.app.in_turn(player.app.action_menu)
        await player.see("New game")
        table.show()
        table.say("Too late.")
        assert (table.layout_name, "Too late" in player.text) == ("narrow", False)


@pytest.mark.parametrize("opening", ["ctrl+p down", "ctrl+p e down", "p", "l", "escape"])
async def test_a_page_key_in_a_burst_finds_a_list_that_is_laid_out(opening):
    async with playing(begun("Ana,Ben")) as player:
        await player.press(*opening.split(), "pagedown")
        assert player.app.screen.query_one(OptionList).highlighted > 1


async def test_arrows_before_an_esc_are_not_lost_while_the_table_takes_in_a_solve():
    async with playing(begun()) as player:
        session = player.app.screen.session

        def keep_busy(times=2000):
            if times:
                session.inbox.put(lambda: keep_busy(times - 1))

        player.app.action_settings()
        await player.drawn()
        await player.press("down")
        keep_busy()
        await asyncio.sleep(0.01)
        await player.post(*map(key_event, ("right", "escape")))
        await player.caught_up()
        assert player.app.settings.animation
