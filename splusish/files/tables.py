"""`read_table` and `read_csv`: data frames from text files, with S's habits."""

import re
from typing import Any

import numpy as np
import pandas as pd

from splusish.arguments import checked, either, flag, whole
from splusish.console.cells import label_text
from splusish.errors import ArgumentError, SplusError
from splusish.files.frames import Wishes, build_frame, refuse_totals
from splusish.files.records import find_records, refuse_numbers_as_header
from splusish.files.separators import find_decimal_mark, find_separator
from splusish.files.source import character, quote_marks, read_text, split_source


@checked
def read_table(
    file: Any = None,
    header: bool | None = None,
    sep: str | None = None,
    quote: str = "\"'",
    dec: str | None = None,
    *,
    row_names: Any = None,
    col_names: Any = None,
    as_is: Any = None,
    na_strings: Any = "NA",
    colClasses: Any = None,
    nrows: int = -1,
    skip: int = 0,
    check_names: bool = True,
    fill: bool = False,
    strip_white: bool = True,
    comment_char: str = "#",
    stringsAsFactors: bool = True,
    fileEncoding: str | None = None,
    encoding: str | None = None,
    text: Any = None,
) -> pd.DataFrame:
    r"""Read a table whose fields are separated by white space. Its rows count from 1.

    Parameters
    ----------
    file, text : a path or an open file; or the lines themselves
    header : whether the first line names the columns. By default it does if it is one field
        short, and the rows then start with their names; or if it is words above numbers.
    sep : the separator; "" is white space. By default a file that is plainly separated by
        tabs, commas or semicolons is read as such.
    quote, comment_char : the marks that may enclose a field, and the one that starts a comment
    dec : the decimal mark. By default it is a point, or among semicolons what the numbers show.
    row_names : the column that names the rows (a name, or a number from 1), the names
        themselves, or False to number the rows whatever the header says
    col_names : names to use in place of the header's, or of V1, V2...
    as_is, stringsAsFactors : which columns of text (all, if True) stay text and not factors
    na_strings : what stands for a missing value, besides an empty field
    colClasses : "numeric", "integer", "logical", "character", "factor", "NULL" (leave it out)
        or None (decide), for all columns, in a list, or in a dict by name
    nrows, skip : the most rows to read, and the lines to pass over first
    check_names : whether to make the names legal in S, so that "Life Exp" is `Life.Exp`
    fill : whether to pad short rows with missing values, and not refuse them
    strip_white : whether to drop the spaces around text that is not quoted
    encoding, fileEncoding : the file's encoding, if it is not UTF-8

    Examples
    --------
    >>> from splusish import show
    >>> show(read_table(text="height sex\nAnn 1.62 f\n'Bo Li' NA m"))
          height sex
    Ann     1.62   f
    Bo Li     NA   m
    """
    return _read(usual_sep="", **locals())


@checked
def read_csv(
    file: Any = None,
    header: bool | None = None,
    sep: str | None = None,
    quote: str = '"',
    dec: str | None = None,
    fill: bool = False,
    comment_char: str = "",
    *,
    row_names: Any = None,
    col_names: Any = None,
    as_is: Any = None,
    na_strings: Any = "NA",
    colClasses: Any = None,
    nrows: int = -1,
    skip: int = 0,
    check_names: bool = True,
    strip_white: bool = True,
    stringsAsFactors: bool = True,
    fileEncoding: str | None = None,
    encoding: str | None = None,
    text: Any = None,
) -> pd.DataFrame:
    r"""Read a table with a header, whose fields are separated by commas, semicolons or tabs.

    The arguments are those of `read_table`.

    Examples
    --------
    >>> from splusish import show
    >>> show(read_csv(text="town;rain\nOslo;76,3\nBergen;225", row_names="town"))
            rain
    Oslo    76.3
    Bergen 225.0
    """
    return _read(usual_sep=",", **locals())


def _read(usual_sep: str, **given: Any) -> pd.DataFrame:
    encoding = either(encoding=given["encoding"], fileEncoding=given["fileEncoding"])
    name, text = read_text(given["file"], given["text"], encoding)
    skip, nrows = whole(given["skip"], "skip", 0), whole(given["nrows"], "nrows")
    sep, dec = (None if given[x] is None else character(given[x], x) for x in ("sep", "dec"))
    if skip == 0 and sep is None and (hint := re.match(r'"?sep=([,;\t|])"?\n', text)):
        skip, sep = 1, hint[1]  # a line that some programs write for Excel
    quote, comment = quote_marks(given["quote"]), character(given["comment_char"], "comment_char")
    source = split_source(name, text, skip=skip, sep=sep or "", quote=quote, comment=comment)
    if not source.lines:
        raise SplusError(f"{name} has no lines of data{f' after line {skip}' if skip else ''}")
    sep = find_separator(source, usual_sep) if sep is None else sep
    dec = dec or find_decimal_mark(source, sep)
    if not (sep + dec).isascii() or (dec == sep and not quote):
        raise ArgumentError("sep and dec must be two different ASCII characters")
    header = None if given["header"] is None else flag(given["header"], "header")
    if header is None and usual_sep == ",":
        refuse_numbers_as_header(source, sep, dec)
        header = True
    fill = flag(given["fill"], "fill")
    records = find_records(source, sep, dec, header, None if nrows < 0 else nrows, fill)
    frame = build_frame(records, _wishes(sep, dec, given))
    if nrows < 0:
        refuse_totals(frame, records, sep)
    return frame


def _wishes(sep: str, dec: str, given: dict[str, Any]) -> Wishes:
    as_factors = flag(given["stringsAsFactors"], "stringsAsFactors")
    return Wishes(
        sep=sep,
        dec=dec,
        na_strings=texts(given["na_strings"]),
        row_names=given["row_names"],
        col_names=texts(given["col_names"]) or None,
        as_is=not as_factors if given["as_is"] is None else given["as_is"],
        classes=given["colClasses"],
        check_names=flag(given["check_names"], "check_names"),
        strip_white=flag(given["strip_white"], "strip_white"),
    )


def texts(values: Any) -> list[str]:
    """One value, several or None, as a list of strings."""
    return [] if values is None else list(map(label_text, np.ravel(np.array(values, dtype=object))))
