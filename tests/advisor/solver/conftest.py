from contextlib import contextmanager
from math import inf

import pytest

from advisor.solver import kernel


@pytest.fixture
def engine(monkeypatch, caplog):
    """`with engine("numpy")`, or "kernel": every solve runs on that, whatever its size."""

    @contextmanager
    def only(name):
        with monkeypatch.context() as patch, caplog.at_level("INFO", kernel.__name__):
            patch.setattr(
                kernel, "SMALLEST", dict.fromkeys(kernel.SMALLEST, {"kernel": 0, "numpy": inf}[name])
            )
            patch.delenv("NUMBA_DISABLE_JIT", raising=False)
            yield
        assert not caplog.text, "NumPy stood in for the kernel"

    return only
