"""A card as it is written down, box by box."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..errors import IllegalError
from .card import Card, Entry
from .rule_sets import Box, Rules, points_by_hand


@dataclass(frozen=True)
class Sheet:
    card: Card
    points: Mapping[str, int]
    yahtzee_bonus: int = 0

    @classmethod
    def blank(cls, rules: Rules) -> "Sheet":
        return cls(Card.of(rules), {})

    @classmethod
    def of(cls, rules: Rules, points: Mapping[str, int], yahtzee_bonus: int = 0) -> "Sheet":
        """A sheet from what stands in its boxes; one that cannot occur is refused with the reason."""
        sheet = cls.blank(rules)
        for name, value in points.items():
            box = rules.box(name)
            if box.name in sheet.points:
                raise IllegalError(f"{box.label} is given twice")
            if value not in points_by_hand(box):
                raise IllegalError(f"no dice score {value} in {box.label}")
            had = sheet.card.upper_bonus
            bonus = sheet.card.after(box, Entry(value)).upper_bonus - had
            sheet = sheet.after(box, Entry(value, bonus))
        card = sheet.card
        extras = range(len(points) if card.yahtzee_scored else 1)
        if yahtzee_bonus not in {rules.yahtzee_bonus * extra for extra in extras}:
            raise IllegalError(f"a Yahtzee bonus of {yahtzee_bonus} cannot occur on this card")
        card = Card(rules, card.open, card.upper, card.yahtzee_scored, card.score + yahtzee_bonus)
        return cls(card, sheet.points, yahtzee_bonus)

    def after(self, box: Box, entry: Entry) -> "Sheet":
        points = {**self.points, box.name: entry.points}
        return Sheet(self.card.after(box, entry), points, self.yahtzee_bonus + entry.yahtzee_bonus)
