"""What every method shares: formulas, model frames, design matrices, calls and results."""

from splusish.modeling.call import formula
from splusish.modeling.contrasts import contr_helmert, contr_poly, contr_sum, contr_treatment
from splusish.modeling.counts import xtabs
from splusish.modeling.formulas import Formula, as_formula
from splusish.modeling.missing import na_exclude, na_fail, na_omit, na_pass

__all__ = [
    "Formula",
    "as_formula",
    "contr_helmert",
    "contr_poly",
    "contr_sum",
    "contr_treatment",
    "formula",
    "na_exclude",
    "na_fail",
    "na_omit",
    "na_pass",
    "xtabs",
]
