"""A game as one line, played by a friend, and their reply."""

import re
import textwrap
from random import Random

import pytest

from advisor import MalformedError
from advisor.game.challenge import read_challenge, solo_replay, write_challenge
from advisor.game.events import Rolled
from advisor.game.record import read_game, write_game
from advisor.rules.rule_sets import RULES
from tests.support.games import begun, new, played, played_at_random
from tests.support.random_rules import random_rules
from tests.support.sessions import sit
from yahtzee_tui.session.challenges import challenge_line
from yahtzee_tui.store import Store, games
from yahtzee_tui.store.history import list_games

MOVES = ["a"] * 60


def rolls(game, seat=0):
    return [
        sorted(event.dice)
        for before, event in game.steps()
        if before.to_move == seat and isinstance(event, Rolled)
    ]


@pytest.fixture
def at(monkeypatch, tmp_path):
    """Goes to the home of this name."""
    return lambda who: monkeypatch.setenv("YAHTZEE_HOME", str(tmp_path / who)) or Store()


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_any_seats_game_is_under_400_characters_and_comes_back_whole(rules):
    rng, name = Random(1), "".join(chr(0x20000 + 997 * at) for at in range(24))
    game = games.with_identity(played_at_random(new(f"Ana,{name}", rules, f"{rng.getrandbits(128):x}"), rng))
    line = challenge_line(solo_replay(game, 1))
    back = read_challenge(line)
    assert (len(line) < 400, line.isascii(), back.seat.name) == (True, True, name)
    assert (back.cards[0], rolls(back)) == (game.cards[1], rolls(game, 1))
    assert read_game(write_game(back).encode()) == back


@pytest.mark.parametrize("seed", range(5))
def test_house_rules_travel_with_it(seed):
    rng = Random(seed)
    game = played_at_random(new(rules=random_rules(rng)), rng)
    assert read_challenge(write_challenge(solo_replay(game, 0))).cards == game.cards


def test_a_challenge_that_was_sent_stays_readable():
    sent = read_challenge("""YZ1RNLHFTCLKTJFCMSU2IYQAQTDEBLKUTGMFCUUUTKVRLSZF4LGMZ3ZH4EQ6CKOB43B45Z
        RPEDQSWIHDFEROOIZA4DCSNYOBELR42I7AAQAL7WUCBI9""")
    assert (sent.seat.name, sent.card.score) == ("Ana", 187)


@pytest.fixture(scope="module")
def code():
    return write_challenge(solo_replay(played(new(), "casual"), 0))


@pytest.mark.parametrize(
    "mangled",
    [
        lambda code: "\r\n> ".join(textwrap.wrap(code, 40)),
        lambda code: "=\n".join(textwrap.wrap(code, 30)),
        lambda code: "-\n".join(textwrap.wrap(code.lower(), 25)),
        lambda code: f"Yahtzee daily 2029-01-19\nAna 199\n`yahtzee accept {code}`. Beat that!",
    ],
)
def test_a_code_that_was_wrapped_still_works(code, mangled):
    assert read_challenge(mangled(code)) == read_challenge(code)


def test_a_damaged_code_says_so(code):
    for at in range(3, len(code) - 2):
        for damaged in (
            code[:at],
            code[:at] + code[at + 1 :],
            code[:at] + "AB"[code[at] == "A"] + code[at + 1 :],
        ):
            with pytest.raises(MalformedError, match="damaged or cut short"):
                read_challenge(damaged)
    with pytest.raises(MalformedError, match="upgrade"):
        read_challenge(code.replace("YZ2", "YZ3"))


def test_a_challenge_and_its_reply_count_once_in_both_leagues(yahtzee, plain, at):
    anas = played(new("Cy,Ana", seed="7"), "casual")
    sit(at("ana"), anas)
    code = yahtzee("challenge --player ana --json").json["code"]
    assert yahtzee(f"accept {code} --plain").refused("was played here")
    store = at("ben")
    told = plain(f"accept {code} --name Ben", *MOVES)
    bens = games.load(store, 1).game
    assert rolls(bens)[0] == rolls(anas, 1)[0]
    assert re.search(
        r"Ben played better, losing 0\.0 points to [\d.]+\. \w+ was luckier", " ".join(told.split())
    )
    reply, tables = told.split()[-1], [yahtzee("league --players Ana,Ben --json").json]
    assert "beats" in yahtzee(f"accept {code}").out
    store = at("ana")
    for _ in range(2):
        assert "beats" in yahtzee(f"accept {reply}").out
    tables.append(yahtzee("league --players Ana,Ben --json").json)
    assert tables[0] == tables[1]
    scores = {each["name"]: (each["games"], each["best"]) for each in tables[0]["players"]}
    assert scores == {"Ana": (1, anas.cards[1].score), "Ben": (1, bens.card.score)}
    assert [game.practice for game in list_games(store)] == [(), ()]


def test_a_challenge_that_is_left_goes_on_and_shows_nothing_of_the_other_game(plain, code, store):
    plain(f"accept {code} --name Ben", *MOVES[:5])
    assert len(list_games(store)) == 1
    plain(f"accept {code}", *MOVES[:5])
    assert "with the same dice" in plain("resume", *MOVES)
    assert len(list_games(store)) == 2


def test_the_daily_text_carries_the_code_and_two_default_names_are_two_people(yahtzee, plain, at):
    at("one")
    text = plain("play --daily", *["roll", "chance", "ones"] + MOVES * 2).rpartition("Yahtzee daily")[2]
    at("two")
    plain("play --daily", *MOVES * 2)
    assert "Player (friend)" in yahtzee("accept", "daily", text).out
    assert sorted(each["name"] for each in yahtzee("league --json").json["players"]) == [
        "Player",
        "Player (friend)",
    ]


def test_two_people_in_one_home_are_set_against_each_other_with_no_copy(yahtzee, plain, store):
    sit(store, played(new(), "casual"))
    plain(f"accept {yahtzee('challenge').out.split()[-1]} --name Ben", *MOVES)
    assert (len(list_games(store)), yahtzee("league --json").json["games"]) == (2, 1)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (begun(), "played to the end"),
        (played(new(mode="real-dice")), "program's dice"),
        (played(new("bot:club")), "only bots"),
    ],
)
def test_not_every_game_is_a_challenge(yahtzee, store, game, cause):
    sit(store, game)
    assert yahtzee("challenge 1").refused(cause)
