"""Plain mode's turns: prompts, and the moves that the answers stand for."""

import re
from contextlib import closing, suppress

from advisor import AdvisorError, Hold, IllegalError, MalformedError, Score
from advisor.errors import quoted
from advisor.game.events import Goal, read_target
from advisor.rules.dice import in_words, ordered, read_faces, spaced

from ..session import choices
from ..session import commands as do
from ..session.session import Session
from ..text.names import sentence
from ..view.model import View
from .changes import Changes, box_and_points
from .client import SECONDS_TO_LISTEN, Client
from .console import Console
from .reports import Reports

_GOALS: dict[str, Goal] = {"win": "win", "w": "win", "points": None}
_LETTER = re.compile(r"[^\W\d]")
_OTHER_NAMES = {"?": "help", "h": "hint", "show": "hint"}
_REPORTS_AFTER_THE_GAME = ("card", "cards", "rules", "help", "?")


class PlainGame:
    """A game played by typed lines, from the first prompt to the goodbye."""

    def __init__(self, session: Session, console: Console) -> None:
        self._session, self._console, self._say = session, console, console.say
        self._client = client = Client(session, console)
        self._reports, self._changes, self._send = Reports(client), Changes(client), client.send

    @property
    def _view(self) -> View:
        return self._session.view()

    def run(self) -> None:
        self._say(f"{self._view.rules.title}. Type help for the commands.")
        with closing(self._client.runner), suppress(EOFError, KeyboardInterrupt):
            self._play_out()
            self._after_the_game()
        if trouble := self._session.close():
            self._console.warn(trouble)
        else:
            self._say_goodbye()

    def _after_the_game(self) -> None:
        """Go on taking corrections and undos, in the games that often need them."""
        while self._view.has_real_dice or self._view.has_ended_early:
            self._take_a_move()
            self._play_out()

    def _wait_for_the_turn(self) -> None:
        """Wait until this keyboard is to move. At a table that is not shared, it always is."""

    def _explain(self, error: AdvisorError) -> None:
        self._say(sentence(error))

    def _say_goodbye(self) -> None:
        if self._session.saved.id and not self._view.is_over:
            self._say(f"Saved. Carry on with: yahtzee resume {self._session.saved.id} --plain")

    def _play_out(self) -> None:
        while True:
            self._client.tell()
            self._wait_for_the_turn()
            if self._view.is_over:
                return self._reports.result()
            self._client.prepare_move()
            if self._view.is_bots_turn:
                self._session.take_in(SECONDS_TO_LISTEN)
            elif self._view.is_own_turn:
                self._reports.situation()
                self._take_a_move()

    def _prompt(self) -> str:
        """Say what the next line can be."""
        view = self._view
        if view.is_over:
            return f"Enter to finish, or {'correct, move or undo' if view.has_real_dice else 'undo'}"
        if view.objection:
            return "Another move, show, or play"
        if view.has_real_dice and view.is_hold_stated:
            return f"Holding {spaced(view.held_faces) or 'none'}. Faces rolled"
        if not view.has_dice and view.is_scorepad:
            return "Box and points, or the faces rolled"
        if not view.has_dice:
            return "Faces rolled" if view.has_real_dice else "Enter to roll"
        if not view.rolls_left:
            return "Box"
        return f"Hold, box, or all {in_words(view.rules.dice)} faces" if view.has_real_dice else "Hold or box"

    def _take_a_move(self) -> None:
        """Read lines until one changes the game or its goal."""
        before = self._view
        while (self._view.moment, self._view.goal.aim) == (before.moment, before.goal.aim):
            self._client.tell()
            try:
                self._run_command(self._console.ask(self._prompt()))
            except AdvisorError as error:
                self._explain(error)
        if self._view.verdict:
            self._say(self._view.verdict)

    def _run_command(self, typed: str) -> None:
        view, text = self._view, typed.casefold()
        word, _, rest = text.partition(" ")
        if text in ("q", "quit", "exit") or (view.is_over and not text):
            raise EOFError
        if change := self._changes.by_name.get(word):
            change(typed.partition(" ")[2])
        elif text in ("u", "undo"):
            self._send(do.Undo(), text)
        elif view.is_over and text not in _REPORTS_AFTER_THE_GAME:
            raise IllegalError("the game is over; press Enter to finish")
        elif report := self._reports.by_name.get(_OTHER_NAMES.get(text, text)):
            report()
        elif text in ("a", "advised"):
            # A whole line is no stray key, so it asks for its hint outright.
            if not view.has_dice or self._send(do.TakeHelp(), text):
                self._send(do.PlayAdvised())
        elif text == "redo":
            self._send(do.Redo())
        elif text in ("p", "play"):
            self._send(do.PlayAnyway())
        elif text in ("t", "think", "think again") and view.objection:
            self._send(do.ThinkAgain())
            self._say(self._view.verdict)
        elif word == "target" or (word == "t" and rest) or text in _GOALS:
            self._set_goal(_GOALS[text] if text in _GOALS else read_target(rest))
        elif (entry := self._entry_for_a_seat(text)) is not None:
            self._send(entry)
        else:
            self._send(self._read_move(text, word, rest))
            self._say(*self._view.objection)

    def _set_goal(self, aim: Goal) -> None:
        self._send(do.SetGoal(aim))
        self._say(self._view.goal.sentence)
        if self._view.goal.note:
            self._say(self._view.goal.note)

    def _entry_for_a_seat(self, text: str) -> do.WriteFor | None:
        """Read a line such as `Ben fives 15`, which only real dice allow."""
        seat, rest = self._changes.split_name(text)
        with suppress(MalformedError):
            box, points, extra = box_and_points(rest, self._session.rules)
            if self._view.has_real_dice and seat is not None and points is not None:
                return do.WriteFor(seat, box.name, points, extra)
        return None

    def _read_move(self, text: str, word: str, rest: str) -> do.Command:
        view, dice = self._view, self._view.rules.dice
        if not text and (view.has_dice or view.has_real_dice):
            raise MalformedError("type a move, or help")
        if text in ("", "r", "roll"):
            return do.Attempt(Hold(()))
        if word in ("hold", "keep", "h", "k"):
            if not rest:
                raise MalformedError("say which faces to hold, as in hold 3 3, or hold none")
            return do.Attempt(Hold(() if rest == "none" else ordered(read_faces(rest, dice))))
        if not _LETTER.search(text):
            faces = read_faces(text, dice)
            return do.TypeDice(faces) if view.has_real_dice else do.Attempt(Hold(ordered(faces)))
        return self._read_box(rest if word in ("score", "s") else text)

    def _read_box(self, text: str) -> do.Command:
        try:
            box, points, extra = box_and_points(text, self._session.rules)
        except MalformedError:
            raise MalformedError(f"{quoted(text)} is neither a box nor a command; type help") from None
        if points is not None:
            return do.Write(box.name, points, extra)
        if self._view.has_real_dice and not self._view.has_dice:
            allowed = choices.points_to_write(self._session, box.name).in_words
            raise MalformedError(f"{box.label} takes {allowed}; add its points, or type the dice first")
        return do.Attempt(Score(box.name))
