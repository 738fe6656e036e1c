from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor.rules.boxes import Box
from advisor.rules.dice import cup_of
from advisor.rules.patterns.reader import PatternError, read_pattern, reading_of
from advisor.rules.patterns.words import describe_fully
from advisor.rules.rule_sets import YAHTZEE, read_rules
from tests.support.patterns import random_pattern


def read(text, rules=YAHTZEE):
    return reading_of(text, rules.box, [box.name for box in rules.boxes], 5).pattern


@pytest.mark.parametrize("seed", range(60))
def test_random_patterns_fit_the_right_hands_and_read_back(seed):
    dice = seed % 6 + 1
    text, fits = random_pattern(Random(seed), dice)
    pattern = read_pattern(text)
    assert read_pattern(str(pattern)) == pattern
    assert hash(read_pattern(text.upper())) == hash(pattern)
    for hand in cup_of(dice).hands:
        assert pattern.fits(hand) == fits(hand) == (pattern.matching(hand) is not None), (text, hand)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("bbaaa", "AAABB"),
        ("XXXYY", "AAABB"),
        ("AA BB", "AABB"),
        ("5-4-3-2", "2345"),
        ("[6, 6]", "66"),
        ("4 × 3s", "3333"),
        ("1x6", "1x6"),
        ("6", "666"),
        ("aces", "111"),
        ("ss", "run4"),
        ("Run 4", "run4"),
        ("SUM ≥ 25", "sum>=25"),
        ("sum == 13", "sum=13"),
        ("sum != 13", "not sum=13"),
        ("Full_House OR large straight", "AAABB or run5"),
        ("4 of a kind && !yahtzee", "AAAA and not AAAAA"),
        ("small-straight-only", "run4 and not run5"),
        ("chance", "any"),
        ("not not (((AA)))", "AA"),
        ("AA or (66 and run3) or (AA or 12)", "AA or 66 and run3 or 12"),
        ("(AA or 66)and not(run3 and 12)", "(AA or 66) and not (run3 and 12)"),
    ],
)
def test_a_pattern_however_it_is_typed(typed, canonical):
    assert str(read(typed)) == canonical


def test_a_box_may_have_the_languages_words_in_its_name():
    box = Box("odds-and-evens", "Odds and evens", read("135 or 246"), 20)
    rules = replace(YAHTZEE, boxes=(*YAHTZEE.boxes, box))
    assert str(read("AA and odds and evens", rules)) == "AA and (135 or 246)"


@pytest.mark.parametrize(
    ("typed", "place", "fix"),
    [
        ("AA or ful house", "ful house", "did you mean full-house?"),
        ("AA or ful", "ful", "did you mean full-house?"),
        ("yatzee", "yatzee", "did you mean yahtzee?"),
        ("two pairs", "two pairs", "did you mean AABB?"),
        ("three sixes", "three sixes", "did you mean 3x6?"),
        ("AA and no sixes", "no sixes", "did you mean not 1x6?"),
        ("exactly three alike", "exactly three alike", "did you mean AAA and not AAAA?"),
        ("4 in a row", "4 in a row", "did you mean run4?"),
        ("AA run3", "AA run3", "put 'and' or 'or' between 'AA' and 'run3'"),
        ("(AA) 66", "66", "put 'and' or 'or' before '66'"),
        ("66 and (AA or run3", "(", "add a ')'"),
        ("AA)", ")", "closes nothing"),
        ("AA or", "or", "a pattern must follow 'or'"),
        ("AA or and 66", "and", "a pattern must come before 'and'"),
        ("AA or 1237", "1237", "faces are 1 to 6"),
        ("run7", "run7", "length must be 1 to 6"),
        ("sum", "sum", "a shell needs the quotes"),
        ("AAA nd run4", "AAA nd run4", "did you mean 'and' for 'nd'?"),
        ("AAA but not AAAA", "AAA but", "did you mean 'and' for 'but'?"),
        ("three or more alike", "three or more alike", "did you mean AAA?"),
        ("66 or a total of 25 or more", "a total of 25 or more", "did you mean sum>=25?"),
        ("sum under 10", "sum under 10", "did you mean sum<10?"),
        ("sum 13", "sum 13", "did you mean sum=13?"),
        ("10<=sum<20", "10<=sum<20", "did you mean sum>=10 and sum<20?"),
        ("sum>20 AA", "sum>20 AA", "between 'sum>20' and 'AA'"),
        ("sum>2.5", "sum>2.5", "sum>=25"),
        ("yahtzee in one roll", "yahtzee in one roll", "with --rolls"),
        ("yahtzee from 33356", "yahtzee from 33356", "with --dice"),
        ("yahtzee 3 3 3 5 6", "yahtzee 3 3 3 5 6", "with --dice"),
        ("two yahtzees", "two yahtzees", "--turns 13 --times 2"),
        ("yahtzee in a game", "yahtzee in a game", "--turns"),
        ("straight", "straight", "small-straight or large-straight?"),
        ("__import__('os')", "__import__", "is not a pattern"),
    ],
)
def test_a_slip_gets_its_place_and_the_likely_fix(typed, place, fix):
    with pytest.raises(PatternError) as refusal:
        read(typed)
    error = refusal.value
    assert (typed[error.start : error.end], fix in str(error)) == (place, True)
    assert place == typed or f"at character {error.start + 1} " in str(error)


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("three sixes", "3x6"),
        ("Three-Fours", "3x4"),
        ("two pair", "AABB"),
        ("two_pairs", "AABB"),
        ("threesixes", "3x6"),
        ("AA without 6s", "AA and not 1x6"),
        ("a pair", "AA"),
        ("no sixes", "not 1x6"),
        ("total 20", "sum=20"),
        ("pair of 6s", "2x6"),
        ("a pair of sixes", "2x6"),
        ("yahtzee of 6s", "5x6"),
        ("at least one 6", "1x6"),
        ("at least a six", "1x6"),
        ("exactly one 6", "1x6 and not 2x6"),
        ("all different", "ABCDE"),
        ("7", "sum=7"),
        ("AA and 20", "AA and sum=20"),
        ("no yahtzee", "not yahtzee"),
        ("a full house", "full house"),
        ("AAA but not AAAA", "AAA and not AAAA"),
        ("not exactly three alike or 66", "not (AAA and not AAAA) or 66"),
        ("at least 16", None),
        ("77", None),
        ("two yahtzees", None),
        ("yahtzee bonus", None),
        ("full house of 6s", None),
        ("yahtzee for 66", None),
        ("straight", None),
        ("AA run3", None),
    ],
)
def test_only_one_likely_meaning_mends_the_text(typed, mended):
    with pytest.raises(PatternError) as refusal:
        read(typed)
    assert refusal.value.mended == mended
    assert mended is None or read(mended)


