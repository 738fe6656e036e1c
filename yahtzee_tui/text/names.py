"""Players, dice and moves in running text."""

from collections.abc import Iterable, Sequence

from advisor.game.game import Game, Goal, Turn
from advisor.rules.card import Entry
from advisor.rules.rule_sets import Rules
from advisor.rules.sheet import alike_name, choice_of
from advisor.rules.spelling import listed

from .lines import Line, Span, cut, line, shown, width_of
from .palette import SEAT_MARKS


def seat_mark(number: int) -> Span:
    return Span(SEAT_MARKS[number], f"seat{number}")


def mark(game: Game, at: int) -> Span:
    """A player's mark and colour go with them when a rematch moves the seats round."""
    starters = len(game.setup.seats) - game.setup.late
    return seat_mark((at + game.setup.rematch) % starters if at < starters else at)


def colour(game: Game, at: int) -> str:
    return mark(game, at).style


def player(game: Game, at: int, width: int = 50, style: str = "") -> Line:
    """With the seat's mark and colour, when there is anyone to tell it from."""
    name = Span(shown(game.seats[at].name), f"{colour(game, at)} {style}")
    whole = line(mark(game, at), " " * (width > 7), name) if len(game.seats) > 1 else line(name)
    # The number is all that tells Player 2 from Player 3.
    number = name.text[-1] if width_of(whole) > width > 3 and name.text[-1:].isdecimal() else ""
    return line(cut(whole, width - width_of(number)), name._replace(text=number))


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
    """As in `0 or 25, or with a further Yahtzee 25 +100`."""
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
    """An error's text, as it reads on a screen."""
    text = str(message)
    return f"{text[:1].upper()}{text[1:]}."


def points_text(cost: float) -> str:
    """A cost that is not nothing, with enough digits to show it."""
    if cost < 0.005:
        return "under 0.01 points"
    return f"{cost:.{1 if cost >= 0.095 else 2}f} points"
