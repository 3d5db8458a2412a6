"""`<s>`, `</s>` and `<unk>`, which mean the same in a file, in typed text and in a model."""

import re

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
BOUNDARIES = frozenset([START, END])
MARKERS = BOUNDARIES | {UNKNOWN}

BOUNDARY = re.compile("(</?[sS]>)")


def space_around_boundaries(text: str) -> str:
    """Makes `<s>` and `</s>` chunks of their own, also where they touch a word."""
    if "<" not in text:
        return text
    for marker in BOUNDARIES:
        text = text.replace(marker.upper(), marker).replace(marker, f" {marker} ")
    return text
