from decimal import Decimal
from fractions import Fraction

import pytest

from advisor.rules.rule_sets import read_rules

YAHTZEE_IN_A_TURN = Fraction(347897, 7558272)


def test_an_answer_starts_with_the_question_in_words(yahtzee):
    assert yahtzee("odds aabb --rolls 1").out.splitlines() == [
        "Two pairs of different faces, full houses included",
        "In one roll of five dice",
        "175/648 = 27.0%, 1 in 3.70",
        "2100 of the 7776 ways the dice can fall",
    ]
    answer = yahtzee("odds full house OR ls --json").json
    assert (answer["chance"], answer["pattern"]) == ("3181819/7558272", "AAABB or run5")
    assert answer["meaning"] == "three alike and a pair of another face, or five faces in a row"


@pytest.mark.parametrize(
    "question", ["not 6 --rolls 1", "6 and 1 --rolls 1", "6 --dice-count 1", "6 --until", "6 --turns 2"]
)
def test_a_lone_digit_says_how_to_ask_for_one_die(yahtzee, question):
    hint = "A lone digit is an upper box: three or more. For one die, write 1x6."
    assert hint in yahtzee(f"odds {question}").out.splitlines()
    assert yahtzee(f"odds {question} --json").json["hint"] == hint


@pytest.mark.parametrize("pattern", ["sixes", "not 1x6", "666", "1 6"])
def test_other_faces_need_no_hint(yahtzee, pattern):
    assert "hint" not in yahtzee(f"odds {pattern} --json").json


def test_a_rule_file_may_not_join_a_lone_digit(yahtzee, tmp_path):
    def rules(needs):
        (file := tmp_path / "own.toml").write_text(f'[[box]]\nname = "Own"\nneeds = "{needs}"\npays = 9')
        return yahtzee(f"odds own --rules {file} --json")

    for needs in ("not 1 and not 3 and not 5", "!1", "AA or (1)"):
        assert rules(needs).refused("write 1x1 for at least one 1, or 111 for three or more")
    for needs, pattern in (("1", "111"), ("not ones", "not 111"), ("not 1x1", "not 1x1")):
        assert rules(needs).json["pattern"] == pattern


def test_other_numbers_of_dice(yahtzee):
    assert yahtzee("odds 123456 --dice-count 6 --rolls 1 --json").json["chance"] == "5/324"
    assert yahtzee("odds 66 --dice-count 2 --dice 16 --json").json["chance"] == "11/36"
    assert yahtzee("odds --dice-count 3 --rolls 1 --json").json["three-of-a-kind"] == {
        "1": {"chance": "1/36", "hold": []}
    }


def test_until(yahtzee):
    answer = yahtzee("odds yahtzee --until --json").json
    assert answer["mean_rolls"] == "191283/17248"
    assert answer["rolls_for"] == {"0.5": 10, "0.9": 19, "0.95": 23, "0.99": 32}
    assert "191283/17248 = 11.0902 rolls on average" in yahtzee("odds yahtzee --until").out
    assert "already make it" in yahtzee("odds AA --dice 11234 --until").out


def test_turns_until(yahtzee):
    answer = yahtzee("odds yahtzee --rolls 1 --until --json").json
    assert (answer["mean_turns"], answer["turn_chance"], answer["turns_for"]["0.5"]) == (
        "1296",
        "1/1296",
        898,
    )
    assert yahtzee("odds yahtzee --rolls 1 --until").out.splitlines()[1:3] == [
        "Turns until it shows, each in one roll of five dice",
        "1296 turns on average",
    ]
    assert (
        Fraction(yahtzee("odds yahtzee --rolls 3 --until --json").json["mean_turns"]) == 1 / YAHTZEE_IN_A_TURN
    )
    assert yahtzee("odds AAABBB --rolls 1 --until --json").json["mean_turns"] is None
    assert "Never." in yahtzee("odds AAABBB --rolls 1 --until").out


def test_a_hold_needs_no_hand(yahtzee):
    assert yahtzee("odds large-straight --hold 2345 --rolls 2").out.splitlines()[1:] == [
        "Within 2 rolls of five dice, holding 2 3 4 5, then best holds",
        "5/9 = 55.6%, 1 in 1.80",
    ]
    assert yahtzee("odds large-straight --hold 2345 --json").json["chance"] == "5/9"
    assert yahtzee("odds --hold 2345 --json").json["large-straight"]["1"]["chance"] == "1/3"
    assert "3 rolls on average" in yahtzee("odds large-straight --hold 2345 --until").out


@pytest.mark.parametrize(
    ("words", "taken_for", "ways"),
    [
        ("three sixes", "At least three 6s", 276),
        ("two pairs", "Two pairs of different faces, full houses included", 2100),
        ("at least one 6", "At least one 6", 6**5 - 5**5),
        ("sum over 20", "A sum over 20", 1722),
        ("two sixes and two fives", "At least two 6s, and at least two 5s", 140),
        ("no pairs", "No two alike", 720),
        ("all even", "Only even dice", 3**5),
    ],
)
def test_words_are_answered_under_what_they_were_taken_for(yahtzee, words, taken_for, ways):
    first, *_, last = yahtzee(f"odds {words} --rolls 1").out.splitlines()
    assert (first, last) == (taken_for, f"{ways} of the 7776 ways the dice can fall")


def test_pictures_of_dice_are_dice(yahtzee):
    for dice in ("⚀⚀⚁⚂⚀", "⚀\ufe0f ⚀ ⚁ ⚂ 1"):
        assert yahtzee(f"advise {dice} --this-turn").out == yahtzee("advise 11123 --this-turn").out


