"""Random calls of cmdscale, isoMDS, sammon, Shepard and corresp."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist

from tests.oracle.case import AWKWARD_NAMES, Case, arguments, numeric_frame, pick


def distinct_rows(rng):
    """Data with no two rows alike, and a metric. Most give tied integer distances."""
    while True:
        n, p = rng.integers(7, 26), rng.integers(4, 8)
        x, method = numeric_frame(rng, n, p), pick(rng, "euclidean", "manhattan")
        if rng.random() < 0.6:
            x[:] = rng.integers(0, 10, (n, p)).astype(float)
            method = "manhattan"
        if pdist(x).all():
            return x, f'dist(x, "{method}")'


def start(rng, x, k):
    """A map to start from, so that no arbitrary sign enters."""
    values = x.to_numpy()[:, :k]
    return values + rng.normal(size=values.shape) * np.abs(values).max() / 5


def cmdscale(rng):
    x, d = distinct_rows(rng)
    d = pick(rng, d, d, f"as_matrix({d})")
    add = pick(rng, None, None, True) if "manhattan" in d else None
    python, s = arguments(k=pick(rng, None, 1, 2, 3), add=add, eig=True, x_ret=True)
    python, s = f"fit = cmdscale({d}{python})\n", f"fit <- cmdscale({d.replace('_', '.')}{s})\n"
    if rng.random() < 0.5:
        return Case(python + "fit.points", s + "fit$points", {"x": x}, arbitrary_signs=True)
    return Case(
        python + "fit.GOF\nshow(fit.ac)\nfit.eig.head(3)\nround(fit.x / fit.eig[0], 5)",
        s + "fit$GOF\nfit$ac\nfit$eig[1:3]\nround(fit$x / fit$eig[1], 5)",
        {"x": x},
    )


def descent(name, rng, **options):
    """From a given start the points are compared too; from cmdscale's, the trace and stress."""
    (x, d), k = distinct_rows(rng), pick(rng, 1, 2, 2, 2, 3)
    python, s = arguments(k=k, trace=pick(rng, None, None, False), **options)
    if rng.random() < 0.5:
        return Case(
            f"show(round({name}({d}{python}).stress, 5))",
            f"round({name}({d}{s})$stress, 5)",
            {"x": x},
        )
    return Case(
        f"fit = {name}({d}, y{python})\nshow(round(fit.stress, 5))\n"
        "round(fit.points / abs(y).max(), 3)",
        f"fit <- {name}({d}, y{s})\nround(fit$stress, 5)\nround(fit$points / max(abs(y)), 3)",
        {"x": x, "y": start(rng, x, k)},
    )


def isoMDS(rng):
    return descent(
        "isoMDS",
        rng,
        maxit=pick(rng, None, None, 0, 3, 10),
        tol=pick(rng, None, None, 0.1, 1e-4),
        p=pick(rng, None, None, None, 1.5, 3),
    )


def sammon(rng):
    return descent(
        "sammon",
        rng,
        niter=pick(rng, None, None, 0, 7, 25),
        magic=pick(rng, None, None, 0.05, 0.7),
        tol=pick(rng, None, None, 0.01, 1e-6),
    )


def Shepard(rng):
    x, d = distinct_rows(rng)
    python, s = arguments(p=pick(rng, None, 1, 3))
    data = {"x": x, "y": start(rng, x, pick(rng, 1, 2, 3))}
    return Case(f"Shepard({d}, y{python})", f"Shepard({d}, y{s})", data)


def corresp(rng):
    shape = rng.integers(2, 8, 2)
    python, s = arguments(nf=pick(rng, None, int(rng.integers(1, shape.min()))))
    if rng.random() < 0.4:
        a, b = (rng.permutation(AWKWARD_NAMES)[:size] for size in shape)
        x = pd.DataFrame({"a": rng.choice(a, 300), "b": rng.choice(b, 300)})
        calls = pick(
            rng, ('"~ a + b", data=x', "~ a + b, data = x"), ("x.a, x.b", "factor(x$a), x$b")
        )
        return Case(f"corresp({calls[0]}{python})", f"corresp({calls[1]}{s})", {"x": x})
    x = rng.poisson(rng.uniform(5, pick(rng, 50, 5000), shape)) + 1.0
    if rng.random() < 0.7:
        rows, columns = (rng.permutation(AWKWARD_NAMES)[:size] for size in shape)
        x = pd.DataFrame(x, index=pick(rng, rows, rows, None), columns=columns)
    return Case(f"corresp(x{python})", f"corresp(x{s})", {"x": x})


GENERATORS = {each.__name__: each for each in (cmdscale, isoMDS, sammon, Shepard, corresp)}
