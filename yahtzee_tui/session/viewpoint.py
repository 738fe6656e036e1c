"""What one viewer may know of a session, and the scene that follows from it."""

from msgspec import Struct, structs

from advisor import Advice
from advisor.advice.plans import WinMethod, can_plan
from advisor.game.events import Goal
from advisor.game.game import Game
from advisor.rules.position import Move

from ..view.model import Presence
from ..view.scene import Scene, highest_box
from .assistance import Objection
from .solves import GameSolves
from .turn import StoppedMove

GUIDED_TURNS = 3
"""The turns of a first game in which every key is spelled out. After them the ordinary advice takes over."""


class Viewpoint(Struct, frozen=True, kw_only=True):
    """The facts of a session that one viewer may know. Every view is worked out from these alone."""

    game: Game
    held: frozenset[int]
    is_hold_stated: bool
    is_hold_left_over: bool
    here: frozenset[int]
    """The seats that the viewer speaks for."""
    is_moving: bool
    """Whether the next move is one that the viewer makes, or that of a bot which the viewer keeps."""
    presence: Presence | None
    practice: frozenset[int]
    """The seats for which a daily game is only practice."""
    chasing: str
    """The card that this game answers, if it is a challenge."""
    unsaved: str | None
    level: str
    holds_by_face: bool
    taps_boxes: bool
    solves: GameSolves
    verdict: str
    sees_win_chances: bool

    # The rest is for the mover alone.
    is_advice_hidden: bool = False
    goal: Goal = None
    advice: Advice | None = None
    ranked_by: Goal = None
    """The goal of `advice`, which is for points until the mover's goal has been solved."""
    method: WinMethod | None = None
    stopped: StoppedMove | None = None
    tried: Move | None = None
    """The move that the coach has stopped in this position, even if the player is now thinking again."""
    objection: Objection | None = None

    @property
    def is_elsewhere(self) -> bool:
        """Whether the next move is not the viewer's to make, or the table is waiting to start."""
        has_started = self.presence is None or self.presence.started
        return not self.game.over and not (has_started and self.is_moving)

    @property
    def is_bots_turn(self) -> bool:
        return bool(self.game.seat.bot) and not (self.game.over or self.is_elsewhere)

    @property
    def is_advised(self) -> bool:
        """Whether the viewer is shown the best move, as soon as it is known."""
        return self.level == "full" and not (self.is_advice_hidden or self.is_elsewhere)

    @property
    def is_guided(self) -> bool:
        return self.game.setup.guided and self.is_advised and not self.game.over

    @property
    def is_stopped(self) -> bool:
        """Whether the coach is waiting for an answer. A hint is one."""
        return self.stopped is not None and self.level != "full"

    @property
    def types_dice(self) -> bool:
        return self.game.setup.has_real_dice and not self.game.seat.bot

    @property
    def is_goal_too_early(self) -> bool:
        """Whether the goal is too large to solve until more boxes are filled."""
        game, goal = self.game, self.goal
        if goal is None or game.over or (goal == "win" and not game.rivals):
            return False
        return not can_plan(game, goal)

    def scene(self, cursor: str | None) -> Scene:
        """Set the scene, with the cursor on a box that the player has moved it to, if they have."""
        game = self.game
        is_watched = bool(game.seat.bot) or self.is_elsewhere
        is_shown = not (game.over or self.is_advice_hidden or self.is_elsewhere)
        scene = Scene(
            game,
            self.held,
            is_hold_left_over=self.is_hold_left_over,
            moved_cursor=None if is_watched else cursor,
            resting_cursor=None if is_watched else highest_box(game),
            is_cursor_a_choice=self.taps_boxes,
            numbers_dice=not (self.holds_by_face or self.is_elsewhere),
            shows_odds=is_shown and self.level in ("full", "odds"),
            teaches_boxes=self.is_guided and game.turn_number <= GUIDED_TURNS,
            is_solved=self.solves.has_bonus,
            win=self.solves.chances() if self.sees_win_chances and not game.over else None,
            goal=self.goal,
        )
        if self.advice is None or self.is_advice_hidden:
            return scene
        yours = self.stopped.move if self.stopped else scene.chosen or self.tried
        return structs.replace(
            scene,
            advice=self.advice,
            ranked_by=self.ranked_by,
            method=self.method,
            yours=yours,
            rule=self.objection.rule if self.objection and yours == self.tried else "",
        )
