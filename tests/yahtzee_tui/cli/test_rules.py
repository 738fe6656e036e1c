"""`yahtzee rules`, and games under a user's own rules."""

import json
import re
import shutil
import subprocess
import sys
from random import Random
from shlex import quote

import pytest

from advisor import Card, Hold, Position, Score, advise, explain
from advisor.bots.players import bot_move
from advisor.game.record import read_game
from advisor.learn.skills import skills_under
from advisor.rules.rule_sets import RULES, read_rules
from tests.support.games import new, played, played_at_random
from tests.support.random_rules import TINY, TOO_LARGE, random_rules, rule_file
from yahtzee_tui.store import deck, games, grading, house_rules, settings
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.text.lines import width_of
from yahtzee_tui.text.rules import example, rules_report
from yahtzee_tui.text.sharing import advise_line


def prose(text):
    return " ".join(text.split())


def page(rules):
    return prose(" ".join(map(str, rules_report(rules, 80))))


def test_the_list_has_every_rule_set_and_says_what_is_wrong_with_a_file(yahtzee):
    rule_file('based_on = "yahtzee"\nrolls = 4\nwithout = ["chance"]')
    rule_file("rols = 4", "slip")
    assert [each["name"] for each in yahtzee("rules --json").json] == [*RULES, "ours", "slip"]
    listed = prose(yahtzee("rules").out)
    assert "ours As Yahtzee, but with four rolls and no Chance." in listed
    assert "did you mean rolls?" in listed
    assert yahtzee("play --plain --rules slip").refused("slip.toml: there is no key 'rols'")


def test_a_rule_set_in_words_as_json_and_as_a_file(yahtzee):
    assert "Best play averages 149.85" in yahtzee("rules crag").out
    rule_file(yahtzee("rules crag --toml").out)
    theirs, ours = (yahtzee(f"rules {name} --json").json for name in ("crag", "ours"))
    assert ours["mean"] == pytest.approx(149.8475932, abs=1e-6)
    assert (ours["boxes"], len(ours["boxes"])) == (theirs["boxes"], 13)


def test_the_page_has_only_what_applies():
    assert not [words for words in ("bonus", "joker") if words in page(RULES["crag"]).lower()]
    assert "joker" not in page(RULES["yahtzee-plain"])
    assert "from the top down" in page(RULES["yatzy-forced"])
    assert all(words in page(RULES["maxi-yatzy"]) for words in ("six dice", "Four of each face", "not saved"))
    assert all(words in page(RULES["kniffel"]) for words in ("A second Kniffel", "highest score", "Schmidt"))


def test_a_payment_with_more_is_on_the_page_and_outlasts_the_form(yahtzee):
    rules = read_rules(
        rule_file(TINY.replace("pays = 30", 'pays = "sum+20"').replace("= 20}", '= "matching*2"}'))
    )
    assert "3 alike: sum of all + 20 4 4 4 32" in page(rules)
    assert "3 in a row: their sum × 2 3 4 5 24" in page(rules)
    assert yahtzee("rules ours --json").json["boxes"]["trio"]["pays"] == "sum+20"
    assert house_rules.save(rules, rules.path) == rules


@pytest.mark.parametrize(
    ("title", "name"), [("con", "my-con"), ("NUL.", "my-nul"), ("Com¹", "my-com1"), ("Con 2", "con-2")]
)
def test_no_title_gives_a_file_name_that_windows_reserves(title, name):
    assert house_rules.path_for(title).name == f"{name}.toml"


@pytest.mark.skipif(not shutil.which("sh"), reason="it needs a POSIX shell")
def test_a_copied_position_carries_its_rules_through_a_shell(tmp_path):
    path = rule_file(TINY.replace("Trio", "$(touch x) `a` 'b' 李!"), "it's ours")
    game = new(rules=read_rules(path)).roll(frozenset())
    game = game.move(Score(game.rules.lower[0].name)).roll(frozenset())
    line = advise_line(game.position)
    path.write_text("dice = 6")
    assert (str(path.parent) in line, ".toml" in line, "touch" in line) == (False, False, True)
    script = f'yahtzee() {{ {quote(sys.executable)} -m yahtzee_tui "$@"; }}; {line} --json'
    ran = subprocess.run(["sh", "-c", script], cwd=tmp_path, capture_output=True, check=True)
    assert json.loads(ran.stdout)["value"] == pytest.approx(advise(game.position).value)
    assert not (tmp_path / "x").exists()


