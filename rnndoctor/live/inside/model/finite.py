"""Follows the loss, and keeps the first step at which it stopped being a number."""

import os
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

READ_SECONDS = 0.5  # Reading a value from a GPU waits for its queue, so losses are read in bulk.
MAX_UNREAD = 2000
SKIPPED_STEPS = 25  # A loss scaler or the job itself may skip steps, but not this many in a row.
HUGE_WEIGHT = 1000
_INFINITY = float("inf")


def is_finite(value: float) -> bool:
    return -_INFINITY < value < _INFINITY


def state_of_weights(largest: "list[float]") -> "str | None":
    if not largest:
        return None
    if not all(map(is_finite, largest)):
        return "broken"
    return "huge" if max(largest) > HUGE_WEIGHT else "sound"


class Pace:
    """Says when it is time to read from the device again."""

    def __init__(self) -> None:
        self.due = 0.0  # by time.monotonic()

    def is_due(self) -> bool:
        now = time.monotonic()
        if now < self.due:
            return False
        self.due = now + READ_SECONDS
        return True


class LossTrail:
    """A loss that is not finite is only a suspect, until it is confirmed that the job did not skip that step."""

    def __init__(self, announce: "Callable[[str], None]") -> None:
        self._announce = announce
        self.lowest, self.latest = _INFINITY, _INFINITY  # sizes of the finite losses
        self.suspect: "dict[str, Any] | None" = None
        self.fault: "dict[str, Any] | None" = None
        self.streak = self.skipped = 0
        self.followed = False
        self.patience = SKIPPED_STEPS

    def add(self, step: int, value: float, clues: "Callable[[], dict[str, Any]]") -> None:
        self.followed = True
        if is_finite(value):
            self.latest = abs(value)
            self.lowest = min(self.lowest, self.latest)
            self.skipped += self.streak
            self.suspect, self.streak = None, 0
            return
        self.streak += 1
        if self.suspect is None:
            self.suspect = dict(clues(), step=step, value=str(value), **self._sizes())
        if self.streak >= self.patience:
            self.confirm()

    def confirm(self) -> None:
        if self.fault is None and self.suspect is not None:
            self.fault = self.suspect
            self._tell("the loss is {value} at step {step}".format(**self.fault))

    def blame_weights(self, step: int, clues: "dict[str, Any]") -> None:
        """For weights that broke where no loss was seen to."""
        if self.fault is None:
            self.fault = dict(clues, step=step, **self._sizes())
            self._tell(f"the recurrent weights are no longer finite at step {step}")

    def _sizes(self) -> "dict[str, float | None]":
        known = is_finite(self.latest)
        return {"lowest": self.lowest if known else None, "latest": self.latest if known else None}

    def _tell(self, news: str) -> None:
        site = self.fault and self.fault.get("site")
        where = f" ({os.path.basename(site[0])}:{site[1]})" if site else ""
        self._announce(news + where)

    def notes(self) -> "dict[str, Any]":
        return {"not_finite": self.fault, "skipped_steps": self.skipped + self.streak, "loss_followed": self.followed}
