"""The user's side of a call: their frame, what they typed, and whether their prompt will echo."""

import dis
import functools
import linecache
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any, ParamSpec, TypeVar

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")

_PACKAGE = os.path.dirname(__file__) + os.sep
_LONGEST_STATEMENT = 30  # lines, of one that is looked for in the history of a prompt


def is_ours(file: str) -> bool:
    """Whether a source file is part of splusish."""
    return file.startswith(_PACKAGE)


def user_frame() -> FrameType:
    """The innermost frame that is not ours."""
    frame = sys._getframe()
    while frame.f_back and is_ours(frame.f_code.co_filename):
        frame = frame.f_back
    return frame


def unechoed(value: Any) -> Any:
    """S's invisible result: `value`, or None if the call was typed bare at a prompt.

    Python's prompts echo everything but None, so we look at what the caller does next.
    """
    return None if _is_about_to_echo(user_frame()) else value


def draws(plot: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Keep a prompt from echoing the Axes of a plot. This goes above any other decorator."""

    @functools.wraps(plot)
    def wrapper(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Any:
        value = plot(*args, **kwargs)
        return None if _is_drawing(value) and _is_about_to_echo(sys._getframe(1)) else value

    return wrapper


def source_lines(code: CodeType) -> list[str]:
    """The lines of the file, the cell or the statement that `code` came from; none if lost."""
    # Python 3.13 files the lines typed at its prompt under their code, not under a file name.
    under_code: Any = getattr(linecache, "_getlines_from_code", lambda _: [])
    return linecache.getlines(code.co_filename) or under_code(code) or _just_typed(code)


def _is_about_to_echo(frame: FrameType) -> bool:
    if frame.f_code.co_name != "<module>":
        return False
    following = (each for each in dis.get_instructions(frame.f_code) if each.offset > frame.f_lasti)
    step = next(following)
    return step.opname == "PRINT_EXPR" or step.argrepr == "INTRINSIC_PRINT"


def _is_drawing(value: object) -> bool:
    return all(map(_is_drawing, value)) if isinstance(value, list) else hasattr(value, "get_xlim")


def _just_typed(code: CodeType) -> list[str]:
    """Older prompts keep no source, but it is the end of their history that compiles to `code`."""
    history = sys.modules.get("readline")
    if history is None or not code.co_filename.startswith(("<stdin>", "<console>")):
        return []
    last, typed = history.get_current_history_length(), ""
    for number in range(last, max(last - _LONGEST_STATEMENT, 0), -1):
        typed = f"{history.get_history_item(number)}\n{typed}"
        with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
            if _holds(compile(typed, code.co_filename, "single"), code):
                return typed.splitlines(keepends=True)
    return []


def _holds(outer: object, code: CodeType) -> bool:
    return isinstance(outer, CodeType) and (
        outer == code or any(_holds(inner, code) for inner in outer.co_consts)
    )
