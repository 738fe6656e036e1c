"""How much either end of a table will take from the other."""

import time

UNAUTHENTICATED = 16
"""The most connections that have not shown the secret. A further one pushes the oldest out."""
CONNECTIONS = 64
"""The most connections that have shown the secret."""
SECONDS_TO_SPEAK = 10
"""The time allowed for a request to arrive, and for a guest's first message."""
HEARTBEAT = 10
"""The seconds of silence after which a connection is tested. It then has half as long to answer."""
GUEST_MESSAGE, HOST_MESSAGE = 4_000, 400_000
"""In bytes."""
WATCHERS = 16
GOALS_BEING_SOLVED = 2
"""The most solves for goals that may be under way when a page asks for another."""

# Each of these is a rate a second, and a burst.
COMMANDS = 30, 300
UPDATES = 300, 3000
ARRIVALS = 5, 50
GOALS = 0.05, 3


class RateLimiter:
    """A token bucket."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = float(burst), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._at) * self._rate, self._burst)
        self._at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
