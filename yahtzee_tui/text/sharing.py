"""Texts to paste elsewhere."""

from advisor import Position
from advisor.game.game import Game, Goal
from advisor.learn.review import Review

from ..store.games import Saved
from .lines import shown


def advise_line(position: Position, goal: Goal = None) -> str:
    """The command that asks about this position."""
    card = position.card
    words = ["yahtzee advise"]
    if position.dice:
        words += ["".join(map(str, position.dice)), f"--rolls-left {position.rolls_left}"]
    if card.filled_boxes:
        few_open = 0 < len(card.open) <= len(card.filled_boxes)
        option, boxes = ("open", card.open_boxes) if few_open else ("filled", card.filled_boxes)
        words.append(f"--{option} {','.join(box.name for box in boxes)}")
    options = {
        f"--upper {card.upper}": card.upper,
        "--yahtzee-scored": card.yahtzee_scored,
        f"--score {card.score}": card.score,
        f"--target {goal}": isinstance(goal, int),
        f"--rules {card.rules.name}": card.rules.name != "yahtzee",
    }
    return " ".join(words + [option for option, wanted in options.items() if wanted])


def mode_title(game: Game) -> str:
    setup = game.setup
    titles = {
        "daily": setup.seed.capitalize(),
        "seeded": f"Seed {setup.seed}",
        "real-dice": "Real dice",
        "study": "Study",
    }
    return shown(titles.get(setup.mode, ""))


def daily_text(saved: Saved, review: Review, perfect: tuple[int, ...]) -> str:
    """It gives away no dice, as friends may not have played yet."""
    game = saved.game
    practice = " (practice: not the first attempt)" if saved.repeated else ""
    lines = [f"{game.rules.title} {game.setup.seed}{practice}"]
    for seat, ledger, score in zip(game.seats, review.players, perfect, strict=True):
        if not seat.bot:
            hints = sum(decision.hint for decision in ledger.decisions)
            helped = f", hints {hints}" if seat.assisted else ""
            scores = f"{shown(seat.name)} {ledger.score}, perfect bot {score}"
            lines.append(f"{scores}, points lost {ledger.lost:.1f}{helped}")
    return "\n".join(lines)
