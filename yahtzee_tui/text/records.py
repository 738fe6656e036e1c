"""Stored records as lines, for the pages and the command line alike."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Span, Text, TextType

from advisor.advice.words import about, counted, percent, signed
from advisor.game.seats import name_key
from advisor.rules.rule_sets import RULES, Rules
from advisor.rules.sheet import alike_name

from ..store.history import Listing
from .lines import columns, heading, left, muted, wrap
from .names import date_and_time, shown
from .plots import bar, chart
from .rule_lines import titles_apart

if TYPE_CHECKING:  # These are slow to import, and the history has no use for them.
    from advisor.learn.boxes import BoxAverage, BoxAverages

    from ..store.progress import GameGroup, Record

_MODES = {
    "daily": "daily",
    "real-dice": "real dice",
    "seeded": "seeded",
    "challenge": "challenge",
    "scorepad": "scorepad",
    "paper": "paper",
}
ENOUGH_GAMES = 3
"""The fewest games for a plot or a ladder of bots, which with fewer would say more than is known."""
_ENOUGH_DICE = 1000
_RIVALS = 8
_ENOUGH_CARDS = 10
"""The fewest cards that can single out a box. With fewer, the standard error is itself too unsure."""


def remarks(game: Listing) -> list[str]:
    """Return the words that set a game apart: its rules, its dice and whether it was finished."""
    ending = "ended early" if game.ended_early else "" if game.finished else "unfinished"
    rules = game.rules
    if rules in RULES and rules != game.rules_id:
        rules = f"your own {rules}"
    elif rules == "yahtzee":
        rules = ""
    return [
        word
        for word in (rules, _MODES.get(game.mode), ending, "" if game.in_league else "not in the league")
        if word
    ]


def standings(game: Listing) -> list[tuple[str, str]]:
    """Return each player's score and what became of them, with its style, the highest first."""
    texts = []
    for at, (name, score, _) in sorted(enumerate(game.players), key=lambda player: game.places[player[0]]):
        won = at in game.winners and len(game.players) > 1
        words = f"{shown(name)} {score}"
        if game.handicaps[at]:
            words += f"+{game.handicaps[at]}"
        if at in game.left:
            words += " left, and a bot won" if won else " left"
        elif won:
            words += " won"
        if at in game.practice:
            words += " (practice)"
        texts.append((words, "bold" if won else ""))
    return texts


def history_line(game: Listing) -> Text:
    """Return a game as one line.

    There may be ten thousand, so the line is built at once and not appended to.
    """
    kind = ", ".join(remarks(game))
    parts = [
        (f"{game.id:>5}  {date_and_time(game.started)}  ", "muted"),
        (f"({kind}) " if kind else "", "info"),
    ]
    for standing in standings(game):
        parts += standing, (", ", "muted")
    line, spans = "", []
    for words, style in parts[:-1]:
        if words and style:
            spans.append(Span(len(line), len(line) + len(words), style))
        line += words
    return Text(line, spans=spans)


def delete_question(name: str, alone: list[int], shared: list[int]) -> str:
    kept = f" {counted(len(shared), 'game')} with other people will stay, without the name." if shared else ""
    own = f"their drills and {counted(len(alone), 'game')} of their own"
    return f"Delete {shown(name)} for good, with {own}?{kept}"


def main_records(records: Sequence[Record]) -> list[list[Record]]:
    """Return each person's records, in the order given, with the rules that they have played most first."""
    by_person: dict[str, list[Record]] = {}
    for record in records:
        by_person.setdefault(name_key(record.name), []).append(record)
    return [sorted(own, key=lambda record: -record.games) for own in by_person.values()]


def record_titles(records: Sequence[Record]) -> list[str]:
    titles = titles_apart([record.rules for record in records])
    return [f"{shown(record.name)}, {title}" for record, title in zip(records, titles, strict=True)]


def _played(record: Record) -> dict[str, GameGroup]:
    """Return the player's games by kind, the commonest kind first."""
    forms = {
        "Unassisted": record.unassisted,
        "With advice or a seed": record.assisted,
        "With your own dice": record.typed,
    }
    return dict(
        sorted(
            ((title, form) for title, form in forms.items() if form.scores),
            key=lambda pair: -len(pair[1].scores),
        )
    )


