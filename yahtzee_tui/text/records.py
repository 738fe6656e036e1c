"""Stored records as lines, for the pages and the command line alike."""

from datetime import datetime

from advisor.advice.words import about, counted
from advisor.learn.themes import THEMES
from advisor.rules.rule_sets import RULES

from ..store.games import Listing
from ..store.progress import Form, Record
from .lines import Line, Part, Span, columns, cut, fit, heading, joined, line, muted, shown, wrap
from .plots import bar, chart

_MODES = {"daily": "daily", "real-dice": "real dice", "seeded": "seeded"}
_RIVALS = 8


def when(timestamp: float) -> str:
    return f"{datetime.fromtimestamp(timestamp):%Y-%m-%d %H:%M}"


def history_line(game: Listing) -> Line:
    best = max(score for _, score, _ in game.players)
    won = game.finished and len(game.players) > 1
    scores = [
        Span(f"{shown(name)} {score} won", "bold")
        if won and score == best
        else Span(f"{shown(name)} {score}")
        for name, score, _ in sorted(game.players, key=lambda player: -player[1])
    ]
    tags = [game.rules] * (game.rules != "yahtzee") + [
        _MODES.get(game.mode, ""),
        "" if game.finished else "unfinished",
    ]
    kind = ", ".join(filter(None, tags))
    start = line(muted(f"{game.id:>5}  {when(game.started)}  "), Span(f"({kind}) " if kind else "", "info"))
    return line(start, joined(scores, muted(", ")))


def record_title(record: Record) -> str:
    return f"{shown(record.name)}, {RULES[record.rules].title}"


def progress_report(record: Record, width: int, plot: int) -> list[Line]:
    forms = {"Unassisted": record.unassisted, "With advice or a seed": record.assisted}
    played = {title: form for title, form in forms.items() if form.scores}
    rows = [
        (
            title,
            f"{len(form.scores):,}",
            f"{form.average:.1f}",
            str(max(form.scores)),
            f"{sum(form.lost) / len(form.lost):.1f}" if form.lost else "…",
        )
        for title, form in played.items()
    ]
    lines = columns(("", "games", "average", "best", "points lost"), rows, "<>>>>")
    for title, form in played.items():
        lines += _form(title, form, width, plot)
    return lines + _fairness(record, width)


def _form(title: str, form: Form, width: int, plot: int) -> list[Line]:
    lines: list[Line] = []
    if len(form.lost) > 1:
        lines += [
            [],
            heading(f"{title}: points lost per game, oldest first"),
            *chart({"info": form.lost}, width, plot, floor=0),
        ]
    if themes := form.costliest_themes():
        rows = [
            (THEMES.get(theme, theme), bar(lost / themes[0][1], 20), f"{lost:.1f}") for theme, lost in themes
        ]
        lines += [[], heading(f"{title}: points lost per game, by theme"), *columns((), rows, "<<>")]
    if form.rivals:
        rivals = sorted(form.rivals.items(), key=lambda rival: -rival[1].total())[:_RIVALS]
        scores: list[list[Part]] = [
            [cut(shown(name), 24), *(str(games[kind]) for kind in ("won", "tied", "lost"))]
            for name, games in rivals
        ]
        lines += [
            [],
            heading(f"{title}: head to head"),
            *columns(("Against", "won", "tied", "lost"), scores, "<>>>"),
        ]
    return lines


def _fairness(record: Record, width: int) -> list[Line]:
    total = sum(record.faces)
    if not total:
        return []
    rows = [
        (str(face), fit(bar(count / max(record.faces), 20), 20), f"{count:,}", muted(f"{total / 6:,.1f}"))
        for face, count in enumerate(record.faces, 1)
    ]
    lines = [
        [],
        heading(f"Are the dice fair? {counted(total, 'die', 'dice')} rolled"),
        *columns(("Face", "", "yours", "fair"), rows, "<<>>"),
    ]
    if (chance := record.as_uneven) is not None:
        verdict = "That is rare." if chance < 0.01 else "Nothing unusual."
        often = f"{about(chance)} (±2%) of the time, by the chi-squared test"
        lines += wrap(f"Fair dice fall at least this unevenly {often}. {verdict}", width)
    return lines
