import pytest

from tests.support.monkey import monkey
from tests.support.seeds import seeds


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(40, ordinary=2))
async def test_random_input_breaks_nothing(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # It may make a backup, under any name.
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    sent, admitted, checked = await monkey(seed, steps=500)
    assert [event for event, _ in admitted if event in sent] == sent  # A click in the footer adds a key.
    assert len({screen for _, screen in admitted}) >= 5
    assert checked
