"""A healthy job of a set size: job.py keras|torch|traceml BATCH UNITS STEPS LENGTH...

It trains for at most STEPS at each LENGTH. The file `progress` holds how far it is, and where it is to end.
Its last line gives the time of a step and the CPU seconds that it used.
"""

import atexit
import contextlib
import ctypes
import gc
import json
import mmap
import os
import sys
import threading
import time

kind, (batch, units, steps, *lengths) = sys.argv[1], map(int, sys.argv[2:])
PID, STEPS_BEGUN, LAST_STEP = range(3)
with open("progress", "r+b") as file:
    progress = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
progress[PID] = os.getpid()
# Whether glibc hands a step's memory back to the system is a matter of chance, and moves its cost by several percent.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 2_000_000_000)
ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 32 << 20)


def begin_step():
    """Whether it is the last."""
    progress[STEPS_BEGUN] += 1
    return 0 < progress[LAST_STEP] <= progress[STEPS_BEGUN]


def keras_trainer():
    import keras
    import numpy as np

    model = keras.Sequential([keras.Input((None, 8)), keras.layers.LSTM(units), keras.layers.Dense(1)])
    model.compile("adam", "mse")

    class Clock(keras.callbacks.Callback):
        def on_train_batch_begin(self, batch, logs=None):
            self.model.stop_training = begin_step()
            self.latest, self.batch = time.perf_counter(), batch
            if batch == 1:  # The first step traces.
                self.began = self.latest

    def train(length, steps):
        """In one epoch: between two, TensorFlow idles for a time that differs from run to run."""
        x = np.random.default_rng(0).random((batch * steps, length, 8), "float32")
        model.fit(x, x[:, -1, :1], batch_size=batch, callbacks=[clock := Clock()])
        return (clock.latest - clock.began) / max(1, clock.batch - 1)

    return train


def torch_trainer():
    import torch
    from torch import nn

    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # Or a step's cost would depend on how far training has come.
    model = nn.ModuleDict({"rnn": nn.LSTM(8, units, batch_first=True), "head": nn.Linear(units, 1)})
    optimizer, around_step = torch.optim.Adam(model.parameters()), contextlib.nullcontext
    if kind == "traceml":  # the edit that it asks of a hand-written loop
        import traceml_ai

        traceml_ai.init(mode="auto")
        around_step = traceml_ai.trace_step

    def train(length, steps):
        x = torch.rand(4 * batch, length, 8)
        draws = torch.utils.data.RandomSampler(x, replacement=True, num_samples=batch * steps)
        began = time.perf_counter()
        for step, windows in enumerate(torch.utils.data.DataLoader(x, batch, sampler=draws)):
            is_last = begin_step()
            with around_step(model):
                loss = nn.functional.mse_loss(model["head"](model["rnn"](windows)[0][:, -1]), windows[:, -1, :1])
                optimizer.zero_grad()
                loss.backward()
                optimizer.step()
            if step % 100 == 0:
                print(f"step {step}: loss {loss.item():.4f}")
            if is_last:
                break
        return (time.perf_counter() - began) / (step + 1)

    return train


def other_python_threads():
    others = sys._current_frames().keys() - {threading.get_ident()}
    return sum(time.clock_gettime(time.pthread_getcpuclockid(thread)) for thread in others)


train = keras_trainer() if kind == "keras" else torch_trainer()
gc.collect()  # Or chance decides whether one more full collection, of 0.2 s, falls within the run.
step_seconds, start_up = [], 0.0
for length in lengths:
    if len(lengths) > 1:
        train(length, 2)  # These steps are being measured to size the job, so its start-up is left out.
    start_up = start_up or time.process_time()
    step_seconds.append(train(length, steps))
used = {"start_up": start_up, "process": time.process_time(), "threads": other_python_threads()}
print("\nCPU", json.dumps({"step_seconds": step_seconds, "steps": progress[STEPS_BEGUN], **used}), flush=True)
if kind != "traceml":  # Taking a framework apart takes most of a second, and varies by more than our processes do.
    atexit._run_exitfuncs()
    os._exit(0)
