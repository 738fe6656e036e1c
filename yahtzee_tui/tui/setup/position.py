"""Setting up a position to study."""

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Select

from advisor import MalformedError
from advisor.errors import quoted
from advisor.game.game import Game
from advisor.game.setup import Start
from advisor.rules.dice import read_faces
from advisor.rules.sheet import Sheet, alike_name

from ...session import starting
from ...text.lines import left
from ..form import Fields, Form
from ..messages import Play
from ..rules_choice import RulesChoice
from ..widgets.fields import Choice, TextField, field

_LABEL = 19
_EXTRA = ""
"""In place of a box's name, for the Yahtzee bonus."""


class BoxFields(HorizontalGroup):
    """A field for each box of a rule set. What was typed survives a change of rules."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self.rules = sheet.card.rules
        self._fields: dict[str, TextField] = {}
        self._typed = {name: str(points) for name, points in sheet.points.items()}
        self._typed[_EXTRA] = str(sheet.yahtzee_bonus or "")

    def _label(self, name: str) -> str:
        return f"{alike_name(self.rules)} bonus" if name == _EXTRA else self.rules.box(name).label

    def compose(self) -> ComposeResult:
        self._typed |= {name: each.value for name, each in self._fields.items()}
        upper = [box.name for box in self.rules.upper]
        lower = [box.name for box in self.rules.lower]
        if self.rules.yahtzee_bonus:
            lower.append(_EXTRA)
        self._fields = {
            name: TextField(self._typed.get(name, ""), "0" if name == _EXTRA else "open")
            for name in upper + lower
        }
        for names in (upper, lower):
            column = VerticalGroup(
                *(field(left(self._label(name), _LABEL), self._fields[name]) for name in names)
            )
            column.display = bool(names)
            yield column

    def sheet(self) -> Sheet:
        points = {}
        for name, each in self._fields.items():
            if (text := each.value.strip()) and not (text.isdecimal() and len(text) <= 5):
                raise MalformedError(f"{self._label(name)} takes a number of points, not {quoted(text)}")
            if text:
                points[name] = int(text)
        extra = points.pop(_EXTRA, 0)
        return Sheet.of(self.rules, points, extra)


def _rolls_left_field(rolls: int, chosen: int) -> HorizontalGroup:
    return field("Rolls left", Choice({n: str(n) for n in range(rolls)}, chosen, id="left"), classes="-last")


class PositionDialog(Form[None]):
    AUTO_FOCUS = "#dice"

    heading = "Set up a position"

    def __init__(self, game: Game | None = None) -> None:
        super().__init__()
        self._game = game

    def compose_body(self) -> ComposeResult:
        game = self._game
        sheet = game.sheets[game.to_move] if game else Sheet.blank(self.rules)
        rolls = sheet.card.rules.rolls
        dice, rolls_left = (game.dice, game.rolls_left) if game and game.dice else ((), rolls - 1)
        with Fields():
            yield field("Rules", RulesChoice(sheet.card.rules))
            yield field("Dice", TextField("".join(map(str, dice)), "none: before the roll", id="dice"))
            yield _rolls_left_field(rolls, rolls_left)
            yield BoxFields(sheet)
        yield self.submit_button("Study it")

    @on(Select.Changed, "#rules")
    async def _change_boxes(self) -> None:
        boxes = self.query_one(BoxFields)
        rules = self.query_one(RulesChoice).chosen
        if rules.rolls != boxes.rules.rolls:
            await self.query_one(".-last").remove()
            await self.query_one(Fields).mount(_rolls_left_field(rules.rolls, rules.rolls - 1), before=boxes)
        if rules != boxes.rules:
            boxes.rules = rules
            await boxes.recompose()

    def action_submit(self) -> None:
        boxes = self.query_one(BoxFields)
        dice = read_faces(self.query_one("#dice", TextField).value, boxes.rules.dice)
        start = Start.of(boxes.sheet(), dice, self.query_one("#left", Choice).chosen)
        self.post_message(Play(starting.study_game(start, starting.own_name(self.app.store))))
