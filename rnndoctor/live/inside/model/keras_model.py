"""The hooks into Keras's layers and losses.

Each sits on a small method that Keras calls in passing, and adds no operation: a graph is traced as it would be alone.
"""

import weakref

from ..counters import KERAS_MODEL
from ..dynamo import DYNAMO
from ..observer import last_name
from .base import ModelObserver
from .keras_data import flatten
from .keras_fit import Fits
from .keras_layers import KERAS_PACKAGES, RECURRENT, backend_of, describe, is_a, library_classes, mask_value
from .sites import calling_frame, user_site, user_sites

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MAX_CALLS, MAX_LOSSES = 2000, 20
EARLY_STEPS = 100


class Called:
    """Any layer's latest call."""

    def __init__(self, layer: "Any", recurrent: bool, step: int) -> None:
        self.layer, self.masked = weakref.ref(layer), False
        self.recurrent, self.step = recurrent, step  # of its first call


class KerasModel(ModelObserver):
    name = KERAS_MODEL
    subject = "The running Keras model"

    def __init__(self, announce: "Callable[[str], None]") -> None:
        super().__init__(announce)
        self._fits = Fits(self)
        # By the last part of a module's name, since the rest moves between releases.
        self._patches = {
            "layer": self._patch_layer,
            "base_layer": self._patch_layer,
            "loss": self._patch_loss,
            "losses_utils": self._patch_loss,
            "callbacks": self._fits.patch_callbacks,
            "callback_list": self._fits.patch_callbacks,
            "data_adapter": self._fits.patch_adapters,
            "py_dataset_adapter": self._fits.patch_adapters,
            "generator_data_adapter": self._fits.patch_adapters,
        }
        self.last_names = {*self._patches, last_name(DYNAMO)}
        self.called: "dict[int, Called]" = {}  # by the layer's id, in the order of first calls
        self._sites: "dict[int, Any]" = {}
        self._recurrent: "dict[type, bool]" = {}
        self._losses: "list[dict[str, Any]]" = []
        self._backend: "str | None" = None
        self._trains = False

    def wants(self, module_name: str) -> bool:
        in_keras = module_name.partition(".")[0] in KERAS_PACKAGES and "keras" in module_name
        return module_name == DYNAMO or (in_keras and last_name(module_name) in self._patches)

    def loaded(self, module_name: str, module: "Any") -> None:
        if module_name == DYNAMO:
            self.watch_dynamo(module)
        else:
            self._patches[last_name(module_name)](module)

    def _patch_layer(self, module: "Any") -> None:
        owner = vars(module).get("Layer")
        for method in ("_initialize_tracker", "_init_set_name"):
            self.wrap_once(owner, method, self._built)
        self.until_compiled(lambda: self.wrap_once(owner, "_maybe_reset_call_context", self._called_in_keras_3))
        for method in ("_get_input_masks", "_collect_input_masks"):
            self.wrap_once(owner, method, lambda args, kwargs: args[:2], self._called_in_keras_2)

    def _patch_loss(self, module: "Any") -> None:
        self.until_compiled(lambda: self.wrap_once(module, "reduce_weighted_values", self._loss_computed))
        self.until_compiled(lambda: self.wrap_once(module, "compute_weighted_loss", self._loss_computed))

    def is_recurrent(self, layer: "Any") -> bool:
        kind = type(layer)
        if kind not in self._recurrent:
            self._recurrent[kind] = is_a(layer, *RECURRENT)
        return self._recurrent[kind]

    def _built(self, args: "Any", kwargs: "Any") -> None:
        if self.is_recurrent(args[0]):
            self.seen(args[0])
        elif len(self._sites) < MAX_CALLS or id(args[0]) in self._sites:
            self._sites[id(args[0])] = user_site()

    def site_of(self, layer: "Any") -> "Any":
        seen = self.seen(layer) if self.is_recurrent(layer) else None
        return seen.site if seen else self._sites.get(id(layer))

    def _called_in_keras_3(self, args: "Any", kwargs: "Any") -> None:
        called = self.called.get(id(args[0]))
        if called and self.steps > called.step + EARLY_STEPS and not called.recurrent and called.layer() is args[0]:
            return  # An eager model calls every layer at every step, and only a recurrent one has more to tell.
        frame = calling_frame("__call__")
        variables = frame.f_locals if frame is not None else {}
        if variables.get("self") is not args[0] or "call_spec" not in variables:
            return
        mask = variables["kwargs"].get("mask")
        if mask is None and not self.is_recurrent(args[0]):  # It may pass on a mask that it does not take.
            mask = variables.get("previous_mask")
        self.note_call(args[0], variables["call_spec"].first_arg, mask)

    def _called_in_keras_2(self, call: "Any", result: "Any") -> None:
        if not isinstance(result, BaseException):
            says_how = isinstance(result, tuple) and isinstance(result[-1], bool)
            self.note_call(call[0], call[1], result[0] if says_how else result)

    def note_graph_of(self, layer: "Any") -> None:
        """From the tensor that a functional model was built with, for a layer whose call was not seen."""
        given = flatten(layer._inbound_nodes[-1].input_tensors)[0]
        masks = getattr(layer._inbound_nodes[-1], "input_masks", None)
        self.note_call(layer, given, masks or getattr(given, "_keras_mask", None))

    def note_call(self, layer: "Any", given: "Any", mask: "Any") -> None:
        # Of a list, the first is the sequence and the rest are states.
        masked = (mask[0] if isinstance(mask, (list, tuple)) and mask else mask) is not None
        called = self.called.get(id(layer))
        if called is None or called.layer() is not layer:
            if len(self.called) >= MAX_CALLS:
                return
            self.called.pop(id(layer), None)
            called = self.called[id(layer)] = Called(layer, self.is_recurrent(layer), self.steps)
        called.masked = masked
        seen = self.seen(layer) if called.recurrent else None
        if seen is None:
            return
        tensor = next(iter(flatten(given)), None)
        shape = _shape(tensor)
        if seen.described is None or seen.described["settings"]["masked"] != masked:
            seen.described = dict(describe(layer, masked), calls=user_sites(), first_step=self.steps)
            if type(tensor).__name__ == "RaggedTensor":
                seen.described["settings"]["ragged"] = True
            self._backend = backend_of(layer)
        values = 1
        for size in shape:
            values *= size or 0
        seen.fed(shape, values, self.steps + 1)
        self.latest = seen
        self._fits.layer_called()

    def _loss_computed(self, args: "Any", kwargs: "Any") -> None:
        frame = calling_frame("__call__")
        if frame is None or len(self._losses) >= MAX_LOSSES or not self._layers:
            return
        variables = frame.f_locals
        loss = variables.get("self")
        if not is_a(loss, "Loss") or "y_pred" not in variables:
            return
        function = getattr(loss, "fn", None)
        is_keras_own = library_classes(loss)[0] is type(loss) and "keras" in str(getattr(function, "__module__", ""))
        weights = (variables.get("sample_weight"), variables.get("mask"), kwargs.get("sample_weight"))
        ignores = (getattr(loss, "_fn_kwargs", None) or {}).get("ignore_class") is not None
        found = {
            "function": str(function.__name__) if is_keras_own and function is not None else None,
            "prediction": _shape(variables["y_pred"]),
            "target": _shape(variables.get("y_true")),
            "weighted": ignores or any(weight is not None for weight in weights),
            "reduced": str(getattr(loss, "reduction", None)).lower() != "none",
        }
        if all({name: known[name] for name in found} != found for known in self._losses):
            self._losses.append(dict(found, site=user_site()))

    def step(self, number: int, hook: str, trains: bool) -> None:
        self._trains = self._trains or trains
        # An update inside a tf.function cannot be seen, so until one is, each call of such a function counts.
        if trains or (hook == "Function.__call__" and not self._trains):
            self.count_from(number)
            if self.latest is not None:
                self._fits.after_step()

    def finish(self) -> None:
        if self.latest is not None:
            self._fits.losses.finish()

    def notes(self) -> "dict[str, Any]":
        notes = super().notes()
        if not notes:
            return {}
        layers = notes["layers"]
        inner = {name for layer in layers for name in layer.get("inner", ())}
        return dict(
            notes,
            layers=[layer for layer in layers if layer["name"] not in inner],
            backend=self._backend,
            losses=list(self._losses),
            **self._fits.notes(),
        )

    def describe_passed(self, layer: "Any") -> "dict[str, Any]":
        """A layer that the sequence passes on its way to a recurrent one."""
        called = self.called.get(id(layer))
        return {
            "type": type(layer).__name__,
            "site": self.site_of(layer),
            "masked": bool(called and called.masked),
            "mask_value": mask_value(layer),
            "passes_mask": bool(layer.supports_masking),
            "recurrent": self.is_recurrent(layer) or is_a(layer, "TimeDistributed"),
        }


def _shape(tensor: "Any") -> "list[int | None]":
    shape = getattr(tensor, "shape", None)
    if shape is None or getattr(shape, "rank", 0) is None:
        return []
    sizes = shape.as_list() if hasattr(shape, "as_list") else shape
    return [size if type(size) is int else None for size in sizes]
