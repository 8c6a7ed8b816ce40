"""The library's failures, as exceptions with its messages."""


class AreniteError(Exception):
    """Any failure of the library."""


class InputError(AreniteError, ValueError):
    """A faulty file or argument. A fault in a file reads `file:line: cause`."""


class ConvergenceError(AreniteError):
    """A solver gave up, or a flow blew up."""


class OutOfMemoryError(AreniteError, MemoryError):
    """The work needs more memory than it can get."""


class OutputError(AreniteError, OSError):
    """Results could not be written, or another run is writing their folder."""


class UnavailableError(AreniteError):
    """This build or this machine lacks what was asked for."""


class AreniteWarning(UserWarning):
    """Something that the library went on despite, such as a keyword that it passed over."""
