"""Loops of many small fits, and the plots that no other topic times."""

from functools import partial

from tests.benchmarks.jobs.discriminants import grouped
from tests.benchmarks.jobs.tree import rows
from tests.benchmarks.kinds import Method

small = partial(Method, shape="150 x 4", size="classroom")
classes = partial(rows, n=150, p=4)
LDA = small(
    "lda",
    data=grouped(150, 4, 3),
    fit=("lda('g ~ .', d)", "lda(g ~ ., d)"),
    answer=("fit.svd[0]", "fit$svd[1]"),
)
TREE = small(
    "tree",
    data=classes,
    fit=("tree('y ~ .', d)", "tree(y ~ ., d)"),
    answer=("deviance(fit)", "deviance(fit)"),
)
RPART = small(
    "rpart",
    data=classes,
    fit=("rpart('y ~ .', d)", "rpart(y ~ ., d)"),
    answer=("fit.cptable.iloc[0, 0]", "fit$cptable[1, 1]"),
)

JOBS = [
    *(method.bootstrapped() for method in (LDA, TREE, RPART)),
    LDA.printed(),
    LDA.plotted(),
    RPART.plotted("(plot(fit), text(fit))[1]", "plot(fit); text(fit)"),
]
