from dataclasses import replace
from itertools import pairwise
from math import sqrt
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from advisor import Card, IllegalError, Position
from advisor.bots.players import bot_move, simulate
from advisor.bots.pocket.conditions import bits
from advisor.bots.pocket.page import Rule
from advisor.bots.pocket.pages import has_pocket, pocket_page, steps_of
from advisor.bots.pocket.player import NO_FIT, fits, page_table, pocket_mean, step_means
from advisor.rules.rule_sets import RULES, YAHTZEE
from advisor.solver.states import states_of
from docs.development import pocket_search
from tests.support.games import CLASSIC, YATZY, random_position
from yahtzee_tui.text.pocket import pocket_lines

from .reader import Reader, kept

FREE_JOKER = RULES["yahtzee-free-joker"]


def reader(rules, step=None):
    return Reader("\n".join(map(str, pocket_lines(rules, 0, 200, step))))


def test_a_page_is_twelve_short_rules_and_a_whole_number_for_each_box(rules):
    page = pocket_page(rules)
    sentences = [sentence for part in page.parts(rules) for sentence in part.sentences]
    assert len(sentences) <= 12
    assert max(len(sentence.split()) for sentence in sentences) <= 22
    assert [type(par) for par in page.pars] == [int] * len(rules.boxes)
    last = page.keeping[-1]
    assert not last.when
    assert NO_FIT not in fits(last, rules, np.arange(len(rules.cup.hands)), np.array(0))


def test_the_bot_does_what_the_printed_page_says(rules):
    rng, person = Random(1), reader(rules)
    for number in range(400):
        position = random_position(rules, rng, five_alike=number % 4 == 0)
        assert bot_move("pocket", position) == person.move(position.card, position.dice, position.rolls_left)


@pytest.mark.parametrize("rules", [YAHTZEE, YATZY], ids=lambda rules: rules.name)
@pytest.mark.parametrize("step", range(1, 11))
def test_so_does_each_steps_player_in_one_position_or_in_many_at_once(rules, step):
    rng, person, page = Random(step), reader(rules, step), pocket_page(rules, step)
    for number in range(60):
        position = random_position(rules, rng, five_alike=number % 4 == 0)
        move, followed = person.move(position.card, position.dice, position.rolls_left), page.follow(position)
        assert move == followed.move == bot_move(f"pocket {step}", position)
        sentence = page.sentences(rules)[followed.number - 1]
        assert (
            kept(sentence, position.dice, position.card) is not None if followed.rule else "Fill" in sentence
        )


def test_a_step_adds_one_rule_or_the_pars(rules):
    pages = [pocket_page(rules, step) for step in range(len(steps_of(rules)) + 1)]
    for before, after in pairwise(pages):
        assert set(before.keeping) <= set(after.keeping)
        assert len(after.keeping) - len(before.keeping) + (after.pars != before.pars) == 1
    assert pages[-1] == pocket_page(rules)


@pytest.mark.parametrize("step", [1, 2, 5])
def test_a_steps_mean_on_a_small_card_is_that_of_a_slow_recursion(step):
    card = Card.of(open="fours, full house, large straight", upper=51, yahtzee_scored=True)
    fast = page_table(pocket_page(YAHTZEE, step), card)[states_of(YAHTZEE).of(card)]
    assert fast == pytest.approx(reader(YAHTZEE, step).to_come(card), abs=1e-9)


@pytest.mark.slow
def test_each_steps_mean_is_its_players_and_the_early_ones_carry_most():
    means = step_means(YAHTZEE)
    assert (means == sorted(means), means[4] >= 239, means[-1] >= 246) == (True, True, True)
    for step, mean in enumerate(means, 1):
        scores = simulate(f"pocket {step}", YAHTZEE, 6000, seed=step).scores
        assert scores.mean() == pytest.approx(mean, abs=3 * scores.std() / sqrt(len(scores)))


@pytest.mark.parametrize("rules", [YAHTZEE, YATZY], ids=lambda rules: rules.name)
def test_every_rule_that_the_search_can_write_means_what_it_says(rules):
    rng, keeps = Random(2), pocket_search.all_keeps()
    cards = [
        Card(rules, frozenset(box.name for box in rules.boxes if rng.random() < 0.6)) for _ in rules.cup.hands
    ]
    opens = np.array([bits(rules, card.open_boxes) for card in cards])
    plain_rules = map(Rule, keeps)
    with_signs = (Rule(keeps[0], (sign,)) for sign in pocket_search.all_signs(rules))
    for rule in (*plain_rules, *with_signs, *pocket_page(rules).keeping):
        rows, sentence = fits(rule, rules, np.arange(len(rules.cup.hands)), opens), rule.sentence(rules)
        for hand, card, row in zip(rules.cup.hands, cards, rows, strict=True):
            hold = kept(sentence, hand, card)
            assert (hold is None) if row == NO_FIT else (tuple(hold) == rules.cup.holds[row]), (
                sentence,
                hand,
            )


@pytest.mark.parametrize(
    "card",
    [
        Card.of(open="fours, full house, large straight", upper=51, yahtzee_scored=True),
        Card.of(FREE_JOKER, open="sixes, small straight, yahtzee", upper=45),
        Card.of("yahtzee-plain", open="ones, threes, 3k", upper=54),
        Card.of(YATZY, open="fives, two pairs, small straight", upper=50),
    ],
    ids=CLASSIC,
)
def test_the_mean_on_a_small_card_is_that_of_a_slow_recursion(card):
    fast = page_table(pocket_page(card.rules), card)[states_of(card.rules).of(card)]
    assert fast == pytest.approx(reader(card.rules).to_come(card), abs=1e-9)


@pytest.mark.slow
def test_the_mean_beats_the_published_pages_and_simulation_agrees():
    mean, scores = pocket_mean(FREE_JOKER), simulate("pocket", FREE_JOKER, 20_000, seed=1).scores
    assert 246 < mean < 254.59
    assert scores.mean() == pytest.approx(mean, abs=3 * scores.std() / sqrt(len(scores)))


def test_other_rules_are_told_that_there_is_no_page(rules):
    changed = replace(rules, upper_bonus=20)
    assert (has_pocket(rules), has_pocket(changed)) == (True, False)
    with pytest.raises(IllegalError, match="no pocket strategy for these rules"):
        pocket_mean(changed)
    with pytest.raises(IllegalError, match="no pocket strategy for these rules"):
        bot_move("pocket", Position.of("12346", card=Card.of(changed)))


@pytest.mark.slow
def test_the_search_finds_a_page_that_suits_a_small_card():
    card = Card.of(FREE_JOKER, open="large straight, chance")
    effort = ["--rounds", "2", "--games", "200", "--shakes", "1"]
    ran = CliRunner().invoke(pocket_search.main, ["--open", ",".join(card.open), *effort])
    assert ran.exit_code == 0
    assert float(ran.stdout.split()[-1]) > reader(FREE_JOKER).to_come(card)
