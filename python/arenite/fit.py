"""A model's misfit and its gradient, for SciPy's optimisers and others."""

import functools
from ctypes import byref, c_double
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from arenite._context import Context, decode
from arenite._deck import Deck
from arenite._library import Array, PathLike, encode, library, pointer_to, real_array
from arenite._structs import FitObservation, FitParameter, Sized
from arenite.errors import InputError
from arenite.options import MatchOptions, match_struct
from arenite.results import Folder


def vector_of(name: str, values: ArrayLike, size: int) -> Array:
    vector = real_array(name, values)
    if vector.shape != (size,):
        raise InputError(f"{name} has the shape {vector.shape}; expected ({size},)")
    return vector


class Fit:
    """The misfit as a function of the parameters that a match would change. `Model.fit` makes it.

    A parameter is the logarithm of a multiplier, or the shift of a saturation, so zeros are the
    deck as it is. Any value is allowed, as it is bent to stay within its bounds. The misfit is the
    mean of the squared residuals, and a residual is (simulated - observed) / error.
    """

    def __init__(self, deck: Deck, options: MatchOptions) -> None:
        self._context = Context(needs=deck)
        self._deck, self._scratch = deck, Folder()
        self._handle = self._context.create(
            "arn_fit_create",
            "arn_fit_destroy",
            deck.handle,
            byref(match_struct(options, self._scratch.path)),
            encode(self._scratch.path),
        )
        self.size: int = library().arn_fit_parameter_count(self._handle)
        self.noise_size: int = library().arn_fit_noise_count(self._handle)
        self._observation_count: int = library().arn_fit_observation_count(self._handle)

    @functools.cached_property
    def parameters(self) -> pd.DataFrame:
        """A row for each: its kind, subject, bounds and prior deviation, and if it is a shift."""
        return self._describe("arn_fit_describe_parameter", FitParameter(), self.size)

    @functools.cached_property
    def observations(self) -> pd.DataFrame:
        """A row for each residual: its vector, days, value and error."""
        return self._describe(
            "arn_fit_describe_observation", FitObservation(), self._observation_count
        )

    def misfit(self, x: ArrayLike) -> float:
        return self._evaluate(x)

    def residuals(self, x: ArrayLike) -> Array:
        residuals = np.empty(self._observation_count)
        self._evaluate(x, residuals=residuals)
        return residuals

    def misfit_and_gradient(self, x: ArrayLike) -> tuple[float, Array]:
        """One simulation and one adjoint run. It suits `minimize(..., jac=True)`."""
        gradient = np.empty(self.size)
        return self._evaluate(x, gradient=gradient), gradient

    def from_noise(self, noise: ArrayLike) -> Array:
        """The parameters L w. For white noise w they are a draw from the prior."""
        return self._apply(
            "arn_fit_apply_prior", vector_of("noise", noise, self.noise_size), self.size
        )

    def posterior_and_gradient(self, noise: ArrayLike) -> tuple[float, Array]:
        """The misfit of L w plus |w|^2 / observations, which `match` minimises, by w."""
        w = vector_of("noise", noise, self.noise_size)
        misfit, gradient = self.misfit_and_gradient(self.from_noise(w))
        by_noise = self._apply("arn_fit_apply_prior_transposed", gradient, self.noise_size)
        count = self._observation_count
        return misfit + float(w @ w) / count, by_noise + 2 * w / count

    def write(self, x: ArrayLike, folder: PathLike) -> Path:
        """Writes the deck with these parameters, for any simulator, into a new or empty folder."""
        parameters = pointer_to(vector_of("x", x, self.size))
        self._context.call_long("arn_fit_write_deck", self._handle, parameters, encode(folder))
        return Path(folder, self._deck.path.name)

    def _evaluate(
        self, x: ArrayLike, residuals: Array | None = None, gradient: Array | None = None
    ) -> float:
        misfit = c_double()
        self._context.call_long(
            "arn_fit_evaluate",
            self._handle,
            pointer_to(vector_of("x", x, self.size)),
            byref(misfit),
            pointer_to(residuals),
            pointer_to(gradient),
        )
        return misfit.value

    def _apply(self, function: str, vector: Array, size: int) -> Array:
        result = np.empty(size)
        self._context.call(function, self._handle, pointer_to(vector), pointer_to(result))
        return result

    def _describe(self, function: str, struct: Sized, count: int) -> pd.DataFrame:
        columns = [field[0] for field in struct._fields_[1:]]
        rows = []
        with self._context.exclusively():
            for index in range(count):
                self._context.call(function, self._handle, index, byref(struct))
                values = (getattr(struct, column) for column in columns)
                rows.append([decode(v) if isinstance(v, bytes) else v for v in values])
        return pd.DataFrame(rows, columns=columns)
