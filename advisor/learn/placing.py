"""How many steps of the course a game shows that its player knows."""

from collections import defaultdict
from statistics import fmean

from ..advice.moves import for_points
from ..bots.pocket.pages import pocket_page, steps_of
from ..rules.rule_sets import Rules
from .review import Ledger

_KEPT = 0.7
"""The share of a step's decisions that must be right."""


def steps_shown(ledger: Ledger, rules: Rules) -> int:
    """Count the steps before the first that was broken.

    Of those just before it that never came up, half count.
    """
    tests = _tests(ledger, rules)
    count = len(steps_of(rules))
    broken = min((step for step, results in tests.items() if fmean(results) < _KEPT), default=count + 1)
    kept = max((step for step in tests if step < broken), default=0)
    return (kept + broken) // 2


def _tests(ledger: Ledger, rules: Rules) -> dict[int, list[bool]]:
    """Return, for each step, whether the player got right each decision that the step settles."""
    pages = [pocket_page(rules, step) for step in range(len(steps_of(rules)) + 1)]
    tests = defaultdict(list)
    for decision in ledger.own_decisions:
        moves = [page.follow(decision.position).move for page in pages]
        step = max((at + 1 for at, move in enumerate(moves) if move != moves[-1]), default=0)
        if not step or decision.served is not None:
            continue
        advice = for_points(decision.position)
        with_it, without = advice.of(moves[-1]).cost, advice.of(moves[step - 1]).cost
        if decision.tried == moves[-1]:
            tests[step].append(True)
        elif with_it < without:
            tests[step].append(decision.tried_cost < (with_it + without) / 2)
    return tests
