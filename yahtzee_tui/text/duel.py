"""Two games on the same dice, side by side."""

from collections.abc import Sequence

from rich.text import Text, TextType

from advisor.advice.words import signed
from advisor.game.game import Game
from advisor.learn.review import Ledger
from advisor.rules.card import Entry

from .lines import columns, left, muted, wrap
from .names import shown

_LEVEL = 0.05


def duel_headline(own: Game, theirs: Game) -> str:
    ahead, behind = sorted((own, theirs), key=lambda game: -game.card.score)
    if ahead.card.score == behind.card.score:
        return f"{shown(own.seat.name)} and {shown(theirs.seat.name)} tie on {own.card.score}."
    scores = f"{ahead.card.score} to {behind.card.score}"
    return f"{shown(ahead.seat.name)} beats {shown(behind.seat.name)} {scores}, with the same dice."


def duel_report(
    own: Game,
    theirs: Game,
    standings: Sequence[tuple[str, int]],
    ledgers: tuple[Ledger, Ledger] | None,
    width: int,
) -> list[Text]:
    """Return lines that say who won, who played better and who was luckier, and then list each turn."""
    games, room = (own, theirs), (width - 6) // 2
    texts = [
        Text.styled(duel_headline(own, theirs), "bold"),
        *map(Text, _verdicts(games, ledgers) if ledgers else ()),
    ]
    texts += [muted(f"{shown(game.seat.name)} had advice.") for game in games if game.seat.assisted]
    texts += [
        muted(f"{shown(game.seat.name)} had seen these dice, so that card is practice and does not count.")
        for game in games
        if game.setup.practice
    ]
    if len(standings) > 2:
        texts.append(
            Text(f"Everyone so far: {', '.join(f'{shown(name)} {score}' for name, score in standings)}.")
        )
    totals = [[card.score for card in game.own_cards()][-2::-1] for game in games]
    rows: list[list[TextType]] = []
    for at in range(len(own.turns)):
        rows.append([muted(str(at + 1))])
        for game, running, rival in zip(games, totals, totals[::-1], strict=True):
            turn = game.turns[at]
            dice = muted("".join(map(str, sorted(turn.dice))))
            box = left(turn.box.label if room > 33 else turn.box.short, max(room - 19, 7), pad=False)
            total = Text.styled(str(running[at]), "bold good" if running[at] > rival[at] else "muted")
            rows[-1] += [Text.assemble("  ", dice), box, _points(turn.entry), total]
    header = [""]
    for game in games:
        header += ["", left(shown(game.seat.name), 12, pad=False).plain, "", "total" if room > 26 else ""]
    return [*wrap(Text(" ").join(texts), width), Text(), *columns(header, rows, "><<>><<>>", gap=1)]


def _points(entry: Entry) -> Text:
    """Return a box's points, with any bonus apart from them."""
    bonus = entry.total - entry.points
    return Text.assemble(str(entry.points), (f"+{bonus}" if bonus else "", "good"))


def _verdicts(games: tuple[Game, Game], ledgers: tuple[Ledger, Ledger]) -> list[str]:
    names = [shown(game.seat.name) for game in games]
    (least, better), (most, _) = sorted(zip((each.mistakes for each in ledgers), names, strict=True))
    (worst, _), (best, luckier) = sorted(zip((each.luck for each in ledgers), names, strict=True))
    return [
        f"{better} played better, losing {least:.1f} points to {most:.1f}."
        if most - least > _LEVEL
        else "They played equally well.",
        f"{luckier} was luckier, {signed(best)} to {signed(worst)}."
        if best - worst > _LEVEL
        else "Their luck was the same.",
    ]
