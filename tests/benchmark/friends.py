"""A shared table on loopback, with the real program in a pseudo-terminal at each screen."""

import re
import select
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from advisor.solver import cache
from tests.benchmark.figures import Figure, spread
from tests.support.tables import Relay
from tests.support.terminal import Terminal

_NAMES = ["Ana", "Ben", "Cy", "Di", "Ed", "Fi", "Gil", "Hal"]
_ROUNDS = 2
_QUIET = 0.6
"""In seconds. It is longer than the slow network takes there and back."""


def _sit(stack, words):
    """Each screen has a home of its own, and all share the solved tables."""
    home = stack.enter_context(TemporaryDirectory())
    Path(home, "cache").symlink_to(cache.folder())
    return stack.enter_context(Terminal(words, YAHTZEE_HOME=home, COLORTERM="truecolor"))


def _table(stack, own, guests, delay=0):
    """The screen of each seat."""
    host = _sit(stack, f"host --bind 127.0.0.1 --port 0 --players {','.join(own)} --guests {len(guests)}")
    host.until(lambda: re.search(r"http://\S+", host.text))
    link = re.search(r"http://[\d.]+:(\d+)/[0-9a-f]+", host.text)
    invitation = stack.enter_context(Relay(int(link[1]), delay=delay)).link(link[0]) if delay else link[0]
    screens = [host] * len(own)
    for name in guests:
        screens.append(_sit(stack, f"join {invitation} --name {name}"))
        screens[-1].see(name)
    for screen in screens:
        screen.see("rolls left")
    return screens


def _settle(screens):
    """Until every table has worked out its chances of winning."""
    while True:
        time.sleep(_QUIET / 4)
        drew = [screen.read(0) for screen in screens]
        if not any(drew) and not any(re.search("solving|updating", screen.text) for screen in screens):
            return


def _to_every_screen(mover, key, screens, part):
    """The milliseconds until this part of each screen has changed. The screens are read only afterwards."""
    before = {screen: part(screen.text) for screen in screens}
    arrivals, start = [], time.perf_counter()
    mover.send(key)
    while ready := select.select(screens, [], [], _QUIET)[0]:
        now = time.perf_counter()
        arrivals += [(now, screen, screen.take()) for screen in ready]
    changed = {}
    for now, screen, chunk in arrivals:
        screen.output += chunk
        if screen not in changed and part(screen.text) != before[screen]:
            changed[screen] = now - start
    return 1000 * max(changed[screen] for screen in screens)


def _times(seats, timed, only_the_movers=False):
    """For each of these seats' turns, the times of a hold and of a score."""
    screens, holds, scores = list(dict.fromkeys(seats)), [], []
    for seat, mover in list(enumerate(seats)) * _ROUNDS:
        _settle(screens)
        mover.send(" ")
        mover.see("[1]")
        _settle(screens)
        watched = [mover] if only_the_movers else screens
        hold = _to_every_screen(mover, "1", watched, lambda text: " held " in text)
        _settle(screens)
        score = _to_every_screen(mover, "\r", screens, lambda text: text[:20])
        if seat in timed:
            holds.append(hold)
            scores.append(score)
    return holds, scores


def friends():
    with ExitStack() as stack:
        local = _times([_sit(stack, f"play --players {','.join(_NAMES)}")] * len(_NAMES), range(8))
    for guests in (2, 7):
        with ExitStack() as stack:
            shared = _times(_table(stack, _NAMES[:-guests], _NAMES[-guests:]), range(8 - guests, 8))
        for move, here, there in zip(("hold", "score"), local, shared, strict=True):
            what = f"a guest's {move} on {guests + 1} screens, less a local one"
            beside = f"{spread(there, 'ms')}; local {spread(here, 'ms')}"
            yield Figure(what, median(there) - median(here), "ms", 50, beside=beside)
    with ExitStack() as stack:
        holds, _ = _times(_table(stack, ["Ana"], ["Ben", "Cy"], delay=0.2), (1, 2), only_the_movers=True)
    what = "a hold with 200 ms of delay / a local one"
    yield Figure(what, median(holds) / median(local[0]), "×", 1.5, beside=spread(holds, "ms"))
