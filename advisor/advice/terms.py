"""What reasons and lessons take a rule set to ask of a player."""

from ..rules.boxes import Box
from ..rules.card import Card, par_dice
from ..rules.rule_sets import Rules


def good_count(rules: Rules) -> int:
    """How many dice of its face fill an upper box well: enough for the bonus, or else most of the dice."""
    par = par_dice(rules)
    return par if par and par <= rules.dice else rules.dice // 2 + 1


def in_reach(card: Card) -> tuple[Box, ...]:
    """The boxes that this turn can end in."""
    return card.open_boxes[:1] if card.rules.order == "top-down" else card.open_boxes
