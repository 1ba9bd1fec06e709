"""Counts the calls of tf.function. One of the user's trains if an optimizer was traced in it."""

import sys
import time

from .own_code import is_users, jobs_frame
from .steps import CALLS, TRAINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .rest import Rest

_TRAINS_MARK = "_rnndoctor_trains"


def is_tracing() -> bool:
    """While TensorFlow builds a graph, an optimizer or an inner tf.function is called but nothing runs."""
    context = sys.modules.get("tensorflow.python.eager.context")
    executing_eagerly = getattr(context, "executing_eagerly", None)
    return executing_eagerly is not None and not executing_eagerly()


class FunctionCalls:
    def __init__(self, rest: "Rest", on_step: "Callable[[str, int], None]") -> None:
        self._rest, self._on_step = rest, on_step
        self._traced_update = False
        self._hooked: "list[tuple[Any, Any, Any]]" = []  # each class, with its own __call__ and ours

    def counting(self, owner: "Any", hook: str) -> "Callable[..., Any]":
        """What is to take the place of the class's __call__."""
        original = vars(owner)["__call__"]

        def counted(*args: "Any", **kwargs: "Any") -> "Any":
            result = original(*args, **kwargs)
            may_train = self._traced_update or _TRAINS_MARK in args[0].__dict__
            if (may_train or time.monotonic() >= self._rest.until) and not is_tracing():
                self._count(args[0], hook)
            return result

        self._hooked.append((owner, original, counted))
        return counted

    def note_traced_update(self) -> None:
        self._traced_update = True
        self.resume()

    def pause(self) -> None:
        """While fit() tells of its own steps, these calls would not be counted."""
        for owner, original, counted in self._hooked:
            if vars(owner)["__call__"] is counted:
                owner.__call__ = original

    def resume(self) -> None:
        for owner, original, counted in self._hooked:
            if vars(owner)["__call__"] is original:
                owner.__call__ = counted

    def forget(self) -> None:
        self._hooked = []

    def _count(self, function: "Any", hook: str) -> None:
        if self._traced_update:
            self._traced_update = False
            if is_users(jobs_frame()):
                vars(function)[_TRAINS_MARK] = True
        if _TRAINS_MARK in vars(function):
            self._on_step("tf.function", TRAINS)
        else:
            self._on_step(hook, CALLS)
