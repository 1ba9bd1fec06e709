"""Reads the loss that Keras logs, or else the weights, and gathers the clues when one is not finite."""

import sys

from .finite import MAX_UNREAD, SKIPPED_STEPS, Pace, is_finite, state_of_weights
from .keras_data import flatten
from .keras_layers import is_a, parts_of, telltale_weight
from .sites import user_site

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .base import ModelObserver
    from .keras_data import Data

EARLY_STEPS = (1, 2, 4, 8, 16, 32, 64)  # Outside fit(), the weights are read at these steps, and then now and then.
LONG_EPOCH = 10_000  # steps, where their number is not known


class KerasLosses:
    def __init__(self, observer: "ModelObserver") -> None:
        self._observer, self._trail = observer, observer.trail
        self.unread: "list[tuple[int, Any]]" = []
        self.pace = Pace()
        self.routine_type: "Any" = None  # Within a fit(), a loss of this type may go straight into `unread`.
        self._site: "Any" = None
        self._data: "Data | None" = None
        self._scales = self._ctc = False

    def begin_fit(self, model: "Any", data: "Data", batches: "int | None") -> None:
        self._site, self._data, self.routine_type = user_site(), data, None
        self._scales = "LossScale" in type(getattr(model, "optimizer", None)).__name__
        names = [_name(loss) for loss in flatten(getattr(model, "loss", None))]
        names += [type(layer).__name__ + layer.name for layer in parts_of(model)]
        self._ctc = any("ctc" in name.lower() for name in names)
        # One step that a loss scaler skips spoils the mean for the rest of its epoch.
        self._trail.patience = SKIPPED_STEPS + 2 * (batches or LONG_EPOCH)

    def add(self, step: int, loss: "Any") -> None:
        self.routine_type = None
        if self._trail.fault is None:
            # Of its class, since a TensorFlow tensor runs Python code for an attribute that it lacks.
            may_hold_graph = hasattr(type(loss), "detach")
            self.unread.append((step, loss.detach() if may_hold_graph else loss))
            self.routine_type = None if may_hold_graph else type(loss)
            if self.pace.is_due() or len(self.unread) >= MAX_UNREAD:
                self._read()

    def end_fit(self) -> None:
        self._read()
        self._data = self.routine_type = None

    def _read(self) -> None:
        """If the newest loss is finite, those before it did no harm."""
        unread, self.unread = self.unread, []
        for step, loss in unread[-1:] if unread and is_finite(_number(unread[-1][1])) else unread:
            self._trail.add(step, _number(loss), self._clues)
            if not self._scales:
                self._trail.confirm()
        if self._trail.suspect is not None and self._trail.fault is None and self._weights() == "broken":
            self._trail.confirm()

    def _clues(self) -> "dict[str, Any]":
        data = self._data
        return {
            "site": self._site,
            "bad_part": data and data.bad_part(),
            "data_seen": bool(data and data.kind != "batches" and data.inputs is not None),
            "ctc": self._ctc,
        }

    def _weights(self) -> "str | None":
        layers = [layer for layer in self._observer.living_layers() if not is_a(layer, "Bidirectional")]
        values = [_value(telltale_weight(layer)) for layer in layers]
        with sys.modules["numpy"].errstate(all="ignore"):
            return state_of_weights([float(abs(value).max()) for value in values if value is not None and value.size])

    def after_own_step(self) -> None:
        """A loop of the user's own logs no loss, but its weights tell."""
        if self._trail.fault is None and (self.pace.is_due() or self._observer.steps in EARLY_STEPS):
            self._site = user_site()
            self._check_weights()

    def _check_weights(self) -> None:
        weights = self._weights()
        self._trail.followed = self._trail.followed or weights is not None
        if weights == "broken":
            self._trail.confirm()
            self._trail.blame_weights(self._observer.steps, self._clues())

    def finish(self) -> None:
        try:
            self._read()
            if self._observer.steps and self._trail.fault is None:
                self._check_weights()
        except Exception:
            pass  # The job has died of an error on the device, which now refuses every read.


def _name(loss: "Any") -> str:
    return loss if isinstance(loss, str) else str(getattr(loss, "__name__", type(loss).__name__))


def _number(loss: "Any") -> float:
    return float(loss.sum() if hasattr(loss, "detach") else sys.modules["numpy"].asarray(loss).sum())


def _value(weight: "Any") -> "Any":
    """None where it cannot be read: in a TensorFlow 1 graph, or while JAX's training step has taken it."""
    if weight is None or getattr(weight, "is_deleted", bool)():
        return None
    if hasattr(weight, "detach"):
        return weight.detach().float().cpu().numpy()
    if hasattr(weight, "handle"):
        return weight.numpy() if sys.modules["tensorflow"].executing_eagerly() else None
    return sys.modules["numpy"].asarray(weight) if type(weight).__name__ == "ArrayImpl" else None
