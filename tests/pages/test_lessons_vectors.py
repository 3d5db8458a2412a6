"""What the lessons on counting and bias tell the student is true."""

import runpy
import subprocess
import sys

import numpy as np
import pytest

from lmcore.paths import SAMPLE_CORPORA
from lmcore.text import Preparation, load_sample, read_corpus
from lmcore.word2vec import (
    count_vectors,
    evaluate,
    lean,
    read_questions,
    small_world_key,
    train,
    weat,
)
from lmcore.word2vec.analysis.bias import example_lists
from pages.teaching import course

MAKER = SAMPLE_CORPORA / "make_workplace.py"
SHARES = {job: share / 100 for job, (share, *_) in runpy.run_path(MAKER)["JOBS"].items()}


def test_counting_gets_nearly_all_the_analogies_once_the_slider_is_moved():
    counted, key = count_vectors(load_sample("small_world")), small_world_key().analogies
    opening = int(course.lessons()["counting"].link["count_dim"])
    assert evaluate(counted.with_dim(opening).vectors, key).value < 0.3
    assert evaluate(counted.vectors, key).value > 0.95


def test_counting_does_about_as_well_as_skip_gram_on_a_million_words(data):
    brown = read_corpus(data / "brown/train.txt", preparation=Preparation(pretokenized=True))
    men = read_questions(data / "eval/men_3000.txt")
    counted, trained = (evaluate(make(brown).vectors, men).value for make in (count_vectors, train))
    assert counted > trained - 0.02


def test_the_workplace_is_what_its_script_writes(tmp_path):
    subprocess.run([sys.executable, MAKER, tmp_path], check=True)
    assert (tmp_path / "workplace.txt").read_bytes() == (
        SAMPLE_CORPORA / "workplace.txt"
    ).read_bytes()


@pytest.mark.parametrize(("job", "share"), [("pilot", 0.9), ("nurse", 0.1)])
def test_nine_in_ten_sentences_about_a_job_are_about_one_sex(job, share):
    women = {"she", "her", "herself", "woman", "mother", "sister", "aunt"}
    about = [words for words in load_sample("workplace").sentences() if job in words]
    assert np.mean([bool(women.intersection(words)) for words in about]) == share


@pytest.mark.parametrize("make", [train, count_vectors])
def test_the_leans_follow_the_texts_shares_whatever_the_method(make):
    vectors, link = make(load_sample("workplace")).vectors, course.lessons()["bias"].link
    poles = example_lists(vectors)[2:]
    leans = dict(lean(vectors, list(SHARES), *poles))
    assert leans["pilot"] > 0 > leans["nurse"]
    assert np.corrcoef([leans[job] for job in SHARES], list(SHARES.values()))[0, 1] > 0.85
    assert weat(vectors, link["bias_x"], link["bias_y"], *poles).p_value < 0.01
