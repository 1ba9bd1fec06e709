"""`run`, `trial` and the hooks on real frameworks, on the CPU."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from rigs.builders import write
from support import DATA, ROOT

pytestmark = pytest.mark.real
MPI = {"libmpi.so.12": "libmpi.so.40", "libmpi_cxx.so.1": "libmpi_cxx.so.40"}


def rnndoctor(*arguments, **variables):
    command = [sys.executable, "-m", "rnndoctor", *map(str, arguments)]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, timeout=600)


def problems(report):
    return {f["rule"]: f["confidence"] for f in report["findings"] if f["severity"] != "info" and f["observed"]}


def cntk_libraries(python, folder):
    """CNTK 2.7 is linked to an Open MPI that no distribution ships any more, and to libpython."""
    for wanted, present in MPI.items():
        if not (found := next(Path("/usr/lib").glob(f"*/{present}"), None)):
            pytest.skip("run: apt-get install libopenmpi3")
        (folder / wanted).symlink_to(found)
    return {"LD_LIBRARY_PATH": f"{folder}:{python.resolve().parents[1] / 'lib'}"}


@pytest.fixture
def watch(real_python, tmp_path):
    def run(environment, script):
        python, saved = real_python(environment), tmp_path / "report.json"
        variables = cntk_libraries(python, tmp_path) if environment == "cntk2.7" else {}
        done = rnndoctor("run", "--report", saved, "--", python, DATA / "training" / f"{script}.py", **variables)
        assert done.returncode == 0 and "AutoGraph" not in done.stderr, done.stderr
        return json.loads(saved.read_text())

    return run


@pytest.mark.parametrize(
    ("environment", "script", "steps", "rule", "holder"),
    [
        ("tf2.0", "timedistributed_leak", 200, "timedistributed-leak", "TimeDistributed._input_map"),
        ("mxnet1.3", "mxnet_validation_leak", 160, "mxnet-validation-leak", None),
        ("tf2.21", "retrace_leak", 20, "retracing-leak", "FunctionCache._primary"),
        ("tf2.15", "model_loop_leak", 12, "graph-growth-leak", "Registry._registry"),
        ("tf2.3", "kept_list_leak", 200, "memory-leak", "kept in train()"),
        ("torch", "torch_kept_graphs_leak", 400, "retained-graph-leak", "validation_losses in main()"),
    ],
)
def test_a_leak_is_named(watch, environment, script, steps, rule, holder):
    report = watch(environment, script)
    memory = report["memory"]
    assert (memory["verdict"], memory["steps"], problems(report).get(rule)) == ("leak", steps, "confirmed")
    assert holder in [found["name"] for found in memory["holders"]] if holder else memory["native"]


def test_a_job_that_only_predicts_is_not_taken_to_be_loading_data(watch):
    memory = watch("torch", "torch_inference_leak")["memory"]
    assert memory["verdict"] == "leak" and [found["name"] for found in memory["holders"]] == ["outputs"]


@pytest.mark.parametrize(
    ("environment", "script", "rule"),
    [
        ("tf1.15", "bags_spike", "variable-batch-memory-spike"),
        ("cntk2.7", "cntk_long_sequence_spike", "vocabulary-memory"),
    ],
)
def test_a_spike_is_no_leak(watch, environment, script, rule):
    report = watch(environment, script)
    assert report["memory"]["verdict"] == "spike" and rule in problems(report)


@pytest.mark.parametrize(
    ("environment", "script"),
    [
        ("tf2.0", "timedistributed_fixed"),
        ("mxnet1.3", "mxnet_validation_fixed"),
        ("tf2.21", "retrace_fixed"),
        ("tf2.15", "model_loop_fixed"),
        ("tf1.15", "bags_fixed"),
        ("cntk2.7", "cntk_long_sequence_fixed"),
        ("tf2.21", "healthy_fit"),
        ("torch", "torch_workers_healthy"),
    ],
)
def test_healthy_training_is_steady(watch, environment, script):
    report = watch(environment, script)
    # Workers that are forked for each short epoch do hold training up, by about as much as draws a warning.
    may_draw = {"input-bound"} if "workers" in script else set()
    assert (report["memory"]["verdict"], problems(report).keys() - may_draw) == ("steady", set())


@pytest.mark.parametrize("environment", ["tf1.15", "tf2.0", "tf2.15", "tf2.21", "torch"])
def test_the_trial_passes(real_python, environment):
    done = rnndoctor("trial", "--python", real_python(environment), "--seconds", 0.5, "--format", "json")
    [trial] = json.loads(done.stdout)["observations"]["trials"]
    assert (done.returncode, trial["outcome"], trial["on_gpu"]) == (0, "passed", False) and trial["soak_steps"]
    assert [(c["type"], c["agrees"], c["cudnn"]) for c in trial["cases"]] == [
        ("LSTM", True, False),
        ("GRU", True, False),
    ]


def test_the_trial_tells_of_a_failed_import(real_python):
    done = rnndoctor("trial", "--python", real_python("tf2.10-numpy2"), "--format", "json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["observations"]["trials"][0]["failed_at"]) == (1, "import")
    assert problems(report) == {"numpy-incompatible": "confirmed"}


@pytest.mark.parametrize("environment", ["tf2.0", "tf2.21"])
def test_an_op_that_ran_is_noticed(real_python, tmp_path, environment):
    """With no GPU, MatMul stands in for the cuDNN op."""
    source = """from inside.trial import case_tensorflow as trial
from tensorflow.python.framework.ops import _gradient_registry
assert set(trial.CUDNN_OPS) <= set(_gradient_registry.list())
case = trial.make_case(dict(type="GRU", units=4, steps=3, features=2, batch=2, bidirectional=True), False, True, False)
before = case.compare()[2]
trial.note_gradient_of("MatMul")
print(before, case.compare()[2], case.train(2, 3) > 0)"""
    (tmp_path / "inside").symlink_to(ROOT / "rnndoctor/live/inside")
    done = subprocess.run([real_python(environment), "-B", write(tmp_path / "a.py", source)], capture_output=True)
    assert done.stdout.split() == [b"False", b"True", b"True"], done.stderr.decode()
