"""From a file of paper cards to the plan for importing it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ..errors import MalformedError, quoted
from ..game.seats import (
    name_key,
)
from ..progress import Progress, quiet
from ..rules.rule_sets import Rules, named_rules
from ..rules.spelling import listed
from . import dates
from .building import GameBuilder, cards_by_game
from .cards import read_relative_upper_boxes, total_of
from .derived import sums_up
from .grid import MAX_BYTES, Row, csv_rows
from .parsing import ParsedCard, SheetReader
from .plan import Doubt, Fault, ImportOptions, ImportPlan, Place, SheetPlan, UnreadSheetError
from .shapes import HEADER_WITHIN, NoCardsError, better_rules, parsed_cards

CardsUnderRules = tuple[SheetReader, list[ParsedCard]]
"""Cards, with the reader for their rules."""


ENCODINGS = {"cp1252": "Windows (Western)", "utf-16": "UTF-16", "mac-roman": "Old Mac"}
_LONGEST_SUMMARY = 500


class _ParsedSheet(NamedTuple):
    """One sheet's cards, with a plan of its own, so that nothing of it remains if it is left out."""

    sheet: SheetPlan
    plan: ImportPlan
    tables: list[CardsUnderRules]
    error: str = ""

    @property
    def cards(self) -> list[ParsedCard]:
        return [card for _, cards in self.tables for card in cards]


def read_paper(data: bytes, options: ImportOptions, progress: Progress = quiet) -> ImportPlan:
    """Read a file's games. If it gives none and there is nothing to ask, an `UnreadSheetError` says why."""
    plan = ImportPlan()
    plan.sheets = [_with_edits(name, rows, options) for name, rows in _sheets_in(data, options, plan).items()]
    if plan.doubts:
        return plan
    parsed = _parse_sheets(plan, options)
    cards = [card for each in parsed for card in each.cards]
    if cards and not any(card.player for card in cards):
        if not options.player:
            ask = Doubt("player", "the file names nobody, so whose card is this?", "--player NAME")
            parsed[-1].plan.ask(ask)
        for card in cards:
            card.player = options.player or "?"
    order = options.dates or dates.order_of(dict.fromkeys(card.date for card in cards))
    if isinstance(order, Doubt):
        plan.ask(order)
        order = next(iter(order.answers))
    builder, done = GameBuilder(order), 0
    for each in parsed:
        for reader, found in each.tables:
            for seating in cards_by_game(reader, found, order):
                progress((done := done + len(seating)) / len(cards))
                builder.add(reader, seating)
        _include(plan, each)
    errors = [each for each in parsed if each.error]
    if errors and not plan.doubts:
        raise UnreadSheetError(_in_sheet_named(plan, errors[0].sheet) + errors[0].error, plan)
    if not (plan.games or plan.faults or plan.doubts):
        why = next((note for note in plan.passed if "statistics" in note), "")
        raise UnreadSheetError(
            f"there are no games in it; {why}" if why else "there are no cards under the header", plan
        )
    return plan


