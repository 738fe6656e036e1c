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
    return reading_of(text, rules.find_box, [box.name for box in rules.boxes], 5).pattern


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
        ("⚅ ⚅ ⚄", "566"),
        ("AAA but not AAAA", "AAA and not AAAA"),
        ("AAA and AA", "AAA and AA"),
        ("AAA and AABB", "AAA and AABB"),
        ("3k and not AAAA", "AAA and not AAAA"),
        ("(AAA or BB) and sum>9", "(AAA or AA) and sum>9"),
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
        ("AA or ful house", "ful house", "did you mean AA or full-house?"),
        ("AA or ful", "ful", "did you mean AA or full-house?"),
        ("yatzee", "yatzee", "did you mean yahtzee?"),
        ("ful house or poker", "poker", "try the name of a box, or a pattern such as AAABB"),
        ("two sixes, two fives", "two sixes, two fives", "between 'two sixes' and 'two fives'"),
        ("no 5s or 6s", "6s", "could mean several things"),
        ("one or two sixes", "one", "could mean several things"),
        ("a total of 7 or 11", "11", "could mean several things"),
        ("bonus", "bonus", "`yahtzee distribution` gives its chance"),
        ("upper bonus", "upper bonus", "`yahtzee distribution` gives its chance"),
        ("AA run3", "AA run3", "put 'and' or 'or' between 'AA' and 'run3'"),
        ("(AA) 66", "66", "put 'and' or 'or' before '66'"),
        ("66 and (AA or run3", "(", "add a ')'"),
        ("AA)", ")", "closes nothing"),
        ("AA or", "or", "a pattern must follow 'or'"),
        ("AA or and 66", "and", "a pattern must come before 'and'"),
        ("AA or 1237", "1237", "faces are 1 to 6"),
        ("run7", "run7", "length must be 1 to 6"),
        ("sum", "sum", "a shell needs the quotes"),
        ("10<=sum<20", "10<=sum<20", "sum>=10 and sum<20"),
        ("sum>20 AA", "sum>20 AA", "between 'sum>20' and 'AA'"),
        ("sum>2.5", "sum>2.5", "sum>=25"),
        ("yahtzee in one roll", "yahtzee in one roll", "with --rolls"),
        ("yahtzee from 33356", "yahtzee from 33356", "with --dice"),
        ("yahtzee 3 3 3 5 6", "yahtzee 3 3 3 5 6", "with --dice"),
        ("two yahtzees", "two yahtzees", "--turns and --times"),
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
        ("7", "sum=7"),
        ("AA and 20", "AA and sum=20"),
        ("ful house or yatzee", "full-house or yahtzee"),
        ("not exactly three alike or yatzee", "not (AAA and not AAAA) or yahtzee"),
        ("ful house or poker", None),
        ("7 or 11", None),
        ("77", None),
        ("all pairs", None),
        pytest.param("no " * 80 + "x" + " of 6s" * 40, None, id="many ways to take it apart"),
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


def counts(hand):
    return sorted(map(hand.count, set(hand)), reverse=True)


