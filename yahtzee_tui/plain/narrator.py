"""What plain mode says about a game, by itself or when asked."""

from collections.abc import Callable

from rich.text import Text

from advisor import Advice, IllegalError, distribution
from advisor.advice.moves import for_points
from advisor.advice.outlook import bonus_chance
from advisor.advice.phrases import move_with_points
from advisor.advice.plans import win_method
from advisor.advice.words import counted, fine_percent, signed
from advisor.game.events import Rolled, Scored, Written
from advisor.game.game import Game
from advisor.rules.dice import in_words, ordered, spaced
from advisor.rules.position import Move
from advisor.rules.sheet import alike_name

from ..session import challenges
from ..session.commands import TakeHelp
from ..session.view import TOO_EARLY, View
from ..text import advice as detail
from ..text import ledger, spread
from ..text.advice import is_tied, tie_text
from ..text.duel import duel_report
from ..text.names import goal_text, shown, turn_text
from ..text.rules import rules_report
from ..text.sharing import advise_line
from ..text.winning import chances_told
from .runner import Runner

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


class Narrator:
    def __init__(self, runner: Runner) -> None:
        self._runner, self._console, self.say = runner, runner.console, runner.console.say
        self.by_name: dict[str, Callable[[], None]] = {
            "help": self._help,
            "card": lambda: self._card(self._now.game.to_move),
            "cards": self._cards,
            "rules": lambda: self._console.lines(rules_report(self._now.game.rules, _WIDTH)),
            "odds": self._odds,
            "moves": self._moves,
            "why": self._why,
            "hint": self._hint,
            "chances": self._chances,
            "spread": self._spread,
            "position": lambda: self.say(advise_line(self._now.game.position, self._now.goal)),
        }

    @property
    def _now(self) -> View:
        return self._runner.now

    def situation(self) -> None:
        now, game = self._now, self._now.game
        if not game.dice:
            self.say("")
            turn = f"Turn {game.turn_number} of {len(game.rules.boxes)}"
            self.say(f"{turn}: {shown(game.seat.name)}, with {game.card.score} points.")
            return
        cheer = f" {alike_name(game.rules)}!" if game.rules.all_alike and len(set(game.dice)) == 1 else ""
        self.say(f"Dice: {spaced(game.position.dice)}.{cheer} {counted(game.rolls_left, 'roll')} left.")
        entries = game.card.entries(game.dice).items()
        self.say(
            f"Boxes: {', '.join(f'{game.rules.box(name).label} {entry.total}' for name, entry in entries)}."
        )
        if now.advice:
            self._tell_advice()
        elif now.level in ("full", "odds") and game.rolls_left:
            self._odds()

    def goal(self) -> None:
        now = self._now
        self.say(f"Playing {'for points' if now.goal is None else goal_text(now.goal)}.")
        if now.too_early:
            self.say(TOO_EARLY)
        elif now.goal == "win" and (method := win_method(now.game)):
            self.say(method.sentence)

    def scored(self, game: Game) -> None:
        turn = game.turns[-1]
        name, total = shown(game.seats[turn.seat].name), game.cards[turn.seat].score
        self.say(f"{name} scores {turn_text(turn, game.rules)}. Total {total}.")

    def moved(self, before: Game, after: Game) -> None:
        """Of a bot, or of someone elsewhere."""
        if not isinstance(event := after.events[-1], Rolled):
            return self.scored(after)
        again = f"rerolls all {in_words(before.rules.dice)} and has" if before.dice else "rolls"
        held = f"holds {spaced(event.kept)} and has" if event.kept else again
        return self.say(f"{shown(before.seat.name)} {held} {spaced(ordered(event.dice))}.")

    def took_back(self, before: Game) -> None:
        match before.events[len(self._now.game.events) :]:
            case []:
                self.say("The dice are released.")
            case [Rolled(dice), *_]:
                self.say(f"Took back the roll of {spaced(ordered(dice))}.")
            case [Scored(box) | Written(box), *_]:
                self.say(f"Took back {before.rules.box(box).label}.")
            case _:
                self.say("Took back the last change at the table.")

    def _advice(self) -> Advice:
        self._require("full")
        self._runner.require("plan")
        assert self._now.advice  # A game that is going on has some at this level, once it is solved.
        return self._now.advice

    @property
    def _stopped(self) -> Move | None:
        return self._now.stopped.move if self._now.stopped else None

    def _tell_advice(self) -> None:
        advice, goal, method = self._advice(), self._now.ranked_by, self._now.method
        worth = (
            f"Expected final score {advice.value:.1f}"
            if goal is None
            else f"Chance {goal_text(goal)} {fine_percent(advice.value)}"
        )
        self.say(f"Advice: {move_with_points(advice.moves[0].move, advice.position)}. {worth}.")
        if method:
            self.say(f"{method.phrase}.")
        self.say(detail.verdict(advice, goal, self._stopped)[0])
        if traded := detail.trade_sentence(advice, goal):
            self.say(traded)
        elif goal is not None and is_tied(advice):
            self.say(f"{tie_text(advice, goal)}.")
        self._tell_bonus()

    def _help(self) -> None:
        is_host = self._now.company and self._now.company.invitation
        self.say(
            "\n".join([HELP, *[REAL_DICE_HELP] * self._now.game.setup.typed, *[HOST_HELP] * bool(is_host)])
        )

    def _card(self, at: int) -> None:
        game = self._now.game
        sheet, card = game.sheets[at], game.cards[at]
        self.say(
            f"{shown(game.seats[at].name)}{'' if at in game.playing else ', who left'}, total {card.score}."
        )
        if start := game.seats[at].handicap:
            self.say(f"  Head start: {start}, making {card.score + start}")
        if sheet.is_total_only:
            return
        for box in game.rules.boxes:
            self.say(f"  {box.label}: {sheet.points.get(box.name, 'open')}")
        if game.rules.upper_bonus:
            pace = "" if card.pace is None else f", pace {signed(card.pace, 0)}"
            bonus = pace if card.bonus_in_play else f", bonus {card.upper_bonus}"
            self.say(f"  Upper section: {card.upper} of {game.rules.upper_goal}{bonus}")
        if sheet.yahtzee_bonus:
            self.say(f"  {alike_name(game.rules)} bonus: {sheet.yahtzee_bonus}")

    def _cards(self) -> None:
        for at in range(len(self._now.game.seats)):
            self._card(at)

    def _require(self, *levels: str) -> None:
        if self._now.level not in levels:
            raise IllegalError("that is advice; type hint first if you want it")

    def _odds(self) -> None:
        self._require("full", "odds")
        position = self._now.game.position
        advice = self._now.advice or (for_points(position) if self._is_solved() else None)
        self._console.lines(detail.box_table(position, preferred=advice.preferred if advice else ()))
        self._tell_bonus()

    def _tell_bonus(self) -> None:
        game = self._now.game
        if self._is_solved() and game.card.bonus_in_play:
            self.say(detail.bonus_line(bonus_chance(game.position)))

    def _is_solved(self) -> bool:
        """Chances alone are no reason to wait for a long solve."""
        if self._now.solvable and (self._now.advice or self._runner.session.solves_are_brief):
            self._runner.require("bonus")
        return self._now.solved

    def _moves(self) -> None:
        self._console.lines(detail.every_move(self._advice(), self._now.ranked_by, _WIDTH))

    def _why(self) -> None:
        advice = self._advice()
        if not advice.moves:
            raise IllegalError("roll first: there is nothing to decide yet")
        self._runner.require("bonus")
        self._console.lines(detail.why(advice, self._now.ranked_by, self._stopped, _WIDTH, stacked=True))

    def _spread(self) -> None:
        if self._runner.send(TakeHelp("spread"), "spread"):
            card = self._now.game.card
            result = distribution(card, self._console.progress())
            self.say("From the start of this turn, playing for points:")
            self._console.lines(spread.figures(result, card.rules, _WIDTH))

    def _hint(self) -> None:
        if self._runner.send(TakeHelp(), "hint"):
            self._tell_advice()

    def _chances(self) -> None:
        if not self._now.game.rivals:
            raise IllegalError("a chance of winning takes a rival")
        self._require("full", "odds", "coach")
        if self._now.solvable:
            self._runner.require("chances")
        if (win := self._now.win) is None:
            raise IllegalError("these rules are too large to work out the chances of winning")
        for told in chances_told(self._now.game, win):
            self.say(told)

    def result(self) -> None:
        game, reviewer = self._now.game, self._runner.session.reviewer()
        outcome = reviewer(self._console.progress()) if reviewer else None
        reviewed = outcome.review if outcome else None
        for_friends = outcome.for_friends(self._runner.session.saved) if outcome else ""
        self.say("")
        self.say(f"Game over. {ledger.headline(reviewed) if reviewed else f'{ledger.outcome(game)}.'}")
        for at, (seat, card) in enumerate(zip(game.seats, game.cards, strict=True)):
            score = counted(card.score, "point")
            if reviewed and (player := reviewed.players[at]).finished and player.decisions:
                score = ledger.equation(player, finished=True).plain
            start = f"; {card.score + seat.handicap} with a head start of {seat.handicap}" * bool(
                seat.handicap
            )
            self.say(f"{shown(seat.name)}: {score}{start}")
        if news := self._runner.session.league_news():
            self.say(news)
        session = self._runner.session
        if duel := challenges.duel_in(session.saved):
            self._console.lines([Text(), *duel_report(*duel, duel.ledgers(self._console.progress()), _WIDTH)])
            self.say("Send this back, so that it counts in their league too:")
        if duel or for_friends:
            self.say(challenges.shared_text(challenges.card_to_share(session), for_friends))
