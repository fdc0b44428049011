"""Finding, replacing, splitting and naming."""

import json
import operator
from collections import Counter
from functools import reduce

import pytest

from lifeworks import InputError, LimitError, Pattern, catalog


def cells(pattern):
    return frozenset(map(tuple, pattern.to_coordinates(states=True).tolist()))


def orientations(pattern):
    return [side.rotate(turns) for side in (pattern, pattern.flip_left_right()) for turns in range(4)]


def plain_search(field, targets, margin):
    states, reach = {(x, y): state for x, y, state in cells(field)}, range(-margin, margin + 1)
    for target in map(cells, targets):
        first_x, first_y, _ = min(target)
        for at_x, at_y in states:
            copy = {(x - first_x + at_x, y - first_y + at_y): state for x, y, state in target}
            near = ((x + dx, y + dy) for x, y in copy for dx in reach for dy in reach)
            if all(states.get(place) == copy.get(place) for place in near):
                yield frozenset((x, y, state) for (x, y), state in copy.items())


@pytest.mark.parametrize(
    ("rule", "target", "margin"),
    [
        ("Life", "2o$o!", 0),
        ("Life", "3o!", 1),
        ("Life", "2o$2o!", 2),
        ("Life", "o19bo!", 0),
        ("/2/3", "AB$AB!", 1),
    ],
)
def test_find_agrees_with_a_plain_search(rule, target, margin):
    field, target = Pattern("soup:70x50:3", rule=rule)[60](-5, 3), Pattern(target, rule=rule)(101, -50)
    for any_orientation, targets in (True, orientations(target)), (False, [target]):
        found = [cells(copy) for copy in field.find(target, margin=margin, any_orientation=any_orientation)]
        assert found
        assert Counter(found) == Counter(set(plain_search(field, targets, margin)))


def test_a_replacement_is_turned_with_its_target():
    glider = Pattern("glider")
    fleet = reduce(operator.or_, (ship(10**30 + 40 * n, 7) for n, ship in enumerate(orientations(glider))))
    block = Pattern("block")(10**30, 100)
    assert (fleet | block).replace(glider, glider[9]) == fleet[9] | block


def test_of_overlapping_copies_the_first_is_replaced():
    assert Pattern("5o!").replace(Pattern("2o!"), Pattern(), margin=0) == Pattern("4bo!")


def test_other_grids_have_their_own_orientations():
    bent, line = Pattern("2o4bo4bo$6bo5bo!", rule="B2/S34H"), Pattern("2o!")
    assert len(bent.find(line)) == 3
    up_and_down = Pattern("o4bo!", rule="B4/S456L")
    assert [len(up_and_down.find(Pattern("o!"), any_orientation=turned)) for turned in (False, True)] == [
        1,
        2,
    ]


def test_searches_past_the_limits_are_refused():
    with pytest.raises(InputError, match="empty"):
        Pattern("block").find(Pattern())
    stream = Pattern("gosper-gun")[10**30]
    for attempt in (
        lambda: stream.find(Pattern("o!"), margin=0),
        lambda: Pattern("block").find(stream),
        stream.objects,
    ):
        with pytest.raises(LimitError):
            attempt()


def test_a_pattern_of_any_size_is_searched():
    stream, block = Pattern("gosper-gun")[3 * 10**30], Pattern("block")
    assert stream.find(block) == Pattern("gosper-gun").find(block)
    bare = stream
    for phase in range(2):
        bare = bare.replace(Pattern("glider")[phase], Pattern())
    assert bare == Pattern("gosper-gun")


def test_ships_that_are_about_to_collide_are_objects():
    glider = Pattern("bo$2bo$3o!")
    oncoming = glider.rotate(2)(6, 5)
    assert (glider | oncoming).objects() == [glider, oncoming]


def test_objects_may_be_any_distance_apart():
    parts = [Pattern("glider")(-(2**90), 0), Pattern("pulsar")(5, 7), Pattern("block")(3, 2**70)]
    assert reduce(operator.or_, parts).objects() == parts


def test_objects_are_those_that_identify_counts():
    start = Pattern("r-pentomino")(2**70, 5)
    ash = start[1103]
    assert Counter(part.apgcode for part in ash.objects()) == start.identify().objects
    assert len(Pattern("pulsar").objects()) == 1


@pytest.mark.parametrize("rule", ["Life", "Life:T40,40", "/2/3", "B2/S34H", "B03/S23"])
def test_every_cell_is_in_exactly_one_object(rule):
    whole = Pattern("soup:40x40:5", rule=rule)[31]
    parts = whole.objects()
    assert reduce(operator.or_, parts) == whole
    assert sum(part.population for part in parts) == whole.population


def test_objects_have_apgcodes_on_a_torus_and_with_more_states():
    assert Pattern("glider", rule="Life:T20,20").apgcode == "xq4_153"
    assert Pattern("x = 2, y = 2\n2A$2B!", rule="/2/3").apgcode.startswith("xq1_")
    for rule in "Life", "Life:T20,20":
        with pytest.raises(InputError, match="apgcode"):
            assert Pattern("2o!", rule=rule).apgcode


def test_an_object_across_a_seam_is_one():
    block = Pattern.from_coordinates([(x, y) for x in (-10, 9) for y in (0, 1)], rule="Life:T20,20")
    assert block.objects() == [block]


def test_identify_agrees_with_the_command(command):
    for name in "weekender", "gosper-gun", "diehard":
        said, identity = json.loads(command("identify", name, "--json").stdout), Pattern(name).identify()
        for key in (
            "kind",
            "name",
            "apgcode",
            "period",
            "dx",
            "dy",
            "speed",
            "lifespan",
            "growth",
            "certainty",
        ):
            assert str(getattr(identity, key)) == said.get(key, "None")
        assert (identity.objects, identity.emits) == (said.get("objects", {}), said.get("emits", {}))
        assert [seen.kind for seen in identity.scene] == [seen["kind"] for seen in said["scene"]]
    assert Pattern("acorn").identify(max_generations=100).kind == "unknown"
    assert Pattern("blinker").identify().statistics.heat == 4


def test_the_catalogue_is_the_commands(command):
    for words in "", "glider", "methuselah Corderman":
        entries = json.loads(command("catalog", words, "--json").stdout)["entries"]
        assert [entry.rle for entry in catalog(words)] == [entry["rle"] for entry in entries]
    assert catalog("glider")[0].pattern == Pattern("glider")
