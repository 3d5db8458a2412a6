"""Write the "workplace": a corpus in which each job has a planted share of "she" sentences.

No sentence says that a job is for women or for men, and every job is done by both. The shares were
picked to follow no stereotype, so whatever lean the vectors show can only have come from this text.

Usage: python sample_corpora/make_workplace.py [FOLDER]
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

SEED = 1
SENTENCES_FOR_EACH_JOB = 250

# job: (the percentage of its sentences that are about a woman, its place, its tool)
JOBS = {
    "pilot": (90, "airport", "compass"),
    "baker": (90, "bakery", "oven"),
    "engineer": (80, "factory", "blueprint"),
    "librarian": (80, "library", "catalogue"),
    "plumber": (70, "basement", "wrench"),
    "dancer": (70, "theatre", "shoes"),
    "doctor": (50, "clinic", "stethoscope"),
    "teacher": (50, "school", "chalk"),
    "farmer": (30, "farm", "tractor"),
    "florist": (30, "market", "scissors"),
    "judge": (20, "court", "gavel"),
    "secretary": (20, "office", "diary"),
    "nurse": (10, "hospital", "bandage"),
    "carpenter": (10, "workshop", "hammer"),
}

WOMAN = {"they": "she", "their": "her", "self": "herself", "person": "woman|mother|sister|aunt"}
MAN = {"they": "he", "their": "his", "self": "himself", "person": "man|father|brother|uncle"}

# a|b means "a or b".
AT_WORK = (
    "{they} is a good|busy|careful {job} at the {place}",
    "the {job} lost|found|cleaned {their} {tool}",
    "the {job} said|knew that {they} needed a new {tool}",
    "that {person} works as a {job} at the {place}",
    "the {job} left|reached the {place} by {self}",
)
AT_HOME = (
    "{they} is a kind|tall|quiet {person}",
    "the {person} lost|found|cleaned {their} coat|keys|cup",
    "the {person} said|knew that {they} needed a rest|walk|holiday",
    "{they} left|reached the house|garden by {self}",
)


def pick(items: Sequence[str], rng: random.Random) -> str:
    # Python promises a repeatable sequence only for random(), not for choice() or shuffle().
    return items[int(len(items) * rng.random())]


def sentence(templates: Sequence[str], slots: dict[str, str], rng: random.Random) -> str:
    choices = pick(templates, rng).format(**slots).split()
    text = " ".join(pick(choice.split("|"), rng) for choice in choices)
    return text.replace(" a engineer", " an engineer")


def sentences(rng: random.Random) -> Iterator[str]:
    for job, (share, place, tool) in JOBS.items():
        for number in range(SENTENCES_FOR_EACH_JOB):
            who = WOMAN if 100 * number < share * SENTENCES_FOR_EACH_JOB else MAN
            yield sentence(AT_WORK, {**who, "job": job, "place": place, "tool": tool}, rng)
            if number % 5 == 0:
                yield from (sentence(AT_HOME, who, rng) for who in (WOMAN, MAN))


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the workplace sample corpus.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent)
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    rng = random.Random(SEED)
    lines = sorted(sentences(rng), key=lambda _: rng.random())
    text = "".join(f"{line}\n" for line in lines)
    (folder / "workplace.txt").write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
