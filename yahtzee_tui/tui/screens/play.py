"""The table, with a game being played on it."""

from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType

from advisor import Hold, IllegalError
from advisor.game.game import Game, Goal
from advisor.rules.dice import DICE, FACES, Dice, ordered
from advisor.rules.position import Move

from ...play.hints import check_level_may_change
from ...play.session import Session
from ...store.games import Saved
from ...text.names import goal_text
from ..host import NotYetError
from ..jobs import JobProgressed
from ..widgets.dice import Tray
from ..widgets.view import TableView
from . import prompts
from .bot_pace import BotPace
from .goal import GoalDialog
from .level import LEVELS, LevelDialog
from .position import PositionDialog
from .result import ResultDialog
from .solving import Solving
from .table import CURSOR_KEYS, HOLD_KEYS, LOOKING_KEYS, ROLL, SCORE, SECTION_KEYS, TableScreen


class PlayScreen(TableScreen[None]):
    # Of two bindings on one key, the first that `_available` allows is in force.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t,escape", "again", "Think again", tooltip="Think again"),
        Binding("s", "show_me", "Show me", tooltip="Show the best move (a hint)"),
        Binding("p", "anyway", "Play it anyway", tooltip="Play the move anyway"),
        Binding("s", "skip", "Skip", tooltip="Skip the bots' turns"),
        Binding("space,r", "keep", "Keep", tooltip="Keep the dice just typed"),
        ROLL,
        Binding("space,r", "roll_unlisted", show=False),
        Binding("1", "face(1)", "Faces", key_display="1-6", tooltip="Type the faces of your dice"),
        *(Binding(str(face), f"face({face})", show=False) for face in FACES[1:]),
        Binding("0,backspace", "erase", show=False, tooltip="Erase a face, or release the dice"),
        *HOLD_KEYS,
        Binding("enter", "result", "Result", key_display="⏎", tooltip="See the result"),
        SCORE,
        *CURSOR_KEYS,
        *SECTION_KEYS,
        Binding("a", "advised", "Best move", tooltip="Make the best move"),
        Binding("a", "advised_as_hint", show=False, tooltip="Make the best move (a hint)"),
        Binding("h", "hint", "Hint", tooltip="Show the advice (a hint)"),
        Binding("h", "hide", show=False, tooltip="Hide the advice"),
        Binding("h", "unhide", "Advice", tooltip="Show the advice again"),
        Binding("u", "undo", show=False, tooltip="Undo the last box"),
        Binding("y", "redo", show=False, tooltip="Put back an entry that was undone"),
        *LOOKING_KEYS,
        Binding("t", "goal", show=False, tooltip="Play for a target score, or for the win"),
        Binding("w", "win", show=False, tooltip="Play to win, or for points again"),
        Binding("x", "stop", show=False, tooltip="Stop solving for the goal"),
        Binding("l", "level", show=False, tooltip="Change your advice level"),
        Binding("e", "study", show=False, tooltip="Set up a position, starting from this one"),
    ]

    def __init__(self, saved: Saved) -> None:
        super().__init__()
        self.session = Session(self.app.store, saved, self.app.settings)
        self.solving = Solving(self.session, self.jobs, self.changed)
        self.bots = BotPace(self, self.session, self.solving, self.app.settings, self.changed)
        self._hidden: set[int] = set()
        """The seats that have hidden their advice."""
        self._typed: Dice = ()
        """Real dice that are not yet a whole roll."""
        self._seen = saved.game, saved.held
        self._offered = self._available()
        self._result_shown = False

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def held(self) -> frozenset[int]:
        return self.session.held

    @property
    def by_face(self) -> bool:
        return self.session.types_dice or super().by_face

    @property
    def _advised(self) -> bool:
        return self.session.level == "full" and self.game.to_move not in self._hidden

    def view(self) -> TableView:
        session, game, hidden = self.session, self.game, self.game.to_move in self._hidden
        view = TableView(game, self.held, None if game.seat.bot else self.cursor, numbered=not self.by_face)
        view.odds = session.level in ("full", "odds") and not game.over and not hidden
        view.win, view.status, view.badge = self.solving.win, self.solving.status(), prompts.badge(session)
        view.asking = prompts.asking(session)
        if self._typed and (session.hold_stated or not game.dice):
            typed = iter(self._typed)
            view.faces = tuple(game.dice[at] if at in self.held else next(typed, 0) for at in range(DICE))
        elif self._typed:
            view.faces = (*self._typed, *(0,) * (DICE - len(self._typed)))
        if view.odds and self._advised and self.solving.has_points:
            view.advice, view.goal = session.goals.advice(), session.goals.solved
            view.yours = session.coach.stopped or self.chosen
        if view.advised is None:
            prompts.fill_prompt(view, session, hidden)
        elif view.goal is not None:
            view.heading = f"Advice {goal_text(view.goal)}"
        return view

    def _available(self) -> dict[str, bool]:
        session, game = self.session, self.game
        stopped = session.coach.stopped is not None and session.level != "full"
        person = not game.over and not game.seat.bot
        choosing, typing = person and not stopped, person and session.types_dice
        full = game.seat.advice == "full"
        return {
            "again": stopped,
            "show_me": stopped,
            "anyway": stopped,
            "skip": self.bots.playing,
            "keep": typing and not stopped,
            "roll": choosing,
            "face": typing and not stopped,
            "erase": typing,
            "by_place": choosing and not self.by_face,
            "by_face": choosing and self.by_face,
            "result": game.over,
            "score": choosing,
            "advised": choosing and self._advised,
            "hint": choosing and session.level != "full",
            "hide": full and self._advised,
            "unhide": full and not self._advised,
            "why": choosing and self._advised and self.layout_name != "narrow",
            "redo": typing,
            "stop": person and self.solving.planning,
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._offered.get(action, True)

    def on_screen_resume(self) -> None:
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
        if game.events != seen.events:
            self._typed = ()
        if game.events != seen.events or self.held != seen_held:
            for tray in self.walk_children(Tray):
                tray.settle()
        if failure := saver.news_of_failure():
            self.notify(f"{failure} Play goes on.", severity="error", timeout=8, markup=False)
        if fork := saver.news_of_fork():
            self.say(fork)
        self.solving.update()
        self.bots.update()
        if self._offered != (available := self._available()):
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

    def _wait_for_bots(self) -> None:
        if self.bots.playing:
            self.bots.hurry()
            raise NotYetError(lambda: not self.bots.playing)

    def _wait_for_advice(self) -> None:
        if self.game.dice and not self.solving.has_points:
            raise NotYetError(lambda: self.solving.has_points)

    def _refuse_for_bots(self) -> None:
        if self.bots.playing:
            raise IllegalError("a bot is playing; s skips to the next person")

    def hold(self, held: frozenset[int]) -> None:
        self._refuse_for_bots()
        self._typed = ()
        self.session.hold(held)
        self.changed()

    def attempt(self, move: Move) -> None:
        self._refuse_for_bots()
        if self.session.level == "coach":
            self._wait_for_advice()
        self.session.attempt(move)
        self._typed = ()
        self.changed()

    def action_cursor(self, step: int) -> None:
        self._refuse_for_bots()
        if self.session.coach.stopped:
            self.action_again()
        super().action_cursor(step)

    def action_roll(self) -> None:
        self._wait_for_bots()
        kept = ordered(self._typed) or self.game.kept(self.held)
        self.attempt(Hold(kept if self.game.dice else ()))

    action_keep = action_roll_unlisted = action_roll

    def action_face(self, face: int) -> None:
        self.game.check_roll(self.game.kept(self.held))
        typed = (*self._typed, face)
        if len(typed) == DICE - len(self.held):
            if self.session.level == "coach":
                self._wait_for_advice()
            self.session.enter(typed)
        self._typed = typed
        self.changed()

    def action_erase(self) -> None:
        if self._typed:
            self._typed = self._typed[:-1]
            self.changed()
        else:
            self.action_release()

    def action_score(self) -> None:
        if self._typed:
            raise IllegalError("type all five faces; or the kept ones, space, and the rerolled ones")
        super().action_score()

    def action_advised(self) -> None:
        self._wait_for_bots()
        self._wait_for_advice()
        self._typed = ()
        self.session.play_advised()
        self.changed()

    action_advised_as_hint = action_advised

    def action_skip(self) -> None:
        self._wait_for_bots()

    def action_undo(self) -> None:
        if self._typed:
            self._typed = ()
        else:
            self.session.undo()
        self.changed()

    def action_redo(self) -> None:
        self.session.redo()
        self.changed()

    def action_hide(self) -> None:
        self._hidden ^= {self.game.to_move}
        self.changed()

    action_unhide = action_hide

    def action_hint(self) -> None:
        self.session.take_hint()
        self.changed()

    action_show_me = action_hint

    def action_again(self) -> None:
        self.session.coach.stopped = None
        self.changed()

    def action_anyway(self) -> None:
        if move := self.session.coach.stopped:
            self.session.play(move)
            self.changed()

    def action_goal(self) -> None:
        self._wait_for_bots()
        self.app.push_screen(GoalDialog(self.session), self._goal_chosen)

    def _goal_chosen(self, _: None) -> None:
        self.changed()
        if self.solving.planning:
            self.say("Solving it while you play on. x stops that.")

    def action_win(self) -> None:
        self._wait_for_bots()
        goal: Goal = None if self.session.goals.goal == "win" else "win"
        self.session.set_goal(goal)
        self.changed()
        self.say(f"Playing {'to win' if goal else 'for points'}.")

    def action_stop(self) -> None:
        self.session.set_goal(None)
        self.changed()

    def action_level(self) -> None:
        self._wait_for_bots()
        check_level_may_change(self.session.saved)
        self.app.push_screen(LevelDialog(self.game.seat), self._set_level)

    def _set_level(self, level: str | None) -> None:
        if level and level != self.game.seat.advice:
            self.session.set_level(level)
            self._hidden.discard(self.game.to_move)
            self.changed()
            self.say(f"You now play with {LEVELS[level].lower()}.")

    def action_study(self) -> None:
        self._wait_for_bots()
        if self.game.dice:
            self.session.take_hint()  # The study shows this position's answer.
        self.app.push_screen(PositionDialog(self.game))

    def action_detail(self, first: str = "") -> None:
        self._wait_for_bots()
        if self.session.level == "full":
            self._wait_for_advice()
        super().action_detail(first)

    def action_result(self) -> None:
        self._result_shown = True
        self.app.push_screen(ResultDialog(self.session))
