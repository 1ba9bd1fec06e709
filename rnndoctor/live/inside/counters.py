"""What an agent and its watcher share: settings, counters in a mapped file, and a file of notes beside it."""

import mmap
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FOLDER_VARIABLE, FRAMEWORKS_VARIABLE = "RNNDOCTOR_RUN_FOLDER", "RNNDOCTOR_RUN_FRAMEWORKS"
STEPS_VARIABLE = "RNNDOCTOR_RUN_STEPS"
TIMING, TORCH_MODEL, KERAS_MODEL = "timing", "torch_model", "keras_model"  # the observers' keys in the notes
# Only the watcher writes SCANS_WANTED, and only the agent writes the others.
STEPS, TRAINING, PHASE_BEGAN, MODULES, ALLOCATED, ALLOCATOR_PEAK, SCANS_WANTED, SCANS_DONE = range(8)
ANNOUNCED, NOTES_WRITTEN, STOPPED, SCAN_BYTES = range(8, 12)
COUNT = 12
SIZE = 8 * COUNT
SUFFIX = ".counters"


class SharedCounters:
    def __init__(self, path: str) -> None:
        self.path, self.notes_path, self.crash_path = path, path + ".notes", path + ".crash"
        with open(path, "r+b") as file:
            self._map = mmap.mmap(file.fileno(), SIZE)
        self.values = memoryview(self._map).cast("q")

    @classmethod
    def create(cls, folder: str) -> "SharedCounters":
        path = os.path.join(folder, f"{os.getpid()}-{os.urandom(4).hex()}{SUFFIX}")
        with open(path, "wb") as file:
            file.write(bytes(SIZE))
        return cls(path)

    def write_notes(self, notes: "dict[str, Any]") -> None:
        # Not the json module: importing it here would hide a json.py of the user's.
        with open(self.path + ".new", "w", encoding="ascii") as file:
            file.write(ascii(notes))
        os.replace(self.path + ".new", self.notes_path)
        self.values[NOTES_WRITTEN] += 1

    def close(self) -> None:
        self.values.release()
        self._map.close()
