"""Run S text through the translator, for the tests."""

import contextlib
import io
from pathlib import Path

from splusish.porting.runner import Runner
from splusish.porting.scripts import steps_of
from splusish.porting.translator import Translation, translate

SCRIPTS = Path(__file__).parent / "scripts"


def translated(text: str, dialect: str = "R", **how) -> Translation:
    return translate(steps_of(text, Path("a.s"), dialect), dialect, **how)


def printed_by(text: str, dialect: str = "R", *, uses_idioms: bool = True, **how) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        Runner(translated(text, dialect, uses_idioms=uses_idioms)).run(**how)
    return printed.getvalue()
