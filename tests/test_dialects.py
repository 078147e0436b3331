"""Each row of docs/dialects.md, against what is known of S-PLUS."""

import numpy as np
import pytest

import splusish as s
from splusish import SplusError, options
from splusish.datasets import (
    USArrests,
    ability_cov,
    airquality,
    car_test_frame,
    cars,
    eurodist,
    kyphosis,
    npk,
    stagec,
    trees,
    warpbreaks,
)

pytestmark = pytest.mark.filterwarnings("ignore::splusish.SplusWarning")
BOTH = pytest.mark.parametrize("dialect", ["R", "S-PLUS"])
LONG = "log(Volume) ~ log(Girth) + log(Height) + I(Girth^2) + I(Height^2) + sqrt(Girth)"


def in_both(work):
    with options(dialect="R"):
        in_r = work()
    with options(dialect="S-PLUS"):
        return in_r, work()


@pytest.mark.parametrize(
    ("value", "mark"),
    [
        (lambda: s.Vector({"a": 1, "b": 1 / 3}), " a         b \n 1 0.3333333"),
        (lambda: s.Matrix([[1], [2]], ["a", "bbb"], ["x"]), "    x \n  a 1\nbbb 2"),
        (lambda: s.SList(a=True), "$a:\n[1] T\n"),
        (lambda: s.scale(cars.head(3)), 'attr(, "scaled:center"):'),
        (lambda: s.lm(LONG, trees).call, "\n\t"),
        (lambda: s.summary([1, 2, 3.14159]), "    1     1.5      2 2.047"),
        (lambda: s.summary(cars), "   Min.:"),
        (lambda: s.princomp(trees), "Component names:"),
        (lambda: s.summary(s.princomp(trees)), "\n    Standard deviation"),
        (lambda: s.factanal(covmat=ability_cov, factors=2), "Sums of squares of loadings:"),
        (lambda: s.tree("Mileage ~ Weight", car_test_frame), "Weight<2567.5"),
        (lambda: s.rpart("Kyphosis ~ Start", kyphosis), "Start>8.5"),
        (lambda: s.summary(s.lm("dist ~ speed", cars)), "Correlation of Coefficients:"),
        (lambda: s.summary(s.aov("yield ~ N", npk)), "Df Sum of Sq"),
        (lambda: s.anova(s.lm("dist ~ speed", cars)), "Terms added sequentially"),
        (lambda: s.summary(s.manova("cbind(Girth, Height) ~ Volume", trees)), "Pillai Trace"),
    ],
)
def test_layouts(value, mark):
    in_r, in_splus = in_both(lambda: repr(value()))
    assert mark in in_splus
    assert mark not in in_r


def test_loadings_have_no_title_or_footer():
    in_r, in_splus = in_both(lambda: repr(s.loadings(s.princomp(trees))).splitlines())
    assert list(map(str.split, in_splus)) == list(map(str.split, in_r[2:6]))


def test_a_cut_halfway_between_two_roundings():
    fit = s.rpart("factor(pgstat) ~ age + eet + g2 + grade + gleason + ploidy", stagec)
    options(digits=4)
    in_r, in_splus = in_both(lambda: repr(fit))
    assert "g2< 11.84" in in_r
    assert "g2<11.85" in in_splus


def test_an_unnamed_vector_prints_alike():
    assert in_both(lambda: repr(s.c(1, 1 / 3))) == ("[1] 1.0000000 0.3333333",) * 2


def test_contrasts():
    means = warpbreaks.groupby("wool", observed=True).breaks.mean()
    in_r, in_splus = in_both(lambda: s.coef(s.lm("breaks ~ wool", warpbreaks)).iloc[1])
    assert (in_r, 2 * in_splus) == pytest.approx([means["B"] - means["A"]] * 2)


