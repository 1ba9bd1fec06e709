"""`rnndoctor run`."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rnndoctor.live import outcome
from rnndoctor.live.ending import Ending, ending_of
from rnndoctor.live.inside.counters import FOLDER_VARIABLE, FRAMEWORKS_VARIABLE, STEPS_VARIABLE
from rnndoctor.live.log_feed import LogFeed
from rnndoctor.live.memory import host
from rnndoctor.live.memory.agents import AgentNotes, framework_imports
from rnndoctor.live.memory.monitor import Monitor
from rnndoctor.live.observed import observed_evidence
from rnndoctor.live.run.command import Command
from rnndoctor.pipeline import examine, precedence
from rnndoctor.probes.python.interpreter import find_python
from rnndoctor.schema.evidence import Evidence
from rnndoctor.schema.report import Report

SOURCE = "rnndoctor run"
_BOOT = Path(__file__).parents[1] / "inside" / "boot"


class WatchedJob:
    def __init__(self, words: Sequence[str], options: examine.Options, inspect: bool, steps: int | None = None) -> None:
        # Mistakes in the options are told now, and not hours later.
        precedence.parse_assumptions(options.assume)
        if options.python:
            find_python(options.python)
        self._words, self._options, self._inspect = words, options, inspect
        self._steps = steps
        self._log = LogFeed(options)
        self._command = Command(words, self._log.feed)
        self._evidence = Evidence()
        self._monitor: Monitor | None = None

    def execute(self) -> Ending:
        kills = host.oom_kills()
        with (
            tempfile.TemporaryDirectory(prefix="rnndoctor-", ignore_cleanup_errors=True) as folder,
            self._command.started(self._environment(folder)) as pid,
        ):
            try:
                self._monitor = Monitor(pid, Path(folder), self._command.say)
            except Exception as error:
                self._evidence.skip("Memory", f"the watcher would not start: {error!r}", area="memory")
            status = self._command.wait()
            self._stop_watching()
        self._ending = ending_of(status, self._command.interrupted, host.oom_kills() > kills)
        # On the way out, the script's own clean-up may miss what the rest of training would have made.
        if self._monitor and self._monitor.agents.stopped and self._ending.kind in ("finished", "failed"):
            self._ending = Ending("finished", 0, f"was stopped after {self._steps:,} steps, as asked")
        return self._ending

    def _environment(self, folder: str) -> dict[str, str]:
        env = dict(os.environ)
        if self._inspect:
            env[FOLDER_VARIABLE] = folder
            env[FRAMEWORKS_VARIABLE] = ",".join(framework_imports())
            env[STEPS_VARIABLE] = str(self._steps or "")
            env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(_BOOT), env.get("PYTHONPATH")]))
        if sys.platform == "win32" and os.isatty(1):
            # Through a pipe Python would hold its output back, and fail on a progress bar's characters.
            env = {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"} | env
        return env

    def _stop_watching(self) -> None:
        if self._monitor is None:
            return
        try:
            self._monitor.stop()
            if left := self._monitor.tree.still_running():
                listed = ", ".join(map(str, left))
                self._command.say(f"rnndoctor: the command left processes running, which go unwatched: {listed}.")
        except Exception as error:
            self._evidence.skip("Some memory readings", f"the watcher met {error!r}", area="memory")

    def report(self) -> Report:
        notes = self._monitor.agents.main_notes() if self._monitor else AgentNotes()
        python = self._options.python or self._python(notes)
        nearby_pins = not self._has_stepped()  # Once a model has run, what is installed is all that counts.
        evidence = outcome.gather_leniently(self._scripts(notes), replace(self._options, python=python), nearby_pins)
        self._log.feed_line(self._ending.shell_line)
        evidence.merge(self._log.evidence())
        evidence.merge(self._evidence)
        self._ending.record(evidence, SOURCE)
        if self._monitor:
            evidence.merge(observed_evidence(self._monitor, self._ending, SOURCE))
            if self._ending.kind == "crashed":
                evidence.add("run.crash_site", self._monitor.agents.crash_site, SOURCE)
        if self._inspect and not notes.python:
            why = "no Python 3.6 or later loaded the watcher (-I, -E, -S, a new PYTHONPATH or a container keeps it out)"
            evidence.skip("Steps and growing containers", why, area="memory")
        return outcome.conclude(evidence, self._options)

    def _has_stepped(self) -> bool:
        return bool(self._monitor and self._monitor.agents.steps)

    def _python(self, notes: AgentNotes) -> Path | None:
        named = (word for word in self._words if re.fullmatch(r"python[0-9.]*(\.exe)?", os.path.basename(word), re.I))
        found = notes.python or next(filter(None, map(shutil.which, named)), None)
        return Path(found) if found else None

    def _scripts(self, notes: AgentNotes) -> list[Path]:
        candidates = list(self._words)
        # A launcher such as torchrun or pytest is itself the main script.
        if notes.script and not re.search(r"(site|dist)-packages", notes.script):
            candidates.insert(0, notes.script)
        scripts = [word for word in candidates if word.lower().endswith(".py") and os.path.isfile(word)]
        return [Path(os.path.abspath(script)) for script in scripts[:1]]
