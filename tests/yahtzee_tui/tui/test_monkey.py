import pytest

from tests.support.monkey import monkey


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
async def test_random_input_breaks_nothing(seed, thorough):
    steps = 10_000 if thorough else 600
    visits = await monkey(seed, steps)
    assert visits.total() == steps
    assert len(visits) >= 8
