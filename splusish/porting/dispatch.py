"""The signature that a call of one of the package's functions is matched against."""

from dataclasses import replace
from typing import NamedTuple

from splusish.porting import library
from splusish.porting.library import Entry
from splusish.porting.matching import Signature
from splusish.porting.scopes import Kind, Plain

_PRINT_OPTIONS = ("width", "max", "quote", "right", "row_names", "na_print", "print_gap")


class Target(NamedTuple):
    """What a call reaches."""

    signature: Signature
    kind: Kind  # of its value


def target_of(entry: Entry, first: Kind, *, is_plain: bool) -> Target:
    """Where a call goes, given its first argument. `is_plain` says that it is not a result."""
    name = entry.function.__name__
    if name == "show":
        reports = [*library.methods("report", first), *library.methods("splus_report", first)]
        pooled = _pooled(entry, reports)
        named_only = tuple(dict.fromkeys([*pooled.named_only, *_PRINT_OPTIONS]))
        return Target(replace(pooled, named_only=named_only, takes_named=False), None)
    if not entry.is_generic:
        return Target(entry.signature, entry.kind)
    found = [] if is_plain and name in library.DEFAULTS else library.methods(name, first)
    if name in library.DEFAULTS and not isinstance(first, tuple):
        found.append(Entry(library.DEFAULTS[name]))
    kinds = [method.kind for method in found]
    is_known = bool(kinds) and all(isinstance(kind, tuple) for kind in kinds)
    classes = [owner for kind in kinds if isinstance(kind, tuple) for owner in kind]
    kind = tuple(dict.fromkeys(classes)) if is_known else Plain.DRAWN if entry.draws else None
    signatures = {method.signature for method in found}
    if len(signatures) != 1:
        return Target(_pooled(entry, found) if found else entry.signature, kind)
    (signature,) = signatures
    positional = (entry.signature.positional[0], *signature.positional[1:])
    return Target(replace(signature, positional=positional, required=frozenset()), kind)


def _pooled(entry: Entry, methods: list[Entry]) -> Signature:
    """A signature that takes whatever any of the methods does."""
    own = entry.signature
    names = [name for method in methods for name in method.signature.names[1:]]
    named_only = [
        name for name in dict.fromkeys([*own.named_only, *names]) if name not in own.positional
    ]
    takes_named = any(method.signature.takes_named for method in methods)
    return Signature(
        own.positional, tuple(named_only), own.required, own.takes_unnamed, takes_named, True
    )
