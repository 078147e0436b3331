import itertools

import numpy as np
from matplotlib.text import Text

from splusish import datasets, princomp, scoreplot
from splusish.drawing.maps import draw_map


def test_the_judges_names_do_not_collide():
    ax = scoreplot(princomp("~ . - CONT", data=datasets.USJudgeRatings, cor=True))
    ax.figure.canvas.draw()
    boxes = [Text.get_window_extent(text).padded(-0.5) for text in ax.texts]
    assert len(boxes) == 43
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert ax.get_aspect() == 1


def test_users_text_is_not_read_as_mathematics():
    ax = draw_map(np.eye(2), ["$\\nonsense$", "b"], groups=["$\\bad$", "_hidden"])
    ax.figure.canvas.draw()
    assert {text.get_text() for text in ax.get_legend().get_texts()} == {"$\\bad$", "_hidden"}
