import pytest

from tests.support import shared_cache
from tests.support.tables import Process


@pytest.fixture
def start(tmp_path):
    """Starts the real program from the home of this name. Whatever is left running is killed."""
    started = []

    def start(who, *words, **how):
        if not (tmp_path / who).exists():
            shared_cache.copy_to(tmp_path / who / "cache")
        started.append(Process(tmp_path / who, *words, **how))
        return started[-1]

    yield start
    for each in started:
        each.kill()
