"""What plain mode prints: the situation before each move, the result, and reports on request."""

from collections.abc import Callable

from advisor import IllegalError
from advisor.advice.words import counted, signed

from ..session.commands import TakeHelp
from ..text.rules import rules_report
from ..view.model import SeatView, View
from .client import Client

_WIDTH = 78

HELP = """\
roll           roll all the dice; an empty line does this at the start of a turn
hold 3 3       keep those faces and roll the rest; with the app's dice, 33 is enough
full house     score a box, by name or nickname (fh, 3s, chance)
score BOX      the same, also for a box whose name is one of these commands
a              make the advised move
undo           take back the last box
rules          what each box takes and pays
card, cards    your card, or everyone's
odds, moves    each box's chance this turn; every move's value
why            the reason for the advice, with its figures
hint           show the advice, at any level
target 250     play for a score; also: win, points
chances        each player's chance of winning
spread         how your final score is spread
position       this position as a command
move Ana fives to chance
               move a player's latest box, until their next roll
skip           pass over someone who is out of the room; they catch up later
handicap Ben 30
               give a head start
rename Ana to Anna, join Cy, leave Ben, leave Ben bot:club, end
               change a name, seat someone (again), let them go, or stop early
quit           leave; the game is saved"""

REAL_DICE_HELP = """\
fives 15       write a box down without its dice; a further Yahtzee is full house 25 +100
Ben fives 15   write on another player's card, in any order
correct Ana fives 20, move Ana fives to chance, move Ana fives to Ben
               change any filled box; later turns stay
33456          the faces you rolled, or just the rerolled ones after a hold
undo, redo     step back through every entry, and forward again"""


HOST_HELP = """\
remove Ben     send a guest away for good
invite         add a seat for a latecomer with the link; invite Ben frees his for another device"""


class Reports:
    def __init__(self, client: Client) -> None:
        self._client, self._console, self._say = client, client.console, client.console.say
        self.by_name: dict[str, Callable[[], None]] = {
            "help": self._help,
            "card": lambda: self._print_card(self._view.seat),
            "cards": self._cards,
            "rules": lambda: self._console.lines(rules_report(client.session.rules, _WIDTH)),
            "odds": self._odds,
            "moves": self._moves,
            "why": self._why,
            "hint": self._hint,
            "chances": self._chances,
            "spread": self._spread,
            "position": lambda: self._say(client.details().command_line()),
        }
        """The report that each command asks for."""

    @property
    def _view(self) -> View:
        return self._client.view

    def situation(self) -> None:
        """Print whose turn it is or, once they have rolled, the dice and whatever advice they get."""
        view = self._view
        if not view.has_dice:
            turn = f"Turn {view.turn_number} of {len(view.rows)}"
            self._say("", f"{turn}: {view.seat.name}, with {view.seat.card_total} points.")
            return
        faces = " ".join(sorted(str(die.face) for die in view.dice))
        cheer = f" {view.rules.alike_name}!" if view.is_yahtzee else ""
        boxes = [f"{row.box.label} {row.would_score}" for row in view.rows if row.would_score is not None]
        self._say(
            f"Dice: {faces}.{cheer} {counted(view.rolls_left, 'roll')} left.", f"Boxes: {', '.join(boxes)}."
        )
        if view.advice:
            self._advice()
        elif view.shows_odds and view.rolls_left:
            self._odds()

    def result(self) -> None:
        from ..session.result import GameResult  # Reviewing is much to load, and no game opens with it.

        result = GameResult(self._client.session)
        if result.is_worth_reviewing:
            result.review(self._console.progress())
        self._say("", *result.sentences())
        self._console.lines(result.to_pass_on(_WIDTH, self._console.progress()))

    def _help(self) -> None:
        self._say(HELP)
        if self._view.has_real_dice:
            self._say(REAL_DICE_HELP)
        if self._view.is_host:
            self._say(HOST_HELP)

    def _print_card(self, seat: SeatView) -> None:
        rules, bonus = self._view.rules, seat.bonus
        self._say(f"{seat.name}{'' if seat.is_playing else ', who left'}, total {seat.card_total}.")
        if seat.head_start:
            self._say(f"  Head start: {seat.head_start}, making {seat.total}")
        if seat.is_total_only:
            return
        for box, points in zip(rules.boxes, seat.points, strict=True):
            self._say(f"  {box.label}: {'open' if points is None else points}")
        if rules.upper_bonus:
            upper = f"  Upper section: {bonus.subtotal} of {rules.upper_goal}"
            if not bonus.is_in_play:
                upper += f", bonus {bonus.earned}"
            elif bonus.pace is not None:
                upper += f", pace {signed(bonus.pace, 0)}"
            self._say(upper)
        if seat.yahtzee_bonus:
            self._say(f"  {rules.alike_name} bonus: {seat.yahtzee_bonus}")

    def _cards(self) -> None:
        for seat in self._view.seats:
            self._print_card(seat)

    def _require_level(self, *levels: str) -> None:
        if self._view.level not in levels:
            raise IllegalError("that is advice; type hint first if you want it")

    def _require_advice(self) -> None:
        self._require_level("full")
        self._client.require("plan")

    def _advice(self) -> None:
        self._require_advice()
        self._client.require("bonus")
        self._say(*self._client.details().advice_sentences())
        self._bonus()

    def _odds(self) -> None:
        self._require_level("full", "odds")
        if self._view.advice or self._client.session.solves_are_brief:  # Odds alone are worth no long solve.
            self._client.require("bonus")
        self._console.lines(self._client.details().box_chances(80))
        self._bonus()

    def _bonus(self) -> None:
        if sentence := self._client.details().bonus_sentence():
            self._say(sentence)

    def _moves(self) -> None:
        self._require_advice()
        self._console.lines(self._client.details().every_move(_WIDTH))

    def _why(self) -> None:
        self._require_advice()
        self._client.require("bonus")
        self._console.lines(self._client.details().why(_WIDTH, stacked=True))

    def _spread(self) -> None:
        if self._client.send(TakeHelp("spread"), "spread"):
            spread = self._client.details().spread(self._console.progress())
            self._say("From the start of this turn, playing for points:")
            self._console.lines(spread.figures(_WIDTH))

    def _hint(self) -> None:
        if self._client.send(TakeHelp(), "hint"):
            self._advice()

    def _chances(self) -> None:
        if not self._view.has_rivals:
            raise IllegalError("a chance of winning takes a rival")
        self._require_level("full", "odds", "coach")
        if self._client.session.is_solvable:
            self._client.require("chances")
        self._say(*self._client.details().win_sentences())
