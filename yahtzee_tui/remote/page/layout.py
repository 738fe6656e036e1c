"""What a page shows of a view: the card's cells, the large button, and the words above the dice."""

import re
from itertools import islice, takewhile
from typing import NamedTuple

from advisor.advice.words import counted
from advisor.rules.dice import dice_in_words

from ...view.model import KEY, BoxRow, Die, SeatView, View, Wordings
from .visitor import Choosing

_MOST_TURNS_TOLD = 3
_LONGEST_REASON, _LONGEST_NOTE = 180, 19
"""In characters. On a small phone, a reason has four lines and a box's note has one."""


class BoxCell(NamedTuple):
    """A box on the card that is shown."""

    name: str
    label: str
    points: int | None
    """What is written in it."""
    would_score: int | None = None
    note: str = ""
    chance: float | None = None
    is_advised: bool = False
    can_be_tapped: bool = False


class MainButton(NamedTuple):
    """The large button. Without a tap to make, it only says what is awaited."""

    label: str
    tap: str = ""
    value: str = ""
    is_a_zero: bool = False


def cells(view: View, seat: int, is_own: bool, movable: str | None) -> list[BoxCell]:
    """Return a seat's boxes. `movable` is the filled one that can still be put elsewhere."""
    found = []
    may_write = is_own and view.has_real_dice and view.seats[seat].is_playing
    is_moving = seat == view.mover and not view.is_over
    for row, points in zip(view.rows, view.seats[seat].points, strict=True):
        box = row.box
        if points is not None:
            extra = view.seats[seat].yahtzee_bonus if box.label == view.rules.alike_name else 0
            note = f"+{extra} bonus" if extra else ""
            found.append(
                BoxCell(
                    box.name, box.label, points, note=note, can_be_tapped=may_write or box.name == movable
                )
            )
        elif is_moving:
            can_be_tapped = view.is_own_turn and (
                row.would_score is not None or (may_write and not view.has_dice)
            )
            is_shut = view.is_yahtzee and row.is_in_turn and row.would_score is None
            chance = row.figure.chance if row.figure and not (row.figure.words or is_shut) else None
            found.append(
                BoxCell(
                    box.name,
                    box.label,
                    None,
                    row.would_score,
                    "not for this joker" if is_shut else _note(row),
                    chance,
                    row.is_advised,
                    can_be_tapped,
                )
            )
        else:
            found.append(
                BoxCell(
                    box.name,
                    box.label,
                    None,
                    note=box.brief_rule,
                    can_be_tapped=may_write and not view.is_over,
                )
            )
    return found


def _note(row: BoxRow) -> str:
    figure = row.figure
    if figure is None:
        return row.box.brief_rule
    if figure.words:
        return figure.words.text
    if figure.label:
        return f"{figure.short} for {figure.label.removesuffix(row.box.label).strip()}"
    return f"{figure.short} chance"


def dice(view: View, choosing: Choosing) -> tuple[Die, ...]:
    """Return the dice on the table or, while real ones are tapped in, those so far."""
    if choosing.faces is None:
        return view.dice
    typed = iter(choosing.faces)
    return tuple(Die(die.face, True) if die.is_held else Die(next(typed, 0)) for die in view.dice)


def main_button(view: View, choosing: Choosing) -> MainButton:
    if view.is_over:
        return MainButton("See the result", "open", "result")
    if not view.is_own_turn:
        return MainButton(f"{view.seat.name}'s turn")
    for row in view.rows:
        if row.box.name == choosing.box and row.would_score is not None:
            bonus = f" + {row.would_earn}" if row.would_earn else ""
            label = f"Score {row.would_score - row.would_earn}{bonus} in {row.box.label}"
            return MainButton(label, "score", row.box.name, is_a_zero=not row.would_score)
    free = len(view.dice) - len(view.held)
    if not (view.rolls_left and free):
        return MainButton("Tap a box to score it")
    if view.has_real_dice and not view.has_dice:
        return MainButton("Tap in my dice", "roll")
    rolls = f" · {counted(view.rolls_left, 'roll')} left" if view.has_dice else ""
    return MainButton(f"Roll {dice_in_words(free)}{rolls}", "roll")


def bonus_note(seat: SeatView) -> str:
    notes = ["".join(span.text for span in note) for note in seat.bonus.note]
    return next((note for note in notes if len(note) <= _LONGEST_NOTE), notes[-1])


def words_for(view: View, choosing: Choosing) -> str:
    """Say what has just happened and what to do, where there is no advice to show."""
    if choosing.faces is not None:
        return f"Tap what your {'new ' if view.held else ''}dice show."
    # A paragraph that names a key is left out, as the page has a button for that.
    paragraphs = (each for each in view.prompt.paragraphs if all(span.style != KEY for span in each))
    prompt = ["".join(span.text for span in paragraph) for paragraph in paragraphs]
    if view.is_own_turn and view.has_dice:
        return " ".join([*prompt, *(view.crib.paragraphs if view.crib else [_how_to_play(view)])])
    if view.is_own_turn:
        return " ".join([*prompt, _how_to_play(view) or _last_round(view)])
    news = [each.text for each in view.happened[-1:]]
    if "write_out_of_turn" in view.actions:
        return " ".join([*news, "If you have rolled already, tap a box to write it."])
    is_away = view.presence and view.mover in view.presence.away and not view.seat.is_bot
    return " ".join([view.verdict, *(prompt if is_away or not news else news)])


def _last_round(view: View) -> str:
    """Say what the last few players have scored since this seat's own turn."""
    since = takewhile(lambda turn: turn.seat != view.mover, reversed(view.past_turns))
    turns = list(islice(since, _MOST_TURNS_TOLD))[::-1]
    return " ".join(f"{view.seats[turn.seat].name} took {turn.summary[0]}." for turn in turns)


def _how_to_play(view: View) -> str:
    if "think_again" in view.actions:
        return ""
    if not view.has_dice and view.has_real_dice:
        return "Roll your dice, then tap a box to write it. For advice, tap in your dice first."
    if not view.has_dice:
        first = "Roll, and tap the dice that you want to hold. To end your turn, tap a box and score it."
        return first if view.turn_number == 1 else ""
    if not view.rolls_left or view.is_yahtzee:
        return "Tap a box, and then the button to score it."
    return "Tap dice to hold them and roll again, or tap a box."


def fitting_reason(reason: Wordings) -> str:
    """Return the fullest wording that fits, with each group of dice kept on one line."""
    fitting = next((text for text in reason if len(text) <= _LONGEST_REASON), reason[-1] if reason else "")
    return re.sub(r"(?<=\b\d) (?=\d\b)", "\N{NO-BREAK SPACE}", fitting)


def tab_title(view: View) -> str:
    if view.presence and not view.presence.started:
        return view.rules.title
    state = "Game over" if view.is_over else "● Your turn" if view.is_own_turn else f"{view.seat.name}'s turn"
    return f"{state} · {view.rules.title}"
