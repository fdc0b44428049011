"""Many small boards at once."""

import signal
import threading

import numpy as np
import pytest

from lifeworks import InputError, LimitError, Pattern, step


def by_numpy(boards, wrap):
    padded = np.pad(boards, [(0, 0), (1, 1), (1, 1)], "wrap" if wrap else "constant")
    block = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (1, 2)).sum((3, 4))
    return ((block == 3) | (block - boards == 3)).astype(np.uint8)


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("shape", [(3000, 32, 32), (5, 7, 130), (4, 1, 1), (0, 3, 3)])
def test_boards_and_populations_are_numpys(shape, wrap):
    history = [np.random.default_rng(1).integers(2, size=shape, dtype=np.uint8)]
    start = history[0].copy()
    for _ in range(6):
        history.append(by_numpy(history[-1], wrap))
    later, populations = step(start, "Life", 6, wrap=wrap, populations=True)
    assert np.array_equal(later, history[-1])
    assert np.array_equal(populations, np.stack([boards.sum((1, 2)) for boards in history], axis=1))
    assert np.array_equal(start, history[0])


@pytest.mark.parametrize(
    "rule", ["345/2/4", "B2/S34H", "B2-a/S12", "R3,C0,M1,S10..20,B9..14,NM", "WireWorld"]
)
@pytest.mark.parametrize("grid", ["T", "P"])
def test_a_board_is_a_bounded_grid(rule, grid):
    bounded = f"{rule}:{grid}20,16"
    board = np.random.default_rng(2).integers(Pattern(rule=rule).rule.states, size=(16, 20))
    expected = Pattern.from_array(board, rule=bounded, at=(-10, -8))[5].to_array()
    assert np.array_equal(step(board, rule, 5, wrap=grid == "T"), expected)


def test_the_shape_and_the_type_are_kept():
    boards = np.random.default_rng(3).integers(2, size=(2, 3, 9, 8), dtype=np.uint8)
    expected = by_numpy(boards.reshape(6, 9, 8), False).reshape(boards.shape)
    for dtype in bool, np.int8, np.int64, np.float32:
        later, populations = step(boards.astype(dtype), populations=True)
        assert (later.dtype, populations.shape) == (dtype, (2, 3, 2))
        assert np.array_equal(later, expected)
    assert np.array_equal(step(boards.swapaxes(2, 3)[:, ::2]), expected.swapaxes(2, 3)[:, ::2])
    assert np.array_equal(step(boards, generations=0), boards)
    assert step([[True]], "23/3/3").tolist() == [[2]]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([1, 0],), "shape"),
        ((np.zeros((2, 0, 3)),), "shape"),
        (([[0.5]],), "whole numbers"),
        (([[256]],), "whole numbers"),
        (([[2]],), "state 2"),
        (([[1]], "Life:T1,1"), "grid"),
        (([[1]], "Life", -1), "backwards"),
    ],
)
def test_mistakes_are_named(arguments, words):
    with pytest.raises(InputError, match=words):
        step(*arguments)


def test_too_many_populations_are_refused():
    with pytest.raises(LimitError, match="limit"):
        step([[1]], generations=10**12, populations=True)


def test_ctrl_c_stops_it():
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        step(np.ones((500, 32, 32), bool), generations=10**15)
