"""Who sits at a shared table: the lobby, guests who come and go, and the rematch."""

import secrets
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any

from advisor import IllegalError
from advisor.game import table
from advisor.game.events import NO_NOTE, Left
from advisor.game.game import Game
from advisor.game.seats import ADVICE_LEVELS, MAX_SEATS, check_new_name, is_default_name, person, seated

from ..session import commands as do
from ..session import starting
from ..session.inbox import Inbox
from ..session.session import Session
from ..session.turn import State
from ..store import Store, StoreError, games
from ..store.saved import Hosting, Saved
from ..store.settings import Settings
from ..view.model import Happening, Presence
from . import limits
from .protocol import Hello, RefusedError, RemovedError
from .server import Connection


def digest_of(token: str) -> str:
    """Return a token's digest, which is all that the host stores of it."""
    return sha256(token.encode()).hexdigest()


class SeatingSession(Session):
    """The session of a table that has guests, whatever they play on."""

    def __init__(
        self, store: Store, saved: Saved, settings: Settings, inbox: Inbox, links: list[str]
    ) -> None:
        self.links = links
        """The links that lead to the table. The first is the one on show."""
        self.connections: dict[str, Connection] = {}
        """Everyone who is connected, by the digests of their tokens."""
        self.watchers: set[str] = set()
        super().__init__(store, saved, settings, inbox)

    @property
    def hosting(self) -> Hosting:
        assert self.saved.hosting
        return self.saved.hosting

    @property
    def presence(self) -> Presence:
        game, hosting = self.saved.game, self.hosting
        guests = hosting.guests
        here = frozenset(range(len(game.seats))) - {at for at in guests if not game.seats[at].bot}
        away = frozenset(at for at, token in guests.items() if token not in self.connections)
        vacant = frozenset(at for at, token in guests.items() if not token)
        return Presence(
            here, frozenset(guests), away, vacant, hosting.started, self.links[0], watchers=len(self.watchers)
        )

    def _change(self, game: Game | None = None, **changes: Any) -> None:
        """Change some fields of the hosting, and perhaps the game with them."""
        hosting = replace(self.hosting, **changes)
        self._become(
            replace(self._state, saved=replace(self.saved, game=game or self.saved.game, hosting=hosting))
        )

    def seat_of(self, digest: str, saved: Saved | None = None) -> int | None:
        saved = saved or self.saved
        guests = saved.hosting.guests if saved.hosting else {}
        return next((at for at, token in guests.items() if token == digest), None)

    # Guests

    @property
    def has_room(self) -> bool:
        return bool(self.presence.vacant) or not (self.hosting.started or len(self.game.seats) == MAX_SEATS)

    def seat(self, hello: Hello, wanted: int | None = None) -> None:
        """Give a newcomer the seat that they want or else the first free one. A token keeps its seat."""
        digest, game, vacant = digest_of(hello.token), self.saved.game, self.presence.vacant
        if digest in self.hosting.removed:
            raise RemovedError
        if hello.advice not in ("", *ADVICE_LEVELS):
            raise RefusedError(f"the advice levels are {', '.join(ADVICE_LEVELS)}")
        if self.seat_of(digest) is not None:
            return
        if not hello.name:
            raise RefusedError("you have no seat at this table; join with a name")
        if not self.has_room:
            raise RefusedError("every seat is taken; the host can add one, or you can watch in a browser")
        at = wanted if wanted is not None and wanted in vacant else min(vacant, default=len(game.seats))
        self.watchers.discard(digest)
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

    def connect(self, token: str, connection: Connection) -> None:
        if earlier := self.connections.get(digest_of(token)):
            earlier.refuse(RefusedError("you have opened this table in another window"))
        self.connections[digest_of(token)] = connection

    def depart(self, hello: Hello, connection: Connection) -> None:
        if self.connections.get(digest := digest_of(hello.token)) is connection:
            del self.connections[digest]
            self.watchers.discard(digest)
            self._changed()

    def let_watch(self, digest: str) -> None:
        if digest not in self.watchers and len(self.watchers) >= limits.WATCHERS:
            raise IllegalError(f"{limits.WATCHERS} people are watching, which is all that a table takes")
        self.watchers.add(digest)
        self.tell_host("Someone with the link is watching.")

    def tell_of_a_change(self) -> None:
        self._changed()

    def tell_host(self, text: str) -> None:
        self._happened.append(Happening("notice", text))
        self._changed()

    def missed_game(self, hello: Hello) -> tuple[Saved, int] | None:
        """Return a guest's last game and their seat in it, if a rematch has begun while they were away."""
        if hello.unfinished and hello.unfinished != self.game.setup.uuid:
            with suppress(StoreError):
                saved = games.with_uuid(self.store, hello.unfinished)
                if (
                    saved
                    and saved.game.over
                    and saved.hosting
                    and saved.hosting.secret == self.hosting.secret
                ):
                    seat = self.seat_of(digest_of(hello.token), saved)
                    return None if seat is None else (saved, seat)
        return None

    def note_result_received(self, seat: int) -> None:
        if self.game.over and seat not in self.hosting.told:
            self._change(told=self.hosting.told | {seat})

    # What the host does

    def _carry_out(self, command: do.Command) -> None:
        game, state = self.saved.game, self._after(command)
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
        if not hosting.started and len(game.seats) == 1:
            unnamed = person(starting.guest_name((), 0), hosting.advice)
            return self._change(game.with_seat(0, unnamed), guests={0: ""}, removed=removed)
        if not hosting.started:
            return self._reseat([at for at in range(len(game.seats)) if at != seat], removed=removed)
        if seat not in game.left and game.cards[seat].open and not game.over:
            game = game.play(Left(seat))
        guests = {at: token for at, token in hosting.guests.items() if at != seat}
        if game.to_move != self.game.to_move:
            self._state = State(replace(self.saved, held=frozenset(), note=NO_NOTE))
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
