"""Pickles state their version, so that every later release can read them."""

from __future__ import annotations

from typing import Any

from ._errors import InputError

VERSION = 1


def check(version: int) -> None:
    if version > VERSION:
        raise InputError("this pickle was made by a later version of Lifeworks; upgrade to read it")


class Record:
    """The base of results, which are pickled by the names of their fields. A new field needs a default."""

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return VERSION, dict(vars(self))

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        check(state[0])
        vars(self).update(state[1])
