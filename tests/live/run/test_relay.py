"""Output is left to gather only where that cannot hold the job up."""

import os
import sys
import threading
from types import SimpleNamespace

import pytest

from rnndoctor.live.run import relay

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere nothing gathers")
REDRAW, FLOOD = b"\r3/9 - loss: 0.5", b"line\n" * relay.FLOOD_BYTES


@pytest.mark.parametrize(
    ("chunks", "on_screen", "pauses"),
    [
        ([REDRAW, REDRAW], False, 2),
        ([REDRAW, REDRAW], True, 0),
        ([b"line\r\n", b"Name? "], False, 0),
        ([REDRAW, FLOOD, REDRAW, REDRAW], False, 1),
    ],
)
def test_only_redraws_in_a_log_gather_and_only_until_a_flood(monkeypatch, chunks, on_screen, pauses):
    coming, delivered, slept = iter([*chunks, b""]), [], []
    monkeypatch.setattr(relay, "os", SimpleNamespace(read=lambda *_: next(coming), isatty=lambda _: on_screen))
    monkeypatch.setattr(relay, "let_redraws_gather", lambda: slept.append(True))
    monkeypatch.setattr(relay, "deliver", delivered.append)
    relay.copy_pipe()
    assert (delivered, len(slept)) == (chunks, pauses)


def test_gathering_outlasts_more_output_but_not_the_jobs_end(monkeypatch):
    source, jobs_end = os.pipe()
    monkeypatch.setattr(relay, "SOURCE", source)
    monkeypatch.setattr(relay, "REDRAWS_SECONDS", 600)
    gathering = threading.Thread(target=relay.let_redraws_gather, daemon=True)
    gathering.start()
    os.write(jobs_end, REDRAW)
    gathering.join(0.1)
    assert gathering.is_alive()
    os.close(jobs_end)
    gathering.join(60)
    os.close(source)
    assert not gathering.is_alive()
