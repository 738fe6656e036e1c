"""Recalling one par."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Button, Static

from advisor import MalformedError

from ...store.pars import Par
from ...text.pocket import par_hint
from ..form import Form
from ..widgets.content import themed
from ..widgets.fields import TextField, field


class ParDialog(Form[bool]):
    """A question about one box's par. Its result is True if the player goes on."""

    def __init__(self, par: Par, answered: Callable[[bool], object]) -> None:
        super().__init__()
        self._par, self._answered, self._is_answered = par, answered, False
        self.heading = "A par to remember" if par.is_new else "From memory"

    def compose_body(self) -> ComposeResult:
        if self._par.is_new:
            told = (
                f"A box's par is the score to beat there. That of {self._par.box.label} is {self._par.value}."
            )
            yield Static(Text(f"{told} Type it now, and from memory next time."), id="doubt")
        yield field(f"Par of {self._par.box.label}", TextField())
        yield Static(classes="aside", id="verdict")
        yield self.submit_button("Check")

    def action_submit(self) -> None:
        if self._is_answered:
            self.dismiss(True)
            return
        typed = self.query_one(TextField).value.strip()
        (rules, box, _) = self._par
        par = self._par.value
        if typed and not (typed.isdecimal() and len(typed) < 5):
            raise MalformedError("type a number, or nothing to be told")
        right = bool(typed) and int(typed) == par
        self._is_answered = True
        verdict = Text.styled("Right! ", "bold good") if right else Text.styled(f"It is {par}. ", "bold bad")
        self.query_one("#verdict", Static).update(themed(verdict + par_hint(rules, box)))
        self.query_one(Button).label = "⏎ Next"
        self._answered(right)
