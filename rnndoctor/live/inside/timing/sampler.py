"""Looks at the job's threads now and then, at moments that do not depend on what they are doing."""

import os
import sys
import time

from ..snapshot import can_read_other_threads, frames_of_other_threads
from ..threads import held_lock
from .stacks import calls_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .stacks import Calls

SHORTEST_GAP, LONGEST_GAP = 0.01, 1.0  # seconds
GAP_SHARE = 1 / 100  # of the run so far, which gives 500 samples in the first minute and 60 a minute in the end
_GOLDEN = 0.6180339887  # Its multiples fall in step with no loop, and draw on none of the job's random numbers.
PROMPT_SWITCH, LONGEST_LEAD = 0.0001, 0.06  # seconds
SUSPENDED_SECONDS = 1.0


class Sampler:
    def __init__(self, on_sample: "Callable[[dict[int, Calls], float], None]") -> None:
        """`on_sample` gets each thread's calls, and the seconds that it stands for."""
        self._on_sample = on_sample
        self._stopping, self._stopped = held_lock(), False
        self._usual_switch: "float | None" = None
        self._lead = 0.0  # seconds; it grows if a crowded machine makes us late
        self._drawn = 0
        self.suspended = 0.0  # seconds for which the whole process stood still, as after Ctrl-Z

    def run(self) -> None:
        if not can_read_other_threads():
            raise RuntimeError("threads cannot be sampled safely without the GIL; start Python with -X gil=1")
        self._started = time.perf_counter()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._restore_switching)
        gap = self._gap(self._started)
        due = self._started + gap
        while True:
            busy_before = time.process_time()
            frames = self._frames_at(due)
            if frames is None:
                return
            now = time.perf_counter()
            if now - due > SUSPENDED_SECONDS and time.process_time() - busy_before < (now - due) / 10:
                self.suspended += now - due
                due = now
            seconds = 0.0
            while due <= now or not seconds:  # A call that keeps the GIL gets every sample that it held up.
                seconds, gap = seconds + gap, self._gap(due)
                due += gap
            self._on_sample(frames, seconds)

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            self._stopping.release()

    def _gap(self, now: float) -> float:
        self._drawn += 1
        mean = min(LONGEST_GAP, max(SHORTEST_GAP, (now - self._started) * GAP_SHARE))
        return mean * (0.75 + self._drawn * _GOLDEN % 1 / 2)

    def _frames_at(self, due: float) -> "dict[int, Calls] | None":
        """Python code gives up the GIL only after the switch interval of 5 ms, by when a short stretch of it is over
        and the next native call would get the blame. So the interval is short from just before each sample."""
        lead = max(self._lead, 1.5 * sys.getswitchinterval())
        if due - time.perf_counter() > 2 * lead:
            if not self._sleep_until(due - lead):
                return None
            self._lead = min(LONGEST_LEAD, 2 * lead) if time.perf_counter() > due else 0.95 * lead
        try:
            self._usual_switch = sys.getswitchinterval()
            sys.setswitchinterval(PROMPT_SWITCH)
            if not self._sleep_until(due):
                return None
            # At once: the job will soon take the GIL back, and its frames will move on.
            return {thread: calls_of(frames) for thread, frames in frames_of_other_threads().items()}
        finally:
            self._restore_switching()

    def _restore_switching(self) -> None:
        usual, self._usual_switch = self._usual_switch, None
        if usual is not None and sys.getswitchinterval() <= PROMPT_SWITCH:  # Otherwise the job has just set its own.
            sys.setswitchinterval(usual + 1e-7)  # It is cut down to whole microseconds.

    def _sleep_until(self, moment: float) -> bool:
        """False once it has been stopped."""
        left = moment - time.perf_counter()
        if left > 0:
            self._stopping.acquire(True, left)
        return not self._stopped
