"""Ends a child process and its descendants, with no help from another program."""

from __future__ import annotations

import os
import sys

from .standard import standard_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SECONDS_TO_DIE = 1
THIS_PROCESS = -1
EXTENDED_LIMIT_INFORMATION = 9
KILL_ON_JOB_CLOSE = 0x2000
JOBS: dict[int, Any] = {}


def take_descendants_along() -> None:
    """On Windows, all that the host starts then ends when the host does, however that comes about."""
    if sys.platform == "win32":
        job_holding(THIS_PROCESS)


def prepare_to_kill(child: Any) -> None:
    if sys.platform == "win32":
        JOBS[child.pid] = job_holding(int(child.sentinel if hasattr(child, "sentinel") else child._handle))


def job_holding(process: int) -> Any:
    """Windows keeps no tree of processes, but a job holds one and all that it starts, until the job is closed."""
    try:
        ctypes, kernel = standard_module("ctypes"), windows_kernel()
    except (ImportError, OSError):
        return None  # Conda's Python may not find its libraries outside its own prompt.
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose flags follow two 64-bit numbers.
    limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))(0, 0, 0, 0, KILL_ON_JOB_CLOSE)
    kernel.SetInformationJobObject(job, EXTENDED_LIMIT_INFORMATION, limits, ctypes.sizeof(limits))
    kernel.AssignProcessToJobObject(job, ctypes.c_void_p(process))
    return job


def kill_tree(child: Any) -> None:
    """`child` is of subprocess or of multiprocessing."""
    is_popen = hasattr(child, "poll")
    if job := JOBS.pop(child.pid, None):
        windows_kernel().TerminateJobObject(job, 1)
        windows_kernel().CloseHandle(job)
    # The id of one that has ended may be another process's by now.
    if (child.poll() if is_popen else child.exitcode) is not None:
        return
    descendants = descendants_of(child.pid)
    child.kill()
    for pid in descendants:
        with standard_module("contextlib").suppress(OSError):
            os.kill(pid, 9)
    (child.wait if is_popen else child.join)(SECONDS_TO_DIE)


def descendants_of(ancestor: int) -> list[int]:
    children: dict[int, list[int]] = {}
    for name in filter(str.isdigit, os.listdir("/proc") if sys.platform == "linux" else ()):
        try:
            with open(f"/proc/{name}/stat", "rb") as stat:
                children.setdefault(int(stat.read().rpartition(b")")[2].split()[1]), []).append(int(name))
        except (OSError, IndexError):
            continue
    found = [ancestor]
    for pid in found:
        found += children.pop(pid, [])
    return found[1:]


def windows_kernel() -> Any:
    ctypes = standard_module("ctypes")
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateJobObjectW.restype = ctypes.c_void_p
    return kernel
