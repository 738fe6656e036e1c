import pytest

from tests.support.monkey import monkey


@pytest.mark.parametrize("seed", range(2))
async def test_random_input_breaks_nothing(seed):
    visits = await monkey(seed, 600)
    assert visits.total() == 600
    assert len(visits) >= 8
