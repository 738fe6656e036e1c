"""Rows to type in, choose from or press: every menu and dialog is one of these."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..text.lines import Line, Part, Span, fit, line, muted, restyled, shown, width_of


@dataclass
class Row:
    """A row may have text to edit, a choice to turn, both, or an action to run."""

    label: Part
    text: str | None = None
    choices: Mapping[str, str] = field(default_factory=dict)
    """By value: what is shown."""
    choice: str = ""
    action: str = ""
    note: Part = ""
    instead_of_text: str = ""
    limit: int = 24
    gap: bool = False
    """Whether an empty line goes before it."""
    fresh: bool = True
    """The text was filled in for the player, so typing replaces it."""

    def turn(self, step: int) -> None:
        values = list(self.choices)
        at = values.index(self.choice) if self.choice in values else 0
        self.choice = values[(at + step) % len(values)]

    def type(self, characters: str) -> bool:
        """False if the text would pass its limit, in which case it stays as it is."""
        text = ("" if self.fresh else self.text or "") + characters
        if len(text) > self.limit:
            return False
        self.text, self.fresh = text, False
        return True

    def erase(self, everything: bool = False) -> None:
        self.text, self.fresh = "" if everything else (self.text or "")[:-1], False


def form(rows: list[Row], cursor: int, width: int) -> tuple[list[Line], int]:
    """The lines, and which of them has the cursor."""
    fields = [row for row in rows if not row.action]
    labels = max((width_of(row.label) for row in fields), default=0) + 2
    buttons = max((width_of(row.label) for row in rows if row.action), default=0) + 2
    lines: list[Line] = []
    cursor_line = 0
    for at, row in enumerate(rows):
        here = at == cursor
        parts = line(Span("▸ " if here else "  ", "accent"))
        parts += fit(
            restyled(row.label, "bold" if row.action else "muted"), buttons if row.action else labels
        )
        room = min(row.limit, width - labels - (24 if row.choices else 6)) + 1
        if row.text is None and row.instead_of_text:
            parts += fit(muted(row.instead_of_text), room + 1)
        elif row.text is not None:
            text = shown(row.text)
            while width_of(text) >= room:
                text = text[1:]
            caret = Span("▏" if here else "", "accent")
            parts += line(restyled(fit(line(text, caret), room), "underline"), " ")
        if row.choices:
            widest = max(map(width_of, row.choices.values()))
            value = restyled(fit(row.choices.get(row.choice, ""), widest), action=f"turn {at} 1")
            parts += line(Span("‹ ", "accent", f"turn {at} -1"), value, Span(" › ", "accent", f"turn {at} 1"))
        parts += line(muted(row.note) if isinstance(row.note, str) else row.note)
        lines += [[]] if row.gap else []
        cursor_line = len(lines) if here else cursor_line
        lines.append(restyled(fit(parts, width), "cursor" if here else "", f"row {at}"))
    return lines, cursor_line
