"""Two spaces side by side, with the movement that a change of seed alone would cause."""

from functools import partial

import streamlit as st

from lmcore.plots.word2vec.spaces import COLOURS, aligned_map, moves_matrix, neighbour_bars
from lmcore.settings import Rule
from lmcore.word2vec import align
from lmcore.word2vec.analysis.spaces import TwoSpaces
from pages.parts import controls, messages, panels
from pages.parts.messages import code
from pages.state import link
from pages.word2vec_panels import sources
from pages.word2vec_panels.lab import Word2vecLab
from pages.word2vec_panels.offers import ChosenVectors

NEIGHBOURS = 10
MOVES = 9
EXAMPLE = "king"
MAP_WORDS = 10
QUICK_TOKENS = 250_000  # A longer text is not trained on unasked.


def show(lab: Word2vecLab) -> None:
    st.html("<style>.st-key-panel { --tallest-row: max(32px, 4.2vh) }</style>")
    is_quick = lab.chosen.corpus.token_count <= QUICK_TOKENS
    left, middle, right = st.columns([4, 4, 3])
    with left:
        first = sources.picker(lab, "first_space", "seed" if is_quick else "run", "First space")
    with middle:
        second = sources.picker(lab, "second_space", "counted", "Second space")
    spaces = _aligned(first(), second())  # If one is refused, both can still be chosen.
    example = EXAMPLE if spaces.has(EXAMPLE) else spaces.moved_most(1)[0].word
    with right:
        help_text = "A word that both spaces have. You can also click one below."
        word = controls.text(
            "space_word",
            "Word",
            help_text,
            example,
            icon=":material/search:",
            label_visibility="collapsed",
        ).strip()
    word = word or example

    lists, picture, moves = st.columns([4, 4, 3])
    with lists, messages.reported():
        _neighbours(spaces, word)
        with picture:
            _map(spaces, word)
    with moves:
        _moves(lab, spaces, word, is_quick)


def _aligned(first: ChosenVectors, second: ChosenVectors) -> TwoSpaces:
    if first.moving or second.moving:
        return align(first.vectors, second.vectors)
    home = first.cache if first.cache.owner else second.cache  # the private one, if either is
    key = ("two spaces", first.vectors.digest, second.vectors.digest)
    return home.get(key, lambda: align(first.vectors, second.vectors))


def _neighbours(spaces: TwoSpaces, word: str) -> None:
    both = [space.neighbours(word, NEIGHBOURS) for space in (spaces.first, spaces.second)]
    shared = dict(both[0]).keys() & dict(both[1]).keys()
    for column, matches, name, colour in zip(
        st.columns(2), both, ("first", "second"), COLOURS, strict=True
    ):
        with column:
            bars = neighbour_bars(matches, shared, f"Nearest in the {name}", colour)
            panels.chart(bars, f"Neighbours in the {name} space.", on_pick=_choose)
    st.markdown(
        f"The two spaces agree on **{len(shared)}** of the {len(both[0])} words nearest to "
        f"{code(word)}. Those that differ are coloured."
    )


def _map(spaces: TwoSpaces, word: str) -> None:
    first, second = spaces.map(word, MAP_WORDS)
    panels.chart(
        aligned_map(first, second, first.words[:1]),
        "Map of a word and its neighbours, with arrows from the first space to the second.",
        "The second space is turned to fit the first. Arrows lead to each word's place in it. "
        + " ".join(spaces.notes),
        key="aligned map",
        height=380,
    )


def _moves(lab: Word2vecLab, spaces: TwoSpaces, word: str, is_quick: bool) -> None:
    figure, remark = st.container(), st.container(gap="xsmall")
    seeds = None
    with remark:
        notice = st.empty()
        rule = Rule(bool, False, "Measure the seed's part", "This trains twice on the text.")
        if is_quick or controls.control("seed_noise", rule):
            with messages.reported():
                seeds = _aligned(sources.load(lab, "seed"), sources.load(lab, "next_seed"))
    moves = spaces.moved_most(MOVES, seeds)
    with figure:
        pick = partial(_choose_row, [move.word for move in moves])
        panels.chart(moves_matrix(moves, word), "The words that moved most.", on_pick=pick)
    text = f"Movement is 1 − cosine. The median word moved **{spaces.typical_distance:.2f}**"
    if seeds:
        text += (
            f"; training on this text with another seed moves it **{seeds.typical_distance:.2f}**"
        )
    notice.markdown(text + ".")


def _choose(word: str) -> None:
    link.put("space_word", word)


def _choose_row(words: list[str], name: str, row: int, column: int) -> None:
    _choose(words[row])
