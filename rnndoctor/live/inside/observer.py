"""One thing that the agent looks at in a job. An error in an observer turns it off, and never reaches the job."""

import functools
import sys

from .rest import Rest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import TracebackType
    from typing import Any

    Undo = Callable[[], object]


def raised_by_signal_handler(trace: "TracebackType | None") -> bool:
    """Python runs the job's handlers in the middle of our code, and hands them the frame that they interrupt."""
    while trace is not None and trace.tb_next is not None:
        interrupted, trace = trace.tb_frame, trace.tb_next
        for value in trace.tb_frame.f_locals.values():
            if value is interrupted or (type(value) is tuple and any(item is interrupted for item in value)):
                return True
    return False


def replace_method(owner: "Any", method: str, wrapper: "Any") -> "Undo":
    """The undo leaves alone what someone else has since put in our place."""
    original = vars(owner)[method]
    functools.update_wrapper(wrapper, original)
    vars(wrapper)["autograph_info__"] = None  # AutoGraph leaves it as it is.
    setattr(owner, method, wrapper)

    def restore() -> None:
        if vars(owner).get(method) is wrapper:
            setattr(owner, method, original)

    return restore


def last_name(module_name: str) -> str:
    return module_name.rpartition(".")[2]


class Observer:
    """Subclasses are listed in `observers.py`, and made when the job first imports a framework."""

    name = ""  # its key in the agent's notes
    subject = ""  # what is listed as not checked if it fails

    def __init__(self, announce: "Callable[[str], None]") -> None:
        """`announce` has the watcher print a piece of news at once, and takes our notes along."""
        self.announce = announce
        self.on = True
        self.last_names: "set[str]" = set()  # of the modules that it may want: `rnn` for torch.nn.modules.rnn
        self.wants_every_step = False  # Otherwise it is told of only a few, where steps are quick.
        self.rest, self._rested_steps = Rest(), 0  # The agent puts its own in.
        self.error: "str | None" = None
        self._undo: "list[Undo]" = []
        self._wrapped: "set[tuple[int, str]]" = set()

    @property
    def untold_steps(self) -> int:
        """Weight updates since the last that it was told of."""
        return 0 if self.wants_every_step else self.rest.steps - self._rested_steps

    def catch_up(self) -> None:
        self._rested_steps = self.rest.steps

    def wants(self, module_name: str) -> bool:
        """Asked only of modules with a wanted last name, since a framework imports thousands."""
        return False

    def loaded(self, module_name: str, module: "Any") -> None:
        """A wanted module has run to its end. Its package may still be loading."""

    def step(self, number: int, hook: str, trains: bool) -> None:
        """On the job's thread, after a step. The count starts again at the first step that trains."""

    def notes(self) -> "dict[str, Any]":
        """A fresh dict of literals, with no NaN or infinity. Asked from the agent's thread, and at the end."""
        return {}

    def finish(self) -> None:
        """The job or the block is over, and the notes are about to be asked for the last time."""

    def tell_of_step(self, number: int, hook: str, trains: bool) -> None:
        self.call(self.step, number, hook, trains)
        if trains:
            self.catch_up()

    def call(self, work: "Callable[..., Any]", *arguments: "Any", **named: "Any") -> "Any":
        """Gives None if the observer is off, or if the work fails and so turns it off."""
        if not self.on:
            return None
        try:
            return work(*arguments, **named)
        except Exception as error:
            self._give_up(error)
            return None

    def _give_up(self, error: Exception) -> None:
        if raised_by_signal_handler(error.__traceback__):
            raise error
        self.error = repr(error)
        self.switch_off()

    def wrap(
        self,
        owner: "Any",
        method: str,
        before: "Callable[[tuple[Any, ...], dict[str, Any]], Any]",
        after: "Callable[[Any, Any], object] | None" = None,
    ) -> "Undo":
        """Calls `before(args, kwargs)` and, unless that gave None, `after(what it gave, result or exception)`."""
        original = vars(owner)[method]

        def observed(*args: "Any", **kwargs: "Any") -> "Any":
            try:  # As call() does. After a step's work the caches are cold, and each function costs some microseconds.
                token = before(args, kwargs) if self.on else None
            except Exception as error:
                token = None
                self._give_up(error)
            if token is None or after is None:
                return original(*args, **kwargs)
            try:
                result = original(*args, **kwargs)
            except BaseException as error:
                self.call(after, token, error)
                if sys.version_info >= (3, 11) and error.__traceback__:
                    error.__traceback__ = error.__traceback__.tb_next  # This frame stays out of the job's traceback.
                raise
            self.call(after, token, result)
            return result

        return self.undo_later(replace_method(owner, method, observed))

    def wrap_once(self, owner: "Any", method: str, before: "Any", after: "Any" = None) -> "Undo":
        """Where this release has the method. Several modules may export one class."""
        if method not in getattr(owner, "__dict__", ()) or (id(owner), method) in self._wrapped:
            return lambda: None
        self._wrapped.add((id(owner), method))
        return self.wrap(owner, method, before, after)

    def undo_later(self, undo: "Undo") -> "Undo":
        """It runs when the observer is switched off, even if it has been called before."""
        self._undo.append(undo)
        return undo

    def switch_off(self) -> None:
        """Its notes are still asked for."""
        self.on = False
        while self._undo:
            try:  # noqa: SIM105  # Importing contextlib would cost every Python that the job starts.
                self._undo.pop()()
            except Exception:
                pass
