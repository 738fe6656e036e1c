"""What a lesson shows and asks."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from ..advice.outlook import prepare_reasons
from ..bots.pocket.pages import has_pocket, steps_of
from ..progress import Progress, quiet, stage
from ..rules.rule_sets import Rules
from ..rules.spelling import listed
from .drills import NoPuzzleError, Puzzle, skill_puzzle
from .rules_of_thumb import rule_of
from .skills import THE_RACE, skills_under

_TESTS = 2
"""The number of a lesson's own positions that are asked with the rule out of sight, and of other skills'."""
_NAMED = 2
"""The most rules that a lesson names as coming before its own."""


@dataclass(frozen=True)
class Lesson:
    example: Puzzle
    with_the_rule: Puzzle
    """A first try, with the rule in sight."""
    mixed: tuple[Puzzle, ...]
    """Positions of this skill and of others, to be asked with the rule out of sight."""
    own: frozenset[int]
    """The places in `mixed` of those that turn on this skill."""


def teach(
    skill: str, rules: Rules, taught: Collection[str], rng: Random, progress: Progress = quiet
) -> Lesson:
    """Find a lesson's positions, for a player who has been taught these other skills."""
    prepare_reasons(rules, stage(progress, 0, 0.4))
    known, count = {*taught, skill}, 2 + 2 * _TESTS
    found: list[Puzzle] = []

    def add(key: str) -> None:
        done = 0.4 + 0.6 * len(found) / count
        found.append(skill_puzzle(rules, key, rng, known, stage(progress, done, done)))

    for _ in range(2 + _TESTS):
        add(skill)
    # Skills that were taught come first, and then the course's earliest, which are the plainest.
    others = [key for key in skills_under(rules) if key not in (skill, THE_RACE)]
    known_others = [key for key in others if key in taught]
    rng.shuffle(known_others)
    for key in list(dict.fromkeys(known_others + others))[:_TESTS]:
        with suppress(NoPuzzleError):
            add(key)
    example, with_the_rule, *mixed = found
    own = mixed[:_TESTS]
    rng.shuffle(mixed)
    return Lesson(
        example, with_the_rule, tuple(mixed), frozenset(at for at, each in enumerate(mixed) if each in own)
    )


def rule_to_teach(skill: str, rules: Rules, taught: Collection[str]) -> str:
    """Return a skill's rule, and its place among the page's rules so far.

    Rules of thumb were made for the rule sets that have a page, so the others get none.
    """
    rule = rule_of(skill, rules) if has_pocket(rules) else None
    return f"{rule.sentence} {_place_on_the_page(skill, rules, taught)}".strip() if rule else ""


def _place_on_the_page(skill: str, rules: Rules, taught: Collection[str]) -> str:
    """Say which rules go before a step's own, since the first that fits is followed."""
    places = {step.key: step.place for step in steps_of(rules) if step.rule}
    earlier = sorted(
        (key for key in places if key in taught and places[key] < places.get(skill, 0)),
        key=places.__getitem__,
    )
    if len(earlier) > _NAMED:
        return f"Use it only if none of the {len(earlier)} rules above it on your page fits."
    titles = [f"“{skills_under(rules)[key].title}”" for key in earlier]
    return f"{listed(titles)} {'goes' if len(titles) == 1 else 'go'} before it." if titles else ""
