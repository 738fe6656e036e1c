"""The host's session: the one judge of a shared table, with the server that its guests reach it by."""

from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

from advisor import AdvisorError, IllegalError
from advisor.game.event_record import Json, NoteJson, dump_struct
from advisor.game.game import Game
from advisor.game.record import dump_game
from advisor.game.validation import validate

from ..session import commands as do
from ..session.inbox import Inbox
from ..store import Store, StoreError, edits
from ..store.saved import Saved
from ..store.settings import Settings
from .addresses import invitations_to, listen
from .page.pages import Pages
from .protocol import CommandMessage, Hello, RefusedError, RemovedError, UpdateMessage, read_command
from .seating import SeatingSession, digest_of
from .server import Connection, Server

NEW_LINK = "The table has a new address, so your friends need this link."


def _without_seed(game: Game) -> Game:
    """Leave out the seed, which until the game is over tells every die that is still to fall."""
    return game if game.over else replace(game, setup=replace(game.setup, seed=""))


class HostSession(SeatingSession):
    def __init__(self, store: Store, saved: Saved, settings: Settings) -> None:
        """Open the table, which listens from now until `close`."""
        assert saved.hosting
        inbox = Inbox()
        hosting, sockets = listen(saved.hosting, is_resumed=saved.row is not None)
        links = list(map(str, invitations_to(hosting, sockets)))
        last_link = saved.hosting.link
        links.sort(key=lambda link: link != last_link)
        self.has_new_link = last_link not in ("", links[0])
        """Whether the table was opened again at another address, so that the guests need its link anew."""
        super().__init__(store, saved, settings, inbox, links)
        self._change(bind=hosting.bind, port=hosting.port, link=links[0])
        self._pages = Pages(self)
        self._server = Server(hosting, sockets, terminals=self, pages=self._pages, post=inbox.put)

    @property
    def reach(self) -> str:
        """A sentence on who can use the link."""
        if self.hosting.url:
            return "It opens in any browser."
        if urlsplit(self.links[0]).hostname in ("127.0.0.1", "localhost", "::1"):
            return "It works only on this machine."
        return "Friends must be on your network."

    def show_next_link(self) -> None:
        """Put another of this machine's addresses in the link."""
        self.links.append(self.links.pop(0))
        self._change(link=self.links[0])

    # Guests in a terminal

    def arrive(self, hello: Hello, connection: Connection) -> None:
        self.seat(hello)
        self.connect(hello.token, connection)
        if missed := self.missed_game(hello):
            saved, seat = missed
            connection.send(dump_struct(UpdateMessage(game=dump_game(saved.game), seat=seat, started=True)))
        self._changed()

    def handle_command(self, hello: Hello, connection: Connection, message: Json) -> None:
        """Carry out a guest's message. One that cannot be read raises, but a refusal is only answered."""
        digest, game = digest_of(hello.token), self.saved.game
        if (seat := self.seat_of(digest)) is None or self.connections.get(digest) is not connection:
            return
        request = validate(message, CommandMessage)
        is_this_game = request.game == game.setup.uuid
        if request.do == "received":
            if is_this_game:
                self.note_result_received(seat)
            return
        command, number = read_command(request, game, seat), request.number
        is_on_time = is_this_game and request.after == len(game.events)
        if number:
            connection.last_command, connection.error = number, ""
        try:
            if is_on_time or (is_this_game and isinstance(command, do.SeatCommand)):
                self.send(command, seat, confirmed=True)
                return
            # With real dice others write out of turn, so a late entry need not be one that was sent twice.
            is_worth_a_word = isinstance(command, do.Undo) or game.setup.has_real_dice
            if is_worth_a_word and request.after < len(game.events):
                raise IllegalError("too late: the game has gone on")
        except AdvisorError as error:
            connection.error = str(error) if number else connection.error
        self._tell_guests()

    def _changed(self) -> None:
        self._tell_guests()  # Before this screen is drawn, so that theirs are drawn meanwhile.
        super()._changed()

    def _tell_guests(self) -> None:
        """Send each guest the game, from which their own session makes their view."""
        saved, presence = self.saved, self.presence
        terminals = {digest: each for digest, each in self.connections.items() if not each.is_page}
        game = dump_game(_without_seed(saved.game)) if terminals else {}
        for digest, connection in terminals.items():
            if (seat := self.seat_of(digest)) is None:
                lost_seat = RefusedError("you no longer have a seat at this table")
                self.connections.pop(digest).refuse(
                    RemovedError() if digest in self.hosting.removed else lost_seat
                )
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
        self._pages.close()
        words, saved = super().close(), self.saved
        if saved.id and not self.hosting.started and self.presence.vacant == self.presence.guests:
            with suppress(StoreError):  # A lobby that nobody came to is no game.
                edits.discard(self.store, saved.id)
        return words
