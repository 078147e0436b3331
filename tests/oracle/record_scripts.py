"""Record what R prints for each script in tests/porting/scripts.

python -m tests.oracle.record_scripts
"""

from tests.oracle.session import RSession
from tests.porting.running import SCRIPTS

if __name__ == "__main__":
    for script in sorted(SCRIPTS.glob("*.R")):
        with RSession(["MASS", "rpart", "tree"]) as r:
            printed = r.run(script.read_text(encoding="utf-8"))
        script.with_suffix(".out").write_text(printed, encoding="utf-8")
