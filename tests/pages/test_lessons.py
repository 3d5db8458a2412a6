"""Each lesson's answer, and the figures in its explanation, are true of the state that it opens."""

import math
import re
from urllib.parse import parse_qsl

import numpy as np
import pytest

from lmcore import ngram
from lmcore.ngram.typed import typed_sentences
from lmcore.paths import HOME
from lmcore.word2vec import TrainingSettings, small_world_key
from pages.parts.lesson import LESSONS


def zero(study, link):
    def perplexity(sentence):
        scored = ngram.score_sentence(study.comparison, typed_sentences(sentence, study.train))
        return scored.scores["mle"].perplexity, np.isinf(scored.scores["mle"].bits).sum()

    assert perplexity(link["sentence"]) == (math.inf, 1)
    assert math.isfinite(perplexity("we love hong kong")[0])
    return "Infinite"


def overpaying(study, link):
    after = ngram.next_words(study.comparison, [link["history"]])
    assert after.unseen_share["add_one"] > 0.8
    assert after.test_unseen_share < 0.2
    assert 200 < study.train.vocabulary.counts[study.train.vocabulary.ids["he"]] < 1000
    return "Over 80%"


def held_out(study, link):
    table = ngram.held_out_counts(study.comparison)
    assert table.observed[1] == pytest.approx(0.25, abs=0.03)
    assert table.r_star[1] == pytest.approx(2 * table.ngrams[2] / table.ngrams[1])
    assert table.r_star[1] == pytest.approx(table.observed[1], rel=0.05)
    return "About 0.25 times"


def continuation(study, link):
    counts = dict(zip(study.train.vocabulary.words, study.train.vocabulary.counts, strict=True))
    assert (counts["kong"], counts["soup"]) == (4, 2)
    assert (
        not ngram.Block.of(study.comparison.counts, ["cook", "kong", "soup"]).observed[0][0].any()
    )

    def preferred(smoother):
        model = study.comparison.models[smoother]
        return max(["kong", "soup"], key=lambda word: model.probability(word, ["cook"]))

    assert preferred("absolute") == "kong"
    return preferred("kneser_ney")


def order(study, link):
    curves = ngram.by_order(study.train, study.test, study.request.settings).perplexities
    change = {name: curve[2] / curve[1] for name, curve in curves.items()}
    assert 1.8 < change["add_one"] < 2
    assert min(change["good_turing"], change["linear"]) > 1.8
    assert change["kneser_ney"] < 1
    assert max(change["katz"], change["absolute"]) < 1.05
    return "It nearly doubles"


def clusters(run, link):
    capitals = {word for word, group in small_world_key().groups.items() if group == "capitals"}
    assert max(len(capitals.intersection(words)) for words in run.corpus.sentences()) == 1
    nearest = [match.word for match in run.finish().vectors().neighbours("paris")]
    assert nearest[0] in capitals
    assert len(capitals.intersection(nearest[:10])) >= 7
    return "Other capitals"


def analogies(run, link):
    assert run.finish().history().last("score") > 0.95
    assert run.vectors().analogy("man", "woman", "king").answers[0].word == "queen"
    return "Nearly all"


def subsampling(run, link):
    trainer = run.trainer
    assert (trainer.words[0], round(trainer.counts.sum() / trainer.counts[0])) == ("the", 9)
    assert trainer.keep_probability[0] < 0.1
    assert np.average(trainer.keep_probability, weights=trainer.counts) == pytest.approx(
        1 / 3, abs=0.05
    )
    return "Over nine times in ten"


def negatives(run, link):
    assert run.finish().history().last("loss") < 0.005
    any_pair = run.trainer.word_vectors @ run.trainer.context_vectors.T
    assert (any_pair > 0).mean() > 0.99
    return "It falls to zero"


def rate(run, link):
    assert run.settings.rate == pytest.approx(6 * TrainingSettings().rate)
    assert run.settings.constant_rate
    history = run.finish().history()
    losses = [measured.loss for measured in history.measurements if measured.loss]
    assert history.diverged
    assert min(losses) < 0.8 * history.chance_loss
    assert losses[-1] > 3 * history.chance_loss
    return "Falls, then explodes"


CLAIMS = [
    zero,
    overpaying,
    held_out,
    continuation,
    order,
    clusters,
    analogies,
    subsampling,
    negatives,
    rate,
]


@pytest.mark.parametrize("name", LESSONS)
def test_the_claim_is_true_of_the_page_that_opens(open_page, name):
    lesson, app = LESSONS[name], open_page("smoothing", order=5, sample="french")
    begin(app, name)
    assert not (app.exception or app.error or app.warning)
    assert lesson.question in app.bottom.info[0].value

    state = app.session_state
    shown = state["study"] if lesson.page == "smoothing" else state["word2vec desk"].bench.run
    claim = {claim.__name__: claim for claim in CLAIMS}[name]
    assert claim(shown, lesson.link) == lesson.answer


def test_the_teachers_guide_lists_every_lesson_and_its_links_open(open_page):
    guide = (HOME / "docs/teaching.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `(\w+)` \|", guide, re.MULTILINE) == list(LESSONS)
    for page, query in re.findall(r"8501/(\w+)\?(\S+)", guide):
        app = open_page(page, **dict(parse_qsl(query)))
        assert not (app.warning or app.error)


def begin(app, name):
    app.switch_page("../../pages/lessons.py").run()
    app.button(key=f"{name}: {LESSONS[name].answer}").click().run()


def test_a_lessons_bad_settings_end_with_it(open_page):
    app = open_page("lessons")
    begin(app, "negatives")
    app.switch_page("../../pages/lessons.py").run()
    app.switch_page("../../pages/word2vec.py").run()
    assert app.number_input(key="word2vec.negatives").value == 5
    assert not app.query_params


def test_choosing_another_text_closes_the_lesson(open_page):
    app = open_page("lessons")
    begin(app, "zero")
    app.switch_page("../../pages/smoothing.py").run()
    app.selectbox(key="sample").set_value("french").run()
    assert list(app.query_params) == ["sample"]


def test_a_smoothing_lesson_leaves_a_training_run_alone(open_page):
    app = open_page("word2vec", sample="tales")
    app.button(key="step").click().run()
    run = app.session_state["word2vec desk"].bench.run
    begin(app, "overpaying")
    app.switch_page("../../pages/word2vec.py").run()
    assert app.session_state["word2vec desk"].bench.run is run
