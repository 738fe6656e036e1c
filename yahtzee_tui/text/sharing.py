"""Texts to paste elsewhere."""

from collections.abc import Sequence
from shlex import quote

from advisor import Position
from advisor.game.events import Goal, Played
from advisor.game.game import Game
from advisor.rules.rule_files import code_of
from advisor.rules.rule_sets import YAHTZEE
from advisor.rules.stored import is_built_in

from ..store.saved import Saved
from .names import shown

_PRACTICE = " (practice: not the first attempt)"


def advise_line(position: Position, goal: Goal = None) -> str:
    """Return the command that asks about this position.

    House rules are in it whole, as their file may change.
    """
    card = position.card
    rules = card.rules.name if is_built_in(card.rules) else code_of(card.rules)
    words = ["yahtzee advise"]
    if position.dice:
        words += ["".join(map(str, position.dice)), f"--rolls-left {position.rolls_left}"]
    if card.filled_boxes:
        few_open = 0 < len(card.open) <= len(card.filled_boxes)
        option, boxes = ("open", card.open_boxes) if few_open else ("filled", card.filled_boxes)
        words.append(f"--{option} {quote(','.join(box.name for box in boxes))}")
    options = {
        f"--upper {card.upper}": any(box.face for box in card.filled_boxes),
        "--yahtzee-scored": card.yahtzee_scored,
        f"--score {card.score}": card.score,
        f"--target {goal}": isinstance(goal, int),
        f"--rules {rules}": card.rules != YAHTZEE,
    }
    return " ".join(words + [option for option, wanted in options.items() if wanted])


def mode_title(game: Game) -> str:
    setup = game.setup
    titles = {
        "daily": setup.seed.capitalize(),
        "seeded": f"Seed {setup.seed}",
        "challenge": "Challenge",
        "real-dice": "Real dice",
        "scorepad": "Scorepad",
        "paper": "Paper card",
        "study": "Study",
    }
    return shown(titles.get(setup.mode, ""))


def daily_text(saved: Saved, lost: Sequence[float], perfect: tuple[int, ...]) -> str:
    """Return the result of a daily game. It gives away no dice, as friends may not have played yet."""
    game = saved.game
    people = [at for at, seat in enumerate(game.seats) if not seat.bot]
    everyone = saved.repeated and saved.practice >= set(people)
    title = game.rules.title if is_built_in(game.rules) else f"{game.rules.title} (house rules)"
    lines = [f"{title} {game.setup.seed}{_PRACTICE if everyone else ''}"]
    for at in people:
        seat, card = game.seats[at], game.cards[at]
        hints = sum(
            isinstance(event, Played) and event.note.hint
            for before, event in game.steps()
            if before.to_move == at
        )
        helped = f", hints {hints}" if seat.assisted else ""
        unfinished = "" if not card.open else " (left)" if at in game.left else " (ended early)"
        scores = f"{shown(seat.name)} {card.score}{unfinished}, perfect bot {perfect[at]}"
        practice = _PRACTICE if at in saved.practice and not everyone else ""
        lines.append(f"{scores}, points lost {lost[at]:.1f}{helped}{practice}")
    return "\n".join(lines)
