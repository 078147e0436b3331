"""Random calls of factanal, the rotations and cancor."""

import numpy as np

from tests.oracle.case import Case, arguments, numeric_frame, pick


def factor_data(rng):
    """Data that have common factors, and a number of them to fit, which may be another."""
    k = int(rng.integers(1, 4))
    n, p = pick(rng, 40, 100, 400), rng.integers(2 * k + 2, 2 * k + 8)
    loadings = rng.normal(scale=0.25, size=(k, p))
    loadings[np.arange(p) % k, np.arange(p)] = rng.uniform(0.6, 1.5, p) * rng.choice([1, 1, -1], p)
    x = numeric_frame(rng, n, p)
    values = rng.normal(size=(n, k)) @ loadings + rng.normal(size=(n, p))
    x[:] = np.round(values * 5, pick(rng, 0, 2)) * pick(rng, 1, 1, 1e-6, 1e7)
    return x, pick(rng, k, k, max(k - 1, 1), k + 1 if p > 2 * k + 3 else k)


def factanal(rng):
    x, k = factor_data(rng)
    way = pick(rng, "frame", "formula", "covmat", "list")
    rotation = pick(rng, None, None, "none", "promax")
    has_rows = way in ("frame", "formula")
    # R's regression scores leave out the correlations between promax factors.
    kinds = ["Bartlett"] if rotation == "promax" else ["regression", "Bartlett"]
    scores = pick(rng, None, *kinds) if has_rows else None
    python, s = arguments(
        factors=k,
        rotation=rotation,
        scores=scores,
        n_obs=pick(rng, None, len(x)) if way == "covmat" else None,
        lower=pick(rng, None, None, None, 0.05),
        nstart=pick(rng, *[None] * 6, 3),
    )
    first = ("x", "x") if has_rows else ("covmat=S", "covmat = S")
    before = {"covmat": ("S = cor(x)", "S <- cor(x)"), "list": ("S = cov_wt(x)", "S <- cov.wt(x)")}
    before = before.get(way, ("", ""))
    if way == "formula":
        x.columns = x.columns.str.replace(" ", ".")  # R fails on a name that needs backticks
        x.iloc[rng.integers(len(x)), 0] = pick(rng, np.nan, 0.0)
        terms = pick(rng, ".", " + ".join(x.columns))
        subset = pick(rng, ("", ""), (', subset="-(1:3)"', ", subset = -(1:3)"))
        first = f'"~ {terms}", data=x{subset[0]}', f"~ {terms}, data = x{subset[1]}"
    shown = arguments(
        digits=pick(rng, None, None, 2), cutoff=pick(rng, None, 0.3), sort=pick(rng, None, True)
    )
    return Case(
        f"{before[0]}\nset_seed(1)\nfit = factanal({first[0]}{python})\nshow(fit{shown[0]})"
        + ("\nround(fit.scores.head(6), 3)" if scores else ""),
        f"{before[1]}\nset.seed(1)\nfit <- factanal({first[1]}{s})\nprint(fit{shown[1]})"
        + ("\nround(fit$scores[1:6, , drop = FALSE], 3)" if scores else ""),
        {"x": x},
    )


def some_loadings(rng):
    return {"x": rng.uniform(-0.7, 0.9, (rng.integers(5, 15), rng.integers(2, 5)))}


def varimax(rng):
    python, s = arguments(normalize=pick(rng, None, False), eps=pick(rng, None, None, 1e-3, 1e-8))
    return Case(f"varimax(x{python})", f"varimax(x{s})", some_loadings(rng))


def promax(rng):
    python, s = arguments(m=pick(rng, None, 2, 3, 2.5))
    return Case(f"promax(x{python})", f"promax(x{s})", some_loadings(rng))


def cancor(rng):
    p, q = rng.integers(1, 6, 2)
    both = numeric_frame(rng, pick(rng, 15, 40, 200, 6000), p + q)
    x, y = both.iloc[:, :p].copy(), both.iloc[:, p:]
    if p > 2 and rng.random() < 0.2:
        x.iloc[:, 1] = pick(rng, 2 * x.iloc[:, 0], 3.0)
    elif rng.random() < 0.2:
        x, y = x.to_numpy(), y.to_numpy()
    python, s = arguments(
        xcenter=pick(rng, None, None, False), ycenter=pick(rng, None, None, False)
    )
    return Case(f"cancor(x, y{python})", f"cancor(x, y{s})", {"x": x, "y": y})


GENERATORS = {each.__name__: each for each in (factanal, varimax, promax, cancor)}
