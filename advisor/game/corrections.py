"""Changing a filled box in place. Its event is rewritten and the game replayed, so bonuses follow."""

from dataclasses import replace

from ..errors import IllegalError, quoted
from ..rules.boxes import Box
from ..rules.card import Entry
from ..rules.sheet import Sheet, possible_entries, possible_points, written_entry
from .events import Copied, Event, Note, Played, Scored, Written
from .game import Game


def choices(game: Game, seat: int, box: str) -> tuple[Entry, ...]:
    """What the box could have taken at the time."""
    filled = game.rules.box(box)
    before, event = _filling(game, seat, filled)
    if isinstance(event, Copied):
        return tuple(map(Entry, sorted(possible_points(filled, game.rules))))
    return possible_entries(before.card, filled)


def corrected(game: Game, seat: int, box: str, points: int, extra: bool = False) -> Game:
    filled = game.rules.box(box)
    before, event = _filling(game, seat, filled)
    if isinstance(event, Copied):
        return _rewritten(game, {len(before.events): _recopied(event, {filled.name: points})})
    entry = written_entry(before.card, filled, points, extra)
    if isinstance(event, Scored) and before.check_score(box) == entry:
        return game
    return _rewritten(game, {len(before.events): Written(filled.name, points, extra, Note(event.note.hint))})


def moved(game: Game, seat: int, box: str, to: str, points: int | None = None) -> Game:
    """An entry takes its dice to the other box, or else its points, unless new `points` are given.

    If that box is filled, its entry comes the other way.
    """
    source, target = game.rules.box(box), game.rules.box(to)
    before, event = _filling(game, seat, source)
    if source == target:
        raise IllegalError(f"that entry is in {target.label} already")
    held = game.sheets[seat].points
    if isinstance(event, Copied):
        swapped = {
            target.name: held[source.name] if points is None else points,
            source.name: held[target.name],
        }
        return _rewritten(game, {len(before.events): _recopied(event, swapped)})
    if game.rules.order == "top-down":
        raise IllegalError(
            "these rules fill the card from the top, so an entry cannot move; change its points"
        )
    note = Note(event.note.hint)
    meant = (
        replace(event, box=target.name, note=note)
        if points is None
        else Written(target.name, points, note=note)
    )
    changes: dict[int, Event] = {len(before.events): meant}
    if target.name in held:
        then, other = _filling(game, seat, target)
        assert not isinstance(other, Copied)  # A card is copied whole or not at all.
        changes[len(then.events)] = replace(other, box=source.name, note=Note(other.note.hint))
    return _rewritten(game, changes)


def _filling(game: Game, seat: int, box: Box) -> tuple[Game, Scored | Written | Copied]:
    """The event that filled a box, with the game as it stood before."""
    if not game.setup.typed:
        raise IllegalError("the program rolled these dice, so their scores cannot be corrected")
    for before, event in game.steps():
        if before.to_move != seat:
            continue
        if isinstance(event, Copied) or (isinstance(event, Scored | Written) and event.box == box.name):
            return before, event
    raise IllegalError(f"{box.label} is not filled on that card")


def _recopied(event: Copied, changes: dict[str, int]) -> Copied:
    rules, points = event.sheet.card.rules, {**event.sheet.points, **changes}
    scored = rules.all_alike and points[rules.all_alike.name]
    return Copied(Sheet.of(rules, points, event.sheet.yahtzee_bonus if scored else 0))


def _rewritten(game: Game, changes: dict[int, Event]) -> Game:
    after = Game.replay(game.setup)
    for step, event in enumerate(game.events):
        event = changes.get(step, event)
        if isinstance(event, Played):
            event = replace(event, note=event.note.fitting(after.position))
        try:
            after = after.play(event)
        except IllegalError as error:
            if step == min(changes) or not isinstance(event, Scored | Written):
                raise
            entry = (
                f"{game.rules.box(event.box).label} in turn {after.turn_number} of {quoted(after.seat.name)}"
            )
            raise IllegalError(f"that would make {entry} impossible: {error}") from None
    return after
