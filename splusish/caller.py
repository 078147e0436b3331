"""The user's side of a call: their frame, and whether their prompt is about to echo a value."""

import dis
import os
import sys
from types import FrameType
from typing import Any

_PACKAGE = os.path.dirname(__file__) + os.sep


def user_frame() -> FrameType:
    """The innermost frame that is not ours."""
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith(_PACKAGE):
        frame = frame.f_back
    return frame


def unechoed(value: Any) -> Any:
    """S's invisible result: `value`, or None if the call was typed bare at a prompt.

    Python's prompts echo everything but None, so we look at what the caller does next.
    """
    frame = user_frame()
    if frame.f_code.co_name != "<module>":
        return value
    following = (each for each in dis.get_instructions(frame.f_code) if each.offset > frame.f_lasti)
    step = next(following)
    return None if step.opname == "PRINT_EXPR" or step.argrepr == "INTRINSIC_PRINT" else value
