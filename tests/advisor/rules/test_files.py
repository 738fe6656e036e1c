"""Rule files: where they are found, what they mean, and what is said of a wrong one."""

import re
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path
from random import Random

import pytest

from advisor import Card, MalformedError, Position, advise, distribution
from advisor.game.record import read_game
from advisor.rules.boxes import possible_points
from advisor.rules.document import document_of
from advisor.rules.home import rules_folder
from advisor.rules.rule_files import code_of, toml_text
from advisor.rules.rule_sets import RULES, YAHTZEE, read_rules
from advisor.rules.stored import dump_rules, load_rules, rules_id
from advisor.solver.limits import most_to_come
from tests.support.random_rules import random_rules, rule_file
from tests.test_project import blocks

[KITCHEN] = blocks("docs/reference/rules.md", "toml")
BASED = 'based_on = "yahtzee"\n'


def box(name="Pair", needs="AA", pays="10"):
    return f'[[box]]\nname = "{name}"\nneeds = "{needs}"\npays = {pays}\n'


def test_the_manuals_file_means_what_it_says():
    rules = read_rules(rule_file(KITCHEN))
    assert (rules.title, rules.rolls, rules.upper_bonus, rules.joker) == ("Kitchen table", 4, 50, "forced")
    assert rules.boxes[:-1] == YAHTZEE.boxes[:-1]
    assert [rules.box("2p").points(dice) for dice in ((2, 2, 5, 6, 6), (6, 6, 6, 6, 1))] == [16, 0]


def test_a_file_that_is_based_on_nothing_has_the_upper_boxes_alone():
    rules = read_rules(rule_file('title = "Bare"'))
    assert (rules.dice, rules.rolls, rules.upper_bonus, rules.joker) == (5, 3, 0, "none")
    assert rules.boxes == YAHTZEE.upper


def test_a_box_takes_the_place_of_its_namesake():
    rules = read_rules(rule_file(BASED + box("full HOUSE", "AAABB", '"sum"')))
    assert [each.label for each in rules.boxes] == [each.label for each in YAHTZEE.boxes]
    assert rules.box("fh").points((2, 2, 6, 6, 6)) == 22


def test_rules_are_found_by_name_or_path(monkeypatch):
    path = rule_file(KITCHEN, "our kitchen")
    sources = [path, str(path), "our kitchen", "Our-Kitchen", "our kitchen.toml"]
    assert {Card.of(source).rules for source in sources} == {read_rules(path)}
    monkeypatch.chdir(rules_folder().parent)
    assert read_rules("rules/our kitchen.toml") == read_rules(path)
    with pytest.raises(MalformedError, match="did you mean our kitchen"):
        read_rules("our kichen")


@pytest.mark.parametrize(
    "saved",
    [
        KITCHEN.replace("\n", "\r\n"),
        "\ufeff" + KITCHEN,
        KITCHEN.replace("upper_bonus = 50", 'Upper-Bonus = "50"').replace("AABB", "aabb"),
        KITCHEN.replace('["chance"]', '"Chance"').replace('"yahtzee"', '" Yahtzee "'),
    ],
)
def test_a_file_means_the_same_however_it_was_typed_or_saved(saved):
    assert read_rules(rule_file(KITCHEN)) == read_rules(rule_file(saved))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("rols = 4", "there is no key 'rols'; did you mean rolls?"),
        ("bonus = 50", "did you mean upper_bonus?"),
        (box() + "pais = 1", "box 1: there is no key 'pais'; did you mean pays?"),
        (box() + "rolls = 4", "move it above the first [[box]]"),
        ("dice = 7", "dice must be a whole number from 1 to 6, not 7"),
        ("rolls = 0", "rolls must be a whole number from 1 to 10, not 0"),
        ("rolls = true", "from 1 to 10, not true"),
        ("upper_bonus = -5", "upper_bonus must be a whole number from 0 to 1,000"),
        ('joker = "fre"', 'did you mean "free"?'),
        (box(pays='"total"'), 'did you mean "sum"?'),
        (box() + box("pair"), "box 2 ('pair'): box 1 has that name too; rename one"),
        (box(needs="AAABBB"), "box 'Pair': no hand of five dice is 'AAABBB'; change what it needs"),
        (box(needs="AA and sum>30"), "no hand of five dice"),
        (BASED + "dice = 4", "box 'Full house': no hand of four dice"),
        (box(needs="AA &"), "box 1 ('Pair'): needs:"),
        (box("Ones"), "an upper box always scores its face"),
        ('joker = "free"', 'joker: it needs a box for all dice alike, and there is none; add a [[box]]'),
        (BASED + 'without = ["yahtzee"]', 'or set joker = "none"'),
        (BASED + 'without = ["chanse"]', "no box 'chanse' to leave out; did you mean chance?"),
        ("without = [1, 2, 3, 4, 5, 6]", "no box is left"),
        ("".join(box(f"Box {at}") for at in range(15)), "20 boxes at most, not 21"),
        ('based_on = "yatzi"', "based_on: no rule set is called 'yatzi'; did you mean yatzy?"),
        ('based_on = "ours"', "it loops: ours.toml is based on ours.toml; base one on a built-in"),
        (box(needs="AAA and BB"), "for different faces write AAABB"),
        (box(needs="two sixes and two fives"), "did you mean 66 and 55?"),
        (box(pays='"sum-5"'), 'as in "sum+20", "sum*2" or "30-sum", not \'sum-5\''),
        (box(pays='"sum+2.5"'), "pays must be"),
        (box(pays='"sum*0"'), "pays must be"),
        (box(pays='"sum*34"'), "1,000 points at most, but sum*34 can be 1,020"),
        ("rolls = 4\njoker = free", "not valid TOML: Invalid value (at line 2, column 9)"),
        ("rolls = 4\nrolls = 5\n", "not valid TOML: Cannot overwrite a value (at line 2"),
        ("rolls = 4\n" + "a." * 49_000 + "a=1", "line 2 has over 100 dots"),
        ("[" + '"\u2028".' * 9_000 + "a]", "line 1 has over 100 dots"),
        ("".join(box(f"B{at}", "AA or 66") for at in range(1500)), "20 boxes at most; take some out"),
        (f'title = "{"x" * 61}"', "title may have 60 characters"),
        ("", "no rules in it"),
        ("x = " + "[" * 5000, "nested too deeply"),
        ("rolls = 4\n" + "#" * 100_000, "over 100 kB"),
    ],
    ids=lambda value: value[:24],
)  # fmt: skip
def test_a_wrong_file_gets_its_place_and_the_likely_fix(text, told):
    with pytest.raises(MalformedError, match=rf"^ours\.toml: .*{re.escape(told)}"):
        read_rules(rule_file(text))


