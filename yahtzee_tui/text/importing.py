"""An import in words: what it found, and what it did."""

from collections import Counter

from rich.text import Text

from advisor.advice.words import counted
from advisor.game.game import Game
from advisor.rules.spelling import listed

from ..store.import_log import PastImport
from ..store.importing import PlannedImport
from .lines import columns, left, muted
from .names import shown

_GAMES, _NAMES, _NOTES = 5, 12, 50


def plan_report(found: PlannedImport, width: int) -> list[Text]:
    """Return the games, players, dates and rules that were found, and what was left out."""
    plan, rows = found.plan, [("Games", _counts(found))]
    if backup := found.backup:
        others = counted(len(backup.drills), "drill"), counted(len(backup.rule_files), "rule file")
        rows.append(("With", f"{', '.join(others)}, progress and settings"))
    if games := plan.games:
        names = Counter(shown(seat.name) for game in games for seat in game.seats)
        more = [f"{len(names) - _NAMES:,} more"] if len(names) > _NAMES else []
        rows.append(("Players", listed([*(name for name, _ in names.most_common(_NAMES)), *more])))
        rows += [
            ("Dates", _dates(games)),
            ("Rules", listed(dict.fromkeys(shown(game.rules.title) for game in games))),
        ]
    lines = columns((), [(muted(title), text) for title, text in rows], "<<", widths=(7, width - 9))
    if games:
        lines += [Text(), *(left(_game_line(game), width, pad=False) for game in games[:_GAMES])]
        if len(games) > _GAMES:
            lines.append(muted(f"and {len(games) - _GAMES:,} more"))
    return lines


def notes(found: PlannedImport) -> list[str]:
    plan, texts = found.plan, []
    for title, messages in (
        ("Skipped", plan.faults),
        ("The boxes count", plan.remarks),
        ("Passed over", plan.passed),
    ):
        texts += [f"{title}: {shown(message)}." for message in messages[:_NOTES]]
        if len(messages) > _NOTES:
            texts.append(f"And {len(messages) - _NOTES:,} more; `yahtzee import --json` lists them all.")
    return texts


def _counts(found: PlannedImport) -> str:
    others = {
        "to update": len(found.updates),
        "here already": found.known,
        "with a fault": len(found.plan.faults),
    }
    return ", ".join(
        [f"{found.new:,} new", *(f"{count:,} {what}" for what, count in others.items() if count)]
    )


def _day(game: Game) -> str:
    return str(game.setup.started.astimezone().date()) if game.setup.started else ""


def _dates(games: list[Game]) -> str:
    days = sorted(filter(None, map(_day, games)))
    texts = [days[0] if days[0] == days[-1] else f"{days[0]} to {days[-1]}"] if days else []
    if not days:
        texts.append("none, so they are dated today")
    elif len(days) < len(games):
        texts.append(f"{len(games) - len(days):,} with none, which are dated today")
    return "; ".join(texts)


def _game_line(game: Game) -> Text:
    scores = (
        f"{shown(game.seats[each.seat].name)} {game.cards[each.seat].score}" for each in game.standings()
    )
    return Text.assemble(muted(f"{day}  " if (day := _day(game)) else ""), ", ".join(scores))


def outcome(found: PlannedImport, added: list[int]) -> str:
    texts = [f"Imported {counted(len(added), 'game')}" + (f", as game {added[0]}" if len(added) == 1 else "")]
    if updated := found.updates:
        texts.append(f"updated game {updated[0]}" if len(updated) == 1 else f"updated {len(updated):,} games")
    if found.known:
        texts.append(f"{found.known:,} had been imported or played here before")
    if found.plan.faults:
        texts.append(f"{len(found.plan.faults):,} skipped")
    return f"{'; '.join(texts)}."


def undo_question(done: PastImport) -> str:
    effects = []
    if done.added:
        effects.append(f"takes out {counted(len(done.added), 'game')}")
    if done.updated:
        effects.append(f"puts {counted(len(done.updated), 'game')} back as before")
    return f"Undo the import of {shown(done.source)}? That {listed(effects)}."
