"""S scripts, read, translated and run."""

from tests.benchmarks.job import Job, Way

WRITTEN = """
import pathlib, tempfile
folder = tempfile.TemporaryDirectory()
path = pathlib.Path(folder.name, "job.R")
path.write_text(script)
"""
R_WRITTEN = "path <- tempfile(); writeLines(script, path)"


def script(name, size, text):
    """The script leaves its result in `answer`."""
    return Job(
        f"source, {name}",
        size,
        lambda rng: {"script": text},
        Way("source(path)", "result.answer", WRITTEN),
        Way("source(path, local = new.env())", "result$value", R_WRITTEN),
    )


def filling(n):
    return f"x <- numeric({n})\nfor (i in 2:{n}) x[i] <- x[i - 1] / 2 + i\nanswer <- sum(x)"


GROWING = "x <- NULL\nfor (i in 1:100000) x[i] <- i^2\nanswer <- sum(x)"
WORKSHEET = """
fit <- princomp(USJudgeRatings[, -1], cor = TRUE)
kind <- cutree(hclust(dist(fit$scores[, 1:2])), 3)
answer <- sum(fit$sdev[1:2]) + sum(kind == 1)
"""
FITS = """
set.seed(1)
x <- matrix(rnorm(50000 * 10), ncol = 10) %*% diag(10:1)
scores <- data.frame(princomp(x)$scores[, 1:5], y = x[, 1] + x[, 2] > 0)
answer <- nrow(rpart(factor(y) ~ ., scores)$frame) + sum(abs(scores[1, 1:5]))
"""

JOBS = [
    script("a worksheet of three lines", "classroom", WORKSHEET),
    script("princomp and rpart, 50,000 x 10", "large", FITS),
    script("a loop that fills 100,000", "large", filling(100_000)),
    script("a loop that grows 100,000", "large", GROWING),
    script("a loop that fills 1,000,000", "huge", filling(1_000_000)),
]
