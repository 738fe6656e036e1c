"""The rule that would have found the best move, and how a player's losses stand to their page."""

from collections import defaultdict
from typing import NamedTuple

from ..advice.moves import CLOSE_CALL, for_points
from ..advice.phrases import move_label
from ..advice.words import signed
from ..bots.pocket.page import Followed, PocketPage
from ..bots.pocket.pages import has_pocket, pocket_page, steps_of
from ..rules.boxes import Box
from ..rules.position import Move, Position, Score
from .habit_list import habits_under, plays_like_yahtzee
from .habits import habit_of
from .ideas import IDEAS, idea_of
from .review import Decision, Ledger


class Remedy(NamedTuple):
    """A rule that would have found the best move."""

    lesson: str
    """The key of the lesson that teaches it, if one does."""
    title: str
    rule: str
    source: str
    """Where the rule stands, as in `your page, step 3`."""
    taught: bool = False
    """Whether it is on the player's page."""


def remedy_for(position: Position, tried: Move, step: int | None = None) -> Remedy | None:
    """Return the rule for a player whose page goes as far as `step`, or is whole by default."""
    rules, remedy = position.card.rules, _remedy_for(position, tried, step)
    if not has_pocket(rules) or pocket_page(rules, step).follow(position).move != tried:
        return remedy
    if remedy is None:
        return Remedy("", "Beyond the page", "Your page misses this. No page is perfect.", "beyond the page")
    return remedy._replace(rule=f"Your page misses this. {remedy.rule}")


def _remedy_for(position: Position, tried: Move, step: int | None) -> Remedy | None:
    rules, advice = position.card.rules, for_points(position)
    best, has_page = advice.moves[0].move, has_pocket(rules)
    if has_page:
        last = len(steps_of(rules))
        for reach in range(step or last, last + 1):
            page = pocket_page(rules, reach)
            followed = page.follow(position)
            if followed.move != tried and advice.of(followed.move).cost < CLOSE_CALL:
                remedy = _from_the_page(position, tried, page, followed, taught=reach == (step or last))
                if followed.move == best:
                    return remedy
                return remedy._replace(
                    rule=f"{move_label(followed.move, rules)} is nearly as good. {remedy.rule}"
                )
        key = idea_of(position, best, tried) if plays_like_yahtzee(rules) else None
        for idea in (idea for idea in IDEAS if idea.key == key):
            return Remedy(idea.key, idea.title, idea.rule, "beyond the page")
    if (key := habit_of(position, best, tried)) is None:
        return None
    habit = habits_under(rules)[key]
    # A rule of thumb could contradict the page, which has just failed here.
    return Remedy(key, habit.title, *((habit.caution, "beyond the page") if has_page else (habit.rule, "")))


def _from_the_page(
    position: Position, tried: Move, page: PocketPage, followed: Followed, taught: bool
) -> Remedy:
    rules, steps = position.card.rules, steps_of(position.card.rules)
    rule, sentence = followed.rule, page.sentences(rules)[followed.number - 1]
    if page.pars and isinstance(followed.move, Score) and isinstance(tried, Score):
        rule = None
        sentence = par_working(page, position, rules.box(followed.move.box), rules.box(tried.box))
    if rule == page.keeping[-1] or not (rule or page.pars):  # These two are there from the first step.
        number = 1
        title = "Commonest face" if rule else "Most points"
        sentence = sentence.replace("Otherwise", "When no other rule fits,")
    else:
        number, title = next((at, step.title) for at, step in enumerate(steps, 1) if step.rule == rule)
    source = f"your page, step {number}" if taught else f"to come, step {number}"
    return Remedy(steps[number - 1].key, title, sentence, source, taught)


def par_working(page: PocketPage, position: Position, best: Box, other: Box) -> str:
    """Return the page's sum for two boxes."""
    card, dice = position.card, position.dice

    def working(box: Box) -> str:
        points = card.entry(box, dice).points
        times = f"{page.upper_weight}×" if box.face else ""
        over = signed(page.over_par(card, box, dice), 0)
        return f"{box.label} is {times}{points}−{page.par(box, card.rules)} = {over}"

    return f"Against par, {working(best)} and {working(other)}."


def remedy_in(decision: Decision, step: int | None = None) -> Remedy | None:
    return remedy_for(decision.position, decision.tried, step) if decision.lost >= CLOSE_CALL else None


def costliest_remedy(ledger: Ledger, step: int | None = None) -> tuple[Remedy, float] | None:
    """Return the rule that would have saved the most points, and those.

    One that was taught comes before others.
    """
    remedies: dict[tuple[bool, str], Remedy] = {}
    lost: dict[tuple[bool, str], float] = defaultdict(float)
    for decision in ledger.costliest():
        if (remedy := remedy_in(decision, step)) and remedy.lesson:
            remedies.setdefault((remedy.taught, remedy.title), remedy)
            lost[remedy.taught, remedy.title] += decision.lost
    worst = max(lost, key=lambda kind: (kind[0], lost[kind]), default=None)
    return (remedies[worst], lost[worst]) if worst else None


def lost_against(page: PocketPage, ledger: Ledger) -> float:
    """Return the part of the points lost that the page's own moves would have saved.

    The rest is beyond it.
    """

    def saved(decision: Decision) -> float:
        by_the_page = for_points(decision.position).of(page.follow(decision.position).move)
        return max(decision.lost - by_the_page.cost, 0)

    return sum((saved(decision) for decision in ledger.decisions if decision.lost), 0.0)
