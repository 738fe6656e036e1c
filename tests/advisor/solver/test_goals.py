from fractions import Fraction
from random import Random

import numpy as np
import pytest

from advisor import Card, Hold, MalformedError, Position, Score, advise, distribution
from advisor.advice.moves import table_adviser, target_adviser
from advisor.advice.plans import make_plan
from advisor.bots.players import play_bot
from advisor.progress import quiet
from advisor.solver import goals, spreads
from advisor.solver.goals import GoalTable, Payoff, target_table
from advisor.solver.spreads import Spreads
from advisor.solver.work import Chunks
from tests.support.games import new, played
from tests.support.slow import SlowGame


@pytest.mark.parametrize(
    ("rules", "fraction"),
    [
        ("yahtzee-plain", "496378796430055471/63968148067341828096"),
        ("yatzy", "496378796430055471/63968148067341828096"),
        ("yahtzee", "1847164239241667/222111625233825792"),
    ],
)
def test_the_62_point_endgame(rules, fraction):
    assert str(advise(Position.of(card=Card.of(rules, open="threes,yahtzee")), target=62).exact) == fraction


@pytest.mark.parametrize(
    ("dice", "threes", "chance", "fives", "lesser"),
    [("12355", (3,), 0.0047521, (5, 5), 0.0033509), ("33555", (3, 3), 0.0119320, (5, 5, 5), 0.0097713)],
)
def test_its_two_holds(dice, threes, chance, fives, lesser):
    advice = advise(Position.of(dice, card=Card.of("yahtzee-plain", open="threes,yahtzee")), target=62)
    assert (advice.moves[0].move, advice.value) == (Hold(threes), pytest.approx(chance, abs=5e-8))
    assert advice.of(Hold(fives)).value == pytest.approx(lesser, abs=5e-8)


@pytest.mark.parametrize(
    ("card", "dice", "target", "move", "fraction"),
    [
        (Card.of(open="yahtzee,chance"), "11112", 40, Hold((1, 1, 1, 1)), "91838417/272097792"),
        (Card.of("yahtzee-plain", open="chance"), "44456", 23, Score("chance"), "1"),
        (Card.of("yahtzee-plain", open="chance"), "44456", 24, Hold((5, 6)), "761/1296"),
    ],
)
def test_small_endgames(card, dice, target, move, fraction):
    best = advise(Position.of(dice, card=card), target=target).moves[0]
    assert (best.move, str(best.exact)) == (move, fraction)


@pytest.mark.thorough
@pytest.mark.parametrize(("target", "chance"), [(200, 0.91076), (300, 0.17602)])
def test_targets_from_an_empty_card(target, chance):
    assert advise(Position.of(), target=target).value == pytest.approx(chance, abs=1e-5)


@pytest.mark.slow
def test_a_large_target_from_an_empty_card_is_what_numpy_finds_in_double_precision(engine, home, monkeypatch):
    """Crag takes the path of the official rules: single precision, the kernel, and tables on disk."""
    monkeypatch.setattr(goals, "_DISK_CACHE_LANES", goals._DOUBLE_PRECISION_LANES)
    monkeypatch.setattr(goals, "_DISK_CACHE_STATES", 0)
    position = Position(Card.of("crag"))
    with engine("kernel"):
        chance = advise(position, target=170).value
    assert len(list((home / "cache").glob("target-*"))) == 1
    monkeypatch.setattr(goals, "_DOUBLE_PRECISION_LANES", 10**9)
    with engine("numpy"):
        plain = table_adviser(GoalTable(position.card, Payoff(170)).solve())(position).value
    assert distribution(position.card).at_least(170) < plain == pytest.approx(chance, abs=2e-6)


def test_exact_chances_match_the_slow_way(rules):
    position = Position.of(
        "55556", card=Card.of(rules, open="fives,full-house", upper=45, yahtzee_scored=True)
    )
    slow = SlowGame(lambda score: Fraction(score >= 78))
    for ranked in advise(position, target=78).moves:
        assert ranked.exact == slow.move(position, ranked.move)


@pytest.mark.parametrize("double_precision", [10**9, 0])
def test_a_solved_table_serves_the_rest_of_the_game_as_the_exact_way_would(
    rules, double_precision, monkeypatch
):
    monkeypatch.setattr(goals, "_DOUBLE_PRECISION_LANES", double_precision)
    rng = Random(2)
    for seed in range(8):
        root = played(new(rules=rules, seed=str(seed)), "club", 5)
        target = root.card.score + rng.randint(20, 190)
        adviser, game = table_adviser(target_table(root.card, target)), root
        while not game.over:
            if len(game.card.open) <= 3:
                fast, exact = adviser(game.position), advise(game.position, target=target)
                assert fast.value == pytest.approx(exact.value, abs=2e-6)
                assert (fast.value == 0, fast.value == 1) == (exact.exact == 0, exact.exact == 1)
            # Five alike now and then, so that the lanes for Yahtzee bonuses are visited.
            lucky = not game.dice and rng.random() < 0.3
            game = (
                game.roll(frozenset(), fallen=(rng.randint(1, 6),) * 5) if lucky else play_bot(game, "casual")
            )


