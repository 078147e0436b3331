"""Linear models and the methods that rest on them."""

from dataclasses import replace

import numpy as np
import pandas as pd

from tests.benchmarks.job import Job, Way, correlated_frame
from tests.benchmarks.kinds import Method, without_r

FIRST_SLOPE = "result.coef().iloc[1]"
PEERS = {
    "scikit-learn": Way(
        "LinearRegression().fit(x, y)",
        "result.coef_[0]",
        "from sklearn.linear_model import LinearRegression; x, y = d.drop(columns='y'), d.y",
    ),
    "statsmodels": Way(
        "sm.OLS(y, sm.add_constant(x)).fit()",
        "result.params.iloc[1]",
        "import statsmodels.api as sm; x, y = d.drop(columns='y'), d.y",
    ),
}
SKLEARN = {"scikit-learn": PEERS["scikit-learn"]}  # the faster of the two on large data


def regression(n, p, change=lambda d, rng: d):
    def data(rng):
        d = correlated_frame(rng, n, p)
        return {"d": change(d.assign(y=d.x1 - d.x2 + rng.normal(size=n)), rng)}

    return data


def nearly_aliased(d, rng):
    return d.assign(x50=d.x48 + d.x49 + 1e-4 * rng.normal(size=len(d)))


def with_gaps(d, rng):
    return d.assign(x3=d.x3.mask(rng.random(len(d)) < 0.3))


def groups(n, levels):
    def data(rng):
        g = rng.choice([f"g{level:03}" for level in range(levels)], n).astype(object)
        numbers = {name: rng.normal(size=n) for name in ("x", "y", "z")}
        return {"d": pd.DataFrame({**numbers, "g": g, "h": rng.choice(list("abc"), n).tolist()})}

    return data


def survey(rng):
    cards = np.indices((3, 3, 2)).reshape(3, -1).T
    d = pd.DataFrame(np.tile(cards, (300, 1)), columns=list("abc")).astype(str)
    d["id"] = np.repeat(np.arange(300.0), len(cards))
    return {"d": d.assign(y=rng.normal(size=len(d)))}


def fit(shape, size, data, peers=PEERS):
    ours, r = Way("lm('y ~ .', d)", FIRST_SLOPE), Way("lm(y ~ ., d)", "coef(result)[2]")
    return Job(f"lm, formula, {shape}", size, data, ours, r, peers)


def formula_peer(timed, answer):
    setup = "import statsmodels.api as sm, statsmodels.formula.api as smf"
    return {"statsmodels": Way(timed, answer, setup)}


