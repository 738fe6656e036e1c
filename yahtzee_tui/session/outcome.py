"""What is worked out once a game is over."""

from contextlib import suppress
from typing import NamedTuple

from advisor.bots.players import perfect_scores
from advisor.learn.review import Review, review
from advisor.solver.work import Progress

from ..store import Store, StoreError, grading
from ..store.saved import Saved
from ..text.sharing import daily_text


class Outcome(NamedTuple):
    review: Review
    perfect_scores: tuple[int, ...] | None
    """Those of the perfect bot with each seat's dice, if it is a daily game."""

    def for_friends(self, saved: Saved) -> str:
        """A daily game's result, to be pasted elsewhere. It takes the names as they are now."""
        if self.perfect_scores is None:
            return ""
        return daily_text(saved, [each.lost for each in self.review.players], self.perfect_scores)


def outcome(store: Store, saved: Saved, progress: Progress) -> Outcome:
    game = saved.game
    reviewed = review(game, progress)
    with suppress(StoreError):  # It stays ungraded, to be caught up with later.
        grading.keep_review(store, saved, reviewed)
    return Outcome(reviewed, perfect_scores(game) if game.setup.kind.daily else None)
