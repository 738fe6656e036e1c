"""Rule sets in a line each, to choose them by and to tell them apart."""

from collections.abc import Sequence

from advisor.advice.words import counted
from advisor.rules import dice
from advisor.rules.rule_sets import Rules
from advisor.rules.sheet import alike_name

from .lines import Line, Span, beside, width_of, wrap
from .names import listed

_JOKERS = {
    "forced": "a forced joker",
    "free": "a free joker",
    "maximum": "Kniffel's joker",
    "none": "no joker",
}
_MOST_CHANGES = 4


def _facts(rules: Rules) -> dict[str, str]:
    upper, extra = f"a bonus of {rules.upper_bonus} at {rules.upper_goal}", f"{alike_name(rules)} bonus"
    return {
        "dice": dice.counted(rules.dice),
        "rolls": f"{dice.in_words(rules.rolls)} roll{'s' * (rules.rolls > 1)}",
        "order": "boxes from the top down" if rules.order == "top-down" else "boxes in any order",
        "upper bonus": upper if rules.upper_bonus else "no upper bonus",
        "extra bonus": f"a {extra} of {rules.yahtzee_bonus}" if rules.yahtzee_bonus else "no Yahtzee bonus",
        "joker": _JOKERS[rules.joker],
    }


def changes(rules: Rules, other: Rules) -> list[str]:
    """What sets these rules apart from the others, such as `four rolls` and `no Chance`."""
    theirs, names = _facts(other), {box.name for box in rules.boxes}
    known = {box.name for box in other.boxes}
    return [
        *(fact for kind, fact in _facts(rules).items() if fact != theirs[kind]),
        *(f"no {box.label}" for box in other.boxes if box.name not in names),
        *("its own " * (box.name in known) + box.label for box in rules.boxes if box not in other.boxes),
    ]


def about(rules: Rules) -> str:
    """The file's own line, or else one that is written from the rules."""
    if rules.about:
        return rules.about
    if rules.base and len(changed := changes(rules, rules.base)) <= _MOST_CHANGES:
        return f"As {rules.base.title}" + (f", but with {listed(changed)}." if changed else ".")
    facts = _facts(rules)
    told = [facts["dice"], facts["rolls"], counted(len(rules.boxes), "box", "boxes"), facts["upper bonus"]]
    return f"{listed(told).capitalize()}."


def titles_apart(rule_sets: Sequence[Rules]) -> list[str]:
    """Their titles, each with what tells it from the first other one that has the same."""
    titles = []
    for rules in rule_sets:
        namesakes = [other for other in dict.fromkeys(rule_sets) if other.title == rules.title]
        others = [other for other in namesakes if other != rules]
        signs = dict.fromkeys(sign for other in others for sign in changes(rules, other)[:1])
        if others and not all(changes(rules, other) for other in others):
            signs = dict.fromkeys([rules.name])
        titles.append(f"{rules.title} ({', '.join(signs)})" if signs else rules.title)
    return titles


def rule_set_rows(rows: Sequence[tuple[str, Span]], width: int) -> list[Line]:
    """Names, each with a text beside it."""
    names = min(max(width_of(name) for name, _ in rows), width // 3)
    rest = width - names - 2
    return [
        row
        for name, text in rows
        for row in beside((wrap(Span(name, "bold"), names), names), (wrap(text, rest), rest), gap="  ")
    ]
