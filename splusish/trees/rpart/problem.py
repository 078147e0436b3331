"""Everything that an rpart fit is grown from, kept so that its folds can be grown again."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from splusish.modeling.frame import ModelFrame, Recipe
from splusish.modeling.missing import Omitted
from splusish.trees.nodes import Flags
from splusish.trees.predictors import Floats, Predictors
from splusish.trees.rpart.complexity import Folds, held_out_rows, subtrees, typical_prices
from splusish.trees.rpart.control import draw_folds
from splusish.trees.rpart.driver import Grower, Grown
from splusish.trees.rpart.methods import Method
from splusish.trees.rpart.state import Rules
from splusish.values import SList


@dataclass(frozen=True, eq=False)
class Problem:
    frame: ModelFrame | None
    recipe: Recipe
    omitted: Omitted
    response_name: str
    predictors: Predictors
    method: Method
    cost: Floats
    control: SList
    kept: frozenset[str]  # the optional components that were asked for

    def solve(self) -> tuple[Grown, Floats]:
        """The tree, and its complexity table in units of risk."""
        grower = self._grower()
        held_out = self._held_out(self.control.xval)
        tree, *others = grower.grow([None, *held_out])
        table = subtrees(tree.nodes, self.control.cp * tree.nodes["risk"][0])
        if held_out:
            prices = typical_prices(table[:, 0], first=10 * table[0, 0])
            if len(table) == 1:  # however little its best split saves, this tree has none
                prices[0] = np.inf
            errors = Folds(self.method, others, held_out, prices).errors()
            table = np.column_stack([table, *errors])
        return tree, table

    def folds(self, xval: Any, prices: Floats) -> Folds:
        """New folds, pruned at these falling prices."""
        held_out = self._held_out(xval)
        return Folds(self.method, self._grower().grow(held_out), held_out, prices)

    def _held_out(self, xval: Any) -> list[Flags]:
        weight = self.method.response.weight
        dropped = self.omitted.dropped
        folds = draw_folds(xval, len(weight), np.flatnonzero([] if dropped is None else dropped))
        return [] if folds is None or len(weight) == 1 else held_out_rows(folds, weight)

    def _grower(self) -> Grower:
        control, n_others = self.control, len(self.cost) - 1
        rules = Rules(
            price=control.cp,
            minsplit=control.minsplit,
            minbucket=max(control.minbucket, 1),
            maxdepth=control.maxdepth,
            maxcompete=min(control.maxcompete, n_others),
            maxsurrogate=min(control.maxsurrogate, n_others),
            usesurrogate=control.usesurrogate,
            surrogatestyle=control.surrogatestyle,
            finds_majority=control.maxsurrogate > 0,
            is_fold=False,
        )
        return Grower(self.predictors, self.method.response, self.cost, rules)
