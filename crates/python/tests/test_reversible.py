"""Reversible rules run backwards."""

import pytest

from lifeworks import InputError, Pattern, Universe

CRITTERS = "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0"


@pytest.mark.parametrize("back", [-101, "-101", " -1.01e2"])
def test_forward_and_back_gives_the_start(back):
    start = Pattern("soup:16x16", rule=CRITTERS)
    assert start[101] != start
    assert start[101][back] == start
    assert start[101][back].generation == 0


def test_before_generation_0_only_the_parity_is_kept():
    start = Pattern("soup:16x16", rule=CRITTERS)
    universe = Universe(start).advance(-7)
    assert universe.generation == 1
    assert universe.advance(7).pattern == start


def test_a_rule_that_loses_something_is_refused():
    with pytest.raises(InputError, match="B3/S23 cannot be run backwards"):
        Universe(Pattern("glider")).advance(-1)
