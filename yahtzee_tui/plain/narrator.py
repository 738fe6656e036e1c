"""What plain mode says about a game, by itself or when asked."""

from collections.abc import Callable
from contextlib import suppress

from advisor import IllegalError, distribution
from advisor.advice.phrases import move_with_points
from advisor.advice.plans import win_method
from advisor.advice.words import counted, fine_percent, signed
from advisor.bots.players import perfect_scores
from advisor.learn.review import review
from advisor.rules.dice import spaced
from advisor.rules.sheet import alike_name
from advisor.solver.limits import can_solve
from advisor.solver.points import bonus_table, points_table
from advisor.solver.win.chances import TurnChances

from ..session.goals import NO_ADVICE, TOO_EARLY
from ..session.session import Session
from ..store import StoreError, grading
from ..text import advice as detail
from ..text import ledger, spread
from ..text.advice import is_tied, tie_text
from ..text.names import goal_text, shown, turn_text
from ..text.rules import rules_report
from ..text.sharing import advise_line, daily_text
from ..text.winning import chances_told
from .console import Console

_WIDTH = 78

HELP = """\
roll           roll all the dice; an empty line does this at the start of a turn
hold 3 3       keep those faces and roll the rest; with the app's dice, 33 is enough
full house     score a box, by name or nickname (fh, 3s, chance)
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
rename Ana to Anna, join Cy, leave Ben, leave Ben bot:club, end
               change a name, seat a latecomer, let someone go, or stop early
quit           leave; the game is saved"""

REAL_DICE_HELP = """\
fives 15       write a box down without its dice; a further Yahtzee is full house 25 +100
correct Ana fives 20, move Ana fives to chance
               change any filled box; later turns stay
33456          the faces you rolled, or just the rerolled ones after a hold
undo, redo     step back through every entry, and forward again"""


