"""`rnndoctor run` on plain scripts, as a real process."""

import json
import os
import signal
import subprocess
import sys

import pytest
from rigs.builders import write

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or terminals")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
RUN = [sys.executable, "-m", "rnndoctor", "run", "--report", "report.json"]
# As much of a framework as the hooks look for.
KERAS = "class CallbackList:\n    def on_train_batch_end(self, batch): return batch\n"
KERAS += "    def on_train_begin(self): pass\n"
TRAINING = """import time
from keras.callbacks import CallbackList
def forward(): time.sleep(0.03)
{before}
for step in range({steps}):
    {each}
    forward()
    assert CallbackList().on_train_batch_end(step) == step
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "odd name é").mkdir()
    monkeypatch.chdir(tmp_path / "odd name é")
    write(tmp_path / "odd name é/keras/__init__.py")
    write(tmp_path / "odd name é/keras/callbacks.py", KERAS)
    return tmp_path / "odd name é"


def command(source, *options):
    with open("train.py", "w") as file:
        file.write(source)
    return [*RUN, *options, "--", sys.executable, "train.py"]


def saved():
    with open("report.json") as file:
        report = json.load(file)
    report["problems"] = [finding["rule"] for finding in report["findings"] if finding["severity"] != "info"]
    return report


def run(source, *options, input=b"", **variables):
    env = os.environ | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(command(source, *options), input=input, capture_output=True, env=env, timeout=120)
    return done, saved()


def test_input_output_arguments_and_the_exit_code_pass_through():
    source = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read() + b'\\xff\\r'); print(sys.argv[1:], file=sys.stderr); sys.exit(7)"  # noqa: E501
    data = bytes(range(256)) * 2000
    done = subprocess.run([*command(source), "--help", "--", "a b"], input=data, capture_output=True)
    assert (done.returncode, done.stdout) == (7, data + b"\xff\r")
    assert done.stderr.startswith(b"['--help', '--', 'a b']") and b"No problems found" not in done.stderr
    assert saved()["problems"] == ["command-failed"]


@pytest.mark.parametrize(("level", "code", "expected"), [("error", 7, 1), ("never", 7, 0), ("warning", 0, 0)])
def test_fail_on_decides_the_exit_code(level, code, expected):
    assert run(f"raise SystemExit({code})", "--fail-on", level)[0].returncode == expected


def test_the_users_own_sitecustomize_runs_and_our_folder_is_off_the_path(folder):
    write(folder / "site/sitecustomize.py", "OWN = 'mine'")
    source = "import sitecustomize, sys; print(sitecustomize.OWN, [p for p in sys.path if 'inside' in p])"
    assert run(source, PYTHONPATH=folder / "site")[0].stdout.strip() == b"mine []"


def test_no_inspect_puts_nothing_into_the_process():
    done, _ = run("import os, sys; print([n for n in [*sys.modules, *os.environ] if 'RNNDOCTOR_RUN' in n or n == '_rnndoctor'])", "--no-inspect")  # fmt: skip  # noqa: E501
    assert done.stdout.strip() == b"[]"


def test_a_hoarding_script_gets_its_variable_named_a_warning_in_time_and_its_locals_left_alone(cli):
    source = """import sys, time
def train(rate=0.01, units=64):
    settings = vars()
    history, losses = [], []
    for step in range(400):
        history.append(b"x" * (1 << 20)), losses.append(step / 2)
        time.sleep(0.02)
    print(settings)
train()
print("the end", file=sys.stderr)"""
    done, report = run(source)
    assert done.stdout.strip() == b"{'rate': 0.01, 'units': 64}"
    memory = report["memory"]
    assert (done.returncode, memory["verdict"], report["problems"]) == (0, "leak", ["memory-leak"])
    assert [holder["name"] for holder in memory["holders"]] == ["history in train()"] and memory["seconds_left"] > 0
    assert done.stderr.index(b"rnndoctor: warning: Host memory grows") < done.stderr.index(b"the end")
    assert cli("diagnose", "report.json", "--format", "json").json["findings"] == report["findings"]


def test_steps_are_counted_start_up_is_left_out_and_native_growth_is_told():
    before = "import ctypes\ndata = []\nfor _ in range(30): data.append(b'x' * (4 << 20)), time.sleep(0.02)"
    before += "\nmalloc = ctypes.pythonapi.PyMem_RawMalloc; malloc.restype = ctypes.c_void_p"
    each = "ctypes.memset(malloc(ctypes.c_size_t(1 << 20)), 1, 1 << 20)"
    memory = run(TRAINING.format(before=before, steps=120, each=each))[1]["memory"]
    assert (memory["verdict"], memory["steps"], memory["native"], memory["holders"]) == ("leak", 120, True, [])
    assert memory["bytes_per_step"] == pytest.approx(1 << 20, rel=0.25)


def test_slow_scans_during_start_up_do_not_cost_the_holders_name():
    before = """import gc, sys
