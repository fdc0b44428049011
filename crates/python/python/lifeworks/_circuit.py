"""Boolean expressions as patterns that compute them."""

from __future__ import annotations

import warnings
from typing import SupportsInt

from . import _native, _pickling
from ._arguments import Bounds
from ._errors import InputError, Note
from ._pattern import Pattern


class Circuit:
    """A plain Life pattern that computes Boolean expressions, or a ready-made one such as `4-bit-adder`.

    `not` binds tightest, and then `and`, `xor` and `or`. A name that is not defined is an input, and a bare
    expression's output is named `out`. Names such as `a0`, `a1` and `a2` are also the bits of a number `a`.

    >>> Circuit("sum = a xor b; carry = a and b").run(a=1, b=1)
    {'sum': False, 'carry': True}
    """

    __module__ = "lifeworks"
    __slots__ = ("_compiled", "_expression")

    def __init__(self, expression: str) -> None:
        self._expression, self._compiled = expression, _native.Circuit(expression)

    @property
    def inputs(self) -> dict[str, Bounds]:
        """Each input's name, and where its gun is."""
        return {name: Bounds(*area) for name, area in self._compiled.inputs()}

    @property
    def outputs(self) -> dict[str, Bounds]:
        """Each output's name and its probe, which in the end holds a live cell just if the output is true."""
        return {name: Bounds(*area) for name, area in self._compiled.outputs()}

    @property
    def generation(self) -> int:
        """The generation from which on the probes hold the answer."""
        return self._compiled.generation()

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
        return self._named(self._compiled.run(self._setting(inputs)), True)

    def table(self) -> list[tuple[dict[str, int], dict[str, int]]]:
        """Runs every combination of up to 16 inputs, and gives the inputs and the outputs of each."""
        return [
            (self._named(inputs, False), self._named(outputs, True))
            for inputs, outputs in self._compiled.table()
        ]

    def __repr__(self) -> str:
        return f"Circuit({self._expression!r})"

    def __getstate__(self) -> tuple[int, str]:
        return _pickling.VERSION, self._expression

    def __setstate__(self, state: tuple[int, str]) -> None:
        _pickling.check(state[0])
        Circuit.__init__(self, state[1])
