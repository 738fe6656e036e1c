"""The way in to a friend's table or a friend's challenge: paste what they sent."""

from functools import partial

from textual.app import ComposeResult
from textual.widgets import Static

from advisor import MalformedError
from advisor.game.challenge import has_challenge
from advisor.game.seats import check_new_name, is_default_name, person, seated

from ...remote.invitation import find_invitation
from ...session import challenges, starting
from ...store.saved import Saved
from ..form import Form
from ..messages import Play
from ..page import loading_bar
from ..widgets.fields import PasteField, TextField, field
from .duel import DuelDialog

_NAMELESS = "type the name that your friends know you by"


class JoinDialog(Form[None]):
    heading = "Join a friend"

    def __init__(self, text: str = "", advice: str = "", at_once: bool = False) -> None:
        super().__init__()
        self._text, self._advice, self._at_once = text, advice, at_once

    def compose_body(self) -> ComposeResult:
        name = starting.own_name(self.app.store)
        yield field("What they sent", PasteField(self._text, "a link, or a challenge", id="sent"))
        yield field("Your name", TextField("" if is_default_name(name) else name, id="own-name"))
        yield Static(
            "A link seats you at their table. A challenge gives you the dice of their game.", classes="aside"
        )
        yield loading_bar("Connecting")
        yield self.submit_button("Join")

    def on_mount(self) -> None:
        if self._text:
            self.query_one("#own-name").focus()
        if self._at_once:
            self.call_later(self.run_action, "submit")

    def action_submit(self) -> None:
        text, name = (self.query_one(each, TextField).value.strip() for each in ("#sent", "#own-name"))
        if name:
            check_new_name(seated([person(name)])[0].name)
        if has_challenge(text) and find_invitation(text) is None:
            self._accept(text, name)
        else:
            self._connect(text, name)

    def _accept(self, text: str, name: str) -> None:
        own = None if name in ("", starting.own_name(self.app.store)) else name
        if isinstance(found := challenges.accept(self.app.store, text, own), Saved):
            if challenges.needs_a_name(found):
                raise MalformedError(_NAMELESS)
            self.post_message(Play(found))
        else:
            self.app.switch_screen(DuelDialog(found))

    def _connect(self, text: str, name: str) -> None:
        from ...remote.guest import join

        if find_invitation(text) is None:
            raise MalformedError("paste the whole link or challenge that your friend sent")
        if not (name or self._at_once):
            raise MalformedError(_NAMELESS)
        work = partial(join, self.app.store, self.app.settings, text, name, self._advice)
        self.load(work, lambda session: self.post_message(Play(session)))

    def action_close(self) -> None:
        self.app.call_later(self.app.run_action, "leave")
