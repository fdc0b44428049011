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


def test_registers_are_read_from_the_cells_at_every_tick():
    counter = Circuit("input ticks:4; register i:4 = 0; next i = i + 1; done = i == ticks; output done")
    assert [tick["i"] for tick in counter.trace("done", ticks=3)] == [0, 1, 2, 3]
    assert counter.after(21, ticks=5) == {"i": 5, "done": True}
    later = counter.pattern(ticks=0)[counter.generation + 6 * counter.period]
    assert [bool(later.crop(probe)) for probe in counter.registers.values()] == [False, True, True, False]
    for end in -1, "i":
        with pytest.raises(InputError):
            counter.after(end, ticks=0)
    with pytest.raises(LimitError, match="never turns true"):
        Circuit("register i:2 = 0; next i = i + 2; odd = i[0]").after("odd")


def test_bytes_are_aiger():
    toggle = pickle.loads(pickle.dumps(Circuit(b"aag 1 0 1 1 0\n2 3 1\n2\no0 q\n")))
    assert [tick["q"] for tick in toggle.trace(2)] == [True, False, True]
    with pytest.warns(Note, match="no start"):
        Circuit(b"aag 1 0 1 1 0\n2 3 2\n2\n")


def test_a_machine_that_is_not_run_says_so():
    counter = Circuit("4-bit-counter")
    with pytest.warns(Note, match="tick 0"):
        assert counter.run()["count"] == counter.table()[0][1]["count"] == 0
