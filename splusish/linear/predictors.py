"""A formula's predictors as a matrix with no intercept, for methods that centre them."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from splusish.base.columns import Floats, NumericMatrix, check_finite
from splusish.errors import SplusError
from splusish.modeling.design import Design, design_of
from splusish.modeling.frame import ModelFrame, Recipe


@dataclass(frozen=True, eq=False)
class Predictors:
    """Reads new data as the training data were read, factors and all."""

    columns: pd.Index
    design: Design
    recipe: Recipe

    def read(self, newdata: Any) -> NumericMatrix:
        """The predictors of `newdata`. NA stays NA."""
        frame = self.recipe.replay(newdata)
        matrix = NumericMatrix(self.design.matrix(frame), frame.rows, self.columns)
        check_finite(matrix, "newdata", allow_na=True)
        return matrix


def predictors_of(frame: ModelFrame) -> tuple[Floats, Predictors]:
    """The finite matrix of a frame's predictors, and the way to make another."""
    if not frame.terms.terms:
        raise SplusError("the formula leaves no predictors")
    if frame.terms.offsets or not frame.terms.intercept:
        raise SplusError("this method centres its predictors; drop the offset or the '- 1'")
    design = Design(design_of(frame).terms, intercept=False)
    values, columns = design.matrix(frame), pd.Index(design.names, dtype=object)
    check_finite(NumericMatrix(values, frame.rows, columns), "the data")
    return values, Predictors(columns, design, frame.recipe)
