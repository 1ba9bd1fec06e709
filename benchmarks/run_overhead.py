"""The CPU time that `rnndoctor run` adds to a healthy job of a minute, and that TraceML adds. Linux, two idle cores.

    python benchmarks/run_overhead.py --keras PYTHON --torch PYTHON [--one-core [--traceml FOLDER]]

FOLDER is from `PYTHON -m pip install --target FOLDER traceml-ai`. TraceML runs with its defaults, and without network.

A virtual machine's speed drifts by far more than 2% from one second to the next, so the job runs alone and watched at
the same time. Each has every core, in short turns, and the turn goes to the one that has taken fewer steps. Both end at
the step that they have reached after a minute each. The watcher is never stopped, and so watches for twice as long as
it would in real use. With --one-core neither waits: each has one core, and they swap.

The job's own process still differs by a percent or two from one start to the next, which --control shows. So take
several runs. Two parts of the difference can be measured directly, and are also given: processes and threads.
"""

import argparse
import ctypes
import json
import os
import re
import resource
import signal
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from math import inf, sqrt
from multiprocessing import Process
from pathlib import Path
from statistics import mean, stdev
from typing import NamedTuple

import psutil

JOB = str(Path(__file__).resolve().parent / "overhead" / "job.py")
WATCH = [sys.executable, "-m", "rnndoctor", "run", "--"]
TURN_SECONDS = 0.2  # Each stop also wakes our threads, so shorter turns would add to the cost.
SIZING_TRIES, SIZING_TOLERANCE = 3, 0.2
SPARE_STEPS = 1.6  # times as many as should fit, since the machine may speed up
NOTICE_SHARE = 0.01  # of the steps so far; neither job may have passed the last step before it hears of it
PROGRESS = struct.Struct("qqq")  # as job.py keeps it: its process id, the steps that it has begun, and the last step
PR_SET_CHILD_SUBREAPER = 36
WITHOUT_NETWORK = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


class Size(NamedTuple):
    batch: int
    units: int
    trial_steps: int
    trial_lengths: tuple[int, int]


SIZES = {5: Size(32, 48, 900, (10, 70)), 200: Size(128, 256, 12, (10, 50))}  # by the milliseconds of a step


class Cost(NamedTuple):
    """CPU seconds."""

    tree: float  # every process, rnndoctor's start-up and report included
    start_up: float  # the job's, until it trains
    process: float  # the job's own, until its last line
    threads: float  # of that, Python threads other than the main one
    steps: int
    step_seconds: list[float]  # by the clock


Run = Callable[..., list[Cost]]


def run_and_account(command: list[str], cores: set[int], folder: Path) -> None:
    """In a process of its own, which adopts orphans, so that no descendant's time is lost."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    os.sched_setaffinity(0, cores)
    os.environ["PYTHONHASHSEED"] = "0"
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    with suppress(ChildProcessError):
        while True:
            os.wait()
    used, own = resource.getrusage(resource.RUSAGE_CHILDREN), re.search(r"^CPU (.*)", done.stdout, re.MULTILINE)
    if done.returncode or not own:
        sys.exit(done.stdout[-3000:])
    cost = Cost(used.ru_utime + used.ru_stime, **json.loads(own[1]))
    (folder / "cost.json").write_text(json.dumps(cost))


def move_tree(pid: int, core: int) -> None:
    with suppress(psutil.Error, OSError):  # One may end meanwhile. The next swap moves the rest.
        for process in psutil.Process(pid).children(recursive=True):
            for thread in os.listdir(f"/proc/{process.pid}/task"):
                os.sched_setaffinity(int(thread), {core})


def progress_of(folders: list[Path]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The jobs' process ids, and their counts of steps."""
    pids, steps, _ = zip(*(PROGRESS.unpack((folder / "progress").read_bytes()) for folder in folders), strict=True)
    return pids, steps


def set_last_step(folders: list[Path]) -> None:
    last = round(max(progress_of(folders)[1]) * (1 + NOTICE_SHARE)) + 1
    for folder in folders:
        with open(folder / "progress", "r+b") as file:
            file.seek(PROGRESS.size - 8)
            file.write(struct.pack("q", last))


