"""The overview's lines for what `run` found."""

from collections.abc import Iterator

from rnndoctor.facts import format_size
from rnndoctor.facts.run import format_duration, format_step_time
from rnndoctor.reports import time_bar
from rnndoctor.reports.overview.marks import OverviewRow, mark_for, untimed_mark
from rnndoctor.schema.memory import Holder, Memory
from rnndoctor.schema.report import Report
from rnndoctor.schema.timing import RankTiming, Timing

LEAST_SHOWN_BYTES = 1 << 20
MAX_RANK_ROWS = 8


def rows(report: Report) -> list[OverviewRow]:
    found = []
    if "run.ending" in report.facts and not report.observations.trials:
        found.append(_command_row(report))
    if report.memory:
        found += _memory_rows(report, report.memory)
    if report.timing:
        found += _speed_rows(report, report.timing)
    return found


def _command_row(report: Report) -> OverviewRow:
    ending = report.value("run.ending")
    text = str(report.value("run.ending_detail") or report.value("run.exit") or ending)
    if site := report.value("run.crash_site"):
        text += f", at {site}"
    if ending not in ("finished", "interrupted"):
        return OverviewRow("Command", text, "error")
    return OverviewRow(
        "Command", text, untimed_mark(report, "run", checked=ending == "finished" and not report.unexplained)
    )


def _memory_rows(report: Report, memory: Memory) -> Iterator[OverviewRow]:
    steps = {0: "no steps counted", 1: "1 step"}.get(memory.steps, f"{memory.steps:,} steps")
    length = f"{steps} in {format_duration(memory.seconds)}"
    low, high = format_size(memory.baseline or 0), format_size(memory.peak or 0)
    if memory.verdict == "leak":
        yield OverviewRow("Memory", f"leak: {low} to {high}, {length}", "error")
        yield from _holder_rows(memory)
    elif memory.verdict == "spike":
        yield OverviewRow("Memory", f"spike: {low} to {high}, {length}", "warning")
    elif memory.verdict == "too-short":
        yield OverviewRow("Memory", f"too short to judge: {length}", untimed_mark(report, "memory", checked=False))
    elif memory.grew_until is not None:
        text = f"grew as warned, and stopped after {format_duration(memory.grew_until)} (peak {high}), {length}"
        yield OverviewRow("Memory", text, untimed_mark(report, "memory", checked=False))
    elif memory.doubtful_growth:
        rise = format_size(memory.doubtful_growth) + ("" if memory.meter == "host" else " on the GPU")
        text = f"rose by {rise}, which may be chance (peak {high}), {length}"
        yield OverviewRow("Memory", text, untimed_mark(report, "memory", checked=False))
    else:
        yield OverviewRow(
            "Memory", f"steady at {low} (peak {high}), {length}", untimed_mark(report, "memory", checked=True)
        )


def _holder_rows(memory: Memory) -> list[OverviewRow]:
    if memory.holders:
        return [OverviewRow("Held by", _describe_holder(holder), "error") for holder in memory.holders]
    if memory.native:
        return [
            OverviewRow("Held by", "native code or one growing array: no Python container accounts for it", "error")
        ]
    return [OverviewRow("Held by", "could not tell", "unknown")]


def _describe_holder(holder: Holder) -> str:
    if not holder.items:
        return holder.name
    parts = [f"{holder.type} of {holder.items:,} items"]
    if holder.bytes and holder.bytes >= LEAST_SHOWN_BYTES:
        parts.append(f"about {format_size(holder.bytes)}")
    if holder.keeps:
        parts.append("which keep graphs alive")
    return f"{holder.name} ({', '.join(parts)})"


def _speed_rows(report: Report, timing: Timing) -> list[OverviewRow]:
    unit = "step" if timing.trains else "call of the model"
    text = f"{format_step_time(timing.step_seconds)} a {unit}, {timing.shares.get('compute', 0):.0%} of it computing"
    found = [
        OverviewRow(
            "Speed", text, mark_for(report, "run", [each for each in report.findings if each.timed], checked=True)
        )
    ]
    ranks = sorted(timing.ranks, key=lambda rank: rank.rank != timing.straggler)[:MAX_RANK_ROWS]
    found += [_rank_row(rank, timing) for rank in sorted(ranks, key=lambda rank: rank.rank)]
    if len(timing.ranks) > len(ranks):
        found.append(OverviewRow("Ranks", f"{len(timing.ranks) - len(ranks)} more are in the JSON report", "unknown"))
    return found


def _rank_row(rank: RankTiming, timing: Timing) -> OverviewRow:
    others = [words for part, words in time_bar.named_shares(rank.shares).items() if part != "compute"]
    text = ", ".join([f"busy for {format_step_time(rank.busy_seconds)} of a step", *others])
    if rank.rank == timing.straggler:
        return OverviewRow(f"Rank {rank.rank}", f"straggler, {text}", "warning")
    return OverviewRow(f"Rank {rank.rank}", text)
