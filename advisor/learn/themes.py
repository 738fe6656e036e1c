"""The kinds of decision, by which mistakes are counted and drills are chosen."""

from ..rules.position import Hold, Move, Position, Score

THEMES = {
    "first-roll": "First rolls",
    "straights": "Straights",
    "upper-bonus": "The upper bonus",
    "give-up": "Which box to give up",
    "jokers": "Jokers",
    "endgame": "Endgames with a target",
    "second-roll": "Later rolls",
    "box": "Which box to take",
}


def theme_of(position: Position, best: Move, played: Move) -> str:
    """Return what the choice between two moves is mainly about."""
    card, dice = position.card, position.dice
    if card.is_joker(dice):
        return "jokers"
    boxes = [card.rules.box(move.box) for move in (best, played) if isinstance(move, Score)]
    holds = [move.dice for move in (best, played) if isinstance(move, Hold)]
    if not holds and any(not box.points(dice) for box in boxes):
        return "give-up"
    runs = [set(run) for box in card.boxes_in_turn for run in box.runs]
    drawing = any(len(set(hold)) == len(hold) >= 3 and set(hold) <= run for hold in holds for run in runs)
    if drawing or any(box.runs and box.points(dice) for box in boxes):
        return "straights"
    faces = {box.face for box in card.boxes_in_turn}
    collecting = any(len(set(hold)) == 1 and hold[0] in faces for hold in holds)
    if card.bonus_in_play and any(box.face for box in boxes):
        return "upper-bonus"
    if position.rolls_left == card.rules.rolls - 1 > 0:
        return "first-roll"
    if card.bonus_in_play and collecting:
        return "upper-bonus"
    return "second-roll" if holds else "box"
