import pytest

from splusish import Loadings, Matrix, SList, SplusError, Vector

HOSTILE = Matrix([[1.5, 1e-10]], index=["[a]_b|c"], columns=["<b>&", "50% $x^2$"])


def test_markdown_escapes_labels():
    head, _, row = HOSTILE.to_markdown().splitlines()
    assert r"\<b\>\&" in head
    assert [cell.strip() for cell in row.split(" | ")] == [r"| \[a\]\_b\|c", "1.5", "1e-10 |"]


def test_latex_escapes_labels():
    latex = HOSTILE.to_latex()
    assert r"50\% \$x\textasciicircum{}2\$" in latex
    assert r"{[}a{]}\_b\textbar{}c" in latex


@pytest.mark.parametrize("method", ["to_html", "_repr_html_"])
def test_html_escapes_labels(method):
    page = getattr(HOSTILE, method)()
    assert "<b>" not in page
    assert "&lt;b&gt;&amp;" in page


def test_a_caption_is_escaped():
    assert "<p>&lt;i&gt;</p>" in SList({"<i>": [1, 2]}).to_html()


def test_export_keeps_the_digits_and_blanks_of_the_print():
    loadings = Loadings([[0.5, 0.25], [0.75, 0.4]], ["a", "b"], ["F1", "F2"])
    entries, _sums = loadings.to_markdown(cutoff=0.3).split("\n\n")
    cells = [[x.strip() for x in row.split("|")[1:-1]] for row in entries.splitlines()[2:]]
    assert cells == [["a", "0.50", ""], ["b", "0.75", "0.40"]]


def test_a_wrapped_matrix_exports_as_one_table():
    assert len(Matrix([list(range(100))]).to_markdown().splitlines()) == 3


def test_a_matrix_without_rows_exports_its_header():
    assert "a" in Matrix(columns=["a"], dtype=float).to_markdown()


def test_nothing_to_export_is_an_error():
    with pytest.raises(SplusError, match="prints no table"):
        Vector([], dtype=float).to_html()


@pytest.mark.parametrize("value", [HOSTILE, Vector([1.0]), SList(a=1)])
def test_notebooks_are_offered_only_the_s_text(value):
    formatters = pytest.importorskip("IPython.core.formatters")
    offered, _ = formatters.DisplayFormatter().format(value)
    assert offered.keys() == {"text/plain", "text/html"}
    assert offered["text/plain"] == repr(value)
    assert offered["text/html"].startswith("<pre")
