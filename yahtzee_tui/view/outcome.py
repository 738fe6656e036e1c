"""A finished game as plain data. It follows from the game alone, and from nobody's history."""

from collections.abc import Mapping

from advisor.advice.moves import for_points
from advisor.advice.outlook import prepare_reasons
from advisor.advice.phrases import move_as_subject, move_with_points
from advisor.advice.words import counted, signed
from advisor.game.game import Game
from advisor.learn.review import Decision, Ledger, review
from advisor.progress import Progress
from advisor.rules.dice import Dice

from ..text import ledger
from ..text.advice import reason_wordings
from ..text.names import points_text
from ..text.result import winner_caption
from ..text.seats import Player
from .describe import describe
from .model import Data, View
from .scene import Scene

_MOST_MISTAKES = 5


class PlaceRow(Data, frozen=True):
    seat: int
    player: Player
    place: int | None
    """The place from 1, or None for a player who left."""
    score: int
    wins: int
    """The games that they have won at this table."""


class Outcome(Data, frozen=True):
    cheer: str
    top_score: int
    places: tuple[PlaceRow, ...]
    cards: View


class MistakeRow(Data, frozen=True):
    moment: str
    dice: Dice
    cost: str
    best: str
    reason: str


class SeatReview(Data, frozen=True):
    account: tuple[tuple[str, str], ...]
    """The score as best play's average, luck and mistakes."""
    note: str
    heading: str
    mistakes: tuple[MistakeRow, ...]


def outcome_of(game: Game, wins: Mapping[str, int]) -> Outcome:
    places = tuple(
        PlaceRow(
            at,
            Player.of(game, at),
            place if at in game.playing else None,
            score,
            wins.get(game.seats[at].name, 0),
        )
        for at, place, score in game.standings()
    )
    return Outcome(winner_caption(game), places[0].score, places, describe(Scene(game)))


def seat_reviews(game: Game, progress: Progress) -> tuple[SeatReview, ...]:
    """Review a game for each seat. This can take a second or more."""
    prepare_reasons(game.rules, progress)
    return tuple(map(_seat_review, review(game, progress).players))


def _seat_review(own: Ledger) -> SeatReview:
    par, luck, mistakes = ledger.rounded_parts(own)
    account = (
        ("Best play averages", f"{par:.1f}"),
        (ledger.luck_label(own), signed(luck)),
        ("Mistakes", signed(-mistakes)),
        ("Your score", str(own.score)) if own.finished else ("On course for", f"{own.expected:.1f}"),
    )
    costliest = tuple(map(_mistake, own.costliest()[:_MOST_MISTAKES]))
    return SeatReview(account, ledger.grading_note(own), ledger.mistakes_heading(own), costliest)


def _mistake(decision: Decision) -> MistakeRow:
    position = decision.position
    rolls = f"{counted(position.rolls_left, 'roll')} left" if position.rolls_left else "no rolls left"
    return MistakeRow(
        moment=f"Turn {decision.turn}, {rolls}",
        dice=position.dice,
        cost=f"{move_as_subject(decision.tried, position)} cost {points_text(decision.lost)}.",
        best=move_with_points(decision.best, position),
        reason=reason_wordings(for_points(position), decision.tried)[0],
    )
