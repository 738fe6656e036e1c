"""The engine's figures."""

import json
import os
import resource
from random import Random
from statistics import median, quantiles
from unittest.mock import patch

from advisor import Card, advise
from advisor.advice.moves import expected_score, points_turn
from advisor.advice.plans import make_plan
from advisor.learn.review import review
from advisor.rules.rule_sets import RULES, YAHTZEE
from advisor.solver import cache
from advisor.solver.points import bonus_table, points_table, solve_points
from advisor.solver.states import states_of
from tests.benchmark.figures import Figure, afresh, command, seconds, spread
from tests.support.games import new, played, random_position
from yahtzee_tui.text.advice import reason_wordings

_PEER_VARIANTS = {"yahtzee": "american+forced-joker", "yatzy": "yatzy-scandinavian"}
_RUNS = 5
_GAMES = 12


def _peer_seconds(rules):
    import yatzy_solver

    return seconds(yatzy_solver.Solver.build, yatzy_solver.Variant(_PEER_VARIANTS[rules]))


def _solve_seconds(rules):
    """The solve alone: another rule set's has loaded the kernel."""
    solve_points(RULES["yahtzee-plain"])
    return seconds(solve_points, RULES[rules])


def _first_ever(words, **environment):
    """With no table and no compiled code on disk."""
    with patch.dict(os.environ, environment):
        return command(words, cold=True)


def _with_code_but_no_tables(words):
    for table in cache.folder().glob("*.table"):
        table.unlink()
    return command(words)


def points():
    for rules in _PEER_VARIANTS:
        # Taking turns gives both sides the same share of the machine's bad moments.
        rounds = [
            (
                afresh(_peer_seconds, rules),
                afresh(_solve_seconds, rules),
                _first_ever(f"advise 11236 --rules {rules}"),
                _first_ever(f"advise 11236 --rules {rules}", NUMBA_DISABLE_JIT="1").seconds,
            )
            for _ in range(_RUNS)
        ]
        peer, solves, runs, plain = zip(*rounds, strict=True)
        first = [run.seconds for run in runs]
        for what, ours, aim in (("solve", solves, 15), ("first advise", first, 4.7)):
            beside = f"{spread(ours)}; peer {spread(peer)}"
            yield Figure(
                f"{rules}: {what}, peer's time / ours", median(peer) / median(ours), "×", None, aim, beside
            )
        beside = f"{spread(first)}; NumPy alone {spread(plain)}"
        yield Figure(
            f"{rules}: first advise / NumPy alone", median(first) / median(plain), "×", 1, beside=beside
        )
        yield Figure(f"{rules}: first advise, memory", max(run.megabytes for run in runs), "MB", 300)


def _rules_seconds(name):
    """With the loading of the kernel, where that is used."""
    return seconds(solve_points, RULES[name])


def rule_sets():
    times = {name: afresh(_rules_seconds, name) for name, rules in RULES.items() if rules.dice <= 5}
    slowest = max(times, key=times.get)
    beside = f"{slowest}; {spread(times.values())}"
    yield Figure("a rule set of up to five dice, slowest solve", times[slowest], "s", 2, beside=beside)
    run = _first_ever("advise --rules maxi-yatzy")
    yield Figure("maxi-yatzy: first advise", run.seconds, "s", 60)
    yield Figure("maxi-yatzy: first advise, memory", run.megabytes, "MB", 1000)
    run = command("advise 666661 --rolls-left 0 --rules maxi-yatzy")
    yield Figure("maxi-yatzy: then a reason about the bonus", run.seconds, "s", 1)


def _whole_advice(position):
    points_turn.cache_clear()
    advice = advise(position)
    return advice.odds, reason_wordings(advice, None)


def advice():
    bonus_table(YAHTZEE)
    rng = Random(1)
    _whole_advice(random_position(YAHTZEE, rng))
    times = [1000 * seconds(_whole_advice, random_position(YAHTZEE, rng)) for _ in range(500)]
    yield Figure(
        "moves, odds and reason, 95th percentile",
        quantiles(times, n=20)[-1],
        "ms",
        15,
        beside=spread(times, "ms"),
    )


def _goal_cost(open_boxes, seed):
    game = played(new("Ana,Ben", seed=str(seed)), open_boxes=open_boxes)
    goal = round(expected_score(game.card)) + 30
    return seconds(make_plan, game, goal), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def goals():
    memory = []
    for open_boxes, limit in ((7, 0.5), (9, 2)):
        times, sizes = zip(*(afresh(_goal_cost, open_boxes, seed) for seed in range(_GAMES)), strict=True)
        memory += sizes
        beside = f"{spread(times)}; {sum(time <= limit for time in times)} of {_GAMES} within the aim"
        yield Figure(f"target, {open_boxes} boxes open, slowest", max(times), "s", limit, beside=beside)
    yield Figure("those solves, memory", max(memory), "MB", 1000)


def empty_card():
    peer = afresh(_peer_seconds, "yahtzee")
    for what, words, key, times, megabytes in (
        ("target 300", "advise --target 300", "value", 2, 500),
        ("distribution", "distribution", "mean", 1, 400),
    ):
        first = _first_ever(f"{words} --json")
        for when, run in (("first", first), ("cold", _with_code_but_no_tables(f"{words} --json"))):
            beside = f"{run.seconds:.3g} s; peer {peer:.3g} s; {key} {json.loads(run.out)[key]:.5f}"
            yield Figure(f"{when} {what}, our time / peer's", run.seconds / peer, "×", times, beside=beside)
            yield Figure(f"{when} {what}, memory", run.megabytes, "MB", megabytes)


def _review_seconds(seed):
    game = played(new("Ana,Ben,Cy,Di", seed=str(seed)), "casual")
    points_table(YAHTZEE)
    states_of(YAHTZEE)
    return seconds(review, game)


def games():
    best = expected_score(Card.of())
    times = [afresh(_review_seconds, seed) for seed in range(_RUNS)]
    yield Figure("four-player review, slowest", max(times), "s", 0.5, beside=spread(times))
    run = command("simulate --bot perfect --games 100000 --seed 1 --json")
    sample = json.loads(run.out)
    yield Figure("100,000 perfect games", run.seconds, "s", 15)
    beside = f"mean {sample['mean']:.2f}; optimum {best:.2f}"
    yield Figure(
        "their mean's distance, in standard errors",
        abs(sample["mean"] - best) / sample["error"],
        "",
        3,
        beside=beside,
    )
