"""The hooks into PyTorch. They sit on classes, where neither TorchScript nor pickle looks."""

import sys
from collections import deque

from ..counters import TORCH_MODEL
from ..dynamo import DYNAMO
from ..observer import last_name, replace_method
from .base import ModelObserver
from .sites import user_sites
from .torch_look import Batch, Look, hook_loss, is_readable, leaves
from .torch_loss import TorchLosses, runs_ahead

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..observer import Undo
    from .base import SeenLayer

LOOKS = 4  # calls of each layer that are looked at closely
EARLY_STEPS = 5  # Loaders, embeddings and cells are watched for this long.
EARLY_CALLS = 5000  # or for this long, in a job that takes no steps


class TorchModel(ModelObserver):
    name = TORCH_MODEL
    subject = "The running PyTorch model"

    def __init__(self, announce: "Callable[[str], None]") -> None:
        super().__init__(announce)
        self._patches = {
            "torch.nn.modules.rnn": self._patch_layers,
            "torch.nn.modules.sparse": self._patch_embedding,
            "torch.utils.data.dataloader": self._patch_loader,
            "torch.autograd": self._patch_backward,
            "torch.optim.optimizer": self._patch_optimizer,
            DYNAMO: self.watch_dynamo,
        }
        self.last_names = set(map(last_name, self._patches))
        self._losses = TorchLosses(self)
        self._early: "list[Undo]" = []
        self._early_calls = 0
        self._tokens: "deque[Any]" = deque(maxlen=4)
        self._batch: "Batch | None" = None
        self._open: "list[Look]" = []  # They wait for the backward pass.
        self._final_states: "dict[SeenLayer, Any]" = {}
        self._optimizer: "dict[str, Any]" = {}
        self._unhook_backward: "Undo | None" = None

    def wants(self, module_name: str) -> bool:
        return module_name in self._patches

    def loaded(self, module_name: str, module: "Any") -> None:
        self._patches[module_name](module)

    def _patch_layers(self, module: "Any") -> None:
        torch = module.torch
        self._tensor, self._is_tracing = torch.Tensor, torch._C._get_tracing_state
        self._is_grad_enabled = torch.is_grad_enabled
        for owner in (module.RNNBase, module.RNNCellBase):
            self.wrap(owner, "reset_parameters", lambda args, kwargs: self.seen(args[0]))
        self.until_compiled(lambda: self._intercept(module.RNNBase, self._before_layer))
        self.until_compiled(lambda: self._for_early_steps(self._intercept(module.RNNCellBase, self._before_cell)))

    def _patch_embedding(self, module: "Any") -> None:
        self.until_compiled(lambda: self._for_early_steps(self._intercept(module.Embedding, self._before_embedding)))

    def _patch_loader(self, module: "Any") -> None:
        owner = getattr(module, "_BaseDataLoaderIter", None)
        if owner is not None and "__next__" in vars(owner):
            self.until_compiled(
                lambda: self._for_early_steps(self.wrap(owner, "__next__", lambda args, _: args[0], self._fetched))
            )

    def _patch_backward(self, module: "Any") -> None:
        # backward() calls this first, and it has returned before anything of the job's can fail.
        make_grads, is_routine = module._make_grads, self._losses.is_routine

        def observed(*args: "Any", **kwargs: "Any") -> "Any":
            if self._open or not (args and is_routine(args[0])):
                self.call(self._before_backward, args, kwargs)
            return make_grads(*args, **kwargs)

        self._unhook_backward = self.undo_later(replace_method(module, "_make_grads", observed))
        if self.compiled:
            self._hide_backward_hook()

    def _patch_optimizer(self, module: "Any") -> None:
        self.wrap(module.Optimizer, "add_param_group", lambda args, kwargs: args[0], self._note_optimizer)

    def make_way(self) -> None:
        if not self.compiled and self._unhook_backward is not None:
            self._hide_backward_hook()
        super().make_way()

    def _hide_backward_hook(self) -> None:
        """A whole training step may be compiled, and Dynamo would then compile our hook with it."""
        autograd, unhook = sys.modules["torch.autograd"], self._unhook_backward
        hook = autograd._make_grads
        hidden = sys.modules["torch._dynamo"].disable(hook)

        def restore() -> None:
            if autograd._make_grads is hidden:
                vars(autograd)["_make_grads"] = hook
            if unhook is not None:
                unhook()

        vars(autograd)["_make_grads"] = hidden
        self.undo_later(restore)

    def _intercept(self, owner: "Any", before: "Callable[..., Look | None]") -> "Undo":
        """Gives the class a __call__ of its own, ahead of the one that it inherits."""

        def __call__(module: "Any", *args: "Any", **kwargs: "Any") -> "Any":  # noqa: N807
            look = None if args and self._is_routine(module, args[0]) else self.call(before, module, args, kwargs)
            inherited: "Any" = super(owner, module)
            try:
                result = inherited.__call__(*args, **kwargs)
            except BaseException as error:
                error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next  # Our frame is left out.
                raise
            if look is not None:
                self.call(self._after_layer, look, result)
            return result

        def restore() -> None:
            if vars(owner).get("__call__") is __call__:
                del owner.__call__

        owner.__call__ = __call__
        return self.undo_later(restore)

    def _for_early_steps(self, undo: "Undo") -> "Undo":
        self._early.append(undo)
        return undo

    def _is_early(self) -> bool:
        self._early_calls += 1
        if self.steps < EARLY_STEPS and self._early_calls < EARLY_CALLS:
            return True
        while self._early:
            self._early.pop()()
        self._batch = None
        self._tokens.clear()
        self._final_states.clear()
        return False

    def _before_embedding(self, module: "Any", args: "Any", kwargs: "Any") -> None:
        if self._is_early() and args and is_readable(args[0]) and args[0].dim() == 2:
            self._tokens.append(args[0])

    def _fetched(self, iterator: "Any", result: "Any") -> None:
        if self._is_early() and not isinstance(result, BaseException):
            self._batch = Batch(iterator, leaves(result))

    def _before_cell(self, module: "Any", args: "Any", kwargs: "Any") -> None:
        if self._is_early():
            self._note_call(module, args[0] if args else kwargs.get("input"))

    def _before_layer(self, module: "Any", args: "Any", kwargs: "Any") -> "Look | None":
        given = args[0] if args else kwargs.get("input")
        seen = self._note_call(module, given)
        if seen is None or len(seen.looks) >= LOOKS or not sys.modules["torch"].is_grad_enabled():
            return None
        look = Look(self, seen, given, bool(module.batch_first))
        look.compare_with(self._batch, list(self._tokens))
        if self._batch is not None:
            state = args[1] if len(args) > 1 else kwargs.get("hx")
            look.check_state(state, self._final_states.get(seen), self._batch)
        return look

    def _is_routine(self, module: "Any", given: "Any") -> bool:
        """Notes a call on the CPU that is like the one before. It is all that most steps pay for, and cannot fail."""
        seen = self._layers.get(id(module))
        if seen is None or not seen.routine or type(given) is not self._tensor or self._is_tracing():
            return False
        if seen.layer() is not module or getattr(given, "is_nested", False) or given.shape != seen.shape:
            return False
        seen.repeats += 1
        self.latest = seen
        if self._losses.input is None and not given.requires_grad and self._is_grad_enabled():
            self._losses.input = given  # One that weights have made would keep their graph alive.
        return True

    def _after_layer(self, look: "Look", result: "Any") -> None:
        final_state = look.follow(result)
        if final_state is not None:
            self._open = self._open[-20:] + [look]
            if self._batch is not None:
                self._final_states[look.seen] = (final_state.detach().clone(), self._batch.number)

    def _note_call(self, module: "Any", given: "Any") -> "SeenLayer | None":
        packed = hasattr(given, "batch_sizes")
        tensor = given.data if packed else given
        seen = self.seen(module) if is_readable(tensor) else None
        if seen is None:
            return None
        if seen.described is None:
            seen.described = dict(_describe(module, tensor), calls=user_sites(), first_step=self.steps, packed=packed)
        shape = tensor.shape
        if packed:
            rows, steps = int(given.batch_sizes[0]), len(given.batch_sizes)
            shape = (rows, steps, shape[-1]) if module.batch_first else (steps, rows, shape[-1])
        seen.fed(shape, tensor.numel(), self.steps + 1)
        self.latest = seen
        seen.routine = len(seen.looks) >= LOOKS and not runs_ahead(tensor)
        self._losses.note_input(tensor)
        return seen

    def _before_backward(self, args: "Any", kwargs: "Any") -> None:
        outputs = args[0]
        if not self._layers or self.trail.fault or len(outputs) != 1:
            return
        if not is_readable(outputs[0]) or outputs[0].numel() != 1 or not outputs[0].is_floating_point():
            return
        if self._open:
            hook_loss(self, outputs[0], self._open)
            self._open = []
            self._tokens.clear()
        self._losses.add(outputs[0])

    def _note_optimizer(self, optimizer: "Any", result: "Any") -> None:
        if isinstance(result, BaseException) or (self.steps and self._optimizer):
            return
        weights = [weight for group in optimizer.param_groups for weight in group["params"] if weight.requires_grad]
        # A lazy module's weights have no size yet.
        sized = [weight for weight in weights if type(weight).__name__ != "UninitializedParameter"]
        self._optimizer = {
            "optimizer": type(optimizer).__name__,
            "momentum": _number(optimizer.defaults.get("momentum")),
            "trained": sum(weight.numel() for weight in sized),
            "weight_dtype": _dtype_name(sized[0]) if sized else None,
        }

    def step(self, number: int, hook: str, trains: bool) -> None:
        if trains:
            self.count_from(number)
            if self.trail.streak:
                self._losses.after_update()

    def finish(self) -> None:
        self._losses.finish()

    def notes(self) -> "dict[str, Any]":
        notes = super().notes()
        return notes and dict(notes, backend="torch", **self._optimizer)


def _number(value: "Any") -> float:
    return float(value) if isinstance(value, (int, float)) else 0.0


def _dtype_name(tensor: "Any") -> str:
    return str(tensor.dtype).rpartition(".")[2]


def _describe(module: "Any", given: "Any") -> "dict[str, Any]":
    torch = sys.modules["torch"]
    kind = next(cls for cls in type(module).__mro__ if cls.__module__ == "torch.nn.modules.rnn")
    weight = next(module.parameters(), given)
    settings = {"units": int(module.hidden_size), "dtype": _dtype_name(weight)}
    if hasattr(module, "batch_first"):
        settings.update(
            batch_first=bool(module.batch_first),
            bidirectional=bool(module.bidirectional),
            dropout=_number(module.dropout),
        )
    if hasattr(module, "nonlinearity"):
        settings["activation"] = str(module.nonlinearity)
    if not torch.backends.cudnn.enabled:
        settings["use_cudnn"] = False
    return {
        "type": kind.__name__,
        "api": "torch",
        "settings": settings,
        "stacked": int(getattr(module, "num_layers", 1)),
        "device": weight.device.type,
        "trains": bool(weight.requires_grad and torch.is_grad_enabled()),
    }
