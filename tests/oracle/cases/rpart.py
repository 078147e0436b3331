"""Random calls of rpart and of the functions that take its fits."""

import numpy as np
import pandas as pd

from tests.oracle.case import AWKWARD_NAMES, Case, arguments, pick

LEVELS = ["a", "B", "c d", "east", "F/g", "high", "Iowa", "june", "k9"]


def draw_data(rng, kind):
    """Numbers (tied or not), factors and ordered factors, with gaps; and a response `y`."""
    n, gaps = int(rng.integers(40, 220)), pick(rng, 0, 0, 0.05, 0.25)
    signal, columns = rng.normal(size=n), {}
    names = [f"x{j + 1}" for j in range(9)] if rng.random() < 0.7 else AWKWARD_NAMES
    for name in rng.permutation(names)[: rng.integers(1, 7)].tolist():
        is_missing = rng.random(n) < gaps * rng.integers(2)
        if rng.random() < 0.35:
            size = int(rng.integers(2, 8))
            codes = rng.integers(size, size=n)
            signal += 1.5 * rng.normal(size=size)[codes]
            levels = rng.permutation(LEVELS)[: size + pick(rng, 0, 0, 1)].tolist()
            codes[is_missing] = -1
            columns[name] = pd.Categorical.from_codes(codes, levels, ordered=rng.random() < 0.3)
        else:
            x = np.round(rng.normal(size=n) * 3, pick(rng, 0, 1, 2, 4))
            signal += pick(rng, x / 2, np.abs(x), x > 1) * pick(rng, -1, 1)
            columns[name] = np.where(is_missing, np.nan, x * pick(rng, 1, 1, 1, 1e-6, 1e7))
    signal = (signal - signal.mean()) / signal.std()
    if kind == "class":
        size = pick(rng, 2, 2, 3, 4, 6)
        codes = pd.qcut(signal, size, labels=False)
        y = pd.Categorical.from_codes(codes, rng.permutation(LEVELS)[:size].tolist())
    elif kind == "poisson":
        y = rng.poisson(3 * np.exp(signal)).astype(float)
    else:
        y = (signal + pick(rng, 0, 5)) * pick(rng, 1, 1, 100, 1e-5, 1e8)
    frame = pd.DataFrame({**columns, "y": y}, index=pd.RangeIndex(1, n + 1))
    frame.loc[rng.random(n) < gaps / 5, "y"] = np.nan
    return frame


def draw_parms(rng, kind, frame):
    parms = {}
    if kind == "poisson" and rng.random() < 0.4:
        parms["shrink"] = pick(rng, 0.5, 3, 10)
    if kind == "class":
        size = len(frame.y.cat.categories)
        if rng.random() < 0.3:
            parms["split"] = "information"
        if rng.random() < 0.25:
            parms["prior"] = rng.multinomial(2**20, rng.dirichlet(np.full(size, 9))) / 2**20
        if rng.random() < 0.25:
            parms["loss"] = rng.integers(1, 5, (size, size)) * (1 - np.eye(size))
    return parms


