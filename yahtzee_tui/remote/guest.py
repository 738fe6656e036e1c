"""A guest's copy of the game. The advice and the coach are its own; every change is the host's to make."""

import hmac
import secrets
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count

from msgspec import structs

from advisor import IllegalError
from advisor.game.copies import shared_moves
from advisor.game.event_record import Json, dump_struct
from advisor.game.events import Played, Scored
from advisor.game.game import Game
from advisor.game.seats import as_a_friends, is_default_name
from advisor.progress import Progress, quiet
from advisor.rules.position import Hold, Score

from ..session import commands as do
from ..session.inbox import Inbox
from ..session.permissions import Sender
from ..session.session import Session
from ..session.starting import own_name
from ..session.turn import NO_VERDICT, State
from ..store import Store, StoreError, edits, games
from ..store import settings as preferences
from ..store.saved import Saved
from ..store.settings import Settings
from ..text.names import sentence
from ..view.model import Happening, Presence
from .connection import ConnectionEvent, Dropped, HostConnection, Reconnected
from .invitation import Invitation, read_invitation
from .protocol import CommandMessage, GuestCommand, Hello, RefusedError, RemovedError, Update, dump_command


def _token_for(store: Store, invitation: Invitation) -> str:
    """Return this home's token for a table. It is the same each time, and of no use at any other."""
    settings = preferences.load(store)
    if not settings.guest_key:
        preferences.change(store, settings, guest_key=secrets.token_hex(16))
    return hmac.new(settings.guest_key.encode(), invitation.secret.encode(), "sha256").hexdigest()


def join(
    store: Store,
    settings: Settings,
    text: str,
    name: str | None,
    advice: str | None,
    progress: Progress = quiet,
) -> "GuestSession":
    """Take a seat by the invitation in this text."""
    invitation = read_invitation(text)
    hello = Hello(_token_for(store, invitation), name or own_name(store), advice or "")
    return GuestSession(store, settings, invitation, hello, progress)


