"""The CPU time that `rnndoctor run` adds to a healthy job of a minute, and that TraceML adds. Linux, two idle cores.

    python benchmarks/run_overhead.py --keras PYTHON --torch PYTHON [--one-core [--traceml FOLDER]]

FOLDER is from `PYTHON -m pip install --target FOLDER traceml-ai`. TraceML runs with its defaults, and without network.

A virtual machine's speed drifts by far more than 2% from one minute to the next, so the job runs alone and watched at
the same time. Each has every core, and they take turns of a tenth of a second. The watcher is never stopped, and so
watches for twice as long as it would in real use. With --one-core neither waits: each has one core, and they swap.

The job's own process still differs by a percent or two from one start to the next, which --control shows. So besides
the whole difference, it adds up the parts that can be measured directly: our processes, our threads, and our hooks.
"""

import argparse
import ctypes
import json
import os
import re
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from multiprocessing import Process
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import psutil

JOB, HOOKS = (str(Path(__file__).resolve().parent / "overhead" / name) for name in ("job.py", "hooks.py"))
WATCH = [sys.executable, "-m", "rnndoctor", "run", "--"]
SWAP_SECONDS, TURN_SECONDS = 0.2, 0.1
SIZE_TOLERANCE = 0.2  # of the step that was asked for
TRIES_A_RUN = 4
DEPTHS = range(0, 100, 20)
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
    steps: list[float]  # by the clock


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


def together(
    commands: Sequence[list[str]], cores: Sequence[set[int]], steer: Callable[[list[Process], list[Path], int], None]
) -> list[Cost]:
    """`steer` is called again and again while they run, with the number of the round."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(tempfile.mkdtemp(dir=scratch)) for _ in commands]
        runs = [Process(target=run_and_account, args=place) for place in zip(commands, cores, folders, strict=True)]
        for run in runs:
            run.start()
        rounds = count()
        while any(run.is_alive() for run in runs):
            steer(runs, folders, next(rounds))
        if any(run.exitcode for run in runs):
            sys.exit("a job failed")
        return [Cost(*json.loads((folder / "cost.json").read_text())) for folder in folders]


def side_by_side(*commands: list[str]) -> list[Cost]:
    cores = sorted(os.sched_getaffinity(0))[:2]

    def swap(runs: list[Process], folders: list[Path], number: int) -> None:
        for index, run in enumerate(runs):
            move_tree(run.pid, cores[(index + number) % 2])
        time.sleep(SWAP_SECONDS)

    return together(commands, [{core} for core in cores], swap)


def in_turns(*commands: list[str]) -> list[Cost]:
    def give_turn(runs: list[Process], folders: list[Path], number: int) -> None:
        for folder, sign in ((folders[number % 2], signal.SIGSTOP), (folders[1 - number % 2], signal.SIGCONT)):
            with suppress(OSError, ValueError):  # It has not begun, or is over.
                os.kill(int((folder / "pid").read_text()), sign)
        time.sleep(TURN_SECONDS)

    costs = together(commands, [os.sched_getaffinity(0)] * 2, give_turn)
    return [cost._replace(steps=[seconds / 2 for seconds in cost.steps]) for cost in costs]


def sized_job(python: str, kind: str, milliseconds: int, seconds: float, run: Callable[..., list[Cost]]) -> list[str]:
    """The job's arguments. A step's cost is close to linear in the length of the sequences."""
    size = SIZES[milliseconds]

    def trial(steps: int, *lengths: int) -> Cost:
        command = [python, JOB, kind, *map(str, (size.batch, size.units, steps, *lengths))]
        return run(command, command)[0]

    cost = trial(size.trial_steps, *size.trial_lengths)
    (short, long), (quick, slow) = size.trial_lengths, cost.steps
    length = max(2, round(short + (milliseconds / 1000 - quick) * (long - short) / (slow - quick)))
    [step] = trial(3 * size.trial_steps, length).steps  # longer, since the first steps are slow
    length = max(2, round(length + (milliseconds / 1000 - step) * (long - short) / (slow - quick)))
    steps = max(size.trial_steps, round((seconds - cost.start_up) * 1000 / milliseconds))
    return [*map(str, (size.batch, size.units, steps, length))]


def fitting_pairs(job: list[str], milliseconds: int, runs: int, run: Callable[..., list[Cost]]) -> list[list[Cost]]:
    """Pairs of runs, alone and watched. If the machine's drift has taken the job off its size, it is sized anew."""
    pairs: list[list[Cost]] = []
    for _ in range(TRIES_A_RUN * runs):
        alone, watched = run(job, [*WATCH, *job])
        speed = milliseconds / 1000 / alone.steps[0]
        if abs(1 / speed - 1) <= SIZE_TOLERANCE:
            pairs.append([alone, watched])
        else:
            job[-1] = str(max(2, round(int(job[-1]) * speed)))
            left_out = f"{1e3 * alone.steps[0]:.1f} ms, {alone.tree:.1f} s, {watched.tree / alone.tree - 1:+.1%}"
            print(f"Left out for its size: {left_out}", file=sys.stderr, flush=True)
        if len(pairs) == runs:
            return pairs
    sys.exit("the machine's speed drifts too much to size the job")


