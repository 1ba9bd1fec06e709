"""Tells a leak from a spike, warm-up, noise and a cache that fills. Pure: samples in, a verdict out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from statistics import median
from typing import NamedTuple

from rnndoctor.schema.memory import Memory, Meter, Sample

MIB = 1 << 20
LEAST_POINTS, LEAST_SECONDS, LEAST_SECONDS_WITHOUT_STEPS = 8, 1.0, 2.0
SEGMENTS = 16
WARM_UP = 0.15  # of the run
LEAST_GROWTH, LEAST_GROWTH_WITHOUT_STEPS, LEAST_SHARE = 20 * MIB, 32 * MIB, 0.02
HARMLESS_RATE = MIB / 60  # a second: about what a long run's logs and fragmentation add
LEAST_JUMP = 192 * MIB
TEARDOWN_SECONDS, TEARDOWN_LEVEL = 3, 0.9  # The last readings are left out if they fall below this share.
LEAST_STEPS = 4  # Before this step, growth and jumps are warm-up.
JUMP_STEPS = 2  # A jump takes at most this many steps, or a second where there are none.
BLIND_LOOP_SECONDS = 10

# A leak's growth, over the segments of the floor.
LARGEST_RISE_SHARE = 0.5  # at most this share in one rise
HARMLESS_SHARE = 0.25  # of the starting level, for a creep below HARMLESS_RATE
MARKED_RISE = 0.2  # of the average rise
LEAST_MARKED_RISES, LEAST_MARKED_SPAN = 4, 0.5  # and the share of the run from the first of them to the last
LAST_QUARTER_SHARE = 0.7  # at most
LATE_START, LEAST_LATE_SHARE = 0.6, 0.15  # at least this share after that point of the run
USUAL_SWING = 0.9  # of the falls are no larger, which leaves a rare burst out
POINTS_TO_FIND_FLOOR = 4 * SEGMENTS

# A spike.
JUMP_SHARE = 0.5  # of the level before it
LEVEL_SHARE = 0.25  # of the jump: how far the run may have strayed above its usual level before


class Measurement(NamedTuple):
    seconds: float
    step: int
    low: int
    high: int


@dataclass
class RunContext:
    """What the samples cannot show."""

    start_up_seconds: float = 0  # used only where there are no steps
    failed: bool = False  # then what came after the last step may be the batch that did not fit
    phases: Collection[int] = ()  # steps after which a fit, evaluate or predict began, perhaps on newly loaded data


def judge(samples: Sequence[Sample], context: RunContext) -> Memory:
    # TensorFlow and PyTorch take the card in large pieces and keep them, so their own count is the better one.
    gpu: Meter = "allocator" if any(sample.allocator for sample in samples) else "gpu"
    on_gpu, on_host = _judge_meter(samples, gpu, context), _judge_meter(samples, "host", context)
    if on_gpu.verdict == "spike" and gpu == "gpu" and not context.failed:
        return on_host
    if on_gpu.verdict == "leak" or (on_gpu.verdict == "spike" and on_host.verdict != "leak"):
        return on_gpu
    return on_gpu if on_gpu.doubtful_growth and on_host.verdict == "steady" else on_host


def _points(samples: Sequence[Sample], meter: Meter) -> list[Measurement]:
    return [Measurement(sample.seconds, sample.step, *span) for sample in samples if (span := sample.span(meter))]


def _judge_meter(samples: Sequence[Sample], meter: Meter, context: RunContext) -> Memory:
    points = _points(samples, meter)
    stepping = [point for point in points if point.step]
    if not stepping:
        return _by_time([point for point in points if point.seconds >= context.start_up_seconds], meter)
    after = [point for point in stepping if point.step == stepping[-1].step]
    found = _by_steps(stepping, meter, context)
    since_last_step = after[-1].seconds - after[0].seconds
    if found.verdict == "too-short" and since_last_step > max(BLIND_LOOP_SECONDS, after[0].seconds):
        return _by_time(after, meter)  # A few calls during start-up, and then a loop that we cannot count.
    return found


def _by_steps(points: list[Measurement], meter: Meter, context: RunContext) -> Memory:
    may_be_saving = meter == "host" and not context.failed
    training, last = _split_at_last_step(points, may_be_saving, context.failed)
    groups = [list(group) for _, group in groupby(training, lambda point: point.step)]
    steps = [Measurement(*group[0][:2], min(p.low for p in group), max(p.high for p in group)) for group in groups]
    steps.append(last._replace(low=max(last.low, steps[-1].low)) if steps else last)
    enough = len(steps) >= LEAST_POINTS and steps[-1].seconds - steps[0].seconds >= LEAST_SECONDS
    phases = [] if context.failed else list(context.phases)
    if may_be_saving:
        phases.append(last.step)
    return _classify(steps, meter, enough, LEAST_GROWTH, JUMP_STEPS, phases)


def _split_at_last_step(
    points: list[Measurement], may_be_saving: bool, failed: bool
) -> tuple[list[Measurement], Measurement]:
    """Saving and teardown follow the last step. A sample spans some time, so the one before it can hold them too."""
    training = [point for point in points if point.step != points[-1].step]
    ending = points[len(training) :]
    last = ending[0]
    if len(training) > 1 and training[-1].low < training[-2].low:
        last = last._replace(high=max(last.high, training.pop().high))
    if failed:
        last = last._replace(high=max(point.high for point in (last, *ending)))
    if may_be_saving:
        training[-1:] = [point._replace(high=point.low) for point in training[-1:]]
        last = last._replace(high=last.low)
    return training, last


def _by_time(points: list[Measurement], meter: Meter) -> Memory:
    closing = [point for point in points if point.seconds >= points[-1].seconds - TEARDOWN_SECONDS]
    while closing and closing[-1].low < TEARDOWN_LEVEL * max(point.low for point in closing):
        points, closing = points[:-1], closing[:-1]
    enough = len(points) >= LEAST_POINTS and points[-1].seconds - points[0].seconds >= LEAST_SECONDS_WITHOUT_STEPS
    return _classify(points, meter, enough, LEAST_GROWTH_WITHOUT_STEPS, _points_in_a_second(points))


def _points_in_a_second(points: list[Measurement]) -> int:
    return max(2, sum(point.seconds <= points[0].seconds + 1 for point in points))


def _classify(
    points: list[Measurement], meter: Meter, enough: bool, least: int, lag: int, phases: Collection[int] = ()
) -> Memory:
    found = Memory(verdict="steady" if enough else "too-short", meter=meter)
    if not points:
        return found
    found.baseline, found.peak = int(median(point.low for point in points)), max(point.high for point in points)
    settled = points[max(1, int(len(points) * WARM_UP)) :]
    floors = _rising_floors(settled, least) if enough else None
    if floors and _outgrows_swing(floors, settled, meter):
        start, end = floors[len(floors) // 3], floors[-1]
        found.verdict, found.baseline = "leak", points[0].low
        found.bytes_per_second = round((end.low - start.low) / (end.seconds - start.seconds))
        if end.step > start.step:
            found.bytes_per_step = round((end.low - start.low) / (end.step - start.step))
    elif spike := _spike(points, lag, phases):
        found.verdict, found.baseline, found.peak, found.peak_step = "spike", spike.low, spike.high, spike.step or None
    elif floors:
        found.doubtful_growth = floors[-1].low - floors[0].low
    return found


def _floors(points: list[Measurement]) -> list[Measurement]:
    """For each part of the run, the level under which memory never fell again."""
    count = min(SEGMENTS, len(points))
    parts = [points[i * len(points) // count : (i + 1) * len(points) // count] for i in range(count)]
    lows = list(accumulate((min(point.low for point in part) for part in reversed(parts)), min))[::-1]
    return [part[0]._replace(low=low) for part, low in zip(parts, lows, strict=True)]


def _outgrows_swing(floors: list[Measurement], points: list[Measurement], meter: Meter) -> bool:
    """A floor may seem to rise by chance. Each step takes memory and gives it back, and a reading falls anywhere in
    that swing. It takes many readings to find the bottom of it."""
    if meter == "allocator":  # It is read between steps, and its peak is one that no reading falls on.
        points = [point._replace(high=point.low) for point in points]
    later_lows = accumulate((point.low for point in reversed(points[1:])), min)
    falls = sorted(max(0, point.high - low) for point, low in zip(reversed(points[:-1]), later_lows, strict=True))
    swing = falls[int(len(falls) * USUAL_SWING)] if falls else 0
    return _steady_growth(_rises(floors)) >= swing * min(1, POINTS_TO_FIND_FLOOR / len(points))


def _rises(floors: list[Measurement]) -> list[int]:
    return [after.low - before.low for before, after in pairwise(floors)]


def _steady_growth(rises: list[int]) -> int:
    """One jump is no leak, however large."""
    return sum(rises) - max(rises)


def _rising_floors(points: list[Measurement], least: int) -> list[Measurement] | None:
    """The floors, if they keep rising as a leak's do."""
    floors = _floors(points)
    rises = _rises(floors)
    return floors if _is_large(floors, rises, least) and _is_spread_out(rises) and _goes_on(rises) else None


