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
    plan, rows = found.plan, [("Games", counts(found))]
    if found.backup and found.backup.is_whole:
        rows.append(("With", "its drills, progress, settings and rule files"))
    if games := plan.games:
        names = Counter(shown(seat.name) for game in games for seat in game.seats)
        more = [f"{len(names) - _NAMES:,} more"] if len(names) > _NAMES else []
        rows.append(("Players", listed([*(name for name, _ in names.most_common(_NAMES)), *more])))
        rows += [
            ("Dates", _dates(games)),
            ("Rules", listed(dict.fromkeys(shown(game.rules.title) for game in games))),
        ]
    if found.new_names:
        rows.append(("New", new_names(found)))
    lines = columns((), [(muted(title), text) for title, text in rows], "<<", widths=(7, width - 9))
    if games:
        lines += [Text(), *(left(game_line(game), width, pad=False) for game in games[:_GAMES])]
        if len(games) > _GAMES:
            lines.append(muted(f"and {len(games) - _GAMES:,} more"))
    return lines


def new_names(found: PlannedImport) -> str:
    """Point out the people who have not played here, as one may be a known player under another name."""
    names = [shown(name) for name in found.new_names[:_NAMES]]
    more = [f"{len(found.new_names) - _NAMES:,} more"] if found.new_names[_NAMES:] else []
    return f"{listed(names + more)} {'have' if names[1:] else 'has'} not played here"


def notes(found: PlannedImport) -> list[str]:
    plan, texts = found.plan, []
    for title, messages in (
        ("Skipped", [fault.message for fault in plan.faults]),
        ("Names", plan.notes),
        ("The boxes count", plan.remarks),
        ("Passed over", plan.passed),
    ):
        texts += [f"{title}: {shown(message)}." for message in messages[:_NOTES]]
        if len(messages) > _NOTES:
            texts.append(f"And {len(messages) - _NOTES:,} more; `yahtzee import --json` lists them all.")
    return texts


def counts(found: PlannedImport) -> str:
    others = {
        "to update": len(found.updates),
        "here already": found.known,
        "to stay deleted": found.deleted,
        "to delete here": found.removals,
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


def game_line(game: Game) -> Text:
    scores = (
        f"{shown(game.seats[each.seat].name)} {game.cards[each.seat].score}" for each in game.standings()
    )
    return Text.assemble(muted(f"{day}  " if (day := _day(game)) else ""), ", ".join(scores))


def import_label(found: PlannedImport) -> str:
    """Say what importing would do, in the words of a button."""
    steps = [f"import {counted(found.new, 'new game')}"] if found.new else []
    if found.updates:
        steps.append(f"update {counted(len(found.updates), 'game')}")
    if found.removals:
        steps.append(f"delete {counted(found.removals, 'game')}")
    if found.plan.faults:
        steps.append(f"skip the {len(found.plan.faults):,} with a fault")
    return (listed(steps) or "import").capitalize()


def outcome(found: PlannedImport, added: list[int]) -> str:
    texts = [f"Imported {counted(len(added), 'game')}" + (f", as game {added[0]}" if len(added) == 1 else "")]
    if updated := found.updates:
        texts.append(f"updated game {updated[0]}" if len(updated) == 1 else f"updated {len(updated):,} games")
    if found.known:
        texts.append(f"{found.known:,} had been imported or played here before")
    if found.deleted:
        texts.append(f"{found.deleted:,} left deleted")
    if found.removals:
        texts.append(f"{found.removals:,} deleted here")
    if found.plan.faults:
        texts.append(f"{len(found.plan.faults):,} skipped")
    return f"{'; '.join(texts)}."


def result_outcome(found: PlannedImport, added: list[int]) -> str:
    """Say what became of a result that was typed in."""
    if added:
        return f"Added as game {added[0]}." + (f" {new_names(found)} before." if found.new_names else "")
    [match] = found.matches
    return (
        f"Updated game {match.stored}."
        if found.updates
        else f"That result is here already, as game {match.stored}."
    )


def undo_question(done: PastImport) -> str:
    changes, effects = done.changes, []
    if added := set(changes.added) - done.played_on:
        effects.append(f"takes out {counted(len(added), 'game')}")
    if restored := {*changes.updated, *changes.removed} - done.played_on:
        effects.append(f"puts {counted(len(restored), 'game')} back as before")
    if done.played_on:
        effects.append(f"leaves {counted(len(done.played_on), 'game')} that you have played or changed since")
    return f"Undo the import of {shown(done.source)}? That {listed(effects)}."
