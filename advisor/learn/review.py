"""A game as a ledger: score = par + luck − mistakes."""

from collections import Counter
from dataclasses import replace

from msgspec import Struct, field

from ..advice.moves import CLOSE_CALL, Advice, expected_score, for_points
from ..advice.plans import Plan, can_plan, make_plan
from ..bots.winning import strategies
from ..game.events import Copied, Goal, Note, Rolled, Scored, Written
from ..game.game import Game
from ..progress import Progress, quiet
from ..rules.dice import Dice, common, ordered, sub_holds
from ..rules.position import Hold, Move, Position, Score
from ..solver.points import points_table

GRADES = ((0.25, "good"), (CLOSE_CALL, "slip"), (4.0, "mistake"), (float("inf"), "blunder"))
"""Each grade, after the cost that it stays below."""

_OWN_SHARE = 0.8
"""The least share of a game's decisions that must be the player's own, for it to tell their strength."""

_A_FURTHER_TRY = 1 / 3
"""The weight at which simulated players lose, on average, as much with the coach as without."""

_GOALS_CHECKED_FROM = 4
"""With at most this many boxes open, every move is checked against the goal, whether or not one was set."""


class Decision(Struct, frozen=True):
    """One graded choice of a move."""

    step: int
    """The number of events before the decision."""
    turn: int
    position: Position
    move: Move
    cost: float
    """The cost of the move that was played. This is what the ledger counts."""
    best: Move
    tried: Move
    """The first try, which is what is graded. It differs from `move` when the coach stepped in."""
    tried_cost: float
    served: Goal
    """The goal for which the move was best, when it was not best for points."""
    hint: bool
    stopped: bool = False
    """Whether the first try came before any hint, as when the coach stopped it."""

    @property
    def lost(self) -> float:
        return 0.0 if self.served is not None else self.tried_cost

    @property
    def grade(self) -> str:
        if self.served is not None:
            return "for the win" if self.served == "win" else "for the target"
        return next(grade for limit, grade in GRADES if self.lost < limit) if self.lost else "best"


class Roll(Struct, frozen=True):
    """One roll, and its luck in points."""

    step: int
    """The number of events up to and including it."""
    turn: int
    kept: Dice | None
    dice: Dice
    luck: float


class Ledger(Struct):
    """One player's game. While it is unfinished, `expected` stands in for the score."""

    name: str
    score: int
    par: float
    decisions: list[Decision] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    course: list[float] = field(default_factory=list)
    """The expected final score at the start and after each of the player's events."""
    unrecorded: float = 0.0
    """The part of `luck` that came where dice were not told, and so may as well have been play."""
    whole: bool = True
    """Whether every box came with its dice."""
    finished: bool = True
    """Whether the card is full."""
    every_move_told: bool = True
    """With real dice: whether every hold was told, and no turn was cut down to its last dice."""

    @property
    def expected(self) -> float:
        return self.course[-1]

    @property
    def luck(self) -> float:
        return sum((roll.luck for roll in self.rolls), self.unrecorded)

    @property
    def mistakes(self) -> float:
        return sum((decision.cost for decision in self.decisions), 0.0)

    @property
    def lost(self) -> float:
        """The points lost as graded: first tries count, and moves that served a goal do not."""
        return sum((decision.lost for decision in self.decisions), 0.0)

    @property
    def own_decisions(self) -> list[Decision]:
        """The decisions whose answer was not shown before the first try."""
        return [each for each in self.decisions if not each.hint or each.stopped]

    def unaided_losses(self) -> list[tuple[Decision, float]]:
        """Return each decision with what it would have lost, had the coach stopped nothing.

        A box can be spent only once. When the coach saves one, the player can try to spend it again, so the
        rest of that turn counts for nothing, and each further try at that box for a part.
        """
        losses, saved, turn_ended = [], Counter[Move](), 0
        for decision in self.decisions:
            if decision.turn == turn_ended:
                continue
            is_saved = isinstance(decision.tried, Score) and decision.tried != decision.move
            weight = _A_FURTHER_TRY ** saved[decision.tried] if is_saved else 1
            losses.append((decision, decision.lost * weight))
            if is_saved:
                saved[decision.tried] += 1
                turn_ended = decision.turn
        return losses

    def costliest(self) -> list[Decision]:
        mistakes = (decision for decision in self.decisions if decision.lost >= CLOSE_CALL)
        return sorted(mistakes, key=lambda decision: -decision.lost)


