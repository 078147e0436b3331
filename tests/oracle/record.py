"""Record transcripts again: `python -m tests.oracle.record [FILE ...]`."""

import sys
from pathlib import Path

from tests import transcript
from tests.oracle.session import RError, RSession

OWN_LAYOUT = "# Our own layout: no original prints this, so it was recorded from splusish.\n"
OWN_RENDERING = "# Our rendering of the S-PLUS rules, recorded from splusish; not S-PLUS output.\n"


def record_from_r(statements: list[transcript.Statement]) -> str:
    with RSession() as r:
        for statement in statements:
            try:
                statement.output = r.run("\n".join(statement.s))
            except RError as error:
                sys.exit(f"{statement.s}: {error}")
        return f"# Recorded from {r.run('cat(R.version.string)')}.\n"


def record_from_splusish(statements: list[transcript.Statement]) -> str:
    from splusish.settings import Options, scoped_options

    names = {"__name__": "__main__"}
    with scoped_options(Options()):
        for statement in statements:
            statement.output = transcript.printed_by(statement.python, names)
    is_splus = any("S-PLUS" in statement.python for statement in statements)
    return OWN_RENDERING if is_splus else OWN_LAYOUT


def main(files: list[str]) -> None:
    for path in map(Path, files or sorted(transcript.FOLDER.glob("*.txt"))):
        statements = transcript.read(path)
        record = record_from_splusish if path.resolve().parent.name == "own" else record_from_r
        text = record(statements)
        for statement in statements:
            text += f">>> {statement.python}\n"
            text += "".join(f"S> {line}\n" for line in statement.s) + statement.output
        path.write_text(text, encoding="utf-8")
        print(f"{path}: {len(statements)} statements")


if __name__ == "__main__":
    main(sys.argv[1:])
