"""factanal and cancor."""

from dataclasses import replace

from tests.benchmarks.job import Job, Way, correlated_frame
from tests.benchmarks.kinds import Method, without_r

# scikit-learn stops much sooner, so uniquenesses agree only roughly. statsmodels is far slower.
FACTOR_PEERS = {
    "scikit-learn": Way(
        "FactorAnalysis(5, rotation='varimax').fit(x)",
        "(result.noise_variance_ / x.var(ddof=0))[:3]",
        "from sklearn.decomposition import FactorAnalysis",
    ),
}


def factanal(n, p, size, way="frame"):
    python = {"frame": "x, 5", "array": "a, 5", "formula": "'~ .', 5, x"}[way]
    s = "~., 5, x" if way == "formula" else "x, 5"
    return Job(
        f"factanal, {way}, {n:,} x {p}",
        size,
        lambda rng: {"x": correlated_frame(rng, n, p)},
        Way(f"factanal({python})", "result.uniquenesses.iloc[:3]", "a = np.array(x, order='C')"),
        Way(f"factanal({s})", "result$uniquenesses[1:3]"),
        FACTOR_PEERS,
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


FACTORS = Method(
    "factanal",
    "150 x 12",
    "classroom",
    lambda rng: {"d": correlated_frame(rng, 150, 12) + 2 * rng.normal(size=(150, 12))},
    ("factanal(d, 2)", "factanal(d, 2)"),
    ("fit.uniquenesses.iloc[0]", "fit$uniquenesses[1]"),
    tolerance=1e-4,
)
SCORED = replace(
    FACTORS, fit=("factanal(d, 2, scores='regression')", "factanal(d, 2, scores = 'regression')")
)
MANY_SCORED = replace(
    SCORED,
    shape="50,000 x 20",
    size="large",
    data=lambda rng: {"d": correlated_frame(rng, 50_000, 20)},
)
PAIRS = replace(
    FACTORS,
    name="cancor",
    fit=("cancor(d.iloc[:, :6], d.iloc[:, 6:])", "cancor(d[1:6], d[7:12])"),
    answer=("fit.cor.iloc[0]", "fit$cor[1]"),
)
MANY_PAIRS = replace(
    MANY_SCORED, name="cancor", fit=("cancor('cbind(x1, x2, x3) ~ .', data=d)", None)
)
JOBS = [
    FACTORS.printed(),
    FACTORS.printed("summary(fit)", in_s="fit"),
    FACTORS.bootstrapped(),
    SCORED.plotted("biplot(fit)", "biplot(fit$scores, fit$loadings)"),
    MANY_SCORED.predicted(
        "result.iloc[0]",
        (
            "scale(d) %*% solve(fit$correlation, fit$loadings)",
            "result[1, ]",
        ),
    ),
    factanal(1000, 100, "large"),
    factanal(1000, 100, "large", "formula"),
    factanal(20_000, 100, "large", "array"),
    without_r(factanal(5000, 1000, "huge")),
    PAIRS.printed("summary(fit)", in_s="fit"),
    PAIRS.plotted(in_s="plot(as.matrix(d[1:6]) %*% fit$xcoef[, 1:2])"),
    PAIRS.bootstrapped(),
    MANY_PAIRS.predicted(""),
    cancor(150, 6, "classroom"),
    cancor(200_000, 50, "large"),
    cancor(20_000, 50, "large", "arrays"),
    cancor(20_000, 50, "large", "formula"),
    without_r(cancor(2_000_000, 50, "huge")),
]
