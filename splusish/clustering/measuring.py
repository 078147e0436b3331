"""`dist` as users call it. It remembers its call, so that `hclust(dist(x))` can print that."""

import functools
from dataclasses import replace
from typing import Any

from splusish.base import distances
from splusish.modeling.call import current_call, records_call
from splusish.values.dist import Dist


@records_call(refits=False)
@functools.wraps(distances.dist, assigned=("__doc__", "__annotations__"))
def dist(*args: Any, **kwargs: Any) -> Dist:
    return replace(distances.dist(*args, **kwargs), call=current_call())
