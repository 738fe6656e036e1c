"""Boxes in running text. A box may be called anything, so only well-known names are bent to fit."""

import re

from ...rules.boxes import Box
from ...rules.rule_sets import Rules

_SIZES = "small|little|short|low|large|big|long|high|full|odd|even"
_SINGULAR = re.compile(rf"(({_SIZES}) )?(straight|house)|pair|castle|tower", re.IGNORECASE)
_COUNTED = re.compile(r"(one|two|three|four|five|six) (of a kind|alike|pairs?)", re.IGNORECASE)
_PROPER = re.compile(r"(maxi )?(yahtzee|yatzy|kniffel|yacht|crag|generala)", re.IGNORECASE)


def upper_box(rules: Rules, face: int) -> Box | None:
    return next((box for box in rules.upper if box.face == face), None)


def hand_for(box: Box) -> str:
    """What a lower box asks for: a full house, four of a kind, a Yahtzee, or else just the box's name."""
    name = box.label.lower()
    if _SINGULAR.fullmatch(name):
        return f"{'an' if name[0] in 'eo' else 'a'} {name}"
    if _COUNTED.fullmatch(name):
        return name
    return f"a {box.label}" if _PROPER.fullmatch(name) else box.label


def is_safe(box: Box) -> str:
    """The words for a box that is already made, such as `the small straight is safe`."""
    name = hand_for(box)
    if name != box.label:
        name = re.sub("^an? ", "the ", name)
    return f"{name} {'are' if name.endswith(' pairs') else 'is'} safe"


def grown(safe: Box, box: Box) -> str:
    """What one hand becomes: a small straight is made `it large`."""
    size = re.fullmatch(r"(large|big|long) straight", box.label.lower())
    return f"it {size[1]}" if size and hand_for(safe).endswith(" straight") else hand_for(box)
