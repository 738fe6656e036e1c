"""Changing a filled box in place. Its event is rewritten and the game replayed, so bonuses follow."""

from collections.abc import Mapping

from msgspec import structs

from ..errors import IllegalError, quoted
from ..rules.boxes import Box, possible_points
from ..rules.card import Entry
from ..rules.position import Score
from ..rules.sheet import Sheet, possible_entries, written_entry
from .events import Copied, Event, Note, Passed, Played, Rolled, Scored, Skipped, Written
from .game import Game


def choices(game: Game, seat: int, box: str) -> tuple[Entry, ...]:
    """Return what the box could have taken at the time."""
    filled = game.rules.box(box)
    _check_typed(game)
    before, event = _filling(game, seat, filled)
    if isinstance(event, Copied):
        return tuple(map(Entry, sorted(possible_points(filled, game.rules.dice))))
    return possible_entries(before.card, filled)


def corrected(game: Game, seat: int, box: str, points: int, extra: bool = False) -> Game:
    """Return the game with other points in a filled box."""
    filled = game.rules.box(box)
    _check_typed(game)
    before, event = _filling(game, seat, filled)
    if isinstance(event, Copied):
        return _rewritten(game, {len(before.events): _recopied(event, {filled.name: points})})
    entry = written_entry(before.card, filled, points, extra)
    if isinstance(event, Scored) and before.check_score(box) == entry:
        return game
    return _rewritten(game, {len(before.events): Written(filled.name, points, extra, Note(event.note.hint))})


def moved(game: Game, seat: int, box: str, to: str, points: int | None = None) -> Game:
    """Move an entry to another box, with its dice or else its points, unless new `points` are given.

    If that box is filled, its entry comes the other way.
    """
    source, target = game.rules.box(box), game.rules.box(to)
    before, event = _filling(game, seat, source)
    if source == target:
        raise IllegalError(f"that entry is in {target.label} already")
    held = game.sheets[seat].points
    check_movable(game, seat, source)
    if points is not None or target.name in held:
        _check_typed(game)
    if isinstance(event, Copied):
        swapped = {
            target.name: held[source.name] if points is None else points,
            source.name: held[target.name],
        }
        return _rewritten(game, {len(before.events): _recopied(event, swapped)})
    if game.rules.sequence:
        raise IllegalError(
            f"these rules fill the card {game.rules.direction}, so an entry cannot move; change its points"
        )
    # Under the coach the first box is graded, as after an undo.
    coached = before.seat.advice == "coach" and not game.setup.has_real_dice
    note = Note(event.note.hint, (event.note.first_try or Score(source.name)) if coached else None)
    meant = (
        structs.replace(event, box=target.name, note=note)
        if points is None
        else Written(target.name, points, note=note)
    )
    changes: dict[int, Event] = {len(before.events): meant}
    if target.name in held:
        then, other = _filling(game, seat, target)
        assert not isinstance(other, Copied)  # A card is copied whole or not at all.
        changes[len(then.events)] = structs.replace(other, box=source.name, note=Note(other.note.hint))
    return _rewritten(game, changes)


def movable(game: Game, seat: int) -> Box | None:
    """Return the box that a person has just filled, which they can move until their own next roll."""
    turn = next((turn for turn in reversed(game.turns) if turn.seat == seat), None)
    has_rolled = game.to_move == seat and game.dice
    return turn.box if turn and not (has_rolled or game.over or game.seats[seat].bot) else None


def _check_typed(game: Game) -> None:
    if not game.setup.has_real_dice:
        raise IllegalError("the program rolled these dice, so their scores cannot be corrected")


def check_movable(game: Game, seat: int, box: Box) -> None:
    _filling(game, seat, box)
    if not game.setup.has_real_dice and box != movable(game, seat):
        raise IllegalError("only a player's latest box can be moved, and only until their next roll")


def dice_points(game: Game, seat: int, box: Box) -> dict[str, int]:
    """Return what an entry's dice would have scored in each box that was allowed.

    Empty if they were not told.
    """
    before, event = _filling(game, seat, box)
    entries = before.position.entries() if isinstance(event, Scored) else {}
    return {name: entry.points for name, entry in entries.items()}


def handed_over(game: Game, seat: int, box: str, to: int) -> Game:
    """Move an entry to the card that it was meant for. If that has the box filled, the two swap."""
    _check_typed(game)
    if to not in range(len(game.seats)) or to == seat:
        raise IllegalError("an entry can go only to another card of this game")
    if game.setup.kind.paper or game.seats[seat].bot or game.seats[to].bot:
        raise IllegalError("entries move only between people's cards on the scorepad")
    filled = game.rules.box(box)
    owners = dict.fromkeys(_turn_steps(game, seat, filled), to)
    if filled.name in game.sheets[to].points:
        owners |= dict.fromkeys(_turn_steps(game, to, filled), seat)
    return _rewritten(game, {}, owners)


def _turn_steps(game: Game, seat: int, box: Box) -> list[int]:
    """Return the events of the turn that filled a box: that one, and its rolls."""
    before, _ = _filling(game, seat, box)
    rolls = [
        len(then.events)
        for then, event in before.steps()
        if isinstance(event, Rolled) and then.to_move == seat
    ]
    return [*rolls[len(rolls) - (game.rules.rolls - before.rolls_left) :], len(before.events)]


def _filling(game: Game, seat: int, box: Box) -> tuple[Game, Scored | Written | Copied]:
    """Return the event that filled a box, with the game as it stood before."""
    if game.sheets[seat].is_total_only:
        raise IllegalError("only that card's total is known; edit the game to change that")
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


def _rewritten(game: Game, changes: Mapping[int, Event], owners: Mapping[int, int] | None = None) -> Game:
    """Replay a game with some events changed, and some given to other seats. Both are keyed by step."""
    after = Game.replay(game.setup)
    owners = owners or {}
    for step, (before, event) in enumerate(game.steps()):
        event, owner = changes.get(step, event), owners.get(step, before.to_move)
        if owners and isinstance(event, Passed | Skipped):
            continue  # They only decided whose turn it was, which is now said wherever it has to be.
        try:
            if isinstance(event, Played):
                after = after if after.to_move == owner else after.play(Passed(owner))
                event = structs.replace(event, note=event.note.fitting(after.position))
            after = after.play(event)
        except IllegalError as error:
            if step == min([*changes, *owners]) or not isinstance(event, Scored | Written):
                raise
            entry = (
                f"{game.rules.box(event.box).label} in turn {after.turn_number} of {quoted(after.seat.name)}"
            )
            raise IllegalError(f"that would make {entry} impossible: {error}") from None
    return after
