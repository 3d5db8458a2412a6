"""The languages that the lab knows by name, and which of them a text is in."""

import unicodedata

import chardet

from lmcore.text.tokens.scripts import pattern

LANGUAGES = {
    "sq": "Albanian", "ar": "Arabic", "hy": "Armenian", "bg": "Bulgarian", "ca": "Catalan",
    "zh": "Chinese", "hr": "Croatian", "cs": "Czech", "da": "Danish", "nl": "Dutch",
    "en": "English", "eo": "Esperanto", "et": "Estonian", "fi": "Finnish", "fr": "French",
    "gl": "Galician", "ka": "Georgian", "de": "German", "el": "Greek", "he": "Hebrew",
    "hi": "Hindi", "hu": "Hungarian", "is": "Icelandic", "id": "Indonesian", "ga": "Irish",
    "it": "Italian", "ja": "Japanese", "ko": "Korean", "la": "Latin", "lv": "Latvian",
    "lt": "Lithuanian", "mk": "Macedonian", "ms": "Malay", "ml": "Malayalam", "no": "Norwegian",
    "fa": "Persian", "pl": "Polish", "pt": "Portuguese", "ro": "Romanian", "ru": "Russian",
    "gd": "Scottish Gaelic", "sr": "Serbian", "sk": "Slovak", "sl": "Slovene", "es": "Spanish",
    "sw": "Swahili", "sv": "Swedish", "tl": "Tagalog", "th": "Thai", "tr": "Turkish",
    "uk": "Ukrainian", "vi": "Vietnamese", "cy": "Welsh", "other": "Another language",
}  # fmt: skip

# Scripts that name their language. Japanese also uses Han, so it comes first.
_SCRIPTS = {
    "ja": r"\p{Hiragana}", "ko": r"\p{Hangul}", "zh": r"\p{Han}", "th": r"\p{Thai}",
    "hi": r"\p{Devanagari}", "ka": r"\p{Georgian}", "hy": r"\p{Armenian}", "ml": r"\p{Malayalam}",
    "other": r"[^\P{L}\p{Latin}\p{Cyrillic}\p{Greek}\p{Arabic}\p{Hebrew}]",
}  # fmt: skip
_DICTIONARY_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs"}
_NO_DICTIONARY = {"zh", "ja", "ko", "th", "vi", "other"}
_SHORT_TEXT = 300  # characters


def dictionary_code(language: str) -> str | None:
    """What simplemma calls the language, if it has a dictionary of it."""
    return None if language in _NO_DICTIONARY else _DICTIONARY_CODES.get(language, language)


def detect_language(text: str) -> str:
    """A code in LANGUAGES, judged from ten places in the text."""
    step = max(len(text) // 10, 200)
    sample = "".join(text[start : start + 200] for start in range(0, len(text), step))
    sample = unicodedata.normalize("NFC", " ".join(sample.split())).replace("’", "'")
    for language, script in _SCRIPTS.items():
        if len(pattern(script).findall(sample)) > len(sample) / 8:
            return language
    guess = chardet.detect(sample.encode(errors="replace"))["language"] or "other"
    guess = guess if guess in LANGUAGES else "other"
    return _second_opinion(sample, guess) if len(sample) < _SHORT_TEXT else guess


def _second_opinion(text: str, guess: str) -> str:
    """Letter statistics mislead on a line or two, so see whose dictionary has the words."""
    usual = "ru" if pattern(r"\p{Cyrillic}").search(text) else "en"
    if guess == usual:
        return guess
    import simplemma

    def known(language: str) -> float:
        code, words = dictionary_code(language), pattern(r"\p{L}+").findall(text)
        return sum(simplemma.is_known(word, code) for word in words) if code else len(words) / 2

    return max(usual, guess, key=known)
