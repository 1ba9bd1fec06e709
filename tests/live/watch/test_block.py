import os
import signal
import sys
import threading
import time

import psutil
import pytest
from rigs.builders import write
from support import problems_in

from rnndoctor.live import outcome
from rnndoctor.live.inside.observer import Observer
from rnndoctor.live.watch.block import Watch
from rnndoctor.pipeline import examine

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork or POSIX signals")


@pytest.fixture
def keras(tmp_path, monkeypatch):
    write(tmp_path / "keras/__init__.py")
    write(tmp_path / "keras/callbacks.py", "class CallbackList:\n    def on_train_batch_end(self): pass\n")
    write(tmp_path / "keras/optimizer.py", "class Optimizer:\n    def apply_gradients(self): pass\n")
    write(tmp_path / "keras/def_function.py", "class Function:\n    def __call__(self): pass\n")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for name in ("keras", "keras.callbacks", "keras.optimizer", "keras.def_function"):
        sys.modules.pop(name, None)


def test_a_block_is_watched_and_every_hook_is_restored(keras):
    from keras.callbacks import CallbackList

    before = (CallbackList.on_train_batch_end, list(sys.meta_path), psutil.Process().children())
    settings = locals()
    named = set(settings)
    outputs = []
    with Watch() as watch:
        from keras.optimizer import Optimizer

        for _ in range(150):
            outputs.append(b"x" * (1 << 20))
            time.sleep(0.02)
            CallbackList().on_train_batch_end(), Optimizer().apply_gradients()
    memory = watch.evidence().memory
    assert (memory.verdict, memory.steps) == ("leak", 150)
    assert memory.holders[0].name.startswith("outputs in ")
    assert set(settings) == named
    assert before == (CallbackList.on_train_batch_end, sys.meta_path, psutil.Process().children())
    assert not hasattr(Optimizer.apply_gradients, "__wrapped__")


def test_news_of_the_last_moment_is_still_announced(keras, monkeypatch, capsys):
    class Late(Observer):
        def finish(self):
            self.announce("the loss is nan at step 3")

    monkeypatch.setattr("rnndoctor.live.inside.observers.OBSERVERS", [Late])
    with Watch():
        import keras  # noqa: F401
    assert capsys.readouterr().err.count("rnndoctor: warning: the loss is nan at step 3.") == 1


def test_quick_steps_are_all_counted_though_few_are_looked_at(keras, monkeypatch):
    from keras.callbacks import CallbackList

    told = {False: [], True: []}

    class Resting(Observer):
        def step(self, number, hook, trains):
            told[self.wants_every_step].append(1 + self.untold_steps)

        def finish(self):
            told[self.wants_every_step].append(self.untold_steps)

    class Restless(Resting):
        def wants(self, module_name):
            self.wants_every_step = True

    monkeypatch.setattr("rnndoctor.live.inside.observers.OBSERVERS", [Resting, Restless])
    monkeypatch.setattr("rnndoctor.live.inside.agent.REST_SHARE", 1e6)
    with Watch() as watch:
        for _ in range(5000):
            CallbackList().on_train_batch_end()
    assert watch.evidence().memory.steps == sum(told[False]) == 5000
    assert len(told[False]) < 1000 and told[True] == [1] * 5000 + [0]


def test_tf_function_is_left_alone_during_fit_and_hooked_again_after_it(keras, monkeypatch):
    from keras.callbacks import CallbackList
    from keras.def_function import Function

    def is_hooked_after_fit():
        for _ in range(600):
            time.sleep(0.05)
            if Function.__call__ is not original:
                return True
        return False

    original = Function.__call__
    monkeypatch.setattr("rnndoctor.live.inside.agent.REST_SHARE", 1e6)
    with Watch():
        assert Function.__call__ is not original
        began = time.monotonic()
        while Function.__call__ is not original and time.monotonic() - began < 30:
            CallbackList().on_train_batch_end()
        assert Function.__call__ is original
        assert is_hooked_after_fit()
    assert Function.__call__ is original


def test_the_blocks_exception_passes_and_is_never_no_problem():
    with pytest.raises(ZeroDivisionError), Watch() as watch:
        raise ZeroDivisionError("division by zero")
    assert problems_in(outcome.conclude(watch.evidence(), examine.Options())) == ["command-failed"]


def test_a_watcher_that_cannot_start_lets_the_block_run(monkeypatch):
    monkeypatch.setattr("rnndoctor.live.watch.block.Monitor", None)
    with Watch() as watch:
        pass
    assert [entry.what for entry in watch.evidence().skipped] == ["Memory"]


@posix
def test_a_forked_child_that_leaves_the_block_does_not_end_its_parents_watch(keras):
    from keras.callbacks import CallbackList

    parent = os.getpid()
    try:
        with Watch() as watch:
            if child := os.fork():
                os.waitpid(child, 0)
                CallbackList().on_train_batch_end()
    finally:
        if os.getpid() != parent:
            os._exit(0)
    assert watch.evidence().memory.steps == 1


@posix
def test_a_signal_handlers_exception_passes_through_a_step(keras, monkeypatch):
    from keras.callbacks import CallbackList

    def time_is_up(*_):
        raise TimeoutError

    def signal_while_the_step_waits():
        if armed:
            signal.pthread_kill(armed.pop(), signal.SIGUSR1)
        return 0, 0

    armed, before = [], signal.signal(signal.SIGUSR1, time_is_up)
    monkeypatch.setattr("rnndoctor.live.inside.memory.allocator.gpu_bytes", signal_while_the_step_waits)
    try:
        with pytest.raises(TimeoutError), Watch():
            CallbackList().on_train_batch_end()
            armed.append(threading.get_ident())
            while armed:
                CallbackList().on_train_batch_end()
    finally:
        signal.signal(signal.SIGUSR1, before)
