"""S's functions that take something from a linear model."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from splusish.arguments import checked, flag, number
from splusish.base.columns import Floats
from splusish.caller import user_frame
from splusish.console.layout import current_layout
from splusish.console.numbers import format_number
from splusish.errors import ArgumentError, SplusError
from splusish.linear.influence import influence_of
from splusish.linear.lm import LinearModel, linear_model
from splusish.modeling.call import call_of
from splusish.modeling.design import design_of
from splusish.modeling.evaluation import Evaluator
from splusish.modeling.formulas import Formula, as_formula, is_formula
from splusish.modeling.frame import model_frame
from splusish.modeling.missing import as_names
from splusish.modeling.naming import name_by_value
from splusish.modeling.terms import expanded, terms_of
from splusish.syntax.nodes import Name
from splusish.values import Array, Matrix, SList, Vector
from splusish.values.display import attribute_report, list_report
from splusish.values.printable import Printable, Report


class DesignMatrix(Matrix):
    """A design matrix. Its `attrs` hold the term of each column, and each factor's contrasts."""

    def report(self, digits: int | None = None, **options: Any) -> Report:  # type: ignore[override]
        yield from super().report(digits, **options)
        yield from attribute_report("assign", self.attrs["assign"])
        if self.attrs["contrasts"]:
            yield (tag := current_layout().attribute_tag.format("contrasts"))
            yield from list_report(SList(self.attrs["contrasts"]), tag.rstrip(":"))


@checked
def model_matrix(
    object: Any, data: Any = None, contrasts_arg: Mapping[str, Any] | None = None
) -> Matrix:
    """The design matrix of a formula or of a linear model.

    Parameters
    ----------
    object : a formula, or a fit
    data : the table that holds the variables; for a fit, new data
    contrasts_arg : for a formula, as `contrasts` in `lm`

    Examples
    --------
    >>> model_matrix("~ g + x", {"g": ["a", "b"], "x": [3, 4]}).columns.tolist()
    ['(Intercept)', 'gb', 'x']
    """
    if is_formula(object):
        frame = model_frame(object, data)
        design = design_of(frame, contrasts_arg)
    elif contrasts_arg is not None:
        raise ArgumentError("a fit has its contrasts already; give contrasts_arg with a formula")
    else:
        fit = linear_model(object, "model_matrix")
        frame, design = fit._frame if data is None else fit._frame.replay(data), fit._design
    matrix = DesignMatrix(design.matrix(frame), as_names(frame.rows), design.names, copy=False)
    parts = sorted((part for term in design.terms for part in term), key=lambda part: part.place)
    kinds = {
        frame.terms.names[part.place]: _shown(part, frame.variable(part.place).as_factor().levels)
        for part in parts
        if part.coding
    }
    matrix.attrs.update(assign=design.assign.tolist(), contrasts=kinds)
    return matrix


def _shown(part: Any, levels: Any) -> Any:
    """A factor's contrasts as they were given; but of a function, the matrix that it made."""
    if not callable(part.contrasts):
        return part.contrasts
    return Matrix(part.coding.matrix, index=levels, columns=part.coding.names)


@dataclass(frozen=True, repr=False)
class ModelTerms(Formula):
    """A formula with S's attributes for `attr` to read."""

    def s_attributes(self) -> dict[str, Any]:
        """`factors` has a row for each variable: 1 in a term that codes it by contrasts, else 2."""
        terms = terms_of(self, None)
        codes = np.zeros((len(terms.labels), len(terms.terms)), dtype=np.int64)
        for column, term in enumerate(terms.terms):
            for place in term:
                margin = {*term} - {place}
                is_spanned = not margin or any(map(margin.issubset, terms.terms[:column]))
                codes[place, column] = 1 if is_spanned else 2
        return {
            "factors": Matrix(codes, index=terms.labels, columns=terms.term_labels),
            "term.labels": Array(np.array(terms.term_labels, dtype=object)),
            "order": Array(np.array([*map(len, terms.terms)], dtype=np.int64)),
            "intercept": int(terms.intercept),
            "response": int(terms.has_response),
        }

    def report(self, digits: int | None = None) -> Iterator[Any]:
        yield from super().report(digits)
        for name, value in self.s_attributes().items():
            yield from attribute_report(name, value)


@checked
def terms(x: Any, data: Any = None, *, keep_order: bool = False) -> ModelTerms:
    """The terms of a formula or of a fit. `data` says what a `.` in a formula stands for.

    With `keep_order`, a model fitted to them takes them as written, and not main effects first.

    Examples
    --------
    >>> from splusish import attr
    >>> attr(terms("y ~ a * b"), "term.labels")
    [1] "a"   "b"   "a:b"
    """
    if is_formula(x):
        model = (
            expanded(as_formula(x), Evaluator(data).names) if data is not None else as_formula(x)
        )
    elif data is not None:
        raise ArgumentError("a fit has its terms already; give data with a formula")
    else:
        model = call_of(x, "terms").formula()
    terms_of(model, None)  # so that a faulty formula is refused now
    return ModelTerms(
        model.source, model.scopes, flag(keep_order, "keep_order") or model.keeps_order
    )


@checked
def vcov(object: Any) -> Matrix:
    """The covariance matrix of the coefficients of a linear model.

    Examples
    --------
    >>> from splusish import lm
    >>> vcov(lm("y ~ 1", {"y": [1, 2, 3, 6]}))
                (Intercept)
    (Intercept)    1.166667
    """
    return linear_model(object, "vcov").vcov()


