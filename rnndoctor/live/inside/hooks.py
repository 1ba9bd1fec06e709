"""Learns of each step by wrapping a framework's own methods as their modules load."""

import sys
from time import monotonic

from .counters import STEPS
from .dynamo import DYNAMO, when_compiling
from .jax_loop import CallingLines, compiled_step_caller
from .observer import last_name, replace_method
from .steps import BEGINS, CALLS, TRAINS
from .tf_functions import FunctionCalls, is_tracing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from .rest import Rest

    Method = Callable[..., Any]

_KERAS = [
    ("CallbackList.on_train_batch_end", TRAINS),
    ("CallbackList.on_batch_end", TRAINS),
    ("CallbackList._call_batch_hook", TRAINS),  # TensorFlow 1.15 to 2.1 go straight to this one.
    ("CallbackList.on_test_batch_end", CALLS),
    ("CallbackList.on_predict_batch_end", CALLS),
    *((f"CallbackList.on_{phase}_begin", BEGINS) for phase in ("train", "test", "predict")),
]
_MODEL = [("Model.train_on_batch", TRAINS), ("Model.predict_on_batch", CALLS)]
_KERAS_3_UPDATE = "BaseOptimizer.apply"
# By the last part of a module's name, since the rest moves between releases.
_TARGETS = {
    "callbacks": _KERAS,
    "callback_list": _KERAS,
    "training": _MODEL,
    "training_v1": _MODEL,
    "trainer": [
        ("Trainer.train_on_batch", TRAINS),
        ("Trainer.predict_on_batch", CALLS),
        ("TensorFlowTrainer.train_on_batch", TRAINS),
        ("TorchTrainer.train_on_batch", TRAINS),
        ("JAXTrainer.train_on_batch", TRAINS),
        ("Trainer.train_minibatch", TRAINS),  # CNTK
        ("Trainer.step", TRAINS),  # Gluon
    ],
    "optimizer": [("Optimizer.apply_gradients", TRAINS), ("_BaseOptimizer.apply_gradients", TRAINS)],
    "optimizer_v2": [("OptimizerV2.apply_gradients", TRAINS)],
    "base_optimizer": [(_KERAS_3_UPDATE, TRAINS)],
    "module": [("Module.update", TRAINS)],  # MXNet
    "session": [("BaseSession.run", CALLS)],
    "def_function": [("Function.__call__", CALLS)],
    "polymorphic_function": [("Function.__call__", CALLS)],
    "autograd": [("backward", TRAINS)],
    "eval_frame": [],
}
HOOKED_LAST_NAMES = frozenset(_TARGETS)
_UPDATES = ("apply_gradients", "apply")
_TORCH_HOOK, _TORCH_STEP = "register_optimizer_step_post_hook", "Optimizer.step"


class Hooks:
    def __init__(self, frameworks: "Sequence[str]", rest: "Rest", on_step: "Callable[[str, int], None]") -> None:
        self._frameworks, self._rest, self._on_step = frameworks, rest, on_step
        self.functions = FunctionCalls(rest, lambda hook, rank: self._on_step(hook, rank))
        self._jax_loop = CallingLines(lambda: self._on_step("jax.jit", TRAINS))
        self._undo: "list[Callable[[], object]]" = [self._jax_loop.remove, lambda: self._unhook_optimizers()]
        self._compiles = False
        self._register: "Any" = None  # PyTorch's function that hooks every optimizer
        self._unhook_optimizers: "Callable[[], object]" = lambda: None

    def wants(self, name: str) -> bool:
        return name.partition(".")[0] in self._frameworks and last_name(name) in _TARGETS

    def remove(self) -> None:
        self._on_step = lambda hook, rank: None  # for a wrapper that someone has kept or wrapped again
        self._rest.end()
        self.functions.forget()
        while self._undo:
            self._undo.pop()()

    def patch(self, module: "Any") -> None:
        try:
            names = vars(module)
            if _TORCH_HOOK in names:
                self._hook_torch_optimizers(names[_TORCH_HOOK])
            if names["__name__"] == DYNAMO:
                self._undo.append(when_compiling(module, self._hide_from_dynamo))
            for hook, rank in _TARGETS[last_name(names["__name__"])]:
                if hook == "backward" and not sys.modules["torch"].__version__.startswith(("0.", "1.")):
                    continue  # PyTorch 2 has the hook above.
                class_name, _, method = hook.rpartition(".")
                owner = names.get(class_name) if class_name else module
                if owner is not None and method in vars(owner):
                    self._wrap(owner, method, hook, rank)
        except Exception:
            pass  # A release that we do not know goes uncounted.

    def _hook_torch_optimizers(self, register: "Any") -> None:
        rest = self._rest

        def stepped(optimizer: object, args: object, kwargs: object) -> None:
            if rest.lone_hook == _TORCH_STEP and monotonic() < rest.until:
                rest.steps += 1
                rest.counters[STEPS] += 1
            else:
                self._on_step(_TORCH_STEP, TRAINS)

        self._unhook_optimizers()
        hide = getattr(sys.modules["torch"], "_disable_dynamo", None)
        hook = hide(stepped) if hide and self._compiles else stepped
        self._register, self._unhook_optimizers = register, register(hook).remove

    def _hide_from_dynamo(self) -> None:
        """Under a compiled optimizer it would try to compile our hook. Hiding costs more than the hook, so it waits."""
        if not self._compiles:
            self._compiles = True
            if self._register is not None:
                self._hook_torch_optimizers(self._register)

    def _is_traced_by_jax(self) -> bool:
        if "keras.src.backend.jax" not in sys.modules:
            return False
        traced, caller = compiled_step_caller()
        if caller:
            self._jax_loop.follow(caller)
        return traced

    def _wrap(self, owner: "Any", method: str, hook: str, rank: int) -> None:
        original = vars(owner)[method]
        if getattr(original, "_rnndoctor_hooks", None) is self:
            return  # Several modules export one class.

        if method == "__call__":
            counted = self.functions.counting(owner, hook)
        elif method in _UPDATES:
            counted = self._counting_update(original, hook)
        else:
            counted = self._counting_call(original, hook, rank)
        self._undo.append(replace_method(owner, method, counted))
        vars(counted)["_rnndoctor_hooks"] = self

    def _counting_call(self, original: "Method", hook: str, rank: int) -> "Method":
        serves_every_phase, rest = hook.endswith("._call_batch_hook"), self._rest

        def counted(*args: "Any", **kwargs: "Any") -> "Any":
            result = original(*args, **kwargs)
            if serves_every_phase and args[1:3] != ("train", "end"):
                return result
            if rest.lone_hook == hook and monotonic() < rest.until:
                rest.steps += 1
                rest.counters[STEPS] += 1
            else:
                self._on_step(hook, rank)
            return result

        return counted

    def _counting_update(self, original: "Method", hook: str) -> "Method":
        def counted(*args: "Any", **kwargs: "Any") -> "Any":
            result = original(*args, **kwargs)
            if is_tracing():
                self.functions.note_traced_update()
            elif hook != _KERAS_3_UPDATE or not self._is_traced_by_jax():
                self._on_step(hook, TRAINS)
            return result

        return counted
