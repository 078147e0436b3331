"""Redraw the pictures of the README and the docs: `python -m tests.figures`.

A picture is the current plot after the `pycon` example that stands just above its link.
"""

import doctest
import re

import matplotlib

from splusish.drawing.canvas import DEVICES
from splusish.settings import Options, scoped_options
from tests.benchmarks.chart import draw_chart
from tests.test_docs import PAGES
from tests.transcript import printed_by

EXAMPLE_AND_LINK = re.compile(r"^```pycon\n(.*?)^```\n(?:\n!\[[^]]*\]\(([^)]+)\))?", re.M | re.S)


def main() -> None:
    matplotlib.use("Agg")
    for page in PAGES:
        blocks = EXAMPLE_AND_LINK.findall(page.read_text(encoding="utf-8"))
        names = {"__name__": "__main__"}
        with scoped_options(Options()):
            for block, link in blocks if any(link for _, link in blocks) else ():
                for example in doctest.DocTestParser().get_examples(block):
                    if not example.exc_msg:
                        printed_by(example.source, names)
                if link:
                    DEVICES[-1].axes.figure.savefig(page.parent / link, dpi=80)
                    print((page.parent / link).resolve())
    print(draw_chart())


if __name__ == "__main__":
    main()
