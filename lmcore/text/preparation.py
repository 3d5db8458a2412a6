"""The choices that turn text into tokens. None means "decide from the text"."""

from dataclasses import dataclass

from lmcore.settings import Settings, setting
from lmcore.text.tokens.language import LANGUAGES

UNITS = {"words": "Words", "characters": "Characters"}
WORD_FORMS = {
    "none": "As written",
    "dictionary": "Dictionary lemmas",
    "wordnet": "WordNet lemmas (English)",
    "stem": "Snowball stems",
}
SENTENCE_MODES = {
    "lines": "End at stops and line breaks",
    "wrapped": "End at stops, across line breaks",
    "single": "Each line is one sentence",
    "punkt": "Learnt by NLTK's Punkt",
}


@dataclass(frozen=True)
class Preparation(Settings):
    lowercase: bool = setting(bool, True, "Lower case", "Count The and the as one word.")
    punctuation: bool = setting(
        bool, False, "Keep punctuation", "Make each punctuation mark or symbol a token."
    )
    unit: str = setting(
        str, "words", "Tokens", "Whether a token is a word or a character.", choices=UNITS
    )
    lemmatize: str = setting(
        str,
        "none",
        "Word forms",
        "Lemmas turn mice into mouse. Stems cut endings off, and need not be words. "
        "Perplexities under different preparations can't be compared.",
        choices=WORD_FORMS,
    )
    segment: bool = setting(
        bool, True, "Segment Chinese", "Split Chinese into words rather than characters."
    )
    pretokenized: bool = setting(
        bool, False, "Pretokenised", "A line is a sentence, and white space separates tokens."
    )
    language: str | None = setting(
        str, None, "Language", "Chooses the lemmas, stems and abbreviations.", choices=LANGUAGES
    )
    sentences: str | None = setting(
        str, None, "Sentences", "What ends a sentence.", choices=SENTENCE_MODES
    )
    column: str | None = setting(
        str,
        None,
        "Column",
        "The column that holds the text, in every table. For one, write FILE::column=NAME.",
    )
    encoding: str | None = setting(
        str,
        None,
        "Encoding",
        "How every file stores its letters. For one, write FILE::encoding=windows-1252.",
    )


DEFAULT = Preparation()
