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
    for_friends: str
    """A daily game's result, to be pasted elsewhere."""


def outcome(store: Store, saved: Saved, progress: Progress) -> Outcome:
    game = saved.game
    reviewed = review(game, progress)
    with suppress(StoreError):  # It stays ungraded, to be caught up with later.
        grading.keep_review(store, saved, reviewed)
    if not game.setup.kind.daily:
        return Outcome(reviewed, "")
    return Outcome(
        reviewed, daily_text(saved, [each.lost for each in reviewed.players], perfect_scores(game))
    )
