"""The host's session: the one judge of a shared table, which also decides who sits at it."""

import secrets
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any

from advisor import AdvisorError, IllegalError
from advisor.game import table
from advisor.game.events import Left
from advisor.game.game import Game
from advisor.game.record import Json, NoteJson, dump_game, dump_struct
from advisor.game.seats import ADVICE_LEVELS, MAX_SEATS, check_new_name, is_default_name, person, seated
from advisor.game.validation import validate

from ..session import commands as do
from ..session import starting
from ..session.inbox import Inbox
from ..session.session import Session
from ..session.turn import State
from ..store import Store, StoreError, edits, games
from ..store.saved import Hosting, Saved
from ..store.settings import Settings
from ..view.model import Presence
from .invitation import invitation_to
from .protocol import CommandMessage, Hello, RefusedError, UpdateMessage, read_command
from .server import Connection, Server

_REMOVED = "the host has removed you from the table"


def _digest(token: str) -> str:
    """Return a token's digest, which is all that the host stores of it."""
    return sha256(token.encode()).hexdigest()


def _without_seed(game: Game) -> Game:
    """Leave out the seed, which until the game is over tells every die that is still to fall."""
    return game if game.over else replace(game, setup=replace(game.setup, seed=""))


class HostSession(Session):
    def __init__(self, store: Store, saved: Saved, settings: Settings) -> None:
        """Open the table, which listens from now until `close`."""
        assert saved.hosting
        inbox = Inbox()
        self._connections: dict[str, Connection] = {}
        """The guests who are connected, by the digests of their tokens."""
        self._server = Server(saved.hosting, self, inbox.put)
        self._invitation = str(invitation_to(self._server.hosting))
        super().__init__(store, replace(saved, hosting=self._server.hosting), settings, inbox)

    @property
    def hosting(self) -> Hosting:
        assert self.saved.hosting
        return self.saved.hosting

    @property
    def presence(self) -> Presence:
        game, hosting = self.saved.game, self.hosting
        guests = hosting.guests
        here = frozenset(range(len(game.seats))) - {at for at in guests if not game.seats[at].bot}
        away = frozenset(at for at, token in guests.items() if token not in self._connections)
        vacant = frozenset(at for at, token in guests.items() if not token)
        return Presence(here, frozenset(guests), away, vacant, hosting.started, self._invitation)

    def _change(self, game: Game | None = None, **changes: Any) -> None:
        """Change some fields of the hosting, and perhaps the game with them."""
        hosting = replace(self.hosting, **changes)
        self._become(
            replace(self._state, saved=replace(self.saved, game=game or self.saved.game, hosting=hosting))
        )

    def _seat_of(self, digest: str, saved: Saved | None = None) -> int | None:
        saved = saved or self.saved
        guests = saved.hosting.guests if saved.hosting else {}
        return next((at for at, token in guests.items() if token == digest), None)

    # What the server asks

    def seat(self, hello: Hello) -> None:
        """Give a newcomer a seat, or else refuse them. A token that has one keeps it."""
        digest, game, vacant = _digest(hello.token), self.saved.game, self.presence.vacant
        if digest in self.hosting.removed:
            raise RefusedError(_REMOVED)
        if hello.advice not in ("", *ADVICE_LEVELS):
            raise RefusedError(f"the advice levels are {', '.join(ADVICE_LEVELS)}")
        if self._seat_of(digest) is not None:
            return
        if not hello.name:
            raise RefusedError("you have no seat at this table; join with a name")
        at = min(vacant, default=len(game.seats))
        if not vacant and (self.hosting.started or at == MAX_SEATS):
            raise RefusedError("every seat is taken; the host can add one, under Players")
        unnamed = game.setup.seats[at].name if vacant else starting.guest_name(game.seats, at)
        name = unnamed if is_default_name(hello.name) else hello.name
        guest = person(name, hello.advice or self.hosting.advice)
        check_new_name(guest.name)
        if vacant:
            before = game.setup.seats[at]
            guest = replace(
                guest,
                handicap=before.handicap,
                assisted=guest.assisted or (before.assisted and bool(game.events)),
            )
        seats = seated((*game.setup.seats[:at], guest, *game.setup.seats[at + 1 :]))
        game = Game.replay(replace(game.setup, seats=seats), game.events)
        is_full = self.hosting.starts_when_full and vacant == {at}
        self._change(
            game, guests={**self.hosting.guests, at: digest}, started=self.hosting.started or is_full
        )

    def arrive(self, hello: Hello, connection: Connection) -> None:
        self.seat(hello)
        digest = _digest(hello.token)
        if earlier := self._connections.get(digest):
            earlier.refuse(RefusedError("your seat has been taken from another window"))
        self._connections[digest] = connection
        self._send_missed_result(hello.unfinished, digest, connection)
        self._changed()

    def _send_missed_result(self, uuid: str, digest: str, connection: Connection) -> None:
        """Send a guest the end of their last game, if a rematch has begun while they were away."""
        if not uuid or uuid == self.saved.game.setup.uuid:
            return
        with suppress(StoreError):
            saved = games.with_uuid(self.store, uuid)
            if saved and saved.game.over and (seat := self._seat_of(digest, saved)) is not None:
                connection.send(
                    dump_struct(UpdateMessage(game=dump_game(saved.game), seat=seat, started=True))
                )

    def depart(self, hello: Hello, connection: Connection) -> None:
        if self._connections.get(_digest(hello.token)) is connection:
            del self._connections[_digest(hello.token)]
            self._changed()

    def handle_command(self, hello: Hello, connection: Connection, message: Json) -> None:
        """Carry out a guest's message. One that cannot be read raises, but a refusal is only answered."""
        digest, game = _digest(hello.token), self.saved.game
        if (seat := self._seat_of(digest)) is None or self._connections.get(digest) is not connection:
            return
        request = validate(message, CommandMessage)
        is_this_game = request.game == game.setup.uuid
        if request.do == "received":
            if is_this_game and game.over and seat not in self.hosting.told:
                self._change(told=self.hosting.told | {seat})
            return
        command, number = read_command(request, game, seat), request.number
        is_on_time = is_this_game and request.after == len(game.events)
        if number:
            connection.last_command, connection.error = number, ""
        try:
            if is_on_time or (is_this_game and isinstance(command, do.Rename | do.Leave | do.MoveEntry)):
                self.send(command, seat, confirmed=True)
                return
            if isinstance(command, do.Undo) and request.after < len(game.events):
                raise IllegalError("too late: the game has gone on")
        except AdvisorError as error:
            connection.error = str(error) if number else connection.error
        self._tell_guests()

    # What the host does

    def _carry_out(self, command: do.Command) -> None:
        game, state = self.saved.game, self._state
        if isinstance(command, do.Skip) and game.to_move in self.presence.away and game.dice:
            state = State(replace(self.saved, game=table.before_this_turn(game), held=frozenset()))
        state = self._after(command, state)
        if (count := len(state.saved.game.seats)) < len(game.seats):  # A latecomer has been taken back.
            guests = {at: token for at, token in self.hosting.guests.items() if at < count}
            state = State(replace(state.saved, hosting=replace(self.hosting, guests=guests)))
        self._become(state)

    def start(self) -> None:
        """Leave the lobby, without the seats that nobody has taken."""
        if self.hosting.started:
            return
        if self.presence.vacant == self.presence.guests:
            raise IllegalError("nobody has joined yet")
        self._reseat(
            [at for at in range(len(self.saved.game.seats)) if at not in self.presence.vacant], started=True
        )

    def _reseat(self, order: list[int], **changes: Any) -> None:
        """Keep only these seats, which can be done only before the first roll."""
        setup, guests = self.saved.game.setup, self.hosting.guests
        game = Game.replay(replace(setup, seats=tuple(setup.seats[at] for at in order)))
        self._change(
            game, guests={new: guests[at] for new, at in enumerate(order) if at in guests}, **changes
        )

    def invite(self, seat: int | None = None) -> None:
        """Let whoever next uses the link have a guest's seat, or else a new one."""
        game, presence = self.saved.game, self.presence
        if seat in presence.guests - presence.away:
            raise IllegalError(f"{game.setup.seats[seat].name} is still connected")
        if seat is None:
            seat = len(game.seats)
            game = table.joined(game, person(starting.guest_name(game.seats, seat), self.hosting.advice))
        self._change(game, guests={**self.hosting.guests, seat: ""})

    def remove(self, seat: int) -> None:
        game, hosting = self.saved.game, self.hosting
        if seat not in hosting.guests:
            raise IllegalError("that player is not a guest")
        removed = hosting.removed | {hosting.guests[seat]} - {""}
        if not hosting.started:
            return self._reseat([at for at in range(len(game.seats)) if at != seat], removed=removed)
        if seat not in game.left and game.cards[seat].open and not game.over:
            game = game.play(Left(seat))
        guests = {at: token for at, token in hosting.guests.items() if at != seat}
        self._state = self._state if game.dice else State(replace(self.saved, held=frozenset()))
        return self._change(game, guests=guests, removed=removed)

    def rematch(self) -> Saved | None:
        """Put the next game in this one's place, so that nobody has to join again."""
        before, saved = self.saved.game, starting.rematch(self.saved)
        places = {seat.name: at for at, seat in enumerate(saved.game.seats)}
        names = {before.seats[at].name: token for at, token in self.hosting.guests.items()}
        guests = {places[name]: token for name, token in names.items() if name in places}
        setup = replace(saved.game.setup, seed=secrets.token_hex(16))
        self._become(
            State(
                replace(
                    saved,
                    game=Game.replay(setup),
                    hosting=replace(self.hosting, guests=guests, told=frozenset()),
                )
            )
        )
        return None

    def _changed(self) -> None:
        self._tell_guests()  # Before this screen is drawn, so that theirs are drawn meanwhile.
        super()._changed()

    def _tell_guests(self) -> None:
        """Send each guest the game, from which their own session makes their view."""
        saved, presence = self.saved, self.presence
        game = dump_game(_without_seed(saved.game))
        for digest, connection in list(self._connections.items()):
            if (seat := self._seat_of(digest)) is None:
                why = (
                    _REMOVED if digest in self.hosting.removed else "you no longer have a seat at this table"
                )
                self._connections.pop(digest).refuse(RefusedError(why))
                continue
            update = UpdateMessage(
                game=game,
                seat=seat,
                started=presence.started,
                held=tuple(sorted(saved.held)),
                note=NoteJson.of(saved.note) if seat == saved.game.to_move else NoteJson(),
                tally=dict(saved.tally),
                guests=tuple(sorted(presence.guests)),
                away=tuple(sorted(presence.away)),
                vacant=tuple(sorted(presence.vacant)),
                done=connection.last_command,
                error=connection.error,
            )
            connection.send(dump_struct(update))

    def close(self) -> str | None:
        self._server.close()
        words, saved = super().close(), self.saved
        if saved.id and not self.hosting.started and self.presence.vacant == self.presence.guests:
            with suppress(StoreError):  # A lobby that nobody came to is no game.
                edits.discard(self.store, saved.id)
        return words
