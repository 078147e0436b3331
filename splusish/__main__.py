"""`python -m splusish` is the `splusish` command."""

from splusish.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
