"""cmdscale, isoMDS, sammon and corresp."""

import pandas as pd
from scipy.spatial.distance import pdist

from tests.benchmarks.job import Job, Way, correlated_frame

FIRST_POINT = "np.abs(np.asarray(result)[0])"
SQUARE = "from scipy.spatial.distance import pdist, squareform; "


def rows(n, p=10):
    return lambda rng: {"x": correlated_frame(rng, n, p)}


def cmdscale(n, size, method="euclidean"):
    metric = "cityblock" if method == "manhattan" else method
    peer = Way(
        "ClassicalMDS(2, metric='precomputed').fit_transform(D)",
        FIRST_POINT,
        f"from sklearn.manifold import ClassicalMDS; {SQUARE}D = squareform(pdist(x, '{metric}'))",
    )
    return Job(
        f"cmdscale, {method} distances, {n:,} objects",
        size,
        rows(n),
        Way("cmdscale(d)", FIRST_POINT, f"d = dist(x, '{method}')"),
        Way("cmdscale(d)", "abs(result[1, ])", f"d <- dist(x, '{method}')"),
        {"scikit-learn": peer},
    )


def by_stress(name, n, size):
    return Job(
        f"{name}, {n:,} objects",
        size,
        rows(n),
        Way(f"{name}(d, trace=False)", "[result.stress]", "d = dist(x)"),
        Way(f"{name}(d, trace = FALSE)", "result$stress", "d <- dist(x)"),
        tolerance=1e-4,
    )


def corresp(shape, size):
    def counts(rng):
        labels = [[f"level {i}" for i in range(extent)] for extent in shape]
        return {"x": pd.DataFrame(rng.poisson(rng.uniform(5, 50, shape)) + 1.0, *labels)}

    return Job(
        "corresp, table, {:,} x {:,}".format(*shape),
        size,
        counts,
        Way("corresp(x, nf=2)", "result.cor"),
        Way("corresp(x, nf = 2)", "result$cor", "x <- as.matrix(x)"),
    )


JOBS = [
    cmdscale(50, "classroom"),
    cmdscale(3000, "large"),
    cmdscale(3000, "large", "manhattan"),
    Job(
        "cmdscale, formula, 3,000 x 10",
        "large",
        rows(3000),
        Way("cmdscale('~ .', data=x)", FIRST_POINT),
        Way("cmdscale(dist(x))", "abs(result[1, ])"),
        {
            "scikit-learn": Way(
                "ClassicalMDS(2).fit_transform(x)",
                FIRST_POINT,
                "from sklearn.manifold import ClassicalMDS",
            )
        },
    ),
    Job(
        "cmdscale, every eigenvalue, 2,000 objects",
        "large",
        rows(2000),
        Way("cmdscale(d, eig=True)", "result.GOF", "d = dist(x, 'manhattan')"),
        Way("cmdscale(d, eig = TRUE)", "result$GOF", "d <- dist(x, 'manhattan')"),
    ),
    Job(
        "cmdscale, condensed vector, 10,000 objects",
        "huge",
        lambda rng: {"d": pdist(correlated_frame(rng, 10_000, 10))},
        Way("cmdscale(d)", FIRST_POINT),
    ),
    by_stress("isoMDS", 50, "classroom"),
    by_stress("isoMDS", 800, "large"),
    by_stress("sammon", 50, "classroom"),
    by_stress("sammon", 800, "large"),
    corresp((5, 6), "classroom"),
    corresp((2000, 300), "large"),
]
