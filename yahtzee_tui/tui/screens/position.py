"""Setting up a position to study."""

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Select

from advisor import MalformedError
from advisor.errors import quoted
from advisor.game.game import Game, Start
from advisor.rules.dice import ROLLS, read_faces
from advisor.rules.rule_sets import RULES, Rules
from advisor.rules.sheet import Sheet

from ...play import starting
from ..host import Play
from ..widgets.fields import Choice, TextField, field
from .form import Fields, Form
from .new_game import rules_choice

_EXTRA = "Yahtzee bonus"


class BoxFields(HorizontalGroup):
    """A field for each box of a rule set. What was typed survives a change of rules."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self.rules = rules = sheet.card.rules
        self._fields: dict[str, TextField] = {}
        self._typed = {rules.box(name).label: str(points) for name, points in sheet.points.items()}
        self._typed[_EXTRA] = str(sheet.yahtzee_bonus or "")

    def compose(self) -> ComposeResult:
        self._typed |= {label: each.value for label, each in self._fields.items()}
        upper = [box.label for box in self.rules.upper]
        lower = [box.label for box in self.rules.lower] + [_EXTRA] * bool(self.rules.yahtzee_bonus)
        self._fields = {
            label: TextField(self._typed.get(label, ""), "0" if label == _EXTRA else "open")
            for label in upper + lower
        }
        for labels in (upper, lower):
            yield VerticalGroup(*(field(label, self._fields[label]) for label in labels))

    def sheet(self) -> Sheet:
        points = {}
        for label, each in self._fields.items():
            if (text := each.value.strip()) and not (text.isdecimal() and len(text) <= 4):
                raise MalformedError(f"{label} takes a number of points, not {quoted(text)}")
            if text:
                points[label] = int(text)
        extra = points.pop(_EXTRA, 0)
        return Sheet.of(self.rules, points, extra)


class PositionDialog(Form[None]):
    AUTO_FOCUS = "#dice"

    heading = "Set up a position"

    def __init__(self, game: Game | None = None) -> None:
        super().__init__()
        self._game = game

    def compose_body(self) -> ComposeResult:
        game = self._game
        sheet = game.sheets[game.to_move] if game else Sheet.blank(self.rules)
        dice, left = (game.dice, game.rolls_left) if game and game.dice else ((), ROLLS - 1)
        with Fields():
            yield field("Rules", rules_choice(sheet.card.rules))
            yield field("Dice", TextField("".join(map(str, dice)), "none: before the roll", id="dice"))
            yield field(
                "Rolls left", Choice({n: str(n) for n in range(ROLLS)}, left, id="left"), classes="-last"
            )
            yield BoxFields(sheet)
        yield self.submit_button("Study it")

    @on(Select.Changed, "#rules")
    async def _change_boxes(self) -> None:
        boxes = self.query_one(BoxFields)
        rules: Rules = RULES[self.query_one("#rules", Choice).chosen]
        if rules != boxes.rules:
            boxes.rules = rules
            await boxes.recompose()

    def action_submit(self) -> None:
        dice, left = (
            read_faces(self.query_one("#dice", TextField).value),
            self.query_one("#left", Choice).chosen,
        )
        start = Start.of(self.query_one(BoxFields).sheet(), dice, left)
        self.post_message(Play(starting.study_game(start, starting.own_name(self.app.store))))
