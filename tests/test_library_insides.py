"""The private parts of Textual and Numba that three files rely on, for want of a public way.

If one of these fails after an upgrade, the file that it names must follow the library.
"""

import asyncio
import inspect
import sys

import pytest
from textual.app import App

from yahtzee_tui.tui.order import _is_busy


async def test_order_py_can_tell_whether_a_node_has_a_message_in_hand():
    app, started, release = App(), asyncio.Event(), asyncio.Event()

    async def handler():
        started.set()
        await release.wait()

    async with app.run_test() as pilot:
        await pilot.pause()
        assert not _is_busy(app.screen), "an idle node no longer waits on `_message_queue.ready_event`"
        app.screen.call_later(handler)
        await started.wait()
        is_busy = _is_busy(app.screen)
        release.set()
        assert is_busy, "a node that is handling a message looks idle"


@pytest.mark.skipif(sys.platform == "win32", reason="the driver is for POSIX")
@pytest.mark.parametrize(
    "name",
    [
        "_sigtstp_application",
        "_sigcont_application",
        "_must_signal_resume",
        "_enable_bracketed_paste",
        "_key_thread",
        "_file",
        "run_input_thread",
    ],
)
def test_textuals_driver_still_uses_what_driver_py_overrides(name):
    from textual.drivers.linux_driver import LinuxDriver

    assert f"self.{name}" in inspect.getsource(LinuxDriver)


def test_numba_takes_its_cache_folder_from_the_settings_that_compiling_py_swaps(tmp_path):
    numba = pytest.importorskip("numba")
    from advisor.solver.kernel.compiling import _cached_in

    def twice(number):
        return 2 * number

    before = numba.config.CACHE_DIR
    with _cached_in(tmp_path):
        compiled = numba.njit(cache=True)(twice)
    assert compiled.stats.cache_path.startswith(str(tmp_path))
    assert before == numba.config.CACHE_DIR
