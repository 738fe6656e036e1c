"""The advice beside the dice, and the odds level with their boxes."""

from collections.abc import Sequence
from fractions import Fraction

from advisor import Advice, RankedMove
from advisor.advice.words import counted, fine_percent, loss, percent
from advisor.game.game import Goal
from advisor.odds.chances import box_odds, chances_with
from advisor.rules.rule_sets import Box

from ..text.advice import hold_text, is_tied, odds_label, tie_text, trade
from ..text.lines import (
    Line,
    Part,
    Span,
    apart,
    first_fitting,
    fit,
    joined,
    line,
    muted,
    padded,
    restyled,
    width_of,
    wrap,
)
from ..text.names import goal_text, mark, move_text, player
from ..text.plots import bar
from .scorecard import Row, box_needs, win_text, win_title
from .view import TableView

_FRACTIONS_FROM = 50


def value_text(advice: Advice, ranked: RankedMove, goal: Goal) -> str:
    """The best move's value, and what each other move gives up."""
    best = ranked is advice.moves[0]
    if goal is None:
        return f"{ranked.value:.1f}" if best else loss(ranked.cost)
    if best or not is_tied(advice):
        return fine_percent(ranked.value)
    return loss(advice.moves[0].expected - ranked.expected, " pts")


def advice_panel(view: TableView, width: int, height: int) -> list[Line]:
    game, advice = view.game, view.advice
    rolls = counted(game.rolls_left, "roll") + " left" if game.rolls_left else "No rolls left"
    title = Span("" if game.over else rolls, "bold")
    foot = [line(view.status)] if width_of(view.status) else []
    if advice is None:
        body = [line(title), *(row for part in view.panel for row in wrap(part, width))]
    elif not advice.moves:
        body = [line(title), [], apart("Expected final score", Span(f"{advice.expected:.1f}", "bold"), width)]
        if view.goal is not None:
            chance = Span(fine_percent(advice.value), "bold")
            body.append(apart(f"Best chance {goal_text(view.goal)}", chance, width))
    else:
        if traded := trade(advice, view.goal):
            foot.insert(
                0,
                first_fitting(
                    width, Span(traded[1], "info"), Span(traded[1].replace("points", "pts"), "info")
                ),
            )
        elif view.goal is not None and is_tied(advice):
            foot.insert(0, line(Span(tie_text(advice, view.goal), "info")))
        measure = "expected score" if view.goal is None else f"chance {goal_text(view.goal)}"
        moves = _moves(view, advice, traded[0] if traded else None, width, height - 1 - len(foot))
        body = [apart(title, muted(measure), width), *moves]
    return [*padded(body, height - len(foot)), *foot]


def _moves(view: TableView, advice: Advice, points: RankedMove | None, width: int, height: int) -> list[Line]:
    yours = advice.of(view.yours) if view.yours else None
    wanted = dict.fromkeys(ranked for ranked in (advice.moves[0], points, yours, *advice.moves) if ranked)
    lines = []
    for ranked in sorted(list(wanted)[:height], key=advice.moves.index):
        best = ranked is advice.moves[0]
        tags = [tag for tag, tagged in (("yours", yours), ("for points", points)) if ranked is tagged]
        figure = Span(value_text(advice, ranked, view.goal), "good bold" if best else "")
        style = "good bold" if best else "accent" if ranked is yours else ""
        full, short = (move_text(ranked.move, advice.position, short) for short in (False, True))
        names = [
            line(Span(text, style), muted(f" ({', '.join(tags[:most])})" if tags else ""))
            for most in (2, 1)
            for text in (full, short, short.removeprefix("Score "))
        ]
        name = first_fitting(width - 3 - width_of(figure), *names)
        row = apart(line(Span("► " if best else "  ", "good"), name), figure, width)
        lines.append(restyled(row, action=f"choose {advice.moves.index(ranked)}"))
    return lines


def odds_panel(
    view: TableView, rows: Sequence[Row], width: int, notes: Sequence[Part], needs: bool
) -> list[Line]:
    """`notes` go in the rows that have no odds.

    Without odds to show, `needs` says what each box takes instead.
    """
    game = view.game
    places: list[Row] = ["total", "bonus", "extra", *game.card.filled_boxes[::-1]]
    spare = dict(zip([row for row in places if row in rows], notes, strict=False))
    cells = _odds(view, width) if view.odds and not game.over else _needs(view) if needs else {}
    lines = []
    for row in rows:
        if isinstance(row, Box):
            lines.append(cells.get(row.name) or line(spare.get(row, "")))
        elif row == "rule":
            lines.append(line(Span("─" * width, "faint")))
        else:
            lines.append(cells.get("head", []) if row.startswith("head") else line(spare.get(row, "")))
    return lines


def _needs(view: TableView) -> dict[str, Line]:
    boxes = view.game.card.open_boxes
    return {"head": line(muted("What it takes" if boxes else ""))} | {
        box.name: line(Span(box_needs(box), "" if box == view.cursor else "muted")) for box in boxes
    }


def _odds(view: TableView, width: int) -> dict[str, Line]:
    game, position = view.game, view.game.position
    choosing = bool(game.dice and game.rolls_left)
    odds = box_odds(position)
    yours = chances_with(position, game.kept(view.held)) if choosing else {}
    exact = 0 if width < _FRACTIONS_FROM else 18 if game.dice else 25
    bars = min(width - 15 - (12 if choosing else 0) - exact, 20)

    def row(label: Part, hold: Part, drawn: Part, best: Part, own: Part, fraction: Part) -> Line:
        if not choosing:
            return line(fit(label, 8), fit(drawn, bars), fit(best, 7, ">"), fit(fraction, exact, ">"))
        figures = fit(best, 7, ">"), fit(own, 7, ">"), fit(fraction, exact, ">")
        return line(fit(label, 8), fit(hold, 5), fit(drawn, bars), *figures)

    cells = {"head": restyled(row("Odds", "hold", "", "best", "yours", "best, exact"), "muted")}
    for box in game.card.open_boxes:
        best, own = odds[box.name].chance, yours.get(box.name, Fraction(0))
        cells[box.name] = restyled(
            row(
                Span(odds_label(box), "bold" if box == view.cursor else "muted"),
                Span(hold_text(odds[box.name]), "" if odds[box.name].hold else "muted"),
                bar(float(best), bars, "good" if best == 1 else "bar"),
                Span(percent(best), "" if best else "muted"),
                Span(percent(own), "accent" if own == best else "muted"),
                muted(str(best)),
            ),
            action=f"working {box.name}",
        )
    return cells


def win_line(view: TableView, width: int) -> Line:
    seats = range(len(view.game.seats))
    title = muted(f"{win_title(view).capitalize()}  ")
    named = joined((line(player(view.game, at, 10), " ", win_text(view, at)) for at in seats), "  ")
    marked = [line(mark(view.game, at), " ", win_text(view, at)) for at in seats]
    tight = [line(mark(view.game, at), win_text(view, at)) for at in seats]
    return first_fitting(
        width,
        line(title, named),
        line(title, joined(marked, "  ")),
        line(title, joined(tight, " ")),
        line(muted(win_title(view).capitalize()), " ", joined(tight, "")),
    )
