"""Copies one of the job's outputs to where it belongs. It is a process of its own, and outlives a dead watcher.

Standard input is the job's output, and standard output its destination. Standard error takes a copy to the watcher:
a chunk's length before the chunk is delivered, and the chunk itself afterwards.
"""

import os
import select
import sys
import time

SOURCE, TARGET, WATCHER = 0, 1, 2
CHUNK = 1 << 16
LENGTH_BYTES = 4
MODES_POLL_SECONDS = 0.05
REDRAWS_SECONDS, FLOOD_BYTES = 1.0, 1 << 14


class Trickle:
    """Waking up for each redraw of a progress bar costs more than copying it, so a trickle is left to gather.

    A full pipe would hold the job up. So the first flood ends that for good, and only Linux's pipes are large enough.
    """

    def __init__(self) -> None:
        self._holds = sys.platform == "linux"

    def holds_after(self, read: bytes) -> bool:
        self._holds = self._holds and len(read) < FLOOD_BYTES
        return self._holds


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        try:
            data = data[os.write(descriptor, data) :]
        except BlockingIOError:  # Someone has made it non-blocking, and it is full.
            time.sleep(0.01)


def tell_watcher(data: bytes) -> None:
    try:  # noqa: SIM105  # contextlib would double this program's start, and each redraw of a progress bar pays here.
        write_all(WATCHER, data)
    except OSError:
        pass


def deliver(chunk: bytes) -> None:
    tell_watcher(len(chunk).to_bytes(LENGTH_BYTES, "big"))
    try:
        write_all(TARGET, chunk)
    finally:
        tell_watcher(chunk)


def let_redraws_gather() -> None:
    """Asking for no event still tells of the job's end."""
    waiting = select.poll()
    waiting.register(SOURCE, 0)
    waiting.poll(1000 * REDRAWS_SECONDS)


def copy_pipe() -> None:
    trickle, is_on_screen = Trickle(), os.isatty(TARGET)
    while chunk := os.read(SOURCE, CHUNK):
        deliver(chunk)
        ends_in_redraw = b"\r" in chunk.rpartition(b"\n")[2]  # A program may be waiting for any other output.
        if trickle.holds_after(chunk) and ends_in_redraw and not is_on_screen:
            let_redraws_gather()


def in_foreground() -> bool:
    try:
        return os.tcgetpgrp(TARGET) == os.getpgrp()
    except OSError:  # It is not our controlling terminal, so no shell is using it in our place.
        return True


def copy_terminal() -> None:
    """curses sets the modes of its output, and expects them of the keyboard. So the real terminal follows ours."""
    import termios

    modes, changed = termios.tcgetattr(SOURCE), False
    deliver(b"")
    while True:
        readable = select.select([SOURCE], [], [], MODES_POLL_SECONDS)[0]
        if (now := termios.tcgetattr(SOURCE)) != modes:
            modes, changed = now, True
        if changed and in_foreground():
            termios.tcsetattr(TARGET, termios.TCSADRAIN, modes)
            changed = False
        if not readable:
            continue
        chunk = os.read(SOURCE, CHUNK)
        if not chunk:
            return
        if modes[1] & termios.OPOST and modes[1] & termios.ONLCR:
            chunk = chunk.replace(b"\r\n", b"\n")  # The real terminal adds the \r again.
        deliver(chunk)


def main() -> None:
    if sys.platform == "win32":  # Elsewhere it starts with every signal blocked.
        import signal

        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)
    try:
        if os.isatty(SOURCE):
            copy_terminal()
        else:
            deliver(b"")
            copy_pipe()
    except Exception:
        pass  # A terminal ends with an error. So does a closed destination; the job then finds its own output closed.


if __name__ == "__main__":
    main()
