"""NumPy arrays and lists of coordinates."""

import numpy as np
import pytest

from lifeworks import InputError, LimitError, Pattern

MANY_STATES = "/2/256"


@pytest.mark.parametrize("shape", [(1, 1), (3, 200), (130, 64), (257, 333)])
def test_arrays_and_coordinates_agree_with_numpy(shape):
    random = np.random.default_rng(1)
    array = random.integers(1, 256, shape) * (random.random(shape) < 0.7)
    pattern = Pattern.from_array(array, rule=MANY_STATES, at=(-7, 21))
    assert np.array_equal(
        pattern.to_array((-10, 20, shape[1] + 6, shape[0] + 2)), np.pad(array, [(1, 1), (3, 3)])
    )
    ys, xs = np.nonzero(array)
    listed = np.column_stack([xs - 7, ys + 21, array[ys, xs]])
    assert np.array_equal(pattern.to_coordinates(), listed)
    assert Pattern.from_coordinates(listed, rule=MANY_STATES) == pattern


def test_any_layout_and_type_of_array_is_read():
    array = np.random.default_rng(2).integers(2, size=(40, 70), dtype=np.uint8)
    for view in (
        array.T,
        array[::2, ::-3],
        np.asfortranarray(array),
        array == 1,
        array * 1.0,
        array.astype(">i4"),
    ):
        assert Pattern.from_array(view) == Pattern.from_coordinates(np.argwhere(view)[:, ::-1])


def test_an_array_fills_a_torus_and_keeps_its_shape():
    array = np.random.default_rng(3).integers(2, size=(21, 32))
    around = sum(np.roll(array, (dy, dx), (0, 1)) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
    later = Pattern.from_array(array, rule="B3/S23:T32,21")[1]
    assert np.array_equal(later, (around == 3) | (around == 4) & (array == 1))


def test_nothing_goes_in_and_comes_out():
    assert Pattern.from_array(np.zeros((0, 5))) == Pattern.from_coordinates([]) == Pattern()
    assert (Pattern().to_array().shape, Pattern().to_coordinates().shape) == ((0, 0), (0, 2))


def test_far_cells_are_exact():
    ends = [[2**63 - 2, -(2**63)], [2**63 - 1, -(2**63)]]
    assert Pattern.from_coordinates(ends).to_coordinates().tolist() == ends
    assert Pattern("glider")(2**200, 0).to_array().tolist() == Pattern("glider").to_array().tolist()
    assert Pattern("spacefiller")[2**80].to_array((10**9, 0, 64, 64)).sum() == 64 * 64 / 2


def test_the_later_of_two_states_holds():
    pattern = Pattern.from_coordinates([(0, 0, 1), (0, 0, 2), (5, 0, 1), (5, 0, 0)], rule=MANY_STATES)
    assert pattern.to_coordinates().tolist() == [[0, 0, 2]]


@pytest.mark.parametrize(
    "array",
    [
        [[0.5]],
        [[-1]],
        [[256]],
        [[np.nan]],
        [[np.inf]],
        [["o"]],
        [[2]],
        [1, 0],
        np.ma.masked_equal([[1, 0]], 1),
    ],
)
def test_arrays_that_are_not_states_are_refused(array):
    with pytest.raises(InputError):
        Pattern.from_array(array)


@pytest.mark.parametrize(
    "cells",
    [[1, 2], [(0.5, 0)], [(2**63, -1)], [(2**70, 0)], [(0, 0, 257)], [(0, 0, 2)], [(0, 0), (1, 1, 1)]],
)
def test_lists_that_are_not_cells_are_refused(cells):
    with pytest.raises(InputError):
        Pattern.from_coordinates(cells)


def test_what_is_too_large_is_refused():
    stream = Pattern("gosper-gun")[10**30]
    for expand in (
        stream.to_array,
        stream.to_coordinates,
        stream.to_text,
        Pattern("block")(2**63, 0).to_coordinates,
    ):
        with pytest.raises(LimitError):
            expand()