def together(
    commands: Sequence[list[str]],
    cores: Sequence[set[int]],
    steer: Callable[[list[Process], list[Path], int], None],
    seconds: float,
) -> list[Cost]:
    """`steer` is called again and again while they run, with the number of the round."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(tempfile.mkdtemp(dir=scratch)) for _ in commands]
        runs = [Process(target=run_and_account, args=place) for place in zip(commands, cores, folders, strict=True)]
        for run, folder in zip(runs, folders, strict=True):
            (folder / "progress").write_bytes(PROGRESS.pack(0, 0, 0))
            run.start()
        rounds, deadline = count(), time.monotonic() + seconds
        while any(run.is_alive() for run in runs):
            if any(run.exitcode for run in runs):
                for process in psutil.Process().children(recursive=True):  # The other may be waiting for its turn.
                    process.kill()
            steer(runs, folders, next(rounds))
            if time.monotonic() > deadline:
                set_last_step(folders)
                deadline = inf
        if any(run.exitcode for run in runs):
            sys.exit("a job failed")
        costs = [Cost(*json.loads((folder / "cost.json").read_text())) for folder in folders]
    if costs[0].steps != costs[1].steps:
        sys.exit("the jobs ended at different steps")
    return costs


def side_by_side(*commands: list[str], seconds: float = inf) -> list[Cost]:
    cores = sorted(os.sched_getaffinity(0))[:2]

    def swap(runs: list[Process], folders: list[Path], number: int) -> None:
        for index, run in enumerate(runs):
            move_tree(run.pid, cores[(index + number) % 2])
        time.sleep(TURN_SECONDS)

    return together(commands, [{core} for core in cores], swap, seconds)


def in_turns(*commands: list[str], seconds: float = inf) -> list[Cost]:
    def give_turn(runs: list[Process], folders: list[Path], number: int) -> None:
        pids, steps = progress_of(folders)
        behind = number % 2 if steps[0] == steps[1] else steps.index(min(steps))
        for pid, sign in ((pids[1 - behind], signal.SIGSTOP), (pids[behind], signal.SIGCONT)):
            if pid:
                with suppress(ProcessLookupError):
                    os.kill(pid, sign)
        time.sleep(TURN_SECONDS)

    costs = together(commands, [os.sched_getaffinity(0)] * 2, give_turn, 2 * seconds)
    return [cost._replace(step_seconds=[each / 2 for each in cost.step_seconds]) for cost in costs]


def sized_job(python: str, kind: str, milliseconds: int, seconds: float, run: Run) -> list[str]:
    """The job's arguments. A step's cost is close to linear in the length of the sequences."""
    size = SIZES[milliseconds]

    def trial(steps: int, *lengths: int) -> list[float]:
        command = [python, JOB, kind, *map(str, (size.batch, size.units, steps, *lengths))]
        return run(command, command)[0].step_seconds

    wanted, (short, long) = milliseconds / 1000, size.trial_lengths
    for _ in range(SIZING_TRIES):  # A stall in one trial gives a job of quite another size.
        quick, slow = trial(size.trial_steps, short, long)
        length, step = short, quick
        for _ in range(2):
            length = max(2, round(length + (wanted - step) * (long - short) / (slow - quick)))
            [step] = trial(3 * size.trial_steps, length)  # longer, since the first steps are slow
        if abs(step / wanted - 1) <= SIZING_TOLERANCE:
            return [*map(str, (size.batch, size.units, round(SPARE_STEPS * seconds / wanted), length))]
    sys.exit(f"found no job with steps of {milliseconds} ms: is the machine busy?")


def pairs_of(alone: list[str], watched: list[str], runs: int, seconds: float, run: Run) -> list[list[Cost]]:
    """Each is started first in every other pair."""
    pairs = []
    for number in range(runs):
        order = -1 if number % 2 else 1
        pairs.append(run(*[alone, watched][::order], seconds=seconds)[::order])
        print(*pairs[-1], sep="\n", file=sys.stderr, flush=True)
    return pairs


def show(job: str, watcher: str, pairs: list[list[Cost]]) -> None:
    """One row: the means over the pairs, the standard error of the whole difference, and each pair's own."""
    step, cpu = mean(alone.step_seconds[0] for alone, _ in pairs), mean(alone.tree for alone, _ in pairs)
    differences = [100 * (watched.tree / alone.tree - 1) for alone, watched in pairs]
    error = f" ± {stdev(differences) / sqrt(len(pairs)):.1f}" if len(pairs) > 1 else ""
    cells = [job, f"{1e3 * step:.1f} ms", watcher, f"{cpu:.0f} s", f"{mean(differences):+.1f}%{error}"]
    cells.append(", ".join(f"{each:+.1f}" for each in differences))
    outside = mean((watched.tree - watched.process) - (alone.tree - alone.process) for alone, watched in pairs)
    threads = mean(watched.threads - alone.threads for alone, watched in pairs)
    cells += [f"{outside:.1f} s", f"{threads:.1f} s"]
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--keras", type=os.path.abspath, metavar="PYTHON")
    parser.add_argument("--torch", type=os.path.abspath, metavar="PYTHON")
    parser.add_argument("--traceml", type=os.path.abspath, metavar="FOLDER")
    parser.add_argument("--seconds", type=float, default=60, help="the job's length, start-up included")
    parser.add_argument("--step", type=int, choices=SIZES, help="only the job with steps of these milliseconds")
    parser.add_argument("--runs", type=int, default=1, help="this many pairs of runs for each row")
    parser.add_argument("--one-core", action="store_true", help="hold each job to one core")
    parser.add_argument("--control", action="store_true", help="also set each job against itself")
    arguments = parser.parse_args()
    if len(os.sched_getaffinity(0)) < 2 or not (arguments.keras or arguments.torch):
        parser.error("it needs two cores, and --keras or --torch")
    if arguments.traceml and not arguments.one_core:
        parser.error("--traceml needs --one-core: it works by the clock, so taking turns would double its cost")
    run = side_by_side if arguments.one_core else in_turns
    pythons = {kind: python for kind in ("keras", "torch") if (python := getattr(arguments, kind))}
    print("| Job | Step | Under | Alone | Added | In each run | Its processes | Its threads |")
    print("|---" * 8 + "|")
    for kind, python in pythons.items():
        for milliseconds in [arguments.step] if arguments.step else SIZES:
            sizes = sized_job(python, kind, milliseconds, arguments.seconds, run)
            alone = [python, JOB, kind, *sizes]
            against = partial(pairs_of, alone, runs=arguments.runs, seconds=arguments.seconds, run=run)
            show(kind, "rnndoctor", against([*WATCH, *alone]))
            if kind == "torch" and arguments.traceml:
                launcher = ["env", f"PYTHONPATH={arguments.traceml}", python, f"{arguments.traceml}/bin/traceml"]
                show(kind, "TraceML", against([*WITHOUT_NETWORK, *launcher, "run", JOB, "--args", "traceml", *sizes]))
            if arguments.control:
                show(kind, "nothing", against(alone))


if __name__ == "__main__":
    main()