class GuestSession(Session):
    def __init__(
        self,
        store: Store,
        settings: Settings,
        invitation: Invitation,
        hello: Hello,
        progress: Progress = quiet,
    ) -> None:
        """Connect, and wait for the host's first update. A `RefusedError` says why none came."""
        self._invitation, self.store = invitation, store
        self._hello = structs.replace(hello, unfinished=games.unfinished_at_table(store, invitation.secret))
        self._numbers, self._pending = count(1), Json()
        """The command that the host has not yet answered, if there is one."""
        self._verdict, self._trouble = NO_VERDICT, ""
        self._is_refused = False
        inbox, first_word = Inbox(), Future[ConnectionEvent]()

        def hear(item: ConnectionEvent) -> None:
            if first_word.done():
                inbox.put(partial(self._receive, item))
            else:
                first_word.set_result(item)

        self._connection = HostConnection(invitation, lambda: self._hello, hear)
        try:
            while not wait([first_word], 0.1).done:
                progress(0)
            if not isinstance(first := first_word.result(), Reconnected):
                self._forget_the_game_if_removed(first)
                raise RefusedError(first)
            self._update = first.update
            super().__init__(store, self._new_game(first.update), settings, inbox)
        except BaseException:
            self._connection.close()
            raise
        self._follow(first.update)

    def _forget_the_game_if_removed(self, refusal: object) -> None:
        """Drop the unfinished copy of a guest who was removed, as it can never be played on."""
        if isinstance(refusal, RemovedError):
            self._is_stored = False
            with suppress(StoreError):
                uuid = games.unfinished_at_table(self.store, self._invitation.secret)
                if (saved := games.with_uuid(self.store, uuid)) and saved.id:
                    edits.discard(self.store, saved.id)

    @property
    def presence(self) -> Presence:
        told = self._update
        return Presence(
            frozenset({told.seat}),
            told.guests,
            told.away,
            told.vacant,
            told.started,
            "",
            self._trouble,
            self._is_refused,
        )

    @property
    def is_waiting(self) -> bool:
        return bool(self._pending)

    def _speaking_for(self, sender: Sender) -> Sender:
        return self._update.seat

    def _belongs_in_store(self) -> bool:
        """Keep no second copy if the host's own history is this very one."""
        return not games.is_hosted_here(self.store, self._invitation.secret)

    def _carry_out(self, command: do.Command) -> None:
        """Coach and hold here, and pass on to the host whatever changes the game."""
        if self._is_refused or self._pending:
            raise IllegalError(self._trouble or "your last move is still on its way")
        if isinstance(command, do.WriteFor) and command.seat == self.game.to_move:
            command = do.Write(*command[1:])  # In their own turn it may be coached, as any move is.
        if isinstance(command, do.SetLevel) or not isinstance(command, do.TurnCommand):
            self._after(command)  # What the host would refuse is refused at once.
            if not isinstance(command, GuestCommand):
                raise IllegalError("only the host can do that")
            self._ask(command)
            return
        before, after = self.saved, self._after(command)
        event = after.saved.game.events[-1] if after.saved.game.events != before.game.events else None
        if not isinstance(event, Played):
            self._become(after)
            if (after.saved.held, after.saved.note) != (before.held, before.note):
                self._tell_hold()
            return
        if before.game.setup.has_real_dice and not isinstance(event, Scored):
            self._verdict = after.verdict
            self._ask(do.Entered(event))
            return
        # Without the seed, the dice in `after` mean nothing. Only the choice is taken from it.
        self._verdict, held = after.verdict, after.saved.held
        move = Score(event.box) if isinstance(event, Scored) else Hold(before.game.kept(held))
        self._ask(do.Decided(held, event.note, move))

    def _tell_hold(self) -> None:
        """Tell the host which dice are held. That needs no answer, so it feels the same on any connection."""
        self._connection.send(dump_command(do.Decided(self.saved.held, self.saved.note), self.game))

    def _ask(self, command: GuestCommand) -> None:
        self._pending = dump_command(command, self.game, next(self._numbers))
        self._connection.send(self._pending)
        self._changed()

    def _receive(self, item: ConnectionEvent) -> None:
        if isinstance(item, RefusedError):
            self._trouble, self._is_refused, self._pending = str(item), True, {}
            self._connection.close()
            self._forget_the_game_if_removed(item)
        elif isinstance(item, Dropped):
            self._trouble = item.why
        elif not self._is_refused:
            try:
                self._follow(item.update if isinstance(item, Reconnected) else item)
            except RefusedError as refusal:
                return self._receive(refusal)
            if isinstance(item, Reconnected):
                self._say_it_again()
            return None
        return self._changed()

    def _say_it_again(self) -> None:
        """Repeat what a cut may have lost. A command names its moment, so none is carried out twice."""
        if self._pending:
            self._connection.send(self._pending)
        elif self.saved.game.dice and self.saved.game.to_move == self._update.seat:
            self._tell_hold()

    def _follow(self, told: Update) -> None:
        """Make this copy agree with the host's update."""
        state, game = self._state, _as_seen_here(told)
        if game.setup.uuid != state.saved.game.setup.uuid:
            if self._update.started and not state.saved.game.over and told.game.events and not told.game.over:
                raise RefusedError("the host has left this game for another; join again to follow")
            state = State(self._new_game(told))
        is_answer = bool(self._pending) and (told.done == self._pending["number"] or game.over)
        if is_answer:
            self._pending = {}
            if told.error:
                self._happened.append(Happening("warning", sentence(told.error)))
        saved = replace(state.saved, game=game, tally=told.tally)
        is_deciding = self._update is not told and game.to_move == told.seat and not is_answer
        if is_deciding and game.events == state.saved.game.events:
            state = replace(state, saved=saved)  # What is held here is newer than the host's word of it.
        else:
            verdict = self._verdict if is_answer else state.verdict
            saved = replace(saved, held=told.held, note=told.note)
            state = State(saved, verdict=verdict, is_hold_left_over=game.events != state.saved.game.events)
        self._update, self._trouble = told, ""
        self._hello = Hello(self._hello.token, unfinished="" if game.over else game.setup.uuid)
        self._become(state)
        if game.over and not self._saver.failure:
            self._connection.send(dump_struct(CommandMessage("received", game.setup.uuid)))

    def _new_game(self, told: Update) -> Saved:
        """Take up the host's game, from the history if it is there. No other game can be overwritten."""
        saved = Saved(_as_seen_here(told), invitation=str(self._invitation))
        stored = None
        if self._belongs_in_store() and (stored := games.with_uuid(self.store, told.game.setup.uuid)):
            # A copy that came from a file has no link, and must be an earlier state of the host's game.
            is_earlier = not stored.hosting and shared_moves(stored.game, told.game) == len(
                stored.game.events
            )
            is_same_dice = stored.game.setup.seed in ("", told.game.setup.seed)
            if not (stored.invitation.endswith(self._invitation.secret) or (is_earlier and is_same_dice)):
                raise RefusedError("the host's game has the id of another game in your history")
            saved = replace(saved, row=stored.row, goals=stored.goals)
        return saved

    def rematch(self) -> Saved | None:
        raise IllegalError("the host starts the next game")

    def close(self) -> str | None:
        self._connection.close()
        return super().close()


def _as_seen_here(told: Update) -> Game:
    """Mark the others' default names, so that their games do not count as this home's player's."""
    names = [
        as_a_friends(seat.name) if at != told.seat and is_default_name(seat.name) else seat.name
        for at, seat in enumerate(told.game.setup.seats)
    ]
    return Saved(told.game).with_names(names).game if len(set(names)) == len(names) else told.game
