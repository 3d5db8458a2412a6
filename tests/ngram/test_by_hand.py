"""Every smoother, on a text small enough to work by hand but large enough to take no fallback.

Each sentence is "a" and one more word. After "a", 12 words come once, 4 twice, 2 three times and
1 four times. Without </s> or <unk>, the bigrams are those 19 and "<s> a", which comes 30 times.
"""

import math
from dataclasses import replace

import pytest

from lmcore.ngram import NgramSettings, fit
from lmcore.text import Corpus
from tests.corpora import corpus

SEEN = {1: 12, 2: 4, 3: 2, 4: 1}
WORDS = {f"w{r}{chr(ord('a') + i)}": r for r, n in SEEN.items() for i in range(n)}
TEXT = Corpus.from_sentences([["a", word] for word, r in WORDS.items() for _ in range(r)])
SETTINGS = NgramSettings(end_marker=False)
V = 21  # 19 words, "a" and <unk>; N = 60 tokens; c(a) = 30; T(a) = 19


def after_a(smoother, word, **changes):
    return fit(TEXT, smoother, replace(SETTINGS, **changes)).probability(word, ["a"])


def unigram(count, d=0.75):
    return max(count - d, 0) / 60 + d * 20 / 60 / V


def test_unsmoothed():
    assert (after_a("mle", "w3a"), after_a("mle", "a")) == (3 / 30, 0)
    assert fit(TEXT, "mle", SETTINGS).probability("a", ["w1a"]) == 0


def test_add_k():
    assert after_a("add_one", "w3a", add_k=0.5) == pytest.approx(3.5 / (30 + 10.5))
    assert fit(TEXT, "add_one", SETTINGS).probability("a", ["w1a"]) == 1 / V


def test_linear():
    assert after_a("linear", "w3a") == pytest.approx((1 - 12 / 30) * 3 / 30)
    assert after_a("linear", "w1a") == pytest.approx((1 - 12 / 30) * 1 / 30)
    assert after_a("linear", "a") == pytest.approx(12 / 30 / 2)
    assert after_a("linear", "a", linear_share=0.1) == pytest.approx(0.1 / 2)


@pytest.mark.parametrize(
    ("text", "share"), [("a b / a b", 0.25), ("a b / a c / a d / a e / a f / a f", 4 / 6)]
)
def test_linear_without_a_word_seen_once(text, share):
    model = fit(corpus(text), "linear")
    assert model.probability("a", ["a"]) == pytest.approx(share / 3)


def test_linear_takes_a_share_of_three_quarters_but_no_more():
    def share(once):
        text = " / ".join(["a z", "a z", *(f"a w{n}" for n in range(once))])
        return 3 * fit(corpus(text), "linear").probability("a", ["a"])

    assert (share(6), share(7)) == pytest.approx((0.75, 0.25))


def test_linear_on_unigrams():
    model = fit(TEXT, "linear", replace(SETTINGS, order=1))
    assert model.probability("<unk>") == pytest.approx(12 / 60)


def test_absolute():
    lower = unigram(3, d=0.5)
    by_hand = 2.5 / 30 + 0.5 * 19 / 30 * lower
    assert after_a("absolute", "w3a", absolute_discount=0.5) == pytest.approx(by_hand)


def test_witten_bell():
    lower = (3 + 20 / V) / (60 + 20)
    assert after_a("witten_bell", "w3a") == pytest.approx((3 + 19 * lower) / (30 + 19))


def test_jelinek_mercer():
    by_hand = 0.8 * 3 / 30 + 0.2 * unigram(3)
    assert after_a("jelinek_mercer", "w3a", jelinek_mercer_weight=0.8) == pytest.approx(by_hand)


def test_kneser_ney():
    # Each of the 20 words follows just one token, however often it occurs.
    lower = 0.4 / 20 + 0.6 * 20 / 20 / V
    by_hand = 2.4 / 30 + 0.6 * 19 / 30 * lower
    assert after_a("kneser_ney", "w3a", kneser_ney_discount=0.6) == pytest.approx(by_hand)


def test_kneser_ney_keeps_the_real_count_at_a_sentences_start():
    model = fit(corpus("a b / a b / c b"), "kneser_ney", NgramSettings(order=3))
    lower = 0.25 / 5 + 0.75 * 4 / 5 / 5  # a, c and </s> follow one token each, and b two.
    assert model.probability("a") == pytest.approx(1.25 / 3 + 0.75 * 2 / 3 * lower)


