"""Why it wins: where the bits go, what an unseen pair was guessed from, and what mixing adds."""

from contextlib import suppress
from typing import cast

import streamlit as st

from lmcore import LabError, neural
from lmcore.display import printed_perplexity
from lmcore.neural.reasons import KNESER_NEY, Guess, Precedents, TokenGroup, network_share
from lmcore.neural.verdict import beats
from lmcore.plots.neural.network import (
    bits_chart,
    disagreements_table,
    guess_bars,
    mixture_chart,
    printed_bits,
    similar_bars,
)
from pages.neural_panels.lab import NO_HISTORY, RaceStudy
from pages.parts import controls, messages, panels
from pages.smoothing_panels import cell
from pages.state import link


def bits(study: RaceStudy) -> None:
    groups = study.cached("bits", lambda: neural.bits_by_evidence(study.comparison))
    panels.chart(
        bits_chart(groups),
        "Bits spent by each model, by how much of each test n-gram was seen in training",
        _on_bits(groups),
        key="bits_chart",
        height=430,
    )


def _on_bits(groups: list[TokenGroup]) -> str:
    best, worst = (pick(groups, key=lambda group: group.saved) for pick in (max, min))
    gain = f"The network gains most on **{best.title.lower()}**: {printed_bits(best.saved)} bits."
    loss = f"It loses most on **{worst.title.lower()}**: {printed_bits(worst.saved)} bits."
    if best.saved <= 0:
        gain = "The network gains on no kind of token."
    if worst.saved >= 0:
        loss = "It loses on no kind of token."
    return f"A token's bits are −log₂ of its probability. {gain} {loss}"


def similar(study: RaceStudy) -> None:
    if study.comparison.counts.order == 1:
        st.markdown(f"{NO_HISTORY} For pairs, choose a higher order and press **Train**.")
        return
    lexicon, models = study.lexicon, study.comparison.models
    guesses = study.cached("guesses", lambda: neural.best_guesses(study.comparison))
    examples = [_as_typed(study, guess) for guess in guesses]
    history, word = _ask(study, examples)
    cell.mention_unknown(study, history, word)
    ids = (
        lexicon.history(lexicon.read(history), study.comparison.counts.order),
        lexicon.read_word(word),
    )
    network = cast(neural.NeuralModel, models[neural.NeuralModel.name])
    found = study.cached(("precedents", ids), lambda: neural.precedents(network, *ids))
    counting = models[KNESER_NEY].probability(word, history)
    *before, predicted = lexicon.spell([*ids[0], ids[1]])

    left, right = st.columns([2, 3], gap="large")
    with left:
        notice = (
            f"{_on_counts(found, [*before, predicted])} {_on_ratio(found.probability / counting)}"
        )
        panels.chart(guess_bars(counting, found.probability), "Each model's probability", notice)
        _neighbours(study, network, before[-3:])
    with right:
        if network.shortlist.is_rare(lexicon.number([predicted])).any():
            st.markdown(
                f"{messages.code(predicted)} is too rare for a vector of its own. The network only "
                "says how likely a rare word is, and this one gets its share of that."
            )
        elif found.similar:
            panels.chart(
                similar_bars(found, predicted),
                "The most similar histories that the word followed in training",
                "The network turns each history into a vector z. What it learns after one "
                "history carries over to all those whose z points the same way.",
            )
        else:
            st.markdown(f"In training, {messages.code(predicted)} followed no other history.")


def _as_typed(study: RaceStudy, guess: Guess) -> tuple[str, str]:
    *history, word = study.lexicon.spell([*guess.history, guess.word])
    return cell.as_typed(study, history), word


def _ask(study: RaceStudy, examples: list[tuple[str, str]]) -> tuple[str, str]:
    """The history and the word. Until one is typed or picked, they are the first example."""

    labelled = {
        messages.plain(f"{history} → {word}"): (history, word) for history, word in examples
    }

    def pick(label: str | None) -> None:
        if label in labelled:
            link.put("history", labelled[label][0])
            link.put("word", labelled[label][1])

    first = examples[0] if examples else cell.texts(study)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        history = controls.text("history", "History h", cell.HISTORY_HELP, first[0], width=200)
        word = (
            controls.text("word", "Word w", "The word to predict.", first[1], width=140) or first[1]
        )
        current = next((label for label in labelled if labelled[label] == (history, word)), None)
        if examples:
            st.container().pills(
                "Or a pair from the test text that training never saw",
                list(labelled),
                default=current,
                help="Those that the network most clearly expected. It is not always so lucky.",
                **controls.bound("guess", current, pick),
            )
    return history, word


def _neighbours(study: RaceStudy, network: neural.NeuralModel, history: list[str]) -> None:
    with suppress(LabError):  # No word has a vector of its own.
        vectors = study.cached("vectors", network.vectors)
        lines = [
            f"Nearest vectors to {messages.code(word)}: "
            + " ".join(messages.code(match.word) for match in vectors.neighbours(word, 4))
            for word in dict.fromkeys(history)
            if word in vectors
        ]
        st.markdown("  \n".join(lines))


def _on_counts(found: Precedents, ngram: list[str]) -> str:
    whole, pair = (messages.code(" ".join(tokens)) for tokens in (ngram, ngram[-2:]))
    if found.times:
        return f"Training saw {whole} {_times(found.times)}."
    if found.pair_times:
        return f"Training never saw {whole}, but it saw {pair} {_times(found.pair_times)}."
    return f"Training **never saw** {pair}, so counting can only ask how widely the word is used."


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def _on_ratio(ratio: float) -> str:
    if 1 / 1.1 < ratio < 1.1:
        return "The two models nearly agree."
    name, ratio = ("The network", ratio) if ratio > 1 else ("Kneser-Ney", 1 / max(ratio, 1e-300))
    return f"{name} finds it **{ratio:,.{0 if ratio > 10 else 1}f} times** as likely."


def mixture(study: RaceStudy) -> None:
    comparison = study.comparison
    model, share = cast(neural.Mixture, comparison.models["mixture"]), network_share(comparison)
    left, right = st.columns([3, 2], gap="large")
    with left:
        alt = "The mixture's perplexity against the network's weight"
        figure = study.cached("mixture chart", lambda: mixture_chart(comparison))
        panels.chart(figure, alt, key="mixture_chart", height=420)
    with right:
        st.latex(r"P = \lambda \, P_{\mathrm{net}} + (1 - \lambda) \, P_{\mathrm{KN}}")
        network, counting, mixed = (score.perplexity for score in comparison.scores.values())
        outcome = (
            "**The mixture beats both of its parts.**"
            if beats(mixed, min(counting, network))
            else "Here the better part alone is as good: "
            f"{printed_perplexity(min(counting, network))}."
        )
        guesses = study.cached("disagreements", lambda: neural.disagreements(comparison))
        panels.chart(disagreements_table(model, guesses), "Tokens on which the two disagree")
        st.markdown(
            f"The network is the better of the two on {share:.0%} of the test tokens. "
            "A bad miss costs many bits, and an average misses badly only where both do. "
            f"{outcome}\n\n{messages.plain(model.notes[0])} The test text had no say, so it need "
            "not be the lowest point of this curve."
        )
