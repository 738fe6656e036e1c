"""Rule sets in a line each, to choose them by and to tell them apart."""

from collections.abc import Sequence

from advisor.advice.words import counted
from advisor.rules import dice
from advisor.rules.rule_sets import Rules
from advisor.rules.rules import Order
from advisor.rules.sheet import alike_name
from advisor.rules.spelling import listed
from advisor.rules.stored import is_built_in

_JOKERS = {
    "forced": "a forced joker",
    "free": "a free joker",
    "maximum": "Kniffel's joker",
    "none": "no joker",
}
ORDERS: dict[Order, str] = {
    "free": "in any order",
    "top-down": "from the top down",
    "bottom-up": "from the bottom up",
}
_MOST_CHANGES = 4


def _facts(rules: Rules) -> dict[str, str]:
    upper = f"a bonus of {rules.upper_bonus} at {rules.upper_goal}"
    extra = f"{alike_name(rules)} bonus"
    return {
        "dice": dice.dice_in_words(rules.dice),
        "rolls": f"{dice.in_words(rules.rolls)} rolls" if rules.rolls > 1 else "one roll",
        "order": f"boxes {ORDERS[rules.order]}",
        "upper bonus": upper if rules.upper_bonus else "no upper bonus",
        "extra bonus": f"a {extra} of {rules.yahtzee_bonus}" if rules.yahtzee_bonus else "no Yahtzee bonus",
        "joker": _JOKERS[rules.joker],
    }


def changes(rules: Rules, other: Rules) -> list[str]:
    """Return what sets these rules apart from the others, such as `four rolls` and `no Chance`."""
    theirs = _facts(other)
    names = {box.name for box in rules.boxes}
    known = {box.name for box in other.boxes}
    new_boxes = [box for box in rules.boxes if box not in other.boxes]
    return [
        *(fact for kind, fact in _facts(rules).items() if fact != theirs[kind]),
        *(f"its own {box.label}" if box.name in known else box.label for box in new_boxes),
        *(f"no {box.label}" for box in other.boxes if box.name not in names),
    ]


def about(rules: Rules) -> str:
    """Return the file's own line, or else one that is written from the rules."""
    if rules.about:
        return rules.about
    if rules.base and len(changed := changes(rules, rules.base)) <= _MOST_CHANGES:
        return f"As {rules.base.title}" + (f", but with {listed(changed)}." if changed else ".")
    facts = _facts(rules)
    texts = [facts["dice"], facts["rolls"], counted(len(rules.boxes), "box", "boxes"), facts["upper bonus"]]
    return f"{listed(texts).capitalize()}."


def titles_apart(rule_sets: Sequence[Rules]) -> list[str]:
    """Return the rule sets' titles. Where house rules share one, each is followed by what sets it apart."""
    titles = []
    for rules in rule_sets:
        others = [
            other for other in dict.fromkeys(rule_sets) if other.title == rules.title and other != rules
        ]
        plain = not others or is_built_in(rules)
        titles.append(rules.title if plain else f"{rules.title} ({_distinction(rules, others)})")
    return titles


def _distinction(rules: Rules, namesakes: list[Rules]) -> str:
    base = rules.base
    if base and base.title != rules.title and all(other.base != base for other in namesakes):
        return f"based on {base.title}"
    differences = [changes(rules, other) for other in namesakes]
    return ", ".join(dict.fromkeys(each[0] for each in differences)) if all(differences) else rules.name
