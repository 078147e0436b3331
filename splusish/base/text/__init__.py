"""S's words for text: joining, writing, formatting, cutting and matching it."""

from splusish.base.text.characters import (
    abbreviate,
    dQuote,
    make_names,
    make_unique,
    nchar,
    nzchar,
    sQuote,
    substr,
    substring,
    tolower,
    toupper,
    trimws,
)
from splusish.base.text.formatting import format_
from splusish.base.text.joining import paste, paste0, strrep, toString
from splusish.base.text.output import cat, noquote, sink, writeLines
from splusish.base.text.patterns import grep, grepl, gsub, strsplit, sub
from splusish.base.text.templates import formatC, sprintf

__all__ = [
    "abbreviate",
    "cat",
    "dQuote",
    "formatC",
    "format_",
    "grep",
    "grepl",
    "gsub",
    "make_names",
    "make_unique",
    "nchar",
    "noquote",
    "nzchar",
    "paste",
    "paste0",
    "sQuote",
    "sink",
    "sprintf",
    "strrep",
    "strsplit",
    "sub",
    "substr",
    "substring",
    "toString",
    "tolower",
    "toupper",
    "trimws",
    "writeLines",
]
