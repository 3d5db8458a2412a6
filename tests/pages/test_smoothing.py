import json
import shlex

import plotly.graph_objects as go
import pytest
from click.testing import CliRunner

from lmcore import ngram
from lmcore.cli import main
from lmcore.text import SAMPLES, load_sample

TABS = [
    "explain",
    "mass",
    "evidence",
    "sentence",
    "generate",
    "experiments",
    "significance",
    "export",
]


def perplexities(app):
    return app.dataframe[0].value["perplexity"].tolist()


def figures(app):
    return [json.loads(chart.proto.spec) for chart in app.get("plotly_chart")]


def heatmaps(app):
    titled = (figure for figure in figures(app) if "title" in figure["layout"])
    return {figure["layout"]["title"]["text"]: figure for figure in titled}


def test_it_opens_on_the_tales_with_the_librarys_numbers(open_page):
    app = open_page("smoothing")
    scores = ngram.compare(*ngram.split(load_sample("tales"))).scores
    assert perplexities(app) == [score.perplexity for score in scores.values()]
    assert not app.error
    assert not app.query_params


def test_the_heatmaps_share_their_words_and_their_scale(open_page):
    counts, *others = heatmaps(open_page("smoothing", words="King 1984 <s>")).values()
    assert len(others) == 7
    assert len({(figure["data"][0]["zmin"], figure["data"][0]["zmax"]) for figure in others}) == 1
    for figure in [counts, *others]:
        assert figure["layout"]["yaxis"]["ticktext"] == ["king", "&lt;unk&gt;", "&lt;s&gt;"]
    assert ["0" in figure["data"][1]["text"] for figure in others] == [True] + [False] * 6


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize(
    "link",
    [
        {"order": 1, "view": "counts", "vary": "size", "min_count": 3},
        {"order": 3, "view": "robbed", "vary": "parameter", "smoothers": ",".join(ngram.SMOOTHERS)},
        {"order": 5, "view": "versus", "history": "</s> zzz", "word": "zzz", "prompt": "zzz"},
    ],
)
def test_every_tab_draws_valid_figures(open_page, tab, link):
    app = open_page("smoothing", tab=tab, **link)
    assert not app.error
    assert not app.warning
    for figure in figures(app):
        go.Figure(figure["data"], figure["layout"] | {"template": None})  # raises on a wrong name


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("smoothers", ["mle", "katz"])
def test_no_tab_crashes_on_any_sample(open_page, sample, smoothers):
    for tab in TABS:
        assert perplexities(open_page("smoothing", sample=sample, tab=tab, smoothers=smoothers))


def test_a_setting_that_cannot_work_keeps_the_last_result(open_page):
    app = open_page("smoothing", sample="toy")
    before = perplexities(app)
    app.number_input(key="smoothing.min_count").set_value(50).run()
    assert "min count of 50" in app.error[0].value
    assert perplexities(app) == before


def test_controls_go_into_a_link_that_gives_the_same_numbers(open_page):
    app = open_page("smoothing")
    before = perplexities(app)
    app.segmented_control(key="smoothing.order").set_value(3).run()
    app.number_input(key="smoothing.seed").set_value(7).run()
    app.number_input(key="smoothing.add_k").set_value(0.01).run()
    link = {key: "".join(value) for key, value in app.query_params.items()}
    assert link == {"order": "3", "seed": "7", "add_k": "0.01"}
    assert perplexities(open_page("smoothing", **link)) == perplexities(app) != before


@pytest.mark.parametrize(
    "bad",
    [
        "order=9",
        "order=two",
        "add_k=nan",
        "tab=gone",
        "smoothers=laplace",
        "sample=x",
        "lesson=x",
        "seed=",
    ],
)
def test_a_bad_link_falls_back_with_a_note(open_page, bad):
    key, value = bad.split("=")
    app = open_page("smoothing", **{key: value})
    assert [bad in note.value for note in app.warning] == [True]
    assert perplexities(app) == perplexities(open_page("smoothing"))


def test_tuning_sets_the_controls_and_lowers_perplexity(open_page):
    app = open_page("smoothing", tab="experiments", vary="parameter")
    before = perplexities(app)
    next(button for button in app.button if button.label == "Tune all").click().run()
    assert app.number_input(key="smoothing.add_k").value < 0.1
    assert perplexities(app)[0] < before[0]


@pytest.mark.parametrize(
    "link",
    [
        {},
        {
            "sample": "french",
            "order": 3,
            "seed": 4,
            "smoothers": "katz,witten_bell",
            "katz_k": 3,
            "lowercase": "false",
        },
    ],
)
def test_the_python_and_the_command_reproduce_the_page(open_page, link, capsys):
    app = open_page("smoothing", tab="export", **link)
    python, command = (block.value for block in app.code)
    exec(python, {})
    printed = [float(line.split()[1]) for line in capsys.readouterr().out.splitlines()]
    report = json.loads(CliRunner().invoke(main, [*shlex.split(command)[1:], "--json"]).stdout)
    assert printed == [row["perplexity"] for row in report["results"]] == perplexities(app)


def test_a_tie_is_called_a_tie(open_page):
    app = open_page("smoothing", sample="toy", order=1, smoothers="katz,absolute")
    assert any("**Katz and Absolute** tie" in text.value for text in app.markdown)