IN_WORDS = {
    "three sixes": lambda hand: hand.count(6) >= 3,
    "Three-Fours": lambda hand: hand.count(4) >= 3,
    "two 6's": lambda hand: hand.count(6) >= 2,
    "six sixes": lambda hand: False,
    "at least one 6": lambda hand: 6 in hand,
    "a 1 or a six": lambda hand: 1 in hand or 6 in hand,
    "exactly two 6s": lambda hand: hand.count(6) == 2,
    "at most two 6s": lambda hand: hand.count(6) <= 2,
    "no more than two 6s": lambda hand: hand.count(6) <= 2,
    "two or fewer 6s": lambda hand: hand.count(6) <= 2,
    "fewer than two 6s": lambda hand: hand.count(6) < 2,
    "more than two 6s": lambda hand: hand.count(6) > 2,
    "two sixes and two fives": lambda hand: hand.count(6) >= 2 and hand.count(5) >= 2,
    "a pair of sixes": lambda hand: hand.count(6) >= 2,
    "yahtzee of 6s": lambda hand: hand.count(6) == 5,
    "a pair but no sixes": lambda hand: counts(hand)[0] > 1 and 6 not in hand,
    "two_pairs": lambda hand: counts(hand)[1:2] == [2],
    "no pairs": lambda hand: len(set(hand)) == 5,
    "no yahtzee": lambda hand: len(set(hand)) > 1,
    "a full house": lambda hand: counts(hand) == [3, 2],
    "three or more alike": lambda hand: counts(hand)[0] >= 3,
    "not exactly three of a kind": lambda hand: counts(hand)[0] != 3,
    "5 in a row": lambda hand: hand in ((1, 2, 3, 4, 5), (2, 3, 4, 5, 6)),
    "all different": lambda hand: len(set(hand)) == 5,
    "all the same": lambda hand: len(set(hand)) == 1,
    "all even": lambda hand: all(face % 2 == 0 for face in hand),
    "all odd": lambda hand: all(face % 2 for face in hand),
    "no odd numbers": lambda hand: all(face % 2 == 0 for face in hand),
    "sum over 20": lambda hand: sum(hand) > 20,
    "total 20": lambda hand: sum(hand) == 20,
    "a total of 25 or more or 66": lambda hand: sum(hand) >= 25 or hand.count(6) >= 2,
    "sum over 10 and under 20": lambda hand: 10 < sum(hand) < 20,
    "sum over 20 or less than 10": lambda hand: not 10 <= sum(hand) <= 20,
}


@pytest.mark.parametrize("words", IN_WORDS)
def test_a_question_may_be_in_words_and_a_rule_file_is_told_the_whole_pattern(words):
    pattern = read(words)
    assert all(pattern.fits(hand) == IN_WORDS[words](hand) for hand in cup_of(5).hands)
    with pytest.raises(PatternError, match="did you mean") as refusal:
        read_pattern(words, YAHTZEE.find_box, dice=5)
    assert read_pattern(refusal.value.mended, YAHTZEE.find_box, dice=5) == pattern


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        ("AAA and BB", "AAABB"),
        ("AA and BB", "AABB"),
        ("bb & aaa", "AAABB"),
        ("(XXX) and (YY)", "AAABB"),
        ("AA and BB and CC", "AABBCC"),
        ("AABB and CC", "AABBCC"),
        ("AA and sum>20 and BB", "AABB"),
        ("AAA and not BB", "AAABB"),
        ("66 or AAA and (BB or run3)", "AAABB"),
        ("three of a kind and a pair", "AAABB"),
        ("three-of-a-kind and AA", "AAABB"),
    ],
)
def test_shapes_that_the_same_dice_would_make_are_refused(typed, fix):
    with pytest.raises(PatternError, match=f"for different faces write {fix}$"):
        read(typed)


def test_the_limits():
    assert str(read("(" * 20 + "AA" + ")" * 20)) == str(read("not " * 124 + "AA  ")) == "AA"
    with pytest.raises(PatternError, match="20 brackets deep"):
        read("(" * 21 + "AA" + ")" * 21)
    with pytest.raises(PatternError, match="500 characters"):
        read("AA" + " " * 499)


PIECES = [*"()&|!<>=-x0179Aab ²İ\n\x1b", "and", "or", "not", "sum", "run", "66", "fh", "any", "only", "three"]
PIECES += ["more", "total", "BB", "no", "a", "all", "pairs", "6s", "exactly", "over", "of", "in a row", "ful"]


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
        ("not 1 and not 2", 5, "no more than two 1s, and no more than two 2s"),
        ("AA and not 1x1 and not 1x2", 5, "two or more alike, but no 1, and no 2"),
        ("66 and not 666", 5, "exactly two 6s"),
        ("56 and not 566", 5, "5 6 among the dice, but not (at least one 5 and two 6s)"),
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
