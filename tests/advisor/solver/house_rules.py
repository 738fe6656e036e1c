"""Seeded random rule sets, small enough for the slow way."""

from dataclasses import replace
from random import Random

from advisor import Card
from advisor.rules.boxes import UPPER_BOXES, Box, points_by_hand
from advisor.rules.patterns.pattern import ANYTHING, Faces, Run, Shape
from advisor.rules.rules import Rules


def small_rules(seed):
    rng = Random(seed)
    dice = (2, 3, 2, 1, 3, 2, 4, 2, 3, 5, 2, 6)[seed % 12]
    count = {1: 6, 2: 4, 3: 3}.get(dice, 2)
    lower = [
        Box("any", "Any", ANYTHING, "sum"),
        Box("pair", "Pair", Shape((2,)), rng.choice(("matching", "sum", 7))),
        Box("run", "Run", Run(min(dice, 3)), rng.choice((15, 130))),
        Box("six", "Six", Faces((6,)), rng.choice((4, "sum"))),
    ]
    lower = [box for box in lower if any(points_by_hand(box, dice))]
    upper = sorted(rng.sample(UPPER_BOXES, rng.randrange(count)), key=lambda box: box.face)
    lower = rng.sample(lower, min(count - len(upper), len(lower)))
    if rng.random() < 0.8:
        lower[0] = Box("alike", "Alike", Shape((dice,)), rng.choice((20, "sum")))
        rng.shuffle(lower)
    elif upper and rng.random() < 0.5:
        lower = []
    further = Random(f"further {seed}")  # The other draws stay as they are.
    lower = [
        replace(
            box,
            first_roll=further.choice((0, 5, 12)),
            pays=further.choice((box.pays, box.pays, box.pays, f"{6 * dice + further.randint(0, 1)}-sum")),
        )
        for box in lower
    ]
    rules = Rules(
        "house",
        "House",
        (*upper, *lower),
        upper_bonus=rng.choice((0, 9, 35)),
        upper_goal=rng.randint(1, max(1, sum(box.face for box in upper) * (dice + 1) // 2)),
        dice=dice,
        rolls=rng.choice((1, 2, 3, 10) if dice < 3 else (1, 2, 4) if dice < 5 else (2,)),
        order=rng.choice(("free", "free", further.choice(("top-down", "bottom-up")))),
    )
    if not rules.all_alike:
        return rules
    joker = rng.choice(("forced", "free", "maximum", "none"))
    return replace(rules, joker=joker, yahtzee_bonus=rng.choice((0, 3, 50)))


def a_games_cards(rules, rng):
    """From the empty card to the last with a box open. Half of the hands are all alike."""
    card = Card.of(rules)
    while card.open:
        yield card
        hand = rng.choice(rules.cup.alike if rng.random() < 0.5 else rules.cup.hands)
        name, entry = rng.choice(list(card.entries(hand).items()))
        card = card.after(rules.box(name), entry)
