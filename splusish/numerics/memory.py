"""Refuse an allocation that cannot fit, before the operating system has to."""

import os
import sys
from functools import cache
from pathlib import Path

from splusish.errors import SplusError


def refuse_unless_it_fits(n_bytes: float, what: str, way_out: str = "") -> None:
    """Raise a `SplusError` that gives the size of `what`, if memory cannot hold it."""
    if n_bytes > 2**26 and n_bytes > (limit := memory_limit()):
        raise SplusError(
            f"{what} would need {n_bytes / 1e9:,.1f} GB of memory, and this process can have "
            f"{limit / 1e9:,.1f} GB{'; ' if way_out else ''}{way_out}"
        )


def memory_limit() -> float:
    """The bytes that this process may hold: the least of its own cap and the machine's."""
    if sys.platform == "win32":
        return 2.0**40  # Windows commits memory up front, so a lesser excess fails cleanly
    import resource

    cap = resource.getrlimit(resource.RLIMIT_AS)[0]
    return _machine_limit() if cap == resource.RLIM_INFINITY else min(cap, _machine_limit())


@cache
def _machine_limit() -> int:
    physical = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    container = Path("/sys/fs/cgroup/memory.max")
    cap = container.read_text().strip() if container.exists() else "max"
    return min(physical, int(cap)) if cap.isdigit() else physical