def draw_fit(rng, kind, folds=True, **fixed):
    """The statements that make `fit`, in Python and in S, and the variables that they use."""
    frame = draw_data(rng, kind)
    n, data, response = len(frame), {"d": frame}, "y"
    options = {
        "method": "poisson" if kind == "poisson" else None,
        "minsplit": pick(rng, None, None, 10, 30),
        "minbucket": pick(rng, None, None, None, 4, 9),
        "cp": pick(rng, None, None, 0.001, 0.02, 0.005),
        "maxcompete": pick(rng, None, None, 0, 2),  # with 1, R loses the runner-up
        "maxsurrogate": pick(rng, None, None, None, 0, 1),
        "usesurrogate": pick(rng, None, None, None, 0, 1),
        "surrogatestyle": pick(rng, None, None, 1),
        "maxdepth": pick(rng, None, None, None, 1, 3),
        "xval": pick(rng, None, None, 0, 3),
    }
    extra = {
        "weights": pick(rng, None, None, rng.integers(1, 4, n) * 1.0, rng.uniform(0.5, 2, n)),
        "subset": pick(rng, None, None, None, rng.random(n) < 0.8),
        "parms": draw_parms(rng, kind, frame) or None,
        "cost": rng.uniform(0.5, 2, frame.shape[1] - 1) if rng.random() < 0.25 else None,
    }
    for name, value in fixed.items():
        (options if name in options else extra)[name] = value
    # R's cross-validated errors are wrong in these two cases: see docs/differences.md.
    loss = (extra["parms"] or {}).get("loss", np.zeros(1))
    if not folds or options["usesurrogate"] is not None or (loss != loss.T).any():
        options["xval"] = 0
    # With fractional weights, R's information overlooks splits that leave a side pure.
    if "split" in (extra["parms"] or {}) and extra["weights"] is not None:
        extra["weights"] = np.ceil(extra["weights"])
    if kind == "poisson" and rng.random() < 0.5:
        data["span"], response, options["method"] = rng.uniform(0.5, 3, n), "cbind(span, y)", None
    python, s = arguments(**options)
    for name, value in extra.items():
        if value is not None:
            data[f"my{name}"] = value
            python, s = f"{python}, {name}=my{name}", f"{s}, {name} = my{name}"
    if rng.random() < 0.1:
        python, s = f"{python}, na_action=na_exclude", f"{s}, na.action = na.exclude"
    seed = rng.integers(1000)
    return (
        f'set_seed({seed})\nfit = rpart("{response} ~ .", data=d{python})',
        f"set.seed({seed})\nfit <- rpart({response} ~ ., data = d{s})",
        data,
    )


def case_of(fit, *statements):
    """A case in which each of the `statements`, a pair of Python and S, follows the fit."""
    python, s = zip(fit[:2], *statements, strict=True)
    return Case("\n".join(python), "\n".join(s), fit[2])


def summarized(kind):
    def generate(rng):
        cp = pick(rng, "", "", ", cp=0.04")
        return case_of(draw_fit(rng, kind), ("fit", "fit"), (f"summary(fit{cp})",) * 2)

    return generate


def any_kind(rng):
    return pick(rng, "class", "anova", "poisson")


def predictions(rng):
    kind = any_kind(rng)
    fit = draw_fit(rng, kind, folds=False)
    types = ["vector", "matrix", *(["prob", "class"] if kind == "class" else [])]
    python, s = arguments(type=pick(rng, None, *types))
    new = fit[2]["d"].head(25).apply(lambda column: column.sample(frac=1, random_state=rng).values)
    fit[2]["new"] = new.astype(fit[2]["d"].dtypes.to_dict())
    return case_of(
        fit,
        (f"predict(fit{python})", f"predict(fit{s})"),
        (f"predict(fit, new{python})", f"predict(fit, new{s})"),
        ("show(residuals(fit).to_numpy())", "unname(residuals(fit))"),
    )


def prunings(rng):
    cp = pick(rng, 0.015, 0.03, 0.07)
    return case_of(
        draw_fit(rng, any_kind(rng)),
        ("printcp(fit)", "printcp(fit)"),
        (f"summary(prune(fit, cp={cp}))",) * 2,
        ("snip_rpart(fit, 1)", "snip.rpart(fit, 1)"),
        ("show(fit, minlength=1, spaces=1)", "print(fit, minlength = 1, spaces = 1)"),
    )


def components(rng):
    names = ["splits", "csplit", "where", "variable.importance"]
    return case_of(
        draw_fit(rng, any_kind(rng), folds=False),
        ("show(fit.frame.iloc[:, :8])", "fit$frame[, 1:8]"),
        *((f"show(fit.{name.replace('.', '_')})", f"fit${name}") for name in names),
    )


def cross_predictions(rng):
    # R 4.5's xpred.rpart corrupts its memory for any method but "anova", ignores costs, and
    # without surrogates does not route rows as its own cross-validation does.
    return case_of(
        draw_fit(rng, "anova", folds=False, cost=None, maxsurrogate=None),
        ("xpred_rpart(fit, 4)", "xpred.rpart(fit, 4)"),
    )


GENERATORS = {
    "rpart class": summarized("class"),
    "rpart anova": summarized("anova"),
    "rpart poisson": summarized("poisson"),
    "predict.rpart": predictions,
    "prune.rpart": prunings,
    "rpart components": components,
    "xpred.rpart": cross_predictions,
}
