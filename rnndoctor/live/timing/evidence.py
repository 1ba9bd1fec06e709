"""Turns the profiles of a job's processes into its timing, and into faults for the rules to judge."""

import linecache
from collections.abc import Iterator, Mapping, Sequence
from math import prod

from rnndoctor.facts.run import format_duration, format_step_time
from rnndoctor.knowledge.shapes import GATES
from rnndoctor.live.inside.counters import TIMING
from rnndoctor.live.memory.agents import AgentNotes
from rnndoctor.live.source import Site, Source
from rnndoctor.live.timing import graphs, loops, waits
from rnndoctor.live.timing.breakdown import Breakdown, break_down
from rnndoctor.live.timing.profile import Profile, read_profile
from rnndoctor.live.timing.ranks import rank_timings, straggler
from rnndoctor.live.timing.slowdown import Slowdown
from rnndoctor.live.writer import ProgramWriter
from rnndoctor.schema.evidence import Evidence, Fact, Fault, Layer, Program
from rnndoctor.schema.timing import MEASURED

SUBJECT = "Where the time goes"
LEAST_SHARE = 0.1  # Less is not recorded.
MOST_SHARE = 0.98  # Beyond this, too few samples are left to tell the gain.
_CAUSES = (
    waits.slow_input,
    waits.side_work,
    loops.step_loops,
    loops.predict_loop,
    graphs.eager_steps,
    graphs.retracing,
)


def add_timing(evidence: Evidence, writer: ProgramWriter, processes: Sequence[AgentNotes]) -> None:
    """`processes` has the most important first."""
    texts = [text for notes in processes if (text := notes.observers.get(TIMING, {}).get("profile"))]
    if not texts:
        return
    profiles = [read_profile(text) for text in texts]
    ranks = {profile.rank: profile for profile in reversed(profiles) if profile.rank is not None and profile.steps}
    chosen = [ranks[rank] for rank in sorted(ranks)] if len(ranks) > 1 else profiles[:1]
    code = _source(chosen, processes[0].script)
    breakdowns = [found for profile in chosen if (found := break_down(profile, code))]
    if not breakdowns:
        if not any(SUBJECT in notes.failures for notes in processes):  # That is listed, with its own reason.
            evidence.skip(SUBJECT, "the steps were over too soon to be sampled; let it run for longer", minor=True)
        return
    slowest = straggler(breakdowns) if len(breakdowns) > 1 else None
    main = slowest[0] if slowest else breakdowns[0]
    evidence.timing = main.timing()
    if len(breakdowns) > 1:
        evidence.timing.ranks = rank_timings(breakdowns)
        evidence.timing.straggler = main.profile.rank if slowest else None
    evidence.add("run.step_seconds", evidence.timing.step_seconds, writer.source)
    evidence.add("run.compute_percent", round(100 * main.share("compute")), writer.source)
    slowdowns = [
        *(found for cause in _CAUSES for found in cause(main)),
        *_live_model_slowdowns(main, evidence, writer.program),
    ]
    for slowdown in [*slowdowns, *(slowest[1:] if slowest else ())]:
        if slowdown.share >= LEAST_SHARE:
            _record(slowdown, main, writer)
    if main.trains and main.profile.uses_tf_data and main.profile.tf_data_seconds is None:
        why = "this pipeline or TensorFlow does not tell, so any wait that there is counts as computing"
        evidence.skip("Waiting for tf.data", why, minor=True)


def _source(profiles: Sequence[Profile], script: str | None) -> Source:
    linecache.checkcache()
    stacks = [*profiles[0].step_sites, *(sample.stack for sample in (*profiles[0].training, *profiles[0].calling))]
    files = [frame.file for stack in stacks for frame in stack if frame.own]
    return Source(files or filter(None, [script]))


def _live_model_slowdowns(breakdown: Breakdown, evidence: Evidence, program: Program) -> Iterator[Slowdown]:
    """What the live model shows can cost no more than the time that goes on computing."""
    facts, computing = evidence.facts | program.facts, breakdown.share("compute")
    if (padding := facts.get("run.padding_share")) and isinstance(padding.value, int | float):
        site = Site(padding.file, padding.line) if padding.file and padding.line else None
        # A crowded machine makes any job long. Its CPU time says whether it is a large one.
        seconds = min(breakdown.seconds, breakdown.profile.cpu_seconds or breakdown.seconds) * padding.value * computing
        details = {
            "padding_percent": str(round(100 * padding.value)),
            "work_milliseconds": str(round(1e3 * seconds)),
            "step_milliseconds": str(round(1e3 * seconds / breakdown.steps)),
        }
        if multiplications := _recurrent_multiplications(facts, program.layers):
            details["millions"] = str(round(multiplications * padding.value / 1e6))
        yield Slowdown("padding", site, padding.value * computing, details)
    if (device := facts.get("run.rnn_device")) and device.value == "cpu":
        site = Site(device.file, device.line) if device.file and device.line else None
        details = {"compute_milliseconds": str(round(1e3 * computing * breakdown.step_seconds))}
        yield Slowdown("cpu", site, computing, details)


def _recurrent_multiplications(facts: Mapping[str, Fact], layers: Sequence[Layer]) -> int:
    """In one forward pass: a measure of the model that no load on the machine moves. 0 if a size is not known."""
    sizes = [fact.value if (fact := facts.get(name)) else None for name in ("memory.batch", "model.steps")]
    weights = 0
    for layer in layers:
        units = layer.settings.get("units")
        if isinstance(units, int):
            weights += GATES.get(layer.type, 1) * units**2 * (2 if layer.settings.get("bidirectional") else 1)
    return weights * prod(size if isinstance(size, int) else 0 for size in sizes)


def _record(slowdown: Slowdown, breakdown: Breakdown, writer: ProgramWriter) -> None:
    share = min(slowdown.share, MOST_SHARE)
    seconds = slowdown.seconds or slowdown.share * breakdown.seconds
    gain = 1 / (1 - share)
    details = {
        "percent": str(round(100 * slowdown.share)),
        "gain": f"{gain:.1f}" if gain < 10 else f"{gain:.0f}",
        "lost": format_duration(seconds),
        "lost_milliseconds": str(round(1e3 * seconds)),
        "step": format_step_time(breakdown.step_seconds),
        "samples": str(breakdown.timing().samples),
    }
    fault = Fault(kind=MEASURED + slowdown.kind, observed=True, details=details | slowdown.details)
    fault.file = writer.program.file  # for one that has no line
    writer.fault(fault, slowdown.site)
