"""The result of `compare` on two watched runs, for a terminal."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TextIO, get_args

from rnndoctor.engine.diff.reports import Diff
from rnndoctor.engine.diff.runs import Growth, Run, RunDiff
from rnndoctor.facts import format_size
from rnndoctor.facts.run import format_step_time
from rnndoctor.reports import comparison
from rnndoctor.reports.overview.trial_timings import gain_words
from rnndoctor.reports.terminal import Terminal
from rnndoctor.schema.memory import METER_NAMES
from rnndoctor.schema.timing import Part, Timing

NOT_MEASURED = "not measured"
_TRENDS = {"steady": "steady", "spike": "a spike", "too-short": "too short to judge", "leak": "a leak"}


class _Row(NamedTuple):
    label: str
    before: str
    after: str


def write(runs: RunDiff, machines: Diff, stream: TextIO) -> None:
    out = Terminal(stream)
    out.line(runs.before.report, lead="Before  ", style="bold", hang=8)
    out.line(runs.after.report, lead="After   ", style="bold", hang=8)
    out.line()
    rows = [_Row("", "Before", "After"), *_rows(runs)]
    first, second = (max(len(row[column]) for row in rows) + 3 for column in (0, 1))
    for row in rows:
        out.block(f"{row.label:{first}}{row.before:{second}}{row.after}", style="" if row.label else "bold")
    out.line()
    if runs.speedup:
        out.line(f"A step is {gain_words(runs.speedup)} as before.", style="bold")
    _findings(out, runs)
    for caveat in runs.caveats:
        out.line(caveat, lead="Note: ", style="yellow")
    if not runs.same_setup:
        out.line("The machines or their packages differ too, and may account for the change.", 0, "Note: ", "yellow")
        out.line()
    out.flush()
    if not runs.same_setup:
        comparison.write(machines, stream)


def _rows(runs: RunDiff) -> Iterator[_Row]:
    def row(label: str, cell: Callable[[Run], str]) -> _Row:
        return _Row(label, cell(runs.before), cell(runs.after))

    timings = [run.timing for run in (runs.before, runs.after) if run.timing]
    yield row("Command", lambda run: run.ending)
    yield row("Step", lambda run: _step(run.timing))
    for part in get_args(Part):
        if any(round(timing.shares.get(part, 0), 2) for timing in timings):
            yield _Row(f"  {part.replace('-', ' ')}", _share(runs.before.timing, part), _share(runs.after.timing, part))
    meters = {run.memory.meter for run in (runs.before, runs.after) if run.memory}
    yield row(METER_NAMES[meters.pop()] if len(meters) == 1 else "Memory", lambda run: _growth(run.memory))
    yield row("  peak", lambda run: format_size(run.memory.peak) if run.memory and run.memory.peak else "")


def _step(timing: Timing | None) -> str:
    return f"{format_step_time(timing.step_seconds)} ({timing.steps:,} steps)" if timing else NOT_MEASURED


def _share(timing: Timing | None, part: Part) -> str:
    if not timing:
        return ""
    share = timing.shares.get(part, 0)
    return f"{format_step_time(share * timing.step_seconds)}, {share:.0%}"


def _growth(memory: Growth | None) -> str:
    if not memory:
        return NOT_MEASURED
    if memory.verdict == "leak" and memory.bytes_per_step:
        return f"+{format_size(memory.bytes_per_step)} a step"
    if memory.verdict == "leak" and memory.bytes_per_second:
        return f"+{format_size(memory.bytes_per_second)} a second"
    if memory.doubtful_growth:
        return f"+{format_size(memory.doubtful_growth)}, perhaps by chance"
    return _TRENDS[memory.verdict]


def _findings(out: Terminal, runs: RunDiff) -> None:
    groups = (
        ("Went", "green", runs.went, ""),
        ("Came", "red", runs.came, ""),
        ("Stayed", "yellow", runs.stayed, ""),
        ("Unproven", "yellow", runs.unproven, " (absent, but the second run failed or measured too little to show it)"),
    )
    for heading, style, findings, remark in groups:
        for finding in findings:
            out.line(f"{finding.rule}: {finding.title}{remark}", lead=f"{heading:10}", style=style, hang=10)
    if not any(findings for _, _, findings, _ in groups):
        out.line("Neither run has an error or a warning.")
