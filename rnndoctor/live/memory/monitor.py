"""Samples a job from a thread, asks for heap scans when memory grows, and warns while there is still time."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rnndoctor.live.ending import Ending
from rnndoctor.live.helper import signals_blocked
from rnndoctor.live.memory import host
from rnndoctor.live.memory.agents import Agents
from rnndoctor.live.memory.cards import Cards
from rnndoctor.live.memory.holders import SCANS_TO_RULE_OUT, doubt_about, select_holders
from rnndoctor.live.memory.series import METERS, Series
from rnndoctor.live.memory.trend import MIB, RunContext, growing_floor, judge
from rnndoctor.live.sentences import leak_warning
from rnndoctor.schema.memory import Memory, Meter, Sample

# Waking up is most of the cost, so the pause doubles whenever the series has this many readings of one phase.
SHORTEST_PAUSE, LONGEST_PAUSE, READINGS_TO_SLOW_DOWN = 0.05, 0.8, 48
START_UP_PAUSE = 0.2  # from a framework's import to its first step, a time that is seldom judged
SOONEST_REVIEW, LATEST_REVIEW = 0.25, 10  # seconds
REVIEW_SHARE, REVIEW_SHARE_ONCE_GROWN = 0.25, 0.1  # of the phase so far
LONGEST_START_UP = 120  # seconds; a memory-mapped data set looks like a library that never stops loading
BLIND_START_UP = 20  # seconds, where nothing shows when the imports end
IMPORT_BYTES, IMPORT_MODULES = 2 * MIB, 20  # This much more code means that start-up goes on.
# Until its first step a training job is loading data, and that is taken for a leak only if it goes on this long.
LOADING_SECONDS = 60
SETTLING_SECONDS, UNSCANNED_SECONDS = 10, LOADING_SECONDS / 2
WARN_AFTER_SECONDS = 3
REWARN_SHARE, LEAST_SECONDS_TO_REWARN = 0.25, 10  # of the time that was left at the last warning
FIRST_SCAN_GAP = 2 * MIB


class _Split(NamedTuple):
    """The job's bytes at a scan. A forked worker is never scanned: that would copy each page that it shares."""

    scanned: int
    unscanned: int


