"""The page in real browsers. Set PICTURES to a folder to keep pictures of it."""

import shutil
import subprocess
import time
from contextlib import ExitStack, closing
from functools import partial
from urllib.parse import urlsplit

import pytest

from tests.support.browser import INSECURE_HOST, Browser, WebKit
from tests.support.driving import playing
from tests.support.tables import Relay, lobby
from yahtzee_tui.store import Store, games

pytestmark = pytest.mark.browser

HOST = "host", "--bind", "127.0.0.1", "--port", "0"
UPRIGHT, SIDEWAYS, COMPUTER = (360, 640), (640, 360), (1280, 800)


@pytest.fixture
def browser(tmp_path_factory):
    with ExitStack() as stack:
        yield lambda size=UPRIGHT, kind=Browser: stack.enter_context(
            closing(kind(tmp_path_factory.mktemp("browser"), size))
        )


@pytest.fixture
def hosts_game(tmp_path):
    return lambda: games.latest(Store(tmp_path / "ana/yahtzee.db")).game


def check(phone, name, has_to_fit=True):
    phone.picture(name)
    assert phone.too_small() == []
    assert not has_to_fit or phone.out_of_sight() == []
    assert phone.serious_violations() == []


def open_box(phone):
    """The name of the first box that the dice may go in."""
    return phone.until(partial(phone.run, "return page.querySelector('button.box.open .label')?.textContent"))


# Selenium's own class for WebKit sets off this warning.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
@pytest.mark.parametrize("kind", [Browser, pytest.param(WebKit, marks=pytest.mark.thorough)])
def test_a_whole_game_by_taps_for_a_guest_who_moves_second(start, browser, hosts_game, kind):
    host, phone = start("ana", *HOST, "--players", "Ana", "--guests", "1"), browser(kind=kind)
    link, written = host.invitation, []
    with Relay(urlsplit(link).port) as relay:
        phone.open(relay.link(link))
        phone.see("Take a seat")
        check(phone, "door")
        phone.sit(relay.link(link), "Ben <b>")
        for turn in range(1, 14):
            phone.tap("Roll five dice", "Die 2")
            if turn == 3:
                phone.driver.refresh()
            elif turn == 5:
                phone.resize(*SIDEWAYS)
                check(phone, "sideways")
            elif turn == 7:
                with relay.stalled():
                    phone.tap_at(phone.place_of("Roll four dice"))
                    phone.see("Not connected")
                    relay.cut()
                phone.until(lambda: "Not connected" not in phone.text)
            elif turn == 9:
                host.kill()
                phone.see("Not connected")
                host = start("ana", "resume")
                phone.until(lambda: "Not connected" not in phone.text)
            phone.tap("Roll four dice")
            assert phone.driver.title.startswith("● Your turn")
            phone.see("Why?")
            assert phone.out_of_sight() == []
            if turn in (1, 2):
                if kind is Browser:
                    phone.use_scheme("dark" if turn == 1 else "light")
                check(phone, f"table-{turn}")
                for panel in (
                    ["Why?"],
                    ["More"],
                    ["More", "Everyone"],
                    ["More", "The rules"],
                    ["More", "Goal"],
                ):
                    phone.tap(*panel)
                    check(phone, f"{panel[-1].strip('?')}-{turn}", has_to_fit=False)
                    phone.tap("Close")
            written.append(open_box(phone))
            phone.tap(written[-1])
            if turn in (1, 2):
                check(phone, f"selected-{turn}")
            phone.tap(f"Score {phone.run('return page.querySelector(`#main`).textContent').split()[1]} in")
            phone.resize(*UPRIGHT)
        assert host.finish() == 0
    phone.see("The host has closed the table")
    phone.tap("Review my game")
    phone.see("Mistakes, the costliest first")
    check(phone, "result", has_to_fit=False)
    game = hosts_game()
    assert (game.finished, game.seats[1].name) == (True, "Ben <b>")
    assert [turn.box.label for turn in game.turns if turn.seat] == written
    assert f"Ben <b> {game.cards[1].score}" in phone.text
    if kind is Browser:
        assert (phone.run("return isSecureContext"), phone.script_errors()) == (False, [])
        assert {urlsplit(url).netloc for url in phone.addresses()} == {f"{INSECURE_HOST}:{relay.port}"}


