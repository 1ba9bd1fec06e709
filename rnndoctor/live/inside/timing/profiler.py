"""Gathers what the watcher needs to say where the time goes: sampled stacks, and a few counts."""

import _thread
import os
import sys
import time

from ..counters import TIMING
from ..model.keras_layers import KERAS_PACKAGES
from ..observer import Observer, last_name
from ..own_code import is_users, is_users_file, jobs_frame
from ..snapshot import frames_from
from ..threads import start_deaf_thread
from .card_activity import NEW_GRAPH, CudaActivity, JaxActivity
from .sampler import Sampler
from .stacks import FrameTable, Tally, calls_of
from .tf_input import TfInput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..observer import Undo
    from .stacks import Calls, Stack

MAX_STEP_SITES, MAX_HELPER_THREADS, MAX_STAGES = 50, 32, 20
EARLY_SAMPLES, LATER_SITES = 50, 5  # Where a step ends is noted after each early sample, and each fifth later one.
EARLY_STEPS = 100
SOONEST_NOTES, LATEST_NOTES, NOTES_SHARE = 1.0, 120.0, 0.3  # seconds, seconds, and a share of the run so far
_PREDICTORS = ("Model", "Trainer", "TensorFlowTrainer", "TorchTrainer", "JAXTrainer")
_TORCH_MODULES = ("torch.cuda.graphs", "torch.utils.data.dataloader")
_TRACING = {"_call", "func_graph_from_py_func"}  # the frames of a tf.function that is called with new shapes
_WANTED = ("training", "trainer", "callback_list", "def_function", "polymorphic_function", "dataset_ops")


