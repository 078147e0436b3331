"""Every stored transcript prints again, byte for byte."""

import pytest

from tests import transcript


@pytest.mark.parametrize("path", sorted(transcript.FOLDER.rglob("*.txt")), ids=lambda p: p.stem)
def test_transcript_replays(path):
    statements = transcript.read(path)
    assert any(statement.output for statement in statements), "it has not been recorded"
    names = {"__name__": "__main__"}
    for statement in statements:
        printed = transcript.printed_by(statement.python, names)
        if not statement.matches(printed):
            assert printed == statement.output, statement.python


def test_only_whole_columns_may_change_sign():
    assert transcript.equal_up_to_sign("a -1.5 2.5\nb 0.5 1.5\n", "a 1.5 2.5\nb -0.5 1.5\n")
    assert not transcript.equal_up_to_sign("a -1.5 2.5\nb 0.5 1.5\n", "a 1.5 2.5\nb 0.5 1.5\n")