def _sheets_in(data: bytes, options: ImportOptions, plan: ImportPlan) -> dict[str, list[Row]]:
    if len(data) > MAX_BYTES:
        raise MalformedError("the file is over 20 MB; split it, and import each part")
    if data.startswith(b"PK\x03\x04"):
        from .workbook import sheets_in  # Only workbooks need its library.

        return sheets_in(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise MalformedError("it is an old or a locked workbook; save it as .xlsx, with no password")
    try:
        return {"": csv_rows(data, options.encoding)}
    except UnicodeError:
        question = f"it is not {options.encoding.upper()} text, so how was it saved?"
        remedy = "--encoding, such as cp1252; or save the sheet as CSV UTF-8"
        plan.ask(Doubt("encoding", question, remedy, ENCODINGS))
        return {}


def _with_edits(name: str, rows: list[Row], options: ImportOptions) -> SheetPlan:
    """Return a sheet with the cells that the user has mended, and with its year."""
    if mended := {place: text for place, text in options.cells.items() if place.sheet == name}:
        by_number = {row.number: row for row in rows}
        for place, text in mended.items():
            by_number[place.row] = by_number.get(place.row, Row(place.row, [])).with_text(place.column, text)
        rows = [row for _, row in sorted(by_number.items()) if row.texts]
    return SheetPlan(name, rows, options.years.get(name, dates.year_in(name) or options.year))


def _parse_sheets(plan: ImportPlan, options: ImportOptions) -> list[_ParsedSheet]:
    """Parse the sheets that are wanted, and leave out any that holds no cards or only sums up the others."""
    names = [sheet.name for sheet in plan.sheets]
    if options.sheet and names != [""] and name_key(options.sheet) not in map(name_key, names):
        raise MalformedError(
            f"no sheet is called {quoted(options.sheet)}; try {listed(map(quoted, names), 'or')}"
        )
    for sheet in plan.sheets:
        is_named = not (options.sheet and sheet.name) or name_key(sheet.name) == name_key(options.sheet or "")
        if not options.sheets_wanted.get(sheet.name, is_named):
            sheet.left_out = "it was not chosen"
    chosen = [sheet for sheet in plan.sheets if not sheet.left_out]
    parsed = [_parse(sheet, options, is_alone=len(chosen) == 1) for sheet in chosen]
    for each in reversed(parsed) if len(parsed) > 1 else ():
        others = (other for other in parsed if other is not each and not other.sheet.left_out)
        if each.sheet.name not in options.sheets_wanted and _is_a_summary(each, others):
            each.sheet.left_out = "it sums up the other sheets"
    for sheet in (sheet for sheet in plan.sheets if sheet.left_out):
        sheet.row_roles, sheet.column_roles = {}, {}
        plan.passed.append(f"sheet {quoted(sheet.name)}: {sheet.left_out}")
    parsed = [each for each in parsed if not each.sheet.left_out]
    holding = [each.sheet.name for each in parsed]
    if len(holding) > 1 and not options.sheets_wanted:
        answers = {"all": "Import them all", **{f"only {name}": f"Only {name}" for name in holding}}
        question = f"the sheets {listed(map(quoted, holding))} all hold scores"
        plan.choose(Doubt("sheets", question, "--yes to import them all, or --sheet NAME", answers), options)
    return parsed


def _parse(sheet: SheetPlan, options: ImportOptions, is_alone: bool) -> _ParsedSheet:
    plan = ImportPlan()
    rows = []
    for row in sheet.rows:
        if options.rows.get((sheet.name, row.number)) == "ignore":
            plan.passed.append(f"row {row.number}: you left it out")
        else:
            rows.append(row)
    try:
        parsed = _ParsedSheet(sheet, plan, _tables_in(SheetReader(options, plan, sheet), rows))
    except MalformedError as error:
        if isinstance(error, NoCardsError) and not (is_alone or plan.doubts):
            sheet.left_out = "it holds no cards"
        return _ParsedSheet(sheet, plan, [], str(error))
    if not (parsed.cards or is_alone or plan.doubts or plan.faults):
        sheet.left_out = "it holds no cards"
    for reader, cards in parsed.tables:
        read_relative_upper_boxes(reader, cards)
    _add_the_year(parsed)
    return parsed


def _add_the_year(parsed: _ParsedSheet) -> None:
    sheet = parsed.sheet
    texts = dict.fromkeys(card.date for card in parsed.cards)
    if sheet.year:
        dated = {text: dates.in_year(text, sheet.year) for text in texts}
        for card in parsed.cards:
            card.date = dated[card.date]
    elif yearless := next((text for text in texts if text and dates.in_year(text, 2024) != text), ""):
        parsed.plan.ask(Doubt(f"year/{sheet.name}", f"which year is {quoted(yearless)} in?", "--year YEAR"))


def _is_a_summary(parsed: _ParsedSheet, others: Iterable[_ParsedSheet]) -> bool:
    rows = parsed.sheet.rows
    if parsed.sheet.left_out or len(rows) > _LONGEST_SUMMARY or len({card.date for card in parsed.cards}) > 1:
        return False
    scores: list[dict[str, list[float]]] = []
    for other in others:
        scores.append(defaultdict(list))
        for reader, cards in other.tables:
            for card in cards:
                scores[-1][name_key(card.player)].append(total_of(reader, card))
    return sums_up(rows, scores)


def _in_sheet_named(plan: ImportPlan, sheet: SheetPlan) -> str:
    """Return the start of a message about one sheet, which names it if the file has several."""
    return f"sheet {quoted(sheet.name)}: " if len(plan.sheets) > 1 else ""


def _include(plan: ImportPlan, parsed: _ParsedSheet) -> None:
    """Add one sheet's plan to the file's."""
    own, start = parsed.plan, _in_sheet_named(plan, parsed.sheet)
    plan.games += own.games
    plan.columns |= own.columns
    plan.faults += [fault._replace(message=start + fault.message) for fault in own.faults]
    plan.remarks += [start + remark for remark in own.remarks]
    plan.passed += [start + note for note in own.passed]
    for doubt in own.doubts:
        plan.ask(doubt._replace(question=start + doubt.question))


def _tables_in(reader: SheetReader, rows: list[Row]) -> list[CardsUnderRules]:
    """Read a sheet's cards. A column of rules, as in the history's CSV, parts them into tables."""
    options, plan, sheet = reader.options, reader.plan, reader.sheet
    headers = (
        at for at, row in enumerate(rows[:HEADER_WITHIN]) if {"rules", "player"} <= {*reader.meanings(row)}
    )
    if (start := next(headers, None)) is None:
        if "rules" not in options.answers and (rules := better_rules(options, rows)):
            answers = {rules.name: f"Read it as {rules.title}", "as chosen": f"Keep to {options.rules.title}"}
            plan.ask(
                Doubt("rules", f"these are the boxes of {rules.title}", f"--rules {rules.name}", answers)
            )
        return [(reader, parsed_cards(reader, rows))]
    rules_at, by_rules = reader.column(rows[start], "rules"), defaultdict(list)
    tables: list[CardsUnderRules] = []
    for row in rows[start + 1 :]:
        by_rules[row.text(rules_at).lstrip("'")].append(row)
    for name, below in by_rules.items():
        try:
            reader = SheetReader(replace(options, rules=_rules_called(name, options.rules)), plan, sheet)
        except MalformedError as error:
            plan.faults.append(
                Fault(f"row {below[0].number}: {error}", Place(sheet.name, below[0].number, rules_at or 0))
            )
            continue
        tables.append((reader, parsed_cards(reader, [*rows[start if tables else 0 : start + 1], *below])))
    return tables


def _rules_called(name: str, given: Rules) -> Rules:
    return given if name in ("", given.name) else named_rules(name)
