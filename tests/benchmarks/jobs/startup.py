"""From a new process, with an empty numba cache, to a printed result."""

from tests.benchmarks.job import Job, Way

SETUP = """
import compileall, os, subprocess, sys, tempfile, splusish
compileall.compile_dir(splusish.__path__[0], quiet=1)  # as pip does when it installs
def printed(code):
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
        return subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
"""
OURS = "from splusish import *; from splusish.datasets import iris; "
PEER = "from sklearn.datasets import load_iris; x, y = load_iris(return_X_y=True, as_frame=True); "


def startup(name, ours, our_sign, peer, peer_sign):
    """Each side's answer is whether its print holds the figure that both must find."""
    return Job(
        f"new process to a printed {name}",
        "classroom",
        lambda rng: {},
        Way(f"printed({OURS + ours!r})", f"result.index({our_sign!r}) >= 0", SETUP),
        peers={
            "scikit-learn": Way(
                f"printed({PEER + peer!r})",
                f"result.index({peer_sign!r}) >= 0",
                f"import sklearn{SETUP}",
            )
        },
    )


JOBS = [
    startup(
        "princomp summary",
        "show(summary(princomp('~ . - Species', data=iris, cor=True)))",
        "0.7296",
        "from sklearn.decomposition import PCA; from sklearn.preprocessing import scale; "
        "print(PCA().fit(scale(x)).explained_variance_ratio_)",
        "0.7296",
    ),
    startup(
        "rpart",
        "show(rpart('Species ~ .', data=iris))",
        "Petal.Width< 1.75",
        "from sklearn.tree import DecisionTreeClassifier, export_text; "
        "print(export_text(DecisionTreeClassifier(max_depth=2).fit(x, y)))",
        "feature_3 <= 1.75",
    ),
]
