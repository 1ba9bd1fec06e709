import os
import subprocess
import sys

import psutil
import pytest
from rigs.builders import write

from rnndoctor.live.memory import host


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
@pytest.mark.parametrize(
    ("line", "folder", "limit", "stat"),
    [
        ("0::/job/step", "job", "memory.max", "anon"),
        ("4:memory:/job", "memory/job", "memory.limit_in_bytes", "total_rss"),
    ],
)
def test_a_jobs_limit_bounds_the_room(tmp_path, monkeypatch, line, folder, limit, stat):
    write(tmp_path / "proc/self/cgroup", line + "\n")
    write(tmp_path / "sys/fs/cgroup" / folder / limit, "5000\n")
    write(tmp_path / "sys/fs/cgroup" / folder / "memory.stat", f"file 900\n{stat} 3000\n")
    monkeypatch.setattr(host, "ROOT", tmp_path)
    assert host.room() == 2000


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's high-water mark")
def test_a_peak_between_two_readings_is_seen():
    source = "import sys; print(flush=True); input(); b'x' * (64 << 20) * 2; print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", source], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as job:
        tree = host.ProcessTree(job.pid)
        job.stdout.readline(), tree.read()
        job.stdin.write(b"\n")
        job.stdout.readline(), tree.read()
        job.stdin.write(b"\n")
    assert tree.passed_peak > 60 << 20


@pytest.mark.parametrize(("error", "total"), [(psutil.ZombieProcess(1), 600), (psutil.AccessDenied(1), 1200)])
def test_a_worker_that_ends_during_a_reading_adds_nothing(monkeypatch, error, total):
    def refuse(process):
        raise error

    tree = host.ProcessTree(os.getpid())
    tree.members[os.getppid()] = psutil.Process(os.getppid())
    monkeypatch.setattr(tree, "_find_members", lambda: None)
    monkeypatch.setattr(host, "_read", lambda process: host._Reading(600))
    monkeypatch.setattr(psutil.Process, "memory_full_info", refuse)
    assert tree.read()[0] == total
