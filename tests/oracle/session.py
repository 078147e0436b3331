"""A running R that evaluates S and takes Python values."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

END = "\x04"
PRELUDE = r"""
invisible(icuSetCollate(locale = "en_US"))
options(warn = -1)
.defaults <- options()[c("digits", "width", "scipen", "max.print", "contrasts", "na.action",
                         "show.signif.stars")]
.reset <- function() {
  rm(list = ls(globalenv()), envir = globalenv())
  options(.defaults)
  RNGkind("default", "default", "default")
}
.run <- function(file, seconds) {
  setTimeLimit(elapsed = seconds, transient = TRUE)
  failure <- tryCatch({ source(file, print.eval = TRUE, encoding = "UTF-8"); "" },
                      error = function(e) paste("Error:", gsub("\n", " ", conditionMessage(e))))
  setTimeLimit()
  cat("\004", failure, "\n", sep = "")
  flush(stdout())
}
"""


class RError(Exception):
    """R stopped with an error, or died."""


class RSession:
    def __init__(self, packages=()):
        self._packages = packages
        self._folder = tempfile.TemporaryDirectory()
        self._start()

    def _start(self):
        self.process = subprocess.Popen(
            ["R", "--vanilla", "--no-echo"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name,
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            encoding="utf-8",
            errors="replace",
        )
        self.process.stdin.write(PRELUDE)
        self.run("\n".join(f"library({package})" for package in self._packages))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.communicate()
        self._folder.cleanup()

    def run(self, code: str, seconds: float = 600) -> str:
        """What R prints for `code`."""
        Path(self._folder.name, "code.R").write_text(code + "\n", encoding="utf-8")
        self.process.stdin.write(f'.run("code.R", {seconds})\n')
        self.process.stdin.flush()
        printed = []
        while line := self.process.stdout.readline():
            text, ended, failure = line.partition(END)
            printed.append(text)
            if ended and failure.strip():
                raise RError(failure.strip())
            if ended:
                return "".join(printed)
        self._start()
        raise RError("R died")

    def assign(self, values: dict) -> None:
        """Bind each value to its name in R. Long columns travel as binary files."""
        files: list[Path] = []

        def numbers(values: np.ndarray) -> str:
            if len(values) < 1000:
                return s_numbers(values)
            files.append(Path(self._folder.name, f"column{len(files)}"))
            values.astype(float).tofile(files[-1])
            read = f'readBin("{files[-1].name}", "double", {len(values)})'
            mode = {"f": "double", "b": "logical"}.get(values.dtype.kind, "integer")
            return f"(function(v) as.{mode}(replace(v, is.nan(v), NA)))({read})"

        self.run("\n".join(f"{name} <- {to_s(value, numbers)}" for name, value in values.items()))
        for file in files:
            file.unlink()


def s_numbers(values: np.ndarray) -> str:
    if not len(values):
        return {"f": "numeric(0)", "b": "logical(0)"}.get(values.dtype.kind, "integer(0)")
    return f"c({', '.join(map(s_scalar, values.tolist()))})"


def s_scalar(value) -> str:
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int):
        return f"{value}L"
    if pd.isna(value):
        return "NA_real_" if isinstance(value, float) else "NA"
    if np.isinf(value):
        return "Inf" if value > 0 else "-Inf"
    # R does not read every long decimal as the nearest double, but it reads hexadecimal exactly.
    return repr(value) if len(repr(value)) < 10 and "e" not in repr(value) else value.hex()


def to_s(value, numbers=s_numbers) -> str:
    """S text for a scalar, list, dict, array, Categorical, Series, Matrix or data frame."""

    def names(index: pd.Index) -> str:
        return "NULL" if isinstance(index, pd.RangeIndex) else to_s([str(name) for name in index])

    def named(items) -> str:
        return ", ".join(f"{s_scalar(str(name))} = {to_s(item, numbers)}" for name, item in items)

    if value is None:
        return "NULL"
    if isinstance(value, dict):
        return f"list({named(value.items())})"
    if isinstance(value, pd.DataFrame) and type(value) is not pd.DataFrame:
        labels = f"list({names(value.index)}, {names(value.columns)})"
        return f"structure({to_s(value.to_numpy(), numbers)}, dimnames = {labels})"
    if isinstance(value, pd.DataFrame):
        columns = named((name, column.values) for name, column in value.items())
        return f"data.frame({columns}, row.names = {names(value.index)}, check.names = FALSE)"
    if isinstance(value, pd.Series):
        return f"structure({to_s(value.values, numbers)}, names = {names(value.index)})"
    if isinstance(value, pd.Categorical):
        levels = to_s([str(level) for level in value.categories])
        codes = numbers(value.codes.astype(int) + 1)
        ordered = s_scalar(bool(value.ordered))
        return f"factor({codes}, seq_along({levels}), {levels}, ordered = {ordered})"
    if isinstance(value, np.ndarray) and value.ndim > 1:
        return f"array({to_s(value.ravel(order='F'), numbers)}, {to_s(list(value.shape))})"
    if isinstance(value, np.ndarray) and value.dtype.kind in "fiub":
        return numbers(value)
    if np.isscalar(value):
        return s_scalar(value.item() if isinstance(value, np.generic) else value)
    return f"c({', '.join('NA' if pd.isna(item) else to_s(item) for item in value)})"
