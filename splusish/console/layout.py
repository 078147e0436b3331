"""What differs between the dialects' consoles. A layout is read when printing."""

from dataclasses import dataclass

from splusish.settings import current_options


@dataclass(frozen=True)
class Layout:
    """One dialect's way of printing."""

    report_method: str  # the method of a `Printable` that gives its report
    true: str
    false: str
    named_entries_stand_alone: bool  # whether each has digits and a width of its own
    row_labels_right: bool
    text_headers_right: bool
    header_end: str  # what follows the column labels of a matrix of numbers
    tag_quote: str  # what surrounds a component's name when it is not a legal S name
    tag_end: str
    attribute_tag: str
    call_continuation: str  # what starts each further line of a long call


LAYOUTS = {
    "R": Layout(
        report_method="report",
        true="TRUE",
        false="FALSE",
        named_entries_stand_alone=False,
        row_labels_right=False,
        text_headers_right=False,
        header_end="",
        tag_quote="`",
        tag_end="",
        attribute_tag='attr(,"{}")',
        call_continuation="    ",
    ),
    "S-PLUS": Layout(
        report_method="splus_report",
        true="T",
        false="F",
        named_entries_stand_alone=True,
        row_labels_right=True,
        text_headers_right=True,
        header_end=" ",
        tag_quote='"',
        tag_end=":",
        attribute_tag='attr(, "{}"):',
        call_continuation="\t",
    ),
}


def current_layout() -> Layout:
    """The layout of the dialect in force."""
    return LAYOUTS[current_options().dialect]
