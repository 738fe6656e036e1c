"""A finished game in brief: the standings, with luck and mistakes once it has been reviewed."""

from collections.abc import Mapping

from advisor.advice.words import signed
from advisor.game.game import Game
from advisor.learn.review import Review

from . import ledger
from .lines import Line, Part, Span, columns, muted, wrap
from .names import names_of, player

_FIGURES = 39


def cheer(game: Game) -> str:
    """What stands beside the best score."""
    if not game.rivals:
        return f"points for {names_of(game, [0])}"
    return f"{names_of(game, game.winners)} {'wins' if len(game.winners) == 1 else 'share the win'}!"


def result_report(game: Game, reviewed: Review | None, wins: Mapping[str, int], width: int) -> list[Line]:
    """`wins` are the evening's, by name."""
    if not game.rivals:
        if reviewed is None:
            return []
        note = ledger.grading_note(reviewed.players[0])
        return [*ledger.account(reviewed.players[0]), *(wrap(muted(note), width) if note else [])]
    lines = _standings(game, reviewed, wins, width)
    if reviewed:
        regraded = any(map(ledger.grading_note, reviewed.players))
        how = ", judged on first tries and goals" if regraded else ""
        lines += wrap(muted(f"{names_of(game, reviewed.played_best)} played best{how}."), width)
    return lines


def _standings(game: Game, reviewed: Review | None, wins: Mapping[str, int], width: int) -> list[Line]:
    scores = [card.score for card in game.cards]
    rows: list[tuple[Part, ...]] = []
    for at in sorted(range(len(scores)), key=lambda at: -scores[at]):
        luck = mistakes = ""
        if reviewed:
            _, lucky, lost = ledger.rounded_parts(reviewed.players[at])
            luck, mistakes = signed(lucky), signed(-lost)
        place = muted(str(1 + sum(score > scores[at] for score in scores)))
        name, tonight = player(game, at, width - _FIGURES), str(wins.get(game.seats[at].name, 0))
        rows.append((place, name, Span(str(scores[at]), "bold"), luck, mistakes, tonight))
    return columns(("", "", "score", "  luck", "mistakes", "games won"), rows, "><>>>>")
