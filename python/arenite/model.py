"""A reservoir model: its arrays, and running and matching it."""

import threading
from collections.abc import Iterator
from ctypes import byref
from pathlib import Path
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from arenite._context import Context
from arenite._deck import Deck
from arenite._library import Array, PathLike, encode, names_of, real_array
from arenite.errors import InputError
from arenite.fit import Fit
from arenite.options import MatchOptions, RunOptions, known_options, match_struct, run_struct
from arenite.results import Folder, Match, Run, Sensitivities

CHANGEABLE = ("PERMX", "PERMY", "PERMZ", "PORO")


class Model:
    """An Eclipse deck, read and checked.

    `model["PERMX"]` is an array by [i, j, k], in the deck's units. PERMX, PERMY, PERMZ and PORO
    may be assigned, or changed in place, and count from then on. The deck's files stay as they are.

    Results go into `output`, or else into a temporary folder that lasts as long as they do.
    """

    def __init__(self, path: PathLike) -> None:
        self._original = self._changed = Deck(path)
        self._arrays: dict[str, Array] = {}  # that the user has been given
        self._applied: dict[str, Array] = {}  # their values in the changed deck
        self._lock = threading.RLock()
        self.path = self._original.path
        self.shape = self._original.shape

    def __repr__(self) -> str:
        return f"Model({str(self.path)!r})"

    def __iter__(self) -> Iterator[str]:
        return iter(names_of("property"))

    def __getitem__(self, name: str) -> Array:
        name = name.upper()
        with self._lock:
            if name in CHANGEABLE and name not in self._arrays:
                self._arrays[name] = self._original.array(name)
                self._applied[name] = self._arrays[name].copy()
        if name in CHANGEABLE:
            return self._arrays[name]
        values = self._deck().array(name)
        values.flags.writeable = False
        return values

    def __setitem__(self, name: str, values: ArrayLike) -> None:
        """Takes a number, an array of the grid's shape, or a flat one in the deck's order."""
        if name.upper() not in CHANGEABLE:
            raise InputError(f"{name} cannot be changed; expected one of {', '.join(CHANGEABLE)}")
        given, own = real_array(name, values), self[name]
        if given.shape not in ((), own.shape, (own.size,)):
            raise InputError(f"{name} has the shape {given.shape}; expected {own.shape}")
        own[...] = given.reshape(own.shape, order="F") if given.ndim else given

    def describe(self) -> str:
        """What `arenite check` prints."""
        return self._deck().describe()

    def write(self, folder: PathLike) -> Path:
        """Writes the deck as it now is, for any simulator, into a new or empty folder."""
        changes = {
            name: values
            for name, values in self._arrays.items()
            if not np.array_equal(values, self._original.array(name))
        }
        return self._original.write(changes, folder)

    def run(self, output: PathLike | None = None, **options: Unpack[RunOptions]) -> Run:
        """Simulates the deck's schedule."""
        struct = run_struct(known_options(options, RunOptions))
        deck, folder, context = self._deck(), Folder(output), Context(options.get("progress"))
        context.call_long(
            "arn_run", context.handle, deck.handle, byref(struct), encode(folder.path)
        )
        return Run(folder)

    def match(self, output: PathLike | None = None, **options: Unpack[MatchOptions]) -> Match:
        """Matches the history, and forecasts."""
        return Match(self._study("arn_match", output, options, None))

    def sensitivities(
        self, output: PathLike | None = None, **options: Unpack[MatchOptions]
    ) -> Sensitivities:
        """Differentiates every observed value by every parameter."""
        return Sensitivities(self._study("arn_sensitivities", output, options))

    def fit(self, **options: Unpack[MatchOptions]) -> Fit:
        """The misfit of the model as it now is, for an optimiser of one's own."""
        return Fit(self._deck(), options)

    def _study(
        self, function: str, output: PathLike | None, options: MatchOptions, *rest: None
    ) -> Folder:
        scratch = Folder()
        struct = match_struct(options, scratch.path)
        deck, folder, context = self._deck(), Folder(output), Context(options.get("progress"))
        context.call_long(
            function, context.handle, deck.handle, None, byref(struct), encode(folder.path), *rest
        )
        return folder

    def _deck(self) -> Deck:
        """Changed arrays go through a deck, so that they get all of a deck's checks and rules."""
        with self._lock:
            if not all(np.array_equal(self._applied[n], v) for n, v in self._arrays.items()):
                folder = Folder()
                self._changed = Deck(self.write(folder.path), folder)
                self._applied = {name: values.copy() for name, values in self._arrays.items()}
            return self._changed


def run(deck: PathLike, output: PathLike | None = None, **options: Unpack[RunOptions]) -> Run:
    """Reads a deck, and simulates it."""
    return Model(deck).run(output, **options)


def match(deck: PathLike, output: PathLike | None = None, **options: Unpack[MatchOptions]) -> Match:
    """Reads a deck, and matches its history."""
    return Model(deck).match(output, **options)
