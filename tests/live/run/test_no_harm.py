"""Under `rnndoctor run` a job behaves as it does alone: its signals, its terminal, its streams and its life."""

import os
import select
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")
RUN = [sys.executable, "-m", "rnndoctor", "run", "-o", os.devnull, "--"]
PATIENCE = 60  # seconds


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("TERM", "xterm")


@contextmanager
def watched(source, *launcher, **options):
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True} | options
    command = [*launcher, *RUN, sys.executable, "-u", "-c", source]
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        watchdog = threading.Timer(2 * PATIENCE, kill_group, [process.pid])  # or a missing line would hang the test
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            kill_group(process.pid)


def kill_group(leader):
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


# Each process says which signals it gets. It polls: Python would not handle one that came just before a blocking read.
LISTENER = """import os, select, signal
who = "main" if os.fork() else "worker"
for name in {names}:
    signal.signal(getattr(signal, name), lambda number, _: os.write(1, f"{{who}} {{number}}\\n".encode()))
os.write(1, b"ready\\n")
while not select.select([0], [], [], 0.05)[0]: pass"""


def test_a_signal_reaches_those_that_it_would_have_reached_alone_and_only_once():
    names = ["SIGUSR1", "SIGUSR2", "SIGTERM", "SIGINT", "SIGHUP", "SIGXCPU", "SIGALRM"]
    with watched(LISTENER.format(names=[*names, "SIGPROF"]), "nohup") as process:
        assert [process.stdout.readline(), process.stdout.readline()] == ["ready\n", "ready\n"]
        for number in (getattr(signal, name) for name in names):
            os.killpg(process.pid, number)
            assert {process.stdout.readline(), process.stdout.readline()} == {f"main {number}\n", f"worker {number}\n"}
            # Two of a kind that are pending together count as one. Once a later one has passed, the first is over.
            process.send_signal(signal.SIGPROF)
            assert process.stdout.readline() == f"main {signal.SIGPROF}\n"
            process.send_signal(number)
            assert process.stdout.readline() == f"main {number}\n"
        assert (process.communicate(timeout=PATIENCE)[0], process.returncode) == ("", 0)


def test_what_nohup_ignores_is_ignored_in_the_job():
    with watched("import signal; print(signal.getsignal(signal.SIGHUP) == signal.SIG_IGN)", "nohup") as process:
        assert process.stdout.readline() == "True\n"


def test_a_job_that_blocks_a_signal_to_wait_for_it_gets_it():
    source = """import os, signal
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
os.kill(os.getpid(), signal.SIGUSR1)
print(signal.sigwait([signal.SIGUSR1]) == signal.SIGUSR1)"""
    with watched(source) as process:
        assert process.stdout.readline() == "True\n"


def test_training_outlives_a_dead_watcher_and_loses_no_line():
    with watched("for step in range(100_000): print(step)") as process:
        first = process.stdout.readline()
        process.kill()
        assert (first + process.stdout.read()).split() == [str(step) for step in range(100_000)]


def test_killing_the_whole_group_ends_the_job():
    with watched("import time; print('up'); time.sleep(600)") as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGKILL)
        assert process.communicate(timeout=PATIENCE)[0] == ""


def test_what_the_job_leaves_running_goes_on_and_can_still_print():
    source = "import os, sys\nif not os.fork(): print('uploaded', sys.stdin.readline(), end='')"
    with watched(source) as process:
        assert process.wait(PATIENCE) == 0
        assert process.communicate("late\n", timeout=PATIENCE)[0] == "uploaded late\n"


def test_none_of_our_own_processes_is_left_behind():
    with watched("print('up'); input()") as process:
        process.stdout.readline()
        ours = psutil.Process(process.pid).children()
        process.communicate("\n", timeout=PATIENCE)
        assert len(ours) >= 3 and not [child for child in ours if child.is_running()]


def test_a_closed_pipe_stops_the_job_as_it_would_alone():
    with watched("while True: print('y' * 99)") as process:
        process.stdout.read(10)
        process.stdout.close()
        assert process.wait(PATIENCE) in (1, 120)


@pytest.mark.parametrize(("closing", "code"), [(">&-", 12), ("<&- >&- 2>&-", 17)])
def test_a_closed_stream_is_closed_in_the_job_too(closing, code):
    source = "import sys; sys.exit(10 + (not sys.stdin) + 2 * (not sys.stdout) + 4 * (not sys.stderr))"
    with watched(source, "sh", "-c", f'exec "$@" {closing}', "sh") as process:
        assert process.wait(PATIENCE) == code


def test_a_report_that_nobody_reads_does_not_change_the_exit_code():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*RUN[:4], "--", "sh", "-c", "exit 7"], stderr=writer, timeout=PATIENCE)
    os.close(writer)
    assert done.returncode == 7


class Screen:
    def __init__(self, descriptor):
        self.descriptor, self.shown = descriptor, b""

    def after(self, awaited, typed=b""):
        while awaited not in self.shown:
            assert select.select([self.descriptor], [], [], PATIENCE)[0], self.shown
            self.shown += os.read(self.descriptor, 4096)
        os.write(self.descriptor, typed)

    def resize(self, columns):
        import fcntl
        import struct
        import termios

        fcntl.ioctl(self.descriptor, termios.TIOCSWINSZ, struct.pack("4H", 30, columns, 0, 0))


@contextmanager
def at_a_terminal(source, *launcher):
    import fcntl
    import termios

    def take_the_terminal():
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)

    ours, theirs = os.openpty()
    screen = Screen(ours)
    screen.resize(111)
    modes = termios.tcgetattr(ours)
    try:
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        with watched(source, *launcher, **streams, preexec_fn=take_the_terminal) as process:
            yield screen
            assert process.wait(PATIENCE) == 0
        assert termios.tcgetattr(ours) == modes
    finally:
        os.close(ours), os.close(theirs)


def test_a_terminal_stays_a_terminal_with_its_size_and_one_ctrl_c():
    source = """import os, signal, sys, time
got = []
signal.signal(signal.SIGINT, lambda *_: got.append(1))
print("size", os.get_terminal_size()[0], sys.stdout.isatty(), sys.stderr.isatty())
print("got", input("name? "))
while not got: time.sleep(0.05)
time.sleep(0.5)
print("interrupts", len(got))
while os.get_terminal_size()[0] != 77: time.sleep(0.05)"""
    with at_a_terminal(source) as screen:
        screen.after(b"name? ", b"Ada\n")
        screen.after(b"got Ada", b"\x03")
        screen.after(b"interrupts 1\r\n")
        screen.resize(77)
    assert b"size 111 True True\r\n" in screen.shown


def test_curses_gets_its_keys_and_the_terminal_is_put_back():
    source = """import curses
def ask(window):
    window.addstr("KEY?"), window.refresh()
    return window.getkey()
print("got", curses.wrapper(ask))"""
    with at_a_terminal(source) as screen:
        screen.after(b"KEY?", b"q")
        screen.after(b"got q\r\n")


def test_ctrl_z_gives_the_shell_back_and_fg_resumes():
    shell = ["bash", "-c", 'set -m; "$@"; echo suspended; fg >/dev/null', "bash"]
    with at_a_terminal("print('got', input('name? '))", *shell) as screen:
        screen.after(b"name? ", b"\x1a")
        screen.after(b"suspended", b"Ada\n")
        screen.after(b"got Ada")
