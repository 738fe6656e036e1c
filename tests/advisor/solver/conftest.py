from contextlib import contextmanager
from math import inf

import pytest

from advisor.solver import kernel


@pytest.fixture
def engine(monkeypatch):
    """`with engine("numpy")`, or "kernel": every solve runs on that, whatever its size."""

    @contextmanager
    def only(name):
        before = set(kernel.loaded)
        kernel.loaded.clear()
        with monkeypatch.context() as patch:
            patch.setattr(kernel, "LONG", {"kernel": 0, "numpy": inf}[name])
            try:
                yield
                assert bool(kernel.loaded) == (name == "kernel")
            finally:
                kernel.loaded.update(before)

    return only
