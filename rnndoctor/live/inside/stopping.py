"""`run --steps N`: ends the job from inside its step, as sys.exit(0) would."""

import _thread
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Calls of the model may only be a prelude to training. They end the job once they have gone on for this long.
PRELUDE_SECONDS = 5


class StepLimitReached(SystemExit):
    """No `except Exception` catches it, and `finally` blocks still run."""


class StepLimit:
    def __init__(self, steps: int, on_stop: "Callable[[], None]") -> None:
        self._limit, self._on_stop = steps, on_stop
        self._main_thread = _thread.get_ident()
        self._training_steps = self._calls = 0
        self._first_call = 0.0
        self._raised = False

    def count(self, trains: bool) -> None:
        if trains:
            self._training_steps += 1
            if self._training_steps >= self._limit:
                self._stop()
        elif not self._training_steps:
            self._calls += 1
            self._first_call = self._first_call or time.monotonic()
            if self._calls >= self._limit and time.monotonic() - self._first_call >= PRELUDE_SECONDS:
                self._stop()

    def _stop(self) -> None:
        self._on_stop()
        if not self._raised and _thread.get_ident() == self._main_thread:
            self._raised = True
            raise StepLimitReached(0)
        # A bare `except:` has swallowed the first, or an exception would end only this thread.
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            os._exit(0)
