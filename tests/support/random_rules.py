"""Rule files, small ones drawn at random among them, and positions that can occur under them."""

from random import Random

from advisor import Position
from advisor.rules.boxes import UPPER_BOXES
from advisor.rules.dice import cup_of
from advisor.rules.document import rules_from
from advisor.rules.home import rules_folder
from advisor.rules.patterns.reader import read_pattern
from advisor.rules.rule_files import toml_text
from advisor.rules.rule_sets import built_in, read_rules
from tests.support.games import new

_SHAPES = ("AA", "AB", "AAA", "AAB", "ABC", "AABB", "AAAA", "AAABB", "AABBC", "AAABBB")

TINY = """title = "Tiny"
dice = 3
upper_bonus = 10
upper_goal = 22
without = [1, 2, 3, 4]
box = [{name = "Trio", needs = "AAA", pays = 30}, {name = "[b]Run", needs = "run3", pays = 20}]
"""
TOO_LARGE = 'based_on = "maxi-yatzy"\nrolls = 10\nupper_goal = 100\nyahtzee_bonus = 50'


def rule_file(text, name="ours"):
    """In the user's folder."""
    path = rules_folder() / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def _pattern(rng, dice, depth=1):
    if depth and rng.random() < 0.3:
        joint = rng.choice(("and", "or", "and not"))
        return f"{_pattern(rng, dice, 0)} {joint} {_pattern(rng, dice, 0)}"
    count = rng.randint(1, min(dice, 4))
    return rng.choice(
        (
            rng.choice(_SHAPES),
            f"run{count}",
            f"{count}x{rng.randint(1, 6)}",
            f"sum{rng.choice(('<', '=', '>='))}{rng.randint(2 * dice, 5 * dice)}",
            "any",
        )
    )


def _possible_pattern(rng, dice):
    while True:
        text = _pattern(rng, dice)
        if any(map(read_pattern(text).fits, cup_of(dice).hands)):
            return text


def random_document(rng, most_dice=6, most_rolls=4, most_boxes=5):
    """The keys of a rule file: any order and joker, and perhaps no upper box, no lower one or no bonus."""
    dice, count = rng.randint(1, most_dice), rng.randint(1, most_boxes)
    upper = rng.sample(UPPER_BOXES, rng.randint(0, min(count, 3)))
    boxes = [
        {"name": f"Box {'ABCDEFGHIJKLMNOPQRST'[at]}", "needs": _possible_pattern(rng, dice)}
        for at in range(count - len(upper))
    ]
    for box in boxes:
        box["pays"] = rng.choice(("sum", "matching", rng.randint(1, 40)))
    document = {
        "title": "Random rules",
        "dice": dice,
        "rolls": rng.randint(1, most_rolls),
        "order": rng.choice(("free", "free", "top-down")),
        "without": [box.name for box in UPPER_BOXES if box not in upper],
        "box": boxes,
    }
    if upper and rng.random() < 0.7:
        most = dice * sum(box.face for box in upper)
        document |= {"upper_bonus": rng.randint(1, 50), "upper_goal": rng.randint(1, most)}
    if boxes and rng.random() < 0.6:
        alike = {"name": "All alike", "needs": "A" * dice, "pays": rng.choice((50, 50, "sum"))}
        boxes[rng.randrange(len(boxes))] = alike
        document["joker"] = rng.choice(("forced", "free", "maximum", "none"))
        document["yahtzee_bonus"] = rng.choice((0, 30, 100))
    for box in boxes:
        own = Random(repr(document) + box["name"])  # The other draws stay as they are.
        box["first_roll"] = own.choice((0, 0, 5, 25))
        box["pays"] = own.choice(
            (box["pays"], box["pays"], box["pays"], f"{6 * dice + own.randint(1, 9)}-sum")
        )
    if document["order"] == "top-down" and document["rolls"] % 2:
        document["order"] = "bottom-up"
    return document


def random_rules(rng, folder=None, **limits):
    """With a `folder`, it is written there as a file and read back; `rules.path` is then that file."""
    document, name = random_document(rng, **limits), f"random-{rng.randrange(10**6)}"
    if folder is None:
        return rules_from(name, document, built_in)
    path = folder / f"{name}.toml"
    path.write_text(toml_text(document), encoding="utf-8")
    return read_rules(path)


def position_in_play(rules, rng, alike=0.3):
    """Reached by legal turns, so it suits any rules. `alike` is how often the dice are made all alike."""

    def hand():
        if rng.random() < alike:
            return rng.choice(rules.cup.alike)
        return tuple(sorted(rng.randint(1, 6) for _ in range(rules.dice)))

    card = new(rules=rules).card
    for _ in range(rng.randrange(len(rules.boxes))):
        dice = hand()
        box = rng.choice(card.legal_boxes(dice))
        card = card.after(box, card.entry(box, dice))
    return Position(card, hand(), rng.randrange(rules.rolls))
