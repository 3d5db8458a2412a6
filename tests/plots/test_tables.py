import math
from html.parser import HTMLParser

import numpy as np
import pytest

from lmcore.plots.tables import Bar, Bars, Matrices, Matrix, Scale

NASTY = '"><img src=x onerror=y>&amp;'


class Markup(HTMLParser):
    """Each element's tag, attributes and first text."""

    def __init__(self, figure):
        super().__init__()
        self.elements = []
        self.feed(figure.html())

    def handle_starttag(self, tag, attributes):
        self.elements.append({"tag": tag, "text": "", "class": ""} | dict(attributes))

    def handle_data(self, text):
        self.elements[-1]["text"] += text

    def of_class(self, name):
        return [element for element in self.elements if name in element["class"].split()]


def two_matrices(**options):
    values = np.array([[0, 0.25], [1 / 3, math.inf]])
    scale = Scale.covering([values], logarithmic=True)
    matrices = {"a": Matrix("A", values, scale), "b": Matrix("B", values.T, scale)}
    return Matrices(["x", "y"], ["u", "v"], matrices, **options)


def test_small_matrices_show_only_zero_and_infinity_and_a_large_one_shows_all():
    def shown(figure):
        return [c["text"] for c in Markup(figure).of_class("cell") if "quiet" not in c["class"]]

    assert shown(two_matrices()) == ["0", "∞", "0", "∞"]
    assert shown(two_matrices(large="b")) == ["0", "0.333", "0.25", "∞"]


def test_the_marked_cell_is_marked_in_each():
    marked = Markup(two_matrices(marked=(0, 1))).of_class("marked")
    assert [cell["text"] for cell in marked] == ["0.25", "0.333"]


@pytest.mark.parametrize("large", [None, NASTY])
def test_every_label_stays_text(large):
    extra = {NASTY: [NASTY]}
    matrix = Matrix(NASTY, np.ones((1, 1)), Scale(0, 1), lambda _: NASTY, NASTY, True, extra, extra)
    matrices = Matrices([NASTY], [NASTY], {NASTY: matrix, "b": matrix}, NASTY, (0, 0), large=large)
    bars = Bars({NASTY: Bar(NASTY, [1], NASTY, NASTY)}, NASTY, [NASTY], (NASTY, 1))
    for figure in (matrices, bars):
        elements = Markup(figure).elements
        assert "img" not in [element["tag"] for element in elements]
        assert NASTY in [element["text"] for element in elements]


def test_an_infinite_bar_is_the_longest():
    markup = Markup(Bars({"a": Bar("A", [500], "500"), "b": Bar("B", [math.inf], "∞")}))
    assert [bar["style"] for bar in markup.of_class("whole")] == ["width:80.00%"]
    assert [bar["style"] for bar in markup.of_class("infinite")] == ["width:100.00%"]


def test_a_scale_of_ratios_is_centred_on_one():
    ratios = np.array([0.1, 1, 10**0.5, math.inf])
    scale = Scale.covering([ratios], logarithmic=True, palette="diverging")
    assert scale.strengths(ratios) == pytest.approx([-1, 0, 0.5, 1])


@pytest.mark.parametrize("logarithmic", [False, True])
@pytest.mark.parametrize("value", [0, 1, math.nan])
def test_a_matrix_of_one_value_has_a_scale(value, logarithmic):
    values = np.full((1, 1), value)
    matrix = Matrix("A", values, Scale.covering([values], logarithmic))
    assert "nan" not in Matrices(["x"], ["y"], {"a": matrix}).html()


def test_a_notebook_gets_the_same_markup_with_its_styles():
    figure = two_matrices()
    assert figure._repr_html_().startswith("<style>")
    assert figure._repr_html_().endswith(figure.html())
