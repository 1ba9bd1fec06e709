"""Reading the stacks of running threads does the job no harm, on each release of Python that is at hand."""

import subprocess

from support import ROOT

# A thread waits at the bottom of 200 calls, none of which has a frame object yet.
JOB = """
import gc, sys, threading, weakref
sys.path.insert(0, sys.argv[1])
from inside.snapshot import frames_of_other_threads

class Batch: pass

def descend(depth, batch):
    if depth > 1:
        return descend(depth - 1, batch)
    arrived.set()
    done.wait()

arrived, done, batch = threading.Event(), threading.Event(), Batch()
job = threading.Thread(target=descend, args=(200, batch), daemon=True)
job.start(), arrived.wait()
"""


def check(python, source):
    command = [python, "-IB", "-c", JOB + source, ROOT / "rnndoctor/live"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")


def test_every_call_of_the_other_threads_is_listed_innermost_first(python):
    source = """
stacks = frames_of_other_threads()
names = [frame.f_code.co_name for frame in stacks[job.ident]]
assert list(stacks) == [job.ident] and names[-203:] == ["descend"] * 200 + ["run", "_bootstrap_inner", "_bootstrap"]
"""
    check(python, source)


def test_a_job_survives_returning_during_each_collection_that_the_reading_could_start(python):
    source = """
def let_the_job_return(phase, _):
    done.set(), job.join()

arrived, done = threading.Event(), threading.Event()
for threshold in range(1, 300, 5):
    arrived.clear(), done.clear()
    job = threading.Thread(target=descend, args=(200, batch), daemon=True)
    job.start(), arrived.wait()
    gc.collect(0), gc.set_threshold(threshold), gc.callbacks.append(let_the_job_return)
    frames = frames_of_other_threads().get(job.ident, [])
    gc.callbacks.clear(), gc.set_threshold(700), done.set(), job.join()
    assert all(frame.f_code.co_name for frame in frames)
"""
    check(python, source)


def test_the_collector_is_left_as_the_job_set_it_even_if_the_reading_fails(python):
    source = """
def refuse():
    raise RuntimeError

for switch, is_on in (gc.disable, False), (gc.enable, True):
    switch()
    frames_of_other_threads()
    assert gc.isenabled() is is_on
sys._current_frames = refuse
try:
    frames_of_other_threads()
except RuntimeError:
    sys.exit(not gc.isenabled())
sys.exit("the failure was hidden")
"""
    check(python, source)


def test_the_jobs_variables_are_not_kept_alive(python):
    source = """
gc.disable()
frames_of_other_threads()
done.set(), job.join()
watched = weakref.ref(batch)
del batch
assert watched() is None
"""
    check(python, source)


def test_without_the_gil_no_other_thread_is_read(python):
    check(python, "sys._is_gil_enabled = lambda: False\nassert frames_of_other_threads() == {}")
