"""Pictures, and how a notebook shows them."""

from __future__ import annotations

import binascii
import numbers
import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from . import _arguments, _native
from ._arguments import Count, Path
from ._errors import InputError, Note
from ._pickling import Record

if TYPE_CHECKING:
    from ._pattern import Pattern

_MEDIA_TYPES = {
    "png": "image/png",
    "apng": "image/png",
    "gif": "image/gif",
    "svg": "image/svg+xml",
    "mp4": "video/mp4",
    "webm": "video/webm",
}

_Stop = tuple[int, int, int, int] | Literal["all"]


@dataclass(frozen=True, kw_only=True)
class Picture(Record):
    """A picture or an animation, from `Pattern.render`. A notebook shows it, with no network or script."""

    __module__ = "lifeworks"

    format: str
    """`png`, `svg`, `gif`, `apng`, `mp4` or `webm`."""
    data: bytes = field(repr=False)
    """The bytes of the file."""

    def save(self, path: Path) -> None:
        """Writes the file. If that fails, an old one is left whole."""
        named = _arguments.extension(path)
        if _MEDIA_TYPES.get(named, _MEDIA_TYPES[self.format]) != _MEDIA_TYPES[self.format]:
            raise InputError(f"this picture is a .{self.format}; render it again for a .{named}")
        _native.save_bytes(self.data, os.fsdecode(path))

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        encoded = binascii.b2a_base64(self.data, newline=False).decode()
        if self.format == "png":
            return {"image/png": encoded}
        # Not every viewer takes these types by themselves, but all take an image in HTML.
        source = f"data:{_MEDIA_TYPES[self.format]};base64,{encoded}"
        if source.startswith("data:video/"):
            return {"text/html": f'<video controls loop style="max-width: 100%" src="{source}"></video>'}
        return {"text/html": f'<img alt="A pattern of cells" src="{source}">'}


def _region(region: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
    bounds = _arguments.region(region)
    if 0 in bounds[2:]:
        raise InputError("a region's width and height must be at least 1")
    return bounds


def _stop(stop: _Stop) -> tuple[int, int, int, int] | None:
    """`None` stands for all that is ever shown."""
    if not isinstance(stop, str):
        return _region(stop)
    if stop.lower() != "all":
        raise InputError('zoom_to takes (left, top, width, height), "all", or a list of those')
    return None


def _stops(zoom_to: Any) -> list[tuple[int, int, int, int] | None]:
    is_list = isinstance(zoom_to, Iterable) and not isinstance(zoom_to, str)
    stops = list(zoom_to) if is_list else [zoom_to]
    is_region = any(isinstance(stop, numbers.Number) for stop in stops)
    return [_stop(stop) for stop in ([zoom_to] if is_region else stops)]


def _sizes(size: int | tuple[int, int] | None, cell_size: int | None) -> dict[str, object]:
    cell = {"cell_size": _arguments.positive("cell_size", cell_size)}
    if not isinstance(size, tuple | list):
        if size is not None and cell_size is not None:
            raise InputError("give size or cell_size, not both, unless size is (width, height)")
        return {**cell, "size": _arguments.positive("size", size), "frame": None}
    if len(size) != 2:
        raise InputError("size is a number of pixels, or (width, height)")
    return {**cell, "size": None, "frame": tuple(_arguments.positive("size", side) for side in size)}


def render(
    self: Pattern,
    path: Path | None = None,
    *,
    format: str | None = None,
    generations: Count | None = None,
    skip: Count = 0,
    step: Count | None = None,
    fps: float | None = None,
    strip: bool = False,
    region: tuple[int, int, int, int] | None = None,
    follow: bool = True,
    cell_size: int | None = None,
    size: int | tuple[int, int] | None = None,
    grid: bool | None = None,
    theme: str = "light",
    color: str = "state",
    threads: int | None = None,
    memory: int | None = None,
    duration: float | None = None,
    zoom_to: _Stop | Sequence[_Stop] | None = None,
    fit: bool = False,
) -> Picture:
    """A picture or an animation, which is also saved if `path` is given. A notebook shows it.

    `format` is `png` or `svg` for a still picture, `gif` or `apng` for an animation, and `mp4` or `webm` for a
    video, which needs ffmpeg; by default it follows the path, or is `png`. What is not set is chosen to suit the
    pattern, as by `lifeworks render`.

    It shows `generations` generations after `skip`, a frame or panel every `step`, at `fps` frames a second, for
    `duration` seconds; `strip` puts them side by side. `region` is `(left, top, width, height)`, and `follow`
    keeps a ship in view. The camera moves on to `zoom_to`, which is a region, `"all"` or a list of those, or with
    `fit` keeps the pattern in view as it grows. `cell_size` is the pixels across a cell, and `size` the most
    across the picture or its exact `(width, height)`; `grid` draws lines. `theme` is `light`, `dark` or
    `colorblind`, and `color` shows each cell's `state`, `age` or `fate`.
    """
    format = str(format or ("png" if path is None else _arguments.extension(path))).lower()
    if fps is not None and not (isinstance(fps, numbers.Real) and 0.02 <= fps <= 240):
        raise InputError("fps must be a number from 0.02 to 240")
    settings = {
        "generations": None if generations is None else _arguments.generations(generations),
        "skip": _arguments.generations(skip),
        "step": None if step is None else _arguments.generations(step),
        "delay": None if fps is None else 1 / fps,
        "duration": None if duration is None else _arguments.seconds("duration", duration),
        "strip": bool(strip),
        "region": None if region is None else _region(region),
        "stops": [] if zoom_to is None else _stops(zoom_to),
        "fit": bool(fit),
        "follow": bool(follow),
        **_sizes(size, cell_size),
        "grid": None if grid is None else bool(grid),
        "theme": str(theme),
        "color": str(color),
        "threads": _arguments.threads(threads),
        "memory": _arguments.memory(memory),
    }
    data, note = _native.render(self._document, format, settings)
    if note is not None:
        warnings.warn(note, Note, stacklevel=2)
    picture = Picture(format=format, data=data)
    if path is not None:
        _native.save_bytes(picture.data, os.fsdecode(path))
    return picture