get_objects, loaded, kept = gc.get_objects, [], []
gc.get_objects = lambda: (time.sleep(0.5), get_objects())[1]
agent = next(o for o in get_objects() if type(o).__name__ == "Agent")
while getattr(agent._measurer._growth, "scans", 0) < 5: loaded.append(b"x" * (1 << 20)), time.sleep(0.03)
gc.get_objects = get_objects"""
    memory = run(TRAINING.format(before=before, steps=100, each="kept.append(b'x' * (1 << 20))"))[1]["memory"]
    assert [holder["name"] for holder in memory["holders"]] == ["kept"]


@pytest.mark.parametrize(("then", "verdict"), [("pass", "spike"), ("CallbackList().on_train_begin()", "steady")])
def test_a_jump_is_a_spike_unless_it_is_data_for_another_fit(then, verdict):
    each = f"if step == 30: data = b'x' * (400 << 20); {then}"
    assert run(TRAINING.format(before="", steps=60, each=each))[1]["memory"]["verdict"] == verdict


@linux
def test_a_mapped_data_set_and_forked_workers_are_steady():
    before = """import mmap, os
big = b"x" * (300 << 20)
file = open("data", "w+b"); file.write(bytes(80 << 20)); file.flush(); data = mmap.mmap(file.fileno(), 0)"""
    each = "data[step << 20 : (step + 1) << 20]\n    if step in (40, 41) and not os.fork(): time.sleep(1), os._exit(0)"
    assert run(TRAINING.format(before=before, steps=80, each=each))[1]["memory"]["verdict"] == "steady"


@posix
def test_growth_in_a_forked_worker_is_not_called_native():
    before = (
        "import os\nif not os.fork():\n    [(os.urandom(2 << 20), time.sleep(0.03)) for _ in range(130)], os._exit(0)"
    )
    report = run(TRAINING.format(before=before, steps=120, each="pass"))[1]
    assert (report["memory"]["verdict"], report["memory"]["native"]) == ("leak", None)
    assert any("forked worker" in entry["why"] for entry in report["skipped"])


def test_loading_data_before_the_first_step_costs_no_scan_of_the_heap():
    loading = "rows = []\nfor _ in range(100): rows.append(b'x' * (2 << 20)); time.sleep(0.05)"
    source = TRAINING.format(before=loading, steps=60, each="pass")
    done, report = run(source + "import sys; print([name for name in sys.modules if name.endswith('.heap')])")
    assert done.stdout.strip() == b"[]" and report["memory"]["verdict"] == "steady"


def test_the_frameworks_allocator_shows_a_leak_on_the_card(folder):
    write(folder / "torch/__init__.py", "from . import cuda")
    cuda = "used = 1\nis_initialized = device_count = lambda: 1\n"
    write(folder / "torch/cuda.py", cuda + "memory_allocated = max_memory_allocated = lambda card: used")
    report = run(TRAINING.format(before="import torch", steps=70, each="torch.cuda.used += 8 << 20"))[1]
    assert (report["memory"]["verdict"], report["memory"]["meter"]) == ("leak", "allocator")


def test_an_error_in_the_watcher_never_reaches_the_training(folder):
    write(folder / "torch/__init__.py", "from . import cuda")
    write(folder / "torch/cuda.py", "def is_initialized(): raise RuntimeError('broken')")
    before = "import gc, torch\ngc.get_objects = None\nkept = []"
    done, report = run(TRAINING.format(before=before, steps=120, each="kept.append(b'x' * (1 << 20))"))
    assert (done.returncode, report["memory"]["verdict"], report["memory"]["native"]) == (0, "leak", None)
    assert b"Traceback" not in done.stderr and b"could not tell" in done.stderr and b"native code or" not in done.stderr


def test_a_crash_is_diagnosed_from_the_output():
    done, report = run("raise RuntimeError('cudnn RNN backward can only be called in training mode')")
    assert (done.returncode, report["problems"]) == (1, ["rnn-backward-in-eval"])


@posix
def test_a_segfault_gets_a_report_with_its_line():
    done, report = run("import ctypes\n\nctypes.string_at(0)")
    assert (done.returncode, report["problems"], report["unexplained"]) == (139, ["native-crash"], [])
    assert report["facts"]["run.crash_site"]["value"].startswith("train.py:3 in <module>")


@posix
def test_a_kill_gets_a_report():
    done, report = run("import os; os.kill(os.getpid(), 9)")
    assert (done.returncode, report["problems"]) == (137, ["process-killed"])


@posix
def test_an_out_of_memory_kill_is_told_from_other_kills(cli, monkeypatch):
    monkeypatch.setattr("rnndoctor.live.memory.host.oom_kills", iter([3, 4]).__next__)
    assert cli(*command("import os; os.kill(os.getpid(), 9)")[3:]).code == 137
    assert saved()["problems"][0] == "out-of-memory-kill"


@posix
@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_an_interrupted_job_gets_a_report_that_is_no_all_clear(number, code):
    job = command("import time; time.sleep(0.3); print('up', flush=True); time.sleep(60)")
    with subprocess.Popen(job, stdout=subprocess.PIPE, start_new_session=True) as process:
        process.stdout.readline()
        process.send_signal(number)
        assert process.wait(30) == code
    assert (saved()["facts"]["run.ending"]["value"], saved()["problems"]) == ("interrupted", [])
    assert "The rest of the run" in [entry["what"] for entry in saved()["skipped"] if not entry["minor"]]


def test_a_run_too_short_to_judge_fails_only_on_unknown():
    done, report = run("pass", "--fail-on", "unknown")
    assert (done.returncode, report["verdict"], report["memory"]["verdict"]) == (1, "incomplete", "too-short")


def test_growth_that_was_warned_of_and_stopped_gets_no_tick():
    each = "kept.append(b'x' * (1 << 20)) if not os.path.exists('warned') else kept.clear()"
    source = TRAINING.format(before="import os\nkept = []", steps=2000, each=each)
    source += "    if not kept and (level := globals().get('level', 0) + 1) > 20: break\n"
    with subprocess.Popen(command(source), stderr=subprocess.PIPE, text=True, encoding="utf-8") as process:
        assert "runs out in about" in process.stderr.readline()
        open("warned", "w").close()
        [row] = [line for line in process.stderr if line[2:].startswith("Memory  ")]
    assert row[0] not in "✓+" and "as warned" in row
    assert (saved()["memory"]["verdict"], saved()["verdict"]) == ("steady", "incomplete")


@pytest.mark.parametrize(
    ("settings", "source", "code"),
    [('require-gpu = true\nfail-on = "error"', "pass", 1), ('fail-on = "never"', "raise SystemExit(7)", 7)],
)
def test_the_configuration_is_honoured(folder, settings, source, code):
    write(folder / "pyproject.toml", f"[tool.rnndoctor]\n{settings}\n")
    done, report = run(source, "--assume", "gpu.present=false")
    assert (done.returncode, "gpu.required" in report["facts"]) == (code, "require-gpu" in settings)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--", "no-such-program-here"], "cannot be run"),
        (["--report", "no/folder.json", "--", sys.executable, "-c", "print('ran')"], "cannot be written"),
        (["--assume", "nonsense=1", "--", sys.executable, "-c", "print('ran')"], "unknown fact"),
        (["--ignore", "nonsense", "--", sys.executable, "-c", "print('ran')"], "unknown rule"),
        (["--python", "nowhere", "--", sys.executable, "-c", "print('ran')"], "no such interpreter"),
    ],
)
def test_bad_usage_is_refused_before_the_job_starts(cli, arguments, message):
    ran = cli("run", *arguments)
    assert (ran.code, ran.out) == (2, "") and message in ran.err


STUBBORN = """from keras.callbacks import CallbackList
try:
    for step in range(1, 1000):
        try:
            print(step)
            CallbackList().on_train_batch_end(step)
        except {caught}:
            pass
    print("saved")
