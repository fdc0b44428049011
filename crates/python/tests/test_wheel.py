"""What each wheel must hold and do. The release workflow also runs these on free-threaded Python."""

import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata

import pytest

from lifeworks import Board, Pattern, Universe

THREADS = 4


def at_once(work):
    start = threading.Barrier(THREADS)

    def run(number):
        start.wait()
        return work(number)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("LICENSE-APACHE", "Apache License"),
        ("LICENSE-MIT", "Permission is hereby granted"),
        ("THIRD-PARTY.txt", "Bitstream Vera"),
        ("THIRD-PARTY.txt", "Lucide Contributors"),
        ("THIRD-PARTY.txt", "Lua.org, PUC-Rio"),
        ("THIRD-PARTY.txt", "May you do good and not evil"),
        ("THIRD-PARTY.txt", "PyO3 Project"),
        ("THIRD-PARTY.txt", "Mozilla Public License"),
    ],
)
def test_it_carries_its_notices(file, words):
    wheel = metadata.distribution("lifeworks")
    assert file in wheel.metadata.get_all("License-File")
    assert words in wheel.read_text(f"licenses/{file}")


def test_it_does_not_turn_the_gil_on():
    assert not sysconfig.get_config_var("Py_GIL_DISABLED") or not sys._is_gil_enabled()


def test_threads_share_a_pattern():
    start = Pattern("r-pentomino")
    seen = at_once(lambda _: (start[1103].population, start.to_text(), hash(start)))
    assert seen == [(116, start.to_text(), hash(start))] * THREADS


def test_threads_take_turns_at_a_universe():
    start = Pattern("acorn")
    universe = Universe(start)
    seen = at_once(lambda _: [universe.advance().pattern for _ in range(25)])
    assert universe.generation == 25 * THREADS
    assert all(pattern == start[pattern.generation] for patterns in seen for pattern in patterns)


def test_threads_write_to_one_board():
    board = Board(500, THREADS)

    def fill(y):
        for x in range(500):
            board.set(x, y)
            assert board.get(x, y)

    at_once(fill)
    assert board.population == 500 * THREADS
