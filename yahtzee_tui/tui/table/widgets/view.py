"""Everything that the table shows, as a screen hands it to the widgets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rich.text import Text

from advisor import Advice
from advisor.advice.moves import for_points
from advisor.advice.outlook import bonus_chance
from advisor.game.events import Goal
from advisor.game.game import Game
from advisor.rules.boxes import Box
from advisor.rules.dice import Dice
from advisor.rules.position import Move
from advisor.solver.win.chances import WinChances

Tone = Literal["plain", "good", "bad"]


@dataclass
class TableView:
    game: Game
    held: frozenset[int] = frozenset()
    cursor: Box | None = None
    numbered: bool = True
    """Whether the digit keys hold dice by their place."""
    watched: bool = False
    """Whether the move is a bot's, or is made on another machine."""
    faces: Dice | None = None
    """Real dice as far as they have been typed, with 0 for a blank."""
    asking: Sequence[str] = ()
    """What to type, while real dice are awaited: wordings, the fullest first."""

    box_keys: Mapping[str, str] = field(default_factory=dict)
    """On the scorepad: the key that picks each open box."""
    cursor_seat: int | None = None
    """Where any player's cell can be picked: whose column the cursor is in."""

    odds: bool = False
    """Whether the boxes' chances may be shown."""
    boxes_first: bool = False
    """A newcomer is shown what each box takes, before any chances."""
    advice: Advice | None = None
    solved: bool = True
    """Whether best play and the chance of the upper bonus can be had without a solve."""
    goal: Goal = None
    """What `advice` ranks by; None for points."""
    method: str = ""
    """How far the advice for the win sees."""
    yours: Move | None = None
    """The move that the player has chosen, if they have."""
    pointed: Move | None = None
    """The hold, or the box under the cursor, that the chances are for."""
    rival: Move | None = None
    """The move to explain the advice against, if not the player's own."""

    rule: Sequence[str] = ()
    """Wordings of a rule that explains the advice, in place of its reason: the fullest first."""
    crib: tuple[str, ...] = ()
    """A title and paragraphs to keep in sight, where there are no chances."""
    pars: Mapping[str, int] = field(default_factory=dict)
    """By box, to show in place of the chances."""

    heading: str = "Advice"
    tone: Tone = "plain"
    prompt: Sequence[Text] = ()
    """Paragraphs for the place of the advice while there is none. Those that do not fit are left out."""
    guided: bool = False
    """The prompt is shown even if there is advice."""
    status: str = ""
    """A few words under the advice, such as a solve's progress."""
    badge: Text | None = None
    """What kind of game this is, or that it could not be saved."""
    win: WinChances | None = None

    @property
    def advised(self) -> Move | None:
        return self.advice.moves[0].move if self.advice and self.advice.moves else None

    @property
    def preferred(self) -> tuple[Dice, ...]:
        """The holds, from the best for the game, if that is known."""
        if self.advice:
            return self.advice.preferred
        return for_points(self.game.position).preferred if self.solved else ()

    @property
    def bonus_chance(self) -> float | None:
        """The mover's chance of the upper bonus, if it is in play and may be shown."""
        if not (self.odds and self.solved and self.game.card.bonus_in_play) or self.boxes_first:
            return None
        return bonus_chance(self.game.position, self.pointed or self.advised)

    @property
    def is_all_alike(self) -> bool:
        """Whether the dice are what these rules prize most."""
        return self.game.rules.all_alike is not None and len(set(self.game.dice)) == 1

    @property
    def argued(self) -> Move | None:
        return self.rival or self.yours
