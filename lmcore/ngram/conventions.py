"""Courses count in different ways. These are the usual ones, each a few of `NgramSettings`."""

from dataclasses import dataclass, replace

from lmcore.ngram.settings import NgramSettings


@dataclass(frozen=True)
class Convention:
    title: str
    description: str
    end_marker: bool = True
    count_start: bool = False
    unknown_word: bool = True

    @property
    def switches(self) -> dict[str, bool]:
        return {name: getattr(self, name) for name in SWITCHES}

    def applied_to(self, settings: NgramSettings = NgramSettings()) -> NgramSettings:
        return replace(settings, **self.switches)  # type: ignore[arg-type]


SWITCHES = ("end_marker", "count_start", "unknown_word")

CONVENTIONS = {
    "kenlm": Convention("KenLM", "V is the words, </s> and <unk>."),
    "textbook": Convention(
        "Textbook",
        "V is the words, <s> and </s>, as in Jurafsky and Martin's exercises.",
        count_start=True,
        unknown_word=False,
    ),
    "srilm": Convention(
        "SRILM", "V is the words and </s>. Unknown words are skipped.", unknown_word=False
    ),
    "no_end": Convention(
        "No end marker",
        "V is the words and <unk>. A sentence's end is not scored.",
        end_marker=False,
    ),
    "words_only": Convention(
        "Words only", "V is the words, and no marker.", end_marker=False, unknown_word=False
    ),
}


def convention_of(settings: NgramSettings) -> str | None:
    """The name of the convention that these settings follow, if it has one."""
    matching = (name for name, way in CONVENTIONS.items() if way.applied_to(settings) == settings)
    return next(matching, None)
