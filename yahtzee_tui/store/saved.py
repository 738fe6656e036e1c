"""All that is saved of a game: the game itself, and its state beside that, such as held dice and goals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from msgspec import Struct

from advisor.game.event_record import Json, NoteJson, dump_event, dump_struct, load_event, load_goal
from advisor.game.events import NO_NOTE, Event, Goal, Note
from advisor.game.game import Game
from advisor.game.record import SeatJson
from advisor.game.seats import Seat
from advisor.game.validation import validate
from advisor.rules.rule_sets import Rules


@dataclass(frozen=True)
class UndoStack:
    """What has been undone, and what must be remembered of it."""

    undone: tuple[tuple[int, Event | Seat], ...] = ()
    """What can be put back, in order, each with the seat whose turn it was. A `Seat` is a latecomer."""
    traces: Mapping[str, Note] = field(default_factory=dict)
    """The hints and first tries of other decisions, to which an undo or a redo may lead, by decision."""
    first_boxes: Mapping[str, str] = field(default_factory=dict)
    """The first box that was taken back, by decision."""


@dataclass(frozen=True)
class Hosting:
    """What it takes to open a shared table again, at the same link and with the same guests."""

    secret: str
    bind: str
    """The address to listen on. If it is empty, the table listens on each private one."""
    port: int | None = None
    """The port, or None until a free one has been found."""
    url: str = ""
    """The address to put in the invitation, if not this machine's own."""
    advice: str = "full"
    """The advice level of a guest who asks for none."""
    guests: Mapping[int, str] = field(default_factory=dict)
    """The digest of each guest's token, by seat. It is empty while the seat is vacant."""
    removed: frozenset[str] = frozenset()
    """The digests of the tokens that may not come back."""
    started: bool = False
    starts_when_full: bool = False
    told: frozenset[int] = frozenset()
    """The seats of the guests who have the result."""
    link: str = ""
    """The link as it was last shown."""


class StoredVersion(NamedTuple):
    """A game as this copy of the program last saw it in the database."""

    id: int
    revision: int
    game: Game


@dataclass(frozen=True)
class Saved:
    """A game with all that it takes to resume it."""

    game: Game
    held: frozenset[int] = frozenset()
    """The places of the dice that are marked as held."""
    note: Note = NO_NOTE
    """How the move that is being decided has come about so far."""
    goals: Mapping[int, Goal] = field(default_factory=dict)
    tally: Mapping[str, int] = field(default_factory=dict)
    """Wins by name in the games that this one is a rematch of."""
    undo: UndoStack = field(default_factory=UndoStack)
    hosting: Hosting | None = None
    invitation: str = ""
    """The link, if this is a guest's copy. It then has no seed until it is over."""
    challenge: str = ""
    """The code of the friend's card that this game answers, until the game is finished and that is stored."""
    row: StoredVersion | None = None

    @property
    def id(self) -> int | None:
        """The game's number in the history, once it is there."""
        return self.row.id if self.row else None

    @property
    def practice(self) -> frozenset[int]:
        return self.game.setup.practice

    @property
    def awaiting_the_result(self) -> list[int]:
        """The seats of the guests who have not yet confirmed the result of a hosted game that is over."""
        if not (self.hosting and self.game.over):
            return []
        return [
            seat for seat, token in self.hosting.guests.items() if token and seat not in self.hosting.told
        ]

    @property
    def is_shared(self) -> bool:
        """Whether the game is played at a table between machines."""
        return bool(self.hosting or self.invitation) or self.to_be_joined

    @property
    def to_be_hosted(self) -> bool:
        """Whether opening the game opens its table to guests."""
        return bool(self.hosting and (not self.game.over or self.awaiting_the_result))

    @property
    def to_be_joined(self) -> bool:
        """Whether opening the game means joining its host again. A copy from a file has lost its link."""
        lacks_its_seed = self.game.setup.mode == "ordinary" and not self.game.setup.seed
        return (bool(self.invitation) or lacks_its_seed) and not self.game.over

    @property
    def repeated(self) -> bool:
        """Whether the game is practice for someone."""
        return bool(self.practice)

    def with_names(self, names: Sequence[str]) -> "Saved":
        """Return a copy with a new name for each seat. The tally of wins follows the seats."""
        game, seats = self.game, self.game.setup.seats
        new_names = {seat.name: name for seat, name in zip(seats, names, strict=True)}
        if list(new_names) == list(names):
            return self
        setup = replace(game.setup, seats=tuple(replace(seat, name=new_names[seat.name]) for seat in seats))
        tally = {new_names.get(name, name): wins for name, wins in self.tally.items()}
        return replace(self, game=replace(game, setup=setup), tally=tally)


class _StateJson(Struct, omit_defaults=True):
    """What an export of the game leaves out. The first release wrote only the first four keys."""

    held: list[int]
    note: NoteJson
    goals: list[Any]
    tally: dict[str, int]
    undone: list[tuple[int, Json]] | None = None
    traces: dict[str, NoteJson] | None = None
    first_boxes: dict[str, str] | None = None
    hosting: Hosting | None = None
    invitation: str = ""
    challenge: str = ""


def dump_state(saved: Saved) -> Json:
    """Return all that is saved beside the game itself, as JSON values."""
    state = _StateJson(
        sorted(saved.held),
        NoteJson.of(saved.note),
        [saved.goals.get(seat) for seat in range(len(saved.game.sheets))],
        dict(saved.tally),
        [(seat, _dump_undone(item)) for seat, item in saved.undo.undone],
        {decision: NoteJson.of(note) for decision, note in saved.undo.traces.items()},
        dict(saved.undo.first_boxes),
        saved.hosting,
        saved.invitation,
        saved.challenge,
    )
    document = dump_struct(state)
    if saved.hosting:  # A set has no order of its own, and the same state must give the same text.
        document["hosting"] |= {"removed": sorted(saved.hosting.removed), "told": sorted(saved.hosting.told)}
    return document


def load_state(game: Game, document: object) -> Saved:
    """Return a game together with the state that `dump_state` gave."""
    state, rules = validate(document, _StateJson), game.rules
    undo = UndoStack(
        tuple((seat, _load_undone(item, rules)) for seat, item in state.undone or ()),
        {decision: note.load(rules) for decision, note in (state.traces or {}).items()},
        state.first_boxes or {},
    )
    return Saved(
        game,
        held=frozenset(state.held) & frozenset(range(len(game.dice))),
        note=state.note.load(rules).fitting(game.position),
        goals={seat: load_goal(goal) for seat, goal in enumerate(state.goals) if goal is not None},
        tally=state.tally,
        undo=undo,
        hosting=state.hosting,
        invitation=state.invitation,
        challenge=state.challenge,
    )


def _dump_undone(item: Event | Seat) -> Json:
    return dump_struct(SeatJson.of(item)) if isinstance(item, Seat) else dump_event(item)


def _load_undone(item: Json, rules: Rules) -> Event | Seat:
    return validate(item, SeatJson).load() if "name" in item else load_event(item, rules)
