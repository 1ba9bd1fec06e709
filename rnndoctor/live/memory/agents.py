"""The watcher's side of the agents: what the Python processes of a job say of themselves."""

import ast
import os
import re
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from rnndoctor.knowledge.frameworks import FRAMEWORKS
from rnndoctor.live.inside import counters
from rnndoctor.live.memory.holders import HeapScan
from rnndoctor.probes.files import entries, text_of
from rnndoctor.schema.base import Record

MAX_PHASES, MAX_RANKS = 1000, 64
_FRAME = re.compile(r'File "(.+)", line ([0-9]+) in (.+)')
_LIBRARY_FOLDER = re.compile(r"[\\/](site-packages|lib|live[\\/]inside)[\\/]", re.IGNORECASE)


def framework_imports() -> list[str]:
    """The top-level modules in which an agent looks for steps and tensors."""
    return ["keras", *(name for framework in FRAMEWORKS.values() for name in framework.imports)]


class AgentNotes(Record):
    python: str | None = None
    script: str | None = None
    framework: bool = False  # whether one has been imported
    heap: HeapScan | None = None
    scan_error: str | None = None
    observers: dict[str, dict[str, Any]] = {}  # each one's own notes, by its name
    failures: dict[str, str] = {}  # by what then went unchecked
    announcements: list[str] = []

    def has_fed_a_layer(self) -> bool:
        """With data, and not only with the symbols that a Keras model is built from."""
        models = (self.observers.get(name, {}) for name in (counters.TORCH_MODEL, counters.KERAS_MODEL))
        return any(layer["largest"] for model in models for layer in model.get("layers", ()))


class AllocatorReading(NamedTuple):
    in_use: int
    peak: int


@dataclass
class _Process:
    pid: int
    shared: counters.SharedCounters
    steps_before: int  # the job's, when this process started
    counts: list[int] = field(default_factory=lambda: [0] * counters.COUNT)
    notes: AgentNotes = field(default_factory=AgentNotes)
    notes_read: int = 0

    def read_notes(self) -> None:
        if (written := self.shared.values[counters.NOTES_WRITTEN]) == self.notes_read:
            return
        self.notes_read = written
        with suppress(SyntaxError):  # The file is gone.
            self.notes = AgentNotes.model_validate(ast.literal_eval(text_of(Path(self.shared.notes_path))))

    def importance(self) -> tuple[int, ...]:
        """The process that trains comes before its launcher and its workers."""
        holds = bool(self.notes.heap and self.notes.heap.growing)
        steps = self.counts[counters.TRAINING], self.counts[counters.STEPS]
        return *steps, self.notes.framework, holds, bool(self.notes.script)


class Agents:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._running: dict[str, _Process] = {}
        # The most important one, those that trained, and all that were left at the end.
        self._ended: list[_Process] = []
        self.steps = self.modules = self.scans_wanted = 0
        self.training = self.stopped = False
        self.phases: deque[int] = deque(maxlen=MAX_PHASES)  # the steps after which one began
        self.crash_site: str | None = None
        self.announcements: list[str] = []  # Replicas say the same, and it is kept once.

    def read_counters(self) -> None:
        self._find_new()
        for process in self._running.values():
            process.shared.values[counters.SCANS_WANTED] = self.scans_wanted
            before, now = process.counts, process.shared.values.tolist()
            process.counts = now
            self.stopped = self.stopped or bool(now[counters.STOPPED])
            if now[counters.ANNOUNCED] != before[counters.ANNOUNCED]:
                process.read_notes()
                self.announcements = list(dict.fromkeys(self.announcements + process.notes.announcements))
            if now[counters.PHASE_BEGAN] != before[counters.PHASE_BEGAN]:
                self.phases.append(now[counters.PHASE_BEGAN])
            if now[counters.TRAINING] and not self.training:
                self.training, self.steps = True, 0
                for each in self._running.values():
                    each.steps_before = 0
            if now[counters.TRAINING] or not self.training:  # Replicas take their steps together.
                self.steps = max(self.steps, process.steps_before + now[counters.STEPS])
        self.modules = max(self._counts(counters.MODULES), default=0)

    def _find_new(self) -> None:
        for name in os.listdir(self._folder):
            if name.endswith(counters.SUFFIX) and name not in self._running:
                with suppress(OSError, ValueError):  # It is still being made.
                    shared = counters.SharedCounters(str(self._folder / name))
                    self._running[name] = _Process(int(name.partition("-")[0]), shared, self.steps)

    def _counts(self, counter: int) -> list[int]:
        return [process.counts[counter] for process in self._running.values()]

    def scan_bytes(self) -> int:
        """What our own scans have added to the job's memory."""
        return sum(self._counts(counters.SCAN_BYTES))

    def allocator(self) -> AllocatorReading | None:
        peak = sum(self._counts(counters.ALLOCATOR_PEAK))
        return AllocatorReading(sum(self._counts(counters.ALLOCATED)), peak) if peak else None

    def read_notes(self, job_has_ended: bool = False) -> None:
        """Also forgets the processes that have ended, so that a long job's workers do not pile up."""
        for name, process in list(self._running.items()):
            ended = job_has_ended or not psutil.pid_exists(process.pid)
            process.read_notes()
            if ended:
                self._retire(name)
        if self._ended and not job_has_ended:
            first, *others = sorted(self._ended, key=_Process.importance, reverse=True)
            self._ended = [first, *[process for process in others if process.counts[counters.TRAINING]][:MAX_RANKS]]

    def _retire(self, name: str) -> None:
        process = self._running.pop(name)
        self.crash_site = _crash_site(text_of(Path(process.shared.crash_path))) or self.crash_site
        self._ended.append(process)
        process.shared.close()
        for path in entries(self._folder, f"{name}*"):
            with suppress(OSError):
                path.unlink()

    def scan_is_pending(self) -> bool:
        return bool(self._running) and max(self._counts(counters.SCANS_DONE)) < self.scans_wanted

    def pids(self) -> set[int]:
        return {process.pid for process in self._running.values()}

    def main_notes(self) -> AgentNotes:
        return next(iter(self.all_notes()), AgentNotes())

    def all_notes(self) -> list[AgentNotes]:
        """Of every process, the most important first."""
        processes = sorted([*self._ended, *self._running.values()], key=_Process.importance, reverse=True)
        return [process.notes for process in processes]

    def heap_scans(self) -> list[HeapScan]:
        return [notes.heap for notes in self.all_notes() if notes.heap]


def _crash_site(dump: str) -> str | None:
    """From faulthandler's stack: the innermost line of the user's own, and the library function that it was in."""
    frames = _FRAME.findall(dump.rpartition("most recent call first")[2])
    if not frames:
        return None
    innermost = frames[0]
    own = next((frame for frame in frames if not _LIBRARY_FOLDER.search(frame[0])), innermost)
    places = [f"{os.path.basename(file)}:{line} in {function}" for file, line, function in (own, innermost)]
    return ", inside ".join(dict.fromkeys(places))
