"""Random calls of `tree`, its pruning and its predictions, and of the random streams.

R 4.5's tree package has two faults that the cases step round, so that its answers can be used:
it pairs unequal weights with the wrong rows when it cuts a number, and it takes a factor
to be ordered only if the column before it is.
"""

import numpy as np
import pandas as pd

from tests.oracle.case import Case, arguments, pick

LEVELS = ["north", "East", "south west", "up", "down", "b", "A", "zed"]


def _predictor(rng, n, kind):
    if kind == "number":
        return np.round(rng.normal(size=n), pick(rng, 1, 2, 3)) * pick(rng, 1, 1, 1, 100, 1e-6, 1e7)
    codes = rng.integers(0, rng.integers(2, 8), n)
    if kind == "count":
        return codes.astype(float)
    if kind == "logical":
        return codes % 2 == 0
    return pd.Categorical.from_codes(codes, LEVELS, ordered=kind == "ordered")


def _frame(rng, n, n_classes, kinds):
    columns, signal = {}, rng.normal(size=n)
    for j, kind in enumerate(kinds):
        columns[f"x{j + 1}"] = column = _predictor(rng, n, kind)
        x = rng.normal(size=8)[column.codes] if kind in ("factor", "ordered") else column * 1.0
        signal += 1.5 * rng.normal() * (x - x.mean()) / (x.std() or 1)
    if n_classes:
        cuts = np.quantile(signal, np.sort(rng.uniform(0.2, 0.8, n_classes - 1)))
        codes = rng.permutation(n_classes)[np.searchsorted(cuts, signal)]
        columns["y"] = pd.Categorical.from_codes(codes, ["no", "yes", "maybe", "never"][:n_classes])
    else:
        columns["y"] = np.round(signal, pick(rng, 0, 2, 5)) * pick(rng, 1, 1, 1, 1000, 1e-4)
    return pd.DataFrame(columns, index=pd.RangeIndex(1, n + 1))


def _data(rng, n_classes, n=None):
    kinds = ["number", "number", "number", "count", "factor", "factor", "logical"]
    return _frame(rng, n or rng.integers(60, 200), n_classes, rng.choice(kinds, rng.integers(2, 6)))


def _with_gaps(rng, data, columns):
    for name in columns:
        if data[name].dtype != bool:
            data[name] = data[name].mask(rng.random(len(data)) < 0.05)
    return data


def _controls(rng):
    mincut = pick(rng, None, None, 2, 3, 7)
    return {
        "mincut": mincut,
        "minsize": pick(rng, None, None, 2 * (mincut or 3), 15),
        "mindev": pick(rng, None, None, 0, 0.002, 0.03),
    }


def _both(*lines):
    return "\n".join(line[0] for line in lines), "\n".join(line[1] for line in lines)


def _fit(python="", s="", data="d"):
    return f'fit = tree("y ~ .", data={data}{python})', f"fit <- tree(y ~ ., data = {data}{s})"


PRINT, SUMMARY = ("fit", "fit"), ("summary(fit)", "summary(fit)")


def grown(rng):
    n_classes, controls = pick(rng, 0, 0, 2, 2, 3, 4), _controls(rng)
    if n_classes and rng.random() < 0.2:
        controls |= {"split": "gini", "mincut": 7, "minsize": None}
    data = _data(rng, n_classes, pick(rng, None, None, 9, 25))
    if rng.random() < 0.3 and len(data) > 9:
        data = _with_gaps(rng, data, data.columns)
    python, s = arguments(**controls)
    if rng.random() < 0.2:
        python, s = python + ', subset="-c(2, 5)"', s + ", subset = -c(2, 5)"
    options = arguments(
        digits=pick(rng, 2, 3, 6), pretty=pick(rng, 0, 1, 3), spaces=pick(rng, 1, 3)
    )
    kind = pick(rng, "usual", "pearson", "deviance")
    lines = [
        _fit(python, s),
        PRINT,
        SUMMARY,
        (f"show(fit{options[0]})", f"print(fit{options[1]})"),
        (f'residuals(fit, type="{kind}")', f'residuals(fit, type = "{kind}")'),
        ("fit.where", "fit$where"),
    ]
    return Case(*_both(*lines), {"d": data})


def weighted(rng):
    n = rng.integers(40, 150)
    data = _frame(rng, n, pick(rng, 0, 2, 3), ["factor"] * 3)
    weights = rng.integers(1, 5, n) * 1.0 if rng.random() < 0.5 else rng.integers(2, 24, n) / 8
    python, s = ', weights="w"', ", weights = w"
    fit = _fit(python + ", control=tree_control(1000)", s + ", control = tree.control(1000)")
    return Case(*_both(fit, PRINT, SUMMARY), {"d": data, "w": weights})


def repeated(rng):
    """Our weights against R's repeated rows."""
    n = rng.integers(60, 150)
    data = _frame(rng, n, 0, ["number", "number", "factor"])
    data["y"] += rng.normal(size=n) * data["y"].std() / 100  # exact ties would go by rounding
    python = _fit(', weights="w", mincut=20')[0]
    s = _fit(s=", mincut = 20", data="d[rep(seq_along(w), w), ]")[1]
    return Case(*_both((python, s), PRINT), {"d": data, "w": rng.integers(0, 5, n) * 1.0})


