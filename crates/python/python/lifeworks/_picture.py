"""Pictures, and how a notebook shows them."""

from __future__ import annotations

import binascii
from dataclasses import dataclass, field

from . import _arguments, _native
from ._arguments import Path
from ._errors import InputError

_MEDIA_TYPES = {"png": "image/png", "apng": "image/png", "gif": "image/gif", "svg": "image/svg+xml"}


@dataclass(frozen=True)
class Picture:
    """A picture or an animation, from `Pattern.render`. A notebook shows it, with no network or script."""

    __module__ = "lifeworks"

    format: str
    """`png`, `svg`, `gif` or `apng`."""
    data: bytes = field(repr=False)
    """The bytes of the file."""

    def save(self, path: Path) -> None:
        """Writes the file. If that fails, an old one is left whole."""
        named = _arguments.extension(path)
        if _MEDIA_TYPES.get(named, _MEDIA_TYPES[self.format]) != _MEDIA_TYPES[self.format]:
            raise InputError(f"this picture is a .{self.format}; render it again for a .{named}")
        _native.save_bytes(self.data, path)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        encoded = binascii.b2a_base64(self.data, newline=False).decode()
        if self.format == "png":
            return {"image/png": encoded}
        # Not every viewer takes these types by themselves, but all take an image in HTML.
        source = f"data:{_MEDIA_TYPES[self.format]};base64,{encoded}"
        return {"text/html": f'<img alt="A pattern of cells" src="{source}">'}
