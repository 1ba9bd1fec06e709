"""Sets two watched runs side by side: what a change did to the step, the memory and the findings."""

from rnndoctor.engine.diff.nodes import is_of_the_setup
from rnndoctor.engine.diff.reports import Diff
from rnndoctor.schema.base import Record
from rnndoctor.schema.memory import Memory, Meter, Trend
from rnndoctor.schema.report import Finding, Report, Severity, Verdict
from rnndoctor.schema.timing import Timing

FEW_STEPS = 10


class Growth(Record):
    verdict: Trend
    meter: Meter
    peak: int | None
    bytes_per_step: int | None
    bytes_per_second: int | None
    doubtful_growth: int | None


class Run(Record):
    report: str
    ending: str
    verdict: Verdict
    timing: Timing | None
    memory: Growth | None


class ChangedFinding(Record):
    rule: str
    title: str
    severity: Severity


class RunDiff(Record):
    before: Run
    after: Run
    speedup: float | None  # the step time before, over that after
    went: list[ChangedFinding]
    came: list[ChangedFinding]
    stayed: list[ChangedFinding]
    unproven: list[ChangedFinding]  # absent from the second run, which could not have shown them
    same_setup: bool  # the machine and its packages
    caveats: list[str]


def compare_runs(reports: dict[str, Report], machines: Diff) -> RunDiff | None:
    """None unless they are two reports of `run` or `watch`."""
    if len(reports) != 2 or not all(report.memory or report.timing for report in reports.values()):
        return None
    before, after = reports.values()
    was, now = _problems(before), _problems(after)
    absent = [finding for rule, finding in was.items() if rule not in now]
    first, second = (_run(name, report) for name, report in reports.items())
    return RunDiff(
        before=first,
        after=second,
        speedup=_speedup(before.timing, after.timing),
        went=_brief([finding for finding in absent if _could_show(after, before, finding)]),
        came=_brief([finding for rule, finding in now.items() if rule not in was]),
        stayed=_brief([finding for rule, finding in now.items() if rule in was]),
        unproven=_brief([finding for finding in absent if not _could_show(after, before, finding)]),
        same_setup=not any(is_of_the_setup(difference.fact) for difference in machines.differences),
        caveats=[*_doubts(first), *_doubts(second), *_unlike(before, after)],
    )


def _problems(report: Report) -> dict[str, Finding]:
    return {finding.rule: finding for finding in report.findings if finding.severity != "info"}


def _brief(findings: list[Finding]) -> list[ChangedFinding]:
    return [ChangedFinding(rule=finding.rule, title=finding.title, severity=finding.severity) for finding in findings]


def _run(name: str, report: Report) -> Run:
    ending = str(report.value("run.ending") or "finished")
    return Run(report=name, ending=ending, verdict=report.verdict, timing=report.timing, memory=_growth(report.memory))


def _growth(memory: Memory | None) -> Growth | None:
    return Growth(**{field: getattr(memory, field) for field in Growth.model_fields}) if memory else None


def _speedup(before: Timing | None, after: Timing | None) -> float | None:
    if before and after and before.step_seconds and after.step_seconds and before.trains == after.trains:
        return before.step_seconds / after.step_seconds
    return None


def _could_show(after: Report, before: Report, finding: Finding) -> bool:
    """A run that broke off, or measured less than the first, proves nothing by its silence."""
    if not finding.observed:
        return True
    if after.value("run.ending") not in (None, "finished", "interrupted"):
        return False
    if finding.area == "memory":
        return after.memory is not None and after.memory.verdict != "too-short" and not after.memory.doubtful_growth
    return after.timing is not None or before.timing is None


def _doubts(run: Run) -> list[str]:
    if not run.timing:
        return [f"{run.report} has no timed steps."]
    if run.timing.steps < FEW_STEPS:
        return [f"{run.report} has fewer than {FEW_STEPS} timed steps, so its figures are rough."]
    return []


def _unlike(before: Report, after: Report) -> list[str]:
    found = []
    if before.timing and after.timing and before.timing.trains != after.timing.trains:
        found.append("One run trains and the other only predicts, so their steps are not alike.")
    if before.memory and after.memory and before.memory.meter != after.memory.meter:
        found.append("The two runs' memory figures come from different meters.")
    return found
