"""Our part of the watched process: it hears of each step, tells the observers, and keeps the notes for the watcher.

Memory is measured in the agent's own thread, while the step waits. Errors can then be caught without
swallowing one that a signal handler of the job raises.
"""

import _thread
import atexit
import os
import sys
import time

from .counters import (
    ANNOUNCED,
    FOLDER_VARIABLE,
    FRAMEWORKS_VARIABLE,
    MODULES,
    STEPS,
    STEPS_VARIABLE,
    STOPPED,
    SharedCounters,
)
from .hooks import HOOKED_LAST_NAMES, Hooks
from .imports import ImportWatcher
from .memory.measuring import Measurer
from .observer import last_name
from .rest import NEVER, Rest
from .steps import TRAINS, Steps
from .stopping import StepLimit
from .threads import held_lock, start_deaf_thread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .observer import Observer

START_UP_TICK_SECONDS, TICK_SECONDS = 0.25, 1.0
LATEST_NOTES, NOTES_SHARE = 10.0, 0.2  # seconds, and a share of the run so far
STALLED_SECONDS = 30  # With no step for this long, a scan no longer waits for one.
LONGEST_PAUSE = 30  # seconds that a step waits for a scan
# Quick steps are only counted, for this long at a time: at most in seconds, and as a share of the training so far.
CLOSE_STEPS, LONGEST_REST, REST_SHARE = 100, 0.5, 0.02


