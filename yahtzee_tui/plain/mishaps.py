"""Plain mode's commands for the scorepad's corrections, and for people who come and go."""

import re
from collections.abc import Callable
from dataclasses import replace

from advisor import IllegalError, MalformedError
from advisor.errors import quoted
from advisor.game import corrections
from advisor.game.seats import name_key, read_handicap, read_players
from advisor.rules.boxes import Box
from advisor.rules.rule_sets import Rules
from advisor.rules.sheet import alike_name

from ..session import commands as do
from ..text.names import entries_text, shown
from .runner import Runner

_POINTS = re.compile(
    r"(.*?[^\s:=,])[\s:=,]+([0-9]{1,4}|[-–x])(\s*\+\s*[0-9]{1,4}|\s+extra|\s+bonus)?", re.IGNORECASE
)


def box_and_points(text: str, rules: Rules) -> tuple[Box, int | None, bool]:
    """From `fives`, `fives 15` or, with a further Yahtzee, `full house 25 +100`."""
    match = _POINTS.fullmatch(text)
    if not match:
        return rules.box(text), None, False
    box, bonus = rules.box(match[1]), re.sub(r"\D", "", match[3] or "")
    if bonus and int(bonus) != rules.yahtzee_bonus:
        raise IllegalError(
            f"a further {alike_name(rules)} earns {rules.yahtzee_bonus}; the upper bonus is added for you"
        )
    return box, int(match[2]) if match[2].isdecimal() else 0, bool(match[3])


class Mishaps:
    def __init__(self, runner: Runner) -> None:
        self._runner, self._send, self.say = runner, runner.send, runner.console.say
        self.by_name: dict[str, Callable[[str], None]] = {
            "correct": self._correct,
            "move": self._move,
            "rename": self._rename,
            "leave": self._leave,
            "join": self._join,
            "skip": self._skip,
            "handicap": self._handicap,
            "end": self._end,
        }
        """Each takes the rest of the line."""

    def seat_of(self, name: str) -> int | None:
        seats = self._runner.now.game.setup.seats
        return next(
            (at for at, seat in enumerate(seats) if name_key(seat.name) == name_key(name.rstrip(",:"))), None
        )

    def for_whom(self, text: str) -> tuple[int | None, str]:
        """The seat that the text begins with, if any, and the rest."""
        words = text.split()
        for length in range(len(words), 0, -1):
            if (at := self.seat_of(" ".join(words[:length]))) is not None:
                return at, " ".join(words[length:])
        return None, text

    def player(self, text: str) -> tuple[int, str]:
        """The seat that the text begins with, and the rest. Someone who plays alone need not be named."""
        game, (at, rest) = self._runner.now.game, self.for_whom(text)
        if at is not None or len(game.seats) == 1:
            return at or 0, rest
        raise MalformedError(f"say whose first: {', '.join(shown(seat.name) for seat in game.seats)}")

    def _name(self, at: int) -> str:
        return shown(self._runner.now.game.seats[at].name)

    def _correct(self, text: str) -> None:
        at, rest = self.player(text)
        if not rest:
            raise MalformedError("say which box and its points, as in correct Ana fives 15")
        box, points, extra = box_and_points(rest, self._runner.now.game.rules)
        if points is None:
            choices = entries_text(
                corrections.choices(self._runner.now.game, at, box.name), self._runner.now.game.rules
            )
            raise MalformedError(f"{box.label} takes {choices}; add its points")
        self._send(do.Correct(at, box.name, points, extra))
        self._tell_boxes(at, box)

    def _move(self, text: str) -> None:
        at, rest = self.player(text)
        rules, (source, to, target) = self._runner.now.game.rules, rest.casefold().partition(" to ")
        if not to:
            raise MalformedError("say which box and where to, as in move Ana fives to full house")
        if (owner := self.seat_of(target)) is not None and not rules.find_box(target):
            self._send(do.HandOver(at, source, owner))
            self._tell_boxes(at, rules.box(source))
            return self._tell_boxes(owner, rules.box(source))
        box, points, _ = box_and_points(target, rules)
        self._send(do.MoveEntry(at, source, box.name, points))
        return self._tell_boxes(at, rules.box(source), box)

    def _tell_boxes(self, at: int, *boxes: Box) -> None:
        sheet = self._runner.now.game.sheets[at]
        cells = ", ".join(f"{box.label} {sheet.points.get(box.name, 'open')}" for box in boxes)
        self.say(f"{self._name(at)} now has {cells}. Total {sheet.card.score}.")

    def _rename(self, text: str) -> None:
        at, rest = self.player(text)
        if rest == text and not re.match(r"(?i)to ", text) and " " in text:
            raise MalformedError(f"the player here is called {quoted(self._name(at))}")
        before = self._name(at)
        self._send(do.Rename(at, re.sub(r"(?i)^to ", "", rest)))
        self.say(f"{before} is now {self._name(at)}.")

    def _leave(self, text: str) -> None:
        at, bot = self.player(text)
        name = self._name(at)
        self._send(do.Leave(at, bot or None))
        kind = self._runner.now.game.left[at]
        self.say(f"{name} has left" + (f", and the {kind} bot plays the card on." if kind else "."))

    def _join(self, text: str) -> None:
        game = self._runner.now.game
        level = next((seat.advice for seat in game.seats if not seat.bot), "off")
        if not text:
            raise MalformedError("say who joins, as in join Cy")
        for seat in read_players(text, level):
            at = None if seat.bot else self.seat_of(seat.name)
            self._send(do.Join(replace(seat, name="") if seat.bot else seat))
            who = f"{self._name(-1)} joins" if at is None else f"{self._name(at)} is back"
            self.say(f"{who}, and plays until level with the others.")

    def _skip(self, text: str) -> None:
        at = self._runner.now.game.to_move
        if text and self.player(text)[0] != at:
            raise IllegalError(f"only the player to move can be skipped, and that is {self._name(at)}")
        self._send(do.Skip())
        self.say(f"{self._name(at)} is skipped, and catches up later.")

    def _handicap(self, text: str) -> None:
        at, points = self.player(text.replace("=", " "))
        if not points:
            raise MalformedError("say how many points, as in handicap Ben 30")
        self._send(do.SetHandicap(at, read_handicap(points)))
        self.say(f"{self._name(at)} has a head start of {read_handicap(points)}.")

    def _end(self, text: str) -> None:
        self._send(do.End(), "end")
