import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor import AdvisorError, Card, Hold, Position, pattern_odds
from advisor.game.events import Note
from advisor.game.record import dump_game, read_game
from advisor.learn.review import review
from advisor.odds.events import read_event
from advisor.rules.rule_sets import YAHTZEE
from tests.support.games import all_but, new, played, played_at_random, study


def encoded(game, change=lambda document: None):
    document = dump_game(game)
    change(document)
    return json.dumps(document).encode()


def test_a_game_survives_the_round_trip(rules):
    game = played_at_random(new("Zoë [/],bot:club", rules, advice="coach"), Random(1))
    assert read_game(encoded(game)) == game


def test_notes_and_set_up_positions_survive_too():
    game = study(all_but("ones", "chance"), (1, 2, 3, 4, 6)).move(Hold((6,)), Note(True, Hold(()), 30, True))
    assert read_game(encoded(game)) == game


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_are_read(encoding):
    game = played(new())
    assert read_game(json.dumps(dump_game(game), indent=2).replace("\n", "\r\n").encode(encoding)) == game


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda d: d.update(version=5), "format version 5"),
        (lambda d: d.update(rules="poker"), "no rule set"),
        (lambda d: d.update(uuid="7"), "'uuid' must be a UUID"),
        (lambda d: d.update(started="soon"), "'started' must be a time"),
        (lambda d: d.update(started="0001-01-01T00:00+23:00"), "'started' must be a time"),
        (lambda d: d.update(seed="2"), "event 1 .* the seed rolls"),
        (lambda d: d.update(seed="", mode="daily"), "event 1 .* the seed rolls"),
        (lambda d: d.update(guided=True, rules="yahtzee-plain"), "official rules"),
        (lambda d: d.pop("events"), "'events' is missing"),
        (lambda d: d["players"][0].update(name=5), "player 1: 'name' must be text"),
        (lambda d: d["events"][0].update(roll=[1, 2, 3, 4, 7]), "event 1 .* 7 is not a face"),
        (lambda d: d["events"].pop(0), "event 1 .turn 1 of 'Ana'.: nothing can be kept"),
        (lambda d: d["events"].insert(0, {"score": "ones"}), "event 1 .* roll the dice"),
        (lambda d: d["events"].append({"roll": "12345"}), "game is over"),
        (lambda d: d["events"][1].update(first_try={"hold": [1, 2, 3, 4, 5]}), "event 2 .* first try"),
    ],
)
def test_a_bad_file_says_where(change, cause):
    with pytest.raises(AdvisorError, match=cause):
        read_game(encoded(played(new()), change))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{\n"a": }', "line 2 column 6"),
        (b" " * 1_000_001, "over 1 MB"),
        (b"[" * 100_000, "nested"),
        (b'"\xe9"', "byte 1"),
        (b"[]", "not an exported game"),
    ],
    ids=["syntax", "size", "depth", "encoding", "other JSON"],
)
def test_a_file_that_is_no_game_says_why(data, cause):
    with pytest.raises(AdvisorError, match=cause):
        read_game(data)


near_misses = (
    st.text()
    | st.text("1234567 ,-[]xX×s")
    | st.lists(st.sampled_from(["full", "house", "3k", ",", " ", "of"])).map("".join)
)
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | near_misses
    | st.sampled_from(["ones", "win", "club"]),
    lambda inner: (
        st.lists(inner, max_size=6)
        | st.dictionaries(st.sampled_from(["hold", "score", "roll", "dice"]), inner)
    ),
    max_leaves=8,
)


@given(near_misses)
def test_any_text_as_dice_boxes_or_a_pattern_gives_a_result_or_a_refusal(text):
    with suppress(AdvisorError):
        assert len(Position.of(text).dice) == 5
    with suppress(AdvisorError):
        assert Card.of(open=text).open <= Card.of().open
    with suppress(AdvisorError):
        chance, pattern = pattern_odds(text).chance, read_event(text, YAHTZEE).pattern
        assert 0 < chance <= 1 if any(map(pattern.fits, YAHTZEE.cup.hands)) else chance == 0


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


@settings(max_examples=400)
@given(st.data(), values)
def test_any_change_to_a_file_gives_a_reviewable_game_or_a_refusal(data, value):
    game = study(all_but("ones", "chance"), (1, 2, 3, 4, 6)).move(Hold((6,)), Note(True, Hold(()), 30))
    document = dump_game(played(game))
    places = list(slots(document))
    node, key = places[data.draw(st.integers(0, len(places) - 1))]
    node[key] = value
    try:
        loaded = read_game(json.dumps(document).encode())
    except AdvisorError:
        return
    for ledger in review(loaded).players:
        assert ledger.par + ledger.luck - ledger.mistakes == pytest.approx(ledger.expected)


@given(st.binary())
def test_any_bytes_are_refused_clearly(data):
    with pytest.raises(AdvisorError):
        read_game(data)
