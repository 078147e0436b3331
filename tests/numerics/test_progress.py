import io
import sys

import pytest

from splusish.numerics import progress
from splusish.numerics.progress import Abandoned, Progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("stream", "is_shown"), [(Terminal, True), (io.StringIO, False)])
def test_a_long_job_shows_on_a_terminal_alone(monkeypatch, stream, is_shown):
    monkeypatch.setattr(progress, "SECONDS_OF_SILENCE", 0)
    monkeypatch.setattr(sys, "stderr", stream())
    with Progress("job", 4) as job:
        job.advance(1)
    line = "job:  25% (Ctrl-C stops)"
    assert sys.stderr.getvalue() == f"\r{line}\r{' ' * len(line)}\r" * is_shown


def test_a_short_job_shows_nothing(monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_OF_SILENCE", 1000)
    monkeypatch.setattr(sys, "stderr", Terminal())
    with Progress("job", 4) as job:
        job.advance(4)
    assert sys.stderr.getvalue() == ""


def test_workers_stop_once_the_job_is_interrupted():
    with pytest.raises(KeyboardInterrupt), Progress("job", 4) as job:
        raise KeyboardInterrupt
    with pytest.raises(Abandoned):
        job.advance()
