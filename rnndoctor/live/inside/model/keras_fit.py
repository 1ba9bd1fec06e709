"""Follows fit(), or a loop of the user's own: what it was given, and the model as its first step ran it."""

import sys
import weakref
from itertools import takewhile
from time import monotonic

from .finite import MAX_UNREAD
from .keras_data import Data, flatten, model_call
from .keras_layers import REARRANGING, is_a, outermost, parts_of, path_to, telltale_weight
from .keras_loss import KerasLosses
from .sites import calling_frame, user_site

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .keras_model import KerasModel

MAX_FITS = 8  # that are looked at closely. A loop over epochs calls fit() again and again, and that counts once.
MAX_OWN_CALLS = 100  # of recurrent layers, in which the batch of a loop of the user's own is looked for


class Fits:
    def __init__(self, observer: "KerasModel") -> None:
        self._observer, self.losses = observer, KerasLosses(observer)
        self._described: "list[dict[str, Any]]" = []
        self._looked_at: "list[tuple[Any, Any]]" = []
        self._first_batch: "Any" = None
        self._model: "Any" = None  # a weak reference, while fit() runs
        self._data: "Data | None" = None
        self._waiting: "dict[str, Any] | None" = None  # for the first step, which may build the model
        self._logs: "Any" = None
        self._step, self._batch = 0, -1  # over all epochs, and within this one
        self._own_calls = 0
        self._own_batch: "tuple[Any, Any] | None" = None
        self._device: "str | None" = None

    def patch_callbacks(self, module: "Any") -> None:
        owner, wrap = vars(module).get("CallbackList"), self._observer.wrap_once
        wrap(owner, "on_train_begin", self._begins)
        wrap(owner, "_call_begin_hook", lambda args, named: self._begins(args, named) if args[1] == "train" else None)
        wrap(owner, "on_train_end", lambda args, kwargs: self._ends())
        # Which of these a release calls, and whether one calls another, depends even on the callbacks.
        wrap(owner, "_call_batch_hook", self._batch_hook_called)
        for method in ("on_train_batch_end", "on_batch_end"):
            wrap(owner, method, self._ran)

    def _batch_hook_called(self, args: "Any", named: "Any") -> None:
        if args[1:3] == ("train", "end"):
            self._ran((args[0], *args[3:]), named)

    def patch_adapters(self, module: "Any") -> None:
        """Keras itself peeks at a generator's first batch, to learn its shapes."""
        wrap = self._observer.wrap_once
        for adapter in ("GeneratorDataAdapter", "PyDatasetAdapter"):
            wrap(vars(module).get(adapter), "_standardize_batch", lambda args, kwargs: self._peeked(args[1]))
        wrap(module, "peek_and_restore", lambda args, kwargs: True, self._peeked_at_several)

    def _peeked_at_several(self, token: bool, result: "Any") -> None:
        if isinstance(result, tuple) and result[0]:
            self._peeked(result[0][0])

    def _peeked(self, batch: "Any") -> None:
        if self._data is not None:
            self._data.check_batch(batch)
        is_wanted = self._first_batch is None and (self._waiting is not None or self._model is None)
        if is_wanted and calling_frame("fit", "fit_generator") is not None:
            self._first_batch = batch

    def _begins(self, args: "Any", kwargs: "Any") -> None:
        frame = calling_frame("fit", "fit_generator")
        given = frame.f_locals if frame is not None else {}
        model = given.get("model", given.get("self"))
        if not is_a(model, "Model") or (self._waiting is not None and self._model() is model):
            return
        x, site = given.get("x", given.get("generator")), user_site()
        batches = _whole((getattr(args[0], "params", None) or {}).get("steps"))
        self._model, self._batch, self._own_batch = weakref.ref(model), -1, None
        self._data = Data(x, given.get("y"))
        self._data.check_batch(self._first_batch)
        self.losses.begin_fit(model, self._data, batches)
        self._note_device(parts_of(model))
        is_new = not any(known() is model and site == place for known, place in self._looked_at)
        if is_new and len(self._looked_at) < MAX_FITS:
            self._looked_at.append((self._model, site))
            self._waiting = {
                "site": site,
                "shuffle": bool(given.get("shuffle")),
                "indexed": hasattr(x, "__getitem__"),
                "batch_size": _whole(given.get("batch_size")),
                "batches": batches,
            }

    def _ran(self, args: "Any", named: "Any") -> None:
        """After each batch, with the callbacks, its number in the epoch and its logs. Most steps return at once."""
        if len(args) == 3 and type(args[2]) is dict and type(args[1]) is int and args[1] == self._batch + 1:
            loss, losses = args[2].get("loss"), self.losses
            if type(loss) is losses.routine_type and monotonic() < losses.pace.due and len(losses.unread) < MAX_UNREAD:
                self._step, self._batch, self._logs = self._step + 1, args[1], args[2]
                losses.unread.append((self._step, loss))
                return
        batch = args[1] if len(args) > 1 else named.get("batch")
        logs = args[2] if len(args) > 2 else named.get("logs")
        if self._data is None or type(batch) is not int or logs is self._logs:
            return
        self._step += batch - self._batch if batch > self._batch else batch + 1
        self._batch, self._logs = batch, logs
        if self._waiting is not None:
            if self._data.kind == "batches":
                self._data.take_element(self._first_batch)
            fit, self._waiting, self._first_batch = self._waiting, None, None
            self._describe(fit, self._model(), self._data)
        loss = logs.get("loss") if isinstance(logs, dict) else None
        if loss is not None and self._observer.latest is not None:
            self.losses.add(self._step, loss)

    def _ends(self) -> None:
        self.losses.end_fit()
        self._model = self._data = self._waiting = self._first_batch = self._logs = None

    def layer_called(self) -> None:
        """The latest batch before the first step is kept, since earlier calls may only build the model."""
        if self._model is None and not self._described and self._own_calls < MAX_OWN_CALLS:
            self._own_calls += 1
            model, batch = model_call()
            if batch is not None:
                self._own_batch = weakref.ref(model), batch

    def after_step(self) -> None:
        if self._model is not None:
            return
        own, self._own_batch = self._own_batch, None
        if own is not None and own[0]() is not None:
            data = Data(own[1], None)
            data.kind = "batches"
            self._describe({"site": user_site()}, own[0](), data)
        self._note_device(self._observer.living_layers() if self._device is None else [])
        self.losses.after_own_step()

    def _note_device(self, layers: "list[Any]") -> None:
        for layer in filter(self._observer.is_recurrent, layers):
            device = str(getattr(telltale_weight(layer), "device", "")).lower()
            if device and self._device != "gpu":
                self._device = "cpu" if "cpu" in device else "gpu"

    def _describe(self, fit: "dict[str, Any]", model: "Any", data: "Data") -> None:
        parts = parts_of(model)
        recurrent = outermost(list(filter(self._observer.is_recurrent, parts)))
        if not recurrent:
            return
        self._note_device(recurrent)
        for layer in recurrent:
            # Before Keras 2.3 there is no method to hook, and a model may have been traced before the watch began.
            if id(layer) not in self._observer.called and getattr(layer, "_inbound_nodes", None):
                self._observer.note_graph_of(layer)
        wrapped = [part for layer in parts if is_a(layer, "TimeDistributed") for part in parts_of(layer)]
        optimizer = getattr(model, "optimizer", None)
        optimizer = getattr(optimizer, "inner_optimizer", optimizer)
        momentum = getattr(optimizer, "momentum", 0)
        pools = [layer for layer in parts if is_a(layer, "GlobalAveragePooling1D")]
        fit.update(
            kind=data.kind,
            stages=data.stages,
            inputs=data.describe_inputs(),
            targets=[[_whole(size) for size in getattr(leaf, "shape", ())] for leaf in flatten(data.targets)],
            routes=[self._route(layer, model, parts, any(layer is part for part in wrapped)) for layer in recurrent],
            pools=[self._observer.describe_passed(layer) for layer in pools],
            parameters=_count(model.weights),
            trained=_count(model.trainable_weights),
            sparse=_count([w for layer in parts if is_a(layer, "Embedding") for w in layer.trainable_weights]),
            optimizer=type(optimizer).__name__,
            momentum=float(momentum) if isinstance(momentum, float) else 0.0,
        )
        self._described.append(fit)

    def _route(self, layer: "Any", model: "Any", parts: "list[Any]", time_distributed: bool) -> "dict[str, Any]":
        """Which of the model's inputs the layer reads, and through which layers."""
        inner = getattr(layer, "forward_layer", layer)
        route = {
            "layer": str(layer.name),
            "backwards": bool(inner.go_backwards) and inner is layer,
            "time_distributed": time_distributed,
            "trains": bool(layer.trainable),
        }
        path, entries = path_to(layer), [tensor._keras_history[0] for tensor in _inputs_of(model)]
        if path is None or (path and not any(path[0] is entry for entry in entries)):
            # A subclassed or nested model has no graph. With one input, the order of the calls stands in for it.
            order = [called.layer() for called in self._observer.called.values()]
            leaves = [each for each in order if any(each is part for part in parts) and not is_a(each, "Model")]
            path = list(takewhile(lambda each: each is not layer, outermost(leaves)))
            ends = any(is_a(each, *REARRANGING) or not getattr(each, "return_sequences", True) for each in path)
            if not ends and not time_distributed and len(entries) < 2:
                route["only_input"] = True
        elif path and not time_distributed:
            route["input"] = next(at for at, entry in enumerate(entries) if entry is path[0])
            route["input_name"] = str(path[0].name)
            path = path[1:]
        return dict(route, path=[self._observer.describe_passed(each) for each in path])

    def notes(self) -> "dict[str, Any]":
        return {"fits": list(self._described), "device": self._device}


def _whole(value: "Any") -> "int | None":
    value = getattr(value, "value", value)  # TensorFlow 1's Dimension
    return int(value) if hasattr(value, "__index__") else None


def _count(weights: "list[Any]") -> int:
    return sum(int(sys.modules["numpy"].prod([int(size) for size in weight.shape])) for weight in weights)


def _inputs_of(model: "Any") -> "list[Any]":
    return [tensor for tensor in flatten(getattr(model, "inputs", None)) if hasattr(tensor, "_keras_history")]
