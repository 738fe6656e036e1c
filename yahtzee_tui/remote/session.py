"""What the two ends of a shared table have in common."""

from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

from ..session.session import Session
from ..store import Store
from ..store.saved import Saved
from ..store.settings import Settings

Item = TypeVar("Item")


class Inbox(Generic[Item]):
    """What the network's thread has for the interface's."""

    def __init__(self) -> None:
        self._items: SimpleQueue[Item | None] = SimpleQueue()
        self.wake: Callable[[], object] = lambda: None
        """Called on the network's thread when something has come, for an interface that cannot wait."""

    def put(self, item: Item | None) -> None:
        """None only ends a wait."""
        self._items.put(item)
        self.wake()

    def get(self, seconds: float) -> Item | None:
        try:
            return self._items.get(seconds > 0, seconds)
        except Empty:
            return None

    def __bool__(self) -> bool:
        return not self._items.empty()


class SharedSession(Session, Generic[Item]):
    def __init__(self, store: Store, saved: Saved, settings: Settings, inbox: Inbox[Item]) -> None:
        self.inbox = inbox
        super().__init__(store, saved, settings)

    def take_in(self, seconds: float = 0) -> None:
        """Deal with one thing that has come, if one does within this time."""
        if (item := self.inbox.get(seconds)) is not None:
            self._receive(item)

    def _receive(self, item: Item) -> None:
        raise NotImplementedError

    @property
    def is_waiting(self) -> bool:
        """Whether a command from this keyboard is still on its way, so that the next must wait."""
        return False