def ordered(rng):
    data = _frame(rng, rng.integers(60, 200), pick(rng, 0, 2, 3), ["number", "ordered", "ordered"])
    data.insert(1, "x0", pd.Categorical(["same"] * len(data), ordered=True))
    return Case(*_both(_fit(*arguments(**_controls(rng))), PRINT, SUMMARY), {"d": data})


def _split_in_two(rng, n_classes):
    data = _data(rng, n_classes, rng.integers(130, 220))
    new = _with_gaps(rng, data.iloc[-25:].copy(), data.columns[:-1])
    return {"d": data.iloc[:-25], "new": new.set_axis(range(1, 26))}


def predicted(rng):
    n_classes = pick(rng, 0, 2, 3)
    lines = [_fit(*arguments(**_controls(rng))), ("set_seed(7)", "set.seed(7)")]
    for kind in ("vector", "where", "tree", *["class"] * bool(n_classes)):
        lines.append((f'predict(fit, new, type="{kind}")', f'predict(fit, new, type = "{kind}")'))
    if n_classes:
        python = "show(predict(fit, new, split=True).to_numpy())"
        lines.append((python, "unname(predict(fit, new, split = TRUE))"))
        lines.append(("misclass_tree(fit, detail=True)", "misclass.tree(fit, detail = TRUE)"))
    return Case(*_both(*lines), _split_in_two(rng, n_classes))


def _tiny(data):
    is_tiny = data["y"].dtype == float and data["y"].var() * len(data) < 1
    return "R merges the prunings of a tiny response" if is_tiny else ""


def pruned(rng):
    n_classes = pick(rng, 0, 2, 3, 4)
    data, method = _split_in_two(rng, n_classes), pick(rng, "deviance", "misclass")
    python, s = arguments(method=method if n_classes else None)
    if n_classes and method == "misclass" and rng.random() < 0.4:
        data["cost"] = rng.integers(1, 6, (n_classes, n_classes)) * (1.0 - np.eye(n_classes))
        python, s = python + ", loss=cost", s + ", loss = cost"
    data["v"], eps = rng.integers(0, 9, 25) / 4, pick(rng, 0.001, 0.05)
    choices = [
        ("", ""),
        (f", newdata=new, eps={eps}", f", newdata = new, eps = {eps}"),
        (", newdata=new, nwts=v", ", newdata = new, nwts = v"),
        (", k=[0, 1, 2.5, 9]", ", k = c(0, 1, 2.5, 9)"),
    ]
    lines = [_fit(*arguments(**_controls(rng)))]
    lines += [(f"prune_tree(fit{a}{python})", f"prune.tree(fit{b}{s})") for a, b in choices]
    best = rng.integers(2, 9)
    lines += [
        (
            f"less = prune_tree(fit, best={best}{python})",
            f"less <- prune.tree(fit, best = {best}{s})",
        ),
        ("less", "less"),
        ("summary(less)", "summary(less)"),
    ]
    return Case(*_both(*lines), data, deliberate=_tiny(data["d"]))


def cross_validated(rng):
    n_classes = pick(rng, 0, 2, 3)
    python, s = arguments(K=pick(rng, None, 3, 5))
    if n_classes and rng.random() < 0.5:
        python, s = python + ", FUN=prune_misclass", s + ", FUN = prune.misclass"
    seed = rng.integers(1000)
    lines = [
        _fit(),
        (f"set_seed({seed})", f"set.seed({seed})"),
        (f"cv_tree(fit{python})", f"cv.tree(fit{s})"),
    ]
    data = _data(rng, n_classes)
    return Case(*_both(*lines), {"d": data}, deliberate=_tiny(data))


def drawn(rng):
    seed, kind = rng.integers(-(2**31) + 1, 2**31), pick(rng, "Rejection", "Rounding")
    n, replace = pick(rng, 1, 2, 10, 250, 900), pick(rng, False, True)
    size = rng.integers(1, min(n, 40) + 1)
    python, s = arguments(replace=replace)
    if rng.random() < 0.5:
        python, s = python + ", prob=p", s + ", prob = p"
    large = pick(rng, 70000, 20000000, 2000000000)
    lines = [
        (f'set_seed({seed}, sample_kind="{kind}")', f'set.seed({seed}, sample.kind = "{kind}")'),
        (f"sample({n}, {size}{python})", f"sample({n}, {size}{s})"),
        (f"sample({large}, 3)", f"sample({large}, 3)"),
        ("runif(3, -1, 5)", "runif(3, -1, 5)"),
        ("rnorm(4, [0, 10], 2)", "rnorm(4, c(0, 10), 2)"),
        ('set_seed(1, sample_kind="default")', 'set.seed(1, sample.kind = "default")'),
    ]
    return Case(*_both(*lines), {"p": rng.integers(1, pick(rng, 3, 1000), n).astype(float)})


GENERATORS = {
    "tree": grown,
    "tree, weights": weighted,
    "tree, weights as rows": repeated,
    "tree, ordered": ordered,
    "predict.tree": predicted,
    "prune.tree": pruned,
    "cv.tree": cross_validated,
    "sample": drawn,
}
