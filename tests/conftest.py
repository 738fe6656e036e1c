import gc
import io
import json
import sys
from collections import defaultdict
from functools import partial
from typing import NamedTuple
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from advisor.advice.outlook import prepare_reasons
from advisor.solver import cache
from tests.support import shared_cache
from tests.support.games import CLASSIC
from yahtzee_tui import cli
from yahtzee_tui.store import Store

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--thorough", action="store_true", help="add the tests marked thorough, and lengthen the random ones"
    )


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("thorough")])
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


def pytest_collection_finish():
    """What is loaded by now lasts for the whole run, so the garbage collector need not search it again."""
    gc.freeze()


@pytest.fixture
def thorough(request):
    return request.config.getoption("--thorough")


def pytest_sessionstart(session):
    """Under xdist this runs before any worker starts, so the workers only read the tables."""
    if not hasattr(session.config, "workerinput"):
        shared_cache.drop_old_folders()
    with patch.object(cache, "folder", shared_cache.folder):
        for rules in CLASSIC.values():
            prepare_reasons(rules)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty home. This process shares the built-in rules' tables with other runs. Others start cold."""
    monkeypatch.setenv("YAHTZEE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(cache, "folder", shared_cache.folder)
    monkeypatch.setattr(cache, "path_of", partial(shared_cache.path_of, tmp_path / "home" / "cache"))
    monkeypatch.setattr(
        "pyperclip.copy", lambda text: None
    )  # The clipboard is that of whoever runs the tests.
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture
def warm_home(home):
    """A home in which other processes find the shared tables."""
    shared_cache.copy_to(home / "cache")
    return home


@pytest.fixture
def cold_cache(home, monkeypatch):
    """An empty cache for this process too, on disk and in memory. Calling it empties the memory again."""
    monkeypatch.setattr(cache, "path_of", lambda key: home / "cache" / shared_cache.file_name(key))
    monkeypatch.setattr(cache, "_memory", defaultdict(cache._memory.default_factory))
    return cache._memory.clear


@pytest.fixture
def store():
    return Store()


@pytest.fixture(params=CLASSIC.values(), ids=CLASSIC)
def rules(request):
    return request.param


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)

    def refused(self, cause):
        """One line that names the cause, and status 2."""
        return self.status == 2 and not self.out and self.err.count("\n") == 1 and cause in self.err


@pytest.fixture
def yahtzee(capsys):
    def run(*arguments):
        words = arguments[0].split() if len(arguments) == 1 else list(arguments)
        try:
            cli.run(words)
            status = 0
        except SystemExit as leaving:
            status = leaving.code
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def plain(yahtzee, monkeypatch):
    def run(options, *lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\r\n" for line in lines)))
        result = yahtzee(f"{options} --plain")
        assert result.status == 0
        return result.out

    return run