class Monitor:
    def __init__(self, pid: int, folder: Path, say: Callable[[str], None]) -> None:
        self.tree, self.agents = host.ProcessTree(pid), Agents(folder)
        self.failure: str | None = None
        self.missed_the_card = False
        self._host_room = host.room()
        self._say, self._series, self._context = say, Series(), RunContext(phases=self.agents.phases)
        self._started, self._seconds = time.monotonic(), 0.0
        self._mapped_bytes = self._modules = self._announced = 0
        self._pause, self._phase_began, self._next_review = SHORTEST_PAUSE, 0.0, 0.0
        self._card_room: int | None = None
        self._reserved = 0  # by the framework on the card, and not in use
        self._scan_levels: dict[Meter, list[int]] = {}
        self._splits: list[_Split] = []
        self._leaking_since: float | None = None
        self._left_at_warning: float | None = None  # seconds
        self._grew_until: float | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="rnndoctor", daemon=True)
        with signals_blocked():
            self._cards = Cards()
            self.tree.ignored.add(self._cards.pid)
            self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        self._cards.close()
        self.agents.read_counters()
        self._pass_on_announcements()
        self.agents.read_notes(job_has_ended=True)

    def _watch(self) -> None:
        while True:
            try:
                self._sample()
                if self._seconds >= self._next_review:
                    self._review()
                    self._plan_next_review()
            except Exception as error:  # One bad reading must not end the watch, let alone the job.
                self.failure = repr(error)
            if self._stopping.wait(self._pause):
                return

    def _sample(self) -> None:
        self._seconds = round(time.monotonic() - self._started, 2)
        # Steps are read first: a reading then never belongs to an earlier step than it is filed under.
        before = (self.agents.steps > 0, self.agents.training)
        self.agents.read_counters()
        self._pass_on_announcements(" Stop the job to see where that began.")
        if (self.agents.steps > 0, self.agents.training) > before:
            self._series.end_start_up()
            self._scan_levels, self._splits = {}, []  # The agent starts afresh too.
            self._pause, self._phase_began, self._next_review = SHORTEST_PAUSE, self._seconds, self._seconds
        own, mapped = self.tree.read()
        own = max(0, own - self.agents.scan_bytes())
        sample = Sample(seconds=self._seconds, step=self.agents.steps, host=own)
        if self._pause > 2 * SHORTEST_PAUSE:
            sample.host_peak = own + self.tree.passed_peak
        if share := self._cards.read(self.tree.members):
            sample.gpu, self._card_room = share.held, share.free
        if allocator := self.agents.allocator():
            sample.allocator, sample.allocator_peak = allocator
        if sample.gpu and sample.allocator:
            self._reserved = max(0, sample.gpu - sample.allocator)
        self._note_imports(mapped)
        if own:
            self._series.add(sample)
        if not self.agents.steps and self.agents.main_notes().framework:
            self._pause = max(self._pause, START_UP_PAUSE)
        if self._pause < LONGEST_PAUSE and self._series.length >= READINGS_TO_SLOW_DOWN:
            self._pause *= 2
            self._series.thin_out()  # The verdict takes the readings to be evenly spaced.

    def _pass_on_announcements(self, advice: str = "") -> None:
        for sentence in self.agents.announcements[self._announced :]:
            self._announced += 1
            self._say(f"rnndoctor: warning: {sentence.encode('unicode_escape').decode()}.{advice}")

    def _note_imports(self, mapped_bytes: int) -> None:
        """With no steps to go by, start-up lasts for as long as code is being loaded."""
        modules = self.agents.modules
        loaded_more = mapped_bytes > self._mapped_bytes + IMPORT_BYTES or modules > self._modules + IMPORT_MODULES
        if not (mapped_bytes or modules or self._mapped_bytes or self._modules):
            self._context.start_up_seconds = min(self._seconds, BLIND_START_UP)
        elif loaded_more and self._seconds < LONGEST_START_UP:
            self._mapped_bytes, self._modules = mapped_bytes, modules
            self._context.start_up_seconds = self._seconds

    def _plan_next_review(self) -> None:
        share = REVIEW_SHARE_ONCE_GROWN if self._scan_levels else REVIEW_SHARE
        pause = (self._seconds - self._phase_began) * share
        self._next_review = self._seconds + min(LATEST_REVIEW, max(SOONEST_REVIEW, pause))

    def _review(self) -> None:
        self.agents.read_notes()
        self.missed_the_card = self.missed_the_card or self._cards.may_miss(self.tree.members)
        samples = self._series.samples()
        meters = [meter for meter in METERS if samples and samples[-1].span(meter)]
        floors = {meter: floor for meter in meters if (floor := growing_floor(samples, meter, self._context))}
        if floors:
            self._host_room = host.room()
        if not self.agents.scan_is_pending() and not self._may_be_starting_up(floors.get("host", 0)):
            self._ask_for_scan(floors | self._levels_of_begun_scans(samples))
        memory = self.memory() if floors else None
        if memory and memory.verdict == "leak":
            self._warn_if_news(memory)
        else:
            self._leaking_since = None

    def _may_be_starting_up(self, host_bytes: int) -> bool:
        """Memory grows as a framework is imported and as data is loaded. Each scan would cost a third of a second."""
        notes, start_up = self.agents.main_notes(), self._context.start_up_seconds
        if self.agents.steps or not notes.framework:
            return False
        may_be_importing = self._seconds - start_up < min(SETTLING_SECONDS, start_up)
        may_be_loading = self._seconds < UNSCANNED_SECONDS and not notes.has_fed_a_layer()
        return may_be_importing or (may_be_loading and host_bytes < self._host_room)

    def _levels_of_begun_scans(self, samples: list[Sample]) -> dict[Meter, int]:
        """Scans that have begun go on through a dip, until there are enough of them."""
        if not samples or len(self._splits) >= SCANS_TO_RULE_OUT:
            return {}
        return {meter: span[0] for meter in self._scan_levels if (span := samples[-1].span(meter))}

    def _ask_for_scan(self, floors: dict[Meter, int]) -> None:
        """Each scan waits for twice the growth of the one before, so even a week has only a few."""
        for meter, floor in floors.items():
            levels = self._scan_levels.setdefault(meter, [])
            if not levels or floor - levels[-1] >= FIRST_SCAN_GAP * 2 ** max(0, len(levels) - 2):
                levels.append(floor)
                self.agents.scans_wanted += 1
                scanned = sum(self.tree.sizes.get(pid, 0) for pid in self.agents.pids())
                self._splits.append(_Split(scanned, sum(self.tree.sizes.values()) - scanned))
                return

    def _warn_if_news(self, memory: Memory) -> None:
        self._leaking_since = self._leaking_since or self._seconds
        left, before = memory.seconds_left or 0, self._left_at_warning
        news = before is None or LEAST_SECONDS_TO_REWARN < left < before * REWARN_SHARE
        if news and self._seconds - self._leaking_since >= min(WARN_AFTER_SECONDS, left * REWARN_SHARE):
            self._left_at_warning = left
            self._say(leak_warning(memory))
        if self._left_at_warning is not None:
            self._grew_until = self._seconds

    def memory(self, ending: Ending | None = None) -> Memory:
        samples = self._series.samples()
        self._context.failed = bool(ending and ending.failed)
        memory = judge(samples, self._context)
        memory.samples, memory.seconds, memory.steps = samples, self._seconds, self.agents.steps
        loading = not memory.steps and self.agents.main_notes().framework and self._seconds < LOADING_SECONDS
        never_trains = ending and (ending.kind == "finished" or ending.out_of_memory)
        if memory.verdict in ("leak", "spike") and loading and not never_trains:
            memory.verdict, memory.bytes_per_second = "too-short", None
        if memory.verdict == "leak":
            self._explain(memory)
        else:
            memory.grew_until = self._grew_until
        return memory

    def _explain(self, memory: Memory) -> None:
        room = self._host_room if memory.meter == "host" else self._card_room
        if room is not None and memory.bytes_per_second:
            spare = self._reserved if memory.meter == "allocator" else 0
            memory.seconds_left = (room + spare) // memory.bytes_per_second
        memory.holders = select_holders(self.agents.heap_scans(), memory)
        if memory.holders:
            memory.native = False
        elif self.doubt_about_holder(memory) is None:
            memory.native = True

    def doubt_about_holder(self, memory: Memory) -> str | None:
        """Why a leak with no holder cannot be put down to native code."""
        notes = self.agents.main_notes()
        if not notes.python:
            return "the job was watched from outside only"
        if memory.meter == "host" and self._splits:
            first, last = self._splits[0], self._splits[-1]
            if last.unscanned - first.unscanned > max(0, last.scanned - first.scanned):
                return "it is in a forked worker or another program"
        if notes.scan_error:
            return f"the scan of the heap met {notes.scan_error}"
        return doubt_about(notes.heap, memory)
