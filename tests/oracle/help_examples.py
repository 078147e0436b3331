"""Run the examples of R's help pages, and two of MASS's scripts, in R and through `splusish run`.

    python -m tests.oracle.help_examples [PAGE ...] [--show] [--cache FOLDER]

The examples are read from the installed R each time, and are no part of this project. A page is
*identical* if it runs unchanged and prints what R prints; *refused* if it stops with one of our
messages, having printed nothing else than R; *beyond* if it is refused because it also uses a
function or a data set that we do not have; *differing* otherwise. Statements are counted too, as
they fare under `--keep-going`.
"""

import argparse
import contextlib
import difflib
import gzip
import io
import os
import re
import subprocess
import tempfile
import warnings
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import splusish
from splusish.errors import SplusError
from splusish.graphics.devices import default_device
from splusish.porting import library
from splusish.porting.runner import Runner
from splusish.porting.scripts import steps_of
from splusish.porting.translator import translate

MARK = "\x04"
LACKING = re.compile("there is no (function|variable|data set)")
METHODS = ("ordination", "clustering", "trees", "linear")
METHOD_PAGES = ("dist", "cov.wt", "mahalanobis", "loadings", "screeplot", "biplot.princomp")
GENERICS = ("print", "summary", "predict", "plot", "text", "prune", "residuals", "anova")
# Their examples divert the output that is being compared, or open windows.
LEFT_OUT = ("sink", "x11", "dev", "dev2")

LOAD = 'invisible(icuSetCollate(locale = "en_US")); library(MASS); library(rpart); library(tree)\n'
EXTRACT = r"""
for (topic in readLines("topics")) for (path in head(as.character(help((topic))), 1)) {
  tools::Rd2ex(utils:::.getHelpFile(path), paste0(basename(path), ".R"), commentDonttest = FALSE)
  cat(topic, basename(path), "\n")
}
scripts <- dir(system.file("scripts", package = "MASS"), "ch(09|11)", full.names = TRUE)
invisible(file.copy(scripts, "."))
"""
REPLAY = r"""
local({
  options(warn = -1); set.seed(1)
  # R's source is not ours to read, so a function is never printed.
  hidden <- function(x) if (is.function(x)) noquote("<function>") else x
  for (statement in parse(commandArgs(TRUE), keep.source = FALSE)) {
    cat("\004")
    try(with(withVisible(eval(statement, globalenv())), if (visible) print(hidden(value))))
  }
})
"""


