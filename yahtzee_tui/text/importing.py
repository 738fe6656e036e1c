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
    """The games, players, dates and rules that were found, and what was left out."""
    plan, rows = found.plan, [("Games", _counts(found))]
    if backup := found.backup:
        others = counted(len(backup.drills), "drill"), counted(len(backup.rule_files), "rule file")
        rows.append(("With", f"{', '.join(others)}, progress and settings"))
    if games := plan.games:
        names = Counter(shown(seat.name) for game in games for seat in game.seats)
        more = [f"{len(names) - _NAMES:,} more"] * (len(names) > _NAMES)
        rows.append(("Players", listed([*(name for name, _ in names.most_common(_NAMES)), *more])))
        rows += [
            ("Dates", _dates(games)),
            ("Rules", listed(dict.fromkeys(shown(game.rules.title) for game in games))),
        ]
    lines = columns((), [(muted(title), text) for title, text in rows], "<<", widths=(7, width - 9))
    if games:
        lines += [Text(), *(left(_game_line(game), width, pad=False) for game in games[:_GAMES])]
        lines += [muted(f"and {len(games) - _GAMES:,} more")] * (len(games) > _GAMES)
    return lines


def notes(found: PlannedImport) -> list[str]:
    plan, told = found.plan, []
    for title, messages in (
        ("Skipped", plan.faults),
        ("The boxes count", plan.remarks),
        ("Passed over", plan.passed),
    ):
        told += [f"{title}: {shown(message)}." for message in messages[:_NOTES]]
        told += [f"And {len(messages) - _NOTES:,} more; `yahtzee import --json` lists them all."] * (
            len(messages) > _NOTES
        )
    return told


def _counts(found: PlannedImport) -> str:
    told = [f"{found.new:,} new"]
    told += [f"{len(found.updates):,} to update"] * bool(found.updates)
    told += [f"{found.known:,} here already"] * bool(found.known)
    told += [f"{len(found.plan.faults):,} with a fault"] * bool(found.plan.faults)
    return ", ".join(told)


def _day(game: Game) -> str:
    return str(game.setup.started.astimezone().date()) if game.setup.started else ""


def _dates(games: list[Game]) -> str:
    days = sorted(filter(None, map(_day, games)))
    told = [days[0] if days[0] == days[-1] else f"{days[0]} to {days[-1]}"] if days else []
    undated = "none, so they are" if not days else f"{len(games) - len(days):,} with none, which are"
    return "; ".join(told + [f"{undated} dated today"] * (len(days) < len(games)))


def _game_line(game: Game) -> Text:
    scores = (
        f"{shown(game.seats[each.seat].name)} {game.cards[each.seat].score}" for each in game.standings()
    )
    return Text.assemble(muted(f"{day}  " if (day := _day(game)) else ""), ", ".join(scores))


def outcome(found: PlannedImport, added: list[int]) -> str:
    told = [f"Imported {counted(len(added), 'game')}" + (f", as game {added[0]}" if len(added) == 1 else "")]
    if updated := found.updates:
        told.append(f"updated game {updated[0]}" if len(updated) == 1 else f"updated {len(updated):,} games")
    told += [f"{found.known:,} had been imported or played here before"] * bool(found.known)
    told += [f"{len(found.plan.faults):,} skipped"] * bool(found.plan.faults)
    return f"{'; '.join(told)}."


def undoing(done: PastImport) -> str:
    deeds = [f"takes out {counted(len(done.added), 'game')}"] * bool(done.added)
    deeds += [f"puts {counted(len(done.updated), 'game')} back as before"] * bool(done.updated)
    return f"Undo the import of {shown(done.source)}? That {listed(deeds)}."