def _is_large(floors: list[Measurement], rises: list[int], least: int) -> bool:
    start, growth, seconds = floors[0].low, sum(rises), floors[-1].seconds - floors[0].seconds
    if seconds <= 0 or _steady_growth(rises) < max(least, LEAST_SHARE * start):
        return False
    return growth / seconds >= HARMLESS_RATE or growth >= HARMLESS_SHARE * start


def _marked(rises: list[int]) -> list[int]:
    """The segments that rose noticeably."""
    least = MARKED_RISE * sum(rises) / len(rises)
    return [index for index, rise in enumerate(rises) if rise >= least]


def _is_spread_out(rises: list[int]) -> bool:
    growth, marked = sum(rises), _marked(rises)
    if max(rises) > LARGEST_RISE_SHARE * growth or len(marked) < LEAST_MARKED_RISES:
        return False
    if marked[-1] - marked[0] + 1 < LEAST_MARKED_SPAN * len(rises):
        return False
    last_quarter = rises[-(len(rises) // 4) :]
    return sum(last_quarter) <= LAST_QUARTER_SHARE * growth  # More may be only the near side of a bump.


def _goes_on(rises: list[int]) -> bool:
    """A cache stops: its last pause is longer than any before. Warm-up fades: little of it comes late."""
    marked = _marked(rises)
    longest_pause = max(after - before - 1 for before, after in pairwise(marked))
    last_pause = len(rises) - 1 - marked[-1]
    late_growth = sum(rises[int(LATE_START * len(rises)) :])
    return last_pause <= max(1, longest_pause) and late_growth >= LEAST_LATE_SHARE * sum(rises)


def _spike(points: list[Measurement], lag: int, phases: Collection[int]) -> Measurement | None:
    """The first sudden jump from a level run, as a point from that level up to the jump's top."""
    ceilings = list(accumulate((point.high for point in points), max))
    for index in range(lag, len(points)):
        level = ceilings[index - lag]
        jump = points[index].high - level
        warmed_up = index > 2 * lag or points[index - lag].step >= LEAST_STEPS  # Several can pass in one sample.
        if warmed_up and jump >= max(LEAST_JUMP, JUMP_SHARE * level):
            if any(points[index - lag].step <= step <= points[index].step for step in phases):
                continue
            usual = int(median(point.high for point in points[: index - lag + 1]))
            if level - usual < LEVEL_SHARE * jump:
                top = max(points[index : index + 2 * lag], key=lambda point: point.high)
                step = points[index].step + 1 if points[index].step else 0  # A sample bears the last finished step.
                return Measurement(top.seconds, step, usual, top.high)
    return None


def growing_floor(samples: Sequence[Sample], meter: Meter, context: RunContext) -> int | None:
    """The present level, if memory has grown as a leak does. Less would often be warm-up, and not worth a scan."""
    points = _points(samples, meter)
    if points and points[-1].step:
        points = [point for point in points if point.step]
    else:
        points = [point for point in points if point.seconds >= context.start_up_seconds]
    if len(points) < LEAST_POINTS or 0 < points[-1].step < LEAST_STEPS:
        return None
    settled = points[int(len(points) * WARM_UP) :]
    floors = _rising_floors(settled, LEAST_GROWTH)
    return floors[-1].low if floors and _outgrows_swing(floors, settled, meter) else None
