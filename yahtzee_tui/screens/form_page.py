"""A page that is a form."""

from ..text.lines import Line, indented, padded
from ..widgets.form import Row, form
from .page import BACK, Host, Key, Page


class FormPage(Page):
    title = ""
    submit = ""
    """The label of what Enter does on a row that has no action of its own."""
    width = 72

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.rows: list[Row] = []
        self.cursor = 0

    @property
    def row(self) -> Row:
        return self.rows[self.cursor]

    @property
    def field(self) -> Row | None:
        """The row that typing goes to."""
        return self.row if self.row.text is not None else None

    def above(self, width: int, height: int) -> list[Line]:
        return []

    def below(self, width: int) -> list[Line]:
        return []

    def changed(self, row: Row) -> None:
        """Called after a row's text or choice has changed."""

    def own_keys(self) -> list[Key]:
        pressing = "Choose" if self.row.action else self.submit
        return [
            Key("enter", "enter", pressing),
            Key("down tab j", "move 1", "Move", caption="↑↓"),
            Key("up shift+tab k", "move -1"),
            Key("right space", f"turn {self.cursor} 1", "Change" if self.row.choices else "", caption="←→"),
            Key("left", f"turn {self.cursor} -1"),
            BACK,
        ]

    def all_keys(self) -> list[Key]:
        """While typing, q is a letter."""
        return [key for key in super().all_keys() if not (self.field and key.action == "quit")]

    def press(self, key: str, character: str | None) -> None:
        if (field := self.field) and key in ("backspace", "delete", "ctrl+u"):
            field.erase(everything=key != "backspace")
            self.changed(field)
        elif field and character:
            self.paste(character)
        else:
            super().press(key, character)

    def paste(self, text: str) -> None:
        if field := self.field:
            if field.type(text.strip("\r\n")):
                self.changed(field)
            else:
                self.notice = f"That takes at most {field.limit} characters."

    def draw(self, width: int, height: int) -> list[Line]:
        inner = min(self.width, width - 2)
        frame = self.framed(self.title, width) if self.title else []
        notice = self.notice_lines(inner)
        rows, at = form(self.rows, self.cursor, inner)
        above = self.above(inner, height - len(frame) - len(rows))
        room = height - len(frame) - len(above) - len(notice)
        first = max(0, min(at - room // 2, len(rows) - room))
        body = [*above, *rows[first : first + room], *([[]] if notice and len(rows) < room else []), *notice]
        below = self.below(inner)
        if len(frame) + len(body) + len(below) < height:
            body += [[], *below] if below else []
        # The top margin ignores what comes and goes below, so that rows stay under the pointer.
        top = max(0, (height - 22) // 3) + (len(frame) + len(body) < height)
        return [
            *frame,
            *padded([], min(top, height - len(frame) - len(body))),
            *indented(body, (width - inner) // 2),
        ]

    def action_move(self, step: str) -> None:
        self.cursor = (self.cursor + int(step)) % len(self.rows)

    def action_row(self, at: str) -> None:
        self.cursor = int(at)
        if self.row.action:
            self.run(self.row.action)

    def action_turn(self, at: str, step: str) -> None:
        self.cursor = int(at)
        if self.row.choices:
            self.row.turn(int(step))
            self.changed(self.row)

    def action_enter(self) -> None:
        self.run(self.row.action or "submit")
