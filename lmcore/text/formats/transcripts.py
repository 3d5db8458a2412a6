"""Subtitles and chat exports: what was said, without when or by whom.

pysubs2 reads a VTT file's notes and cue names as speech, so the cues are cut here.
"""

import html
import re
from itertools import groupby

from lmcore.text.decisions import Extract, Omission
from lmcore.text.layout.wrapping import ends_in_stop

_TIME = r"(?:\d+:)?\d\d?:\d\d(?:[,.]\d{1,3})?"
_TIMING = rf" *{_TIME} *--> *{_TIME}.*"
_SUBTITLES = re.compile(rf"\s*(?:WEBVTT\b(?s:.{{0,5000}}?)|\d+ *)\n{_TIMING}")
# Above its times, an SRT cue has a number, and a VTT cue may have any name.
_CUE = re.compile(rf"(?m)(?:^ *\d+ *\n)?^{_TIMING}$")
_NAMED_CUE = re.compile(rf"(?m)(?:(?<=\n\n).+\n)?^{_TIMING}$")
_VTT_BLOCK = re.compile(r"(?:\A\s*WEBVTT|(?<=\n\n)(?:NOTE|STYLE|REGION))\b.*(?:\n(?!.*-->).+)*")
_STYLING = re.compile(
    rf"(?i)</?(?:[ibucv]|font|lang|ruby)(?:[ .][^<>\n]*)?>|<{_TIME}>|\{{\\[^{{}}]*}}"
)
_SOUND = re.compile(r"\[[^\[\]\n]*\]")
_ROLLING = re.compile(rf"<{_TIME}>")

_GAP = r"[^\S\n]+"
_DATE = r"\d{1,4}[/.-] ?\d\d?[/.-] ?\d{1,4}\.?"
_CLOCK = r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_MESSAGE = re.compile(
    rf"""(?mx) ^\u200e?(?:
        (?: \[{_DATE},?{_GAP}{_CLOCK}\] | \[{_CLOCK},{_GAP}{_DATE}\]
          | {_DATE},?{_GAP}{_CLOCK}{_GAP}[-–]
        ){_GAP}(?P<sender>[^:\n]{{1,50}}:(?!\S))?    # WhatsApp; a notice has no sender
      | \[{_CLOCK}\]\ (?P<nickname><[^\s<>]+>\ )  # IRC
    )"""
)
_NOTICE = re.compile(
    r"<[^<>\n]{0,40}\b(?:omitted|omis|ausgeschlossen|omitido|omessi|attached|edited)\b[^<>\n]*>"
    r"|^\u200e.*|^(?:This message was deleted|You deleted this message)\.?$|^.* \(file attached\)$",
    re.MULTILINE,
)


def looks_like_subtitles(text: str) -> bool:
    return bool(_SUBTITLES.match(text))


def read_subtitles(text: str) -> Extract:
    is_vtt = text.lstrip().startswith("WEBVTT")
    notes = _VTT_BLOCK.findall(text) if is_vtt else []
    cues = _NAMED_CUE.split(_VTT_BLOCK.sub("", text)) if is_vtt else _CUE.split(text)
    left_out = [
        Omission(len(cues) - 1, "cue time", "the subtitles' numbers and times"),
        Omission.of_words(notes, "the subtitles' header, notes and styles"),
        Omission.of_words(_SOUND.findall("".join(cues)), "sounds described in square brackets"),
    ]
    cues = [html.unescape(_SOUND.sub(" ", _STYLING.sub("", cue))).strip() for cue in cues]
    if _ROLLING.search(text):  # Automatic captions show each line again as the next comes in.
        lines = [line.strip() for cue in cues for line in cue.split("\n") if line.strip()]
        cues = [line for line, _ in groupby(lines)]
        left_out.append(Omission(len(lines) - len(cues), "line", "repeats of the line before"))
    return Extract(_run_together(list(filter(None, cues))), left_out, "wrapped")


def _run_together(cues: list[str]) -> str:
    """In subtitles that have stops, a cue without one runs on into the next."""
    stopped = list(map(ends_in_stop, cues))
    is_punctuated = sum(stopped) > len(cues) / 5
    joints = ("\n" if is_punctuated and not stop else "\n\n" for stop in stopped)
    return "".join(map(str.__add__, cues, joints))


def looks_like_chat(text: str) -> bool:
    """It opens with a message, or has several under a short title."""
    if not (first := _MESSAGE.search(text, 0, 300)):
        return False
    senders = [sender or nickname for sender, nickname in _MESSAGE.findall(text)]
    fewest = 3 if text[: first.start()].strip() else 1
    return sum(map(bool, senders)) >= max(len(senders) / 2, fewest)


def read_chat(text: str) -> Extract:
    before, *parts = _MESSAGE.split(text)
    said, notices = [before], []
    for sender, nickname, message in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if sender or nickname:
            message = message.lstrip(" ")
            notices += _NOTICE.findall(message)
            said.append(_NOTICE.sub("", message))
        else:
            notices.append(message)
    left_out = [
        Omission(len(parts) // 3, "message heading", "times and senders"),
        Omission.of_words(notices, "the app's own notices, such as those for pictures"),
    ]
    return Extract("\n".join(said), left_out, "lines")