class Narrator:
    def __init__(self, session: Session, console: Console) -> None:
        self.session, self._console, self.say = session, console, console.say
        self.by_name: dict[str, Callable[[], None]] = {
            "help": self._help,
            "card": lambda: self._card(session.game.to_move),
            "cards": self._cards,
            "rules": lambda: console.lines(rules_report(session.game.rules, _WIDTH)),
            "odds": self._odds,
            "moves": self._moves,
            "why": self._why,
            "hint": self._hint,
            "chances": self._chances,
            "spread": self._spread,
            "position": lambda: self.say(advise_line(session.game.position, session.goals.goal)),
        }

    def solve(self) -> None:
        """Before anything that rests on best play, if these rules can be solved."""
        rules = self.session.game.rules
        if can_solve(rules) and not points_table.ready(rules):
            self._console.warn("Solving the game, once.")
            points_table(rules, self._console.progress())

    def situation(self) -> None:
        session, game = self.session, self.session.game
        if not game.dice:
            self.say("")
            turn = f"Turn {game.turn_number} of {len(game.rules.boxes)}"
            self.say(f"{turn}: {shown(game.seat.name)}, with {game.card.score} points.")
            return
        cheer = f" {alike_name(game.rules)}!" if game.rules.all_alike and len(set(game.dice)) == 1 else ""
        self.say(f"Dice: {spaced(game.position.dice)}.{cheer} {counted(game.rolls_left, 'roll')} left.")
        entries = game.card.entries(game.dice)
        self.say(
            "Boxes: "
            + ", ".join(f"{game.rules.box(name).label} {entry.total}" for name, entry in entries.items())
            + "."
        )
        if session.level == "full" and can_solve(game.rules):
            self._advice()
        elif session.level in ("full", "odds") and game.rolls_left:
            self._odds()

    def goal(self) -> None:
        game, goal = self.session.game, self.session.goals.goal
        self.say(f"Playing {'for points' if goal is None else goal_text(goal)}.")
        if self.session.goals.must_wait:
            self.say(TOO_EARLY)
        elif goal == "win" and (method := win_method(game)):
            self.say(method.sentence)

    def scored(self) -> None:
        game = self.session.game
        turn = game.turns[-1]
        name, total = shown(game.seats[turn.seat].name), game.cards[turn.seat].score
        self.say(f"{name} scores {turn_text(turn, game.rules)}. Total {total}.")

    def _advice(self) -> None:
        session = self.session
        self.solve()
        advice, goal = session.goals.advice(), session.goals.solved
        worth = (
            f"Expected final score {advice.value:.1f}"
            if goal is None
            else f"Chance {goal_text(goal)} {fine_percent(advice.value)}"
        )
        self.say(f"Advice: {move_with_points(advice.moves[0].move, advice.position)}. {worth}.")
        if (plan := session.goals.plan) and plan.method:
            self.say(f"{plan.method.phrase}.")
        self.say(detail.verdict(advice, goal, session.coach.stopped)[0])
        if traded := detail.trade_sentence(advice, goal):
            self.say(traded)
        elif goal is not None and is_tied(advice):
            self.say(f"{tie_text(advice, goal)}.")

    def _help(self) -> None:
        self.say(f"{HELP}\n{REAL_DICE_HELP}" if self.session.game.setup.typed else HELP)

    def _card(self, at: int) -> None:
        game = self.session.game
        sheet, card = game.sheets[at], game.cards[at]
        self.say(
            f"{shown(game.seats[at].name)}{'' if at in game.playing else ', who left'}, total {card.score}."
        )
        for box in game.rules.boxes:
            self.say(f"  {box.label}: {sheet.points.get(box.name, 'open')}")
        if game.rules.upper_bonus:
            pace = "" if card.pace is None else f", pace {signed(card.pace, 0)}"
            bonus = pace if card.bonus_in_play else f", bonus {card.upper_bonus}"
            self.say(f"  Upper section: {card.upper} of {game.rules.upper_goal}{bonus}")
        if sheet.yahtzee_bonus:
            self.say(f"  {alike_name(game.rules)} bonus: {sheet.yahtzee_bonus}")

    def _cards(self) -> None:
        for at in range(len(self.session.game.seats)):
            self._card(at)

    def _require(self, *levels: str) -> None:
        if self.session.level not in levels:
            raise IllegalError("that is advice; type hint first if you want it")

    def _odds(self) -> None:
        self._require("full", "odds")
        self._console.lines(detail.box_table(self.session.game.position))

    def _moves(self) -> None:
        self._require("full")
        session = self.session
        self._console.lines(detail.every_move(session.goals.advice(), session.goals.solved, _WIDTH))

    def _why(self) -> None:
        self._require("full")
        if not self.session.game.dice:
            raise IllegalError("roll first: there is nothing to decide yet")
        bonus_table(self.session.game.rules, self._console.progress())
        self._console.lines(
            detail.why(
                self.session.goals.advice(),
                self.session.goals.solved,
                self.session.coach.stopped,
                _WIDTH,
                stacked=True,
            )
        )

    def _spread(self) -> None:
        if not self._console.agrees(self.session.question_before("spread"), "spread"):
            return
        self.session.see_spread()
        result = distribution(self.session.game.card, self._console.progress())
        self.say("From the start of this turn, playing for points:")
        self._console.lines(spread.figures(result, self.session.game.card.rules, _WIDTH))

    def _hint(self) -> None:
        if not can_solve(self.session.game.rules):
            raise IllegalError(NO_ADVICE)
        if self._console.agrees(self.session.question_before("hint"), "hint"):
            self.session.take_hint()
            self._advice()

    def _chances(self) -> None:
        game = self.session.game
        if not game.rivals:
            raise IllegalError("a chance of winning takes a rival")
        self.solve()
        winning = self.session.winning
        if matchup := winning.wanted:
            winning.race = TurnChances(matchup, self._console.progress())
        if (win := winning.chances()) is None:
            raise IllegalError("these rules are too large to work out the chances of winning")
        for told in chances_told(game, win):
            self.say(told)

    def result(self) -> None:
        session = self.session
        if not can_solve(session.game.rules):
            self.say("")
            self.say(f"Game over. {ledger.outcome(session.game)}.")
            for seat, card in zip(session.game.seats, session.game.cards, strict=True):
                self.say(f"{shown(seat.name)}: {counted(card.score, 'point')}")
            return
        self.solve()
        reviewed = review(session.game)
        with suppress(StoreError):
            grading.keep_review(session.store, session.saved, reviewed)
        self.say("")
        self.say(f"Game over. {ledger.headline(reviewed)}")
        for player in reviewed.players:
            told = player.finished and player.decisions
            score = ledger.equation(player, finished=True).plain if told else counted(player.score, "point")
            self.say(f"{shown(player.name)}: {score}")
        if session.game.setup.mode == "daily":
            self.say(daily_text(session.saved, reviewed, perfect_scores(session.game)))
