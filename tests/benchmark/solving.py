"""The engine's figures."""

import json
import resource
from random import Random
from statistics import median, quantiles

from advisor import Card, advise
from advisor.advice.moves import expected_score, points_turn
from advisor.advice.plans import make_plan
from advisor.learn.review import review
from advisor.rules.rule_sets import RULES, YAHTZEE
from advisor.solver.distribution import bonus_table
from advisor.solver.points import points_table, solve_points
from advisor.solver.states import states_of
from tests.benchmark.figures import Figure, afresh, command, seconds, spread
from tests.support.games import new, played, random_position
from yahtzee_tui.text.advice import verdict

_PEER_VARIANTS = {"yahtzee": "american+forced-joker", "yatzy": "yatzy-scandinavian"}
_RUNS = 5
_GAMES = 12


def _peer_seconds(rules):
    import yatzy_solver

    return seconds(yatzy_solver.Solver.build, yatzy_solver.Variant(_PEER_VARIANTS[rules]))


def _solve_seconds(rules):
    return seconds(solve_points, RULES[rules])


def points():
    for rules in _PEER_VARIANTS:
        # Taking turns gives both sides the same share of the machine's bad moments.
        rounds = [
            (
                afresh(_peer_seconds, rules),
                afresh(_solve_seconds, rules),
                command(f"advise 11236 --rules {rules}", cold=True),
            )
            for _ in range(_RUNS)
        ]
        peer, solves, runs = zip(*rounds, strict=True)
        for what, ours, aim in (("solve", solves, 2), ("cold advise", [run.seconds for run in runs], 4)):
            beside = f"{spread(ours)}; peer {spread(peer)}"
            yield Figure(
                f"{rules}: {what}, peer's time / ours", median(peer) / median(ours), "×", None, aim, beside
            )
        yield Figure(f"{rules}: cold advise, memory", max(run.megabytes for run in runs), "MB", 300)


def _whole_advice(position):
    points_turn.cache_clear()
    advice = advise(position)
    return advice.odds, verdict(advice, None, None)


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


def _goal_cost(open_boxes, seed, to_win):
    game = played(new("Ana,Ben", seed=str(seed)), open_boxes=open_boxes)
    goal = "win" if to_win else round(expected_score(game.card)) + 30
    return seconds(make_plan, game, goal), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def goals():
    memory = []
    for open_boxes, limit in ((7, 0.5), (9, 2)):
        for name in ("target", "win"):
            costs = [afresh(_goal_cost, open_boxes, seed, name == "win") for seed in range(_GAMES)]
            times, sizes = zip(*costs, strict=True)
            memory += sizes
            beside = f"{spread(times)}; {sum(time <= limit for time in times)} of {_GAMES} within the aim"
            yield Figure(f"{name}, {open_boxes} boxes open, slowest", max(times), "s", limit, beside=beside)
    yield Figure("those solves, memory", max(memory), "MB", 1000)


def empty_card():
    peer = afresh(_peer_seconds, "yahtzee")
    run = command("advise --target 300 --json", cold=True)
    beside = f"{run.seconds:.3g} s; peer {peer:.3g} s; chance {json.loads(run.out)['value']:.5f}"
    yield Figure("cold target 300, our time / peer's", run.seconds / peer, "×", 15, beside=beside)
    yield Figure("cold target 300, memory", run.megabytes, "MB", 1000)
    run = command("distribution --json", cold=True)
    yield Figure("cold distribution", run.seconds, "s", 30)
    yield Figure("cold distribution, memory", run.megabytes, "MB", 1000)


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
