"""The scene: what is to be shown, still as the engine's own objects."""

from functools import cached_property

from msgspec import Struct

from advisor import Advice, Hold, Score
from advisor.advice.moves import for_points
from advisor.advice.outlook import bonus_chance
from advisor.advice.plans import WinMethod
from advisor.game.events import Goal
from advisor.game.game import Game
from advisor.rules.boxes import Box
from advisor.rules.card import Entry
from advisor.rules.dice import Dice, places
from advisor.rules.position import Move
from advisor.solver.win.chances import WinChances


def highest_box(game: Game) -> Box | None:
    """Return the box in which the dice score most. The cursor starts there, as that gives no advice away."""
    if not game.dice:
        return None
    entries = game.position.entries()
    return game.rules.box(max(entries, key=lambda name: entries[name].points))


class Scene(Struct, frozen=True, dict=True):
    """A position, with as much of the advice as its viewer may see. Games, puzzles and replays make these."""

    game: Game
    held: frozenset[int] = frozenset()
    is_hold_left_over: bool = False
    """Whether the held dice have only stayed so from the last roll."""
    moved_cursor: str | None = None
    """The box that the player has moved the cursor to."""
    resting_cursor: Box | None = None
    """Where the cursor is until it has been moved."""
    is_cursor_a_choice: bool = False
    """Whether a moved cursor is the player's move even with rolls left, as a box that was tapped is."""
    numbers_dice: bool = False
    """Whether the digits hold dice by their place."""

    shows_odds: bool = False
    teaches_boxes: bool = False
    """Whether to show a newcomer what each box takes, in place of the chances."""
    pars: dict[str, int] = {}
    """Each box's par, to show in place of the chances."""
    is_solved: bool = True
    """Whether best play and the chance of the upper bonus can be had without a solve."""
    win: WinChances | None = None

    advice: Advice | None = None
    goal: Goal = None
    """What the player aims for."""
    ranked_by: Goal = None
    """The goal of `advice`, which is for points until the player's goal has been solved."""
    method: WinMethod | None = None
    """How far the advice for the win sees."""
    yours: Move | None = None
    """The player's own move, to set beside the advice."""
    tempting: Move | None = None
    """The move to explain the advice against, if that is not the player's own."""
    rule: str = ""
    """A rule of thumb that gives the advised move. It follows the reason."""

    @cached_property
    def cursor(self) -> Box | None:
        return self.game.rules.box(self.moved_cursor) if self.moved_cursor else self.resting_cursor

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """What the dice would score in each box that they may go in."""
        return self.game.position.entries()

    @property
    def hold(self) -> Dice | None:
        """The faces that are held, if any are."""
        return self.game.kept(self.held) if self.held else None

    @property
    def is_yahtzee(self) -> bool:
        return self.game.rules.all_alike is not None and len(set(self.game.dice)) == 1

    @property
    def chosen(self) -> Move | None:
        """The move that the player has laid out. A cursor or dice that they have not touched are none."""
        if self.is_cursor_a_choice and self.moved_cursor:
            return self._scoring_the_cursor
        if self.game.rolls_left and len(self.held) < len(self.game.dice):
            return Hold(self.hold) if self.hold and not self.is_hold_left_over else None
        return self._scoring_the_cursor if self.game.rolls_left or self.moved_cursor else None

    @property
    def pointed(self) -> Move | None:
        """The move that the bonus's chance is for: the chosen one, or a box that the player points at."""
        return self.chosen or (self._scoring_the_cursor if self.moved_cursor else None)

    @property
    def _scoring_the_cursor(self) -> Score | None:
        return Score(self.cursor.name) if self.cursor and self.cursor.name in self.entries else None

    @property
    def advised(self) -> Move | None:
        return self.advice.moves[0].move if self.advice and self.advice.moves else None

    @cached_property
    def advised_places(self) -> frozenset[int]:
        """The places of the dice to hold. Of two equal dice, it is the one that is already held."""
        if not isinstance(self.advised, Hold):
            return frozenset()
        held_first = sorted(range(len(self.game.dice)), key=lambda place: place not in self.held)
        faces = tuple(self.game.dice[place] for place in held_first)
        return frozenset(held_first[index] for index in places(faces, self.advised.dice))

    @property
    def argued_against(self) -> Move | None:
        """The move that the reason compares the advice with. If it is None, the advisor picks one."""
        return self.tempting or self.yours

    @property
    def preferred_holds(self) -> tuple[Dice, ...]:
        """The holds, from the best for the game, if that is known."""
        if self.advice:
            return self.advice.preferred
        return for_points(self.game.position).preferred if self.is_solved else ()

    @property
    def bonus_chance(self) -> float | None:
        """The mover's chance of the upper bonus, if it is in play and may be shown."""
        if self.shows_odds and self.is_solved and self.game.card.bonus_in_play and not self.teaches_boxes:
            return bonus_chance(self.game.position, self.pointed or self.advised)
        return None
