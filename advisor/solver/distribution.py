"""How the final score is spread: under best play for points, or under any other strategy."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from ..progress import Progress, quiet
from ..rules.card import Card
from . import cache
from .kernel import Job
from .limits import check_spread
from .policy import PolicyMaker
from .spreads import Spreads
from .states import states_of

_DISK_CACHE_STATES = 20_000


@dataclass(frozen=True)
class Distribution:
    """The chance of each final score that can occur, and of having the upper bonus at the end."""

    chances: dict[int, float]
    upper_bonus: float

    @cached_property
    def mean(self) -> float:
        return sum(score * chance for score, chance in self.chances.items())

    @property
    def sd(self) -> float:
        return float(sum((score - self.mean) ** 2 * chance for score, chance in self.chances.items()) ** 0.5)

    @property
    def median(self) -> int:
        return self.quantile(0.5)

    def quantile(self, share: float) -> int:
        """Return the lowest score that at least this share of games does not exceed."""
        at = np.searchsorted(np.cumsum(list(self.chances.values())), share - 1e-12)
        return list(self.chances)[min(int(at), len(self.chances) - 1)]

    def at_least(self, score: int) -> float:
        if score <= min(self.chances):
            return 1.0
        return min(sum(chance for final, chance in self.chances.items() if final >= score), 1 - 1e-15)


def distribution(card: Card, progress: Progress = quiet) -> Distribution:
    """Compute how the final score from this card is spread, under best play for points."""
    spreads = spreads_from(card, 0, progress)
    state = spreads.space.of(card)
    to_come = spreads.to_come(state).tolist()
    chances = {card.score + points: chance for points, chance in enumerate(to_come) if chance}
    return Distribution(chances, 1.0 if card.upper_bonus else spreads.bonus_chance(state))


def spreads_from(
    card: Card,
    turns_on: int,
    progress: Progress,
    player: PolicyMaker | None = None,
    key: str = "",
    job: Job = "spread",
) -> Spreads:
    """Return a solve that covers this card, and those that follow it within so many turns: at most one.

    A solve from an empty card, the *opening*, is kept on disk and serves the first turns of every game.
    Any other serves its card's next turn at least, and most often all of them.

    Without a `player`, the cards are played for points. A player's results are cached under its `key`, which
    must change if its play does.
    """
    if (player is None) != (not key):
        raise TypeError("a player and its key go together")
    rules = card.rules
    on_disk = cache.Key("spreads", rules, (key,))

    def covers(spreads: Spreads) -> bool:
        return spreads.covers(card, turns_on)

    def solve() -> Spreads:
        opening = cache.find(on_disk, np.float32, partial(Spreads, Card.of(rules)))
        if opening and covers(opening):
            return opening
        check_spread(card)
        for_disk = not card.filled_boxes and states_of(rules).count > _DISK_CACHE_STATES
        spreads = Spreads.solve(card, player, progress, for_disk, job)
        if for_disk:
            spreads.cells = cache.store(on_disk, spreads.cells)
        return spreads

    return cache.remembered(cache.Key("recent spreads", rules, (key,)), solve, progress, covers)
