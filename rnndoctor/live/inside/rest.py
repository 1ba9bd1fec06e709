"""The time between two close looks at quick steps, in which they are only counted.

A step's own work empties the processor's caches, so each function that a hook calls costs some microseconds. That is
why the commonest hooks count here themselves.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NEVER = float("-inf")


class Rest:
    __slots__ = ("counters", "lone_hook", "steps", "until")

    def __init__(self) -> None:
        self.until = NEVER  # by time.monotonic()
        self.lone_hook = ""  # It counts its steps without telling the agent. None does, if each step is waited for.
        self.steps = 0  # in all rests so far
        self.counters: "Any" = None  # the values that the watcher reads

    def end(self) -> None:
        self.until = NEVER
