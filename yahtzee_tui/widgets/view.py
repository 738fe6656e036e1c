"""Everything that the table shows, gathered by a page for the widgets to draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from advisor import Advice, Hold, Score
from advisor.game.game import Game, Goal
from advisor.rules.dice import DICE, Dice
from advisor.rules.position import Move
from advisor.rules.rule_sets import Box
from advisor.solver.win import WinChances

from ..text.lines import Part


@dataclass
class TableView:
    game: Game
    held: frozenset[int] = frozenset()
    cursor: Box | None = None
    odds: bool = False
    """Whether the box odds may be shown."""
    advice: Advice | None = None
    goal: Goal = None
    """What `advice` ranks by; None for points."""
    chosen: Move | None = None
    """The move to call the player's own, if not the one that the held dice and the cursor make."""
    undecided: bool = False
    """Holding nothing is not yet the player's choice."""
    panel: Sequence[Part] = ()
    """Paragraphs for the place of the advice, when there is none."""
    status: Part = ""
    """A line under the advice, such as a solve's progress."""
    message: Sequence[Part] = ()
    """Wordings of one message, the fullest first."""
    title: str = ""
    racing: bool = False
    """Whether chances of winning are shown, once there are any."""
    win: WinChances | None = None
    faces: Dice | None = None
    """Faces to draw instead of the game's, with 0 for a blank."""
    joy: int | None = None
    """The frame of the celebration, while five alike is on the table."""

    @property
    def yours(self) -> Move | None:
        game = self.game
        if self.chosen or self.undecided or not game.dice:
            return self.chosen
        if game.rolls_left and len(self.held) < DICE:
            return Hold(game.kept(self.held))
        legal = self.cursor in game.card.legal_boxes(game.dice)
        return Score(self.cursor.name) if self.cursor and legal else None

    @property
    def argued(self) -> Move | None:
        """Holding nothing is how every roll starts, so it is not yet a choice to argue with."""
        return None if self.yours == Hold(()) and not self.chosen else self.yours

    @property
    def advised(self) -> Move | None:
        return self.advice.moves[0].move if self.advice and self.advice.moves else None
