"""The jobs that every method has: its print, its plot, its predictions and a bootstrap of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tests.benchmarks.job import Job, Way

RESAMPLES = 100


def without_r(job: Job) -> Job:
    """For a job on which R takes long, and longer than the Python peer."""
    return replace(job, r=None)


@dataclass(frozen=True)
class Method:
    """A fit to the table `d`, and a few numbers of that `fit`: each in Python, then in S."""

    name: str
    shape: str
    size: Any
    data: Callable[[np.random.Generator], dict[str, Any]]
    fit: tuple[str, str | None]
    answer: tuple[str, str | None]
    tolerance: float = 1e-6

    def printed(self, what: str = "fit", in_s: str | None = None) -> Job:
        """Fitting, and printing `what`."""
        ours = Way(f"(fit := {self.fit[0]}), show({what})", self.answer[0])
        r = Way(f"fit <- {self.fit[1]}; print({in_s or what})", self.answer[1] or "")
        return self._job(f"{self.name}, fit and print of {what}", ours, r)

    def plotted(self, how: str = "plot(fit)", in_s: str | None = None) -> Job:
        """Drawing a fit to a file."""
        setup = f"import io; fit = {self.fit[0]}"
        ours = Way(f"{how}.figure.savefig(io.BytesIO())", self.answer[0], setup)
        drawn = f'png("plot.png", 700, 600); {in_s or how}; dev.off()'
        r = Way(drawn, self.answer[1] or "", f"fit <- {self.fit[1]}")
        return self._job(f"{self.name}, {how} to PNG", ours, r)

    def predicted(self, answer: str, in_s: tuple[str, str] | None = None, **peers: Way) -> Job:
        """Predicting for the table `d`. `in_s` has R's call and its answer, if R can."""
        ours = Way("predict(fit, d)", answer, f"fit = {self.fit[0]}")
        r = in_s and Way(*in_s, setup=f"fit <- {self.fit[1]}")
        return self._job(f"{self.name}, predict", ours, r, peers)

    def bootstrapped(self) -> Job:
        """Fitting to resampled rows, again and again. Resampling is not timed."""

        def data(rng: np.random.Generator) -> dict[str, Any]:
            drawn = self.data(rng)
            return drawn | {
                "rows": rng.integers(len(drawn["d"]), size=(RESAMPLES, len(drawn["d"])))
            }

        ours = Way(
            f"[(lambda fit: {self.answer[0]})({self.fit[0]}) for d in samples]",
            "np.median(result, axis=0)",
            "samples = [d.iloc[each].reset_index(drop=True) for each in rows]",
        )
        r = Way(
            f"sapply(samples, function(d) {{ fit <- {self.fit[1]}; {self.answer[1]} }})",
            "apply(rbind(result), 1, median)",
            "samples <- apply(rows + 1, 1, function(each) data.frame(d[each, ], row.names = NULL))",
        )
        return self._job(f"{self.name}, bootstrap of {RESAMPLES} fits", ours, r, data=data)

    def _job(self, name: str, ours: Way, r: Any, peers: Any = None, data: Any = None) -> Job:
        r = r if self.fit[1] else None
        name = f"{name}, {self.shape}"
        return Job(name, self.size, data or self.data, ours, r, peers or {}, self.tolerance)
