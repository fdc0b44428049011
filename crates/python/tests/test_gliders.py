"""Ships, rewinding and conduits."""

import json
import pickle

import pytest

from lifeworks import InputError, Note, Pattern

GLIDER = Pattern("bo$2bo$3o!")


def test_ships_agree_with_the_command(command):
    collision = "bo$2bo$3o2$6b3o$6bo$7bo!"
    said, found = json.loads(command("gliders", collision, "--json").stdout), Pattern(collision).ships()
    assert len(found) == len(said["ships"]) == 2
    for ship, fields in zip(found, said["ships"], strict=True):
        assert all(str(getattr(ship, key)) == fields[key] for key in fields if key != "bounds")
    assert (found[0].pattern, found[0].bounds, found.from_infinity) == (GLIDER, GLIDER.bounds, True)
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_rewind_through_a_collision_is_noted():
    parting = GLIDER(20, 20) | GLIDER.rotate(2)
    most = parting.ships().max_rewind
    assert parting.rewind(most)[most] == parting
    with pytest.warns(Note, match="does not lead back"):
        parting.rewind(most + 1)


def test_a_conduit_takes_its_input_either_way():
    snark, glider = Pattern("snark"), Pattern("3o$o$bo!")(13, 20)
    found = (snark | glider).conduit()
    assert found == snark.conduit(input=glider)
    assert (found.repeat_time, found.outputs[0].keeps_color, found.inputs[0].delay) == (43, True, None)
    with pytest.raises(InputError, match="no input"):
        snark.conduit()
