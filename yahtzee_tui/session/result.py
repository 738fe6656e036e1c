"""What is said of a game that is over."""

from contextlib import suppress
from functools import cached_property

from rich.text import Text

from advisor.advice.words import counted
from advisor.bots.players import perfect_scores
from advisor.game.challenge import solo_replay
from advisor.game.game import Game
from advisor.learn.review import Review, review
from advisor.progress import Progress

from ..store import StoreError, grading
from ..store.league import seasons_around
from ..store.people import personal_best
from ..text import league, ledger
from ..text.course import blunder_legend, course_chart
from ..text.duel import duel_headline, duel_report
from ..text.lines import first_fitting, muted, wrap
from ..text.names import shown
from ..text.result import has_several_people, result_report, winner_caption
from ..text.seats import player
from ..text.sharing import daily_text
from . import challenges
from .commands import Rename
from .session import Session
from .starting import tally_after


class GameResult:
    """The end of a session's game. It has more to say once `review` has run."""

    def __init__(self, session: Session) -> None:
        self._session, self._store, self._saved = session, session.store, session.saved
        self._game = session.game
        self._review: Review | None = None
        self._perfect_scores: tuple[int, ...] | None = None
        """What the perfect bot scores with each seat's dice, in a daily game."""
        self.duel = challenges.duel_in(session.store, session.saved)
        """Both games, if this one answers a challenge."""

    @property
    def cheer(self) -> str:
        return winner_caption(self._game)

    @property
    def top_score(self) -> int:
        return self._game.standings()[0].score

    @property
    def is_a_triumph(self) -> bool:
        """Whether a person at this keyboard has won, or has beaten their own best score."""
        game, presence = self._game, self._session.presence
        here = presence.here if presence else game.playing
        has_won = any(seat in here and not game.seats[seat].bot for seat in game.winners)
        if not has_won or len(game.seats) > 1:
            return has_won
        with suppress(StoreError):
            best = personal_best(
                self._store, game.seat.name, game.rules, game.setup.has_real_dice, self._saved.id
            )
            return best is not None and game.card.score > best and not game.setup.start
        return False

    @cached_property
    def league_news(self) -> str:
        """What the game did to its season's table, if it counts there."""
        with suppress(StoreError):
            if self._saved.id and (tables := seasons_around(self._store, self._saved.id, self._game)):
                return league.league_news(*tables)
        return ""

    # The review

    @property
    def is_worth_reviewing(self) -> bool:
        """Whether to review the game unasked. Only a finished game with moves is worth a long solve."""
        session, game = self._session, self._game
        return session.is_solvable and (session.has_quick_advice or (game.finished and game.has_rolls))

    def review(self, progress: Progress) -> None:
        """Grade the moves, and store the grades. This may run on another thread."""
        reviewed = review(self._game, progress)
        with suppress(StoreError):  # The game stays ungraded, to be caught up with later.
            grading.keep_review(self._store, self._saved, reviewed)
        if self._game.setup.kind.daily:
            self._perfect_scores = perfect_scores(self._game)
        self._review = reviewed

    # For a screen

    def summary(self, width: int) -> list[Text]:
        game = self._game
        news = duel_headline(self.duel.own, self.duel.theirs) if self.duel else self.league_news
        notes = [Text.styled(line, "info") for line in f"{news}\n{self._daily_text()}".splitlines() if line]
        if game.setup.guided:
            notes.append(Text.styled("Now you can play. Today, in the menu, takes you on from here.", "info"))
        if failure := self._session.view().unsaved:
            notes.append(Text.styled(f"Not saved: {failure}", "bad"))
        standings = result_report(game, self._review, tally_after(self._saved), width)
        return standings + [line for note in notes for line in wrap(note, width)]

    def chart(self, width: int, height: int) -> list[Text]:
        """Plot how each player's expected final score went. There is no chart before the review."""
        game, reviewed = self._game, self._review
        if reviewed is None or not game.turns:
            return []
        leaders = [each.seat for each in game.standings() if each.seat in game.playing]
        legend = Text("  ").join(player(game, seat, 10) for seat in leaders if game.rivals)
        title, leader_last = muted("Expected final score  "), leaders[::-1]
        return [
            first_fitting(
                width, [Text.assemble(title, legend, blunder_legend(reviewed, leader_last)), title]
            ),
            *course_chart(reviewed, leader_last, width, height - 1),
        ]

    # For plain text

    def sentences(self) -> list[str]:
        game = self._game
        reviewed = None if has_several_people(game) else self._review
        lines = [f"Game over. {ledger.headline(game, reviewed)}"]
        for index, (seat, card) in enumerate(zip(game.seats, game.cards, strict=True)):
            score, note = counted(card.score, "point"), ""
            if reviewed and (graded := reviewed.players[index]).finished and graded.decisions:
                score, note = ledger.equation(graded, finished=True).plain, ledger.grading_note(graded)
            if seat.handicap:
                score += f"; {card.score + seat.handicap} with a head start of {seat.handicap}"
            lines.append(f"{shown(seat.name)}: {score}" + (f". {note}" if note else ""))
        return [*lines, self.league_news] if self.league_news else lines

    def to_pass_on(self, width: int, progress: Progress) -> list[Text]:
        """Return the lines for friends that end a daily game or a challenge. Other games have none."""
        if duel := self.duel:
            report = duel_report(duel.own, duel.theirs, duel.standings, duel.ledgers(progress), width)
            ask = Text("Send this back, so that it counts in their league too:")
            return [Text(), *report, ask, Text(self.shared_text(duel.own))]
        if not self._perfect_scores:
            return []
        cards = self.cards_to_share()
        if len(cards) == 1:
            return [Text(self.shared_text(cards[0]))]
        codes = [f"{shown(card.seat.name)}: {challenges.challenge_line(card)}" for card in cards]
        return list(map(Text, [self._daily_text(), *codes]))

    # Sharing

    @property
    def can_be_shared(self) -> bool:
        game = self._game
        has_a_person = not all(seat.bot for seat in game.seats)
        has_seeded_dice = not (game.setup.has_real_dice or game.setup.start)
        return bool(self._perfect_scores) or (game.finished and has_a_person and has_seeded_dice)

    def cards_to_share(self) -> list[Game]:
        """Return the card of each person at this keyboard. A daily game that was cut short has none."""
        game, presence = self._session.game, self._session.presence
        if game.setup.kind.daily and (not game.finished or game.left):
            return []
        seats = challenges.seats_to_send(game)
        here = [seat for seat in seats if presence is None or seat in presence.here]
        return [solo_replay(game, seat) for seat in here or seats]

    def keep_name(self, card: Game) -> None:
        """Give the seat whose card is shared the name that the card now has, for the text and a rematch."""
        seat = card.setup.dice_of - self._game.setup.dice_of
        if card.seat.name != self._session.game.setup.seats[seat].name and not self._session.presence:
            self._session.send(Rename(seat, card.seat.name))

    def shared_text(self, card: Game | None) -> str:
        """Return a challenge on the card's dice, under the daily game's text if there is one."""
        line = challenges.challenge_line(card, is_reply=self.duel is not None) if card else ""
        return f"{self._daily_text()}\n{line}".strip()

    def _daily_text(self) -> str:
        if not (self._review and self._perfect_scores):
            return ""
        return daily_text(
            self._session.saved, [each.lost for each in self._review.players], self._perfect_scores
        )
