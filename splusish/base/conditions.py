"""Errors, warnings and messages that a script raises itself."""

import sys
from typing import Any, NoReturn

from splusish.arguments import checked, flag
from splusish.base.casting import texts
from splusish.base.cells import unpack
from splusish.base.dots import gathered, unnamed
from splusish.errors import SplusError, warn

__all__ = ["message", "stop", "stopifnot", "warning"]


@checked
def stop(*parts: Any, call: bool = True) -> NoReturn:
    """Raise a `SplusError` whose message is the `parts`, joined. `call` only concerns R's wording.

    Examples
    --------
    >>> stop("only ", 2, " rows")
    Traceback (most recent call last):
    splusish.errors.SplusError: only 2 rows
    """
    raise SplusError(_joined(parts))


@checked
def warning(*parts: Any, call: bool = True) -> None:
    """Issue a `SplusWarning` whose message is the `parts`, joined.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings(record=True) as caught:
    ...     warning("only ", 2, " rows")
    >>> str(caught[0].message)
    'only 2 rows'
    """
    warn(_joined(parts))


@checked
def message(*parts: Any, appendLF: bool = True) -> None:
    """Write the `parts`, joined, to the standard error stream.

    Examples
    --------
    >>> message("fitting ", 3, " trees")
    """
    sys.stderr.write(_joined(parts) + "\n" * flag(appendLF, "appendLF"))


@checked
def stopifnot(*tests: Any, **named: Any) -> None:
    """Raise an error unless each test is all TRUE. A test's name is its message.

    Examples
    --------
    >>> stopifnot(True, [True, False])
    Traceback (most recent call last):
    splusish.errors.SplusError: test 2 is not all TRUE
    """
    for place, test in enumerate(gathered(tests, named), start=1):
        cells = unpack(test.value)
        if cells.kind not in ("logical", "NULL") or not (cells.flat == 1).all():
            reason = f": {'; '.join(map(str, cells.flat))}" if cells.kind == "character" else ""
            fault = f"{test.name or f'test {place}'} is not {'all ' * (cells.size > 1)}TRUE{reason}"
            raise SplusError(fault if test.is_implied or not test.name else test.name)


def _joined(parts: tuple[Any, ...]) -> str:
    return "".join("NA" if text is None else text for x in unnamed(parts) for text in texts(x))
