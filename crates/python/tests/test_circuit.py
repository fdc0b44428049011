"""Circuits."""

import pickle

import numpy as np
import pytest

from lifeworks import Circuit, InputError, LimitError, Note


def test_the_probes_of_the_advanced_pattern_hold_the_table():
    circuit = pickle.loads(pickle.dumps(Circuit("self and not b")))
    table = circuit.table()
    assert len(table) == 4
    for inputs, outputs in table:
        later = circuit.pattern(**inputs)[circuit.generation]
        assert (
            bool(later.crop(circuit.outputs["out"])) == outputs["out"] == (inputs["self"] and not inputs["b"])
        )


def test_bits_spell_numbers():
    adder = Circuit("s0 = a0 xor b; s1 = a1 xor (a0 and b); s2 = a1 and a0 and b")
    assert adder.run(a=3, b=np.True_) == {"s0": False, "s1": False, "s2": True, "s": 4}
    with pytest.warns(Note, match="not given: b"):
        assert adder.run(a=2)["s"] == 2


def test_mistakes_are_named(command):
    with pytest.raises(InputError) as caught:
        Circuit("a and (b")
    assert command("circuit", "a and (b").stderr == f"error: {caught.value}\n"
    for inputs in {"a": 2}, {"a": -1}, {"a": 0.5}, {"c": 1}:
        with pytest.raises(InputError):
            Circuit("not a").run(**inputs)
    with pytest.raises(LimitError, match="16 inputs"):
        Circuit(" or ".join("abcdefghijklmnopq")).table()