def test_every_example_scores_and_every_page_fits():
    rng = Random(2)
    for rules in [*RULES.values(), *(random_rules(rng) for _ in range(30))]:
        for box in rules.boxes:
            dice = tuple(sorted(sum(example(box, rules), ())))
            assert (len(dice), box.points(dice) > 0) == (rules.dice, True)
        assert max(map(width_of, rules_report(rules, 54))) <= 54


def test_rules_too_large_to_solve_say_so_and_are_still_played(yahtzee, plain):
    rules = read_rules(rule_file(TOO_LARGE))
    assert yahtzee("rules ours --json").json["mean"] is None
    assert yahtzee("advise --rules ours").refused("too many different cards")
    assert yahtzee("play --plain --rules ours --players Ana,bot:perfect").refused("try casual, club")
    assert yahtzee("drill --rules ours").refused("too many different cards")
    moves = [f"{box.name} {min(map(box.points, rules.cup.hands))}" for box in rules.boxes]
    assert "Game over" in plain("play --scorepad --rules ours", *moves)
    assert yahtzee("stats --json").json[0]["typed"]["games"] == 1


@pytest.mark.parametrize("fate", ["changed", "broken", "gone"])
def test_a_game_outlives_its_file(yahtzee, plain, store, fate):
    rules = read_rules(path := rule_file(TINY))
    plain("play --rules ours --seed 1 --players Ana", "a", "a")
    if fate == "gone":
        path.unlink()
    else:
        rule_file("dice = 6" if fate == "changed" else "dice = ")
    assert "Game over" in plain("resume", *"a" * 20)
    game = games.latest(store).game
    assert (game.rules, read_game(yahtzee("export").out.encode())) == (rules, game)
    assert yahtzee("review --json").json["players"][0]["score"] == game.card.score
    assert settings.load(store).usual_rules().name == ("ours" if fate == "changed" else "yahtzee")
    assert read_rules(rule_file(yahtzee("rules --game 1 --toml").out)) == rules


def test_a_drill_outlives_its_file(store):
    rules = read_rules(path := rule_file(TINY))
    games.save(store, Saved(played_at_random(new(rules=rules), Random(1))))
    path.unlink()
    grading.catch_up(store)
    assert deck.due(store, "Ana", rules=rules)[0].start.sheet.card.rules == rules
    assert deck.due(store, "Ana", rules=read_rules(rule_file(f"rolls = 4\n{TINY}"))) == (None, 0)


def test_statistics_keep_different_rules_of_one_name_apart(yahtzee, store):
    for seed, rolls in enumerate((2, 4, 2)):
        rules = read_rules(rule_file(f"rolls = {rolls}\n{TINY}"))
        games.save(store, Saved(played(new(rules=rules, seed=str(seed)))))
    records = yahtzee("stats --json").json
    assert sorted((each["rules"], each["unassisted"]["games"]) for each in records) == [
        ("ours", 1),
        ("ours", 2),
    ]
    assert len({each["rules_id"] for each in records}) == 2
    assert all(f"Tiny ({rolls} rolls)" in yahtzee("stats").out for rolls in ("two", "four"))


def test_paper_cards_and_the_scorepad_follow_the_rules(yahtzee, plain, tmp_path):
    rule_file(TINY)
    (cards := tmp_path / "cards.csv").write_text("box,Ana\nfives,10\nsixes,18\ntrio,30\n[b]Run,20\n")
    assert yahtzee("import", str(cards), "--rules", "ours").status == 0
    out = plain(
        "play --scorepad --rules ours --players Ana", "fives 20", "fives 10", "6s 18", "trio 30", "[b]run 20"
    )
    assert "Game over" in out
    assert [game["players"][0]["score"] for game in yahtzee("history --json").json] == [88, 88]
    cards.write_text(cards.read_text().replace("10", "20"))
    assert yahtzee("import", str(cards), "--rules", "ours").refused("Fives")


@pytest.mark.parametrize("seed", range(12))
def test_random_rules_are_played_saved_and_reviewed(yahtzee, plain, store, tmp_path, seed):
    rng = Random(seed)
    rules = random_rules(rng, tmp_path, most_dice=5, most_boxes=4)
    assert "Game over" in plain(f"play --rules {rules.path} --seed {seed}", *"a" * 30)
    game = played_at_random(new("Ana,Ben", rules, str(seed)), rng)
    games.save(store, Saved(game))
    rules.path.unlink()
    assert games.load(store, 2).game == game
    [best], careless = (yahtzee(f"review {game_id} --json").json["players"] for game_id in (1, 2))
    assert best["lost"] == pytest.approx(0, abs=1e-6)
    for player in (best, *careless):
        assert player["par"] + player["luck"] - player["mistakes"] == pytest.approx(player["score"])
    assert json.loads(yahtzee("export 2").out)["rule_set"]["dice"] == rules.dice
    assert yahtzee("stats").status == 0


