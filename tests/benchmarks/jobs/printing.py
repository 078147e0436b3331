"""Printing, summarising, counting and reading."""

import pandas as pd

from tests.benchmarks.job import Job, Way, correlated_frame

PRINTED = """
import contextlib, io
def printed(x):
    with contextlib.redirect_stdout(io.StringIO()) as console:
        show(x)
    return console.getvalue()
"""
# R's capture.output takes quadratic time, so R prints into a file.
R_PRINTED = "path <- tempfile(); printed <- function(x) { sink(path); print(x); sink() }"


def printing(name, size, draw, ours="x", theirs="x"):
    """Both sides must print the same number of characters."""
    return Job(
        name,
        size,
        lambda rng: {"x": draw(rng)},
        Way(f"printed({ours})", "len(result)", PRINTED),
        Way(f"printed({theirs})", "file.size(path)", R_PRINTED),
    )


def survey(rng, n, p):
    groups = pd.Categorical(rng.choice(["north", "south", "far east"], n))
    return correlated_frame(rng, n, p).round(3).assign(group=groups)


def reading(n, size):
    return Job(
        f"read_csv, {n:,} x 11",
        size,
        lambda rng: {"x": survey(rng, n, 10)},
        Way("read_csv(text=text)", "result.x1.sum()", "text = x.to_csv(index=False)"),
        Way(
            "read.csv(path, stringsAsFactors = TRUE)",
            "sum(result$x1)",
            "path <- tempfile(); write.csv(x, path, row.names = FALSE, quote = FALSE)",
        ),
        {
            "pandas": Way(
                "pd.read_csv(io.StringIO(text), dtype={'group': 'category'})",
                "result.x1.sum()",
                "import io; text = x.to_csv(index=False)",
            )
        },
    )


JOBS = [
    printing("show, frame, 150 x 5", "classroom", lambda rng: survey(rng, 150, 4)),
    printing("show, vector, 99,999", "large", lambda rng: rng.normal(size=99_999)),
    printing("show, matrix, 9,999 x 10", "large", lambda rng: rng.normal(size=(9_999, 10))),
    printing("show, frame, 19,999 x 5", "large", lambda rng: survey(rng, 19_999, 4)),
    printing("show, matrix, 200,000 x 50", "large", lambda rng: rng.normal(size=(200_000, 50))),
    *(
        printing(
            f"summary, frame, {n:,} x {p + 1}",
            size,
            lambda rng, n=n, p=p: survey(rng, n, p),
            "summary(x)",
            "summary(x)",
        )
        for n, p, size in [(150, 4, "classroom"), (200_000, 19, "large")]
    ),
    Job(
        "table, two factors, 1,000,000",
        "large",
        lambda rng: {name: pd.Categorical(rng.choice(list("abcdef"), 10**6)) for name in "gh"},
        Way("table(g, h)", "np.diag(result)"),
        Way("table(g, h)", "diag(result)"),
        {"pandas": Way("pd.crosstab(g, h)", "np.diag(result)")},
    ),
    reading(150, "classroom"),
    reading(100_000, "large"),
]
