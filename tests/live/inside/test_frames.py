"""Reading a frame depends on the release of Python, so the same script runs on each one that is at hand."""

import subprocess

from support import ROOT

SCRIPT = """
import sys, threading, weakref
sys.path.insert(0, sys.argv[1])
from inside.frames import running_variables

class Batch: pass

def read(function):
    found = []
    thread = threading.Thread(target=lambda: found.extend(running_variables()))
    thread.start(), thread.join()
    variables = {name: value for owner, name, value in found if owner == function}
    found.clear()  # It holds itself.
    return variables

def outer(free):
    def train(rate, shared):
        settings = locals()
        before = dict(settings)
        kept, cell, batch = [free], {}, Batch()
        closure = lambda: (shared, cell)
        seen = read("train")
        assert (seen["rate"], seen["shared"], seen["free"]) == (1, 2, 3) and "later" not in seen, seen
        assert seen["kept"] is kept and seen["cell"] is cell
        assert settings == before
        later = weakref.ref(batch)
        del batch, seen
        assert later() is None
    train(1, 2)

def steps():
    for step in range(2):
        yield read("steps")["step"]

outer(3)
assert list(steps()) == [0, 1]
"""


def test_variables_are_read_and_locals_is_left_alone(python):
    done = subprocess.run([python, "-IB", "-c", SCRIPT, ROOT / "rnndoctor/live"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
