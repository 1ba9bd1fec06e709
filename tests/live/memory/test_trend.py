import csv
import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, quick

from rnndoctor.live.memory.series import MAX_SAMPLES, MAX_START_UP_SAMPLES, Series
from rnndoctor.live.memory.trend import MIB, RunContext, growing_floor, judge
from rnndoctor.reports.overview.run import rows as overview_rows
from rnndoctor.schema.memory import Sample
from rnndoctor.schema.report import Report


def rows(name):
    return list(csv.DictReader((DATA / "traces" / name).read_text().splitlines()))


def trace(name):
    return [Sample(seconds=row["seconds"], step=row["step"], host=row["rss_bytes"]) for row in rows(name)]


LABELS = {row["file"]: row["label"] for row in rows("labels.csv")}


def curve(mebibytes, count=400, seconds=100, steps=True, meter="host"):
    """`mebibytes` is given the share of the run that has passed."""
    readings = ({"host": 500 * MIB, meter: int(mebibytes(i / count) * MIB)} for i in range(count))
    return [Sample(seconds=i * seconds / count, step=(i + 1) * steps, **found) for i, found in enumerate(readings)]


@pytest.mark.parametrize("name", LABELS)
def test_a_recorded_trace_gets_its_label(name):
    expected = {"healthy": ("steady", "too-short")}.get(LABELS[name], (LABELS[name],))
    assert judge(trace(name), RunContext()).verdict in expected


@pytest.mark.parametrize("name", [name for name, label in LABELS.items() if label != "leak"])
def test_no_other_trace_is_a_leak_while_it_runs_or_without_its_steps(name):
    samples = trace(name)
    first = next(index for index, sample in enumerate(samples) if sample.step)
    assert "leak" not in {judge(samples[:end], RunContext()).verdict for end in range(first + 1, len(samples), 2)}
    blind = [sample.model_copy(update={"step": 0}) for sample in samples]
    assert judge(blind, RunContext(start_up_seconds=samples[first].seconds)).verdict != "leak"


noise = random.Random(0)
SHAPES = {
    "flat": (lambda t: 500, "steady"),
    "noisy": (lambda t: 500 + noise.uniform(0, 60), "steady"),
    "warm-up": (lambda t: 800 - 300 * math.exp(-8 * t), "steady"),
    "cache that fills early": (lambda t: 500 + 2000 * min(t, 0.3), "steady"),
    "cache that fills late": (lambda t: 500 + 2000 * min(t, 0.8), "steady"),
    "freed after each epoch": (lambda t: 500 + 150 * (5 * t % 1), "steady"),
    "three phases": (lambda t: 500 + 40 * int(3 * t), "steady"),
    "leak": (lambda t: 500 + 100 * t, "leak"),
    "noisy leak": (lambda t: 500 + 100 * t + noise.uniform(0, 60), "leak"),
    "leak at each epoch's end": (lambda t: 500 + 30 * int(8 * t), "leak"),
    "leak that starts late": (lambda t: 500 + 400 * max(0, t - 0.4), "leak"),
    "leak under a sawtooth": (lambda t: 500 + 300 * t + 100 * (20 * t % 1), "leak"),
    "jump that stays": (lambda t: 500 + 900 * (t > 0.6), "spike"),
    "jump that falls back": (lambda t: 500 + 900 * (0.6 < t < 0.604), "spike"),
}


@pytest.mark.parametrize("steps", [True, False])
@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_gets_its_verdict(name, steps):
    assert judge(curve(SHAPES[name][0], steps=steps), RunContext()).verdict == SHAPES[name][1]


def test_the_rate_is_measured():
    memory = judge(curve(lambda t: 500 + 800 * t), RunContext())
    assert (memory.bytes_per_step, memory.bytes_per_second) == pytest.approx((2 * MIB, 8 * MIB), rel=0.02)


def test_a_days_slow_creep_is_no_leak():
    assert judge(curve(lambda t: 2000 + 100 * t, seconds=86400), RunContext()).verdict == "steady"


def test_under_a_second_is_too_short():
    assert judge(curve(lambda t: 500 + 800 * t, seconds=0.8), RunContext()).verdict == "too-short"


def test_a_spike_is_seen_after_steps_that_took_only_a_few_samples():
    readings = [(1, 300), (25, 300), (50, 300), (70, 1200), (95, 600), (120, 600)]
    samples = [Sample(seconds=i / 20, step=step, host=size * MIB) for i, (step, size) in enumerate(readings)]
    assert judge(samples, RunContext()).verdict == "spike"


def test_a_jump_after_the_last_step_counts_only_if_the_job_died():
    samples = [*curve(lambda t: 500), Sample(seconds=101, step=400, host=3000 * MIB)]
    assert [judge(samples, RunContext(failed=failed)).verdict for failed in (False, True)] == ["steady", "spike"]


def test_the_allocator_is_believed_over_a_card_that_is_reserved_in_pieces():
    reserved = curve(lambda t: 500 + 4000 * t, meter="gpu")
    assert (judge(reserved, RunContext()).verdict, judge(reserved, RunContext()).meter) == ("leak", "gpu")
    assert judge([s.model_copy(update={"allocator": 90 * MIB}) for s in reserved], RunContext()).verdict == "steady"
    assert judge(curve(lambda t: 100 + 400 * t, meter="allocator"), RunContext()).meter == "allocator"


