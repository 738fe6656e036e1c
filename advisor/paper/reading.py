"""From a file of paper cards to the plan for importing it."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from itertools import pairwise

from ..errors import AdvisorError, MalformedError, quoted
from ..game.events import Copied
from ..game.game import Game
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
from ..progress import Progress, quiet
from ..rules.rule_sets import Rules, named_rules
from ..rules.sheet import Sheet
from ..rules.spelling import listed
from ..rules.stored import rules_id
from . import dates
from .cards import CheckedCard, check_card
from .grid import MAX_BYTES, Row, csv_rows
from .parsing import ParsedCard, SheetReader
from .plan import Answer, Doubt, ImportOptions, ImportPlan
from .shapes import HEADER_WITHIN, NoCardsError, parsed_cards

CardsUnderRules = tuple[SheetReader, list[ParsedCard]]
"""Cards, with the reader for their rules."""


def read_paper(data: bytes, options: ImportOptions, progress: Progress = quiet) -> ImportPlan:
    if len(data) > MAX_BYTES:
        raise MalformedError("the file is over 20 MB; split it, and import each part")
    plan = ImportPlan()
    if data.startswith(b"PK\x03\x04"):
        tables = _in_workbook(data, options, plan)
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        raise MalformedError("it is an old or a locked workbook; save it as .xlsx, with no password")
    else:
        tables = _in_sheet(csv_rows(data, options.encoding), options, plan)
    cards = [card for _, found in tables for card in found]
    if not (cards or plan.faults):
        raise MalformedError("there are no cards under the header")
    if not all(card.player for card in cards) and not _name_the_nameless(cards, options, plan):
        return plan
    order = options.dates or dates.order_of(dict.fromkeys(card.date for card in cards))
    if isinstance(order, Doubt):
        plan.doubt(order, options)
        order = order.answers[0].changes["dates"]
    seatings = [(reader, seating) for reader, found in tables for seating in _seatings(reader, found, order)]
    digests = Counter[str]()
    for done, (reader, seating) in enumerate(seatings):
        progress(done / len(seatings))
        try:
            plan.games.append(_game(reader, seating, order, digests))
        except AdvisorError as error:
            plan.faults.append(str(error))
    return plan


def _in_workbook(data: bytes, options: ImportOptions, plan: ImportPlan) -> list[CardsUnderRules]:
    from .workbook import sheets_in  # Only workbooks need its library.

    sheets, tables, holding = sheets_in(data), [], []
    chosen = [name for name in sheets if name_key(name) == name_key(options.sheet or name)]
    if not chosen:
        raise MalformedError(
            f"no sheet is called {quoted(options.sheet)}; try {listed(map(quoted, sheets), 'or')}"
        )
    for name, rows in sheets.items():
        try:
            found = _in_sheet(rows, options, plan) if name in chosen else []
        except NoCardsError:
            if len(chosen) == 1:
                raise
            found = []
        except MalformedError as error:
            raise MalformedError(f"sheet {quoted(name)}: {error}") from None
        if any(cards for _, cards in found):
            tables += found
            holding.append(name)
        else:
            plan.passed.append(
                f"sheet {quoted(name)}: it {'holds no cards' if name in chosen else 'was not chosen'}"
            )
    if len(holding) > 1:  # One may only sum up the others.
        question = f"the sheets {listed(map(quoted, holding))} all hold scores"
        doubt = Doubt.offering("sheets", question, "import them all", "--sheet NAME")
        alone = (Answer(f"Only {name}", {"sheet": name}) for name in holding)
        plan.doubt(doubt._replace(answers=(*doubt.answers, *alone)), options)
    return tables


def _in_sheet(rows: list[Row], options: ImportOptions, plan: ImportPlan) -> list[CardsUnderRules]:
    """Read a sheet's cards. A column of rules, as in the history's CSV, parts them into tables."""
    reader = SheetReader(options, plan)
    headers = (
        at for at, row in enumerate(rows[:HEADER_WITHIN]) if {"rules", "player"} <= {*reader.meanings(row)}
    )
    if (start := next(headers, None)) is None:
        return [(reader, parsed_cards(reader, rows))]
    rules_at, by_rules = reader.column(rows[start], "rules"), defaultdict(list)
    tables: list[CardsUnderRules] = []
    for row in rows[start + 1 :]:
        by_rules[row.text(rules_at).lstrip("'")].append(row)
    for name, below in by_rules.items():
        try:
            reader = SheetReader(replace(options, rules=_rules_called(name, options.rules)), plan)
        except MalformedError as error:
            plan.faults.append(f"row {below[0].number}: {error}")
            continue
        tables.append((reader, parsed_cards(reader, [*rows[start if tables else 0 : start + 1], *below])))
    return tables


def _rules_called(name: str, given: Rules) -> Rules:
    return given if name in ("", given.name) else named_rules(name)


def _name_the_nameless(cards: list[ParsedCard], options: ImportOptions, plan: ImportPlan) -> bool:
    """Name the cards if none has a name, and return whether reading can go on."""
    if any(card.player for card in cards):
        return True
    if not options.player:
        plan.doubt(Doubt("player", "the file names nobody, so whose card is this?", "--player NAME"), options)
        return False
    for card in cards:
        card.player = options.player
    return True


def _seatings(reader: SheetReader, cards: list[ParsedCard], order: str) -> list[list[ParsedCard]]:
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
            doubt = Doubt.offering(
                "seating", question, "start a game wherever a name comes again", "add a Game column"
            )
            reader.plan.doubt(doubt, reader.options)
    return [list(table.values()) for table in seatings]


def _game(reader: SheetReader, seating: list[ParsedCard], order: str, digests: Counter[str]) -> Game:
    first = seating[0]
    cards = [check_card(reader, card) for card in seating]
    try:
        seats = seated(map(_seat, seating))
        started = dates.read_date(first.date, order) if first.date else None
    except AdvisorError as error:
        raise type(error)(f"row {first.row}: {error}") from None
    sheets = [card.sheet for card in cards]
    seed = _seed(reader.rules, seats, sheets, started, digests)
    setup = Setup(reader.rules, seats, seed, "paper", started=started and started.astimezone(UTC))
    game = Game.replay(setup, map(Copied, sheets))
    _compare_winners(reader, game, seating, cards)
    return game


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


def _seed(
    rules: Rules,
    seats: tuple[Seat, ...],
    sheets: list[Sheet],
    started: datetime | None,
    digests: Counter[str],
) -> str:
    """Return a digest, by which the game is known again in any shape."""
    cards = sorted(
        (
            name_key(seat.name),
            [sheet.points[box.name] for box in rules.boxes] if sheet.points else [sheet.card.score],
            sheet.yahtzee_bonus,
        )
        for seat, sheet in zip(seats, sheets, strict=True)
    )
    digest = sha256(
        json.dumps([rules_id(rules), str(started and started.date()), cards]).encode()
    ).hexdigest()[:32]
    digests[digest] += 1
    return f"paper {digest} {digests[digest]}"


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
        doubt = Doubt.offering(
            "totals", question, "let the scores count", "--rules if it was played under others"
        )
        reader.plan.doubt(doubt, reader.options)
