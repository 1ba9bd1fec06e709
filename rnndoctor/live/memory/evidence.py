"""Turns what the monitor saw into facts, and says what it could not see."""

from rnndoctor.live.ending import Ending
from rnndoctor.live.memory.monitor import Monitor
from rnndoctor.live.sentences import growth_sentence
from rnndoctor.schema.evidence import Evidence
from rnndoctor.schema.memory import Memory


def memory_evidence(monitor: Monitor, ending: Ending, source: str) -> Evidence:
    memory = monitor.memory(ending)
    evidence = Evidence(memory=memory)
    evidence.add("run.memory", memory.verdict, source)
    evidence.add("run.growth", growth_sentence(memory), source)
    evidence.add("run.holders", [holder.name for holder in memory.holders] or None, source)
    evidence.add("run.keeps_graph", any(holder.keeps == "autograd" for holder in memory.holders) or None, source)
    evidence.add("run.native_growth", memory.native, source)
    # Only weight updates count, and only the framework's own word that they used the card.
    if ending.kind == "finished" and monitor.agents.training and any(sample.allocator for sample in memory.samples):
        evidence.add("run.worked_on_gpu", True, source)
    _record_gaps(evidence, memory, monitor)
    return evidence


def _record_gaps(evidence: Evidence, memory: Memory, monitor: Monitor) -> None:
    if memory.verdict == "too-short":
        evidence.skip("Memory", "the run was too short to judge; let it train for longer", area="memory")
    elif memory.verdict == "steady" and memory.grew_until is not None:
        # It has stopped for good if it has since been level for longer than it grew.
        settled = memory.seconds >= 2 * memory.grew_until
        stopped = "the growth stopped, as it does when data has loaded or a cache is full"
        evidence.skip("Why memory grew", stopped, minor=settled, area="memory")
    elif memory.doubtful_growth:
        hidden = "each step takes and frees more memory than the run gained; let it train for five minutes"
        evidence.skip("Whether memory leaks slowly", hidden, area="memory")
    if memory.verdict == "leak" and not memory.holders and (why := monitor.doubt_about_holder(memory)):
        evidence.skip("What holds the memory", why, minor=True)  # The leak itself is reported.
    if monitor.missed_the_card and not any(sample.gpu or sample.allocator for sample in memory.samples):
        evidence.skip("GPU memory", "the job opened a card, and the driver does not tell its share", area="memory")
    if monitor.failure:
        evidence.skip("Some memory readings", f"the watcher met {monitor.failure}", area="memory")
