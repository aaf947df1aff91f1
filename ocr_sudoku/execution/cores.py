"""How many cores there are to use, and how to keep each process to one."""

import math
import os
import sys
from pathlib import Path

# Read as NumPy and OpenCV load. Idle thread pools slow start-up, and busy ones fight the workers.
ONE_THREAD = dict.fromkeys(
    (
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "MKL_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
        "OPENCV_FOR_THREADS_NUM",
    ),
    "1",
)
CGROUP_ROOT = Path("/sys/fs/cgroup")


def usable_cores() -> int:
    """The cores that this process may run on, or its container's share if that is less."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    return min(cores, _container_quota() or cores)


def limit_opencv_threads() -> None:
    """OpenCV ignores the environment on Windows and macOS. This does not import it."""
    opencv = sys.modules.get("cv2")
    if opencv and opencv.getNumThreads() > 1:
        opencv.setNumThreads(1)


def _container_quota() -> int | None:
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            words = " ".join((CGROUP_ROOT / name).read_text() for name in names).split()
            quota, period = map(int, words)
        except (OSError, ValueError):  # No such file, or the quota is the word "max".
            continue
        if quota > 0:
            return math.ceil(quota / period)
    return None
