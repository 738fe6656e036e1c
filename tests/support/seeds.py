"""Seeds for the random tests. Each is a test of its own, so that xdist can share them out."""

import pytest


def seeds(count, ordinary):
    """The first few run among the slow tests, and the rest only with `--thorough`."""
    return [pytest.param(seed, marks=[pytest.mark.thorough] * (seed >= ordinary)) for seed in range(count)]
