"""The table, with a game being played on it."""

from collections.abc import Callable
from typing import ClassVar, Literal

from textual import on
from textual.binding import BindingType

from advisor import IllegalError
from advisor.game.game import Game, Goal
from advisor.rules.position import Move

from ...session.goals import NO_ADVICE, TOO_EARLY
from ...session.hints import check_level_may_change
from ...session.session import Session
from ...session.starting import GUIDED_SEED
from ...store.games import Saved
from ...text.names import goal_text
from ..host import NotYetError
from ..jobs import JobProgressed
from ..question import ask_if
from . import guide, prompts
from .bot_pace import BotPace
from .keys import GAME_KEYS, HOLD_KEYS, INTERRUPTING_KEYS, RESULT, ROLL, SCORE
from .screen import TableScreen
from .solving import Solving
from .widgets.dice import Tray
from .widgets.view import TableView


class PlayScreen(TableScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [*INTERRUPTING_KEYS, ROLL, *HOLD_KEYS, RESULT, SCORE, *GAME_KEYS]

    def __init__(self, saved: Saved) -> None:
        super().__init__()
        self.session = Session(self.app.store, saved, self.app.settings)
        self.solving = Solving(self.session, self.jobs, self.changed)
        self.bots = BotPace(self, self.session, self.solving, self.app.settings, self.changed)
        self._hidden: set[int] = set()
        """The seats that have hidden their advice."""
        self._seen = saved.game, saved.held
        self._offered = self.available()
        self._result_shown = False

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def held(self) -> frozenset[int]:
        return self.session.held

    @property
    def _advised(self) -> bool:
        return self.session.level == "full" and self.game.to_move not in self._hidden

    def view(self) -> TableView:
        session, game, hidden = self.session, self.game, self.game.to_move in self._hidden
        view = TableView(game, self.held, None if game.seat.bot else self.cursor, numbered=not self.by_face)
        view.odds = session.level in ("full", "odds") and not game.over and not hidden
        view.win, view.status, view.badge = self.solving.win, self.solving.status(), prompts.badge(session)
        if view.odds and self._advised and self.solving.has_points:
            view.advice, view.goal = session.goals.advice(), session.goals.solved
            view.reasoned = self.solving.has_reasons
            view.yours = session.coach.stopped or self.chosen
        if view.advised is None:
            prompts.fill_prompt(view, session, hidden, self.solving.bot_is_ready)
        elif (plan := session.goals.plan) and plan.method:
            view.heading = plan.method.brief if self.layout_name == "narrow" else plan.method.phrase
            view.method = plan.method.sentence
        elif view.goal is not None:
            view.heading = f"Advice {goal_text(view.goal)}"
        if game.setup.seed == GUIDED_SEED and not game.over and self._advised:
            guide.fill_prompt(view)
        return view

    def available(self) -> dict[str, bool]:
        session, game = self.session, self.game
        stopped = session.coach.stopped is not None and session.level != "full"
        person = not game.over and not game.seat.bot
        choosing = person and not stopped
        holding = choosing and game.rules.rolls > 1 and game.rules.dice > 1
        full = game.seat.advice == "full"
        return {
            "again": stopped,
            "show_me": stopped,
            "anyway": stopped,
            "skip": self.bots.playing and not self.solving.bot_is_stalled,
            "roll": choosing,
            "by_place": holding and not self.by_face,
            "by_face": holding and self.by_face,
            "result": game.over,
            "score": choosing,
            "advised": choosing and self._advised and self.solving.solvable,
            "hint": choosing and session.level != "full" and self.solving.solvable,
            "hide": full and self._advised,
            "unhide": full and not self._advised,
            "why": choosing and self._advised and self.solving.solvable and self.layout_name != "narrow",
            "stop": person and self.solving.planning,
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
        saver = self.session.saver
        saver.close()
        if saver.failure:
            self.app.lost_a_save = True
            self.app.parting_words.append(f"The game was not saved: {saver.failure}")

    def changed(self) -> None:
        """Bring everything that follows from the game up to date."""
        saver, game = self.session.saver, self.game
        (seen, seen_held), self._seen = self._seen, (game, self.held)
        if game.events != seen.events or self.held != seen_held:
            for tray in self.walk_children(Tray):
                tray.settle()
        if seen.seat.bot and not game.seat.bot and self.query("#notice.-error"):
            self.hush()  # It told of the bot's turn.
        if failure := saver.news_of_failure():
            self.notify(f"{failure} Play goes on.", severity="error", timeout=8, markup=False)
        if fork := saver.news_of_fork():
            self.say(fork)
        self.solving.update()
        self.bots.update()
        if self._offered != (available := self.available()):
            self._offered = available
            self.refresh_bindings()
        self.show()
        if game.dice and len(game.events) > len(seen.events) and self.app.settings.animation:
            for tray in self.walk_children(Tray):
                tray.throw(tumble=not self.session.types_dice)
        if not game.over:
            self._result_shown = False
        elif not self._result_shown and self.is_active:
            self.action_result()

    def wait_for_bots(self) -> None:
        if self.bots.playing:
            self.bots.hurry()
            if self.solving.bot_is_stalled:
                raise IllegalError("the bot is waiting for a solve, and moves as soon as that is done")
            raise NotYetError(lambda: not self.bots.playing or self.solving.bot_is_stalled)

    def wait_for_advice(self) -> None:
        if self.game.dice:
            self.solving.wait_for_advice()

    def wait_for_coach(self) -> None:
        """A move never waits for a long solve: until that is done, the coach lets everything pass."""
        if self.solving.is_brief and (
            self.game.seat.advice == "coach" or self.game.setup.seed == GUIDED_SEED
        ):
            self.wait_for_advice()

    def refuse_for_bots(self) -> None:
        if self.bots.playing:
            raise IllegalError("a bot is playing; s skips to the next person")

    def hold(self, held: frozenset[int]) -> None:
        self.refuse_for_bots()
        self.session.hold(held)
        self.changed()

    def attempt(self, move: Move) -> None:
        self.refuse_for_bots()
        self.wait_for_coach()
        self.session.attempt(move)
        self.changed()

    def action_cursor(self, step: int) -> None:
        self.refuse_for_bots()
        if self.session.coach.stopped:
            self.action_again()
        super().action_cursor(step)

    def action_roll(self) -> None:
        self.wait_for_bots()
        super().action_roll()

    def action_roll_unlisted(self) -> None:
        self.action_roll()

    def action_advised(self) -> None:
        self.wait_for_bots()
        self.wait_for_advice()
        self._asking_first("hint", self.session.play_advised)

    def action_advised_as_hint(self) -> None:
        self.action_advised()

    def action_skip(self) -> None:
        self.wait_for_bots()

    def action_undo(self) -> None:
        self._asking_first("undo", self.session.undo)

    def _asking_first(self, about: Literal["hint", "spread", "undo"], deed: Callable[[], None]) -> None:
        def do() -> None:
            deed()
            self.changed()

        ask_if(self.app, self.session.question_before(about), do)

    def action_hide(self) -> None:
        self._hidden ^= {self.game.to_move}
        self.changed()

    action_unhide = action_hide

    def action_hint(self) -> None:
        self.wait_for_advice()
        self._asking_first("hint", self.session.take_hint)

    action_show_me = action_hint

    def action_again(self) -> None:
        self.session.coach.stopped = None
        self.changed()

    def action_anyway(self) -> None:
        if move := self.session.coach.stopped:
            self.session.play(move)
            self.changed()

    def action_goal(self) -> None:
        from .goal import GoalDialog

        self.wait_for_bots()
        if not self.solving.solvable:
            raise IllegalError(NO_ADVICE)
        self.app.push_screen(GoalDialog(self.session), self._goal_chosen)

    def _goal_chosen(self, _: None) -> None:
        self.changed()
        if self.solving.planning:
            self.mention("Solving it while you play on. x stops that.")

    def action_win(self) -> None:
        self.wait_for_bots()
        goal: Goal = None if self.session.goals.goal == "win" else "win"
        self.session.set_goal(goal)
        self.changed()
        self.mention(
            TOO_EARLY if self.session.goals.must_wait else f"Playing {'to win' if goal else 'for points'}."
        )

    def action_stop(self) -> None:
        self.session.set_goal(None)
        self.changed()

    def action_level(self) -> None:
        from .level import LevelDialog

        self.wait_for_bots()
        check_level_may_change(self.session.saved)
        self.app.push_screen(LevelDialog(self.game.seat), self._set_level)

    def _set_level(self, level: str | None) -> None:
        if level and level != self.game.seat.advice:
            self.session.set_level(level)
            self._hidden.discard(self.game.to_move)
            self.changed()

    def action_study(self) -> None:
        from ..setup.position import PositionDialog

        self.wait_for_bots()

        def study() -> None:
            if self.game.dice:
                self.session.take_hint()  # The study shows this position's answer.
            self.app.push_screen(PositionDialog(self.game))

        self._asking_first("hint", study)

    def action_spread(self) -> None:
        from .spread import SpreadDialog

        self.wait_for_bots()

        def show() -> None:
            self.session.see_spread()
            self.app.push_screen(SpreadDialog(self.game))

        self._asking_first("spread", show)

    def action_people(self) -> None:
        from .people import PeopleDialog

        self.game.check_going()
        self.app.push_screen(PeopleDialog(self.session))

    def action_detail(self, first: str = "") -> None:
        self.wait_for_bots()
        if self.session.level == "full" and self.game.dice:
            self.solving.wait_for_reasons()
        super().action_detail(first)

    def action_result(self) -> None:
        from .result import ResultDialog

        self._result_shown = True
        if self.game.setup.seed == GUIDED_SEED and self.game.finished:
            self.app.finish_lesson(guide.KEY)
        self.app.push_screen(ResultDialog(self.session))


def table_for(saved: Saved) -> PlayScreen:
    from .own_dice import OwnDiceScreen

    return OwnDiceScreen(saved) if saved.game.setup.typed else PlayScreen(saved)