def scores_report(record: Record) -> list[Text]:
    rows = [
        (
            title,
            f"{len(form.scores):,}",
            f"{form.average:.1f}",
            str(max(form.scores)),
            f"{sum(form.lost) / len(form.lost):.1f}" if form.lost else "–",
        )
        for title, form in _played(record).items()
    ]
    return columns(("", "games", "average", "best", "points lost"), rows, "<>>>>")


def progress_report(record: Record, width: int, plot: int, averages: BoxAverages | None = None) -> list[Text]:
    """Return the plots and tables that need several games.

    The plots are of the kind of game that the player has most of.
    """
    title, form = next(iter(_played(record).items()))
    lines = _form(title, form, width, plot)
    if averages:
        lines += [Text(), *box_report(record.rules, averages, width)]
    return lines + _head_to_head(record) + _fairness_report(record, width)


def box_report(rules: Rules, averages: BoxAverages, width: int) -> list[Text]:
    """Return a table of where the points go, from full cards alone."""

    def row(label: str, figure: BoxAverage, worth: int = 1) -> tuple[TextType, ...]:
        gap = (figure.mean - figure.best) * worth
        error = "" if figure.error is None else f"±{figure.error * worth:.1f}"
        clear = averages.cards >= _ENOUGH_CARDS and abs(gap) > 2 * (figure.error or 0) * worth
        mark = Text.styled(signed(gap), "good" if gap > 0 else "bad") if clear else muted(signed(gap))
        return (
            label,
            f"{figure.mean * worth:.1f}",
            muted(error),
            f"{figure.best * worth:.1f}",
            mark,
            "*" if clear else "",
        )

    bonus = averages.upper_bonus
    rows = [row(box.label, averages.boxes[box.name]) for box in rules.boxes]
    if rules.upper_bonus:
        rows.append(row("Upper bonus", bonus, rules.upper_bonus))
    if rules.yahtzee_bonus:
        rows.append(row(f"{alike_name(rules)} bonus", averages.yahtzee_bonus))
    error = f" ±{bonus.error * 100:.1f}" if bonus.error else ""
    earned = f"{round(bonus.mean * averages.cards):,} of {averages.cards:,}"
    theirs = f"The upper bonus came in {earned} ({percent(bonus.mean)}{error})"
    rate = f"{theirs}; best play gets it {percent(bonus.best)} of the time. "
    key = f"± is the standard error. From {_ENOUGH_CARDS} cards on, * marks a gap of over twice that."
    return [
        heading(f"With your own dice: where the points go, on {counted(averages.cards, 'card')}"),
        *columns(("Box", "average", "", "best play", "gap", ""), rows, "<><>><"),
        *wrap(Text.assemble(rate if rules.upper_bonus else "", muted(key)), width),
    ]


def _form(title: str, form: GameGroup, width: int, plot: int) -> list[Text]:
    if len(form.scores) < ENOUGH_GAMES:
        return []
    return [Text(), heading(f"{title}: scores, oldest first"), *chart({"info": form.scores}, width, plot)]


def _head_to_head(record: Record) -> list[Text]:
    """Return a table of results against each rival, over every kind of game, bots included."""
    rivals: dict[str, Counter[str]] = defaultdict(Counter)
    for form in _played(record).values():
        for name, games in form.rivals.items():
            rivals[name] += games
    scores: list[list[TextType]] = [
        [left(shown(name), 24, pad=False), *(f"{games[kind]:,}" for kind in ("won", "tied", "lost"))]
        for name, games in sorted(rivals.items(), key=lambda rival: -rival[1].total())[:_RIVALS]
    ]
    table = columns(("Against", "won", "tied", "lost"), scores, "<>>>")
    return [Text(), heading("Head to head"), *table] if scores else []


def _fairness_report(record: Record, width: int) -> list[Text]:
    total = sum(record.faces)
    if total < _ENOUGH_DICE:
        return []
    rows = [
        (str(face), bar(count / max(record.faces), 20), f"{count:,}", muted(f"{total / 6:,.1f}"))
        for face, count in enumerate(record.faces, 1)
    ]
    lines = [
        Text(),
        heading(f"Are the dice fair? {counted(total, 'die', 'dice')} rolled"),
        *columns(("Face", "", "yours", "fair"), rows, "<<>>"),
    ]
    if (chance := record.chance_of_such_uneven_dice) is not None:
        verdict = "That is rare." if chance < 0.01 else "Nothing unusual."
        often = f"{about(chance)} (±2%) of the time, by the chi-squared test"
        lines += wrap(f"Fair dice fall at least this unevenly {often}. {verdict}", width)
    return lines
