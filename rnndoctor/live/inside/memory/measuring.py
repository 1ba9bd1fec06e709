"""Reads the GPU's allocator and, when the watcher asks, scans the heap for what grows."""

import mmap
import sys
import time

from ..counters import ALLOCATED, ALLOCATOR_PEAK, SCAN_BYTES, SCANS_DONE, SCANS_WANTED, STEPS, TRAINING
from . import allocator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ..counters import SharedCounters

SOONEST, LATEST_ON_A_CARD, LATEST = 0.1, 1.0, 10.0  # seconds from one measurement to the next
SHARE_ON_A_CARD = 0.01  # of the run so far
EARLY_STEPS = 10
# The pause after a scan, as a multiple of its length. The first come quickly, so that a short run gets its answer.
SCAN_PAUSES = (1, 1, 2, 4, 8, 16, 30)
MOST_SCAN_BYTES = 16 << 20  # More is the doing of the job, whose other threads go on meanwhile.


def _own_bytes() -> int:
    """Linux's allocator keeps the 10 MiB or so that the first scans use, and that must not pass for a leak."""
    if sys.platform != "linux":
        return 0
    with open("/proc/self/statm", "rb") as file:
        _, resident, of_files = map(int, file.read().split()[:3])
    return (resident - of_files) * mmap.PAGESIZE


class Measurer:
    def __init__(self, counters: "SharedCounters", frameworks: "Sequence[str]", note: "Callable[..., None]") -> None:
        self._values, self._frameworks, self._note = counters.values, frameworks, note
        self._growth: "Any" = None
        self._phase = (False, False)
        self._next_scan = float("-inf")

    def pause(self, run_seconds: float) -> float:
        """A step waits for each measurement. With no card and no scan there is no hurry."""
        values = self._values
        if values[SCANS_WANTED] > values[SCANS_DONE] or values[STEPS] < EARLY_STEPS:
            return SOONEST
        if values[ALLOCATOR_PEAK]:
            return max(SOONEST, min(LATEST_ON_A_CARD, run_seconds * SHARE_ON_A_CARD))
        return LATEST

    def measure(self) -> None:
        values = self._values
        try:
            phase = (values[STEPS] > 0, values[TRAINING] > 0)
            if phase != self._phase:  # What grew during start-up is no leak, and delays no scan.
                self._growth, self._phase, self._next_scan = None, phase, float("-inf")
                self._note(heap=None, scan_error=None)
                values[SCANS_DONE] = values[SCANS_WANTED]
            wanted = values[SCANS_WANTED]
            if wanted > values[SCANS_DONE] and time.monotonic() >= self._next_scan:
                before = _own_bytes()
                self._scan()
                values[SCAN_BYTES] += min(max(0, _own_bytes() - before), MOST_SCAN_BYTES)
                values[SCANS_DONE] = wanted
            values[ALLOCATED], values[ALLOCATOR_PEAK] = allocator.gpu_bytes()
        except Exception:
            pass  # The job comes first. The report says what was not measured.

    def _scan(self) -> None:
        started = time.monotonic()
        try:
            from .heap import Growth

            self._growth = self._growth or Growth(self._frameworks)
            self._note(heap=self._growth.scan(self._values[STEPS]), scan_error=None)
            pause = SCAN_PAUSES[min(self._growth.scans, len(SCAN_PAUSES)) - 1]
        except Exception as error:
            self._note(scan_error=repr(error))
            pause = SCAN_PAUSES[-1]
        self._next_scan = time.monotonic() + (time.monotonic() - started) * pause