class Timing(Observer):
    name, subject = TIMING, "Where the time goes"

    def __init__(self, announce: "Callable[[str], None]") -> None:
        super().__init__(announce)
        self.last_names = {*_WANTED, *map(last_name, _TORCH_MODULES)}
        self._cuda, self._jax, self._tf_input = CudaActivity(), JaxActivity(), TfInput()
        self._stages: "list[tuple[str, int]]" = []  # the user's lines that add work to a tf.data pipeline
        self._loader_code: "list[tuple[str, int]]" = []
        self._timing_calls: "list[Undo]" = []
        self._pid = 0
        self._notes: "dict[str, Any]" = {}

    def _start(self) -> None:
        """At the first step, and again at that of a forked child."""
        self._frames, self._lock = FrameTable(), _thread.allocate_lock()
        # A sample waits in `_pending` and `_between` until a later step shows that the job's loop was still going.
        self._pending, self._between, self._training, self._calling, self._helpers = (Tally() for _ in range(5))
        self._step_sites: "dict[Stack, bool]" = {}  # whether a step that ends there trains
        self._steps = self._calls = self._predicts = self._predicted_rows = 0
        self._settled_steps = self._settled_calls = 0
        self._first_step = self._last_step = self._next_notes = self._first_cpu = self._last_cpu = 0.0
        self._began, self._thread, self._site_wanted = time.perf_counter(), _thread.get_ident(), True
        self._traced_in, self._samples = (-1, -1), 0
        self._sampler = Sampler(self._on_sample)
        self._pid = os.getpid()
        self.undo_later(self._sampler.stop)
        start_deaf_thread(lambda: self.call(self._sampler.run))

    def wants(self, module_name: str) -> bool:
        package, last = module_name.partition(".")[0], last_name(module_name)
        return module_name in _TORCH_MODULES or (package in KERAS_PACKAGES and last in _WANTED)

    def loaded(self, module_name: str, module: "Any") -> None:
        names = vars(module)
        self.wrap_once(names.get("CUDAGraph"), "capture_begin", self._cuda.begin_capture)
        self.wrap_once(names.get("CUDAGraph"), "capture_end", lambda *_: True, self._cuda.end_capture)
        self._timing_calls.append(
            self.wrap_once(names.get("Function"), "__call__", self._tf_input.begin_call, self._tf_input.end_call)
        )
        self.wrap_once(names.get("_MultiProcessingDataLoaderIter"), "__init__", self._note_loader)
        for stage in ("map", "interleave", "flat_map", "filter"):
            self.wrap_once(names.get("DatasetV2"), stage, self._note_stage)
        self.wrap_once(names.get("DatasetV2"), "prefetch", self._tf_input.note_prefetch)
        for name in _PREDICTORS:
            self.wrap_once(names.get(name), "predict", self._note_predict)
        if "jax" in sys.modules:
            self.wrap_once(names.get("CallbackList"), "on_train_batch_end", self._jax.keep_result)

    def _note_stage(self, *_: object) -> None:
        caller = jobs_frame()
        site = (caller.f_code.co_filename, caller.f_lineno)
        if is_users(caller) and site not in self._stages and len(self._stages) < MAX_STAGES:
            self._stages.append(site)
            self._tf_input.suspect = True

    def _note_loader(self, arguments: "tuple[Any, ...]", named: "dict[str, Any]") -> None:
        """Its workers are other processes, which are not sampled. The first loader to have any is likely to train."""
        loader = arguments[1] if len(arguments) > 1 else named["loader"]
        if self._loader_code:
            return
        data = loader.dataset
        while "dataset" in getattr(data, "__dict__", ()) and type(data).__module__.startswith("torch."):  # a Subset
            data = data.dataset
        for function in (
            getattr(type(data), "__getitem__", None),
            getattr(type(data), "__iter__", None),
            loader.collate_fn,
        ):
            code = getattr(function, "__code__", None)
            if code and is_users_file(code.co_filename, function.__module__):
                self._loader_code.append((code.co_filename, code.co_firstlineno))

    def _note_predict(self, arguments: "tuple[Any, ...]", named: "dict[str, Any]") -> None:
        if self._pid != os.getpid():
            self._start()
        data = arguments[1] if len(arguments) > 1 else named.get("x")
        if isinstance(data, dict):
            data = list(data.values())
        if isinstance(data, (list, tuple)) and data:
            data = data[0]
        shape = getattr(data, "shape", None)
        rows = shape[0] if shape is not None and len(shape) else None
        self._predicts += 1
        self._predicted_rows += rows if isinstance(rows, int) else 1000  # A data set has many.

    def step(self, number: int, hook: str, trains: bool) -> None:
        if self._pid != os.getpid():
            self._start()
        if trains:
            self._last_step = time.perf_counter()
            self._first_step = self._first_step or self._last_step
            self._steps += 1 + self.untold_steps if self._steps else 1
            self._cuda.mark_step()
            self._tf_input.after_training_step()
            self.wants_every_step = self.wants_every_step or self._cuda.is_used or self._tf_input.is_used
            if self._steps > EARLY_STEPS and hook.startswith("CallbackList") and not self._tf_input.is_used:
                while self._timing_calls:  # This fit() fetches its batches in Python, where the samples see it.
                    self._timing_calls.pop()()
        else:
            self._calls += 1
            if self._steps:
                return
        self._thread = _thread.get_ident()
        if (self._site_wanted or self._steps < 5) and len(self._step_sites) < MAX_STEP_SITES:
            self._site_wanted = False
            calls = calls_of(frames_from(sys._getframe()))
            with self._lock:
                self._step_sites[self._frames.stack(calls, through_ours=True) or ()] = trains

    def _on_sample(self, threads: "dict[int, Calls]", seconds: float) -> None:
        with self._lock:
            self._settle()
            stack = self._frames.stack(threads.pop(self._thread, [])) or ()
            step = self._steps + self.untold_steps
            self._pending.add(stack, self._device_state(stack, step), seconds, step)
            for calls in list(threads.values())[:MAX_HELPER_THREADS]:
                self._sample_helper(calls, seconds, step)
        self._samples += 1
        self._site_wanted = self._site_wanted or self._samples < EARLY_SAMPLES or not self._samples % LATER_SITES

    def _device_state(self, stack: "Stack", step: int) -> int:
        if {self._frames.rows[number][1] for number in stack} >= _TRACING:
            self._traced_in = (step, self._calls)
        if self._traced_in == (step, self._calls):
            return NEW_GRAPH
        return max(self._cuda.state(), self._jax.state())

    def _sample_helper(self, calls: "Calls", seconds: float, step: int) -> None:
        """Another thread is of interest while it runs the user's code, or feeds tf.data."""
        stack = self._frames.stack(calls)
        if not stack:
            return
        rows = [self._frames.rows[number] for number in stack]
        feeds = any(module.endswith(".script_ops") for module, *_ in rows)
        self._tf_input.suspect = self._tf_input.suspect or feeds
        if any(function == "generator_py_func" for _, function, *_ in rows):
            self._tf_input.generating += seconds
        if feeds or any(row[-1] for row in rows):
            self._helpers.add(stack, 0, seconds, step)

    def _settle(self) -> None:
        steps, calls = self._steps, self._calls + self._predicts
        if (steps, calls) != (self._settled_steps, self._settled_calls):
            self._pending.move_to(self._between)
        if steps != self._settled_steps:
            self._last_cpu = time.process_time()
            self._first_cpu = self._first_cpu or self._last_cpu
            self._between.move_to(self._training if self._settled_steps else self._calling)
        self._settled_steps, self._settled_calls = steps, calls

    def finish(self) -> None:
        if self._pid == os.getpid():
            self._sampler.stop()
            self._next_notes = 0.0

    def notes(self) -> "dict[str, Any]":
        """As one text, which the watcher reads only at the end. It is renewed seldom, for a job that gets killed."""
        if self._pid != os.getpid():
            return {}
        now = time.perf_counter()
        if now >= self._next_notes:
            self._next_notes = now + min(LATEST_NOTES, max(SOONEST_NOTES, (now - self._began) * NOTES_SHARE))
            with self._lock:
                self._settle()
                self._notes = {"profile": ascii(self._profile())}
        return self._notes

    def _profile(self) -> "dict[str, Any]":
        rank = os.environ.get("RANK", os.environ.get("LOCAL_RANK", ""))
        return {
            "rank": int(rank) if rank.isdecimal() else _distributed_rank(),
            "steps": self._steps,
            "calls": self._calls,
            "predicts": self._predicts,
            "predicted_rows": self._predicted_rows,
            "seconds": max(0.0, self._last_step - self._first_step - self._sampler.suspended),
            "cpu_seconds": self._last_cpu - self._first_cpu,
            "uses_tf_data": self._tf_input.is_used and self._tf_input.suspect,
            "tf_data_seconds": self._tf_input.waited(),
            "stages": self._stages,
            "loader_code": self._loader_code,
            "frames": self._frames.rows,
            "step_sites": list(self._step_sites.items()),
            "training": self._training.rows(),
            "calling": self._calling.rows() + self._between.rows(),
            "helpers": self._helpers.rows(),
        }


def _distributed_rank() -> "int | None":
    """For a launcher that sets no variable, such as torch.multiprocessing.spawn."""
    distributed = sys.modules.get("torch.distributed")
    is_initialized = getattr(distributed, "is_initialized", None)
    return distributed.get_rank() if distributed and is_initialized and is_initialized() else None