LINE = Method(
    "lm",
    "150 x 4",
    "classroom",
    regression(150, 4),
    ("lm('y ~ .', d)", "lm(y ~ ., d)"),
    ("fit.coef().iloc[1]", "coef(fit)[2]"),
)
ANALYSIS = Method(
    "aov",
    "150 rows",
    "classroom",
    groups(150, 4),
    ("aov('y ~ g * h', d)", "aov(y ~ g * h, d)"),
    ("deviance(fit)", "deviance(fit)"),
)
SEVERAL = replace(
    ANALYSIS,
    name="manova",
    fit=("manova('cbind(x, y, z) ~ g', d)", "manova(cbind(x, y, z) ~ g, d)"),
    answer=("fit.coef().iloc[1]", "coef(fit)[2, ]"),
)
MANY_LEVELS = replace(
    LINE,
    shape="20,000 rows, text of 200 levels",
    size="large",
    data=groups(20_000, 200),
    fit=("lm('y ~ x + g', d)", "lm(y ~ x + g, d)"),
)
WITHOUT_AN_ORIGINAL = [
    replace(LINE, name="pcr", fit=("pcr('y ~ .', data=d)", None), answer=("", None)),
    replace(
        LINE,
        name="path_analysis",
        fit=("path_analysis(['y ~ x1 + x2 + x3', 'x3 ~ x1 + x4'], d)", None),
        answer=("", None),
    ),
    replace(ANALYSIS, name="conjoint", fit=("conjoint('y ~ g + h', d)", None), answer=("", None)),
]
JOBS = [
    LINE.printed("anova(fit)"),
    LINE.plotted("plot(fit, which=1)"),
    LINE.bootstrapped(),
    ANALYSIS.printed("summary(fit)"),
    SEVERAL.printed("summary(fit)"),
    MANY_LEVELS.predicted("result.iloc[:3]", ("predict(fit, d)", "result[1:3]")),
    *(method.printed("summary(fit)") for method in WITHOUT_AN_ORIGINAL),
    *(method.plotted() for method in WITHOUT_AN_ORIGINAL),
    *(method.predicted("") for method in WITHOUT_AN_ORIGINAL if method.name != "path_analysis"),
    fit("150 x 4", "classroom", regression(150, 4)),
    fit("200,000 x 50", "large", regression(200_000, 50)),
    without_r(
        fit(
            "200,000 x 50, nearly aliased",
            "large",
            regression(200_000, 50, nearly_aliased),
            SKLEARN,
        )
    ),
    fit("50,000 x 50, 30% of rows incomplete", "large", regression(50_000, 50, with_gaps), {}),
    without_r(fit("2,500 x 2,000", "large", regression(2_500, 2_000), SKLEARN)),
    without_r(fit("2,000,000 x 50", "huge", regression(2_000_000, 50), SKLEARN)),
    Job(
        "lm, summary printed, 150 rows with factors",
        "classroom",
        groups(150, 4),
        Way("repr(s := summary(lm('y ~ x * g + h', d))) and s", "result.sigma"),
        Way("{capture.output(print(s <- summary(lm(y ~ x * g + h, d)))); s}", "result$sigma"),
        formula_peer(
            "str((s := smf.ols('y ~ x * g + h', d).fit()).summary()) and s", "result.scale**0.5"
        ),
    ),
    Job(
        "lm, 20,000 rows, text of 200 levels",
        "large",
        groups(20_000, 200),
        Way("lm('y ~ x + g', d)", FIRST_SLOPE),
        Way("lm(y ~ x + g, d)", "coef(result)[2]"),
        formula_peer("smf.ols('y ~ x + g', d).fit()", "result.params['x']"),
    ),
    Job(
        "predict of lm, 1,000,000 x 10",
        "large",
        regression(1_000_000, 10),
        Way("predict(m, d)", "result.iloc[:3]", "m = lm('y ~ .', d)"),
        Way("predict(m, d)", "result[1:3]", "m <- lm(y ~ ., d)"),
        {
            "scikit-learn": Way(
                "m.predict(x)",
                "result[:3]",
                PEERS["scikit-learn"].setup + "; m = LinearRegression().fit(x, y)",
            )
        },
    ),
    Job(
        "aov and summary, 50,000 rows, 10 x 3 levels",
        "large",
        groups(50_000, 10),
        Way("summary(aov('y ~ g * h', d))", "result[0].iloc[2, 3]"),
        Way("summary(aov(y ~ g * h, d))", "result[[1]][3, 4]"),
    ),
    Job(
        "manova and summary, 50,000 rows, 10 levels",
        "large",
        groups(50_000, 10),
        Way("summary(manova('cbind(x, y, z) ~ g', d))", "result.stats.iloc[0, 1]"),
        Way("summary(manova(cbind(x, y, z) ~ g, d))", "result$stats[1, 2]"),
    ),
    Job(
        "conjoint, 300 respondents x 18 profiles",
        "large",
        survey,
        Way("conjoint('y ~ a + b + c', d, by='id')", "result.r_squared.iloc[:3]"),
        Way(
            "sapply(split(d, d$id), function(own) summary(lm(y ~ a + b + c, own))$r.squared)",
            "result[1:3]",
        ),
    ),
]
