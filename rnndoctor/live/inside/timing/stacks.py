"""Adds up sampled stacks, in bounded memory. The watcher works out what they mean."""

from ..own_code import OUR_FOLDER, is_users_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

    Calls = list[tuple[CodeType, int, dict[str, Any]]]  # code, line and globals, innermost first
    Stack = tuple[int, ...]  # numbers of frames, outermost first

MAX_STACKS, MAX_FRAMES, MAX_DEPTH, DEPTH_WHEN_FULL = 2000, 20_000, 100, 30
# The job's own work runs beneath these frames of ours. Any other is our own work.
_WRAPPERS = ("observed", "counted", "__call__", "execute_and_tell", "begin")


def calls_of(frames: "list[FrameType]") -> "Calls":
    return [(frame.f_code, frame.f_lineno, frame.f_globals) for frame in frames]


class FrameTable:
    def __init__(self) -> None:
        self.rows: "list[tuple[str, str, str, int, bool]]" = []  # module, function, file, line, whether the user's
        self._numbers: "dict[tuple[str, str, int], int]" = {}
        self._own: "dict[str, bool]" = {}
        # By the id of a library function's code, which is kept so that the id stays its own. Most frames are these.
        self._of_library: "dict[int, tuple[int, CodeType]]" = {}

    def stack(self, calls: "Calls", through_ours: bool = False) -> "Stack | None":
        """None if the thread is doing our work. A library's lines are not told apart, only its functions."""
        numbers: "list[int]" = []
        for code, line, names in calls:
            known = self._of_library.get(id(code))
            if known is not None:
                numbers.append(known[0])
            elif not code.co_filename.startswith(OUR_FOLDER):
                numbers += self._number(code, line, names)
            elif code.co_name not in _WRAPPERS and not through_ours:
                return None
        return tuple(numbers[::-1][:MAX_DEPTH])

    def _number(self, code: "CodeType", line: int, names: "dict[str, Any]") -> "list[int]":
        """Empty for a new frame once the table is full."""
        file = code.co_filename
        own = self._own.get(file)
        if own is None:
            own = self._own[file] = is_users_file(file, names.get("__name__"))
        key = (file, code.co_name, (own and line) or code.co_firstlineno)
        if key not in self._numbers:
            if len(self.rows) >= MAX_FRAMES:
                return []
            self._numbers[key] = len(self.rows)
            self.rows.append((str(names.get("__name__")), key[1], file, key[2], own))
            if not own:
                self._of_library[id(code)] = (self._numbers[key], code)
        return [self._numbers[key]]


class Tally:
    """By stack and state of the card: seconds, samples, and the first few steps and the last that it was seen in."""

    def __init__(self) -> None:
        self._rows: "dict[tuple[Stack, int], list[Any]]" = {}

    def add(self, stack: "Stack", card: int, seconds: float, step: int, samples: int = 1) -> None:
        if len(self._rows) >= MAX_STACKS and (stack, card) not in self._rows:
            stack = stack[:DEPTH_WHEN_FULL]
            if len(self._rows) >= 2 * MAX_STACKS and (stack, card) not in self._rows:
                return
        row = self._rows.setdefault((stack, card), [0.0, 0, []])
        row[0] += seconds
        row[1] += samples
        if step not in row[2][-1:]:
            row[2] = [*row[2][:7], step]

    def move_to(self, other: "Tally") -> None:
        rows, self._rows = self._rows, {}
        for (stack, card), (seconds, samples, steps) in rows.items():
            other.add(stack, card, seconds, steps[-1], samples)

    def rows(self) -> "list[tuple[Any, ...]]":
        return [(stack, card, round(row[0], 5), row[1], row[2]) for (stack, card), row in self._rows.items()]
