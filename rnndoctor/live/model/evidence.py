"""Writes the running model into the evidence, and says what could not be seen of it."""

from collections.abc import Sequence

from rnndoctor.facts import VOCABULARY
from rnndoctor.live.inside.counters import KERAS_MODEL, TORCH_MODEL
from rnndoctor.live.memory.agents import AgentNotes
from rnndoctor.live.model import lines, sizes
from rnndoctor.live.model.keras_faults import keras_faults
from rnndoctor.live.model.not_finite import not_finite
from rnndoctor.live.model.notes import Described, ModelNotes, RunningLayer
from rnndoctor.live.model.seen import Seen
from rnndoctor.live.model.torch_faults import torch_faults
from rnndoctor.live.writer import ProgramWriter
from rnndoctor.schema.evidence import Evidence, Fault, Layer

SUBJECT = "The running model"
_CHECKS = "Axes, padding and the loss's shapes"


def add_model(evidence: Evidence, writer: ProgramWriter, processes: Sequence[AgentNotes]) -> None:
    """Replicas run one model, so the first process that has one speaks for all. A NaN counts in any of them."""
    everyones = [
        ModelNotes.model_validate(written)
        for process in processes
        for observer in (TORCH_MODEL, KERAS_MODEL)
        if (written := process.observers.get(observer))
    ]
    notes = next((each for each in everyones if each.layers), next(iter(everyones), ModelNotes()))
    writer.program.layers = _distinct([_layer(writer, layer) for layer in notes.layers], notes.layers)
    faults = [*torch_faults(notes), *keras_faults(notes), next(filter(None, map(not_finite, everyones)), None)]
    for seen in filter(None, faults):
        _record(writer, seen)
    scripts = [process.script for process in processes[:1] if process.script]
    files = [site.file for layer in notes.layers for site in (*layer.calls, layer.site) if site] + scripts
    _add_facts(writer, notes, files)
    if notes.loss_followed:
        writer.fact("run.loss_finite", not any(each.not_finite for each in everyones))
    for holder in evidence.memory.holders[:1] if evidence.memory else ():
        if site := lines.growing_line(files, holder.name):
            _record(writer, Seen("live-container-grows", site, {"holder": holder.name}, is_proof=False))
    _record_gaps(evidence, notes)


def _add_facts(writer: ProgramWriter, notes: ModelNotes, files: list[str]) -> None:
    if not notes.layers:
        return
    first = notes.layers[0]
    called = next(iter(first.calls), first.site)
    for name, value in sizes.size_facts(notes).items():
        writer.fact(name, value, first.site)
    if first.api != "torch":
        writer.fact("model.backend", notes.backend)
    if notes.backend in VOCABULARY["model.framework"].choices:
        writer.fact("model.framework", notes.backend)
    if devices := {layer.device or notes.device for layer in notes.layers} - {None}:
        writer.fact("run.rnn_device", "cpu" if devices == {"cpu"} else "gpu", first.built_or_called)
        if devices != {"cpu"}:
            writer.fact("code.stays_on_cpu", False)
    if padding := sizes.computed_padding(notes):
        site = lines.padding_line(files) or called
        writer.fact("run.padding_share", round(padding[0], 3), site)
        writer.fact("code.padding", padding[1], site)
    spiking = max(notes.layers, key=lambda layer: layer.times_usual)
    latest = next((layer for layer in notes.layers if layer.latest), notes.layers[-1])
    flowing = spiking if spiking.times_usual >= sizes.SPIKE else latest
    if flowing.shape:
        site = next(iter(flowing.calls), None) if flowing.api == "torch" else flowing.site
        writer.fact("run.shapes", sizes.shapes_sentence(notes, flowing), site)
        if flowing.times_usual >= sizes.SPIKE:
            _record(writer, Seen("live-large-input", site, is_proof=False))


def _record_gaps(evidence: Evidence, notes: ModelNotes) -> None:
    """They are minor: reading the script has had its say, and a sound job must be able to pass."""
    why = None
    if not notes.steps:
        return
    if notes.compiled and not notes.layers:
        why = "torch.compile runs the model, and no hook is put inside it"
    elif not notes.layers:
        why = "no call of a recurrent layer was seen, as happens under TorchScript"
    elif notes.layers[0].api != "torch" and not any(fit.inputs for fit in notes.fits):
        why_not = "the batches cannot be seen without drawing one"
        evidence.skip("Padding in the data", why_not, minor=True, area="model")
    if why:
        evidence.skip(_CHECKS, why, minor=True, area="model")
    if not notes.loss_followed:
        evidence.skip("Whether the loss stays finite", "neither it nor the weights could be read", minor=True)


def _distinct(records: list[Layer], layers: list[RunningLayer]) -> list[Layer]:
    """A line that builds a layer for each fold or trial counts once, and one that builds a stack counts for each."""
    first_steps: dict[str, int] = {}
    kept = []
    for record, layer in zip(records, layers, strict=True):
        alike = record.model_dump_json(exclude={"name": True, "backward": {"name"}})
        if first_steps.setdefault(alike, layer.first_step) == layer.first_step:
            kept.append(record)
    return kept


def _record(writer: ProgramWriter, seen: Seen) -> None:
    details = {name: str(value) for name, value in seen.details.items()}
    writer.fault(Fault(kind=seen.kind, observed=seen.is_proof, details=details), seen.site)


def _layer(writer: ProgramWriter, layer: RunningLayer) -> Layer:
    place = dict(writer.place(layer.built_or_called))
    fields = set(Described.model_fields)
    backward = Layer(**layer.backward.model_dump(include=fields), **place) if layer.backward else None
    return Layer(**layer.model_dump(include=fields), **place, backward=backward)
