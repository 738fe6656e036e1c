"""The end of a game."""

from contextlib import suppress
from dataclasses import replace

from advisor.advice.words import signed
from advisor.bots.players import perfect_scores
from advisor.learn.review import Review, review
from advisor.rules.rule_sets import Rules
from advisor.solver.work import Progress

from ..play import starting
from ..play.session import Session
from ..store import StoreError, grading
from ..text import ledger
from ..text.lines import (
    Line,
    Part,
    Span,
    beside,
    columns,
    first_fitting,
    fit,
    indented,
    joined,
    line,
    muted,
    padded,
    wrap,
)
from ..text.names import colour, names_of, player
from ..text.plots import chart, progress_bar
from ..text.sharing import daily_text
from ..widgets.scorecard import LABELS, card_rows, scorecard
from ..widgets.view import TableView
from .detail import CardsPage
from .page import Host, Key, NotYetError, Page
from .review import ReviewPage

_PLOTTED = 3


class ResultPage(Page):
    """Enter, space and `a` do nothing here, so a doubled last move cannot skip the result."""

    def __init__(self, host: Host, session: Session) -> None:
        super().__init__(host)
        self._session, self._game = session, session.game
        self._review: Review | None = None
        self._perfect: tuple[int, ...] = ()
        saved = replace(session.saved)
        daily = self._game.setup.mode == "daily"

        def work(progress: Progress) -> tuple[Review, tuple[int, ...]]:
            reviewed = review(saved.game, progress)
            with suppress(StoreError):  # It stays ungraded, to be caught up with later.
                grading.keep_review(host.store, saved, reviewed)
            return reviewed, perfect_scores(saved.game) if daily else ()

        self.jobs.start("review", work, self._reviewed)

    def _reviewed(self, result: tuple[Review, tuple[int, ...]]) -> None:
        self._review, self._perfect = result

    @property
    def rules(self) -> Rules:
        return self._game.rules

    def own_keys(self) -> list[Key]:
        daily = self._game.setup.mode == "daily"
        again = "Rematch" if self._game.rivals else "Ordinary game" if daily else "Play again"
        return [
            *([Key("c", "share", "Copy result", "Copy the result for friends")] if daily else []),
            Key("v", "review", "Review", "Review luck and mistakes"),
            Key("n", "rematch", again, again),
            Key("tab", "cards", "Cards" if self._game.rivals else "", "See every card"),
            Key("u", "undo", "Undo", "Undo the last box"),
            Key("escape", "menu", "Back" if self._game.setup.start else "Menu", "Leave this game"),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        game = self._game
        top = [fit(Span(f" ★ {ledger.outcome(game)} ★ ", "joy"), width, "^"), []]
        left = LABELS + (13 if width >= 100 or not game.rivals else 8) * len(game.seats)
        right = min(width - left - 4, 64)
        if right < 40 + 6 * bool(game.rivals):
            inner = min(width - 2, 64)
            lines = indented(self._summary(inner, height - 3), (width - inner) // 2)
        else:
            card = scorecard(TableView(game), card_rows(game.rules, height - 2), range(len(game.seats)), left)
            both = beside((card, left), (self._summary(right, len(card)), right), gap="   ")
            lines = indented(both, (width - left - right - 3) // 2)
        return [*padded([], (height - len(lines) - 2) // 2), *top, *lines]

    def _summary(self, width: int, height: int) -> list[Line]:
        game, reviewed = self._game, self._review
        lines = self._standings(width) if game.rivals else []
        paragraphs: list[Part] = []
        if reviewed and game.rivals:
            paragraphs.append(f"{names_of(game, reviewed.played_best)} played best.")
            if self._regraded:
                paragraphs.append(muted("Graded: on first tries, with moves made for the win excused."))
        elif reviewed:
            lines += ledger.account(reviewed.players[0])
            paragraphs += [muted(note) for note in [ledger.grading_note(reviewed.players[0])] if note]
        elif job := self.jobs.running.get("review"):
            paragraphs.append(progress_bar("Reviewing", job.share, width))
        if game.rivals:
            wins = starting.tally_after(self._session.saved)
            tally = (line(player(game, at, 12), f" {wins[seat.name]}") for at, seat in enumerate(game.seats))
            paragraphs.append(line(muted("Wins tonight: "), joined(tally, "  ")))
        if reviewed and self._perfect:
            paragraphs += [
                "",
                *(
                    Span(text, "info")
                    for text in daily_text(self._session.saved, reviewed, self._perfect).splitlines()
                ),
            ]
        if self._session.saver.failure:
            paragraphs.append(Span(f"Not saved: {self._session.saver.failure}", "bad"))
        lines += [row for paragraph in paragraphs for row in wrap(paragraph, width)] + self.notice_lines(
            width
        )
        if reviewed and (room := min(height - len(lines) - 2, 14)) >= 4:
            leaders = sorted(range(len(game.seats)), key=lambda at: game.cards[at].score)[-_PLOTTED:]
            courses = {colour(game, at): reviewed.players[at].course for at in leaders}
            legend = joined((player(game, at, 10) for at in reversed(leaders) if game.rivals), " ")
            titles = muted("Expected final score, first roll to last "), muted("Expected final score ")
            lines += [
                [],
                first_fitting(width, *(line(title, legend) for title in titles), titles[-1]),
                *chart(courses, width, room),
            ]
        return lines[:height]

    @property
    def _regraded(self) -> bool:
        return self._review is not None and any(map(ledger.grading_note, self._review.players))

    def _standings(self, width: int) -> list[Line]:
        game = self._game
        rows: list[tuple[Part, ...]] = []
        scores = [card.score for card in game.cards]
        titles = ["", "", "score", "luck", "mistakes", *["graded"] * self._regraded]
        for at in sorted(range(len(scores)), key=lambda at: -scores[at]):
            figures = ["", ""]
            if self._review:
                _, luck, mistakes = ledger.rounded_parts(self._review.players[at])
                figures = [signed(luck), f"{mistakes:.1f}", f"{self._review.players[at].lost:.1f}"]
            place = 1 + sum(score > scores[at] for score in scores)
            name = player(game, at, width - 28 - 7 * self._regraded)
            rows.append((muted(str(place)), name, Span(str(scores[at]), "bold"), *figures))
        return [*columns(titles, rows, "><".ljust(len(titles), ">")), []]

    def action_review(self) -> None:
        self.host.open(ReviewPage(self.host, self._game))

    def action_rematch(self) -> None:
        self.host.play(starting.rematch(self._session.saved))

    def action_cards(self) -> None:
        self.host.open(CardsPage(self.host, TableView(self._game)))

    def action_share(self) -> None:
        if self._review is None:
            raise NotYetError
        self.host.copy(daily_text(self._session.saved, self._review, self._perfect))
        self.notice = "Copied. It is also printed when you quit."

    def action_undo(self) -> None:
        self._session.undo()
        self.host.back()

    def action_menu(self) -> None:
        self.host.back(2)
