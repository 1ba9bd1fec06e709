"""Lists the frames of threads that go on running. Nothing else may follow `f_back` into another thread.

Python 3.11 makes a frame object only when it is asked for, and that can start a collection. If a finalizer then gives
up the GIL, the frame's function returns, and the half-made object corrupts the job's memory. A collection inside
`sys._current_frames()` can deadlock as well.
"""

import _thread
import gc
import sys
from itertools import accumulate, chain, compress, repeat, starmap, takewhile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType
    from typing import Any

_ONCE = [()]  # With starmap, one call that is put off until the iterator is read.


def can_read_other_threads() -> bool:
    """Without the GIL, a frame may vanish at any moment of the reading."""
    return bool(getattr(sys, "_is_gil_enabled", lambda: True)())


def frames_of_other_threads() -> "dict[int, list[FrameType]]":
    if not can_read_other_threads():
        return {}
    (tops,) = _read_without_collecting(starmap(sys._current_frames, _ONCE))
    del tops[_thread.get_ident()]  # That frame holds `tops`, and the cycle would keep the job's variables alive.
    return {thread: frames_from(top) for thread, top in tops.items()}


def frames_from(top: "FrameType") -> "list[FrameType]":
    """Innermost first."""
    then_each_caller: "Iterator[Any]" = chain([top], repeat("f_back"))
    return _read_without_collecting(takewhile(bool, accumulate(then_each_caller, getattr)))


def _read_without_collecting(items: "Iterator[Any]") -> "list[Any]":
    """One call, wholly in C: no other thread runs meanwhile, so the job never finds the collector off, or forks so."""
    was_on: "list[bool]" = []
    found: "list[Any]" = []
    pause = chain(map(was_on.append, starmap(gc.isenabled, _ONCE)), starmap(gc.disable, _ONCE))
    resume = starmap(gc.enable, compress(_ONCE, was_on))
    try:
        list(chain(pause, map(found.append, items), resume))
    finally:
        list(resume)  # It is already spent, unless the reading failed.
    return found
