"""Plain mode's turns: prompts, and the moves that the answers stand for."""

import re
from contextlib import suppress

from advisor import AdvisorError, Hold, IllegalError, MalformedError, Score
from advisor.advice.moves import read_target
from advisor.advice.phrases import move_with_points
from advisor.errors import quoted
from advisor.game.events import Goal
from advisor.rules.dice import in_words, ordered, read_faces, spaced

from ..session import commands as do
from ..session.session import Session
from ..session.view import View
from ..text.names import cure_line, entries_text, names_of, sentence, shown
from .console import Console
from .mishaps import Mishaps, box_and_points
from .narrator import Narrator
from .runner import Runner

_GOALS: dict[str, Goal] = {"win": "win", "w": "win", "points": None}


class PlainGame:
    def __init__(self, session: Session, console: Console) -> None:
        self._session, self._console, self.say = session, console, console.say
        self._runner = runner = Runner(session, console)
        self._narrator, self._mishaps, self._send = Narrator(runner), Mishaps(runner), runner.send

    @property
    def _now(self) -> View:
        return self._session.view()

    def run(self) -> None:
        game, practice = self._now.game, self._now.practice
        self.say(f"{shown(game.rules.title)}. Type help for the commands.")
        if starts := [f"{shown(seat.name)} +{seat.handicap}" for seat in game.seats if seat.handicap]:
            self.say(f"Head start: {', '.join(starts)}.")
        if game.setup.kind.daily and practice:
            self.say(
                f"This is practice for {names_of(game, sorted(practice))}, who may have seen today's dice."
            )
        with suppress(EOFError, KeyboardInterrupt):
            self._play_out()
            self._after_the_game()
        if words := self._session.close():
            self._console.warn(words)
        else:
            self._goodbye()

    def _after_the_game(self) -> None:
        while self._now.game.setup.typed or self._now.game.ended_early:
            self._move()
            self._play_out()

    def _before_a_move(self) -> None:
        for news in self._session.news():
            self._console.warn(news.text)

    def _explain(self, error: AdvisorError) -> None:
        self.say(sentence(error))

    def _goodbye(self) -> None:
        if self._now.id and not self._now.game.over:
            self.say(f"Saved. Carry on with: yahtzee resume {self._now.id} --plain")

    def _play_out(self) -> None:
        while True:
            self._before_a_move()
            if self._now.game.over:
                return self._narrator.result()
            self._runner.prepare_move()
            if self._now.bots_turn:
                before = self._now.game
                self._session.move_bot()
                self._narrator.moved(before, self._now.game)
            else:
                self._narrator.situation()
                self._move()

    def _prompt(self) -> str:
        now, game = self._now, self._now.game
        if game.over:
            return f"Enter to finish, or {'correct, move or ' * game.setup.typed}undo"
        if now.stopped:
            return "Another move, show, or play"
        if now.types_dice and now.hold_stated:
            return f"Holding {spaced(game.kept(now.held)) or 'none'}. Faces rolled"
        if game.setup.kind.scorepad and not game.dice:
            return "Box and points, or the faces rolled"
        if now.types_dice and game.rolls_left:
            return f"Hold, box, or all {in_words(game.rules.dice)} faces" if game.dice else "Faces rolled"
        return "Enter to roll" if not game.dice else "Hold or box" if game.rolls_left else "Box"

    def _move(self) -> None:
        """Read lines until one changes the game or its goal."""
        before = self._now
        while (self._now.game.events, self._now.goal) == (before.game.events, before.goal):
            try:
                self._obey(self._console.ask(self._prompt()))
            except AdvisorError as error:
                self._explain(error)
        if self._now.verdict:
            self.say(self._now.verdict)
        if len(self._now.game.turns) > len(before.game.turns):
            self._narrator.scored(self._now.game)

    def _obey(self, typed: str) -> None:
        now, text = self._now, typed.casefold()
        word, _, rest = text.partition(" ")
        if text in ("q", "quit", "exit") or (now.game.over and not text):
            raise EOFError
        if mend := self._mishaps.by_name.get(word):
            mend(typed.partition(" ")[2])
        elif text in ("u", "undo"):
            if self._send(do.Undo(), text):
                self._narrator.took_back(now.game)
        elif now.game.over and text not in ("card", "cards", "rules", "help", "?"):
            raise IllegalError("the game is over; press Enter to finish")
        elif report := self._narrator.by_name.get({"?": "help", "h": "hint", "show": "hint"}.get(text, text)):
            report()
        elif text in ("a", "advised"):
            # A whole line is no stray key, so it asks for its hint outright.
            if not now.game.dice or self._send(do.TakeHelp(), text):
                self._send(do.PlayAdvised())
        elif text == "redo":
            self._send(do.Redo())
        elif text in ("p", "play"):
            self._send(do.PlayAnyway())
        elif text in ("t", "think", "think again") and now.stopped:
            self._send(do.ThinkAgain())
            self.say(self._now.verdict)
        elif word == "target" or (word == "t" and rest) or text in _GOALS:
            self._send(do.SetGoal(_GOALS[text] if text in _GOALS else read_target(rest)))
            self._narrator.goal()
        elif (theirs := self._on_another_card(text)) is not None:
            self._write_for(*theirs)
        else:
            self._send(self._play(text, word, rest))
            if stop := self._now.stopped:
                move = move_with_points(stop.move, now.game.position)
                if cure := self._now.cure:
                    self.say(f"Coach: {cure_line(cure)}")
                self.say(f"Coach: {move} gives up {stop.cost:.1f} points.")

    def _on_another_card(self, text: str) -> tuple[int, do.Write] | None:
        """With real dice, a line such as `Ben fives 15`."""
        game, (at, rest) = self._now.game, self._mishaps.for_whom(text)
        with suppress(MalformedError):
            box, points, extra = box_and_points(rest, game.rules)
            if game.setup.typed and at is not None and points is not None:
                return at, do.Write(box.name, points, extra)
        return None

    def _write_for(self, seat: int, entry: do.Write) -> None:
        """If the entry is refused, the turn stays where it was."""
        mover = self._now.game.to_move
        if seat != mover:
            self._send(do.PassTo(seat))
        try:
            self._send(entry)
        except AdvisorError:
            if seat != mover:
                self._send(do.PassTo(mover))
            raise

    def _play(self, text: str, word: str, rest: str) -> do.Command:
        now, dice = self._now, self._now.game.rules.dice
        if not text and (now.game.dice or now.types_dice):
            raise MalformedError("type a move, or help")
        if text in ("", "r", "roll"):
            return do.Attempt(Hold(()))
        if word in ("hold", "keep", "h", "k"):
            if not rest:
                raise MalformedError("say which faces to hold, as in hold 3 3, or hold none")
            return do.Attempt(Hold(() if rest == "none" else ordered(read_faces(rest, dice))))
        if not re.search(r"[^\W\d]", text):
            faces = read_faces(text, dice)
            return do.TypeDice(faces) if now.types_dice else do.Attempt(Hold(ordered(faces)))
        return self._fill(rest if word in ("score", "s") else text)

    def _fill(self, text: str) -> do.Command:
        now = self._now
        try:
            box, points, extra = box_and_points(text, now.game.rules)
        except MalformedError:
            raise MalformedError(f"{quoted(text)} is neither a box nor a command; type help") from None
        if points is not None:
            return do.Write(box.name, points, extra)
        if now.types_dice and not now.game.dice:
            choices = entries_text(now.entries(box.name), now.game.rules)
            raise MalformedError(f"{box.label} takes {choices}; add its points, or type the dice first")
        return do.Attempt(Score(box.name))
