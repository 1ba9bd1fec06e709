"""`compare` on a run before and after a change."""

import pytest

from rnndoctor.engine.diff.nodes import node_from
from rnndoctor.engine.diff.reports import compare
from rnndoctor.engine.diff.runs import compare_runs
from rnndoctor.reports import json
from rnndoctor.schema.memory import Memory
from rnndoctor.schema.report import Finding, Report
from rnndoctor.schema.timing import Timing

MIB = 1 << 20
STEADY = Memory(verdict="steady", steps=200, seconds=9, baseline=400 * MIB, peak=410 * MIB)
LEAK = Memory(verdict="leak", steps=200, seconds=30, baseline=400 * MIB, peak=800 * MIB, bytes_per_step=2 * MIB)
DOUBTFUL = STEADY.model_copy(update={"doubtful_growth": 90 * MIB})
SLOW = Timing(step_seconds=0.2, shares={"input": 0.8, "compute": 0.2}, steps=200)
FAST = Timing(step_seconds=0.04, shares={"input": 0.05, "compute": 0.95}, steps=200)


def run(timing=FAST, memory=STEADY, findings=(), ending="finished", torch="2.5.1"):
    report = Report(timing=timing, memory=memory, findings=list(findings))
    facts = {"run.ending": ending, "run.memory": memory and memory.verdict, "torch.version": torch}
    facts["run.step_seconds"] = timing and timing.step_seconds
    for name, value in facts.items():
        report.add(name, value, "rnndoctor run")
    return report


def finding(rule, area="run", observed=True, severity="warning"):
    return Finding(rule=rule, title=rule, area=area, observed=observed, severity=severity, confidence="confirmed")


def machines(reports):
    return compare([node_from(name, report) for name, report in reports.items()], {})


def compared(*runs):
    reports = {f"{number}.json": report for number, report in enumerate(runs)}
    return compare_runs(reports, machines(reports))


def rules(findings):
    return [finding.rule for finding in findings]


@pytest.fixture
def cli_on(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def run_compare(before, after, *options):
        (tmp_path / "before.json").write_text(json.render(before))
        (tmp_path / "after.json").write_text(json.render(after))
        return cli("compare", "before.json", "after.json", *options)

    return run_compare


def test_findings_go_come_and_stay():
    before = run(SLOW, findings=[finding("a"), finding("b"), finding("note", severity="info")])
    diff = compared(before, run(findings=[finding("b"), finding("c")]))
    assert (rules(diff.went), rules(diff.stayed), rules(diff.came), diff.unproven) == (["a"], ["b"], ["c"], [])
    assert diff.speedup == pytest.approx(5) and diff.same_setup and not diff.caveats


@pytest.mark.parametrize(
    ("after", "unproven"),
    [
        (run(ending="failed"), ["slow", "leak"]),
        (run(memory=Memory(verdict="too-short")), ["leak"]),
        (run(memory=DOUBTFUL), ["leak"]),
        (run(timing=None), ["slow"]),
        (run(ending="interrupted"), []),
    ],
)
def test_silence_proves_nothing_where_the_run_could_not_tell(after, unproven):
    findings = [finding("slow"), finding("leak", "memory"), finding("in-the-code", observed=False)]
    diff = compared(run(SLOW, LEAK, findings), after)
    assert rules(diff.unproven) == unproven and "in-the-code" in rules(diff.went)


def test_unlike_steps_give_no_ratio():
    diff = compared(run(SLOW), run(FAST.model_copy(update={"trains": False, "steps": 3})))
    assert diff.speedup is None and len(diff.caveats) == 2


def test_machines_and_more_than_two_runs_are_not_compared_so():
    assert compared(run(), run(None, None)) is None
    assert compared(run(), run(), run()) is None


def test_step_times_do_not_make_machines_differ():
    assert len(machines({"a": run(SLOW), "b": run(), "c": run()}).groups) == 1


def test_the_text_sets_them_side_by_side(cli_on):
    lines = [" ".join(line.split()) for line in cli_on(run(SLOW, LEAK), run()).out.splitlines()]
    assert "Step 200 ms (200 steps) 40 ms (200 steps)" in lines
    assert "input 160 ms, 80% 2.0 ms, 5%" in lines
    assert "Host memory +2 MiB a step steady" in lines
    assert "A step is 5.0 times as fast as before." in lines
    assert lines[-1].startswith("Went memory-leak: ")


def test_a_rise_that_may_be_chance_is_not_called_steady(cli_on):
    out = cli_on(run(SLOW, LEAK), run(memory=DOUBTFUL)).out
    assert "+90 MiB, perhaps by chance" in out and "steady" not in out and "Went" not in out


def test_other_packages_bring_the_comparison_of_machines(cli_on):
    ran = cli_on(run(), run(torch="2.6.0"))
    assert "about as fast" in ran.out and "may account for the change" in ran.out and "torch.version" in ran.out


def test_the_json_keeps_its_fields_and_gains_the_runs(cli_on):
    document = cli_on(run(SLOW, LEAK), run(None), "--format", "json").json
    assert {"groups", "differences"} < set(document)
    runs = document["runs"]
    assert (runs["before"]["timing"]["shares"]["input"], runs["before"]["memory"]["bytes_per_step"]) == (0.8, 2 * MIB)
    assert (runs["after"]["timing"], runs["speedup"]) == (None, None)
    assert runs["caveats"] == ["after.json has no timed steps."]