class Agent:
    def __init__(self, folder: str, frameworks: "Sequence[str]", most_steps: int = 0) -> None:
        self._most_steps = most_steps
        self._folder, self._frameworks = folder, frameworks
        self._rest = Rest()
        self._hooks = Hooks(frameworks, self._rest, self._on_step)
        self._imports = ImportWatcher(self._wants, self._loaded)
        self._observers: "list[Observer]" = []
        self._last_names = set(HOOKED_LAST_NAMES)
        self._shown: "dict[str, Any]" = {}  # modules
        self._has_observers = self._running = False

    def start(self) -> None:
        self._join()
        self._imports.install()
        if hasattr(os, "register_at_fork"):  # A quick step does not ask which process it is in.
            os.register_at_fork(after_in_child=self._rest.end)

    def stop(self) -> None:
        self._imports.remove()
        self.finish()
        for observer in reversed(self._observers):
            observer.switch_off()
        self._hooks.remove()
        if self._running:
            self._running = False
            self._wake()
            self._stopped.acquire(True, LONGEST_PAUSE)

    def finish(self) -> None:
        if self._running and os.getpid() == self._pid:
            for observer in self._observers:
                observer.call(observer.finish)
            self.describe()

    def _stop_at_limit(self) -> None:
        self.counters.values[STOPPED] = 1
        self.finish()

    def _wants(self, name: str) -> bool:
        if name.partition(".")[0] not in self._frameworks:
            return False
        if not self._has_observers:
            self._has_observers = True  # Not sooner: most of the Pythons that a job starts never train.
            self._make_observers()
        if last_name(name) not in self._last_names:
            return False
        return self._hooks.wants(name) or any(observer.call(observer.wants, name) for observer in self._observers)

    def _make_observers(self) -> None:
        try:
            from .observers import OBSERVERS

            self._observers = [kind(self._announce) for kind in OBSERVERS]
            for observer in self._observers:
                observer.rest = self._rest
                self._last_names |= observer.last_names
        except Exception as error:
            self._failures["All but steps and memory"] = repr(error)
        for name, module in list(sys.modules.items()):
            self._loaded(name, module)

    def _loaded(self, name: str, module: "Any") -> None:
        """The hooks come first, since they are the last to be removed."""
        if last_name(name) not in self._last_names or self._shown.get(name) is module:
            return
        if self._hooks.wants(name):
            self._shown[name] = module
            self._hooks.patch(module)
        for observer in self._observers:
            if observer.call(observer.wants, name):
                self._shown[name] = module
                observer.call(observer.loaded, name, module)

    def _announce(self, sentence: str) -> None:
        self._announcements.append(sentence)
        self._wake()

    def _join(self) -> None:
        """Also in a forked child, at its first step."""
        self._pid, self._running = os.getpid(), False
        self.counters = SharedCounters.create(self._folder)
        self._notes: "dict[str, Any]" = {}
        self._writing = _thread.RLock()  # The job's thread writes the last notes.
        self._announcements: "list[str]" = []
        self._failures: "dict[str, str]" = {}
        self._limit = StepLimit(self._most_steps, self._stop_at_limit) if self._most_steps else None
        self._last_measured = NEVER
        self._rest.end()
        self._rest.counters = self.counters.values
        self._joined = time.monotonic()
        self._steps = Steps(self.counters, self._joined)
        self._measurer = Measurer(self.counters, self._frameworks, self._note)
        self._alarm, self._stopped = held_lock(), held_lock()
        self._waiting_steps: "list[_thread.LockType]" = []
        self._note(python=sys.executable)
        self._running = True
        start_deaf_thread(self._work)

    def _on_step(self, hook: str, rank: int) -> None:
        now = time.monotonic()
        if now < self._rest.until and hook == self._steps.hook:
            self._count_quick_step(hook, now)
        elif self._is_joined() and self._steps.count(hook, rank, now):
            self._look_at_step(hook, rank == TRAINS, now)

    def _count_quick_step(self, hook: str, now: float) -> None:
        values, steps = self.counters.values, self._steps
        steps.other_calls, steps.latest = 0, now
        self._rest.steps += 1
        values[STEPS] += 1
        for observer in self._observers:
            if observer.wants_every_step:
                observer.tell_of_step(values[STEPS], hook, True)
        if self._limit:
            self._limit.count(True)

    def _is_joined(self) -> bool:
        if os.getpid() != self._pid:
            try:
                self._join()
            except (OSError, RuntimeError):  # The watcher's folder is gone, or no thread can be started.
                self._running = False
        return self._running

    def _look_at_step(self, hook: str, trains: bool, now: float) -> None:
        number = self.counters.values[STEPS]
        for observer in self._observers:
            observer.tell_of_step(number, hook, trains)
        if self._limit:
            self._limit.count(trains)
        if trains and number >= CLOSE_STEPS:
            self._begin_rest(hook, now)
        else:
            self._rest.end()
        if now - self._last_measured >= self._measurer.pause(now - self._joined):
            measured = held_lock()
            self._waiting_steps.append(measured)
            self._wake()
            measured.acquire(True, LONGEST_PAUSE)
            self._last_measured = time.monotonic()

    def _begin_rest(self, hook: str, now: float) -> None:
        is_awaited = self._limit or any(observer.wants_every_step for observer in self._observers)
        self._rest.lone_hook = "" if is_awaited else hook
        self._rest.until = now + min(LONGEST_REST, (now - self._steps.training_began) * REST_SHARE)
        if self._rest.steps and hook.startswith("CallbackList"):
            self._hooks.functions.pause()

    def _wake(self) -> None:
        try:  # noqa: SIM105  # Importing contextlib would cost every Python that the job starts.
            self._alarm.release()
        except RuntimeError:  # Another thread has just done it.
            pass

    def _work(self) -> None:
        next_notes, announced = NEVER, 0
        while self._running:
            now = time.monotonic()
            if now >= next_notes or len(self._announcements) > announced:
                announced = len(self._announcements)
                next_notes = now + min(LATEST_NOTES, (now - self._joined) * NOTES_SHARE) if self._steps.hook else NEVER
                self.describe()
            since_step = time.monotonic() - self._steps.latest
            if since_step > 2 * LONGEST_REST:  # fit() may be over.
                self._hooks.functions.resume()
            if self._waiting_steps or since_step > STALLED_SECONDS:
                self._measurer.measure()
            while self._waiting_steps:
                self._waiting_steps.pop().release()
            self._alarm.acquire(True, TICK_SECONDS if self._steps.hook else START_UP_TICK_SECONDS)
        self.describe()
        self._stopped.release()

    def describe(self) -> None:
        try:
            self.counters.values[MODULES] = len(sys.modules)
            script = self._notes.get("script") or vars(sys.modules["__main__"]).get("__file__")
            framework = any(name in sys.modules for name in self._frameworks)
            self._note(script=script and os.path.abspath(script), framework=framework)
            self._note_observers()
        except Exception:
            pass

    def _note_observers(self) -> None:
        with self._writing:
            announcements, seen = list(self._announcements), dict(self._notes.get("observers", {}))
            for observer in self._observers:
                try:
                    seen[observer.name] = observer.notes()
                except Exception as error:
                    observer.error = observer.error or repr(error)
                if observer.error:
                    self._failures[observer.subject] = observer.error
            self._note(observers=seen, failures=dict(self._failures), announcements=announcements)
            self.counters.values[ANNOUNCED] = len(announcements)

    def _note(self, **news: "Any") -> None:
        with self._writing:
            if any(self._notes.get(name) != value for name, value in news.items()):
                self.counters.write_notes(dict(self._notes, **news))
                self._notes.update(news)


def start_for_run() -> None:
    import faulthandler

    most_steps = int(os.environ.get(STEPS_VARIABLE) or 0)
    agent = Agent(os.environ[FOLDER_VARIABLE], os.environ[FRAMEWORKS_VARIABLE].split(","), most_steps)
    agent.start()
    atexit.register(agent.finish)
    if not faulthandler.is_enabled():  # A segfault then leaves the line that was running.
        faulthandler.enable(os.open(agent.counters.crash_path, os.O_WRONLY | os.O_CREAT), all_threads=False)
