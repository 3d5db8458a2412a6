"""Word forms: dictionary lemmas and stems, found once a type; WordNet lemmas, found in context."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from lmcore.errors import LabError
from lmcore.progress import Progress, tracked
from lmcore.text.corpora import nltk_data
from lmcore.text.preparation import Preparation
from lmcore.text.tokens.english_lemmas import CONTRACTION, CORRECTIONS
from lmcore.text.tokens.language import LANGUAGES, dictionary_code
from lmcore.text.tokens.markers import MARKERS
from lmcore.text.tokens.stream import Stream
from lmcore.text.tokens.words import is_address

WORDNET_PACKAGES = (nltk_data.WORDNET, nltk_data.TAGGER)

# The first two letters of a Penn Treebank tag -> WordNet's part of speech.
_PARTS_OF_SPEECH = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


def with_forms(words: Stream, preparation: Preparation, progress: Progress) -> Stream:
    if preparation.lemmatize == "none":
        return words
    language = preparation.language or "en"
    progress("Loading word forms", 0)
    if preparation.lemmatize == "wordnet":
        return _wordnet_lemmas(words, language, progress)

    form_of = _stemmer(language) if preparation.lemmatize == "stem" else _lemmatizer(language)

    def token(word: str) -> list[str]:
        form = word if word in MARKERS or is_address(word) else form_of(word)
        if form.split() != [form]:  # One token must stay one token.
            return [word]
        return [form.lower() if preparation.lowercase and word == word.lower() else form]

    types = words.types.to_pylist()
    return words.expand(map(token, tracked(types, len(types), "Finding word forms", progress)))


def _lemmatizer(language: str) -> Callable[[str], str]:
    import simplemma

    code = dictionary_code(language)
    if code is None:
        raise _unavailable("Dictionary lemmas", language)
    if language != "en":
        return lambda word: simplemma.lemmatize(word, code)

    def english_lemma(word: str) -> str:
        corrected = CORRECTIONS.get(word.lower())
        if corrected == word.lower() or CONTRACTION.fullmatch(word):
            return word
        return corrected or simplemma.lemmatize(word, code)

    return english_lemma


def _stemmer(language: str) -> Callable[[str], str]:
    from nltk.stem.snowball import SnowballStemmer

    name = LANGUAGES[language].lower()
    if name not in SnowballStemmer.languages:
        raise _unavailable("Snowball stems", language)
    return SnowballStemmer(name).stem


def _wordnet_lemmas(words: Stream, language: str, progress: Progress) -> Stream:
    if language != "en":
        raise _unavailable("WordNet lemmas", language)
    nltk_data.require(*WORDNET_PACKAGES)
    with nltk_data.LOCK:
        lemmatize_sentence = _wordnet_lemmatizer()
    sentences = tracked(words.rows(), len(words.offsets), "Tagging parts of speech", progress)
    return replace(Stream.from_rows(map(lemmatize_sentence, sentences)), lines=words.lines)


@cache
def _wordnet_lemmatizer() -> Callable[[list[str]], list[str]]:
    from nltk.corpus import wordnet
    from nltk.stem import WordNetLemmatizer
    from nltk.tag import PerceptronTagger

    wordnet.ensure_loaded()
    tagger, lemmatize = PerceptronTagger(), WordNetLemmatizer().lemmatize

    def lemma(word: str, tag: str) -> str:
        if tag in ("NN", "NNP") and word.endswith("s"):  # WordNet would make boss a plural of bos.
            return word
        part = _PARTS_OF_SPEECH.get(tag[:2])
        found = lemmatize(word.lower(), part) if part else word.lower()
        return word if found == word.lower() else found

    def lemmatize_sentence(sentence: list[str]) -> list[str]:
        tagged = tagger.tag(["I" if word == "i" else word for word in sentence])
        return [lemma(word, tag) for word, (_, tag) in zip(sentence, tagged, strict=True)]

    return lemmatize_sentence


def _unavailable(forms: str, language: str) -> LabError:
    name = "this text's language" if language == "other" else LANGUAGES[language]
    return LabError(
        f"{forms} are not available for {name}. "
        "Choose other word forms, or set the language if it was misjudged."
    )
