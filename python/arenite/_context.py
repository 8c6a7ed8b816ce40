"""Calling the library: its messages, its failures, its objects, and Ctrl-C."""

import contextlib
import logging
import sys
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import Future, wait
from ctypes import byref, c_void_p
from typing import Any, TypeAlias

from arenite import errors
from arenite._library import LOG_FUNCTION, PROGRESS_FUNCTION, library

Progress: TypeAlias = Callable[[float, str], object]

ERRORS = {
    1: errors.InputError,
    2: errors.ConvergenceError,
    3: errors.OutOfMemoryError,
    4: errors.OutputError,
    5: errors.UnavailableError,
}
LOG_WARNING = 0
POLL_SECONDS = 0.1  # a signal that lands on another thread does not end a wait


def decode(text: bytes) -> str:
    return text.decode(errors="backslashreplace")


def depth_of_caller() -> int:
    """For a warning to name the line of the user's program."""
    frame, depth = sys._getframe(1), 1
    while frame.f_back and frame.f_globals.get("__package__") == "arenite":
        frame, depth = frame.f_back, depth + 1
    return depth


class Listener:
    """Takes a context's callbacks, through which no exception can pass."""

    def __init__(self, context: c_void_p, progress: Progress | None) -> None:
        self.context = context
        self.progress = progress
        self.warnings: list[str] = []
        self.lines: list[str] = []
        self.exception: BaseException | None = None

    def log(self, _user: None, level: int, text: bytes) -> None:
        (self.warnings if level == LOG_WARNING else self.lines).append(decode(text))
        if level != LOG_WARNING:
            logging.getLogger("arenite").info("%s", self.lines[-1])

    def advance(self, _user: None, done: float, text: bytes) -> None:
        try:
            if self.progress and not self.exception:
                self.progress(done, decode(text))
        except BaseException as exception:
            self.exception = exception
            library().arn_context_stop(self.context)


class Context:
    """An arn_context, which owns the objects that are made with it. Threads take turns on it."""

    def __init__(
        self, progress: Progress | None = None, warns: bool = True, needs: object = None
    ) -> None:
        """`needs` is whatever must outlive the context's objects."""
        self._warns, self._needs = warns, needs
        self._library = library()
        self._lock = threading.RLock()
        self._owned: list[tuple[Any, c_void_p]] = []
        self.handle = c_void_p(self._library.arn_context_create())
        if not self.handle:
            raise errors.OutOfMemoryError("out of memory")
        self._owned.append((self._library.arn_context_destroy, self.handle))
        self.listener = Listener(self.handle, progress)
        self._callbacks = LOG_FUNCTION(self.listener.log), PROGRESS_FUNCTION(self.listener.advance)
        self._library.arn_context_set_logger(self.handle, self._callbacks[0], None)
        if progress:
            self._library.arn_context_set_progress(self.handle, self._callbacks[1], None)

    def __del__(self) -> None:
        for destroy, handle in reversed(getattr(self, "_owned", [])):
            destroy(handle)

    def create(self, function: str, destructor: str, *arguments: object) -> c_void_p:
        """Calls a function that takes the context first, and leaves a new object last."""
        handle = c_void_p()
        self._owned.append((getattr(self._library, destructor), handle))
        self.call_long(function, self.handle, *arguments, byref(handle))
        return handle

    def call(self, function: str, *arguments: object) -> None:
        self._report(*self._call(function, arguments))

    def call_long(self, function: str, *arguments: object) -> None:
        """Python hears signals only on its main thread, and not within a call. So that waits."""
        if threading.current_thread() is not threading.main_thread():
            self.call(function, *arguments)
            return
        outcome: Future[tuple[Exception | None, list[str]]] = Future()

        def work() -> None:
            try:
                if outcome.set_running_or_notify_cancel():
                    outcome.set_result(self._call(function, arguments))
            except BaseException as exception:
                outcome.set_exception(exception)

        try:
            threading.Thread(target=work, name="arenite").start()
            while not outcome.done():
                wait([outcome], POLL_SECONDS)
        except BaseException:
            self._stop(outcome)
            raise
        self._report(*outcome.result())

    def exclusively(self) -> contextlib.AbstractContextManager[bool]:
        """For a short call whose results last only until the next."""
        return self._lock

    def _stop(self, outcome: Future[Any]) -> None:
        if outcome.cancel():
            return
        self._library.arn_context_stop(self.handle)
        while not outcome.done():
            with contextlib.suppress(KeyboardInterrupt):
                wait([outcome])
        self._library.arn_context_cancel_stop(self.handle)

    def _call(
        self, function: str, arguments: tuple[object, ...]
    ) -> tuple[Exception | None, list[str]]:
        with self._lock:
            self.listener.warnings, self.listener.lines = [], []
            status = getattr(self._library, function)(*arguments)
            if not status:
                return None, self.listener.warnings
            message = decode(self._library.arn_context_message(self.handle))
            return ERRORS.get(status, errors.AreniteError)(message), self.listener.warnings

    def _report(self, failure: Exception | None, doubts: list[str]) -> None:
        for text in doubts if self._warns else []:
            warnings.warn(text, errors.AreniteWarning, stacklevel=depth_of_caller())
        if self.listener.exception:
            raise self.listener.exception
        if failure:
            raise failure


def version() -> str:
    """The library's version, as MAJOR.MINOR.PATCH."""
    return decode(library().arn_version())


def info() -> str:
    """The devices, and the parts that this build lacks, with what they need."""
    context = Context()
    library().arn_describe_devices(context.handle)
    library().arn_describe_missing_parts(context.handle)
    return "\n".join([f"arenite {version()}", *context.listener.lines])
