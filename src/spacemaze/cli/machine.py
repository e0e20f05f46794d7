"""What this machine lets the process use."""

import math
import os
import secrets
from contextlib import suppress
from pathlib import Path

_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def cores() -> int:
    """A container is held to some cores (`--cpuset-cpus`), or to a share of their time (`--cpus`)."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # with no limit, the quota is a word
        quota, period = map(int, _CPU_QUOTA.read_text(encoding="ascii").split())
        return min(allowed, math.ceil(quota / period))
    return allowed


def check_writable(folder: Path) -> None:
    """Raises `OSError`. On Windows, `tempfile` would try one name after another for ever instead."""
    probe = folder / f".spacemaze-{secrets.token_hex(8)}"
    probe.touch(exist_ok=False)
    probe.unlink()
