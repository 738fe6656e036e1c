"""The whole game as lines of text and prompts, for screen readers, dumb terminals and pipes."""

import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TextIO

from advisor import AdvisorError, Hold, IllegalError, MalformedError, Score, distribution
from advisor.advice import read_target
from advisor.bots import perfect_scores
from advisor.dice import ordered, read_faces, spaced
from advisor.errors import quoted
from advisor.game import Rolled
from advisor.plans import make_plan
from advisor.review import review
from advisor.solver.distribution import bonus_table
from advisor.solver.points import points_table
from advisor.solver.win import win_chances
from advisor.words import about, counted, fine_percent, percent, signed

from .session import Session
from .sharing import advise_line, daily_text
from .store import StoreError, grading
from .text import Line, plain, shown
from .widgets import detail, ledger, spread
from .widgets.names import goal_text, move_text, sentence, turn_text
from .widgets.sidebar import is_tied, tie_text, trade

_WIDTH = 78
_LONGEST_LINE = 200
_SPOKEN = str.maketrans({"−": "-", "►": ">", "×": "x", "…": "...", "≈": "about ", "±": "+/-"})

HELP = """\
roll           roll all five dice; an empty line does this at the start of a turn
hold 3 3       keep those faces and roll the rest; with the app's dice, 33 is enough
full house     score a box, by name or nickname (fh, 3s, chance)
a              make the advised move
undo           take back the last box
card, cards    your card, or everyone's
odds, moves    each box's chance this turn; every move's value
why            the reason for the advice, with its figures
hint           show the advice, at any level
target 250     play for a score; also: win, points
chances        each player's chance of winning
spread         how your final score is spread
position       this position as a command
quit           leave; the game is saved"""

REAL_DICE_HELP = """\
33456          the five faces you rolled, or just the rerolled ones after a hold
undo, redo     step back through every entry, and forward again"""