class Review(Struct, frozen=True):
    game: Game
    players: tuple[Ledger, ...]

    def own_loss(self, seat: int) -> float | None:
        """Return the points that a person lost by their own moves, if the game shows how well they play.

        A few hinted moves are counted as costing what the others did.
        """
        ledger, who = self.players[seat], self.game.seats[seat]
        own = ledger.own_decisions
        is_whole = ledger.finished and ledger.whole and ledger.every_move_told
        if (
            not (is_whole and own)
            or who.bot
            or who.advice == "full"
            or len(own) < _OWN_SHARE * len(ledger.decisions)
        ):
            return None
        return (
            sum(lost for decision, lost in ledger.unaided_losses() if decision in own)
            * len(ledger.decisions)
            / len(own)
        )

    @property
    def played_best(self) -> tuple[int, ...]:
        """The seats that played best of those who stayed. There are none unless all dice are known."""
        stayed = {at: self.players[at] for at in self.game.playing}
        if not (self.game.finished and all(ledger.whole for ledger in stayed.values())):
            return ()
        least = min(ledger.lost for ledger in stayed.values())
        return tuple(at for at, ledger in stayed.items() if ledger.lost - least < 1e-6)


def review(game: Game, progress: Progress = quiet) -> Review:
    points_table(game.rules, progress)
    par = for_points(Game.replay(game.setup).position).value
    ledgers = [
        Ledger(seat.name, card.score, par, course=[par], finished=not card.open)
        for seat, card in zip(game.seats, game.cards, strict=True)
    ]
    plans: list[Plan] = []
    for step, (before, event) in enumerate(game.steps()):
        progress(step / len(game.events))
        ledger, after = ledgers[before.to_move], before.play(event)
        value = ledger.expected
        if isinstance(event, Scored) and _may_have_rolled_more(before, event, ledger):
            ledger.every_move_told &= _is_made(before, event)
            before = replace(before, rolls_left=0)
            value = for_points(before.position).value
            ledger.unrecorded += value - ledger.expected
        if before.seat.bot and not game.seats[before.to_move].bot and isinstance(event, Rolled | Scored):
            # A bot stood in until the player came back, and its mistakes are not theirs.
            cost = _decision(before, event, plans).cost if before.dice else 0
            ledger.unrecorded, ledger.whole, value = ledger.unrecorded - cost, False, value - cost
        elif before.dice and isinstance(event, Rolled | Scored):
            decision = _decision(before, event, plans)
            ledger.decisions.append(decision)
            value -= decision.cost
        if isinstance(event, Rolled):
            now = for_points(after.position).value
            ledger.every_move_told &= event.kept is not None
            ledger.rolls.append(Roll(step + 1, before.turn_number, event.kept, event.dice, now - value))
            ledger.course.append(now)
        elif isinstance(event, Scored | Written | Copied):
            ledger.course.append(expected_score(after.cards[before.to_move]))
        if isinstance(event, Written | Copied):
            ledger.unrecorded += ledger.expected - value
            ledger.whole = False
    return Review(game, tuple(ledgers))


def _may_have_rolled_more(game: Game, event: Scored, ledger: Ledger) -> bool:
    """Return whether a turn with real dice may have had rolls that were not typed in."""
    # People often type only a turn's last dice, so stopping early is graded only after a hold that was told.
    if not game.setup.has_real_dice or game.seat.bot or not game.rolls_left or event.note.first_try:
        return False
    if game.position.entry(box := game.rules.box(event.box)) != game.card.entry(box, game.dice):
        return False  # It was paid as a first roll.
    return game.rolls_left == game.rules.rolls - 1 or not ledger.rolls or ledger.rolls[-1].kept is None


def _is_made(game: Game, event: Scored) -> bool:
    """Whether the box pays fixed points and has them, so that people do stop on it."""
    box = game.rules.box(event.box)
    return isinstance(box.pays, int) and bool(game.card.entry(box, game.dice).points)


def _played(advice: Advice, event: Rolled | Scored) -> Move:
    if not isinstance(event, Rolled):
        return Score(event.box)
    if event.kept is not None:
        return Hold(event.kept)
    # Real dice with the hold not stated: the player gets the best hold that fits both hands.
    fitting = {Hold(hold) for hold in sub_holds(common(advice.position.dice, ordered(event.dice)))}
    return next(ranked.move for ranked in advice.moves if ranked.move in fitting)


def _decision(game: Game, event: Rolled | Scored, plans: list[Plan]) -> Decision:
    advice, note = for_points(game.position), event.note
    move = _played(advice, event)
    tried = note.first_try or move
    tried_cost = advice.of(tried).cost
    served = _goal_served(game, tried, note, plans) if tried_cost else None
    best, cost = advice.moves[0].move, advice.of(move).cost
    step, stopped = len(game.events), note.first_try is not None
    return Decision(
        step, game.turn_number, game.position, move, cost, best, tried, tried_cost, served, note.hint, stopped
    )


def _goal_served(game: Game, move: Move, note: Note, plans: list[Plan]) -> Goal:
    if note.best_for_goal and not note.first_try:
        return note.goal
    if len(game.card.open) > _GOALS_CHECKED_FROM:
        return None
    goals: dict[Goal, None] = dict.fromkeys((note.goal, "win"))
    for goal in goals:
        if can_plan(game, goal):
            plan = next((plan for plan in plans if plan.serves(game, goal)), None)
            if plan is None:
                plans.append(plan := make_plan(game, goal, strategies=strategies(game)))
            if plan.advise(game.position).is_best(move):
                return goal
    return None
