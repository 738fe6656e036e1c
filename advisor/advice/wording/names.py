"""Boxes in running text. A box may be called anything, so only well-known names are bent to fit."""

import re

from ...rules.boxes import Box

_SIZES = "small|little|short|low|large|big|long|high|full|odd|even"
_SINGULAR = re.compile(rf"(({_SIZES}) )?(straight|house)|pair|castle|tower", re.IGNORECASE)
_COUNTED = re.compile(r"(one|two|three|four|five|six) (of a kind|alike|pairs?)", re.IGNORECASE)
_PROPER = re.compile(r"(maxi )?(yahtzee|yatzy|kniffel|yacht|crag|generala)", re.IGNORECASE)


def hand_for(box: Box) -> str:
    """Name what a lower box asks for, such as "a full house", or else give the box's own name."""
    name = box.label.lower()
    if _SINGULAR.fullmatch(name):
        return f"{'an' if name[0] in 'eo' else 'a'} {name}"
    if _COUNTED.fullmatch(name):
        return name
    return f"a {box.label}" if _PROPER.fullmatch(name) else box.label


def the_hand(box: Box) -> str:
    """Return what is already made, such as `the small straight`."""
    name = hand_for(box)
    return name if name == box.label else re.sub("^an? ", "the ", name)


def is_safe(box: Box) -> str:
    return f"{the_hand(box)} {'are' if box.label.casefold().endswith(' pairs') else 'is'} safe"
