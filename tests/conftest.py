import io
import json
import shutil
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from advisor.advice.outlook import prepare_reasons
from advisor.solver import cache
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
    parser.addoption("--thorough", action="store_true", help="run the random fault tests at full length")


@pytest.fixture
def thorough(request):
    return request.config.getoption("--thorough")


@pytest.fixture(scope="session")
def solved_cache(tmp_path_factory):
    """Each classic rule set is solved once, from nothing, for the whole run."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("YAHTZEE_HOME", str(tmp_path_factory.mktemp("solved")))
        for rules in CLASSIC.values():
            prepare_reasons(rules)
        return cache.folder()


@pytest.fixture(autouse=True)
def home(solved_cache, tmp_path, monkeypatch):
    monkeypatch.setenv("YAHTZEE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture
def warm_home(home, solved_cache):
    """For other processes, which do not share this one's tables."""
    shutil.copytree(solved_cache, home / "cache")
    return home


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
