"""The coach: silent until a move is chosen, and then in the way of a costly one."""

from dataclasses import replace

from advisor.advice.moves import for_points
from advisor.rules.position import Move

from ..store.games import Saved
from ..store.settings import Settings
from ..text.names import points_text
from .goals import Goals
from .hints import level_now


class Coach:
    def __init__(self, saved: Saved, goals: Goals, settings: Settings) -> None:
        self._saved, self._goals, self._settings = saved, goals, settings
        self.stopped: Move | None = None
        """The move that is being held back."""
        self.verdict = ""
        """The word on the move just made."""

    def cost(self, move: Move) -> float:
        """In points; nothing if the move is the best for the player's goal."""
        if self._goals.advice().is_best(move):
            return 0.0
        return for_points(self._saved.game.position).of(move).cost

    def stops(self, move: Move) -> bool:
        """Hold a costly move back. It stays on record as the first try."""
        saved = self._saved
        watching = level_now(saved) == "coach" and bool(saved.game.dice) and self._goals.can_advise
        if not watching or self.cost(move) <= self._settings.coach_threshold:
            return False
        self.stopped = move
        saved.note = replace(saved.note, first_try=saved.note.first_try or move)
        return True

    def judge(self, move: Move | None) -> None:
        """Just before a move is made; None if there is no move to speak of."""
        game = self._saved.game
        self.stopped, self.verdict = None, ""
        if move and game.dice and game.seat.advice == "coach" and self._goals.can_advise:
            cost = self.cost(move)
            self.verdict = f"Coach: that cost {points_text(cost)}." if cost else "Coach: the best move."
