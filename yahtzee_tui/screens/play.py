"""The table, with a game being played on it."""

from advisor import Hold, IllegalError
from advisor.game.game import Game
from advisor.game.seats import ADVICE_LEVELS
from advisor.rules.dice import DICE, FACES, Dice, ordered
from advisor.rules.position import Move

from ..play.session import Session
from ..store.games import Saved
from ..text.lines import Span, line
from ..text.sharing import mode_title
from ..widgets.view import TableView
from . import prompts
from .animation import Animation
from .background import Background
from .goal import GoalPage
from .new_game import LEVELS
from .page import BACK, Host, Key, NotYetError
from .position import PositionPage
from .result import ResultPage
from .table import TablePage


class PlayPage(TablePage):
    def __init__(self, host: Host, saved: Saved) -> None:
        super().__init__(host)
        self.session = Session(host.store, saved, host.settings)
        self.background = Background(self.session, self.jobs, host, self._changed, lambda: host.page is self)
        self._animation = Animation(host)
        self._hidden: set[int] = set()
        self._typed: Dice = ()
        self._seen = saved.game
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

    def shown(self) -> None:
        self._changed()

    def closed(self) -> None:
        super().closed()
        self.session.saver.close()
        if self.session.saver.failure:
            self.host.lost_a_save = True
            self.host.parting_words.append(f"The game was not saved: {self.session.saver.failure}")

    def run(self, action: str) -> None:
        self._animation.stop()
        try:
            super().run(action)
        finally:
            if self.host.page is self:
                self._changed()

    def _changed(self) -> None:
        """Bring everything that follows from the game up to date."""
        session, game = self.session, self.game
        if game.events != self._seen.events:
            self._typed = ()
            if game.dice and len(game.events) > len(self._seen.events):
                self._animation.start(game.dice, self.held, tumble=not session.types_dice)
        self._seen = game
        if failure := session.saver.news_of_failure():
            self.host.warn(f"{failure} Play goes on.")
        if fork := session.saver.news_of_fork():
            self.notice = fork
        self.background.update()
        if not game.over:
            self._result_shown = False
        elif not self._result_shown and self.host.page is self:
            self.action_result()

    def own_keys(self) -> list[Key]:
        session, game = self.session, self.game
        undo = Key("u", "undo", "Undo" if game.turns and not game.dice else "", "Undo the last box")
        menu = BACK if game.setup.start else Key("escape", "back", "Menu", "Go to the menu")
        if game.over:
            return [Key("enter", "result", "Result"), undo, *self.looking_keys()[1:2], menu]
        if game.seat.bot:
            waiting = [Key("space r", "roll", "Skip and roll"), Key("a", "advised")]
            waiting += [Key("1 2 3 4 5 6 0", "release"), Key("enter", "score")]
            return [
                Key("s", "skip", "Skip", "Skip the bots' turns"),
                *waiting,
                undo,
                *self.looking_keys()[1:],
                menu,
            ]
        coach = [
            Key("t escape", "again", "Think again", "Think again"),
            Key("s", "hint", "Show me", "Show the best move (a hint)"),
            Key("p", "anyway", "Play it anyway", "Play the move anyway"),
        ]
        full = game.seat.advice == "full"
        hinting = bool(game.dice) and session.level != "full" and game.setup.mode != "daily"
        showing = "Show advice" if game.to_move in self._hidden else "Hide advice"
        looking = [
            key._replace(label="") if key.keys == "d" and not self._odds else key
            for key in self.looking_keys()
        ]
        keys = [
            *(self._typing_keys() if session.types_dice else [*self.playing_keys(), undo]),
            Key(
                "a",
                "advised",
                "Advised move" if game.dice and session.level == "full" else "",
                "Make the advised move",
            ),
            *([Key("x", "stop", "Stop", "Stop solving for the goal")] if self.background.planning else []),
            *([] if full else [Key("h", "hint", "Hint" if hinting else "", "Show the advice (a hint)")]),
            *looking[:2],
            Key("t", "goal", "Target", "Play for a target score, or for the win"),
            *([Key("h", "hide", showing, showing)] if full else []),
            *looking[2:],
            Key("w", "win", help="Play to win, or for points again"),
            Key("l", "level", help="Change your advice level"),
            Key("e", "study", help="Set up a position, starting from this one"),
            menu,
        ]
        return [*coach, *(key._replace(label="") for key in keys)] if session.coach.stopped else keys

    def _typing_keys(self) -> list[Key]:
        game = self.game
        return [
            *(Key(str(face), f"face {face}") for face in FACES),
            Key("1", "", "Faces" if game.rolls_left else "", "Type the faces of your dice", "1-6"),
            Key(
                "space r", "roll", "Keep" if game.dice and game.rolls_left else "", "Keep the dice just typed"
            ),
            Key("backspace 0", "erase", "", "Erase a face, or release the dice"),
            *self.box_keys(),
            Key("u", "undo", "Undo" if game.events else "", "Undo the last entry"),
            Key("y", "redo", "Redo" if self.session.can_redo else "", "Put back an entry that was undone"),
        ]

    @property
    def _odds(self) -> bool:
        game = self.game
        return self.session.level in ("full", "odds") and not game.over and game.to_move not in self._hidden

    def view(self) -> TableView:
        session, game = self.session, self.game
        view = TableView(
            game, self.held, None if game.seat.bot else self.cursor, self._odds, win=self.background.win
        )
        view.undecided = session.types_dice and bool(game.rolls_left) and not session.hold_stated
        view.racing = bool(game.rivals) and not game.over
        view.title, view.status = mode_title(game), self.background.status()
        view.faces, view.joy = self._animation.faces(), self._animation.joy(game.dice)
        if view.odds and session.level == "full" and self.background.solved:
            view.advice, view.goal = session.goals.advice(), session.goals.solved
        else:
            view.panel = prompts.instead_of_advice(session, hidden=game.to_move in self._hidden)
        if (
            session.types_dice
            and game.rolls_left
            and not game.over
            and (session.hold_stated or not game.dice)
        ):
            typed = iter(self._typed)
            if self._typed or not game.dice:
                view.faces = tuple(game.dice[at] if at in self.held else next(typed, 0) for at in range(DICE))
        view.message = prompts.message(session, self._typed, self.explanation(view))
        if session.saver.failure:
            view.message = [
                line(Span("Not saved! ", "bad bold"), wording) for wording in view.message or [""]
            ]
        return view

    def _wait_for_bots(self) -> None:
        if self.game.seat.bot and not self.game.over:
            self.background.hurry()
            raise NotYetError

    def _wait_for_advice(self) -> None:
        if self.game.dice and not self.background.solved:
            raise NotYetError

    def _refuse_for_bots(self) -> None:
        if self.game.seat.bot and not self.game.over:
            raise IllegalError("a bot is playing; s skips to the next person")

    def hold(self, held: frozenset[int]) -> None:
        self._refuse_for_bots()
        self.session.hold(held)

    def attempt(self, move: Move) -> None:
        self._refuse_for_bots()
        if self.session.level == "coach":
            self._wait_for_advice()
        self.session.attempt(move)

    def action_roll(self) -> None:
        self._wait_for_bots()
        if not self.session.types_dice:
            super().action_roll()
            return
        if self.session.level == "coach":
            self._wait_for_advice()
        kept = ordered(self._typed) or self.game.kept(self.held)
        self.attempt(Hold(kept if self.game.dice else ()))
        self._typed = ()

    def action_face(self, face: str) -> None:
        self.game.check_roll(self.game.kept(self.held))
        self._typed = (*self._typed, int(face))
        if len(self._typed) == DICE - len(self.held):
            self.session.enter(self._typed)

    def action_erase(self) -> None:
        if self._typed:
            self._typed = self._typed[:-1]
        else:
            self.action_release()

    def action_die(self, at: str) -> None:
        self._typed = ()
        super().action_die(at)

    def action_score(self) -> None:
        if self._typed:
            raise IllegalError("type all five faces; or the kept ones, space, and the rerolled ones")
        super().action_score()

    def action_advised(self) -> None:
        self._wait_for_bots()
        self._wait_for_advice()
        self._typed = ()
        self.session.play_advised()

    def action_skip(self) -> None:
        self._wait_for_bots()

    def action_undo(self) -> None:
        if self._typed:
            self._typed = ()
        else:
            self.session.undo()

    def action_redo(self) -> None:
        self.session.redo()

    def action_hide(self) -> None:
        self._hidden ^= {self.game.to_move}

    def action_hint(self) -> None:
        self.session.take_hint()
        self.session.coach.stopped = None

    def action_again(self) -> None:
        self.session.coach.stopped = None

    def action_anyway(self) -> None:
        if move := self.session.coach.stopped:
            self.session.play(move)

    def action_goal(self) -> None:
        self.host.open(GoalPage(self.host, self.session))

    def action_win(self) -> None:
        self.session.set_goal(None if self.session.goals.goal == "win" else "win")
        self.notice = f"Playing {'to win' if self.session.goals.goal else 'for points'}."

    def action_stop(self) -> None:
        if not self.game.seat.bot:
            self.session.set_goal(None)

    def action_level(self) -> None:
        level = ADVICE_LEVELS[ADVICE_LEVELS.index(self.game.seat.advice) - 1]
        self.session.set_level(level)
        self._hidden.discard(self.game.to_move)
        self.notice = f"You now play with {LEVELS[level]}."

    def action_study(self) -> None:
        if self.game.dice:
            self.session.take_hint()  # The study shows this position's answer.
        self.host.open(PositionPage(self.host, self.game))

    def action_detail(self, first: str = "") -> None:
        if self.session.level == "full":
            self._wait_for_advice()
        super().action_detail(first)

    def action_result(self) -> None:
        self._result_shown = True
        self.host.open(ResultPage(self.host, self.session))
