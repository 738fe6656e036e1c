"""Plain mode's turns: prompts, and the moves that the answers stand for."""

import re
from contextlib import suppress

from advisor import AdvisorError, Hold, IllegalError, MalformedError, Score
from advisor.advice.moves import read_target
from advisor.advice.phrases import move_with_points
from advisor.bots.players import needs_table
from advisor.errors import quoted
from advisor.game.game import Goal, Rolled, Scored, Written
from advisor.rules.dice import in_words, ordered, read_faces, spaced

from ..session.session import Session
from ..text.names import entries_text, names_of, sentence, shown
from .console import Console
from .mishaps import Mishaps, box_and_points
from .narrator import Narrator

_GOALS: dict[str, Goal] = {"win": "win", "w": "win", "points": None}


class PlainGame:
    def __init__(self, session: Session, console: Console) -> None:
        self.session, self._console, self.say = session, console, console.say
        self._narrator = Narrator(session, console)
        self._mishaps = Mishaps(session, console)

    def run(self) -> None:
        session = self.session
        self.say(f"{shown(session.game.rules.title)}. Type help for the commands.")
        if session.game.setup.mode == "daily" and session.saved.practice:
            names = names_of(session.game, sorted(session.saved.practice))
            self.say(f"This is practice for {names}, who may have seen today's dice.")
        with suppress(EOFError, KeyboardInterrupt):
            self._play_out()
            while session.game.setup.typed or session.game.ended_early:
                self._move()
                self._play_out()
        session.saver.close()
        if session.saver.failure:
            self._console.warn(f"The game was not saved: {session.saver.failure}.")
        elif session.saved.id and not session.game.over:
            self.say(f"Saved. Carry on with: yahtzee resume {session.saved.id} --plain")

    def _play_out(self) -> None:
        while not self.session.game.over:
            for news in filter(
                None, (self.session.saver.news_of_failure(), self.session.saver.news_of_fork())
            ):
                self._console.warn(news)
            self._prepare()
            if self.session.game.seat.bot:
                self._bot_move()
            else:
                self._narrator.situation()
                self._move()
        self._narrator.result()

    def _undo(self, command: str) -> None:
        if not self._console.agrees(self.session.question_before("undo"), command):
            return
        events = self.session.game.events
        self.session.undo()
        undone = events[len(self.session.game.events) :]
        if not undone:
            self.say("The dice are released.")
        elif isinstance(event := undone[0], Rolled):
            self.say(f"Took back the roll of {spaced(ordered(event.dice))}.")
        elif isinstance(event, Scored | Written):
            self.say(f"Took back {self.session.game.rules.box(event.box).label}.")
        else:
            self.say("Took back the last change at the table.")

    def _prepare(self) -> None:
        session, game = self.session, self.session.game
        advised = needs_table(game.seat.bot) if game.seat.bot else session.level in ("full", "coach")
        if advised or session.goals.wants_plan:
            self._narrator.solve()
        if session.goals.wants_plan:
            try:
                session.goals.plans[game.to_move] = session.goals.planner()(self._console.progress())
            except KeyboardInterrupt:
                if game.seat.bot:
                    raise
                session.set_goal(None)
                self.say("Stopped. Playing for points.")

    def _bot_move(self) -> None:
        session, name = self.session, shown(self.session.game.seat.name)
        again = f"rerolls all {in_words(session.game.rules.dice)} and has" if session.game.dice else "rolls"
        session.play_bot()
        if isinstance(event := session.game.events[-1], Rolled):
            held = f"holds {spaced(event.kept)} and has" if event.kept else again
            self.say(f"{name} {held} {spaced(ordered(event.dice))}.")
        else:
            self._narrator.scored()

    def _prompt(self) -> str:
        session, game = self.session, self.session.game
        if game.over:
            return (
                "Enter to finish, or correct, move or undo"
                if game.setup.typed
                else "Enter to finish, or undo"
            )
        if session.coach.stopped:
            return "Another move, show, or play"
        if session.types_dice and session.hold_stated:
            return f"Holding {spaced(game.kept(session.held)) or 'none'}. Faces rolled"
        if game.setup.mode == "scorepad" and not game.dice:
            return "Box and points, or the faces rolled"
        if session.types_dice and game.rolls_left:
            return f"Hold, box, or all {in_words(game.rules.dice)} faces" if game.dice else "Faces rolled"
        return "Enter to roll" if not game.dice else "Hold or box" if game.rolls_left else "Box"

    def _move(self) -> None:
        """Read lines until one changes the game or its goal."""
        session = self.session
        game, goal = session.game, session.goals.goal
        while session.game.events == game.events and session.goals.goal == goal:
            try:
                self._obey(self._console.ask(self._prompt()))
            except AdvisorError as error:
                self.say(sentence(error))
        if session.coach.verdict:
            self.say(session.coach.verdict)
        if len(session.game.turns) > len(game.turns):
            self._narrator.scored()

    def _obey(self, typed: str) -> None:
        session, text = self.session, typed.casefold()
        word, _, rest = text.partition(" ")
        if text in ("q", "quit", "exit") or (session.game.over and not text):
            raise EOFError
        if mend := self._mishaps.by_name.get(word):
            mend(typed.partition(" ")[2])
        elif text in ("u", "undo"):
            self._undo(text)
        elif session.game.over and text not in ("card", "cards", "rules", "help", "?"):
            raise IllegalError("the game is over; press Enter to finish")
        elif report := self._narrator.by_name.get({"?": "help", "h": "hint", "show": "hint"}.get(text, text)):
            report()
        elif text in ("a", "advised"):
            if self._console.agrees(session.question_before("hint"), text):
                self._narrator.solve()
                session.play_advised()
        elif text == "redo":
            session.redo()
        elif text in ("p", "play"):
            if not session.coach.stopped:
                raise IllegalError("the coach is holding no move back; type the move itself")
            session.play(session.coach.stopped)
        elif text in ("t", "think", "think again") and session.coach.stopped:
            session.coach.stopped = None
        elif word == "target" or (word == "t" and rest) or text in _GOALS:
            session.set_goal(_GOALS[text] if text in _GOALS else read_target(rest))
            self._narrator.goal()
        else:
            self._play(text, word, rest)

    def _play(self, text: str, word: str, rest: str) -> None:
        session, game = self.session, self.session.game
        if not text and (game.dice or session.types_dice):
            raise MalformedError("type a move, or help")
        if text in ("", "r", "roll"):
            session.attempt(Hold(()))
        elif word in ("hold", "keep", "h", "k"):
            if not rest:
                raise MalformedError("say which faces to hold, as in hold 3 3, or hold none")
            session.attempt(Hold(() if rest == "none" else ordered(read_faces(rest, game.rules.dice))))
        elif not re.search(r"[^\W\d]", text):
            if session.types_dice:
                session.enter(read_faces(text, game.rules.dice))
            else:
                session.attempt(Hold(ordered(read_faces(text, game.rules.dice))))
        else:
            self._fill(rest if word in ("score", "s") else text)
        if move := session.coach.stopped:
            cost = session.coach.cost(move)
            self.say(f"Coach: {move_with_points(move, game.position)} gives up {cost:.1f} points.")

    def _fill(self, text: str) -> None:
        session = self.session
        try:
            box, points, extra = box_and_points(text, session.game.rules)
        except MalformedError:
            raise MalformedError(f"{quoted(text)} is neither a box nor a command; type help") from None
        if points is not None:
            session.write(box.name, points, extra)
        elif session.types_dice and not session.game.dice:
            choices = entries_text(session.entries(box.name), session.game.rules)
            raise MalformedError(f"{box.label} takes {choices}; add its points, or type the dice first")
        else:
            session.attempt(Score(box.name))
