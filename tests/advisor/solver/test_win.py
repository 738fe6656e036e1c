from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest

from advisor import Card, Hold, Position, advise, distribution
from advisor.advice.moves import table_adviser
from advisor.bots.players import bot_move, strategy_of
from advisor.rules.rule_sets import read_rules
from advisor.solver.win import plan as win_plan
from advisor.solver.win.chances import TurnChances
from advisor.solver.win.matchup import Matchup, Strategy
from advisor.solver.win.plan import reach_of, win_table
from tests.support.games import new, played
from tests.support.random_rules import random_rules
from tests.support.slow import SlowGame
from tests.support.slow_duel import SlowDuel

PERSON, TO_WIN = Strategy(), Strategy(to_win=True)


def finished(score):
    return Card(Card.of().rules, frozenset(), score=score)


def share(mine, rivals):
    return Fraction(mine >= max(rivals), 1 + rivals.count(mine))


def among_people(*cards, mover=0):
    return Matchup(cards, (PERSON,) * len(cards), mover)


def chances(matchup):
    return TurnChances(matchup).chances(Position(matchup.card)).chances


def adviser_for(matchup, reach=None):
    return table_adviser(win_table(matchup, reach or reach_of(matchup)))


@pytest.mark.parametrize("mover", range(3))
def test_win_chances_match_counting_every_outcome(mover):
    cards = [Card.of(open=boxes) for boxes in ("sixes", "threes,full-house", "sixes")]
    expected = np.zeros(3)
    for outcome in product(*(distribution(card).chances.items() for card in cards)):
        scores, each = zip(*outcome, strict=True)
        expected += [np.prod(each) * share(scores[at], scores[:at] + scores[at + 1 :]) for at in range(3)]
    result = TurnChances(among_people(*cards, mover=mover)).chances(Position(cards[mover]))
    assert (result.chances, result.error) == (pytest.approx(tuple(expected)), 0)


def test_only_a_decided_game_has_certain_chances():
    last = Card.of(open="ones,twos")
    assert chances(among_people(last, finished(200), finished(200))) == pytest.approx(
        (0, 0.5, 0.5), abs=1e-15
    )
    assert chances(among_people(last, finished(300))) == (0, 1)
    assert all(0 < chance < 1 for chance in chances(among_people(last, finished(14))))


@pytest.mark.parametrize(
    ("box", "rivals"), [("chance", (22, 22, 10)), ("fours", (12,)), ("large-straight", (40, 39))]
)
def test_the_last_turn_for_the_win_is_the_true_optimum(box, rivals):
    card = Card.of(open=box, yahtzee_scored=True)
    adviser = adviser_for(among_people(card, *map(finished, rivals)))
    slow = SlowGame(lambda score: share(score, rivals))
    for dice, left in product(("44456", "12346", "44444"), range(3)):
        position = Position.of(dice, rolls_left=left, card=card)
        for ranked in adviser(position).moves:
            assert ranked.value == pytest.approx(float(slow.move(position, ranked.move)), abs=1e-12)


def test_playing_a_whole_card_against_spreads_matches_the_slow_way():
    card, rival = Card.of(open="twos,full-house"), Card.of(open="chance")
    theirs = distribution(rival).chances
    slow = SlowGame(
        lambda score: sum(chance * float(share(score, (final, 3))) for final, chance in theirs.items())
    )
    matchup = among_people(card, rival, finished(3))
    assert reach_of(matchup) == "card"
    assert adviser_for(matchup)(Position(card)).value == pytest.approx(slow.card(card))


def test_cutting_the_tails_moves_no_chance(monkeypatch):
    game = played(new("A,B", seed="4"), "club", 6).move(Hold(()))
    cut = adviser_for(among_people(*game.cards), "card")(game.position)
    monkeypatch.setattr(win_plan, "_UNCUT_UP_TO", 13)
    whole = adviser_for(among_people(*game.cards), "card")(game.position)
    assert {m.move: m.value for m in cut.moves} == pytest.approx(
        {m.move: m.value for m in whole.moves}, abs=2e-6
    )


def test_seeing_further_never_lowers_the_chance():
    matchup = among_people(*played(new("A,B", seed="2"), "club", 4).cards)
    turn, card = (adviser_for(matchup, reach)(Position(matchup.card)).value for reach in ("turn", "card"))
    assert chances(matchup)[0] < turn < card
    assert chances(replace(matchup, strategies=(TO_WIN, PERSON)))[0] == pytest.approx(turn)


def last_turns(rules, seed, turns):
    """Two cards at the start of a round, with scores so close that the win is open."""
    first, second = played(new("A,B", rules, str(seed)), "casual", min(turns, len(rules.boxes))).cards
    level = max(first.score, second.score) + 3
    return replace(first, score=level), replace(second, score=level + Random(seed).randint(-3, 3))


def assert_advice_is_the_duels(cards, strategies, slow, rng):
    seat = int(len(cards[1].open) > len(cards[0].open))
    adviser, rules = adviser_for(Matchup(cards, strategies, seat)), cards[0].rules
    assert adviser(Position(cards[seat])).value == pytest.approx(abs(seat - slow.start(cards)), abs=1e-9)
    for left in range(rules.rolls):
        position = Position(cards[seat], rng.choice(rules.cup.hands), left)
        for ranked in adviser(position).moves:
            expected = abs(seat - slow.of(cards, seat, position, ranked.move))
            assert ranked.value == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("seed", range(8))
def test_the_endgame_is_the_true_optimum_under_random_rules(seed):
    rng = Random(seed)
    cards = last_turns(random_rules(rng, most_dice=2, most_rolls=3), seed, 2)
    slow = SlowDuel(None, None)
    assert_advice_is_the_duels(cards, (PERSON, PERSON), slow, rng)
    assert chances(Matchup(cards, (TO_WIN, TO_WIN), 0))[0] == pytest.approx(slow.start(cards), abs=1e-7)
    if len(cards[0].open) == 2:
        dice = rng.choice(cards[0].rules.cup.hands)
        box = cards[0].legal_boxes(dice)[0]
        assert_advice_is_the_duels(
            (cards[0].after(box, cards[0].entry(box, dice)), cards[1]), (PERSON, PERSON), slow, rng
        )


@pytest.mark.slow
def test_the_endgame_is_the_true_optimum_with_five_dice():
    rules = "yahtzee-plain"
    cards = Card.of(rules, open="full-house,large-straight"), Card.of(rules, open="small-straight,yahtzee")
    assert_advice_is_the_duels(cards, (PERSON, PERSON), SlowDuel(None, None), Random(1))


def test_the_endgame_expects_a_bot_to_play_as_it_does():
    rules = read_rules("crag")
    cards = last_turns(rules, 3, 2)
    slow = SlowDuel(None, lambda cards, seat, position: bot_move("casual", position))
    assert_advice_is_the_duels(cards, (PERSON, strategy_of("casual", rules)), slow, Random(1))


def test_the_endgames_chances_count_a_person_as_playing_for_points_against_a_shark():
    rules = read_rules("crag")
    cards = last_turns(rules, 3, 1)
    slow = SlowDuel(lambda cards, seat, position: advise(position).moves[0].move, None)
    matchup = Matchup(cards, (PERSON, strategy_of("shark", rules)), 0)
    assert chances(matchup)[0] == pytest.approx(slow.start(cards))
