"""The page, as the HTML that the host sends and the taps that it takes. No browser is needed."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from advisor.rules.rule_sets import read_rules
from tests.support.games import SHORT, new, played
from tests.support.sessions import ROLL, fill, sit
from tests.support.tables import OTHER_TOKEN, TOKEN, RawPage, hosting, lobby
from yahtzee_tui.remote import limits, page
from yahtzee_tui.remote.protocol import VERSION
from yahtzee_tui.session import commands as do

KEYS = re.compile(r"\b([Pp]ress|space|enter|esc|click|cursor|key)\b|[↑↓⏎]")


def take_a_turn(host):
    host.send(ROLL)
    host.send(fill(host.game.card.legal_boxes(host.game.dice)[0].name))


async def finish(host, ben):
    while not host.game.over:
        if host.game.seat.name == "Ben":
            await ben.tap("Roll", host.game.card.legal_boxes((1, 2, 3, 4, 6))[0].label, "Score ")
        else:
            take_a_turn(host)


def test_the_script_speaks_todays_protocol():
    script = (Path(page.__file__).parent / "static/page.js").read_text(encoding="utf-8")
    assert f"const PROTOCOL = {VERSION};" in script


async def test_a_tap_selects_a_box_and_only_the_button_that_names_the_score_writes_it(store):
    async with hosting(store, solves=True) as (host, client):
        ben = await RawPage.at(host, client, "Ben")
        assert not any(name.startswith("Roll") for name in ben.buttons)
        take_a_turn(host)
        await ben.tap("Roll five dice", "Chance")
        assert (ben.last["title"], len(host.game.turns)) == ("● Your turn · Yahtzee", 1)
        assert re.search("Chance costs|Yours is", ben.text)
        await ben.tap(f"Score {sum(host.game.dice)} in Chance")
        assert list(host.game.sheets[1].points) == ["chance"]
        await ben.tap("Take back", "Sixes", "Score")
        host.send(ROLL)
        await ben.tap("Wrong box?", "Fives", "Yes")
        assert list(host.game.sheets[1].points) == ["fives"]


async def test_a_repeated_tap_or_a_late_one_does_nothing_and_keys_typed_ahead_all_act(store):
    async with hosting(store, lobby("", 1)) as (host, client):
        ben = await RawPage.at(host, client, "Ben")
        moment = ben.last["moment"]
        for _ in range(2):
            await ben.send("roll", moment=moment)
        assert host.game.rolls_left == 2
        for key in ("1", "2", " ", "Enter"):
            await ben.socket.send_json({"do": "key", "value": key})
        await ben.send("key", "Enter")
        assert [len(event.kept) for event in host.game.events[:2]] == [0, 2]
        assert len(host.game.turns) == 1


async def test_a_page_is_sent_no_seed_no_other_seats_advice_and_nothing_of_the_history(store):
    best = played(new("Ben,Zebedee", seed="5"))
    sit(store, best).close()
    async with hosting(store, lobby(guests=2, advice="full"), solves=True) as (host, client):
        ben = await RawPage.at(host, client, "Ben")
        cy = await RawPage.at(host, client, "Cy", OTHER_TOKEN)
        watcher = await RawPage.at(host, client, token="c" * 32)
        await watcher.tap("Just watch")
        take_a_turn(host)
        await ben.tap("Roll")
        await ben.see("Why?")
        assert "personal best" not in await ben.tap("More", "Goal")
        assert host.view().advice is None
        for other in (cy, watcher):
            await other.send("open", "why")
            await other.send("advised")
            heard = json.dumps(other.heard)
            assert not [words for words in ("advised", "Why?", "xpected", "% chance<") if words in heard]
        heard = json.dumps([each.heard for each in (ben, cy, watcher)])
        assert not [words for words in (host.game.setup.seed, "Zebedee", "league") if words in heard]
        assert host.game.rolls_left == 2


async def test_names_stay_text(store):
    name = "<img src=x>{{7*7}}\"'&"
    async with hosting(store) as (host, client):
        guest = await RawPage.at(host, client, name)
        assert name in await guest.tap("More", "Everyone")
        assert "<img" not in json.dumps([each["html"] for each in guest.heard])


async def test_a_name_that_is_sent_twice_or_is_taken_strands_nobody(store):
    async with hosting(store, lobby(guests=2)) as (host, client):
        ben = await RawPage.at(host, client, "ana")
        assert "Two players are called" in ben.text
        for _ in range(2):
            assert "You have a seat" in await ben.send("sit", "Ben")
        assert host.presence.vacant == {2}


async def test_the_coach_and_a_goal_work_on_a_page_and_outlast_a_reload(store):
    async with hosting(store, lobby(rules=SHORT), solves=True) as (host, client):
        ben = await RawPage.at(host, client, "Ben", advice="coach")
        take_a_turn(host)
        await ben.tap("Roll")
        worst = min(host.game.card.entries(host.game.dice).items(), key=lambda each: each[1].points)[0]
        host._settings.coach_threshold = -1
        await ben.tap(worst.title(), "Score")
        await ben.see("gives up")
        assert host.view().objection == ()
        await ben.tap("Think again", "More", "Goal", "The win")
        again = await RawPage.at(host, client)
        assert "Goal: playing to win" in await again.tap("More")
        assert "another window" in (await ben.next(lambda _: False))["refused"]


async def test_goals_are_limited_for_each_guest(store, monkeypatch):
    monkeypatch.setattr(limits, "GOALS", (0, 2))
    async with hosting(store, lobby("", 1)) as (host, client):
        ben = await RawPage.at(host, client, "Ben")
        assert "busy" not in await ben.send("goal", "300") + await ben.send("goal", "310")
        again = await RawPage.at(host, client)
        assert "busy with goals" in await again.send("goal", "320")
        assert host.saved.goals == {0: 310}
        assert [solve.purpose for solve in host.solves].count("plan") == 1
        await again.tap("Roll")
        assert host.game.rolls_left == 2


async def test_a_watcher_can_do_nothing_and_there_are_only_so_many(store, monkeypatch):
    monkeypatch.setattr(limits, "WATCHERS", 1)
    async with hosting(store) as (host, client):
        await RawPage.at(host, client, "Ben")
        first = await RawPage.at(host, client, token=OTHER_TOKEN)
        assert "Every seat is taken" in first.text
        await first.tap("Just watch")
        host.send(ROLL)
        assert "Die 1" in (await first.look(), first.last["html"])[1]
        for action in ("roll", "hold", "undo", "skip", "rename", "level", "goal"):
            assert "only watching" in await first.send(action, "0")
        second = await RawPage.at(host, client, token="c" * 32, watching=True)
        assert "all that a table takes" in second.text
        assert (len(host.game.events), host.presence.watchers) == (1, 1)


async def test_someone_in_another_browser_is_led_back_to_their_seat_by_the_host(store):
    async with hosting(store) as (host, client):
        ben = await RawPage.at(host, client, "Ben")
        other = await RawPage.at(host, client, token=OTHER_TOKEN)
        await ben.socket.close()
        await other.see("I am Ben")
        await other.tap("I am Ben")
        assert "Someone asks for Ben's seat" in host.view().happened[-1].text
        assert host.presence.away == {1}
        host.invite(1)
        await other.see("Ana is playing")
        assert (host.presence.away, host.game.seats[1].name) == (set(), "Ben")


async def test_the_result_has_its_review_and_one_who_missed_it_gets_it_after_a_rematch(store):
    async with hosting(store, solves=True) as (host, client):
        ben = await RawPage.at(host, client, "Ben")
        unfinished = ben.last["remember"]
        await finish(host, ben)
        await ben.see("Mistakes, the costliest first")
        assert (ben.last["is_final"], "page" in ben.text, host.saved.awaiting_the_result) == (
            True,
            False,
            [1],
        )
        await ben.send(ben.last["answer"]["do"], ben.last["answer"]["value"])
        assert host.saved.awaiting_the_result == []
        score = str(host.game.cards[1].score)
        await ben.socket.close()
        host.rematch()
        ben = await RawPage.at(host, client, **unfinished)
        assert ("has begun a rematch" in ben.text, score in ben.text) == (True, True)
        await ben.tap("Go to the new game", "Roll")


async def test_with_real_dice_each_writes_their_own_card_and_the_host_anyones(store):
    async with hosting(store, lobby("", 2, mode="scorepad"), solves=True) as (host, client):
        ben = await RawPage.at(host, client, "Ben")
        cy = await RawPage.at(host, client, "Cy", OTHER_TOKEN)
        await ben.tap("Fives", "15")
        await cy.tap("Full house", "25", "Score 25 in Full house")
        await ben.tap("Score 15 in Fives")
        await ben.tap("Tap in my dice", *(f"A {face}" for face in "66612"))
        await ben.see("Hold 6 6 6")
        assert (host.view().advice, host.view().is_scoreboard) == (None, True)
        await ben.tap("Advice: Hold 6 6 6")
        await cy.tap("Ones", "2", "Score")
        assert (host.game.seat.name, host.view(0).held_faces) == ("Ben", (6, 6, 6))
        await ben.tap("Roll two dice", "A 6", "A 1", "Take back these dice", "Advice: Hold 6 6 6")
        await ben.tap("Roll two dice", "A 6", "A 3")
        assert host.view(0).held_faces == (6, 6, 6)
        await ben.tap("Sixes", "Score 24 in Sixes")
        host.send(do.WriteFor(1, "chance", 20))
        host.send(do.Correct(0, "fives", 20))
        await cy.tap("Chance", "22", "Score 22", "Full house", "Move it", "Small straight", "30", "Score")
        assert [dict(sheet.points) for sheet in host.game.sheets] == [
            {"fives": 20, "sixes": 24},
            {"ones": 2, "small-straight": 30, "chance": 22},
        ]


async def test_the_points_of_a_box_say_what_a_first_roll_pays(store):
    async with hosting(store, lobby("", 1, read_rules("generala"), mode="scorepad")) as (host, client):
        ben = await RawPage.at(host, client, "Ben")
        assert "first roll" not in await ben.tap("Sixes")
        assert "A first roll pays 5 more." in await ben.tap("Close", "Straight")
        await ben.tap("25", "Score 25 in Straight")
        assert dict(host.game.sheets[0].points) == {"straight": 25}


async def test_a_box_that_a_joker_may_not_fill_says_so(store):
    async with hosting(store, lobby("", 1, mode="scorepad")) as (host, client):
        ben = await RawPage.at(host, client, "Ben")
        five_fours = "Tap in my dice", *["A 4"] * 5
        assert "joker" not in await ben.tap(*five_fours)
        await ben.tap("Yahtzee", "Score 50")
        assert (await ben.tap(*five_fours)).count("not for this joker") == 11


async def test_taking_back_what_was_written_out_of_turn_gives_the_turn_back(store):
    async with hosting(store, lobby("", 2, mode="scorepad")) as (host, client):
        ben = await RawPage.at(host, client, "Ben")
        cy = await RawPage.at(host, client, "Cy", OTHER_TOKEN)
        await cy.tap("Fours", "12", "Score", "Take back")
        await ben.see("Tap in my dice")
        assert host.view().happened[-1].text == "Took back Cy's Fours."


@pytest.mark.parametrize(
    ("rules", "mode"), [("yahtzee", "ordinary"), ("crag", "ordinary"), ("yatzy", "scorepad")]
)
async def test_random_taps_break_nothing_and_the_page_never_speaks_of_keys(
    store, rules, mode, thorough, monkeypatch
):
    monkeypatch.setattr(limits, "COMMANDS", (10**6, 10**6))
    rng = Random(1)
    table, taps = lobby("bot:casual", 2, read_rules(rules), mode=mode), 3000 if thorough else 120
    async with hosting(store, table, solves=True, patience=300 if thorough else 60) as (host, client):
        pages = [
            await RawPage.at(host, client, "Ben", TOKEN, "full"),
            await RawPage.at(host, client, "Cy", OTHER_TOKEN, "coach"),
        ]
        for _ in range(taps):
            await (tapper := rng.choice(pages)).look()
            if host.game.over:
                host.rematch()
            elif rng.random() < 0.1:
                await tapper.send("key", rng.choice([*"123 auhdltv?", "Enter", "ArrowDown", "Escape"]))
            elif buttons := [each for each in tapper.buttons.values() if each["data-do"] != "goal"]:
                weights = [8 if "main" in each.get("class", "") else 1 for each in buttons]
                [button] = rng.choices(buttons, weights)
                await tapper.send(button["data-do"], button.get("value", ""))
            on_a_phone = re.sub(r'<p class="muted keys">.*?</p>', "", tapper.last["html"])
            assert not KEYS.search(re.sub("<.*?>", " ", on_a_phone, flags=re.DOTALL))
        assert host.game.turns or host.game.setup.rematch


@pytest.mark.parametrize("message", [{"do": 5}, {"do": "hold", "value": [1]}, {}])
async def test_a_malformed_tap_closes_only_that_page(store, message):
    async with hosting(store) as (host, client):
        ben = await RawPage.at(host, client, "Ben")
        await ben.socket.send_json(message)
        assert "refused" in await ben.next(lambda _: False)
        assert "Ana is playing" in (await RawPage.at(host, client)).text


async def test_a_guest_who_was_removed_cannot_even_watch_from_that_browser(store):
    async with hosting(store) as (host, client):
        ben = await RawPage.at(host, client, "Ben")
        host.remove(1)
        assert "removed you" in (await ben.next(lambda _: False))["refused"]
        assert "removed you" in (await RawPage.at(host, client, watching=True)).last["refused"]
