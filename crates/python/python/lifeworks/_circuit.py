"""Logic, arithmetic and machines as patterns that compute them."""

from __future__ import annotations

import operator
import warnings
from typing import SupportsInt

from . import _native, _pickling
from ._arguments import Bounds
from ._errors import InputError, LimitError, Note
from ._pattern import Pattern

_MAX_TICKS = 2**32 - 1


class Circuit:
    """A plain Life pattern that computes a description, or a ready-made one such as `4-bit-adder`.

    `not` binds tightest, and then `and`, `xor` and `or`. A name that is not defined is an input, and a bare
    expression's output is named `out`. Names such as `a0`, `a1` and `a2` are also the bits of a number `a`.
    Bytes are read as an AIGER file.

    >>> Circuit("sum = a xor b; carry = a and b").run(a=1, b=1)
    {'sum': False, 'carry': True}
    >>> Circuit("register i:4 = 0; next i = i + 3").after(4)["i"]
    12
    """

    __module__ = "lifeworks"
    __slots__ = ("_compiled", "_expression")

    def __init__(self, expression: str | bytes) -> None:
        self._expression = expression
        if isinstance(expression, bytes):
            self._compiled = _native.Circuit.from_aiger(expression)
        else:
            self._compiled = _native.Circuit(expression)
        for note in self._compiled.notes():
            warnings.warn(note, Note, stacklevel=2)

    @property
    def inputs(self) -> dict[str, Bounds]:
        """Each input's name, and where its switch is."""
        return {name: Bounds(*area) for name, area in self._compiled.inputs()}

    @property
    def outputs(self) -> dict[str, Bounds]:
        """Each output's name and its probe, which in the end holds a live cell just if the output is true."""
        return {name: Bounds(*area) for name, area in self._compiled.outputs()}

    @property
    def registers(self) -> dict[str, Bounds]:
        """The name and the probe of each bit of the registers."""
        return {name: Bounds(*area) for name, area in self._compiled.registers()}

    @property
    def generation(self) -> int:
        """The generation from which on the probes hold the answer. With registers, they then show tick 0."""
        return self._compiled.generation()

    @property
    def period(self) -> int | None:
        """The generations in a tick, if there are registers."""
        return self._compiled.period()

    def _setting(self, values: dict[str, SupportsInt]) -> list[bool]:
        for name, value in values.items():
            if int(value) != value:
                raise InputError(f"{name} takes a whole number or a truth value, not {value!r}")
        given = self._compiled.parse_setting(
            ",".join(f"{name}={int(value)}" for name, value in values.items())
        )
        unset = [name for name, value in zip(self.inputs, given, strict=True) if value is None]
        if unset:
            warnings.warn(f"taken as 0, since they are not given: {', '.join(unset)}", Note, stacklevel=3)
        return [bool(value) for value in given]

    def _named(self, values: list[bool], of_outputs: bool) -> dict[str, int]:
        named: dict[str, int] = dict(zip(self.outputs if of_outputs else self.inputs, values, strict=True))
        for name, number in self._compiled.numbers(values, of_outputs):
            named.setdefault(name, number)
        return named

    def pattern(self, /, **inputs: SupportsInt) -> Pattern:
        """The pattern at generation 0, with these inputs."""
        return Pattern()._with(self._compiled.document(self._setting(inputs)))

    def run(self, /, **inputs: SupportsInt) -> dict[str, int]:
        """Advances the pattern, and reads from its cells each output and each number that they spell."""
        self._note_any_clock()
        return self._named(self._compiled.run(self._setting(inputs)), True)

    def _note_any_clock(self) -> None:
        if self.period is not None:
            warnings.warn(
                "this is tick 0 of a circuit with registers; `after` runs it on", Note, stacklevel=3
            )

    def _ticks(self, end: int | str, inputs: list[bool], is_traced: bool) -> list[dict[str, int]]:
        names = list(self.outputs)
        if isinstance(end, str):
            if end not in names:
                raise InputError(f"a run ends on an output of one bit, and none is named {end!r}")
            ticks = self._compiled.ticks(inputs, (None, names.index(end)), is_traced)
            if not ticks[-1][1][names.index(end)]:
                raise LimitError(f"{end} never turns true, since the registers repeat")
        elif 0 <= operator.index(end) <= _MAX_TICKS:
            ticks = self._compiled.ticks(inputs, (end, None), is_traced)
        else:
            raise InputError(f"a run takes from 0 to {_MAX_TICKS:,} ticks, not {end}")
        return [dict(self._compiled.state(bits)) | self._named(outputs, True) for bits, outputs in ticks]

    def after(self, end: int | str, /, **inputs: SupportsInt) -> dict[str, int]:
        """The registers and the outputs after `end` ticks, or once the output of that name is true."""
        return self._ticks(end, self._setting(inputs), False)[0]

    def trace(self, end: int | str, /, **inputs: SupportsInt) -> list[dict[str, int]]:
        """The same as `after`, for every tick from 0 on."""
        return self._ticks(end, self._setting(inputs), True)

    def table(self) -> list[tuple[dict[str, int], dict[str, int]]]:
        """Runs every combination of up to 16 inputs, and gives the inputs and the outputs of each."""
        self._note_any_clock()
        return [
            (self._named(inputs, False), self._named(outputs, True))
            for inputs, outputs in self._compiled.table()
        ]

    def __repr__(self) -> str:
        return f"Circuit({self._expression!r})"

    def __getstate__(self) -> tuple[int, str | bytes]:
        return _pickling.VERSION, self._expression

    def __setstate__(self, state: tuple[int, str | bytes]) -> None:
        _pickling.check(state[0])
        Circuit.__init__(self, state[1])