def test_modified_kneser_ney():
    y = 12 / (12 + 2 * 4)
    d1, d2, d3 = 1 - 2 * y * 4 / 12, 2 - 3 * y * 2 / 4, 3 - 4 * y * 1 / 2
    assert (d1, d2, d3) == pytest.approx((0.6, 1.1, 1.8))
    lower = (1 - 0.5) / 20 + 0.5 * 20 / 20 / V  # The unigrams take the fallback.
    freed = (12 * d1 + 4 * d2 + 3 * d3) / 30
    for word, kept in {"a": 0, "w1a": 1 - d1, "w2a": 2 - d2, "w3a": 3 - d3, "w4a": 4 - d3}.items():
        assert after_a("modified_kneser_ney", word) == pytest.approx(kept / 30 + freed * lower)


def test_modified_kneser_neys_fallbacks():
    model = fit(corpus("a a b b b b"), "modified_kneser_ney", NgramSettings(order=1))
    uniform = (0.5 + 1 + 1.5) / 7 / 4
    by_hand = [0.5 / 7 + uniform, 1 / 7 + uniform, 2.5 / 7 + uniform]
    assert list(map(model.probability, ["</s>", "a", "b"])) == pytest.approx(by_hand)


def test_modified_kneser_ney_with_no_count_of_four():
    # t₁ = t₂ = t₃ = 1 and t₄ = 0, so Y = 1/3, and the discounts are 1/3, 1 and the whole of 3.
    model = fit(corpus("a b b c c c"), "modified_kneser_ney", replace(SETTINGS, order=1))
    assert model.probability("c") == pytest.approx((1 / 3 + 1 + 3) / 6 / 4)


def test_katz():
    a = 4 * 1 / 12  # No bigram comes 5 or 6 times, so k is 3.
    d1 = (2 * 4 / 12 - a) / (1 - a)
    d2 = (3 * 2 / (2 * 4) - a) / (1 - a)
    d3 = (4 * 1 / (3 * 2) - a) / (1 - a)
    assert (d1, d2, d3) == pytest.approx((0.5, 0.625, 0.5))
    for word, kept in {"w1a": d1, "w2a": 2 * d2, "w3a": 3 * d3, "w4a": 4}.items():
        assert after_a("katz", word) == pytest.approx(kept / 30)
    freed = 12 / 30  # Katz's ratios free exactly N₁ counts.
    assert after_a("katz", "a") == pytest.approx(freed * unigram(30) / (unigram(30) + unigram(0)))
    # With k = 2, A = 3 · 2 / 12, and a count of 3 is kept whole.
    assert after_a("katz", "w1a", katz_k=2) == pytest.approx((2 / 3 - 0.5) / 0.5 / 30)
    assert after_a("katz", "w3a", katz_k=2) == pytest.approx(3 / 30)


def test_katz_adds_one_where_nothing_is_discounted():
    assert fit(TEXT, "katz", SETTINGS).probability("a") == pytest.approx(30 / 31)


@pytest.mark.parametrize(
    ("n1", "n2", "n3", "d1", "d2"),
    [
        (5, 3, 3, 1, 1),  # A = 9/5, which would make a plausible d₁ = 3/4.
        (7, 4, 3, 1, 1),  # A = 9/7, and likewise d₁ = 1/2.
        (10, 4, 3, 1, 1),  # A = 9/10, so d₁ = −1 and d₂ = 9/4.
        (10, 6, 1, 1, 1),  # A = 3/10, so d₁ = 9/7 and d₂ = −1/14.
        (10, 4, 2, 1 / 2, 3 / 8),  # A = 3/5
        (25, 11, 7, 1 / 4, 63 / 88),  # A = 21/25
        (4, 2, 1, 1, 1),  # A = 3/4, so d₁ = 1 and d₂ = 0, exactly.
    ],
)
def test_katz_uses_only_ratios_between_zero_and_one(n1, n2, n3, d1, d2):
    words = [f"w{r}x{i}" for r, n in {1: n1, 2: n2, 3: n3}.items() for i in range(n)]
    text = Corpus.from_sentences(["a", word] for word in words for _ in range(int(word[1])))
    model = fit(text, "katz", replace(SETTINGS, katz_k=2))
    divisor = text.sentence_count + (d1 == d2 == 1)
    seen = [model.probability(word, "a") for word in ("w1x0", "w2x0")]
    assert seen == pytest.approx([d1 / divisor, 2 * d2 / divisor])


def test_good_turing():
    # r = 1, 2, 3, 4 and 30, so Z = N_r over half the gap between its neighbours.
    points = {1: 12, 2: 4, 3: 2, 4: 2 * 1 / (30 - 3), 30: 2 * 1 / (56 - 4)}
    x, y = ([math.log(value) for value in side] for side in (points, points.values()))
    mean_x, mean_y = sum(x) / 5, sum(y) / 5
    b = sum((i - mean_x) * (j - mean_y) for i, j in zip(x, y, strict=True))
    b /= sum((i - mean_x) ** 2 for i in x)
    r_star = {r: r * (1 + 1 / r) ** (b + 1) for r in SEEN}  # 2 · 4 / 12 is near the line already.
    unseen = min(12 / (2 * V - 20), r_star[1] / 2)
    row = sum(n * r_star[r] for r, n in SEEN.items()) + 2 * unseen
    assert after_a("good_turing", "w3a") == pytest.approx(r_star[3] / row)
    assert after_a("good_turing", "a") == pytest.approx(unseen / row)


