"""A card as it is written down, box by box, and what can be written when the dice are not told."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from ..errors import IllegalError
from .boxes import Box, possible_points
from .card import Card, Entry, check_order, most_extras, upper_bonus
from .dice import Cup
from .rule_sets import Rules
from .spelling import listed


@dataclass(frozen=True)
class Sheet:
    """A card with the points that stand in each of its filled boxes."""

    card: Card
    points: Mapping[str, int]
    yahtzee_bonus: int = 0

    @classmethod
    def blank(cls, rules: Rules) -> "Sheet":
        return cls(Card(rules, frozenset(box.name for box in rules.boxes)), {})

    @classmethod
    def of(cls, rules: Rules, points: Mapping[str, int], yahtzee_bonus: int = 0) -> "Sheet":
        """Return a sheet from what stands in its boxes; one that cannot occur is refused with the reason."""
        filled: dict[str, int] = {}
        for name, value in points.items():
            box = rules.box(name)
            if box.name in filled:
                raise IllegalError(f"{box.label} is given twice")
            check_points(box, value, rules)
            filled[box.name] = value
        scored = bool(rules.all_alike and filled.get(rules.all_alike.name))
        upper = sum(filled.get(box.name, 0) for box in rules.upper)
        score = sum(filled.values()) + upper_bonus(rules, upper) + yahtzee_bonus
        left = frozenset(box.name for box in rules.boxes if box.name not in filled)
        card = Card(rules, left, upper, scored, score)
        check_order(card)
        extras = most_extras(card) if scored else 0
        if yahtzee_bonus not in (rules.yahtzee_bonus * extra for extra in range(extras + 1)):
            raise IllegalError(f"a {alike_name(rules)} bonus of {yahtzee_bonus} cannot occur on this card")
        return cls(card, filled, yahtzee_bonus)

    @classmethod
    def of_total(cls, rules: Rules, score: int) -> "Sheet":
        """Return a full card of which only the total is known."""
        if score not in (possible := possible_scores(rules)):
            raise IllegalError(f"no card totals {score}; it takes {possible.start} to {possible[-1]:,}")
        return cls(Card(rules, frozenset(), score=score), {})

    @property
    def is_total_only(self) -> bool:
        return not (self.points or self.card.open)

    @property
    def yahtzees(self) -> int:
        """How many hands of all dice alike the card was paid for as such."""
        rules = self.card.rules
        return self.card.yahtzee_scored + self.yahtzee_bonus // (rules.yahtzee_bonus or 1)

    def after(self, box: Box, entry: Entry) -> "Sheet":
        points = {**self.points, box.name: entry.points}
        return Sheet(self.card.after(box, entry), points, self.yahtzee_bonus + entry.yahtzee_bonus)


def alike_name(rules: Rules) -> str:
    """Return what these rules call a hand of all dice alike."""
    return rules.all_alike.label if rules.all_alike else "Yahtzee"


@cache
def possible_scores(rules: Rules) -> range:
    points = [possible_points(box, rules.dice) for box in rules.boxes]
    bonuses = rules.upper_bonus + rules.yahtzee_bonus * (len(points) - 1)
    return range(sum(map(min, points)), sum(map(max, points)) + bonuses + 1)


def check_points(box: Box, points: int, rules: Rules) -> None:
    if points not in (possible := possible_points(box, rules.dice)):
        raise IllegalError(f"no dice score {points} in {box.label}; it takes {choice_of(possible)}")


def choice_of(points: Iterable[int]) -> str:
    """List some points in words, as in `0 or 25`, `0, 2, 4 or 6` and `0 or 5 to 30`."""
    left = set(points)
    words = []
    while left:
        first = last = min(left)
        while last + 1 in left:
            last += 1
        words.append(f"{first} to {last}" if last > first else str(first))
        left -= set(range(first, last + 1))
    return listed(words, "or")


@cache
def _mixed_points(box: Box, cup: Cup) -> frozenset[int]:
    """Return the points that a box can have from dice that are not all alike, on any card."""
    points = {box.points(hand) for hand in cup.hands if hand not in cup.alike}
    return frozenset((*points, *map(box.on_first_roll, points)))


def _alike_entries(card: Card, box: Box) -> set[Entry]:
    allowed = [hand for hand in card.rules.cup.alike if not card.refusal(box, hand)]
    return {card.entry(box, hand, first_roll) for hand in allowed for first_roll in (False, True)}


def _check_next(card: Card, box: Box) -> None:
    """Refuse a box that no dice may go in."""
    barred = box.name not in card.open or card.rules.sequence
    if barred and (refusal := card.refusal(box, card.rules.cup.hands[0])):
        raise IllegalError(refusal)


def possible_entries(card: Card, box: Box) -> tuple[Entry, ...]:
    """Return all that some dice would earn in a box: by points, and those with a Yahtzee bonus last."""
    _check_next(card, box)
    mixed = {card.earning(box, points) for points in _mixed_points(box, card.rules.cup)}
    entries = mixed | _alike_entries(card, box)
    return tuple(sorted(entries, key=lambda entry: (entry.yahtzee_bonus, entry.points)))


def written_entry(card: Card, box: Box, points: int, extra: bool) -> Entry:
    """Return what these points earn.

    `extra` says that the dice were all alike, where the points alone do not.
    """
    _check_next(card, box)
    rules, alike = card.rules, card.rules.cup.alike
    entries = _alike_entries(card, box) if extra else possible_entries(card, box)
    if entry := next((entry for entry in entries if entry.points == points), None):
        return entry
    check_points(box, points, rules)
    refusals = (card.refusal(box, hand) for hand in alike if box.points(hand) == points > 0)
    why = next(filter(None, refusals), None)
    if why is None and rules.joker == "forced" and card.is_joker(alike[0]) and not entries:
        why = "a joker goes in its own upper box first, and then in a lower one"
    refused = f"an extra {alike_name(rules)} cannot score {points} in {box.label}"
    raise IllegalError(f"{refused}: {why}" if why else refused)