@checked
def hatvalues(model: Any) -> Vector:
    """The leverage of each row of a linear model: the weight of its response in its own fit.

    Examples
    --------
    >>> from splusish import lm
    >>> hatvalues(lm("y ~ x", {"y": [1, 3, 2], "x": [1, 2, 3]})).round(2).tolist()
    [0.83, 0.33, 0.83]
    """
    fit = linear_model(model, "hatvalues")
    return _by_row(fit, influence_of(fit).leverage, fill=0.0)


@checked
def rstandard(model: Any) -> Vector:
    """The residuals of a linear model, each over its standard error.

    Examples
    --------
    >>> from splusish import lm
    >>> rstandard(lm("y ~ 1", {"y": [1, 2, 6]})).round(2).tolist()
    [-0.93, -0.46, 1.39]
    """
    fit = linear_model(model, "rstandard")
    return _by_row(fit, influence_of(fit).standardized)


@checked
def rstudent(model: Any) -> Vector:
    """Like `rstandard`, but each standard error comes from the fit without that row.

    Examples
    --------
    >>> from splusish import lm
    >>> rstudent(lm("y ~ 1", {"y": [1, 2, 6]})).round(2).tolist()
    [-0.87, -0.35, 5.2]
    """
    fit = linear_model(model, "rstudent")
    return _by_row(fit, influence_of(fit).studentized)


@checked
def cooks_distance(model: Any) -> Vector:
    """How far the fit of a linear model moves when each row is left out.

    Examples
    --------
    >>> from splusish import lm
    >>> cooks_distance(lm("y ~ 1", {"y": [1, 2, 6]})).round(2).tolist()
    [0.43, 0.11, 0.96]
    """
    fit = linear_model(model, "cooks_distance")
    return _by_row(fit, influence_of(fit).cooks_distance)


class LogLikelihood(Printable, float):
    """A maximised log likelihood, with the numbers of parameters and of observations."""

    df: int
    nobs: int

    def __new__(cls, value: float, df: int = 0, nobs: int = 0) -> Self:
        self = super().__new__(cls, value)
        self.df, self.nobs = df, nobs
        return self

    def s_attributes(self) -> dict[str, Any]:
        """What `attr` can read."""
        return {"nobs": self.nobs, "df": self.df, "class": "logLik"}

    def report(self, digits: int | None = None) -> Report:
        yield f"'log Lik.' {format_number(float(self), digits)} (df={self.df})"


@checked
def logLik(object: Any, REML: bool = False) -> LogLikelihood:
    """The log likelihood of a linear model; if `REML`, that of its residuals.

    Examples
    --------
    >>> from splusish import lm
    >>> from splusish.datasets import cars
    >>> logLik(lm("dist ~ speed", data=cars))
    'log Lik.' -206.5784 (df=3)
    """
    fit, is_restricted = linear_model(object, "logLik"), flag(REML, "REML")
    fit._refuse_several_responses("a likelihood")
    weights, squares = fit._frame.weights, fit.deviance()
    count = fit.df_residual if is_restricted else fit._count
    if squares == 0:
        return LogLikelihood(math.inf, fit.rank + 1, count)
    log_weights = 0.0 if weights is None else np.log(weights[weights > 0]).sum()
    value = (log_weights - count * (math.log(2 * math.pi * squares / count) + 1)) / 2
    if is_restricted:
        value -= np.log(np.abs(fit._solution.triangle.diagonal())).sum()
    return LogLikelihood(float(value), fit.rank + 1, count)


@checked
def AIC(object: Any, *others: Any, k: float = 2) -> Any:
    """Akaike's criterion for a linear model: -2 log likelihood, plus `k` for each parameter.

    Several fits give a data frame, with the number of parameters of each.

    Examples
    --------
    >>> from splusish import lm
    >>> from splusish.datasets import cars
    >>> round(AIC(lm("dist ~ speed", data=cars)), 2)
    419.16
    """
    k = number(k, "k", 0)
    return _criteria("AIC", [object, *others], lambda count: k)


@checked
def BIC(object: Any, *others: Any) -> Any:
    """Schwarz's criterion: `AIC`, with the logarithm of the number of observations for `k`.

    Examples
    --------
    >>> from splusish import lm
    >>> from splusish.datasets import cars
    >>> round(BIC(lm("dist ~ speed", data=cars)), 2)
    424.89
    """
    return _criteria("BIC", [object, *others], math.log)


def _criteria(name: str, objects: list[Any], penalty: Callable[[int], float]) -> Any:
    fits = [x if isinstance(x, LogLikelihood) else logLik(linear_model(x, name)) for x in objects]
    if len({fit.nobs for fit in fits}) > 1:
        raise SplusError(
            f"the fits have different numbers of rows, so their {name}s do not compare"
        )
    df = np.array([fit.df for fit in fits])
    values = df * penalty(fits[0].nobs) - 2 * np.array(fits)
    if len(fits) == 1:
        return float(values[0])
    names = [name_by_value(fit, user_frame()) for fit in objects]
    rows = [each.name if isinstance(each, Name) else at for at, each in enumerate(names, 1)]
    return pd.DataFrame({"df": df, name: values}, index=rows)


def _by_row(fit: LinearModel, values: Floats, fill: float = np.nan) -> Vector:
    """A measure for each row but those of weight zero, which S leaves out."""
    padded, rows = fit._frame.omitted.pad(values, fill)
    measures = Vector(padded, index=as_names(rows))
    if fit._frame.weights is None:
        return measures
    return measures[fit._frame.omitted.pad(fit._frame.weights)[0] != 0]
