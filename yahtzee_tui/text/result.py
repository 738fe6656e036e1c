"""A finished game in brief: the standings, with luck and mistakes once it has been reviewed."""

from collections.abc import Mapping

from rich.text import Text, TextType

from advisor.advice.words import signed
from advisor.game.game import Game
from advisor.learn.review import Review
from advisor.rules.spelling import listed

from . import ledger
from .lines import columns, muted, wrap
from .names import names_of
from .seats import player

_FIGURES = 39


def winner_caption(game: Game) -> str:
    """Return the words that stand beside the best score."""
    if not game.finished:
        return f"{names_of(game, game.leaders)} led when it ended early"
    if len(game.seats) == 1:
        return f"points for {names_of(game, [0])}"
    return f"{names_of(game, game.winners)} {'wins' if len(game.winners) == 1 else 'share the win'}!"


def has_several_people(game: Game) -> bool:
    """Whether the result is only about who won, so that luck and mistakes wait for the review."""
    return sum(not seat.bot for seat in game.setup.seats) > 1


def result_report(game: Game, reviewed: Review | None, wins: Mapping[str, int], width: int) -> list[Text]:
    """Return the standings, or a lone player's account. `wins` are the evening's, by name."""
    if len(game.seats) == 1:
        if reviewed is None:
            return []
        note = ledger.grading_note(reviewed.players[0])
        return [*ledger.account(reviewed.players[0]), *(wrap(muted(note), width) if note else [])]
    if has_several_people(game):
        return _standings_table(game, None, wins, width, graded=False)
    graded = reviewed is None or any(ledger.is_all_luck(each) for each in reviewed.players)
    lines = _standings_table(game, reviewed, wins, width, graded)
    if reviewed and reviewed.played_best:
        reasons = dict.fromkeys(why for each in reviewed.players for why in ledger.grading_reasons(each))
        how = f", given that {listed(reasons)}" if reasons else ""
        lines += wrap(muted(f"{names_of(game, reviewed.played_best)} played best{how}."), width)
    return lines


def _standings_table(
    game: Game, reviewed: Review | None, wins: Mapping[str, int], width: int, graded: bool
) -> list[Text]:
    rows: list[list[TextType]] = []
    for at, place, score in game.standings():
        figures = ["", ""]
        if reviewed and ledger.is_all_luck(reviewed.players[at]) and reviewed.players[at].finished:
            _, luck, mistakes = ledger.rounded_parts(reviewed.players[at])
            figures = [signed(luck), signed(-mistakes)]
        tonight = muted("left") if at in game.left else str(wins.get(game.seats[at].name, 0))
        name = player(game, at, width - _FIGURES)
        total = Text.styled(str(score), "bold")
        if start := game.seats[at].handicap:
            total = muted(f"{score - start}+{start} ") + total
        rank = muted(str(place) if at in game.playing else "")
        rows.append([rank, name, total, *(figures if graded else []), tonight])
    titles = ["", "", "score", *(["  luck", "mistakes"] if graded else []), "games won"]
    return columns(titles, rows, "><".ljust(len(titles), ">"))
