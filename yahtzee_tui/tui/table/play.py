"""The table, with a game being played on it."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from textual.binding import BindingType
from textual.message import Message
from textual.worker import Worker

from advisor import IllegalError
from advisor.game.seats import name_key
from advisor.rules.position import Move
from advisor.rules.rule_sets import Rules

from ...session import commands as do
from ...session.runner import Runner
from ...session.session import Session
from ...store.saved import Saved
from ...store.settings import BOT_PAUSES
from ...text.names import shown
from ...view.details import Details
from ...view.model import Happening, View
from ..base_app import NotYetError
from ..jobs import is_open
from ..messages import SetUpPosition
from ..order import HOLDS_KEYS_BRIEFLY
from . import sending
from .keys import GAME_KEYS, HOLD_KEYS, INTERRUPTING_KEYS, RESULT, ROLL, SCORE
from .screen import TableScreen
from .widgets.dice import Tray


class InboxFilled(Message, bubble=False):
    """Something has come into the session's inbox."""


class PlayScreen(TableScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [*INTERRUPTING_KEYS, ROLL, *HOLD_KEYS, RESULT, SCORE, *GAME_KEYS]

    def __init__(self, game: Saved | Session) -> None:
        super().__init__()
        self.session = game if isinstance(game, Session) else Session(self.app.store, game, self.app.settings)
        self.runner = Runner(self.session, solves_ahead=True, bot_pause=self._bot_pause)
        self.session.watch(self.changed)
        self.last_view = self.view
        """The view as of the last change."""
        self._happenings_told = 0
        self._offered_keys = self.offered_keys()
        self._has_shown_result = False
        self._taking_in: Worker[None] | None = None

    @property
    def view(self) -> View:
        return self.session.view(cursor=self.moved_cursor)

    def details(self) -> Details:
        return self.session.details(cursor=self.moved_cursor)

    @property
    def rules(self) -> Rules:
        return self.session.rules

    def offered_keys(self) -> dict[str, bool]:
        """Say which of the screen's actions are in force. Any other is allowed, and explains a refusal.

        A move's keys stay in the footer for the whole turn, even before there are dice to hold or score.
        """
        view = self.view
        actions, is_stopped = view.actions, "think_again" in view.actions
        is_choosing = view.is_own_turn and not is_stopped
        can_roll = is_choosing and view.rolls_left > 0
        can_hold = can_roll and view.rules.rolls > 1 and view.rules.dice > 1
        as_offered = ("think_again", "play_anyway", "hurry_bots", "result", "hide", "unhide", "stop_solving")
        return {action: action in actions for action in as_offered} | {
            "show_me": is_stopped,
            "people_listed": view.is_scoreboard,
            "roll": can_roll,
            "by_place": can_hold and not self.holds_by_face,
            "by_face": can_hold and self.holds_by_face,
            "score": is_choosing,
            "best_move": "why" in actions,
            "hint": is_choosing and view.level != "full" and "set_goal" in actions,
            "why": "why" in actions and self.layout_name != "narrow",
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._offered_keys.get(action, True)

    # Keeping up with the session

    def on_mount(self) -> None:
        self.session.inbox.wake = lambda: self.post_message(InboxFilled())
        self.post_message(InboxFilled())

    def on_inbox_filled(self) -> None:
        if self.session.inbox and (self._taking_in is None or self._taking_in.is_finished):
            self._taking_in = self.run_worker(self._take_in(), group=HOLDS_KEYS_BRIEFLY)

    async def _take_in(self) -> None:
        while self.session.inbox and is_open(self):
            with self.app.showing_refusals():
                self.session.take_in()
            await asyncio.sleep(0)

    def _bot_pause(self) -> float | None:
        """Have bots wait while a dialog hides the table, unless others are watching it."""
        is_watched = self.is_active or self.session.presence is not None
        return BOT_PAUSES.get(self.app.settings.bot_speed, 0) if is_watched else None

    async def on_screen_resume(self) -> None:
        await self.fit()
        self.runner.update()
        self.changed()

    def on_unmount(self) -> None:
        self.runner.close()
        sending.close(self.app, self.session)

    def changed(self) -> None:
        """Bring the screen up to date. The session calls this after every change of its own."""
        if self.session.moment != self.last_view.moment:
            self.moved_cursor = None
        before, view = self.last_view, self.view
        self.last_view = view
        if (view.moment, view.held) != (before.moment, before.held):
            for tray in self.walk_children(Tray):
                tray.settle()
        if self.is_error_stale(before, view) and self.query("#notice.-error"):
            self.hide_notice()
        self.tell(view.happened[self._happenings_told :])
        self._happenings_told = len(view.happened)
        if self._offered_keys != (offered := self.offered_keys()):
            self._offered_keys = offered
            self.refresh_bindings()
        self.show()
        if self.app.settings.animation and any(each.kind == "roll" for each in view.since(before)):
            for tray in self.walk_children(Tray):
                tray.throw(tumble=view.seat.is_bot or not view.has_real_dice)
        if not view.is_over:
            self._has_shown_result = False
        elif not self._has_shown_result and self.is_active:
            self.action_result()

    def is_error_stale(self, before: View, view: View) -> bool:
        """Return whether an error on the screen told of a turn that is now over."""
        return before.seat.is_bot and not view.seat.is_bot

    def tell(self, happenings: tuple[Happening, ...]) -> None:
        """Show the news that the table does not show by itself."""
        for happening in happenings:
            if happening.kind == "warning":
                self.notify(f"{happening.text} Play goes on.", severity="error", timeout=8, markup=False)
            elif happening.kind == "notice":
                self.say(happening.text)

    # Sending commands

    def send(self, command: do.Command, then: Callable[[], object] = lambda: None) -> None:
        sending.send(self.app, self.session, command, then)

    def check_turn(self) -> None:
        """Refuse a key that needs a turn at this keyboard, with the session's reason."""
        if not self.view.is_over:
            with sending.refusals(self.session):
                self.session.check(do.ThinkAgain())

    def wait_for_bots(self) -> None:
        """Put off an action that needs a person's turn. The bots make no more pauses until then."""
        if not self.view.is_bots_turn:
            return
        self.runner.hurry_bots()
        if "hurry_bots" not in self.view.actions:
            raise IllegalError("the bot is waiting for a solve, and moves as soon as that is done")
        raise NotYetError(lambda: "hurry_bots" not in self.view.actions)

    def hold(self, held: frozenset[int]) -> None:
        self.send(do.HoldDice(held))

    def attempt(self, move: Move) -> None:
        self.send(do.Attempt(move))

    def action_cursor(self, step: int) -> None:
        self.check_turn()
        if self.view.objection:
            self.action_think_again()
        super().action_cursor(step)

    def action_roll(self) -> None:
        self.wait_for_bots()
        super().action_roll()

    def action_best_move(self) -> None:
        self.wait_for_bots()
        self.send(do.PlayAdvised())

    def action_best_move_as_hint(self) -> None:
        self.action_best_move()

    def action_hurry_bots(self) -> None:
        self.wait_for_bots()

    def action_undo(self) -> None:
        """Take the last box back or, once the next player has rolled, offer to move it."""
        from ...session.choices import misplaced_entry

        if entry := misplaced_entry(self.session):
            from .corrections import MoveDialog

            self.app.push_screen(MoveDialog(self.session, *entry))
        else:
            self.send(do.Undo())

    def action_cards(self) -> None:
        from .corrections import cards_dialog

        self.app.push_screen(cards_dialog(self.session))

    def action_hide(self) -> None:
        self.send(do.HideAdvice(True))

    def action_unhide(self) -> None:
        self.send(do.HideAdvice(False))

    def action_hint(self) -> None:
        self.send(do.TakeHelp())

    action_show_me = action_hint

    def action_think_again(self) -> None:
        self.send(do.ThinkAgain())

    def action_play_anyway(self) -> None:
        self.send(do.PlayAnyway())

    def action_goal(self) -> None:
        from .goal import GoalDialog

        self.wait_for_bots()
        self.check_turn()
        self.app.push_screen(GoalDialog(self.session), self._goal_chosen)

    def _goal_chosen(self, _: None) -> None:
        if "stop_solving" in self.view.actions:
            self.mention("Solving it while you play on. x stops that.")

    def action_win(self) -> None:
        self.wait_for_bots()
        self.send(do.SetGoal(None if self.view.goal.aim == "win" else "win"))
        goal = self.view.goal
        self.mention(goal.note if goal.is_too_early else goal.sentence)

    def action_stop_solving(self) -> None:
        self.send(do.SetGoal(None))

    def action_level(self) -> None:
        from .goal import LevelDialog

        self.wait_for_bots()
        with sending.refusals(self.session):
            self.session.check(do.SetLevel(self.view.seat.level))
        self.app.push_screen(LevelDialog(self.view.seat), self._set_level)

    def _set_level(self, level: str | None) -> None:
        """Change the mover's level, and remember it for the next set-up."""
        seat = self.view.seat
        if level and level != seat.level:
            self.send(do.SetLevel(level))
            players = [
                [name, level if name_key(shown(name)) == name_key(seat.name) else kind, *rest]
                for name, kind, *rest in self.app.settings.players
            ]
            self.app.change_settings(players=players)

    def action_study(self) -> None:
        self.wait_for_bots()
        self.send(do.TakeHelp("study"), lambda: self.post_message(SetUpPosition(self.session.game)))

    def action_spread(self) -> None:
        self.wait_for_bots()
        self.send(do.TakeHelp("spread"), super().action_spread)

    def action_people(self) -> None:
        if self.view.is_over:
            raise IllegalError("the game is over")
        self.open_people()

    action_people_listed = action_people  # The footer lists it where there is little else to do.

    def open_people(self) -> None:
        from .people import PeopleDialog

        self.app.push_screen(PeopleDialog(self.session))

    def action_detail(self, first: str = "") -> None:
        self.wait_for_bots()
        # Under large rules the detail opens with what there is.
        if self.view.level == "full" and self.view.has_dice and self.session.solves_are_brief:
            with sending.refusals(self.session):
                self.session.require("bonus")
        super().action_detail(first)

    def action_result(self) -> None:
        from .result import ResultDialog

        self._has_shown_result = True
        self.app.push_screen(ResultDialog(self.session))
