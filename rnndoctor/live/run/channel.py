"""One of the job's outputs: a relay takes it to its destination, and the watcher reads a copy."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BufferedReader

from rnndoctor.live.helper import helper_command, signals_blocked
from rnndoctor.live.run import relay

GATHER_SECONDS, DRAIN_SECONDS = 0.25, 1.0


def _whole_chunks(data: bytes) -> tuple[bytes, bytes]:
    """The chunks without their lengths, and what is left of one that has not all come."""
    chunks, at = [], 0
    while (start := at + relay.LENGTH_BYTES) <= len(data):
        end = start + int.from_bytes(data[at:start], "big")
        if end > len(data):
            break
        chunks.append(data[start:end])
        at = end
    return b"".join(chunks), data[at:]


class Channel:
    """On POSIX a terminal stays a terminal."""

    def __init__(self, target: int, on_output: Callable[[bytes], None]) -> None:
        self._target, self._on_output = target, on_output
        self._terminal: int | None = None
        self._relay_is_idle = False
        self._draining = threading.Event()
        self.ends_mid_line = False
        if sys.platform != "win32" and os.isatty(target):
            import termios

            source, self.jobs_end = os.openpty()
            termios.tcsetattr(self.jobs_end, termios.TCSANOW, termios.tcgetattr(target))
            self._terminal = os.dup(source)
            self.resize()
        else:
            source, self.jobs_end = os.pipe()
        with signals_blocked():
            self._relay = subprocess.Popen(
                helper_command(relay.__file__), stdin=source, stdout=target, stderr=subprocess.PIPE
            )
            os.close(source)
            assert isinstance(self._relay.stderr, BufferedReader)
            self._copy = self._relay.stderr
            self._copy.read(relay.LENGTH_BYTES)  # An empty chunk says that the relay is ready.
            self._thread = threading.Thread(target=self._listen, daemon=True)
            self._thread.start()

    def resize(self) -> bool:
        """Follows the real terminal's size, and says whether that had changed."""
        if sys.platform == "win32" or (terminal := self._terminal) is None:
            return False
        import fcntl
        import termios

        with suppress(OSError):
            size = fcntl.ioctl(self._target, termios.TIOCGWINSZ, bytes(8))
            if size != fcntl.ioctl(terminal, termios.TIOCGWINSZ, bytes(8)):
                fcntl.ioctl(terminal, termios.TIOCSWINSZ, size)
                return True
        return False

    def _outputs(self) -> Iterator[bytes]:
        """Each time, all the whole chunks that have come."""
        unread, trickle = b"", relay.Trickle()
        while True:
            self._relay_is_idle = not unread
            data = self._copy.read1(relay.CHUNK)
            self._relay_is_idle = False
            if not data:
                return
            output, unread = _whole_chunks(unread + data)
            if output:
                yield output
            if trickle.holds_after(data) and not unread:
                self._draining.wait(GATHER_SECONDS)

    def _listen(self) -> None:
        unfinished = b""  # Whole lines are handed on, so that those of two channels do not mix.
        for chunk in self._outputs():
            self.ends_mid_line = not chunk.endswith(b"\n")
            unfinished += chunk
            end = unfinished.rfind(b"\n") + 1
            if len(unfinished) - end >= relay.CHUNK:
                end = unfinished.rfind(b"\r", end) + 1 or len(unfinished)
            self._on_output(unfinished[:end])
            unfinished = unfinished[end:]
        if unfinished:
            self._on_output(unfinished + b"\n")
        terminal, self._terminal = self._terminal, None
        if terminal is not None:
            os.close(terminal)
        self._copy.close()
        self._relay.wait()

    def drain(self) -> None:
        """A slow reader of our output is waited for. A daemon that keeps the job's end open is not."""
        self._draining.set()
        deadline = time.monotonic() + DRAIN_SECONDS
        while self._thread.is_alive() and not (self._relay_is_idle and time.monotonic() > deadline):
            self._thread.join(0.05)
