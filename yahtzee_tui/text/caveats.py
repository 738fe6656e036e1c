"""What to tell someone whose pattern may not mean what they think."""

from advisor.odds.events import Event
from advisor.rules import dice
from advisor.rules.dice import cup_of
from advisor.rules.patterns.reader import MAX_DICE


def no_hand_fits(event: Event) -> str:
    """Why an event cannot happen."""
    more = range(event.dice + 1, MAX_DICE + 1)
    enough = next((count for count in more if any(map(event.pattern.fits, cup_of(count).hands))), None)
    remedy = f": it takes {dice.counted(enough)}" if enough else ""
    return f"No hand of {dice.counted(event.dice)} fits this pattern{remedy}."


def lone_digit_hint(event: Event) -> str | None:
    if not event.lone_digits:
        return None
    return f"A lone digit is an upper box: three or more. For one die, write 1x{event.lone_digits[0]}."
