"""What is too large to solve. Asking is cheap, and a solve that is too large is refused before it starts."""

from ..errors import IllegalError
from ..rules.card import Card
from ..rules.rule_sets import Rules
from .options import most_points
from .states import states_after, states_of

MAX_STATES = 40_000_000
"""The most states that are solved. Their table takes 320 MB."""
MAX_TURNS = 150_000_000
"""The most work that is done, in the units of `effort`. Maxi Yatzy takes a third of this."""
MAX_CELLS = 600_000_000
"""The most states times scores that a spread may have. Only about a fifth of them ever take memory."""


class TooLargeError(IllegalError):
    """The question is a fair one, but answering it would take too long or too much memory."""


def effort(rules: Rules) -> float:
    """Return the work in one turn, where that of five dice and three rolls is 1."""
    return len(rules.cup.holds) / 462 * rules.rolls / 3


def most_to_come(card: Card) -> int:
    """Return an upper bound on the points that can still be scored."""
    rules = card.rules
    boxes = zip(rules.boxes, most_points(rules), strict=True)
    return rules.upper_bonus + sum(most + rules.yahtzee_bonus for box, most in boxes if box.name in card.open)


def can_solve(rules: Rules) -> bool:
    """Whether there is advice under these rules: best play for points, and the chance of the upper bonus."""
    states = states_of(rules).count
    return states <= MAX_STATES and states * effort(rules) <= MAX_TURNS


def can_solve_spread(card: Card) -> bool:
    """Whether the distribution of the final score can be had from this card."""
    return can_solve(card.rules) and _cells(card) <= MAX_CELLS


def can_solve_goal(card: Card) -> bool:
    """Whether a target, or any other goal, can be solved from this card."""
    return can_solve_spread(card) and _cells(card) * effort(card.rules) <= 2 * MAX_CELLS


def _cells(card: Card) -> int:
    # However few the scores, a state costs as much as some hundreds of them.
    return states_after(card).count * max(most_to_come(card), 400)


def check_solve(rules: Rules) -> None:
    if not can_solve(rules):
        raise TooLargeError(
            "these rules make too many different cards to work out best play; fewer boxes or rolls would do"
        )


def check_spread(card: Card) -> None:
    check_solve(card.rules)
    if not can_solve_spread(card):
        raise too_early("the chance of each final score")


def check_goal(card: Card) -> None:
    check_solve(card.rules)
    if not can_solve_goal(card):
        raise too_early("the best play for a goal")


def too_early(what: str) -> TooLargeError:
    return TooLargeError(f"too many boxes are open to work out {what}; try again in a few turns")
