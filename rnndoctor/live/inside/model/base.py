"""What the observers of PyTorch's and Keras's models share."""

import weakref

from ..dynamo import when_compiling
from ..observer import Observer
from .finite import LossTrail
from .sites import user_site

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..observer import Undo

MAX_LAYERS = 200


class SeenLayer:
    """Kept beside the layer and never on it, so that the model is pickled and copied as before."""

    def __init__(self, layer: "Any", site: "Any") -> None:
        self.layer = weakref.ref(layer)
        self.site = site  # where it was built
        self.described: "dict[str, Any] | None" = None  # at its first call
        self.looks: "list[dict[str, Any]]" = []
        self.calls = self.values = self.most_values = self.largest_step = 0
        self.shape: "Any" = ()
        self.largest: "Any" = ()
        self.routine = False  # The close looks are over, and an input of the same shape needs only counting.
        self.repeats = self._latest_values = 0  # of the latest input's shape, which `calls` and `values` leave out

    def fed(self, shape: "Any", values: int, step: int) -> None:
        self.calls, self.values = self._totals()
        self.shape, self._latest_values, self.repeats = shape, values, 0
        self.calls += values > 0  # A graph that leaves a size open has none.
        self.values += values
        if values > self.most_values:
            self.largest, self.most_values, self.largest_step = shape, values, step

    def _totals(self) -> "tuple[int, int]":
        return self.calls + self.repeats, self.values + self.repeats * self._latest_values

    def notes(self) -> "dict[str, Any]":
        calls, values = self._totals()
        return dict(
            self.described or {},
            site=self.site,
            shape=list(self.shape),
            largest=list(self.largest),
            largest_step=self.largest_step,
            times_usual=round(self.most_values * calls / max(1, values), 1),
            looks=[dict(look) for look in list(self.looks)],
        )


class ModelObserver(Observer):
    def __init__(self, announce: "Callable[[str], None]") -> None:
        super().__init__(announce)
        self.trail = LossTrail(announce)
        self._told_step = 0
        self.compiled = False
        self.latest: "SeenLayer | None" = None
        self._layers: "dict[int, SeenLayer]" = {}  # by the layer's id
        self._retired: "list[SeenLayer]" = []
        self._inside_the_model: "list[Undo]" = []

    @property
    def steps(self) -> int:
        """Weight updates so far."""
        return self._told_step + self.untold_steps

    def count_from(self, step: int) -> None:
        self._told_step = step
        self.catch_up()

    def seen(self, layer: "Any") -> "SeenLayer | None":
        """None once a search over settings has built too many."""
        known = self._layers.get(id(layer))
        if known is not None and known.layer() is layer:
            return known
        if len(self._layers) + len(self._retired) >= MAX_LAYERS:
            return None
        if known is not None:
            self._retired.append(known)
        self._layers[id(layer)] = SeenLayer(layer, user_site())
        return self._layers[id(layer)]

    def all_seen(self) -> "list[SeenLayer]":
        return self._retired + list(self._layers.values())

    def living_layers(self) -> "list[Any]":
        return [layer for layer in (seen.layer() for seen in self.all_seen()) if layer is not None]

    def until_compiled(self, hook: "Callable[[], Undo]") -> None:
        """For a hook that torch.compile would take for a part of the model."""
        if not self.compiled:
            self._inside_the_model.append(hook())

    def watch_dynamo(self, module: "Any") -> None:
        self.undo_later(when_compiling(module, lambda: self.call(self.make_way)))

    def make_way(self) -> None:
        self.compiled = True
        while self._inside_the_model:
            self._inside_the_model.pop()()

    def notes(self) -> "dict[str, Any]":
        everything = self.all_seen()
        called = [seen for seen in everything if seen.described]
        if not everything:
            return {}
        return dict(
            self.trail.notes(),
            layers=[dict(seen.notes(), latest=seen is self.latest) for seen in called],
            steps=self.steps,
            compiled=self.compiled,
        )
