"""Patterns behave as values, and agree with plain sets of cells."""

import operator
import random

import pytest

from lifeworks import Bounds, InputError, LimitError, Pattern, Rule, Universe


def cells(pattern):
    return set(map(tuple, pattern.to_coordinates().tolist()))


def scattered(seed):
    choose = random.Random(seed).randrange
    return {(choose(-30, 30), choose(-20, 20)) for _ in range(800)}


def test_advancing_follows_the_definition_of_life():
    live = scattered(1)
    start = Pattern.from_coordinates(live)
    for _ in range(5):
        near = [(x + dx, y + dy) for x, y in live for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        counts = {cell: 0 for cell in near}
        for cell in near:
            counts[cell] += 1
        live = {cell for cell, count in counts.items() if count == 3 or (count == 4 and cell in live)}
    assert cells(start[5]) == live
    assert (start.generation, start[2][3].generation) == (0, 5)
    for engine in "reference", "tiles", "hashlife", "streamlife":
        assert start.advance(5, engine=engine, threads=1, memory=10**8) == start[5]


@pytest.mark.parametrize("combine", [operator.or_, operator.and_, operator.sub, operator.xor])
def test_algebra_is_that_of_sets(combine):
    a, b = scattered(2), scattered(3)
    assert cells(combine(Pattern.from_coordinates(a), Pattern.from_coordinates(b))) == combine(a, b)


def test_moves_turns_and_slices():
    live = scattered(4)
    p = Pattern.from_coordinates(live)
    assert cells(p(3, -7)) == {(x + 3, y - 7) for x, y in live}
    assert cells(p.rotate()) == {(-y, x) for x, y in live}
    assert p.rotate(-1) == p.rotate(3)
    assert cells(p.flip_left_right()) == {(-x, y) for x, y in live}
    assert cells(p.flip_top_bottom()) == {(x, -y) for x, y in live}
    assert cells(p[-5:9, :3]) == {(x, y) for x, y in live if -5 <= x < 9 and y < 3}
    assert cells(p[-2, 4:]) == {(x, y) for x, y in live if x == -2 and y >= 4}
    assert not p[9:-5, :]
    assert {(x, y) for x in range(-50, 50) for y in range(-40, 40) if p[x, y]} == live


def test_equal_patterns_hash_alike_however_they_were_made():
    glider = Pattern("bo$2bo$3o!")
    assert len({glider(1, 1), glider[4], glider.rotate().rotate(3)(1, 1), glider[8](-1, -1)}) == 1
    assert len({glider, glider(1, 0), glider[1], glider.with_rule("HighLife")}) == 4
    assert glider != "glider"


def test_odd_and_even_generations_differ_under_b0():
    even = Pattern("glider", rule="B03/S23")
    assert even == even.with_generation(2) != even.with_generation(1)
    with pytest.raises(InputError, match="odd and even"):
        even | even[1]


def test_numbers_have_any_size():
    far = Pattern("bo$2bo$3o!")[2**202]
    assert far.bounds == Bounds(2**200, 2**200, 3, 3)
    assert far(-(2**200), -(2**200)) == Pattern("bo$2bo$3o!")
    assert Pattern("gosper-gun")[30 * 10**30].population - Pattern("gosper-gun")[300].population == 5 * (
        10**30 - 10
    )
    assert "about 2^20000" in repr(far(2**20000, 0))


def test_comments_stay_with_the_cells_that_they_describe():
    glider = Pattern("glider")
    assert glider[4](1, 2).rotate().name == "glider"
    assert (glider | glider(9, 0)).name is None


def test_a_universe_steps_in_place():
    start = Pattern("acorn")
    universe = Universe(start)
    for generation in range(1, 20):
        later = start[generation]
        assert (universe.advance().population, universe.bounds) == (later.population, later.bounds)
    assert (universe.generation, universe.pattern) == (19, later)


def test_rules():
    rule = Rule("highlife:T8,6")
    assert (str(rule), rule.name, rule.states, rule.grid) == ("B36/S23:T8,6", "HighLife", 2, (-4, -3, 8, 6))
    assert Pattern(rule=rule).rule == Rule("23/36:T8,6")


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda p: p[-1], InputError, "backwards"),
        (lambda p: p[1e30], TypeError, "float"),
        (lambda p: p[2**100001], InputError, "limit"),
        (lambda p: p[1:5], TypeError, "p.x0:x1"),
        (lambda p: p[::2, :], InputError, "step"),
        (lambda p: p(0.5, 0), TypeError, "integer"),
        (lambda p: p.rotate(90), InputError, "quarter turns"),
        (lambda p: p | 1, TypeError, "unsupported"),
        (lambda p: p | p.with_rule("Seeds"), InputError, "rules .* differ"),
        (lambda p: list(p), TypeError, "not iterable"),
        (lambda p: p.advance(engine="quick"), InputError, "hashlife"),
        (lambda p: p.advance(threads=0), InputError, "threads"),
        (lambda p: p.advance(threads=10**6), InputError, "threads"),
        (lambda p: p.advance(memory="4G"), TypeError, "bytes"),
        (lambda p: p.identify(timeout="5s"), TypeError, "seconds"),
        (lambda p: Universe("glider"), TypeError, "expected a Pattern"),
        (lambda p: p.with_rule(23), TypeError, "a rule is"),
        (lambda p: p.advance(memory=4), InputError, "bytes"),
        (lambda p: p.with_rule("Life:T8,8")(20, 0)[1], InputError, "outside the grid"),
        (lambda p: p.with_rule("Brian's Brain")[1].with_rule("Life"), InputError, "state 2"),
        (lambda p: (p | p(2**99, 0)).advance(engine="tiles"), LimitError, "too far across"),
    ],
)
def test_mistakes_are_named(mistake, error, words):
    with pytest.raises(error, match=words):
        mistake(Pattern("glider"))