def rscript(code: str, folder: Path, *arguments: str) -> str:
    return subprocess.run(
        ["Rscript", "--vanilla", "-e", LOAD + code, *arguments],
        cwd=folder,
        env={**os.environ, "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    ).stdout


def subject(function: str) -> str:
    package = library.entry(library.function_named(function)).function.__module__.split(".")[1]
    if package in METHODS or function in METHOD_PAGES:
        return "methods"
    return "graphics" if package == "graphics" else "everyday S"


def extract_pages(folder: Path) -> dict[str, str]:
    """Write each page's examples into the folder, and say what each is about."""
    topics = {name: subject(name) for name in library.s_functions()}
    fits = [name for name, about in topics.items() if about == "methods"]
    topics |= {f"{generic}.{fit}": "methods" for fit in fits for generic in GENERICS}
    topics |= dict.fromkeys(METHOD_PAGES, "methods")
    (folder / "topics").write_text("\n".join([*topics, ""]))
    pages = {"ch09": "MASS", "ch11": "MASS"}
    for line in rscript(EXTRACT, folder).splitlines():
        topic, page = line.split()
        if (folder / f"{page}.R").exists() and page not in LEFT_OUT:
            pages.setdefault(page, topics[topic])
    for packed in folder.glob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    return pages


def printed_by_r(script: Path) -> list[str]:
    stored = script.with_suffix(".out")
    if not stored.exists():
        with tempfile.TemporaryDirectory() as scratch:
            stored.write_text(rscript(REPLAY, Path(scratch), str(script)), encoding="utf-8")
    outputs = stored.read_text(encoding="utf-8").split(MARK)[1:]
    return ["<function>" if "function (" in output else output for output in outputs]


class MarkingRunner(Runner):
    def echo(self, chunk):
        print(end=f"{MARK}{len(self.skipped)}{MARK}")


@dataclass
class Outcome:
    verdict: str = "identical"
    statements: Counter = field(default_factory=Counter)
    details: list[str] = field(default_factory=list)

    def count(self, verdict: str, detail: str = "") -> None:
        """A plain run ends at the first refusal, so what follows it does not change the verdict."""
        self.statements[verdict] += 1
        self.details += [f"[{verdict}] {detail}"] if detail else []
        if self.verdict == "identical":
            self.verdict = verdict


def compare(script: Path, expected: list[str]) -> Outcome:
    outcome = Outcome()
    try:
        steps = steps_of(script.read_text(encoding="utf-8"), Path(script.name), "R")
    except SplusError as error:
        return Outcome("refused", Counter(refused=len(expected)), [f"[refused] {error}"])
    runner = MarkingRunner(translate(steps, "R"))
    splusish.set_seed(1, sample_kind="Rejection")
    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
        contextlib.redirect_stdout(io.StringIO()) as printed,
        contextlib.redirect_stderr(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
        default_device(Path("plots.pdf")),
    ):
        runner.run(echo=True, keep_going=True)
    parts = printed.getvalue().split(MARK)[1:]
    so_far, outputs = list(map(int, parts[::2])), parts[1::2]
    for number, (step, ours, theirs) in enumerate(zip(steps, outputs, expected, strict=False)):
        if skipped := runner.skipped[so_far[number] : so_far[min(number + 1, len(so_far) - 1)]]:
            is_ours = not any(remark.message.startswith("Python raised") for remark in skipped)
            outcome.count("refused" if is_ours else "differing", "\n".join(map(str, skipped)))
        elif ours == theirs:
            outcome.count("identical")
        else:
            lines = difflib.unified_diff(theirs.split("\n"), ours.split("\n"), n=0, lineterm="")
            place = step.script.source.point(step.node.span, "R prints -, and splusish +")
            outcome.count("differing", "\n".join([place, *list(lines)[2:14]]))
    if runner.translation.refusals:
        # A plain run stops before it has printed anything.
        is_beyond = any(LACKING.match(one.message) for one in runner.translation.refusals)
        outcome.verdict = "beyond" if is_beyond else "refused"
    return outcome


def report(outcomes: dict[str, Outcome], pages: dict[str, str]) -> None:
    by_page, by_statement = defaultdict(Counter), defaultdict(Counter)
    for page, outcome in outcomes.items():
        about = f"MASS {page}.R" if pages[page] == "MASS" else pages[page]
        by_page[about][outcome.verdict] += 1
        by_statement[about] += outcome.statements
    of_pages = ("identical", "beyond", "refused", "differing")
    of_statements = ("identical", "refused", "differing")
    columns = [f"Pages {one}" for one in of_pages] + [f"Statements {one}" for one in of_statements]
    print("|", " | ".join(["Examples", *columns]), "|")
    print("|---" * 8 + "|")
    for about in sorted(by_page):
        counts = [by_page[about][one] for one in of_pages]
        counts += [by_statement[about][one] for one in of_statements]
        print("|", " | ".join(map(str, [about, *counts])), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument(
        "pages", nargs="*", help='pages, or "methods", "graphics", "everyday S", "MASS"'
    )
    parser.add_argument("--show", action="store_true", help="print each refusal and difference")
    parser.add_argument("--cache", type=Path, help="a folder, outside the project, for R's side")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = (asked.cache or Path(temporary)).resolve()
        folder.mkdir(exist_ok=True)
        pages = extract_pages(folder)
        chosen = [
            page
            for page in sorted(pages)
            if not asked.pages or {page, pages[page]} & {*asked.pages}
        ]
        scripts = [folder / f"{page}.R" for page in chosen]
        outcomes = {}
        with ThreadPoolExecutor(1) as r:
            for script, expected in zip(scripts, r.map(printed_by_r, scripts), strict=True):
                outcomes[script.stem] = outcome = compare(script, expected)
                print(f"{script.stem}: {outcome.verdict}", *outcome.details * asked.show, sep="\n")
    report(outcomes, pages)


if __name__ == "__main__":
    main()