class PlainGame:
    def __init__(self, session: Session, source: TextIO, out: TextIO, errors: TextIO) -> None:
        self.session, self._source, self._out, self._errors = session, source, out, errors
        self._warned: str | None = None
        self._reports: dict[str, Callable[[], None]] = {
            "help": self._help,
            "card": lambda: self._card(session.game.to_move),
            "cards": self._cards,
            "odds": self._odds,
            "moves": self._moves,
            "why": self._why,
            "hint": self._hint,
            "chances": self._chances,
            "spread": self._spread,
            "position": lambda: self.say(advise_line(session.game.position, session.goal)),
        }

    def say(self, text: str) -> None:
        print(text.translate(_SPOKEN).rstrip(), file=self._out, flush=True)

    def _tell(self, message: str) -> None:
        print(message, file=self._errors, flush=True)

    def _lines(self, lines: Iterable[Line]) -> None:
        for row in lines:
            self.say(plain(row))

    def run(self) -> None:
        session = self.session
        self.say(f"{session.game.rules.title}. Type help for the commands.")
        with suppress(EOFError, KeyboardInterrupt):
            self._play_out()
            while session.game.setup.mode == "real-dice" and self._read() in ("u", "undo"):
                self._undo()
                self._play_out()
        session.close()
        if session.unsaved:
            self._tell(f"The game was not saved: {session.unsaved}.")
        elif not session.game.over:
            self.say(f"Saved. Carry on with: yahtzee resume {session.saved.id} --plain")

    def _play_out(self) -> None:
        while not self.session.game.over:
            self._warn()
            self._prepare()
            if self.session.game.seat.bot:
                self._bot_move()
            else:
                self._situation()
                self._move()
        self._result()

    def _undo(self) -> None:
        events = self.session.game.events
        self.session.undo()
        undone = events[len(self.session.game.events) :]
        if not undone:
            self.say("The dice are released.")
        elif isinstance(event := undone[0], Rolled):
            self.say(f"Took back the roll of {spaced(ordered(event.dice))}.")
        else:
            self.say(f"Took back {self.session.game.rules.box(event.box).label}.")

    def _warn(self) -> None:
        session = self.session
        if session.unsaved and session.unsaved != self._warned:
            self._tell(f"Not saved: {session.unsaved}.")
        if session.forked:
            self._tell(f"Another copy has played this game too; this one goes on as game {session.saved.id}.")
        self._warned, session.forked = session.unsaved, False

    def _prepare(self) -> None:
        session, game = self.session, self.session.game
        if not points_table.ready(game.rules):
            self._tell("Solving the game, once.")
            points_table(game.rules)
        if session.wants_plan:
            try:
                session.plans[game.to_move] = make_plan(game, session.goal, self._progress())
            except KeyboardInterrupt:
                if game.seat.bot:
                    raise
                session.set_goal(None)
                self.say("Stopped. Playing for points.")

    def _progress(self) -> Callable[[float], None]:
        last = time.monotonic()

        def progress(share: float) -> None:
            nonlocal last
            if time.monotonic() - last > 5:
                last = time.monotonic()
                self._tell(f"Solving: {int(share * 100)}% done. Ctrl+C stops it.")

        return progress

    def _bot_move(self) -> None:
        session, name = self.session, shown(self.session.game.seat.name)
        again = "rerolls all five and has" if session.game.dice else "rolls"
        session.play_bot()
        if isinstance(event := session.game.events[-1], Rolled):
            held = f"holds {spaced(event.kept)} and has" if event.kept else again
            self.say(f"{name} {held} {spaced(ordered(event.dice))}.")
        else:
            self._scored()

    def _scored(self) -> None:
        game = self.session.game
        turn = game.turns[-1]
        name, total = shown(game.seats[turn.seat].name), game.cards[turn.seat].score
        self.say(f"{name} scores {turn_text(turn)}. Total {total}.")

    def _situation(self) -> None:
        session, game = self.session, self.session.game
        if not game.dice:
            self.say("")
            turn = f"Turn {game.turn_number} of {len(game.rules.boxes)}"
            self.say(f"{turn}: {shown(game.seat.name)}, with {game.card.score} points.")
            return
        cheer = f" {game.rules.five_alike.label}!" if len(set(game.dice)) == 1 else ""
        self.say(f"Dice: {spaced(game.position.dice)}.{cheer} {counted(game.rolls_left, 'roll')} left.")
        entries = game.card.entries(game.dice)
        self.say(
            "Boxes: "
            + ", ".join(f"{game.rules.box(name).label} {entry.total}" for name, entry in entries.items())
            + "."
        )
        if session.level == "full":
            self._advice()
        elif session.level == "odds" and game.rolls_left:
            self._odds()

    def _advice(self) -> None:
        session = self.session
        advice, goal = session.advice(), session.solved_goal
        worth = (
            f"Expected final score {advice.value:.1f}"
            if goal is None
            else f"Chance {goal_text(goal)} {fine_percent(advice.value)}"
        )
        self.say(f"Advice: {move_text(advice.moves[0].move, advice.position)}. {worth}.")
        self.say(detail.verdict(advice, goal, None)[0])
        if traded := trade(advice, goal):
            self.say(
                f"Against {move_text(traded[0].move, advice.position)}, the best for points: {traded[1]}."
            )
        elif goal is not None and is_tied(advice):
            self.say(f"{tie_text(advice, goal)}.")

    def _prompt(self) -> str:
        session, game = self.session, self.session.game
        if game.over:
            return "Enter to finish, or undo"
        if session.stopped:
            return "Another move, show, or play"
        if session.types_dice and session.hold_stated:
            return f"Holding {spaced(game.kept(session.held)) or 'none'}. Faces rolled"
        if session.types_dice and game.rolls_left:
            return "Hold, box, or all five faces" if game.dice else "Faces rolled"
        return "Enter to roll" if not game.dice else "Hold or box" if game.rolls_left else "Box"

    def _read(self) -> str:
        print(f"{self._prompt()}> ", end="", file=self._out, flush=True)
        text = self._source.readline()
        if not (text.endswith("\n") and self._source.isatty()):
            self.say("")
        if not text:
            raise EOFError
        if len(text) > _LONGEST_LINE:
            raise MalformedError(f"a line takes at most {_LONGEST_LINE} characters")
        return " ".join(text.casefold().lstrip("\ufeff").split())

    def _move(self) -> None:
        """Read lines until one changes the game or its goal."""
        session = self.session
        game, goal = session.game, session.goal
        while session.game.events == game.events and session.goal == goal:
            try:
                self._obey(self._read())
            except AdvisorError as error:
                self.say(sentence(error))
        if session.verdict:
            self.say(session.verdict)
        if len(session.game.turns) > len(game.turns):
            self._scored()

    def _obey(self, text: str) -> None:
        session = self.session
        word, _, rest = text.partition(" ")
        if text in ("q", "quit", "exit"):
            raise EOFError
        if report := self._reports.get({"?": "help", "h": "hint", "show": "hint"}.get(text, text)):
            report()
        elif text in ("a", "advised"):
            session.play_advised()
        elif text in ("u", "undo"):
            self._undo()
        elif text == "redo":
            session.redo()
        elif text in ("p", "play"):
            if not session.stopped:
                raise IllegalError("the coach is holding no move back; type the move itself")
            session.play(session.stopped)
        elif word == "target" or text in ("win", "points"):
            session.set_goal("win" if text == "win" else None if text == "points" else read_target(rest))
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
            session.attempt(Hold(() if rest == "none" else ordered(read_faces(rest))))
        elif not re.search(r"[^\W\d]", text):
            if session.types_dice:
                session.enter(read_faces(text))
            else:
                session.attempt(Hold(ordered(read_faces(text))))
        else:
            try:
                box = game.rules.box(rest if word in ("score", "s") else text)
            except MalformedError:
                raise MalformedError(f"{quoted(text)} is neither a box nor a command; type help") from None
            session.attempt(Score(box.name))
        if move := session.stopped:
            self.say(f"Coach: {move_text(move, game.position)} gives up {session.cost(move):.1f} points.")

    def _help(self) -> None:
        self.say(f"{HELP}\n{REAL_DICE_HELP}" if self.session.types_dice else HELP)

    def _card(self, at: int) -> None:
        game = self.session.game
        sheet, card = game.sheets[at], game.cards[at]
        self.say(f"{shown(game.seats[at].name)}, total {card.score}.")
        for box in game.rules.boxes:
            self.say(f"  {box.label}: {sheet.points.get(box.name, 'open')}")
        pace = f"pace {signed(card.pace, 0)}" if card.bonus_in_play else f"bonus {card.upper_bonus}"
        self.say(f"  Upper section: {card.upper} of {game.rules.upper_goal}, {pace}")
        if sheet.yahtzee_bonus:
            self.say(f"  Yahtzee bonus: {sheet.yahtzee_bonus}")

    def _cards(self) -> None:
        for at in range(len(self.session.game.seats)):
            self._card(at)

    def _require(self, *levels: str) -> None:
        if self.session.level not in levels:
            raise IllegalError("that is advice; type hint first if you want it")

    def _odds(self) -> None:
        self._require("full", "odds")
        self._lines(detail.box_table(self.session.game.position))

    def _moves(self) -> None:
        self._require("full")
        session = self.session
        self._lines(detail.every_move(session.advice(), session.solved_goal, _WIDTH))

    def _why(self) -> None:
        self._require("full")
        if not self.session.game.dice:
            raise IllegalError("roll first: there is nothing to decide yet")
        bonus_table(self.session.game.rules, self._progress())
        self._lines(detail.why(self.session.advice(), self.session.solved_goal, None, _WIDTH, stacked=True))

    def _spread(self) -> None:
        result = distribution(self.session.game.card, self._progress())
        self.say("From the start of this turn, playing for points:")
        self._lines(spread.figures(result, _WIDTH))

    def _hint(self) -> None:
        self.session.take_hint()
        self._advice()

    def _chances(self) -> None:
        game = self.session.game
        if not game.rivals:
            raise IllegalError("a chance of winning takes a rival")
        win = win_chances(game.cards)
        for seat, chance in zip(game.seats, win.chances, strict=True):
            told = f"{about(chance)} ±1" if win.estimated else percent(chance)
            self.say(f"{shown(seat.name)}: {told}")
        self.say("That is from the start of this turn, if everyone plays for points, with ties shared.")

    def _result(self) -> None:
        session = self.session
        reviewed = review(session.game)
        with suppress(StoreError):
            grading.keep_review(session.store, session.saved, reviewed)
        self.say("")
        self.say(f"Game over. {ledger.headline(reviewed)}")
        for player in reviewed.players:
            self.say(f"{shown(player.name)}: {plain(ledger.equation(player, finished=True))}")
        if session.game.setup.mode == "daily":
            self.say(daily_text(session.saved, reviewed, perfect_scores(session.game)))
