"""A pytest plugin: every test and doctest starts with the default options and no figures."""

import os
import sys
from dataclasses import asdict

import pytest

from splusish.settings import Options, options

os.environ["MPLBACKEND"] = "Agg"


@pytest.fixture(autouse=True)
def fresh_session():
    yield
    options(**asdict(Options()))
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")
