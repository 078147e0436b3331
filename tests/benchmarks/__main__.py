"""Time splusish beside R and its Python peers, on freshly drawn data."""

import argparse
import contextlib
import importlib
import pkgutil
import shutil

import numpy as np

import splusish
from splusish.settings import Options, scoped_options
from tests.benchmarks import jobs
from tests.benchmarks.job import Job
from tests.benchmarks.timing import Timing, time_python, time_r
from tests.oracle.session import RSession

HEADER = "| Job | splusish | First call | MB | R | Python peer | Ratio |\n" + "|---" * 7 + "|"


def measure(job: Job, rng: np.random.Generator, r: RSession | None) -> dict[str, Timing]:
    data = job.data(rng)
    public = {name: getattr(splusish, name) for name in splusish.__all__}
    with scoped_options(Options()):
        timings = {"splusish": time_python(job.ours, public | data, always_warm=True)}
    if r and job.r:
        timings["R"] = time_r(job.r, data, r)
    for name, way in job.peers.items() if r is not False else ():
        with contextlib.suppress(ModuleNotFoundError):
            timings[name] = time_python(way, data)
    return timings


def agrees(ours: Timing, peer: Timing, tolerance: float) -> bool | None:
    """Whether the answers agree; None if the job gives none to compare."""
    if ours.answer is None or peer.answer is None:
        return None
    floor = tolerance * 1e-3 * np.nanmax(np.abs(peer.answer), initial=0)
    return ours.answer.shape == peer.answer.shape and np.allclose(
        ours.answer, peer.answer, rtol=tolerance, atol=floor, equal_nan=True
    )


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{float(f'{seconds * 1000:.2g}'):g} ms"


def row(job: Job, timings: dict[str, Timing]) -> str:
    ours = timings.pop("splusish")
    agreement = {name: agrees(ours, peer, job.tolerance) for name, peer in timings.items()}

    def cell(name: str | None) -> str:
        if name not in timings:
            return ""
        mark = {True: "", None: " (unchecked)", False: " (DISAGREES)"}[agreement[name]]
        return f"{duration(timings[name].seconds)}, {max(timings[name].megabytes, 0):.0f} MB{mark}"

    by_speed = sorted(timings, key=lambda name: timings[name].seconds)
    python_peer = next((name for name in by_speed if name != "R"), None)
    has_ratio = by_speed and False not in agreement.values()
    cells = [
        job.name,
        duration(ours.seconds),
        duration(ours.first_seconds),
        f"{max(ours.megabytes, 0):.0f}",
        cell("R"),
        f"{python_peer} {cell(python_peer)}" if python_peer else "",
        f"{timings[by_speed[0]].seconds / ours.seconds:.2f}" if has_ratio else "",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    topics = [module.name for module in pkgutil.iter_modules(jobs.__path__)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", help=f"some of: {', '.join(topics)}")
    parser.add_argument("-k", default="", metavar="TEXT", help="only jobs with this in their name")
    parser.add_argument("--sizes", default="classroom,large", help="of classroom,large,huge")
    parser.add_argument("--alone", action="store_true", help="time splusish only")
    parser.add_argument("--seed", type=int, help="fix the data, which are otherwise fresh")
    asked = parser.parse_args()
    rng = np.random.default_rng(asked.seed)
    with contextlib.ExitStack() as stack:
        r = False if asked.alone else None
        if shutil.which("R") and not asked.alone:
            r = stack.enter_context(RSession(["MASS", "rpart", "tree"]))
        print(HEADER)
        for topic in asked.topics or topics:
            for job in importlib.import_module(f"{jobs.__name__}.{topic}").JOBS:
                if asked.k in job.name and job.size in asked.sizes.split(","):
                    print(row(job, measure(job, rng, r)), flush=True)


if __name__ == "__main__":
    main()
