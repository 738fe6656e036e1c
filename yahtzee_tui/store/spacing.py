"""When a thing that was asked comes back, by the FSRS scheduler."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from .database import UnreadableError, entry


def reviewed(memory: Any, right: bool, now: float) -> tuple[dict[str, Any], float]:
    """The memory after an answer, and when it is next due: never on the same day, so that a sitting ends."""
    import fsrs  # Only drills need it, and every launch would pay for it.

    card = fsrs.Card(card_id=0)
    with suppress(UnreadableError), entry("a schedule"):  # There is none before a first answer.
        card = fsrs.Card.from_dict(memory)
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=())
    rating = fsrs.Rating.Good if right else fsrs.Rating.Again
    card, _ = scheduler.review_card(card, rating, datetime.fromtimestamp(now, UTC))
    return dict(card.to_dict()), card.due.timestamp()