def test_samples_stay_bounded_and_keep_a_spike_of_one_reading():
    series = Series()
    for index in range(30_000):
        if index == 3000:
            series.end_start_up()
        size = (2000 if index == 20_001 else 300) * MIB
        series.add(Sample(seconds=index * 20, step=max(0, index - 2999), host=size))
    memory = judge(series.samples(), RunContext())
    assert len(series.samples()) <= MAX_SAMPLES + MAX_START_UP_SAMPLES
    assert (memory.verdict, memory.peak) == ("spike", 2000 * MIB)


@quick
@given(st.lists(st.tuples(st.sampled_from([0, 0.05, 9]), st.integers(0, 2), st.integers(0, 1 << 36))), st.booleans())
def test_any_readings_get_a_verdict_and_a_leak_has_a_rate(readings, failed):
    samples, seconds, step = [], 0, 0
    for pause, steps, size in readings:
        seconds, step = seconds + pause, step + steps
        samples.append(Sample(seconds=seconds, step=step, host=size))
    memory = judge(samples, RunContext(failed=failed))
    assert (memory.verdict == "leak") == bool(memory.bytes_per_second)


def test_a_reading_that_spans_the_teardown_hides_no_leak():
    samples = [Sample(seconds=second, host=(100 + 10 * second) << 20) for second in range(30)]
    samples.append(Sample(seconds=30, host=20 << 20, host_peak=400 << 20))
    assert judge(samples, RunContext()).verdict == "leak"


def merged_run(training, afterwards, readings_a_step):
    """Long enough for its readings to be merged, so that one sample can span the end of training."""
    series = Series()
    for index, size in enumerate([*training, *afterwards]):
        step = min(index, len(training)) // readings_a_step + 1
        series.add(Sample(seconds=index, step=step, host=size * MIB))
    return series.samples()


@pytest.mark.parametrize("failed", [False, True])
@pytest.mark.parametrize("readings_a_step", [1, 7])
@pytest.mark.parametrize("steps", range(1700, 1704))
def test_memory_freed_after_the_last_step_hides_no_leak(steps, readings_a_step, failed):
    samples = merged_run(range(500, 500 + steps * readings_a_step), [150] * 20, readings_a_step)
    assert judge(samples, RunContext(failed=failed)).verdict == "leak"


@pytest.mark.parametrize("readings_a_step", [1, 7])
@pytest.mark.parametrize("steps", range(1700, 1704))
def test_saving_after_the_last_step_is_no_spike(steps, readings_a_step):
    samples = merged_run([500] * steps * readings_a_step, [3000] * 20, readings_a_step)
    assert judge(samples, RunContext()).verdict == "steady"


def slow_steps(seed, leak=0, seconds=30):
    """Each step takes 250 MiB and gives it back. The readings come less and less often, as the watcher's do."""
    series, draws, now, pause = Series(), random.Random(seed), 0.0, 0.05
    while now < seconds:
        step, within = divmod(now / 0.3, 1)
        series.add(Sample(seconds=now, step=int(step) + 1, host=int((260 + leak * step + 250 * within) * MIB)))
        if pause < 0.8 and series.length >= 48:
            pause *= 2
            series.thin_out()
        now += pause * draws.uniform(1, 1.1)
        yield series.samples()


@pytest.mark.parametrize("seed", range(5))
def test_the_swing_within_slow_steps_is_no_leak_and_is_not_worth_a_scan(seed):
    for samples in slow_steps(seed):
        assert judge(samples, RunContext()).verdict != "leak"
        assert growing_floor(samples, "host", RunContext()) is None


@pytest.mark.parametrize(("leak", "seconds"), [(10, 30), (0.2, 300)])
def test_a_leak_shows_under_that_swing_once_it_is_larger_or_the_run_is_long(leak, seconds):
    *_, samples = slow_steps(0, leak, seconds)
    assert judge(samples, RunContext()).verdict == "leak"


def test_a_rise_that_the_swing_could_account_for_is_doubtful_and_not_plainly_steady():
    *_, samples = slow_steps(0, leak=2)
    memory = judge(samples, RunContext())
    assert memory.verdict == "steady" and 100 * MIB < memory.doubtful_growth < 300 * MIB
    report = Report(memory=memory)
    [row] = overview_rows(report)
    assert row.state == "unknown" and "may be chance" in row.text
    assert judge(curve(lambda share: 500), RunContext()).doubtful_growth is None


def test_such_a_rise_on_the_card_is_not_hidden_by_a_steady_host():
    *_, samples = slow_steps(0, leak=2)
    on_card = [each.model_copy(update={"gpu": each.host, "gpu_peak": each.host_peak}) for each in samples]
    memory = judge([each.model_copy(update={"host": 500 * MIB, "host_peak": None}) for each in on_card], RunContext())
    [row] = overview_rows(Report(memory=memory))
    assert memory.meter == "gpu" and "on the GPU, which may be chance" in row.text


def test_the_activations_of_a_step_hide_no_leak_from_the_allocators_count():
    samples = curve(lambda share: 300 + 200 * share, count=60, seconds=30, meter="allocator")
    samples = [each.model_copy(update={"allocator_peak": each.allocator + 4000 * MIB}) for each in samples]
    memory = judge(samples, RunContext())
    assert (memory.verdict, memory.meter) == ("leak", "allocator")
    assert growing_floor(samples, "allocator", RunContext())
