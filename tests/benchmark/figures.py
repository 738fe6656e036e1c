"""A measured figure, and ways of taking one."""

import multiprocessing
import os
import shutil
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from typing import NamedTuple

from advisor.solver import cache
from tests.support.program import YAHTZEE


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    beside: str = ""

    @property
    def met(self):
        if self.at_least is not None:
            return self.value >= self.at_least
        return self.value <= self.at_most

    def __str__(self):
        aim = f"≥ {self.at_least:g}" if self.at_least is not None else f"≤ {self.at_most:g}"
        verdict = "" if self.met else "MISSED"
        return f"{self.what:<46}{self.value:>7.3g} {self.unit:<3}{aim:<7}{verdict:<7}{self.beside}".rstrip()


class Run(NamedTuple):
    seconds: float
    megabytes: float
    out: str


def spread(values, unit="s"):
    return f"{median(values):.3g} {unit} ({min(values):.3g} to {max(values):.3g})"


def seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def afresh(function, *arguments):
    """In a new process, which remembers no earlier solve."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def print_figures(group):
    for figure in group():
        print(figure, flush=True)


def command(words, cold=False):
    """The whole `yahtzee` process, from start to exit."""
    if cold:
        shutil.rmtree(cache.folder(), ignore_errors=True)
    start = time.perf_counter()
    with subprocess.Popen([*YAHTZEE, *words.split()], stdout=subprocess.PIPE, text=True) as process:
        out = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, words
    return Run(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6, out)
