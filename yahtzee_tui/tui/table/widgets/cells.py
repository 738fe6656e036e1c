"""What stands in a card's cells, and what is said of the box under the cursor."""

from rich.cells import cell_len
from rich.text import Text

from advisor import Card, Score
from advisor.advice.words import percent
from advisor.odds.chances import box_odds, cannot_fail
from advisor.rules.boxes import PAR, Box
from advisor.rules.card import par_dice
from advisor.rules.dice import in_words, spaced
from advisor.rules.rule_sets import Rules

from ....text.boxes import box_needs, box_pays
from ....text.lines import first_fitting, muted
from ...widgets.content import KEY
from .view import TableView


def boxes_in_turn(card: Card) -> tuple[Box, ...]:
    """The boxes that this turn can end in."""
    return card.legal_boxes(())


def has_no_odds(box: Box, rules: Rules) -> bool:
    """It cannot fail, or it is an upper box and there are so few dice that making it is no aim."""
    return cannot_fail(box) or (bool(box.face) and rules.dice <= PAR)


def box_name(box: Box, width: int) -> str:
    return box.label if cell_len(box.label) <= width else box.short


def box_label(view: TableView, box: Box, width: int) -> Text:
    game = view.game
    style = "bold good" if view.advised == Score(box.name) else ""
    if box.name not in game.card.open and not game.over and view.cursor_seat is None:
        style = "muted"
    key = f"{view.box_keys.get(box.name, ' ')} " if view.box_keys else ""
    name = box_name(box, width - 1 - len(key))
    return Text.assemble(("▸" if box == view.cursor else " ", "accent"), (key, KEY), (name, style))


def box_cell(view: TableView, seat: int, box: Box) -> Text:
    """What was scored; or, with a plus, what the dice on the table would score."""
    game, sheet = view.game, view.game.sheets[seat]
    if box.name in sheet.points:
        return Text.styled(str(sheet.points[box.name]), "bold")
    if seat != game.to_move or not game.dice:
        return Text.styled("·", "faint")
    entry = game.card.entries(game.dice).get(box.name)
    if entry is None:
        return Text.styled("×", "bad") if box in boxes_in_turn(game.card) else Text.styled("·", "faint")
    if view.advised == Score(box.name):
        return Text.styled(f"▲+{entry.total}", "bold good")
    return Text.styled(f"+{entry.total}", "info" if entry.total else "muted")


def bonus_cell(card: Card) -> Text:
    if card.upper_bonus:
        return Text.styled(str(card.upper_bonus), "bold good")
    if not card.bonus_in_play:
        return muted("missed")
    return Text(f"{card.upper} of {card.rules.upper_goal}")


def pace_text(card: Card) -> Text:
    if not card.bonus_in_play:
        return muted(f"{card.upper} of {card.rules.upper_goal} made")
    if card.pace is None or not any(box.face for box in card.filled_boxes):
        return muted(f"{card.rules.upper_goal} here earns {card.rules.upper_bonus}")
    if not card.pace:
        return muted("right on pace")
    return muted(f"{abs(card.pace)} {'ahead of' if card.pace > 0 else 'behind the'} pace")


def bonus_tip(rules: Rules) -> str:
    tip = f"{rules.upper_goal} points in the boxes above earn a bonus of {rules.upper_bonus}."
    if par := par_dice(rules):
        tip += f" {in_words(par).capitalize()} of each face is just enough: that is the pace."
    return tip


def cursor_note(view: TableView, width: int) -> Text:
    """What the box takes, and which dice to hold for it."""
    game, box = view.game, view.cursor
    if box is None or game.over or box.name not in game.card.open:
        return Text()
    rule = f"{box_needs(box)}: {box_pays(box)}"
    if not game.dice:
        return Text(rule)
    entries = game.card.entries(game.dice)
    if box.name not in entries:
        legal = game.card.legal_boxes(game.dice)[0]
        if box not in boxes_in_turn(game.card):
            return Text(first_fitting(width, [f"{rule} · {legal.label} comes first", rule]))
        return Text.styled(f"this joker must go in {legal.label if legal.face else 'a lower box'}", "bad")
    entry = entries[box.name]
    if bonus := entry.total - entry.points:
        return Text(f"{entry.points} points and a bonus of {bonus}")
    if not (view.odds and game.rolls_left) or has_no_odds(box, game.rules):
        return Text(rule)
    odds = box_odds(game.position)[box.name]
    if odds.chance in (0, 1) or odds.hold == game.position.dice:
        return Text(rule)
    hold = f"hold {spaced(odds.hold)}" if odds.hold else "reroll all"
    best = f"{hold} for {percent(odds.chance, 0)}"
    return Text(
        first_fitting(width, [f"{rule} · {best}", f"{rule} · {hold}", f"{box_needs(box)} · {hold}", hold])
    )
