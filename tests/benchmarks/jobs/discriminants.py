"""lda, pcr and path_analysis."""

import numpy as np
import pandas as pd

from tests.benchmarks.job import Job, Way, correlated_frame

LDA = "from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA"
PCR = """
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
def errors():
    total = np.zeros(x.shape[1])
    for fold in range(10):
        train = folds != fold
        pca = PCA().fit(x[train])
        line = LinearRegression().fit(pca.transform(x[train]), y[train])
        path = line.intercept_ + np.cumsum(pca.transform(x[~train]) * line.coef_, axis=1)
        total += np.square(path - y[~train, None]).sum(axis=0)
    return total / len(y)
"""


def grouped(n, p, k):
    def draw(rng):
        codes = rng.permutation(np.arange(n) % k)
        x = correlated_frame(rng, n, p) + 0.3 * rng.normal(size=(k, p))[codes]
        g = pd.Categorical.from_codes(codes, [f"g{i:02}" for i in range(k)])
        return {"d": x.assign(g=g), "x": x.to_numpy().copy(order="C"), "codes": codes}

    return draw


def continuous(n, p):
    def draw(rng):
        d = correlated_frame(rng, n, p + 1).rename(columns={f"x{p + 1}": "y"})
        x = d.iloc[:, :p].to_numpy().copy(order="C")
        return {"d": d, "x": x, "y": d.y.to_numpy(), "folds": np.arange(n) % 10}

    return draw


def lda_jobs(size, n, p, k):
    shape, data = f"{n:,} x {p}, {k} groups", grouped(n, p, k)
    trace = "result.svd[0] ** 2 / (result.svd**2).sum()", "result$svd[1]^2 / sum(result$svd^2)"
    peer = Way('LDA(solver="eigen").fit(x, codes)', "result.explained_variance_ratio_[0]", LDA)
    for way, python, s in [
        ("formula", 'lda("g ~ .", data=d)', "lda(g ~ ., d)"),
        ("array", "lda(x, codes)", "lda(x, codes)"),
    ]:
        ours, r = Way(python, trace[0]), Way(s, trace[1])
        yield Job(f"lda, {way}, {shape}", size, data, ours, r, {"scikit-learn": peer})
    fitted = f'{LDA}; fit = LDA(solver="eigen").fit(x, codes)'
    yield Job(
        f"predict(lda), {shape}",
        size,
        data,
        Way("predict(fit, x)", "result.posterior.iloc[0]", 'fit = lda(x, codes, method="mle")'),
        Way("predict(fit, x)", "result$posterior[1, ]", 'fit <- lda(x, codes, method = "mle")'),
        {
            "scikit-learn": Way(
                "fit.predict_proba(x), fit.predict(x), fit.transform(x)", "result[0][0]", fitted
            )
        },
    )
    yield Job(
        f"lda, leave one out, {shape}",
        size,
        data,
        Way("lda(x, codes, CV=True)", "result.posterior.iloc[0]"),
        Way("lda(x, codes, CV = TRUE)", "result$posterior[1, ]"),
    )


def regression_jobs(size, n, p):
    yield Job(
        f"pcr, 10 folds, {n:,} x {p}",
        size,
        continuous(n, p),
        Way('pcr("y ~ .", data=d, folds=folds)', 'result.validation["CV MSE"][1:]'),
        peers={"scikit-learn": Way("errors()", "result", PCR)},
    )
    yield Job(
        f"path_analysis, two equations, {n:,} rows",
        size,
        continuous(n, 4),
        Way('path_analysis(["y ~ x1 + x2 + x3", "x3 ~ x1 + x4"], d)', 'result.r_squared["y"]'),
        Way(
            "z <- data.frame(scale(d)); lm(x3 ~ x1 + x4, z); lm(y ~ x1 + x2 + x3, z)",
            "summary(result)$r.squared",
        ),
    )


JOBS = [
    *lda_jobs("classroom", 150, 4, 3),
    *lda_jobs("large", 200_000, 50, 4),
    *lda_jobs("large", 50_000, 50, 50),
    next(lda_jobs("huge", 2_000_000, 50, 4)),
    *regression_jobs("classroom", 150, 4),
    *regression_jobs("large", 200_000, 50),
]