@pytest.mark.parametrize(
    ("method", "formula"),
    [(s.princomp, "~ ."), (s.factanal, "~ ."), (s.lm, "Ozone ~ ."), (s.tree, "Ozone ~ .")],
)
def test_missing_values(method, formula):
    more = {"factors": 1} if method is s.factanal else {}
    method(formula, data=airquality, **more)
    with options(dialect="S-PLUS"), pytest.raises(SplusError, match="missing"):
        method(formula, data=airquality, **more)


def test_level_order():
    assert in_both(lambda: "".join(s.levels(s.factor(list("bAaB"))))) == ("aAbB", "ABab")


def test_text_in_a_data_frame():
    assert in_both(lambda: s.is_factor(s.data_frame(g=["a", "b"]).g)) == (False, True)


def test_a_power_in_a_formula():
    in_r, in_splus = in_both(lambda: s.coef(s.lm("dist ~ speed^3", cars)).iloc[1])
    assert in_r == pytest.approx(np.polyfit(cars.speed, cars.dist, 1)[0])
    assert in_splus == pytest.approx(np.polyfit(cars.speed**3, cars.dist, 1)[0])


def test_factanal_defaults():
    with options(dialect="S-PLUS"):
        fit = s.factanal(USArrests)
    assert (fit.method, fit.loadings.shape, fit.scores.shape) == ("principal", (4, 1), (50, 1))


def test_a_uniqueness_may_vanish():
    in_r, in_splus = in_both(lambda: s.factanal(trees, 1, method="mle").uniquenesses.min())
    assert in_r == pytest.approx(0.005)
    assert in_splus < 5e-4


def test_trees_grow_larger():
    in_r, in_splus = in_both(lambda: set(s.tree("Mileage ~ Weight", car_test_frame).frame.index))
    assert in_splus - in_r >= {26, 27, 28, 29}


def test_the_additive_constant():
    d = s.as_matrix(eurodist).to_numpy()
    worst = (d[:, :, None] - d[:, None, :] - d[None, :, :]).max()  # of the triangle inequalities
    in_r, in_splus = in_both(lambda: s.cmdscale(eurodist, add=True).ac)
    assert (round(in_r, 3), in_splus) == (2132.678, pytest.approx(worst))


@BOTH
def test_spellings(dialect):
    options(dialect=dialect)
    assert s.princomp("~ .", trees, scores=2).scores.shape == (31, 2)
    assert s.princomp(covlist=s.cov_wt(trees)).n_obs == 31
    assert "Comp.3" not in repr(s.summary(s.princomp(trees), loadings=2)).partition("Loadings")[2]
    assert s.factanal(covlist=ability_cov, factors=2, method="mle").n_obs == 112
    scored = [s.factanal(USArrests, 1, scores=True, type=x) for x in ("regression", "weighted.ls")]
    assert scored[0].scores.abs().max().item() < scored[1].scores.abs().max().item()
    plain = s.factanal(covlist=ability_cov, factors=2, rotation="none")
    rotated = s.factanal(covlist=ability_cov, factors=2).loadings.to_numpy()
    assert s.rotate(plain, rotation="varimax").loadings.to_numpy() == pytest.approx(rotated)
    d = s.dist([[0, 0], [1, 1], [3, 3]], metric="man")
    tops = [s.hclust(dist=d, method=x).height[1] for x in ("compact", "connected", "ave")]
    assert tops == [6, 4, 5]
    alike = [[1, 0.2, 0.9], [0.2, 1, 0.1], [0.9, 0.1, 1]]
    assert np.asarray(s.hclust(sim=alike).merge)[0].tolist() == [-1, -3]
    assert s.plclust(s.hclust(d)).has_data()
    assert (s.var([1, 2, 6], unbiased=False), s.var([1, 2, 6], SumSquares=True)) == (14 / 3, 14)


def test_a_script_in_the_old_style(tmp_path, capsys):
    script = tmp_path / "old.s"
    script.write_text(
        "fit _ factanal(covlist = ability.cov, factor = 2, method = 'mle')\n"
        "cat(round(fit$uniq[1], 3), T, F)\n"
    )
    with options(dialect="S-PLUS"):
        s.source(script)
    assert capsys.readouterr().out.split()[0] == "0.455"
