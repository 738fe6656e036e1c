"""Players, dice and moves in running text, without styles."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache

from advisor.game.events import Goal
from advisor.game.game import Game, Turn
from advisor.rules.card import Entry
from advisor.rules.rule_sets import Rules
from advisor.rules.sheet import alike_name, choice_of
from advisor.rules.spelling import listed

LEVELS = {"full": "Full advice", "odds": "Chances only", "coach": "A coach", "off": "No advice"}
"""What each advice level is called on the screen."""
LEVEL_MEANINGS = {
    "full": "the best move, and why",
    "odds": "for each box, but no move",
    "coach": "stops you before a costly move",
    "off": "you are on your own",
}

_DECORATIONS = re.compile("[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\u20e3]")


@lru_cache(maxsize=1024)  # The same few names are shown again and again.
def shown(name: str) -> str:
    """Return someone's text without control codes, or the marks whose width terminals disagree on."""
    kinds = ((char, unicodedata.category(char)) for char in _DECORATIONS.sub("", name))
    return "".join("?" if kind in ("Cc", "Cs", "Zl", "Zp") else char for char, kind in kinds if kind != "Cf")


def names_of(game: Game, seats: Iterable[int]) -> str:
    return listed(shown(game.seats[at].name) for at in seats)


def turn_text(turn: Turn, rules: Rules) -> str:
    text = f"{turn.entry.points} in {turn.box.label}"
    if turn.entry.upper_bonus:
        text += f", +{turn.entry.upper_bonus} upper bonus"
    if turn.entry.yahtzee_bonus:
        text += f", +{turn.entry.yahtzee_bonus} {alike_name(rules)} bonus"
    return text


def entries_text(entries: Sequence[Entry], rules: Rules) -> str:
    """Say what a box can take, as in `0 or 25, or with a further Yahtzee 25 +100`."""
    ordinary = [entry.points for entry in entries if not entry.yahtzee_bonus]
    extras = [entry for entry in entries if entry.yahtzee_bonus]
    choices = [choice_of(ordinary)] if ordinary else []
    if extras:
        points = choice_of(entry.points for entry in extras)
        choices.append(f"with a further {alike_name(rules)} {points} +{extras[0].yahtzee_bonus}")
    return ", or ".join(choices)


def goal_text(goal: Goal) -> str:
    return "to win" if goal == "win" else f"for {goal}+"


def sentence(message: object) -> str:
    """Return an error's text, as it reads on a screen."""
    text = str(message)
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('?', '.')) else '.'}"


def points_text(cost: float) -> str:
    """Return a cost that is not nothing, with enough digits to show it."""
    if cost < 0.005:
        return "under 0.01 points"
    return f"{cost:.{1 if cost >= 0.095 else 2}f} points"


def date_and_time(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp).isoformat(" ", "minutes")
