"""Principal components, and the moments behind them."""

from dataclasses import replace

from tests.benchmarks.job import Job, Way, correlated_frame
from tests.benchmarks.kinds import Method, without_r

SKLEARN = "from sklearn.decomposition import PCA; from sklearn.preprocessing import scale"


def table(n, p):
    def draw(rng):
        d = correlated_frame(rng, n, p)
        return {"d": d, "x": d.to_numpy().copy(order="C")}

    return draw


def fits(size, n, p):
    def job(name, timed, s, part, factor=""):
        return Job(
            f"{name}, {n:,} x {p:,}",
            size,
            table(n, p),
            Way(timed, f"abs(result.{part}.iloc[:5, :2].T){factor}"),
            Way(s, f"abs(result${part}[1:5, 1:2]){factor.replace('len', 'nrow')}"),
            {
                "scikit-learn": Way(
                    "PCA().fit_transform(scale(x))", "abs(result[:5, :2].T)", SKLEARN
                )
            },
        )

    yield job(
        "princomp, formula",
        'princomp("~ .", data=d, cor=True)',
        "princomp(~ ., d, cor = TRUE)",
        "scores",
    )
    yield job("princomp, frame", "princomp(d, cor=True)", "princomp(d, cor = TRUE)", "scores")
    yield job("princomp, array", "princomp(x, cor=True)", "princomp(x, cor = TRUE)", "scores")
    divisor = " * (len(d) / (len(d) - 1)) ** 0.5"
    yield job("prcomp, frame", "prcomp(d, scale=True)", "prcomp(d, scale. = TRUE)", "x", divisor)


def uses(size, n, p):
    fit, s_fit = "fit = princomp(d)", "fit <- princomp(d)"
    yield Job(
        f"predict(princomp), {n:,} x {p}",
        size,
        table(n, p),
        Way("predict(fit, d)", "abs(result.iloc[:5, 0])", fit),
        Way("predict(fit, d)", "abs(result[1:5, 1])", s_fit),
        {
            "scikit-learn": Way(
                "fit.transform(d)", "abs(result[:5, 0])", SKLEARN + "; fit = PCA().fit(d)"
            )
        },
    )
    yield Job(
        f"print(summary(princomp)), {n:,} x {p}",
        size,
        table(n, p),
        Way("show(summary(fit, loadings=True))", "fit.sdev", fit),
        Way("print(summary(fit, loadings = TRUE))", "fit$sdev", s_fit),
    )
    yield Job(
        f"cor, {n:,} x {p}",
        size,
        table(n, p),
        Way("cor(d)", "result"),
        Way("cor(d)", "result"),
        {"numpy": Way("np.corrcoef(x, rowvar=False)", "result")},
    )
    yield Job(
        f"scale, {n:,} x {p}",
        size,
        table(n, p),
        Way("scale(d)", "result.iloc[0]"),
        Way("scale(d)", "result[1, ]"),
        {"scikit-learn": Way("scale(x)", "result[0] * (1 - 1 / len(x)) ** 0.5", SKLEARN)},
    )


PRINCOMP = Method(
    "princomp",
    "150 x 4",
    "classroom",
    table(150, 4),
    ("princomp(d)", "princomp(d)"),
    ("fit.sdev.iloc[0]", "fit$sdev[1]"),
)
PRCOMP = replace(PRINCOMP, name="prcomp", fit=("prcomp(d)", "prcomp(d)"))
MANY_ROWS = replace(PRINCOMP, shape="20,000 x 20", size="large", data=table(20_000, 20))
JOBS = [
    *fits("classroom", 150, 4),
    *uses("classroom", 150, 4),
    PRINCOMP.bootstrapped(),
    PRINCOMP.plotted("screeplot(fit)"),
    PRINCOMP.plotted("biplot(fit)"),
    PRCOMP.printed("summary(fit)"),
    PRCOMP.bootstrapped(),
    next(fits("large", 200_000, 50)),
    *list(fits("large", 50_000, 50))[1:],
    *uses("large", 50_000, 50),
    MANY_ROWS.plotted("biplot(fit)"),
    without_r(next(fits("large", 2500, 2000))),
    list(fits("large", 150, 2000))[-1],
    without_r(next(fits("huge", 2_000_000, 50))),
]
