"""The table, with a game being played on it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar

from textual import on
from textual.binding import BindingType
from textual.screen import Screen

from advisor import IllegalError
from advisor.game.corrections import movable
from advisor.game.events import Goal
from advisor.game.game import Game
from advisor.game.seats import name_key
from advisor.rules.position import Move

from ...session import commands as do
from ...session.assistance import check_level_may_change
from ...session.session import Session
from ...session.solves import NO_ADVICE, Purpose
from ...session.view import TOO_EARLY, View
from ...store.saved import Saved
from ...text.names import goal_text
from ..jobs import JobProgressed
from ..messages import SetUpPosition
from . import guide, prompts, sending
from .keys import GAME_KEYS, HOLD_KEYS, INTERRUPTING_KEYS, RESULT, ROLL, SCORE
from .runner import Runner
from .screen import TableScreen
from .widgets.dice import Tray
from .widgets.view import TableView


class PlayScreen(TableScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [*INTERRUPTING_KEYS, ROLL, *HOLD_KEYS, RESULT, SCORE, *GAME_KEYS]

    def __init__(self, game: Saved | Session) -> None:
        super().__init__()
        self.session = game if isinstance(game, Session) else Session(self.app.store, game, self.app.settings)
        self.session.watch(self.changed)
        self.runner = Runner(self, self.session)
        self._hidden: set[int] = set()
        """The seats that have hidden their advice."""
        self._shown = self.now
        self._offered = self.available()
        self._result_shown = False

    @property
    def now(self) -> View:
        return self.session.view()

    @property
    def game(self) -> Game:
        return self.now.game

    @property
    def held(self) -> frozenset[int]:
        return self.now.held

    @property
    def _advised(self) -> bool:
        return (
            self.now.level == "full" and self.game.to_move not in self._hidden and not self.now.is_elsewhere
        )

    def view(self) -> TableView:
        now, game, hidden = self.now, self.game, self.game.to_move in self._hidden
        watched = bool(game.seat.bot) or now.is_elsewhere
        view = TableView(
            game, now.held, None if watched else self.cursor, not (self.by_face or now.is_elsewhere)
        )
        view.odds = now.level in ("full", "odds") and not (game.over or hidden or now.is_elsewhere)
        view.watched = watched
        view.solved = now.solved
        view.win, view.status, view.badge = now.win, self._status(), prompts.badge(now)
        if now.advice and not hidden:
            view.advice, view.goal = now.advice, now.ranked_by
            view.yours = now.stopped.move if now.stopped else self.chosen
            if now.cure:
                view.rule = now.cure.rule, now.cure.title
        if view.advised is None:
            prompts.fill_prompt(view, now, hidden, self.session.solve_for_the_move)
        elif now.method:
            view.heading = now.method.brief if self.layout_name == "narrow" else now.method.phrase
            view.method = now.method.sentence
        elif view.goal is not None:
            view.heading = f"Advice {goal_text(view.goal)}"
        if game.setup.guided and not game.over and self._advised:
            guide.fill_prompt(view)
        return view

    def _status(self) -> str:
        now, game = self.now, self.game
        if not now.solvable:
            return "too large for advice" * (now.level in ("full", "coach"))
        planning = "thinking" if game.seat.bot else f"solving {goal_text(now.goal)}"
        doings: dict[Purpose, str] = {
            "points": "solving",
            "plan": planning,
            "bonus": "finding reasons" * bool(game.dice and self._advised),
        }
        for purpose, doing in doings.items():
            if doing and (solve := self.session.awaited(purpose)):
                return (
                    f"{doing}: {self.runner.percent_done(solve):.0f}% done"  # Or it would read as a chance.
                )
        if now.too_early and not game.seat.bot:
            return f"too early {'to play to win' if now.goal == 'win' else 'for a target'}"
        return ""

    def available(self) -> dict[str, bool]:
        now, game = self.now, self.game
        stopped = now.stopped is not None and now.level != "full"
        person = not (game.over or game.seat.bot or now.is_elsewhere)
        choosing = person and not stopped
        rolling = choosing and game.rolls_left > 0
        holding = rolling and game.rules.rolls > 1 and game.rules.dice > 1
        full = game.seat.advice == "full" and not now.is_elsewhere
        return {
            "again": stopped,
            "show_me": stopped,
            "anyway": stopped,
            "skip": now.bots_turn and not self.runner.bot_is_stalled,
            "roll": rolling,
            "by_place": holding and not self.by_face,
            "by_face": holding and self.by_face,
            "result": game.over,
            "score": choosing,
            "advised": choosing and self._advised and now.solvable,
            "hint": choosing and now.level != "full" and now.solvable,
            "hide": full and self._advised,
            "unhide": full and not self._advised,
            "why": choosing and self._advised and now.solvable and self.layout_name != "narrow",
            "stop": person and self.session.awaited("plan") is not None,
            "study": not self.app.is_confined,
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._offered.get(action, True)

    async def on_screen_resume(self) -> None:
        await self.fit()
        self.changed()

    @on(JobProgressed)
    def _show_progress(self) -> None:
        self.show()

    def on_unmount(self) -> None:
        sending.close(self.app, self.session)

    def changed(self) -> None:
        """Bring the screen up to date. The session calls this after every change of its own."""
        before, now = self._shown, self.now
        self._shown, game = now, now.game
        if (game.events, now.held) != (before.game.events, before.held):
            for tray in self.walk_children(Tray):
                tray.settle()
        if before.game.seat.bot and not game.seat.bot and self.query("#notice.-error"):
            self.hush()  # It told of the bot's turn.
        for text, bad in self.session.news():
            if bad:
                self.notify(f"{text} Play goes on.", severity="error", timeout=8, markup=False)
            else:
                self.say(text)
        self.runner.update()
        if self._offered != (available := self.available()):
            self._offered = available
            self.refresh_bindings()
        self.show()
        if game.dice and len(game.events) > len(before.game.events) and self.app.settings.animation:
            for tray in self.walk_children(Tray):
                tray.throw(tumble=not now.types_dice)
        if not game.over:
            self._result_shown = False
        elif not self._result_shown and self.is_active:
            self.action_result()

    def send(self, command: do.Command, then: Callable[[], object] = lambda: None) -> None:
        sending.send(self.app, self.session, command, then)

    def refuse_for_bots(self) -> None:
        if self.now.bots_turn:
            raise IllegalError(sending.BOT_PLAYING)

    def hold(self, held: frozenset[int]) -> None:
        self.send(do.HoldDice(held))

    def attempt(self, move: Move) -> None:
        self.send(do.Attempt(move))

    def action_cursor(self, step: int) -> None:
        self.refuse_for_bots()
        if self.now.stopped:
            self.action_again()
        super().action_cursor(step)

    def action_roll(self) -> None:
        self.runner.wait_for_bots()
        super().action_roll()

    def action_roll_unlisted(self) -> None:
        self.action_roll()

    def action_advised(self) -> None:
        self.runner.wait_for_bots()
        self.send(do.PlayAdvised())

    def action_advised_as_hint(self) -> None:
        self.action_advised()

    def action_skip(self) -> None:
        self.runner.wait_for_bots()

    def action_undo(self) -> None:
        """Once the next player has rolled, a wrong box can no longer be taken back, but it can be moved."""
        game = self.game
        here = self.now.company.here if self.now.company else game.playing
        own = (turn for turn in reversed(game.turns) if turn.seat in here and not game.seats[turn.seat].bot)
        last = next(own, None)
        if game.dice and last and not game.setup.typed and movable(game, last.seat) and not self._can_undo:
            from .corrections import MoveDialog

            self.app.push_screen(MoveDialog(self.session, last.seat, last.box))
        else:
            self.send(do.Undo())

    @property
    def _can_undo(self) -> bool:
        with suppress(IllegalError):
            return self.game.undo_step() >= 0
        return False

    def action_cards(self) -> None:
        from .corrections import cards_of

        self.app.push_screen(cards_of(self.session))

    def action_hide(self) -> None:
        self._hidden ^= {self.game.to_move}
        self.changed()

    action_unhide = action_hide

    def action_hint(self) -> None:
        self.send(do.TakeHelp())

    action_show_me = action_hint

    def action_again(self) -> None:
        self.send(do.ThinkAgain())

    def action_anyway(self) -> None:
        self.send(do.PlayAnyway())

    def action_goal(self) -> None:
        from .goal import GoalDialog

        self.runner.wait_for_bots()
        self.refuse_for_bots()
        if not self.now.solvable:
            raise IllegalError(NO_ADVICE)
        self.app.push_screen(GoalDialog(self.session), self._goal_chosen)

    def _goal_chosen(self, _: None) -> None:
        if self.session.awaited("plan"):
            self.mention("Solving it while you play on. x stops that.")

    def action_win(self) -> None:
        self.runner.wait_for_bots()
        goal: Goal = None if self.now.goal == "win" else "win"
        self.send(do.SetGoal(goal))
        self.mention(TOO_EARLY if self.now.too_early else f"Playing {'to win' if goal else 'for points'}.")

    def action_stop(self) -> None:
        self.send(do.SetGoal(None))

    def action_level(self) -> None:
        from .level import LevelDialog

        self.runner.wait_for_bots()
        self.refuse_for_bots()
        check_level_may_change(self.game)
        self.app.push_screen(LevelDialog(self.game.seat), self._set_level)

    def _set_level(self, level: str | None) -> None:
        if level and level != self.game.seat.advice:
            self._hidden.discard(self.game.to_move)
            self.send(do.SetLevel(level))
            player = name_key(self.game.seat.name)
            last = [
                [name, level if name_key(name) == player else kind]
                for name, kind in self.app.settings.players
            ]
            self.app.change_settings(players=last)

    def action_study(self) -> None:
        self.runner.wait_for_bots()
        self.send(do.TakeHelp("study"), lambda: self.post_message(SetUpPosition(self.game)))

    def action_spread(self) -> None:
        self.runner.wait_for_bots()
        self.send(do.TakeHelp("spread"), super().action_spread)

    def action_people(self) -> None:
        from .people import PeopleDialog

        self.game.check_going()
        self.app.push_screen(PeopleDialog(self.session))

    def action_detail(self, first: str = "") -> None:
        self.runner.wait_for_bots()
        # Under large rules the detail opens with what there is.
        if self.now.level == "full" and self.game.dice and self.session.solves_are_brief:
            with sending.waiting_for_solves(self.session):
                self.session.require("bonus")
        super().action_detail(first)

    def action_result(self) -> None:
        from .result import ResultDialog

        self._result_shown = True
        if self.game.setup.guided and self.game.finished:
            guide.tick_off(self.app.store, self.game)
        self.app.push_screen(ResultDialog(self.session))


def table_for(game: object, app: Any) -> Screen[Any]:
    """Return `app.table_for(game)`, for the command line."""
    table: Screen[Any] = app.table_for(game)
    return table
