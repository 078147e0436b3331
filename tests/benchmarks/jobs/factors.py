"""factanal and cancor."""

from tests.benchmarks.job import Job, Way, correlated_frame

# The Python peers stop by other rules, so uniquenesses agree only roughly.
FACTOR_PEERS = {
    "scikit-learn": Way(
        "FactorAnalysis(5, rotation='varimax').fit(x)",
        "(result.noise_variance_ / x.var(ddof=0))[:3]",
        "from sklearn.decomposition import FactorAnalysis",
    ),
    "statsmodels": Way(
        "Factor(x, 5, method='ml').fit()",
        "result.uniqueness[:3]",
        "from statsmodels.multivariate.factor import Factor",
    ),
}


def factanal(n, p, size, way="frame"):
    python, s = ("x, 5", "x, 5") if way == "frame" else ("'~ .', 5, x", "~., 5, x")
    return Job(
        f"factanal, {way}, {n:,} x {p}",
        size,
        lambda rng: {"x": correlated_frame(rng, n, p)},
        Way(f"factanal({python})", "result.uniquenesses.iloc[:3]"),
        Way(f"factanal({s})", "result$uniquenesses[1:3]"),
        FACTOR_PEERS if size == "large" and p <= 100 else {},
        tolerance=0.02,
    )


def cancor(n, p, size, way="frames"):
    def blocks(rng):
        both = correlated_frame(rng, n, p)
        return {"x": both.iloc[:, : p // 2].copy(), "y": both.iloc[:, p // 2 :].copy()}

    formula = "both = x.join(y); formula = f\"cbind({', '.join(y)}) ~ .\""
    call, setup = {
        "frames": ("cancor(x, y)", ""),
        "arrays": ("cancor(a, b)", "a, b = np.array(x, order='C'), np.array(y, order='C')"),
        "formula": ("cancor(formula, data=both)", formula),
    }[way]
    peer = Way(
        "CanCorr(y, x)",
        "result.cancorr[:3]",
        "from statsmodels.multivariate.cancorr import CanCorr",
    )
    return Job(
        f"cancor, {way}, {n:,} x {p}",
        size,
        blocks,
        Way(call, "result.cor[:3]", setup),
        Way("cancor(x, y)", "result$cor[1:3]", "x <- as.matrix(x); y <- as.matrix(y)"),
        {"statsmodels": peer},
    )


JOBS = [
    factanal(150, 12, "classroom"),
    factanal(1000, 100, "large"),
    factanal(1000, 100, "large", "formula"),
    factanal(50_000, 100, "large"),
    factanal(5000, 1000, "huge"),
    cancor(150, 6, "classroom"),
    cancor(200_000, 50, "large"),
    cancor(200_000, 50, "large", "arrays"),
    cancor(200_000, 50, "large", "formula"),
    cancor(2_000_000, 50, "huge"),
]
