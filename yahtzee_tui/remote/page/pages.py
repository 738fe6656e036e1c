"""All the pages that are open at a table. Each is drawn anew after every change."""

from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from msgspec import Struct, field, structs

from advisor import AdvisorError
from advisor.game.event_record import Json, dump_struct
from advisor.game.events import Event
from advisor.game.validation import validate

from ...store.saved import Saved
from ...view.outcome import SeatReview, seat_reviews
from .. import limits
from ..protocol import Hello, RemovedError
from ..seating import SeatingSession, digest_of
from ..server import Connection
from . import drawing, layout
from .keys import tap_for
from .visitor import NOTHING, Choosing, Tap, Visitor


class Drawing(Struct):
    """What the host sends to a page."""

    html: str
    title: str
    moment: int
    done: int
    """The number of the last tap that this drawing follows."""
    is_own_turn: bool = False
    is_final: bool = False
    """Whether the page has all that it needs, even if the host now leaves."""
    say: list[str] = field(default_factory=list)
    """What has happened since the last drawing, for a screen reader."""
    remember: Json = field(default_factory=dict)
    """What the page is to add to its next greeting."""
    answer: Tap | None = None
    """A tap that the page is to send back once it shows this."""


class _ClosedError(Exception):
    """The table has closed, so its review is no longer wanted."""


class Pages:
    def __init__(self, table: SeatingSession) -> None:
        self._table = table
        self._visitors: dict[Connection, Visitor] = {}
        self._told: dict[Connection, int] = {}
        """How many of the table's happenings each page has had."""
        self._goals: dict[str, limits.RateLimiter] = defaultdict(partial(limits.RateLimiter, *limits.GOALS))
        self._reviews: dict[tuple[str, tuple[Event, ...]], Future[tuple[SeatReview, ...]]] = {}
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="review")
        self._thread.submit(drawing.compile_templates)
        self._tapped: Connection | None = None
        """The page whose tap is being acted on."""
        self._is_closed = False
        table.watch(self._draw_all)

    def close(self) -> None:
        self._is_closed = True
        self._thread.shutdown(wait=False, cancel_futures=True)

    # What the server asks

    def arrive(self, hello: Hello, connection: Connection) -> None:
        table, digest = self._table, digest_of(hello.token)
        if digest in table.hosting.removed:
            raise RemovedError
        table.connect(hello.token, connection)
        self._visitors[connection] = visitor = Visitor(table, hello, self._goals)
        self._told[connection] = len(visitor.view.happened)
        if hello.watching:
            visitor.handle(Tap("watch"))
        table.tell_of_a_change()

    def depart(self, hello: Hello, connection: Connection) -> None:
        self._visitors.pop(connection, None)
        self._told.pop(connection, None)
        self._table.depart(hello, connection)

    def handle_command(self, hello: Hello, connection: Connection, message: Json) -> None:
        tap, visitor = validate(message, Tap), self._visitors.get(connection)
        if visitor is None or self._table.connections.get(visitor.digest) is not connection:
            return
        if tap.do == "key":
            tap = structs.replace(tap_for(tap.value, visitor) or Tap(NOTHING), number=tap.number)
        self._handle(connection, tap)

    def _handle(self, connection: Connection, tap: Tap) -> None:
        """Act on a tap. Its page is drawn once, when all that the tap does is done."""
        if visitor := self._visitors.get(connection):
            self._tapped = connection
            try:
                visitor.handle(tap)
            finally:
                self._tapped = None
            self._draw(connection, visitor)

    # Drawing

    def _draw_all(self) -> None:
        for connection, visitor in list(self._visitors.items()):
            visitor.follow_the_table()
            if connection is not self._tapped:
                self._draw(connection, visitor)

    def _draw(self, connection: Connection, visitor: Visitor) -> None:
        table = self._table
        if visitor.digest in table.hosting.removed:
            return connection.refuse(RemovedError())
        if visitor.waiting and visitor.waiting[0] not in table.solves:
            table.inbox.put(partial(self._handle, connection, visitor.waiting[1]))
            visitor.waiting = None
        if visitor.claimed_seat in table.presence.vacant:
            table.inbox.put(partial(self._handle, connection, Tap("take_claimed")))
        try:
            message = self._drawing(visitor)
        except AdvisorError:  # The open panel was for a state of the game that is gone.
            visitor.panel, visitor.choosing = "", Choosing()
            message = self._drawing(visitor)
        happened = visitor.view.happened
        if not visitor.is_at_the_door:
            message.say = [each.text for each in happened[self._told[connection] :]]
        self._told[connection] = len(happened)
        return connection.send(dump_struct(message))

    def _drawing(self, visitor: Visitor) -> Drawing:
        table, view, seat = self._table, visitor.view, visitor.seat
        uuid = (visitor.last_game[0] if visitor.last_game else table.saved).game.setup.uuid
        has_seen_the_result = view.is_over and not visitor.last_game
        message = Drawing("", layout.tab_title(view), view.moment, visitor.taps_done, view.is_own_turn)
        message.remember = {
            "watching": visitor.digest in table.watchers,
            "unfinished": "" if has_seen_the_result else uuid,
        }
        if visitor.is_at_the_door or not (visitor.last_game or (view.is_over and visitor.panel == "result")):
            message.html = drawing.draw_table(visitor)
            return message
        saved, own_seat = visitor.last_game or (table.saved, seat)
        reviews = None if own_seat is None else self._reviews_of(saved)
        is_pending = reviews is not None and not reviews.done()
        review = reviews.result()[own_seat] if reviews and own_seat is not None and not is_pending else None
        message.html = drawing.draw_result(visitor, saved, own_seat, review, is_pending)
        message.is_final = has_seen_the_result
        if has_seen_the_result and not is_pending and seat in table.saved.awaiting_the_result:
            message.answer = Tap("received", uuid)
        return message

    def _reviews_of(self, saved: Saved) -> Future[tuple[SeatReview, ...]] | None:
        """Review a game once for all the pages, unless it has no moves or would take a long solve."""
        game = saved.game
        if not (game.has_rolls and self._table.has_quick_advice):
            return None
        if (key := (game.setup.uuid, game.events)) not in self._reviews:
            self._reviews[key] = future = self._thread.submit(seat_reviews, game, self._stop_if_closed)
            future.add_done_callback(lambda _: self._table.inbox.put(self._draw_all))
        return self._reviews[key]

    def _stop_if_closed(self, _share: float) -> None:
        if self._is_closed:
            raise _ClosedError
