"""A deck as the library has read it."""

from collections.abc import Mapping
from ctypes import c_char_p, c_int, c_void_p
from pathlib import Path

import numpy as np

from arenite._context import Context
from arenite._library import Array, PathLike, encode, library, pointer_to
from arenite.results import Folder


class Deck:
    """An arn_model. It never changes, so any thread may use it with a context of its own."""

    def __init__(self, path: PathLike, folder: Folder | None = None) -> None:
        """A deck in a temporary `folder` is a copy, whose warnings have been given."""
        self.path = Path(path).absolute()
        self._folder = folder
        self._context = Context(warns=folder is None)
        self.handle = self._context.create("arn_model_read", "arn_model_destroy", encode(self.path))
        shape = (c_int * 3)()
        library().arn_model_shape(self.handle, shape)
        self.shape: tuple[int, int, int] = (shape[0], shape[1], shape[2])

    def describe(self) -> str:
        context = Context()
        library().arn_model_describe(context.handle, self.handle)
        return "\n".join(context.listener.lines)

    def array(self, name: str) -> Array:
        values, context = np.empty(self.shape, order="F"), Context()
        context.call(
            "arn_model_property", context.handle, self.handle, encode(name), pointer_to(values)
        )
        return values

    def write(self, arrays: Mapping[str, Array], folder: PathLike) -> Path:
        names = (c_char_p * len(arrays))(*map(encode, arrays))
        values = (c_void_p * len(arrays))(*map(pointer_to, arrays.values()))
        context = Context()
        context.call_long(
            "arn_model_write",
            context.handle,
            self.handle,
            len(arrays),
            names,
            values,
            encode(folder),
        )
        return Path(folder, self.path.name)
