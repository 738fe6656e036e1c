"""All that is kept of a game: the game itself, and what lies on the table beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from advisor.game.events import NO_NOTE, Event, Goal, Note
from advisor.game.game import Game
from advisor.game.record import dump_event, dump_note, dump_seat, load_event, load_goal, load_note, load_seat
from advisor.game.seats import Seat


@dataclass(frozen=True)
class UndoStack:
    """What undoing has left behind."""

    undone: tuple[tuple[int, Event | Seat], ...] = ()
    """What can be put back, in order, each with the seat whose turn it was. A `Seat` is a latecomer."""
    traces: Mapping[str, Note] = field(default_factory=dict)
    """The hints and first tries of other decisions, to which an undo or a redo may lead."""
    first_boxes: Mapping[str, str] = field(default_factory=dict)
    """The first box that was taken back, by decision."""


@dataclass(frozen=True)
class Hosting:
    """What it takes to open a shared table again, at the same link and with the same guests."""

    secret: str
    bind: str
    port: int | None = None
    """None until one has been found."""
    url: str = ""
    """The address to put in the invitation, if not this machine's own."""
    advice: str = "full"
    """For a guest who asks for no other."""
    guests: Mapping[int, str] = field(default_factory=dict)
    """By seat: the digest of its token, which is empty while the seat is vacant."""
    removed: frozenset[str] = frozenset()
    started: bool = False
    starts_when_full: bool = False
    told: frozenset[int] = frozenset()
    """The guests who have the result."""


class Row(NamedTuple):
    """A game's row in the database, as this copy of the program last saw it."""

    id: int
    revision: int
    game: Game


@dataclass(frozen=True)
class Saved:
    game: Game
    held: frozenset[int] = frozenset()
    note: Note = NO_NOTE
    """How the move that is being decided has come about so far."""
    goals: Mapping[int, Goal] = field(default_factory=dict)
    tally: Mapping[str, int] = field(default_factory=dict)
    """Wins by name in the games that this one is a rematch of."""
    practice: frozenset[int] = frozenset()
    """The seats of people who may have seen these dice in another game."""
    undo: UndoStack = field(default_factory=UndoStack)
    hosting: Hosting | None = None
    invitation: str = ""
    """The link, if this is a guest's copy. It then has no seed until it is over."""
    challenge: str = ""
    """The code of the friend's game that this one answers."""
    row: Row | None = None

    @property
    def id(self) -> int | None:
        """The game's number in the history, once it is there."""
        return self.row and self.row.id

    @property
    def awaiting_the_result(self) -> list[int]:
        """The guests of a hosted game that is over who have not said that they have its result."""
        if not (self.hosting and self.game.over):
            return []
        return [at for at, token in self.hosting.guests.items() if token and at not in self.hosting.told]

    @property
    def is_shared(self) -> bool:
        """Whether the game is played at a table between machines."""
        return bool(self.hosting or self.invitation)

    @property
    def to_be_hosted(self) -> bool:
        """Whether opening the game opens its table to guests."""
        return bool(self.hosting and (not self.game.over or self.awaiting_the_result))

    @property
    def to_be_joined(self) -> bool:
        return bool(self.invitation) and not self.game.over

    @property
    def repeated(self) -> bool:
        """Whether the game is practice for someone."""
        return bool(self.practice)

    def with_names(self, names: Sequence[str]) -> "Saved":
        """With a name for each seat. The evening's wins go with the seats."""
        game, seats = self.game, self.game.setup.seats
        new = {seat.name: name for seat, name in zip(seats, names, strict=True)}
        if list(new) == list(names):
            return self
        setup = replace(game.setup, seats=tuple(replace(seat, name=new[seat.name]) for seat in seats))
        tally = {new.get(name, name): wins for name, wins in self.tally.items()}
        return replace(self, game=replace(game, setup=setup), tally=tally)


def dump_state(saved: Saved) -> dict[str, Any]:
    """What an export of the game leaves out."""
    return {
        "held": sorted(saved.held),
        "note": dump_note(saved.note),
        "goals": [saved.goals.get(at) for at in range(len(saved.game.sheets))],
        "tally": saved.tally,
        "undone": [
            (at, dump_seat(entry) if isinstance(entry, Seat) else dump_event(entry))
            for at, entry in saved.undo.undone
        ],
        "traces": {decision: dump_note(note) for decision, note in saved.undo.traces.items()},
        "first_boxes": saved.undo.first_boxes,
        **({"hosting": _dump_hosting(saved.hosting)} if saved.hosting else {}),
        **({"invitation": saved.invitation} if saved.invitation else {}),
        **({"challenge": saved.challenge} if saved.challenge else {}),
    }


def _dump_hosting(hosting: Hosting) -> dict[str, Any]:
    return asdict(hosting) | {"removed": sorted(hosting.removed), "told": sorted(hosting.told)}


def _load_hosting(item: dict[str, Any]) -> Hosting:
    guests = {int(at): str(token) for at, token in dict(item["guests"]).items()}
    sets = {key: frozenset(item[key]) for key in ("removed", "told")}
    fields: dict[str, Any] = {**item, **sets, "guests": guests}
    return Hosting(**fields)


def load_state(game: Game, state: dict[str, Any]) -> Saved:
    undo = UndoStack(
        tuple(
            (at, load_seat(entry) if "name" in entry else load_event(entry, game.rules))
            for at, entry in state.get("undone", ())
        ),
        {key: load_note(note, game.rules) for key, note in dict(state.get("traces", ())).items()},
        dict(state.get("first_boxes", ())),
    )
    return Saved(
        game,
        held=frozenset(state["held"]) & frozenset(range(len(game.dice))),
        note=load_note(state["note"], game.rules).fitting(game.position),
        goals={at: load_goal(goal) for at, goal in enumerate(state["goals"]) if goal is not None},
        tally=dict(state["tally"]),
        undo=undo,
        hosting=_load_hosting(dict(state["hosting"])) if "hosting" in state else None,
        invitation=str(state.get("invitation", "")),
        challenge=str(state.get("challenge", "")),
    )
