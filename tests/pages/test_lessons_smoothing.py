"""Each lesson's answer, and the figures in its explanation, are true of the page that it opens."""

import pytest

from lmcore.text import load_sample
from pages.teaching import course
from tests.pages.smoothing import bars, figure, plots, table, words


def count(open_lesson):
    app = open_lesson()
    counts = table(app, "Heatmaps")
    assert len(figure(app, "training sentences").findall("p")) == 8
    assert [mark.text for mark in figure(app, "training sentences").iter("mark")] == [
        "hong kong"
    ] * 4
    assert counts["hong"]["kong"] == counts["hong"]["c(h)"] == "4"
    cells = [cell for row in counts.values() for cell in row.values()]
    assert cells.count("0") > len(cells) / 2
    return "All four times"


def divide(open_lesson):
    row = table(open_lesson(), "Heatmaps")["we"]
    assert [row[word] for word in ("sailed", "love", "cook", "c(h)")] == [*["0.333"] * 3, "3"]
    return "1/3"


def column(app, title="Unsmoothed"):
    return [row[title] for row in table(app, "Each token").values()]


def multiply(open_lesson):
    assert ["we", "love", "soup"] not in map(list, load_sample("toy").sentences())
    assert column(open_lesson())[:5] == [f"{p:.3g}" for p in (3 / 8, 1 / 3, 1 / 2, 2 / 3, 1 / 24)]
    return "About 0.04"


def perplexity(open_lesson):
    assert float(column(open_lesson())[-1]) == pytest.approx(24**0.25, abs=0.001)
    return "About 2"


def zero(open_lesson):
    *tokens, product, whole = column(open_lesson())
    assert [probability == "0" for probability in tokens] == [False, False, True, False]
    assert (product, whole) == ("0", "∞")
    assert "∞" not in column(open_lesson(sentence="we love hong kong"))
    return "Infinite"


def overpaying(open_lesson):
    app = open_lesson()
    assert float(bars(app, "unseen words")["add_one"].rstrip("%")) > 80
    assert float(figure(app, "unseen words").text_content().split()[-1].rstrip("%")) < 20
    assert 200 < int(table(open_lesson(tab="counts", words="he"), "Heatmaps")["he"]["c(h)"]) < 1000
    return "Over 80%"


def held_out(open_lesson):
    rows = table(open_lesson(), "For each training count")
    observed = float(rows["r = 1"]["Held-out text"])
    assert observed == pytest.approx(0.25, abs=0.03)
    assert float(rows["r = 1"]["r*"]) == pytest.approx(observed, abs=0.02)
    once, twice = (int(rows[f"r = {r}"]["N-grams"].replace(",", "")) for r in (1, 2))
    assert rows["r = 1"]["r*"] == f"{2 * twice / once:.2f}"
    return "About 0.25 times"


def continuation(open_lesson):
    app = open_lesson()
    assert bars(app, "How often") == {"kong": "4", "soup": "2"}
    assert bars(app, "different tokens") == {"kong": "1", "soup": "2"}
    counts = table(open_lesson(tab="counts", words="cook kong soup"), "Heatmaps")["cook"]
    assert counts["kong"] == counts["soup"] == "0"
    rows = table(app, "after the history")
    assert max(rows, key=lambda word: float(rows[word]["Absolute"])) == "kong"
    return max(rows, key=lambda word: float(rows[word]["Kneser-Ney"]))


def order(open_lesson):
    (plot,) = plots(open_lesson())
    lines = {line["name"]: dict(line["data"]) for line in plot["series"] if line["type"] == "line"}
    change = {name: at_order[3] / at_order[2] for name, at_order in lines.items()}
    assert 1.8 < change["Add-one"] < 2
    assert min(change["Good-Turing"], change["Linear"]) > 1.8
    assert change["Kneser-Ney"] < 1
    assert max(change["Katz"], change["Absolute"]) < 1.05
    return "It nearly doubles"


def conventions(open_lesson):
    app = open_lesson()
    assert r"\frac{1 + 1}{4 + 1 \cdot 16}" in words(app)
    assert r"\frac{1 + 1}{1 + 1 \cdot 14}" in words(app)
    assert "14 words and no markers" in words(app)
    assert words(app).count(r"\frac{1 + 1}") == 2  # No slip gives it too.
    return "Neither"


FIRST_STEPS = [count, divide, multiply, perplexity]
CLAIMS = [*FIRST_STEPS, zero, overpaying, held_out, continuation, order, conventions]


@pytest.mark.parametrize("claim", CLAIMS)
def test_the_claim_is_true_of_the_page_that_opens(open_page, claim):
    def open_lesson(**changes):
        app = open_page("smoothing", lesson=claim.__name__, **changes)
        assert not (app.error or app.warning)
        return app

    assert claim(open_lesson) == course.lessons()[claim.__name__].answer


def test_the_path_begins_with_counting():
    path = [name for name, lesson in course.lessons().items() if lesson.page == "smoothing"]
    assert path[: len(CLAIMS)] == [claim.__name__ for claim in CLAIMS]
