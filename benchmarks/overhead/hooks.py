"""Under `rnndoctor run`, prints the seconds that our hooks add to each quick step: hooks.py keras|torch DEPTH

Two processes differ by more than that from their layout in memory alone. So this one process takes the hooks out and
puts them back every few steps, and each block of steps is set against its two neighbours. The framework's
native work is left out of each step, since it varies by far more than the hooks cost.

The job runs DEPTH calls deep. Python keeps its frames in blocks, and where a block ends can outweigh the hooks.
"""

import statistics
import sys
import time

STEPS, SETTLED, BLOCK, COLD = 4000, 400, 10, 2


def without_our_wrappers(function):
    while getattr(function, "__globals__", {}).get("__name__", "").startswith("_rnndoctor"):
        function = getattr(function, "__wrapped__", None)
    return function


class Toggle:
    def __init__(self, owners, optimizer_hooks):
        self._owners, self._optimizer_hooks = owners, optimizer_hooks
        self._ours, self._times, self._last = [], [], 0.0

    def leave_out(self, owner, name):
        original = getattr(owner, name)

        def untimed(*args, **kwargs):
            began = time.perf_counter()
            result = original(*args, **kwargs)
            self._last += time.perf_counter() - began
            return result

        setattr(owner, name, untimed)

    def after_step(self, step):
        self._times.append(time.perf_counter() - self._last)
        if step == SETTLED:
            members = [(owner, name, value) for owner in self._owners for name, value in vars(owner).items()]
            self._ours = [member for member in members if without_our_wrappers(member[2]) is not member[2]]
            self._our_optimizer_hooks = dict(self._optimizer_hooks)
            assert self._ours, "run this under rnndoctor run"
        if step >= SETTLED and step % BLOCK == 0:
            self._switch(on=step // BLOCK % 2 == 0)
        self._last = time.perf_counter()

    def _switch(self, on):
        for owner, name, ours in self._ours:
            if on or without_our_wrappers(ours):
                setattr(owner, name, ours if on else without_our_wrappers(ours))
            else:
                delattr(owner, name)  # The class inherits its own.
        self._optimizer_hooks.clear()
        self._optimizer_hooks.update(self._our_optimizer_hooks if on else {})

    def seconds_a_step(self):
        numbers = range(SETTLED // BLOCK, STEPS // BLOCK - 1)
        blocks = {n: statistics.median(self._times[n * BLOCK + 1 + COLD : (n + 1) * BLOCK + 1]) for n in numbers}
        return statistics.median(blocks[n] - (blocks[n - 1] + blocks[n + 1]) / 2 for n in numbers[2:-1:2])


def keras_job():
    import keras
    import numpy as np
    from tensorflow.python.data.ops.iterator_ops import OwnedIterator
    from tensorflow.python.eager.polymorphic_function.polymorphic_function import Function

    toggle = Toggle([Function, keras.callbacks.CallbackList], {})
    toggle.leave_out(Function, "_call")
    toggle.leave_out(OwnedIterator, "_next_internal")
    model = keras.Sequential([keras.Input((None, 8)), keras.layers.LSTM(48), keras.layers.Dense(1)])
    model.compile("adam", "mse")
    x = np.random.default_rng(0).random((32 * STEPS, 25, 8), "float32")
    callback = keras.callbacks.LambdaCallback(on_train_batch_begin=lambda batch, logs: toggle.after_step(batch))
    model.fit(x, x[:, -1, :1], batch_size=32, verbose=0, callbacks=[callback])
    return toggle


def torch_job():
    import torch
    from torch import nn

    torch.set_flush_denormal(True)
    toggle = Toggle([nn.RNNBase, torch.autograd], sys.modules["torch.optim.optimizer"]._global_optimizer_post_hooks)
    toggle.leave_out(nn.LSTM, "forward")
    toggle.leave_out(torch.autograd, "_engine_run_backward")
    toggle.leave_out(sys.modules["torch.optim.adam"], "adam")
    rnn, head, x = nn.LSTM(8, 48, batch_first=True), nn.Linear(48, 1), torch.rand(32, 60, 8)
    optimizer = torch.optim.Adam([*rnn.parameters(), *head.parameters()])
    for step in range(STEPS):
        loss = nn.functional.mse_loss(head(rnn(x)[0][:, -1]), x[:, -1, :1])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        toggle.after_step(step)
    return toggle


def at_depth(depth, job):
    return at_depth(depth - 1, job) if depth else job()


print("\nHOOKS", at_depth(int(sys.argv[2]), keras_job if sys.argv[1] == "keras" else torch_job).seconds_a_step())
