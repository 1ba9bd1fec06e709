import os

import pytest

from rnndoctor.live.ending import Ending
from rnndoctor.live.memory.evidence import memory_evidence
from rnndoctor.live.memory.monitor import Monitor
from rnndoctor.schema.memory import Memory
from rnndoctor.schema.report import Report


@pytest.mark.parametrize(("doubtful_growth", "verdict"), [(None, "healthy"), (90 << 20, "incomplete")])
def test_a_rise_that_may_be_chance_is_not_passed_as_healthy(tmp_path, monkeypatch, doubtful_growth, verdict):
    monitor = Monitor(os.getpid(), tmp_path, print)
    monitor.stop()
    monkeypatch.setattr(monitor, "memory", lambda ending: Memory(verdict="steady", doubtful_growth=doubtful_growth))
    evidence = memory_evidence(monitor, Ending("finished", 0, "finished"), "a test")
    assert Report(memory=evidence.memory, skipped=evidence.skipped).verdict == verdict
