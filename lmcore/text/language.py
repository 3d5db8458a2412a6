"""The languages that the lab knows by name, and which of them a text is in."""

import chardet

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


def detect_language(text: str) -> str:
    step = max(len(text) // 10, 200)
    sample = " ".join(text[start : start + 200] for start in range(0, len(text), step))
    language = chardet.detect(sample.encode())["language"]
    return language if language in LANGUAGES else "other"
