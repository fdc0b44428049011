"""What some random soups left."""

from __future__ import annotations

from collections import Counter

from . import _arguments, _native
from ._arguments import Path
from ._errors import InputError
from ._names import Names, native_names
from ._pattern import Pattern
from ._rule import Rule


class Tally:
    """What some of the soups of a census left, from `census`.

    Tallies of different soups of one census add up with `+`, to exactly what one run would have given. `text` is
    the content of a `.tally` file, as `to_text` and `lifeworks census -o` write it.
    """

    __module__ = "lifeworks"
    __slots__ = ("_counts", "_names")

    def __init__(self, text: str) -> None:
        self._counts = _native.Tally.parse(text)
        self._names: _native.Names | None = None

    @staticmethod
    def _of(counts: _native.Tally, names: _native.Names | None = None) -> Tally:
        tally = Tally.__new__(Tally)
        tally._counts, tally._names = counts, names
        return tally

    @property
    def rule(self) -> Rule:
        """The rule."""
        return Rule(self._counts.census()[0])

    @property
    def symmetry(self) -> str:
        """The symmetry of the soups."""
        return self._counts.census()[1]

    @property
    def seed(self) -> str:
        """The seed."""
        return self._counts.census()[2]

    @property
    def soups(self) -> int:
        """How many soups it counts."""
        return self._counts.soups()

    @property
    def ranges(self) -> list[range]:
        """Their numbers."""
        return [range(*span) for span in self._counts.ranges()]

    @property
    def objects(self) -> Counter[str]:
        """How often each apgcode was found, the commonest first."""
        return Counter(dict(self._counts.objects()))

    @property
    def outcomes(self) -> dict[str, int]:
        """How many soups ended in each way: `dies`, `settles`, `grows`, `explodes` or `unsettled`."""
        return dict(self._counts.outcomes())

    @property
    def longest_lived(self) -> dict[int, int]:
        """The numbers of the five soups that took longest to die or settle, with their lifespans."""
        return dict(self._counts.longest_lived())

    def samples(self, apgcode: str) -> list[int]:
        """The numbers of the first ten soups that left an object."""
        return self._counts.samples(apgcode)

    def soup(self, number: int) -> Pattern:
        """One of the soups of the census, whether it is counted here or not."""
        number = _arguments.whole("a soup's number", number, 0, _arguments.MOST_SOUPS - 1)
        if number >= self._counts.soups_at_hand():
            raise InputError(f"soup {number:,} is not among the given patterns, which a stored tally lacks")
        return Pattern._of(self._counts.soup(number), self.rule)

    def name(self, apgcode: str, *, names: Names | Path | None = None) -> str | None:
        """An object's name in the catalogue, or else among `names`, if it has one.

        The default is the `names` that `census` was given. A stored tally does not keep those.
        """
        specimen, more = self._counts.specimen(apgcode), native_names(names) or self._names
        if specimen and specimen[1]:
            return specimen[1]
        return more.of_apgcode(apgcode, self.rule._parsed) if more else None

    def pattern(self, apgcode: str) -> Pattern:
        """A still life, an oscillator or a spaceship by itself, under the census's rule."""
        specimen = self._counts.specimen(apgcode)
        if not specimen:
            raise InputError(
                f"{apgcode!r} is not the code of a periodic object under {self.rule}; see its samples"
            )
        return Pattern._of(specimen[0], self.rule)

    def to_text(self) -> str:
        """The content of a `.tally` file, which `lifeworks census --merge` takes."""
        return self._counts.text()

    def __add__(self, other: Tally) -> Tally:
        if not isinstance(other, Tally):
            return NotImplemented
        return Tally._of(self._counts.merged(other._counts), self._names or other._names)

    def __eq__(self, other: object) -> bool:
        return self.to_text() == other.to_text() if isinstance(other, Tally) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_text())

    def __repr__(self) -> str:
        rule, symmetry, seed = self._counts.census()
        return f"<Tally: {self.soups:,} soups of {rule}, symmetry {symmetry}, seed {seed!r}>"

    def __reduce__(self) -> tuple[type[Tally], tuple[str]]:
        # The text states its own version.
        return Tally, (self.to_text(),)