finally:
    print("tidied")
"""


@pytest.mark.parametrize(("caught", "last"), [("Exception", b"tidied"), ("BaseException", b"4")])
def test_a_job_that_is_stopped_after_some_steps_has_finished(caught, last):
    done, report = run(STUBBORN.format(caught=caught), "--steps", "3")
    assert (done.returncode, done.stdout.split()) == (0, [b"1", b"2", b"3", last])
    assert (report["facts"]["run.ending"]["value"], report["problems"]) == ("finished", [])


def test_without_the_gil_the_timing_is_listed_as_not_checked_with_the_remedy():
    before = "import sys; sys._is_gil_enabled = lambda: False"
    done, report = run(TRAINING.format(before=before, steps=20, each="pass"))
    reasons = [gap["why"] for gap in report["skipped"] if gap["what"] == "Where the time goes"]
    assert done.returncode == 0 and len(reasons) == 1 and "-X gil=1" in reasons[0]


@posix
def test_a_child_forked_among_quick_steps_keeps_a_count_of_its_own():
    source = """import glob, os, time
from keras.callbacks import CallbackList
for step in range(150):
    CallbackList().on_train_batch_end(step)
    time.sleep(3 if step == 0 else 0)  # The longer training has gone on, the longer quick steps are only counted.
if not os.fork():
    CallbackList().on_train_batch_end(0)
    print(len(glob.glob(f"{os.environ['RNNDOCTOR_RUN_FOLDER']}/{os.getpid()}-*.counters")), flush=True)
    os._exit(0)
os.wait()"""
    assert run(source)[0].stdout == b"1\n"
