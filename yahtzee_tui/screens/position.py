"""Setting up a position to study."""

from advisor import MalformedError
from advisor.errors import quoted
from advisor.game.game import Game, Start
from advisor.rules.dice import read_faces
from advisor.rules.rule_sets import RULES, Rules
from advisor.rules.sheet import Sheet

from ..play import starting
from ..widgets.form import Row
from .form_page import FormPage
from .new_game import RULE_TITLES
from .page import Host


def _number(row: Row) -> int | None:
    text = (row.text or "").strip()
    if text and not text.isdecimal():
        raise MalformedError(f"{row.label} takes a number of points, not {quoted(text)}")
    return int(text) if text else None


class PositionPage(FormPage):
    title = "Set up a position"
    submit = "Study it"
    width = 60

    def __init__(self, host: Host, game: Game | None = None) -> None:
        super().__init__(host)
        sheet = game.sheets[game.to_move] if game else Sheet.blank(super().rules)
        dice = game.dice if game else ()
        self._rules = Row("Rules", choices=RULE_TITLES, choice=sheet.card.rules.name)
        self._dice = Row("Dice", text="".join(map(str, dice)), limit=15, note="empty: before the roll")
        left = str(game.rolls_left if game and dice else 2)
        self._left = Row("Rolls left", choices={count: count for count in "012"}, choice=left)
        self._extra = Row("Yahtzee bonus", text=str(sheet.yahtzee_bonus or ""), limit=4)
        self._boxes = {
            box.name: Row(box.label, text=str(sheet.points.get(box.name, "")), limit=4)
            for rules in RULES.values()
            for box in rules.boxes
        }
        self.cursor = 1
        self.changed(self._rules)

    @property
    def rules(self) -> Rules:
        return RULES[self._rules.choice]

    def changed(self, row: Row) -> None:
        boxes = [self._boxes[box.name] for box in self.rules.boxes]
        for box in boxes:
            box.note = "" if box.text else "open"
        extra = [self._extra] if self.rules.yahtzee_bonus else []
        self.rows = [self._rules, self._dice, self._left, *boxes, *extra, Row("Study it", action="submit")]

    def action_submit(self) -> None:
        typed = {box.name: _number(self._boxes[box.name]) for box in self.rules.boxes}
        points = {name: number for name, number in typed.items() if number is not None}
        sheet = Sheet.of(self.rules, points, (_number(self._extra) or 0) if self.rules.yahtzee_bonus else 0)
        start = Start.of(sheet, read_faces(self._dice.text or ""), int(self._left.choice))
        self.host.play(starting.study_game(start, starting.own_name(self.host.store)))
