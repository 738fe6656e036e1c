"""Plain mode's commands for the scorepad's corrections, and for people who come and go."""

import re
from collections.abc import Callable
from dataclasses import replace

from advisor import IllegalError, MalformedError
from advisor.errors import quoted
from advisor.game.seats import name_key, read_handicap, read_players
from advisor.rules.boxes import Box
from advisor.rules.rule_sets import Rules
from advisor.rules.sheet import alike_name

from ..session import choices
from ..session import commands as do
from ..text.names import shown
from .client import Client

_POINTS = re.compile(
    r"(.*?[^\s:=,])[\s:=,]+([0-9]{1,4}|[-–x])(\s*\+\s*[0-9]{1,4}|\s+extra|\s+bonus)?", re.IGNORECASE
)


def box_and_points(text: str, rules: Rules) -> tuple[Box, int | None, bool]:
    """Read a box, any points, and whether a further Yahtzee is claimed, as in `full house 25 +100`."""
    match = _POINTS.fullmatch(text)
    if not match:
        return rules.box(text), None, False
    box = rules.box(match[1])
    bonus = re.sub(r"\D", "", match[3] or "")
    if bonus and int(bonus) != rules.yahtzee_bonus:
        raise IllegalError(
            f"a further {alike_name(rules)} earns {rules.yahtzee_bonus}; the upper bonus is added for you"
        )
    return box, int(match[2]) if match[2].isdecimal() else 0, bool(match[3])


class Changes:
    """The typed commands that change cards and seats, as opposed to making a move."""

    def __init__(self, client: Client) -> None:
        self._client, self._send = client, client.send
        self.by_name: dict[str, Callable[[str], object]] = {
            "correct": self._correct,
            "move": self._move,
            "rename": self._rename,
            "leave": self._leave,
            "join": self._join,
            "skip": self._skip,
            "handicap": self._handicap,
            "end": lambda _: self._send(do.End(), "end"),
        }
        """What each command does with the rest of its line."""

    def _seat_called(self, name: str) -> int | None:
        keys = [name_key(seat.person) for seat in self._client.view.seats]
        key = name_key(shown(name.rstrip(",:")))
        return keys.index(key) if key in keys else None

    def split_name(self, text: str) -> tuple[int | None, str]:
        """Return the seat that the text begins with, if any, and the rest of the text."""
        words = text.split()
        for length in range(len(words), 0, -1):
            if (seat := self._seat_called(" ".join(words[:length]))) is not None:
                return seat, " ".join(words[length:])
        return None, text

    def split_required_name(self, text: str) -> tuple[int, str]:
        """Return the seat that the text begins with, and the rest. A lone player need not be named."""
        seats, (seat, rest) = self._client.view.seats, self.split_name(text)
        if seat is None and len(seats) > 1:
            raise MalformedError(f"say whose first: {', '.join(each.name for each in seats)}")
        return seat or 0, rest

    def _send_change(self, command: do.Command) -> None:
        """Send a command that may leave all as it was, and then say so."""
        before = self._client.view
        self._send(command)
        if not self._client.view.since(before):
            self._client.console.say("Nothing was changed.")

    def _correct(self, text: str) -> None:
        seat, rest = self.split_required_name(text)
        if not rest:
            raise MalformedError("say which box and its points, as in correct Ana fives 15")
        box, points, extra = box_and_points(rest, self._client.session.rules)
        if points is None:
            choice = choices.points_to_correct(self._client.session, seat, box.name)
            raise MalformedError(f"{box.label} takes {choice.in_words}; add its points")
        self._send_change(do.Correct(seat, box.name, points, extra))

    def _move(self, text: str) -> None:
        seat, rest = self.split_required_name(text)
        rules = self._client.session.rules
        (source, to, target) = rest.casefold().partition(" to ")
        if not to:
            raise MalformedError("say which box and where to, as in move Ana fives to full house")
        if (owner := self._seat_called(target)) is not None and not rules.find_box(target):
            self._send_change(do.HandOver(seat, source, owner))
        else:
            box, points, _ = box_and_points(target, rules)
            self._send_change(do.MoveEntry(seat, source, box.name, points))

    def _rename(self, text: str) -> None:
        seat, rest = self.split_required_name(text)
        if rest == text and not re.match(r"(?i)to ", text) and " " in text:
            raise MalformedError(f"the player here is called {quoted(self._client.view.seats[seat].name)}")
        self._send_change(do.Rename(seat, re.sub(r"(?i)^to ", "", rest)))

    def _leave(self, text: str) -> None:
        seat, bot = self.split_required_name(text)
        self._send(do.Leave(seat, bot or None))

    def _join(self, text: str) -> None:
        level = next((seat.level for seat in self._client.view.seats if not seat.is_bot), "off")
        if not text:
            raise MalformedError("say who joins, as in join Cy")
        for seat in read_players(text, level):
            self._send(do.Join(replace(seat, name="") if seat.bot else seat))

    def _skip(self, text: str) -> None:
        view = self._client.view
        if text and self.split_required_name(text)[0] != view.mover:
            raise IllegalError(f"only the player to move can be skipped, and that is {view.seat.name}")
        self._send(do.Skip())

    def _handicap(self, text: str) -> None:
        seat, points = self.split_required_name(text.replace("=", " "))
        if not points:
            raise MalformedError("say how many points, as in handicap Ben 30")
        self._send_change(do.SetHandicap(seat, read_handicap(points)))
