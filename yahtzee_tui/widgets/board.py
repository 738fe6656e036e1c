"""The whole table, laid out for the size of the terminal."""

from advisor.advice.reasons import outlook
from advisor.advice.words import percent
from advisor.odds.chances import box_odds
from advisor.rules.dice import DICE, spaced
from advisor.rules.rule_sets import Box

from ..text.advice import hold_text
from ..text.lines import (
    Line,
    Part,
    Span,
    apart,
    beside,
    columns,
    first_fitting,
    first_wrapping,
    fit,
    indented,
    line,
    muted,
    padded,
    restyled,
)
from ..text.names import move_text, player, turn_text
from ..text.plots import bar
from . import tray
from .scorecard import LABELS, card_rows, has_room_for_needs, scorecard, standings, win_text, win_title
from .sidebar import advice_panel, odds_panel, win_line
from .view import TableView

_DIVIDER = Span("│ ", "faint")


def board(view: TableView, width: int, height: int, numbered: bool = True) -> list[Line]:
    if width < 80 or height < 23:
        return _narrow(view, width, height, numbered)
    game = view.game
    large = width >= 104 and height >= 32
    size = tray.LARGE if large else tray.MEDIUM
    left = size.width * DICE
    if large:
        left = max(left, min(LABELS + 10 * len(game.seats), width - 56))
    gap = line(" " if width > 80 else "", _DIVIDER)
    side = min(width - left - len(gap[0].text) - 2 - (width > 80), 66 if large else 48)
    whole = left + len(gap[0].text) + 2 + side

    top = [_title(view, whole)] if large else []
    rows = card_rows(game.rules, height - len(top) - size.height - 2)
    if rows[0] != "head":
        rows = card_rows(game.rules, height - size.height - 1)
    column = 13 if rows[0] != "head" else 8
    notes: list[Part] = []
    needs = not has_room_for_needs(len(game.seats), left)
    if len(game.seats) * column <= left - LABELS:
        card = scorecard(view, rows, range(len(game.seats)), left - (width == 80))
        notes += [win_line(view, side)] if view.racing else []
    else:
        rows[0] = "head"  # The standings have the totals.
        own = LABELS + (13 if large else 8)
        rest = left - own - 2 - (width == 80)
        card = beside(
            (scorecard(view, rows, [game.to_move], own), own), (standings(view, rest), rest), gap="  "
        )
    if game.turns and game.rivals:
        turn = game.turns[-1]
        told = (
            line(muted("Last  "), player(game, turn.seat, 12), f" {turn.entry.points} in {name}")
            for name in (turn.box.label, turn.box.short)
        )
        notes.append(first_fitting(side, *told))

    main = beside(
        ([*tray.tray(view, size, numbered), *card], left),
        ([*advice_panel(view, side, size.height), *odds_panel(view, rows, side, notes, needs)], side),
        gap=gap,
    )
    lines = [*top, *main]
    room = height - len(lines)
    if room > 2:
        lines.append([])
    tall = min(room - (room > 2), 2)
    lines += indented(padded(first_wrapping(whole - 2, tall, view.message), tall), 1)
    if large and (room := height - len(lines) - 1) >= 3:
        log, endings = _log(view, room), _endings(view, side, room)
        lines += [[], *beside((log, left), (endings, side), gap=gap)] if game.turns or endings else []
    return indented(lines, (width - whole) // 2)


def _title(view: TableView, width: int) -> Line:
    return apart(line(" ", Span(view.game.rules.title, "accent bold")), muted(view.title), width)


def _log(view: TableView, height: int) -> list[Line]:
    game = view.game
    turns = game.turns[::-1][: height - 1]
    rows = [
        (player(game, turn.seat, 12), muted(spaced(tuple(sorted(turn.dice)))), turn_text(turn))
        for turn in turns
    ]
    return indented([line(muted("Latest turns" if turns else "")), *columns((), rows, "<<<")], 2)


def _endings(view: TableView, width: int, height: int) -> list[Line]:
    if not view.advised or view.goal is not None:
        return []
    position = view.game.position
    rows = [
        (
            ending.box.label,
            bar(ending.chance, width - 36),
            percent(ending.chance),
            muted(f"{ending.points:.1f} pts"),
        )
        for ending in outlook(position, view.advised).endings[: height - 1]
    ]
    return [
        line(muted(f"Where the turn ends after {move_text(view.advised, position, short=True)}")),
        *columns((), rows, "<<>>"),
    ]


def _narrow(view: TableView, width: int, height: int, numbered: bool) -> list[Line]:
    """The card runs down the left, with its odds; dice, advice and message share the right."""
    game, side = view.game, tray.SMALL.width * DICE
    left = min(width - side, 36)
    rows = card_rows(game.rules, height)
    own = left - 11 if view.odds else left - 1
    card = scorecard(view, rows, [game.to_move], own, labels=max(own - 9, 9))
    if view.odds and not game.over:
        odds = box_odds(game.position)
        for at, row in enumerate(rows):
            if isinstance(row, Box) and row.name in odds:
                hold = hold_text(odds[row.name]) if game.dice and game.rolls_left else ""
                figures = apart(muted(hold), percent(odds[row.name].chance, 0), 9)
                card[at] += restyled(line(" ", figures), action=f"working {row.name}")
        card[0] += line(muted(" hold best"))
    right = [*tray.tray(view, tray.SMALL, numbered), *indented(advice_panel(view, side - 2, 5), 1)]
    if game.rivals:
        cells = [
            apart(player(game, at), line(str(card.score), fit(win_text(view, at), 5, ">")), 16)
            for at, card in enumerate(game.cards)
        ]
        right.append(line(muted(f" Totals, and {win_title(view)}" if view.racing else " Totals")))
        right += indented(beside((cells[::2], 16), (cells[1::2], 16)), 1)
    right += [[]] if height - len(right) > 5 else []
    right += indented(first_wrapping(side - 2, height - len(right), view.message), 1)
    return indented(beside((card, left), (right, side), gap=""), (width - left - side) // 2)