def hook_seconds(python: str, kind: str, core: int) -> float:
    command = ["taskset", "--cpu-list", str(core), *WATCH, python, HOOKS, kind]
    runs = (subprocess.run([*command, str(depth)], capture_output=True, text=True, check=True) for depth in DEPTHS)
    return median(float(done.stdout.rpartition("HOOKS")[2]) for done in runs)


def show(job: str, watcher: str, pairs: list[list[Cost]], hooks: float | None) -> None:
    """One row: the means over the pairs, and each pair's whole difference."""
    step, cpu = mean(alone.steps[0] for alone, _ in pairs), mean(alone.tree for alone, _ in pairs)
    outside = mean((watched.tree - watched.process) - (alone.tree - alone.process) for alone, watched in pairs)
    threads = mean(watched.threads - alone.threads for alone, watched in pairs)
    parts = "| | |"
    if hooks is not None:
        parts = f"{outside:.2f} s | {threads:.2f} s | {hooks:.2f} s | {(outside + threads + hooks) / cpu:.1%}"
    differences = [watched.tree / alone.tree - 1 for alone, watched in pairs]
    whole = f"{mean(differences):+.1%} | {', '.join(f'{100 * each:+.1f}' for each in differences)}"
    print(f"| {job}, {1e3 * step:.1f} ms | {watcher} | {cpu:.1f} s | {parts} | {whole} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--keras", type=os.path.abspath, metavar="PYTHON")
    parser.add_argument("--torch", type=os.path.abspath, metavar="PYTHON")
    parser.add_argument("--traceml", type=os.path.abspath, metavar="FOLDER")
    parser.add_argument("--seconds", type=float, default=60, help="the job's length, start-up included")
    parser.add_argument("--step", type=int, choices=SIZES, help="only the job with steps of these milliseconds")
    parser.add_argument("--runs", type=int, default=1, help="this many runs of each job under rnndoctor")
    parser.add_argument("--one-core", action="store_true", help="hold each job to one core")
    parser.add_argument("--control", action="store_true", help="also set each job against itself")
    arguments = parser.parse_args()
    if len(os.sched_getaffinity(0)) < 2 or not (arguments.keras or arguments.torch):
        parser.error("it needs two cores, and --keras or --torch")
    if arguments.traceml and not arguments.one_core:
        parser.error("--traceml needs --one-core: it works by the clock, so taking turns would double its cost")
    run = side_by_side if arguments.one_core else in_turns
    pythons = {kind: python for kind in ("keras", "torch") if (python := getattr(arguments, kind))}
    with ThreadPoolExecutor() as pool:
        measured = pool.map(hook_seconds, pythons.values(), pythons, os.sched_getaffinity(0))
    a_step = dict(zip(pythons, measured, strict=True))
    print("Our hooks, for each step:", ", ".join(f"{kind} {1e6 * seconds:.0f} us" for kind, seconds in a_step.items()))
    print("| Job, step | Under | Alone | Our processes | Threads | Hooks | Those three | Whole difference | Each |")
    print("|---" * 9 + "|")
    for kind, python in pythons.items():
        for milliseconds in [arguments.step] if arguments.step else SIZES:
            sizes = sized_job(python, kind, milliseconds, arguments.seconds, run)
            alone, hooks = [python, JOB, kind, *sizes], a_step[kind] * int(sizes[2])
            show(kind, "rnndoctor", fitting_pairs(alone, milliseconds, arguments.runs, run), hooks)
            if kind == "torch" and arguments.traceml:
                launcher = ["env", f"PYTHONPATH={arguments.traceml}", python, f"{arguments.traceml}/bin/traceml"]
                traceml = [*WITHOUT_NETWORK, *launcher, "run", JOB, "--args", "traceml", *alone[3:]]
                show(kind, "TraceML", [run(alone, traceml)], None)
            if arguments.control:
                show(kind, "nothing", [run(alone, alone) for _ in range(arguments.runs)], None)


if __name__ == "__main__":
    main()
