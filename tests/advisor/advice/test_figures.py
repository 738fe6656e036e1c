"""Whatever a reason says with a number is true, under any rules."""

import re
from random import Random

import pytest

from advisor import Card, Position, SoloGame, advise
from advisor.rules.rule_sets import read_rules
from tests.advisor.advice.claims import CLAIMS, check_figures
from tests.advisor.advice.reading import required_reason
from tests.support.random_rules import position_in_play, random_rules


def positions(rules, rng, games, others):
    """From well-played games, and from cards filled at random."""
    for _ in range(games):
        game = SoloGame.of(rules, seed=rng.random())
        while not game.over:
            yield game.position
            game = game.play(advise(game.position).moves[0].move)
    for _ in range(others):
        yield position_in_play(rules, rng, alike=0.15)


def checked(position, rng):
    advice, made = advise(position), set()
    for against in (None, rng.choice(advice.moves[:5]).move, rng.choice(advice.moves).move):
        if reason := required_reason(advice, against):
            made |= check_figures(advice, reason)
            assert_suits_the_rules(position.card.rules, "\n".join(reason.wordings))
    return made


def assert_suits_the_rules(rules, text):
    foreign = {
        "upper bonus|pace": not rules.upper_bonus,
        "five (fresh )?dice": rules.dice < 5,
        "Yahtzee": not rules.name.startswith("yahtzee"),
        "straight": not any("straight" in box.name or box.runs for box in rules.boxes),
        "joker": rules.joker == "none",
        r"usual|\b[Aa]n? (Box|All)|[Oo]ne (\w+ )?dice|None|\d\. \d": True,
    }
    assert not [words for words, barred in foreign.items() if barred and re.search(words, text)], text


@pytest.mark.slow
def test_every_kind_of_figure_is_met_and_is_true():
    rng, made = Random(1), set()
    for rules in [read_rules("yahtzee"), *(random_rules(rng, most_dice=4) for _ in range(40))]:
        for position in positions(rules, rng, 3, 60 if rules.name == "yahtzee" else 6):
            made |= checked(position, rng)
    # Random positions seldom play for a joker.
    made |= checked(Position.of("44442", card=Card.of(open="1s,fh", upper=20, yahtzee_scored=False)), rng)
    assert not {check.__name__ for check in CLAIMS.values()} - {check.__name__ for check in made}


def test_figures_under_random_rules():
    rng, made = Random(3), set()
    for rules in (random_rules(rng, most_dice=5) for _ in range(12)):
        made.update(*(checked(position, rng) for position in positions(rules, rng, 1, 4)))
    assert len(made) >= 15


@pytest.mark.slow
@pytest.mark.parametrize("name", ["yatzy", "kniffel", "yacht", "yacht-classic", "yatzy-forced", "crag"])
def test_figures_under_the_built_in_rules(name):
    rng = Random(2)
    assert len(set().union(*(checked(each, rng) for each in positions(read_rules(name), rng, 1, 25)))) >= 10