def test_a_computer_shows_every_card_and_takes_the_terminals_keys(start, browser, hosts_game):
    computer = browser(COMPUTER)
    computer.sit(start("ana", *HOST, "--players", "Ana,bot:club", "--guests", "1").invitation, "Ben")
    computer.place_of("Roll")
    computer.driver.find_element("tag name", "body").send_keys(" 13 ")
    computer.see("Roll three dice · 1 roll left")
    check(computer, "computer")
    assert "Upper, of 63" in computer.text
    computer.driver.find_element("tag name", "body").send_keys("j\n")
    computer.until(lambda: hosts_game().sheets[2].points)


@pytest.mark.thorough
def test_an_evening_with_real_dice_on_three_pages(start, browser, hosts_game):
    host = start("ana", *HOST, "--no-seat", "--guests", "3", "--real-dice", "--rules", "yahtzee", lines="")
    link, phones = host.invitation, [browser() for _ in range(3)]
    for phone, name in zip(phones, ("Ben", "Cy", "Di"), strict=True):
        phone.sit(link, name)
    ben, cy, di = phones
    ben.tap("Tap in my dice", "A 6", "A 6", "A 6")
    check(ben, "keypad")
    ben.tap("A 1", "A 2", "Advice: Hold 6 6 6", "Roll two dice", "A 6", "A 3", "Sixes", "Score 24 in Sixes")
    di.tap("Chance", "22")
    check(di, "points")
    di.tap("Score 22 in Chance")
    cy.tap("Fives", "10", "Score 10", "Fives", "15", "Score 15 in Fives")
    check(cy, "real-dice")
    for box in hosts_game().rules.boxes:
        for seat, phone in enumerate(phones):
            if box.name not in hosts_game().sheets[seat].points:
                points = "5" if box.name == "chance" else "0"
                phone.tap(box.label, points, f"Score {points} in {box.label}")
    for phone in phones:
        phone.see("Ben wins!")
    assert [card.score for card in hosts_game().cards] == [29, 20, 22]


@pytest.mark.thorough
def test_swipes_long_presses_and_double_taps_write_nothing(start, browser, hosts_game):
    phone = browser()
    phone.sit(start("ana", *HOST, "--no-seat", "--guests", "1", lines="").invitation, "Ben")

    def twice(place):
        time.sleep(0.5)
        phone.tap_at(place)
        time.sleep(0.15)
        phone.tap_at(place)

    def swipe(place):
        phone.touch("touchStart", place)
        for step in range(1, 8):
            phone.touch("touchMove", {"x": place["x"], "y": place["y"] - 12 * step})
        phone.touch("touchEnd")

    def long_press(place):
        phone.touch("touchStart", place)
        time.sleep(1)
        phone.touch("touchEnd")

    twice(phone.place_of("Roll"))
    for gesture in (swipe, long_press, twice):
        gesture(phone.place_of("Yahtzee"))
    for gesture in (swipe, long_press):
        gesture(phone.place_of("Score"))
    phone.tap("More")
    assert (hosts_game().rolls_left, hosts_game().turns) == (2, ())


@pytest.mark.thorough
@pytest.mark.parametrize("theme", ["dark", "light", "terminal"])
async def test_the_qr_code_is_read_back_from_a_picture_of_the_lobby(browser, tmp_path, theme):
    async with playing(lobby(guests=3)) as player:
        player.app.change_settings(theme=theme)
        await player.see("Scan this")
        link = player.session.presence.invitation
        (picture := tmp_path / "lobby.svg").write_text(player.app.export_screenshot(), encoding="utf-8")
    camera = browser(COMPUTER)
    camera.driver.get(picture.as_uri())
    camera.driver.save_screenshot(tmp_path / "lobby.png")
    read = subprocess.run(
        [shutil.which("zbarimg"), "-q", "--raw", tmp_path / "lobby.png"], capture_output=True, text=True
    )
    assert read.stdout.strip() == link
