"""The pars that a player is learning by heart."""

from contextlib import suppress
from typing import NamedTuple

from advisor.bots.pocket.pages import PARS, course_name, pocket_page
from advisor.rules.boxes import Box
from advisor.rules.rule_sets import Rules

from . import learning
from .database import Store, StoreError, UnreadableError, parsing
from .deck import rescheduled


class Par(NamedTuple):
    rules: Rules
    box: Box
    is_new: bool = False
    """Whether it has never been asked. Someone who was placed beyond the pars has not even seen it."""

    @property
    def value(self) -> int:
        return pocket_page(self.rules).par(self.box, self.rules)


def _prefix(rules: Rules) -> str:
    return f"par/{course_name(rules)}/"


def due(store: Store, name: str, rules: Rules, until: float) -> list[Par]:
    """Return the pars that are due, once their step is learnt. Those that were asked before come first."""
    if PARS not in learning.learnt(store, name, rules):
        return []
    times = {}
    with suppress(StoreError), store.reading() as db:
        for box, value in learning.read(db, name, _prefix(rules)).items():
            with suppress(UnreadableError), parsing("a par's schedule"):
                times[box] = float(value["due"])
    waiting = (box for box in rules.boxes if times.get(box.name, 0) <= until)
    return [
        Par(rules, box, box.name not in times)
        for box in sorted(waiting, key=lambda box: times.get(box.name, until + 1))
    ]


def answered(store: Store, name: str, par: Par, right: bool, now: float) -> None:
    with store.writing() as db:
        before = learning.read(db, name, _prefix(par.rules)).get(par.box.name)
        memory, returns = rescheduled(before.get("memory") if isinstance(before, dict) else None, right, now)
        learning.write(db, name, _prefix(par.rules), {par.box.name: {"memory": memory, "due": returns}})