@pytest.mark.parametrize("order", ["top-down", "bottom-up"])
@pytest.mark.parametrize("without", ["[]", '["twos"]'])
def test_the_page_promises_a_joker_just_the_fixed_points_that_it_gets_in_that_order(yahtzee, order, without):
    text = f'based_on = "yahtzee"\norder = "{order}"\nwithout = {without}\n'
    rules = read_rules(rule_file(f'{text}[[box]]\nname = "Short run"\nneeds = "run3"\npays = 15'))
    page = " ".join(yahtzee("rules ours").out.split())
    promise = "".join(re.findall(r"next box([^:]*)in full", page))
    for turn, box in enumerate(rules.sequence):
        card = Card.of(rules, open=[each.name for each in rules.sequence[turn:]])
        is_paid_as_a_joker = card.entries("22222")[box.name].points > box.points((2,) * 5)
        assert (box.label in promise) == is_paid_as_a_joker


LOW_PAIR = '[[box]]\nname = "Low"\nneeds = "AA"\npays = "20-sum"'


def test_a_low_box_is_made_only_by_dice_that_score_in_it_wherever_it_is_asked_about(yahtzee):
    rule_file(LOW_PAIR)
    advised = yahtzee("advise 66554 --rules ours --open low --json").json["odds"]["low"]
    for pattern in ("low", "low and any", "AA and sum<20"):
        asked = yahtzee(f"odds {pattern} --rules ours --dice 66554 --json").json
        assert asked["chance"] == advised["chance"] != "1"


def test_the_highest_dice_that_fit_cannot_be_taken_from_a_number(yahtzee):
    rule_file(LOW_PAIR.replace("20-sum", "20-matching"))
    assert 'write "20-sum"' in yahtzee("rules ours").err


def test_the_casual_bot_keeps_low_dice_for_a_low_box_that_it_must_fill():
    rules = read_rules(rule_file(f'order = "bottom-up"\n{LOW_PAIR}'))
    assert bot_move("casual", Position.of("13466", card=Card.of(rules))) == Hold((1,))


def test_a_box_that_a_joker_would_fill_is_not_said_to_be_crossed_out(yahtzee):
    rule_file(
        'based_on = "yahtzee"\n[[box]]\nname = "Full house"\nneeds = "AAABB"\npays = 25\nfirst_roll = 10'
    )
    card = "--filled twos,y --upper 6 --yahtzee-scored"
    reason = yahtzee(f"advise 22222 --rules ours {card} --against ls --json").json["reason"]["text"]
    assert ("Large straight" in reason, "cross" in reason) == (True, False)


def test_plain_mode_says_why_a_sharks_mistakes_count_as_nothing_lost(plain):
    told = plain("play --rules generala --players Cy,bot:shark --seed 4", *["a"] * 50)
    assert re.search(r"Shark: .* mistakes ([\d.]+)\. None of the \1 counts as lost", told)


def test_only_the_lowest_dice_are_called_the_low_ones():
    triple = '[[box]]\nname = "Low triple"\nneeds = "AAA"\npays = "20-sum"\nfirst_roll = 10'
    rules, called_low = read_rules(rule_file(f'[[box]]\nname = "Low"\npays = "30-sum"\n{triple}')), 0
    for hand in rules.cup.hands:
        advice = advise(Position.of(hand, rolls_left=1, card=Card.of(rules, open="low,low-triple,fives")))
        if any("the low di" in explain(advice, other.move).text for other in advice.moves[1:4]):
            called_low += 1
            hold = advice.moves[0].move.dice
            assert hold == hand[: len(hold)]
    assert called_low


def test_where_boxes_come_in_order_nothing_is_said_of_choosing_another(yahtzee):
    rules = read_rules(rule_file('based_on = "yahtzee"\norder = "bottom-up"'))
    told = yahtzee("advise 23456 --rules ours --filled chance,y --rolls-left 1").out
    lessons = " ".join(skill.why for skill in skills_under(rules).values())
    assert not re.search("other box|several boxes|upper box is open", told + lessons)