@pytest.mark.parametrize(("target", "chance"), [(0, 1), (5, 1), (420, 0), (9999, 0)])
def test_where_chances_tie_the_ranking_is_by_points(target, chance):
    position = Position.of("11236", card=Card.of("yahtzee-plain", open="ones,twos,sixes,fh,chance"))
    advice = advise(position, target=target)
    assert {ranked.value for ranked in advice.moves} == {chance}
    assert [ranked.move for ranked in advice.moves] == [ranked.move for ranked in advise(position).moves]


def test_a_near_certainty_is_not_a_certainty(monkeypatch):
    monkeypatch.setattr(goals, "_DOUBLE_PRECISION_LANES", 0)
    card = Card.of(open="ones,twos,threes,fours,fives,sixes")
    assert advise(Position.of(card=card), target=1).value > 0.999999
    assert 0.999999 < advise(Position.of(card=card), target=8).value < 1


@pytest.mark.parametrize("target", [-5, 10**12])
def test_an_absurd_target_is_refused(target):
    with pytest.raises(MalformedError, match="0 to 9999"):
        advise(Position.of(), target=target)


def test_a_long_result_is_cached_and_serves_later_turns(cold_cache, home, monkeypatch):
    monkeypatch.setattr(goals, "_DOUBLE_PRECISION_LANES", 0)
    monkeypatch.setattr(goals, "_DISK_CACHE_LANES", 0)
    monkeypatch.setattr(goals, "_DISK_CACHE_STATES", 0)
    early = played(new(), "club", 6)
    late, target = played(early, "club", 4), early.card.score + 110
    expected = target_adviser(early.card, target)(late.position).value
    cold_cache()
    monkeypatch.delattr(GoalTable, "solve")
    monkeypatch.delattr(goals, "bounds")
    assert make_plan(late, target).advise(late.position).value == expected
    assert len(list((home / "cache").glob("target-*"))) == 1


@pytest.mark.slow
def test_the_published_distribution():
    spread = distribution(Card.of("yahtzee-free-joker"))
    assert (spread.mean, spread.sd) == (pytest.approx(254.5896, abs=1e-4), pytest.approx(59.61, abs=0.01))
    assert (spread.median, spread.upper_bonus) == (248, pytest.approx(0.6812, abs=1e-4))
    assert [spread.at_least(score) for score in (200, 250, 300)] == pytest.approx(
        [0.8636, 0.4837, 0.1433], abs=1e-4
    )
    assert sum(chance**2 for chance in spread.chances.values()) == pytest.approx(0.0068, abs=1e-4)


def test_a_distribution_has_the_solvers_mean(rules):
    for open_boxes in (0, 1, 4, 7):
        card = played(new(rules=rules), "club", open_boxes).card
        spread = distribution(card)
        assert sum(spread.chances.values()) == pytest.approx(1)
        assert spread.mean == pytest.approx(advise(Position(card)).value, abs=1e-6)


def test_reusing_spent_rows_changes_no_distribution(engine, monkeypatch):
    card = Card.of(open="ones,fours,sixes,full-house,yahtzee,chance", upper=30)
    whole = Spreads.solve(card, None, quiet)
    monkeypatch.setattr(spreads, "_KEPT_IN_MEMORY", 0)
    monkeypatch.setattr(spreads, "_CHUNKS_A_BATCH", 1)
    monkeypatch.setattr(spreads, "NUMPY_CHUNKS", Chunks(8, 2))
    with engine("numpy"):
        top = Spreads.solve(card, None, quiet)
    assert (top.covers(card, 1), top.covers(card, 2)) == (True, False)
    np.testing.assert_allclose(top.cells, whole.cells[: len(top.cells)], rtol=1e-12)


def test_the_distribution_of_a_last_upper_box_is_binomial():
    spread = distribution(Card.of("yahtzee-plain", open="sixes", upper=45))
    hit = 1 - (5 / 6) ** 3
    binomial = [
        ways * hit**count * (1 - hit) ** (5 - count) for count, ways in enumerate((1, 5, 10, 10, 5, 1))
    ]
    assert spread.chances == pytest.approx(dict(zip((0, 6, 12, 53, 59, 65), binomial, strict=True)))
    assert spread.upper_bonus == pytest.approx(sum(binomial[3:]))


def test_a_payoff_that_rises_evenly_is_play_for_points():
    card = Card.of(open="ones,sixes,yahtzee,chance", upper=44)
    table = GoalTable(card, Payoff(0, tuple(score / 600 for score in range(600)))).solve()
    assert table_adviser(table)(Position(card)).value * 600 == pytest.approx(advise(Position(card)).value)