def test_turns(yahtzee):
    assert Fraction(yahtzee("odds yahtzee --turns 3 --times 3 --json").json["chance"]) == YAHTZEE_IN_A_TURN**3
    text = yahtzee("odds yahtzee --turns 13").out
    assert "In at least 1 of 13 turns" in text
    assert "45.8050%" in text


def test_a_fraction_too_long_to_read_is_left_to_the_json(yahtzee):
    text = yahtzee("odds yahtzee --turns 1,000 --times 1,000").out
    assert "<0.0001%, 1 in 9.4 × 10^1336" in text
    assert (len(text) < 400, "--json has it" in text) == (True, True)
    top, bottom = yahtzee("odds yahtzee --turns 1000 --times 1000 --json").json["chance"].split("/")
    assert Fraction(int(Decimal(top)), int(Decimal(bottom))) == YAHTZEE_IN_A_TURN**1000
    working = yahtzee("odds yahtzee --rolls 200 --steps").out
    assert max(map(len, working.splitlines())) <= 100
    assert "The rest is worked out in the same way." in working


@pytest.mark.parametrize("question", ["", "--until", "--turns 3", "--steps"])
def test_a_pattern_that_no_hand_fits_says_so(yahtzee, question):
    assert (
        "No hand of five dice fits this pattern: it takes six dice." in yahtzee(f"odds AAABBB {question}").out
    )
    answer = yahtzee(f"odds sum<5 {question} --json").json
    assert answer["note"] == "No hand of five dice fits this pattern."
    assert answer["mean_rolls"] is None if question == "--until" else answer["chance"] == "0"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("odds AA or", "at character 4 of 'AA or'"),
        ("odds AA and BB --rolls 1", "for different faces write AABB"),
        ("odds bonus", "`yahtzee distribution` gives its chance"),
        ("odds AA --turns 2 --hold 6", "from scratch"),
        ("odds 6x3", "count must be 1 to 5"),
        ("odds AA --dice-count 0", "1 to 8"),
        ("odds AA --rolls 0", "1 to 200"),
        ("odds AA --dice-count 6 --dice 12345", "six dice"),
        ("odds AA --until --rolls 4 --dice 12345", "--until --rolls does not go with --dice"),
        ("odds AA --turns 2 --dice 12345", "from scratch"),
        ("odds AA --times 2", "--times needs --turns"),
        ("odds AA --turns 2 --times 3", "1 to 2"),
        ("odds AA --turns 1000000", "1 to 2,000"),
        ("odds --until", "needs a pattern"),
        (f"odds {'A' * 501}", "500 characters"),
        ("advise --this-turn --target 200", "does not go with --target"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_question_is_refused(yahtzee, command, cause):
    assert yahtzee(command).refused(cause)


def test_this_turn(yahtzee):
    answer = yahtzee("advise 44455 --rolls-left 1 --this-turn --json").json
    best, second, *_ = answer["moves"]
    assert (answer["value"], answer["exact"], best["score"], best["cost"]) == (25, "25", "full-house", 0)
    assert (second["hold"], second["exact"], second["value"]) == ([4, 5], "1639/72", 1639 / 72)
    first = yahtzee("advise --this-turn --json").json
    assert (first["exact"], first["moves"]) == ("61958794435/2176782336", [])
    text = " ".join(yahtzee("advise 44455 --rolls-left 1 --this-turn --against 444").out.split())
    assert "Hold 4 4 4 (yours) 20.69 −4.31 745/36" in text


def test_the_distribution_has_each_box_and_the_number_of_yahtzees(yahtzee):
    answer, chance = yahtzee("distribution --open yahtzee --json").json, float(YAHTZEE_IN_A_TURN)
    assert answer["boxes"] == {"yahtzee": pytest.approx({"mean": 50 * chance, "zero": 1 - chance})}
    assert answer["yahtzees"] == pytest.approx({"0": 1 - chance, "1": chance})
    text = " ".join(yahtzee("distribution --open yahtzee").out.split())
    assert "Yahtzee 2.30 95.40% in 0 turns 95.40% in 1 turn 4.60%" in text


def test_the_distribution_leaves_out_what_does_not_apply(yahtzee, tmp_path):
    (file := tmp_path / "bare.toml").write_text("dice = 2")
    answer = yahtzee(f"distribution --rules {file} --json").json
    assert not {"upper_bonus", "yahtzee_bonus", "yahtzees"} & set(answer)
    assert sum(box["mean"] for box in answer["boxes"].values()) == pytest.approx(answer["mean"])
    text = yahtzee(f"distribution --rules {file}").out
    assert ("Sixes" in text, "bonus" in text, "alike" in text) == (True, False, False)
    assert yahtzee("distribution --rules maxi-yatzy").refused("too many boxes are open")


@pytest.mark.parametrize("name", ["yatzy-forced", "crag", "kniffel", "yacht", "yacht-classic", "maxi-yatzy"])
def test_every_question_can_be_asked_under_other_rules(yahtzee, name):
    rules = read_rules(name)
    last, hand = rules.boxes[-1], "2" * rules.dice
    chance = yahtzee(f"odds {last.name} --rules {name} --steps --json").json["chance"]
    assert yahtzee(f"odds --rules {name} --json").json[last.name][str(rules.rolls)]["chance"] == chance
    card = f"--rules {name} --open {last.name} --json"
    this_turn = yahtzee(f"advise {card} --this-turn").json
    assert len(yahtzee(f"advise {hand} {card} --this-turn").json["moves"]) == rules.dice + 1
    if name != "maxi-yatzy":  # Its solve is tested once, elsewhere.
        mean = pytest.approx(this_turn["value"])
        assert yahtzee(f"advise {card}").json["value"] == mean
        assert yahtzee(f"distribution {card}").json["mean"] == mean
