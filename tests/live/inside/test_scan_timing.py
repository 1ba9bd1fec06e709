"""When the agent scans the heap for the watcher. A scan costs a third of a second, so a needless one is dear."""

import sys
import time
from types import ModuleType

import pytest

from rnndoctor.live.inside.agent import START_UP_TICK_SECONDS, Agent
from rnndoctor.live.inside.counters import SCANS_DONE, SCANS_WANTED
from rnndoctor.live.inside.memory.measuring import SOONEST, Measurer


@pytest.fixture
def scans(monkeypatch):
    made = []
    monkeypatch.setattr(Measurer, "_scan", lambda self: made.append(self))
    return made


@pytest.fixture
def job(tmp_path, monkeypatch, scans):
    """The agent's counters, and callbacks like those of Keras."""

    class CallbackList:
        def on_train_begin(self): ...
        def on_train_batch_end(self): ...

    module = ModuleType("trainer_kit.callbacks")
    module.CallbackList = CallbackList
    monkeypatch.setitem(sys.modules, module.__name__, module)
    agent = Agent(str(tmp_path), ["trainer_kit"])
    agent.start()
    yield agent.counters.values, CallbackList()
    agent.stop()


def test_a_job_without_steps_is_scanned(job, scans):
    counters, _ = job
    counters[SCANS_WANTED] = 1
    deadline = time.monotonic() + 60
    while not counters[SCANS_DONE] and time.monotonic() < deadline:
        time.sleep(0.01)
    assert len(scans) == 1


def test_what_grew_before_fit_is_not_scanned_but_what_grows_in_it_is(job, scans):
    counters, callbacks = job
    callbacks.on_train_begin()
    time.sleep(START_UP_TICK_SECONDS)
    counters[SCANS_WANTED] = 1
    time.sleep(2 * START_UP_TICK_SECONDS)
    callbacks.on_train_batch_end()
    assert (scans, counters[SCANS_DONE]) == ([], 1)

    counters[SCANS_WANTED] = 2
    time.sleep(2 * SOONEST)
    callbacks.on_train_batch_end()
    assert (len(scans), counters[SCANS_DONE]) == (1, 2)
