import json
from pathlib import Path

import pytest

from tests.released.program import answers


def assert_still_holds(old, new, where=()):
    """Keys may have been added, and nothing else may have changed."""
    if isinstance(old, dict):
        assert not old.keys() - new.keys(), where
        for key in old:
            assert_still_holds(old[key], new[key], (*where, key))
    elif isinstance(old, list):
        assert len(new) == len(old), where
        for at, pair in enumerate(zip(old, new, strict=True)):
            assert_still_holds(*pair, (*where, at))
    else:
        assert new == pytest.approx(old, abs=1e-6), where


def test_a_program_for_the_first_release_gets_the_same_answers():
    old, new = json.loads(Path(__file__).with_name("answers.json").read_text()), answers()
    assert_still_holds(old, new)
    for name, parameters in old["surface"].items():
        if isinstance(parameters, dict):
            added = new["surface"][name].keys() - parameters.keys()
            assert all(new["surface"][name][each][1] for each in added), f"{name} needs a new argument"