@pytest.mark.parametrize(
    ("typed", "stored", "points"),
    [
        ("sum+20", "sum+20", 37),
        (" 20 + Sum", "sum+20", 37),
        ("sum*2", "sum*2", 34),
        ("2 × sum", "sum*2", 34),
        ("sum x 2 + 5", "sum*2+5", 39),
        ("matching*3+1", "matching*3+1", 31),
        ("sum*1+0", "sum", 17),
    ],
)
def test_a_payment_may_multiply_the_dice_and_add_to_them(typed, stored, points):
    rules = read_rules(rule_file(box(pays=f'"{typed}"')))
    [pair] = rules.lower
    assert (pair.pays, pair.points((1, 2, 4, 5, 5)), pair.points((1, 2, 3, 4, 6))) == (stored, points, 0)
    assert load_rules(*dump_rules(rules).values()) == rules


def test_the_solver_and_the_scorepad_know_a_payment():
    def only(pays):
        return read_rules(rule_file("without = [1, 2, 3, 4, 5, 6]\n" + box("Chance", "any", f'"{pays}"')))

    for pays, mean, points in (("sum+20", 70 / 3 + 20, range(25, 51)), ("sum*2", 140 / 3, range(10, 61, 2))):
        card = Card.of(rules := only(pays))
        assert advise(Position(card)).value == pytest.approx(mean)
        assert set(distribution(card).chances) == possible_points(rules.boxes[0], rules.dice) == set(points)
        assert most_to_come(card) == points[-1]
    assert rules_id(only("sum+20")) != rules_id(only("sum+21"))


def test_a_game_that_was_stored_under_overlapping_shapes_keeps_its_score_and_its_rules_id():
    """Its file had `AAA and BB` and `AA and BB`, which the release that exported it allowed."""
    game = read_game(Path(__file__).with_name("overlapping-shapes.json").read_bytes())
    assert (game.card.score, rules_id(game.rules)) == (35, "loose#e40a4b26bd26")
    assert game.rules.box("house").points((1, 1, 1, 2, 3)) == 25
    assert read_rules(rule_file(toml_text(document_of(game.rules)), "loose")) == game.rules


def test_a_damaged_code_is_refused():
    code = code_of(read_rules(rule_file(KITCHEN)))
    packed = ("code:" + urlsafe_b64encode(zlib.compress(data)).decode() for data in (b"[1]", b"[" * 10**7))
    for damaged in (*(code[:end] for end in range(5, len(code))), code[:40] + code[41:], "code:é", *packed):
        with pytest.raises(MalformedError, match="damaged or cut short"):
            read_rules(damaged)


def test_a_loop_through_other_files_is_spelled_out():
    rule_file('based_on = "a"', "b")
    with pytest.raises(MalformedError, match=r"a\.toml is based on b\.toml is based on a\.toml"):
        read_rules(rule_file('based_on = "b.toml"', "a"))


def test_a_file_in_another_encoding_is_refused_by_line():
    (path := rule_file("")).write_bytes('rolls = 4\ntitle = "Küche"'.encode("cp1252"))
    with pytest.raises(MalformedError, match="line 2 is not UTF-8"):
        read_rules(path)


def test_control_codes_do_not_survive_in_titles_or_names():
    rules = read_rules(rule_file('title = "a\\u001b[2J\\nb"\n' + box("c\\u0007\\u202ed")))
    assert (rules.title, rules.lower[0].label) == ("a?[2J b", "c?d")


def test_any_rules_come_back_whole_from_a_file_a_game_and_a_code():
    rng = Random(1)
    for rules in [*RULES.values(), *(random_rules(rng) for _ in range(30))]:
        assert read_rules(rule_file(toml_text(document_of(rules)), rules.name)) == rules
        assert load_rules(*dump_rules(rules).values()) == rules == read_rules(code_of(rules))


def test_a_games_rules_never_open_a_file():
    path = str(rule_file(KITCHEN))
    for stored in (("ours",), (path,), ("ours", {"based_on": path})):
        with pytest.raises(MalformedError):
            load_rules(*stored)


def test_rules_of_one_name_are_apart_unless_only_their_words_differ():
    texts = "rolls = 2", "rolls = 4", 'rolls = 4\ntitle = "Retitled"'
    two, four, retitled = (read_rules(rule_file(BASED + text, "yahtzee")) for text in texts)
    assert len({hash(rules) for rules in (YAHTZEE, two, four)}) == 3
    assert len({rules_id(rules) for rules in (YAHTZEE, two, four)}) == 3
    assert rules_id(retitled) == rules_id(four)
