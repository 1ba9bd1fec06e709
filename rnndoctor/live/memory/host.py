"""The memory of a process tree, and how much more the system would give it."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from rnndoctor.processes import still_alive_after

ROOT = Path("/")
SOONEST_REFRESH, LATEST_REFRESH = 0.5, 20  # seconds
COST_RATIO = 1000  # A refresh that takes long comes this many times as seldom.
LEAVING_SECONDS = 0.5  # Helpers such as multiprocessing's resource tracker clean up and leave by themselves.
MAIN_SHARE = 0.8  # of the largest process's size
_STATUS = re.compile(r"\n(RssAnon|RssShmem|VmSwap|RssFile|VmRSS|VmHWM):\s*([0-9]+)")


def _kernel_text(path: Path | str) -> str:
    """Empty on other systems than Linux, and for a process that has ended."""
    if psutil.LINUX:
        with suppress(OSError), open(path, "rb", buffering=0) as file:
            return file.read().decode(errors="replace")
    return ""


class _Reading(NamedTuple):
    own: int
    mapped: int = 0
    resident: int = 0
    most_resident: int = 0  # ever


def _read(process: psutil.Process) -> _Reading:
    """Mapped files are kept apart where the system allows: reading through a numpy.memmap is no leak."""
    sizes = {name: int(kib) << 10 for name, kib in _STATUS.findall(_kernel_text(f"/proc/{process.pid}/status"))}
    if "RssAnon" in sizes:
        own = sum(sizes.get(name, 0) for name in ("RssAnon", "RssShmem", "VmSwap"))
        return _Reading(own, sizes["RssFile"], sizes["VmRSS"], sizes["VmHWM"])
    info = process.memory_info()
    return _Reading(info.vms if psutil.WINDOWS else info.rss)  # On Windows vms is the committed private memory.


class ProcessTree:
    def __init__(self, pid: int) -> None:
        self._born = time.monotonic()
        self.members = {pid: psutil.Process(pid)}  # Orphans stay members.
        self.ignored: set[int] = set()
        self.sizes: dict[int, int] = {}  # own bytes by process, at the last reading
        self._unique: dict[int, int] = {}
        self.passed_peak = 0  # how far above the last reading a process has been since the one before
        self._records: dict[int, int] = {}
        self._next_refresh = 0.0
        self._machines_pids: set[int] = set()

    def read(self) -> tuple[int, int]:
        """The tree's own bytes, and those that its largest process has mapped from files."""
        if refresh := time.monotonic() >= self._next_refresh:
            started = time.thread_time()
            self._find_members()
        sizes = {}
        for pid, process in list(self.members.items()):
            with suppress(psutil.Error):
                sizes[pid] = _read(process)
        self.sizes = {pid: reading.own for pid, reading in sizes.items()}
        self._note_peaks(sizes)
        # The first of the large ones, so that a parent and its forks do not take turns.
        main = next((pid for pid in sizes if sizes[pid].own >= MAIN_SHARE * max(self.sizes.values())), None)
        if refresh:
            # Forked workers share their parent's pages, which must be counted once.
            self._unique = {pid: self._unique_bytes(pid, own) for pid, own in self.sizes.items() if pid != main}
            pause, age = COST_RATIO * (time.thread_time() - started), time.monotonic() - self._born
            self._next_refresh = time.monotonic() + max(
                SOONEST_REFRESH, min(max(pause, age / 8), LATEST_REFRESH, age / 4)
            )
        if main is None:
            return 0, 0
        others = sum(min(own, self._unique.get(pid, 0)) for pid, own in self.sizes.items() if pid != main)
        return sizes[main].own + others, sizes[main].mapped

    def _note_peaks(self, readings: dict[int, _Reading]) -> None:
        """Linux remembers each process's highest reading, so a new record is seen even if it was over at once."""
        records = [
            now for pid, now in readings.items() if now.most_resident > self._records.get(pid, now.most_resident)
        ]
        self.passed_peak = max((now.most_resident - now.resident for now in records), default=0)
        self._records = {pid: now.most_resident for pid, now in readings.items()}

    def _find_members(self) -> None:
        self.members = {pid: process for pid, process in self.members.items() if process.is_running()}
        # Looking for children reads every process of the machine, which is of no use if none has started since.
        before, self._machines_pids = self._machines_pids, set(psutil.pids())
        if self._machines_pids <= before:
            return
        reached: set[int] = set()
        for pid, process in list(self.members.items()):
            with suppress(psutil.Error):
                children = [] if pid in reached else process.children(recursive=True)
                reached |= {child.pid for child in children}
                self.members |= {c.pid: c for c in children if self.ignored.isdisjoint((c.pid, c.ppid()))}

    def _unique_bytes(self, pid: int, otherwise: int) -> int:
        try:
            return int(self.members[pid].memory_full_info().uss)
        except psutil.NoSuchProcess:  # It has just ended. Its last reading would count its parent's pages again.
            return 0
        except (psutil.Error, OSError):
            return otherwise

    def still_running(self) -> list[int]:
        self._find_members()
        return sorted(process.pid for process in still_alive_after(LEAVING_SECONDS, self.members.values()))


def _control_groups() -> Iterator[Path]:
    """Ours and those above it: a container or a Slurm job sets its limit on one of them."""
    for line in _kernel_text(ROOT / "proc/self/cgroup").splitlines():
        _, controller, name = line.split(":", 2)
        if controller in ("", "memory"):
            group = Path(name.lstrip("/"))
            yield from (ROOT / "sys/fs/cgroup" / controller / folder for folder in (group, *group.parents))


def _count(path: Path, name: str) -> int:
    found = re.search(rf"^{name} ([0-9]+)", _kernel_text(path), re.MULTILINE)
    return int(found[1]) if found else 0


def room() -> int:
    """Bytes that can still be allocated."""
    rooms = [psutil.virtual_memory().available]
    for group in _control_groups():
        limit = (_kernel_text(group / "memory.max") or _kernel_text(group / "memory.limit_in_bytes")).strip()
        if limit.isdigit():
            stat = group / "memory.stat"
            used = _count(stat, "(?:anon|total_rss)") + _count(stat, "(?:total_)?shmem")
            rooms.append(max(0, int(limit) - used))
    return int(min(rooms))


def oom_kills() -> int:
    """How many processes Linux has killed for memory since it started."""
    return _count(ROOT / "proc/vmstat", "oom_kill")
