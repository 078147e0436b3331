"""Everyday S: the vocabulary around the methods, in files by subject."""

from types import ModuleType as _ModuleType

from splusish.base.building import *
from splusish.base.coercion import *
from splusish.base.constants import *
from splusish.base.dots import *
from splusish.base.loops import *
from splusish.base.naming import *
from splusish.base.operators import *
from splusish.base.positions import *
from splusish.base.replacement import *
from splusish.base.sequences import *
from splusish.base.subscripts import *

__all__ = [
    name
    for name, value in sorted(globals().items())
    if not name.startswith("_") and not isinstance(value, _ModuleType)
]
