"""A game as one viewer may see it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from advisor import Advice
from advisor.advice.plans import Method, can_plan
from advisor.game.events import Goal
from advisor.game.game import Game
from advisor.rules.card import Entry
from advisor.rules.position import Move
from advisor.rules.sheet import possible_entries
from advisor.solver.win.chances import WinChances

if TYPE_CHECKING:
    from advisor.learn.cures import Cure

TOO_EARLY = "Too many boxes are open to solve that yet. Until then the advice is for points."


@dataclass(frozen=True)
class Stop:
    """A move that the coach holds back."""

    move: Move
    cost: float


@dataclass(frozen=True)
class Company:
    """Who is where, at a table between machines."""

    here: frozenset[int]
    """The seats that this keyboard plays, bots included."""
    guests: frozenset[int]
    away: frozenset[int]
    """The guests who are not connected."""
    vacant: frozenset[int]
    started: bool
    invitation: str
    """Only the host has it."""
    trouble: str = ""
    """Why a guest is not connected."""
    is_shut_out: bool = False
    """Whether that is for good."""


def without_seed(game: Game) -> Game:
    """Until the game is over, its seed tells every die that is still to fall."""
    return game if game.over else replace(game, setup=replace(game.setup, seed=""))


@dataclass(frozen=True)
class View:
    game: Game
    held: frozenset[int]
    hold_stated: bool
    """Real dice: the player has said which dice they keep, even if that is none."""
    practice: frozenset[int]
    tally: Mapping[str, int]
    """The evening's wins by name, with this game's."""
    id: int | None
    unsaved: str | None
    """Why the game is not in the database as it stands."""
    win: WinChances | None
    level: str
    """How much advice the viewer may be shown now."""
    solvable: bool
    solved: bool
    """Whether best play and the chance of the upper bonus can be had without a solve."""
    company: Company | None = None

    # The rest is for the mover alone.
    goal: Goal = None
    advice: Advice | None = None
    """At full advice, once it has been solved."""
    ranked_by: Goal = None
    """The goal of `advice`, which is for points until the mover's goal has been solved."""
    method: Method | None = None
    """How far the advice for the win sees."""
    stopped: Stop | None = None
    cure: "Cure | None" = None
    """Once the coach has stopped a first try: the rule that finds the best move."""
    verdict: str = ""
    """The coach's word on the move just made."""

    @property
    def bots_turn(self) -> bool:
        """Whether a bot is to move, and it is for this keyboard to move it."""
        return bool(self.game.seat.bot) and not (self.game.over or self.is_elsewhere)

    @property
    def is_elsewhere(self) -> bool:
        """Whether the next move is to come from another machine, or the table is waiting to start."""
        company = self.company
        return bool(
            company and not self.game.over and not (company.started and self.game.to_move in company.here)
        )

    @property
    def types_dice(self) -> bool:
        return self.game.setup.typed and not self.game.seat.bot

    @property
    def too_early(self) -> bool:
        """Whether the goal is too large to solve until more boxes are filled."""
        game, goal = self.game, self.goal
        aiming = goal is not None and not game.over and bool(game.rivals or goal != "win")
        return aiming and not can_plan(game, goal)

    def entries(self, box: str) -> tuple[Entry, ...]:
        """What the mover could write in a box. After a last roll, the dice decide."""
        game = self.game
        game.check_going()
        if not self.types_dice or not game.rolls_left:
            return (game.check_score(box),)
        return possible_entries(game.card, game.rules.box(box))
