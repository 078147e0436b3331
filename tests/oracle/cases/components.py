"""Principal components, and the moments behind them."""

import numpy as np

from tests.oracle.case import Case, arguments, numeric_frame, pick


def data_and_input(rng, fewest_rows):
    """A frame, and the same way into a method in Python and in S."""
    p = int(rng.integers(1, 7))
    n = fewest_rows(p) + int(pick(rng, 6, 12, 40, 1200))
    way = pick(rng, "frame", "matrix", "dot", "terms")
    d = numeric_frame(rng, n, p, missing=0.04 if way == "terms" and n > 30 else 0)
    if way == "frame":
        return d, "d", "d"
    if way == "matrix":
        return d, "Matrix(d)", "as.matrix(d)"
    d = d.rename(columns={"a b": "a_b"})  # R's formula methods fail on a name with a space
    names = list(d)
    terms = [pick(rng, "{}", "{}", "I({}^2)", "log(abs({}) + 1)").format(name) for name in names]
    formula = "~ ." if way == "dot" else "~ " + " + ".join(terms)
    python, s = f'"{formula}", data=d', f"{formula}, data = d"
    if rng.random() < 0.3:
        python, s = python + ', subset="-(1:2)"', s + ", subset = -(1:2)"
    if rng.random() < 0.4:
        python, s = python + ", na_action=na_exclude", s + ", na.action = na.exclude"
    return d, python, s


def predictions(is_transformed):
    if is_transformed:  # R cannot predict from transformed variables
        return "fit", "fit"
    return "predict(fit, d.iloc[:, ::-1]).head(4)", "head(predict(fit, rev(d)), 4)"


def princomp(rng):
    d, python, s = data_and_input(rng, lambda p: p)
    if python.startswith("Matrix"):
        python, s = "covmat=cv", "covmat = cv"
    mixed = "log" in python or "I(" in python  # wildly unequal variances leave only noise
    options = arguments(cor=True if mixed else pick(rng, None, True, False))
    cutoff = arguments(cutoff=pick(rng, None, 0, 0.35), digits=pick(rng, None, 2, 4))
    shown = pick(
        rng,
        ("fit", "fit"),
        ("summary(fit, loadings=True)", "summary(fit, loadings = TRUE)"),
        (f"show(loadings(fit){cutoff[0]})", f"print(loadings(fit){cutoff[1]})"),
        ("fit.center; fit.scale; fit.sdev", "fit$center; fit$scale; fit$sdev"),
        predictions(mixed),
        ("show(fit.scores.head(9))", "head(fit$scores, 9)")
        if "covmat" not in s
        else ("fit", "fit"),
    )
    return Case(
        f"cv = cov_wt(d.dropna())\nfit = princomp({python}{options[0]})\n{shown[0]}",
        f"cv <- cov.wt(na.omit(d))\nfit <- princomp({s}{options[1]})\n{shown[1]}",
        {"d": d},
        deliberate="R drops the row names" if d.shape[1] == 1 and "predict" in shown[0] else "",
    )


def prcomp(rng):
    d, python, s = data_and_input(rng, lambda p: p)
    mixed = "log" in python or "I(" in python
    options = arguments(
        center=pick(rng, None, None, False),
        scale=True if mixed else pick(rng, None, True),
        tol=pick(rng, None, None, 0.3),
        rank=pick(rng, None, None, 2),
    )
    shown = pick(
        rng,
        ("fit", "fit"),
        ("summary(fit)", "summary(fit)"),
        ("fit.x.head(5)", "head(fit$x, 5)"),
        predictions(mixed),
    )
    return Case(
        f"fit = prcomp({python}{options[0]})\n{shown[0]}",
        f"fit <- prcomp({s}{options[1]})\n{shown[1]}",
        {"d": d},
        arbitrary_signs=True,
    )


def moments(rng):
    function = pick(rng, "var", "cor", "cov")
    method = None if function == "var" else pick(rng, None, "spearman", "kendall")
    # R loses the names of rank correlations that are all NA, and fails on one column of them.
    n, p = (
        (pick(rng, 12, 30), pick(rng, 2, 5)) if method else (pick(rng, 1, 2, 30), pick(rng, 1, 5))
    )
    d = numeric_frame(rng, n, p, pick(rng, 0, 0, 0.1))
    uses = [None, "all.obs", "complete", "na.or.complete"]
    use = pick(rng, *uses, None if function == "cov" and method else "pairwise")
    options = arguments(use=use, method=method)
    python, s = pick(
        rng,
        ("d", "d"),
        ("d.iloc[:, 0]", "d[, 1]") if function == "var" else ("d", "d"),
        ("d.iloc[:, 0], d.iloc[:, -1]", "d[, 1], d[, ncol(d)]"),
        ("d.iloc[:, :2], d.iloc[:, -1]", "d[seq_len(min(2, ncol(d)))], d[, ncol(d)]"),
    )
    return Case(f"show({function}({python}{options[0]}))", f"{function}({s}{options[1]})", {"d": d})


def cov_wt(rng):
    d = numeric_frame(rng, pick(rng, 6, 20), pick(rng, 1, 2, 5))
    options = arguments(
        cor=pick(rng, None, True), center=pick(rng, None, False), method=pick(rng, None, "ML")
    )
    python, s = pick(rng, ("", ""), (", wt=w", ", wt = w"))
    data = {"d": d, "w": rng.integers(1, 5, len(d))}
    return Case(f"cov_wt(d{python}{options[0]})", f"cov.wt(d{s}{options[1]})", data)


def scale(rng):
    d = numeric_frame(rng, pick(rng, 8, 12), pick(rng, 1, 2, 5), pick(rng, 0, 0.1))
    center, by = pick(rng, "True", "False", "v"), pick(rng, "True", "False", "v")
    s = f"scale(d, {center}, {by})".replace("True", "TRUE").replace("False", "FALSE")
    data = {"d": d, "v": np.arange(1.0, d.shape[1] + 1)}
    return Case(f"scale(d, {center}, {by})", s, data)


def eigen(rng):
    m = rng.normal(size=(p := pick(rng, 1, 2, 4, 7), p)).round(1)
    options = arguments(only_values=pick(rng, None, None, True))
    data = {"m": pick(rng, m + m.T, m @ m.T + np.eye(p))}
    return Case(f"eigen(m{options[0]})", f"eigen(m{options[1]})", data, arbitrary_signs=True)


GENERATORS = {
    "princomp": princomp,
    "prcomp": prcomp,
    "var, cov, cor": moments,
    "cov_wt": cov_wt,
    "scale": scale,
    "eigen": eigen,
}