def unigrams_with(counts_of_counts, never_seen):
    words = [f"w{r}x{i}" for r, n in counts_of_counts.items() for i in range(n) for _ in range(r)]
    vocabulary = [*set(words), *(f"never{i}" for i in range(never_seen - 1))]
    settings = replace(SETTINGS, order=1, vocabulary=vocabulary)
    return fit(Corpus.from_sentences([words]), "good_turing", settings)


@pytest.mark.parametrize(("once", "uses_the_line"), [(116, True), (117, False)])
def test_good_turing_trusts_a_count_of_counts_that_is_far_from_the_line(once, uses_the_line):
    model = unigrams_with({1: once, 2: 30, 3: 20, 4: 15, 5: 10}, never_seen=100)
    b = model.estimator.slope
    observed, line = 2 * 30 / once, 2 ** (b + 1)
    deviation = 2 * math.sqrt(30 / once**2 * (1 + 30 / once))
    assert (abs(observed - line) <= 1.96 * deviation) == uses_the_line
    r_star = model.probability("w1x0") / model.probability("never0") * once / 100
    assert r_star == pytest.approx(line if uses_the_line else observed)


def test_good_turings_line_through_two_counts():
    estimator = unigrams_with({1: 8, 2: 1}, never_seen=1).estimator
    assert (estimator.slope, estimator.intercept) == pytest.approx((-3, math.log(8)))
    assert not unigrams_with({1: 8, 2: 4}, never_seen=1).estimator.line_is_usable  # b = −1


def test_good_turing_with_one_word_seen_twice_and_one_unseen():
    model = unigrams_with({1: 100, 2: 1, 9: 1}, never_seen=1)
    assert model.probability("w1x0") / model.probability("<unk>") == pytest.approx(2 / 100 / 100)


def test_good_turings_fallbacks():
    # Both words come twice: r* = 1.5, and with none seen once, the 4 unseen share a count of 1.
    model = unigrams_with({2: 2}, never_seen=4)
    assert (model.probability("w2x0"), model.probability("never0")) == (1.5 / 4, 0.25 / 4)


def test_interpolation():
    assert after_a("interpolation", "w3a", weights="1/4,3/4") == pytest.approx(3 / 240 + 9 / 120)
    model = fit(corpus("a b / a c / b b"), "interpolation", NgramSettings(3, weights=".1 .2 .3 .4"))
    shared = 0.1 / 5 + 0.2 * 3 / 9
    assert model.probability("b", ["<s>", "a"]) == pytest.approx(shared + 0.3 / 2 + 0.4 / 2)
    assert model.probability("b", ["c", "a"]) == pytest.approx(shared + 0.3 / 2 + 0.4 / 5)
    assert model.probability("</s>", ["a", "c"]) == pytest.approx(shared + 0.3 + 0.4)
    assert model.probability("b", ["<s>"]) == pytest.approx(shared + 0.3 / 3 + 0.4 / 3)


def test_stupid_backoff():
    model = fit(corpus("a b c / b d"), "stupid_backoff", NgramSettings(order=3))
    by_hand = {"c": 1, "d": 0.4 * 1 / 2, "a": 0.16 * 1 / 7, "new": 0}
    assert {word: model.probability(word, "a b") for word in by_hand} == pytest.approx(by_hand)
    assert model.probability("d", "c b") == pytest.approx(0.4 * 1 / 2)  # a history never seen
    assert model.probability("c", "<s>") == pytest.approx(0.4 * 1 / 7)
    assert model.row(model.lexicon.read("c b")).sum() == pytest.approx(0.4 + 0.16 * 5 / 7)
    assert model.row(model.lexicon.read("new new")).sum() == pytest.approx(0.16)


def test_the_notes_count_the_histories_that_took_a_fallback():
    # After <s>, no word comes just once, and after <unk> all do. After b, two of four do, and
    # after a come all V words.
    text = corpus("a a b / a b a <unk> / a b b / a")
    assert [note[-14:] for note in fit(text, "linear").notes] == [
        "histories: 2).",
        "histories: 1).",
    ]
    assert fit(TEXT, "katz", SETTINGS).notes == [
        "Among the 2-grams, none was seen 6 times, so k is lowered to 3.",
        "Among the 2-grams, where no follower is discounted, the divisor is c(h) + 1, to free some "
        "probability (histories: 1).",
    ]
