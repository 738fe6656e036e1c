"""From the cards that a sheet holds to games: who sat together, and whether the cards are sound."""

import json
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256
from itertools import pairwise

from ..errors import AdvisorError, quoted
from ..game.events import Copied
from ..game.game import Game
from ..game.ids import derived_id
from ..game.seats import (
    DELETED,
    MAX_SEATS,
    Seat,
    check_new_name,
    name_key,
    person,
    read_bot,
    read_handicap,
    seated,
    with_handicap,
)
from ..game.setup import Setup
from ..rules.boxes import Box
from ..rules.rule_sets import Rules
from ..rules.sheet import Sheet
from ..rules.spelling import listed
from ..rules.stored import rules_id
from . import dates
from .cards import CellError, CheckedCard, check_card, total_of
from .parsing import ParsedCard, SheetReader
from .plan import Fault, Place


def cards_by_game(reader: SheetReader, cards: list[ParsedCard], order: str) -> list[list[ParsedCard]]:
    """Return the cards by game. Those of one game number and date are one game, until a name comes again."""
    seatings: list[dict[str, ParsedCard]] = []
    latest: dict[tuple[int, str, object], list[dict[str, ParsedCard]]] = defaultdict(list)
    for card in cards:
        evening = latest[card.block, card.game.casefold(), dates.readings(card.date).get(order, card.date)]
        player = name_key(card.player)
        if not evening or player in evening[-1] or (len(evening[-1]) == MAX_SEATS and not card.game):
            evening.append({})
            seatings.append(evening[-1])
        evening[-1][player] = card
    for before, after in (pair for evening in latest.values() for pair in pairwise(evening)):
        # The last of one game could as well be the first of the next.
        if len(before) > 2 and before.keys() != after.keys():
            *_, card = before.values()
            question = f"row {card.row}: nothing says which game {quoted(card.player)} played in"
            reader.offer("seating", question, "start a game wherever a name comes again", "add a Game column")
    return [list(table.values()) for table in seatings]


class GameBuilder:
    """A maker of games from checked cards. It remembers enough to tell apart games that are alike."""

    def __init__(self, date_order: str) -> None:
        self._date_order = date_order
        self._digests, self._moments = Counter[str](), Counter[datetime]()

    def add(self, reader: SheetReader, seating: list[ParsedCard]) -> None:
        """Add a game to the reader's plan, or else its first fault."""
        first, sheet = seating[0], reader.sheet
        try:
            cards = self._checked(reader, seating)
            seats = seated(map(_seat, seating))
            started = dates.read_date(first.date, self._date_order) if first.date else None
        except CellError as error:
            has_boxes = any(isinstance(cell.meaning, Box) for cell in first.cells)
            reader.plan.faults.append(
                Fault(str(error), Place(sheet.name, error.row, error.column), has_boxes)
            )
            return
        except AdvisorError as error:
            row = sheet.rows[bisect_left(sheet.rows, first.row, key=lambda row: row.number)]
            is_the_date = first.date in row.texts and quoted(first.date) in str(error)
            place = Place(sheet.name, first.row, row.texts.index(first.date) if is_the_date else 0)
            cell = f" (cell {place.name})" if is_the_date else ""
            reader.plan.faults.append(Fault(f"row {first.row}: {error}{cell}", place))
            return
        game = self.game(reader.rules, seats, [card.sheet for card in cards], started)
        _compare_winners(reader, game, seating, cards)
        reader.plan.games.append(game)

    @staticmethod
    def _checked(reader: SheetReader, seating: list[ParsedCard]) -> list[CheckedCard]:
        try:
            return [check_card(reader, card) for card in seating]
        except CellError as error:
            if Place(reader.sheet.name, error.row, error.column) not in reader.options.as_totals:
                raise
        totals = [total_of(reader, card) for card in seating]
        return [CheckedCard(Sheet.of_total(reader.rules, total), total) for total in totals]

    def game(
        self, rules: Rules, seats: tuple[Seat, ...], sheets: list[Sheet], started: datetime | None
    ) -> Game:
        """Make a paper game. Its id follows from its contents, so a sheet gives the same ids anywhere."""
        digest = _digest(rules, seats, sheets, started)
        self._digests[digest] += 1
        seed = f"paper {digest} {self._digests[digest]}"
        if started:
            self._moments[started] += 1  # A second apart, the games of one evening keep their order.
            started = started.astimezone(UTC) + timedelta(seconds=self._moments[started] - 1)
        setup = Setup(rules, seats, seed, "paper", uuid=derived_id(seed), started=started)
        return Game.replay(setup, map(Copied, sheets))


def typed_result(rules: Rules, day: date, totals: Sequence[tuple[str, int]]) -> Game:
    """Make the game for a past result that was typed in, just as a sheet with that one row would."""
    seats = seated(person(name) for name, _ in totals)
    for seat in seats:
        check_new_name(seat.name)
    sheets = [Sheet.of_total(rules, total) for _, total in totals]
    return GameBuilder("ymd").game(rules, seats, sheets, dates.read_date(day.isoformat(), "ymd"))


def _beside(card: ParsedCard, meaning: str) -> str:
    return next((cell.text for cell in card.cells if cell.meaning == meaning and cell.text), "")


def _seat(card: ParsedCard) -> Seat:
    """Make a card's seat. An apostrophe may have kept a spreadsheet from taking the name for a formula."""
    seat = person(re.sub(r"^'(?=\s*[=+\-@\d])", "", card.player))
    bot = _beside(card, "bot")
    if seat.name and not seat.name.startswith(DELETED):
        check_new_name(seat.name)
    return with_handicap(
        replace(seat, bot=read_bot(bot) if bot else None), read_handicap(_beside(card, "handicap"))
    )


def _digest(rules: Rules, seats: tuple[Seat, ...], sheets: list[Sheet], started: datetime | None) -> str:
    """Return a digest, by which the game is known again in any shape."""
    cards = sorted(
        (
            name_key(seat.name),
            [sheet.points[box.name] for box in rules.boxes] if sheet.points else [sheet.card.score],
            sheet.yahtzee_bonus,
        )
        for seat, sheet in zip(seats, sheets, strict=True)
    )
    text = json.dumps([rules_id(rules), str(started and started.date()), cards])
    return sha256(text.encode()).hexdigest()[:32]


def _compare_winners(
    reader: SheetReader, game: Game, seating: list[ParsedCard], cards: list[CheckedCard]
) -> None:
    """Raise a doubt if the sheet's own sums or its winner column name another winner than the boxes do."""
    totals = [card.written_total + seat.handicap for card, seat in zip(cards, game.seats, strict=True)]
    said = {at for at, total in enumerate(totals) if total == max(totals)}
    written = {name_key(_beside(card, "winner")) for card in seating}
    said = {at for at, seat in enumerate(game.seats) if name_key(seat.name) in written} or said
    if not said <= set(game.winners):
        on_paper, counted = (
            listed(quoted(game.seats[at].name) for at in seats) for seats in (sorted(said), game.winners)
        )
        question = (
            f"row {seating[0].row}: the sheet has {on_paper} winning, but by the scores it is {counted}"
        )
        reader.offer("totals", question, "let the scores count", "--rules if it was played under others")