def test_the_limits():
    assert str(read("(" * 20 + "AA" + ")" * 20)) == str(read("not " * 124 + "AA  ")) == "AA"
    with pytest.raises(PatternError, match="20 brackets deep"):
        read("(" * 21 + "AA" + ")" * 21)
    with pytest.raises(PatternError, match="500 characters"):
        read("AA" + " " * 499)


PIECES = [*"()&|!<>=-x0179Aab ²İ\n\x1b", "and", "or", "not", "sum", "run", "66", "fh", "any", "only", "three"]
PIECES += ["more", "total", "nd"]


@settings(max_examples=300)
@given(
    st.text()
    | st.lists(st.sampled_from(PIECES)).map("".join)
    | st.lists(st.sampled_from(PIECES)).map(" ".join)
)
def test_any_text_is_a_pattern_or_a_clean_error(text):
    try:
        pattern = read(text)
    except PatternError as error:
        told = str(error)
    else:
        assert read(str(pattern)) == pattern
        told = describe_fully(pattern, 5)
    assert told
    assert told.isprintable()


@pytest.mark.parametrize(
    ("text", "dice", "words"),
    [
        ("AABB", 5, "two pairs of different faces, full houses included"),
        ("AAA", 4, "three or more alike"),
        ("AAABC", 5, "exactly three alike and two other faces"),
        ("AAABC", 6, "at least three alike and two other faces"),
        ("AAABB", 5, "three alike and a pair of another face (five alike is not enough)"),
        ("ABCDE", 5, "five different faces"),
        ("run4 and not run5", 5, "four faces in a row, but not five"),
        ("run4", 5, "four faces in a row, longer runs included"),
        ("not 1x6", 5, "no 6"),
        ("566", 5, "at least one 5 and two 6s"),
        ("not sum>=10 or 123", 5, "a sum under 10, or 1 2 3 among the dice"),
        ("AAA and not AAAA", 5, "three or more alike, but no four alike"),
    ],
)
def test_in_words(text, dice, words):
    assert describe_fully(read(text), dice) == words


@pytest.mark.parametrize(
    ("needs", "hand", "points"),
    [
        ("AA", (2, 2, 5, 5, 5), 10),
        ("AAABB", (5, 5, 5, 6, 6, 6), 28),
        ("run4", (1, 2, 3, 4, 5), 14),
        ("AAA or 66", (1, 1, 1, 6, 6), 12),
        ("AA and 56", (1, 2, 5, 6, 6), 17),
        ("AA and sum>20", (3, 4, 5, 6, 6), 12),
        ("not 1x6", (1, 2, 3, 3, 5), 14),
        ("AAAA", (1, 2, 3, 3, 5), 0),
    ],
)
def test_matching_pays_the_highest_dice_that_fit(needs, hand, points):
    assert Box("box", "Box", read(needs), "matching").points(hand) == points


@pytest.mark.parametrize(
    ("needs", "groups", "runs"),
    [
        ("AAABB or AAAAA", (3, 2), ()),
        ("run5", (), ((1, 2, 3, 4, 5), (2, 3, 4, 5, 6))),
        ("123", (), ((1, 2, 3),)),
        ("135", (), ()),
        ("sum=13 and AA", (), ()),
    ],
)
def test_a_boxs_kind_follows_from_its_pattern(needs, groups, runs):
    box = Box("box", "Box", read(needs), "sum")
    assert (box.groups, box.runs, box.takes_any) == (groups, runs, False)


def test_the_classic_boxes_score_as_their_rule_books_say():
    for hand in cup_of(5).hands:
        counts, total = sorted(map(hand.count, set(hand))), sum(hand)
        faces = "".join(map(str, sorted(set(hand))))
        pairs, three, four = ([face for face in set(hand) if hand.count(face) >= n] for n in (2, 3, 4))
        upper = [face * hand.count(face) for face in range(1, 7)]
        assert [box.points(hand) for box in YAHTZEE.boxes] == [
            *upper,
            total * bool(three),
            total * bool(four),
            25 * (counts == [2, 3]),
            30 * any(run in faces for run in ("1234", "2345", "3456")),
            40 * (faces in ("12345", "23456")),
            50 * (counts == [5]),
            total,
        ]
        assert [box.points(hand) for box in read_rules("yatzy").boxes] == [
            *upper,
            2 * max(pairs, default=0),
            2 * sum(pairs) * (len(pairs) == 2),
            3 * sum(three),
            4 * sum(four),
            15 * (faces == "12345"),
            20 * (faces == "23456"),
            total * (counts == [2, 3]),
            total,
            50 * (counts == [5]),
        ]
