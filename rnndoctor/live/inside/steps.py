"""Decides which calls of the hooks are steps, and counts those."""

from .counters import PHASE_BEGAN, STEPS, TRAINING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .counters import SharedCounters

# A hook's rank: it marks a weight update, some other use of the model, or the start of fit, evaluate or predict.
TRAINS, CALLS, BEGINS = 2, 1, 0
# One step trips several hooks. The first one counts, until it has been silent for this long and this many calls.
SILENT_SECONDS, SILENT_CALLS = 2.0, 10


class Steps:
    def __init__(self, counters: "SharedCounters", now: float) -> None:
        self._values = counters.values
        self.hook, self._rank = "", 0  # of the one that counts
        self.other_calls = 0  # since its last
        self.latest = float("-inf")
        self.training_began = now
        self._phases: "set[str]" = set()

    def count(self, hook: str, rank: int, now: float) -> bool:
        """Whether this call is a step."""
        values = self._values
        if rank == BEGINS:
            if "train" in hook or hook not in self._phases:  # A second validation is nothing new.
                values[PHASE_BEGAN] = values[STEPS]
            self._phases.add(hook)
            if not self.hook:
                self.latest = now  # The first step is near, so a scan of the heap can wait for it.
            return False
        if hook != self.hook:
            self.other_calls += 1
            silent = self.other_calls >= SILENT_CALLS and now - self.latest >= SILENT_SECONDS
            if rank <= self._rank and not silent:
                return False
            self.hook, self._rank = hook, rank
            if rank == TRAINS and not values[TRAINING]:
                values[STEPS], values[TRAINING] = 0, 1  # All before the first weight update was start-up.
                self.training_began = now
            values[PHASE_BEGAN] = values[STEPS]
        self.other_calls, self.latest = 0, now
        values[STEPS] += 1
        return True
