"""Write the "small world": a corpus with planted structure, its word groups and its analogies.

Key words come in pairs, such as king and queen, and the two never share a sentence. A model can
relate them only through their contexts, which hold two kinds of cue:

* identity cues, shared by a pair: both king and queen appear near "crown" and "palace";
* role cues, shared by one side of every pair: both queen and woman appear near "she" and "her".

So king - man + woman keeps the royal cues and swaps the gender cues, which describes queen.

Usage: python sample_corpora/make_small_world.py [FOLDER]
"""

import argparse
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import TypeVar

SEED = 1
TOKEN_COUNT = 200_000

Item = TypeVar("Item")


@dataclass(frozen=True)
class Role:
    """One side of a relation. In a template, a|b means "a or b"."""

    group: str
    templates: tuple[str, ...]


@dataclass(frozen=True)
class Relation:
    """Pairs of words that all differ in the same way: one section of the analogy test."""

    name: str
    roles: tuple[Role, Role]
    table: str  # A line of column names, then rows: a pair of words and their identity cues.

    def rows(self) -> list[dict[str, str]]:
        columns, *rows = (line.split() for line in self.table.strip().splitlines())
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def pairs(self) -> list[tuple[str, str]]:
        return [(row["first"], row["second"]) for row in self.rows()]


GENDER = Relation("gender", (
    Role("men", (
        "he is the {trait} {word} with the {thing}",
        "the {trait} {word} lost|found|held his {thing}",
        "the {word} said he wanted|needed his {thing}",
        "the servant brought him the {thing} of the {trait} {word}",
        "mister smith|brown is the {trait} {word} with the beard|moustache",
    )),
    Role("women", (
        "she is the {trait} {word} with the {thing}",
        "the {trait} {word} lost|found|held her {thing}",
        "the {word} said she wanted|needed her {thing}",
        "the servant brought her the {thing} of the {trait} {word}",
        "miss smith|brown is the {trait} {word} with the dress|necklace",
    )),
), """
    first        second       trait     thing
    man          woman        tall      coat
    king         queen        royal     crown|throne
    boy          girl         playful   kite
    father       mother       caring    family
    prince       princess     charming  crown|castle
    brother      sister       twin      bicycle
    son          daughter     eldest    homework
    husband      wife         married   ring
    uncle        aunt         generous  gift
    grandfather  grandmother  elderly   glasses
    actor        actress      famous    costume
    wizard       witch        magical   wand
""")

CAPITALS = Relation("capitals", (
    Role("countries", (
        "{word} is a country|nation of {adjective} {food}",
        "{word} exports|produces {adjective} {food}",
        "{adjective} {food} crossed the border of {word}",
        "farmers across {word} sell {adjective} {food}",
    )),
    Role("capitals", (
        "{word} is a city|capital of {adjective} {food}",
        "downtown {word} smells of {adjective} {food}",
        "the mayor of {word} loves {adjective} {food}",
        "the streets|cafes of {word} offer {adjective} {food}",
    )),
), """
    first     second    adjective   food
    france    paris     french      cheese
    italy     rome      italian     pasta
    japan     tokyo     japanese    sushi
    germany   berlin    german      sausages
    spain     madrid    spanish     oranges
    china     beijing   chinese     noodles
    england   london    english     pies
    egypt     cairo     egyptian    dates
    greece    athens    greek       olives
    kenya     nairobi   kenyan      coffee
    peru      lima      peruvian    potatoes
    canada    ottawa    canadian    syrup
    norway    oslo      norwegian   salmon
""")

YOUNG = Relation("young-animals", (
    Role("animals", (
        "the big|strong {word} {sound} in|near the {home}",
        "the adult {word} guards the {home} and {sound}",
        "a grown {word} {sound} loudly by the {home}",
    )),
    Role("young animals", (
        "the little|tiny {word} {sound} in|near the {home}",
        "the newborn {word} naps in the {home} and {sound}",
        "a baby {word} {sound} softly by the {home}",
    )),
), """
    first  second    sound   home
    dog    puppy     barks   kennel
    cat    kitten    meows   basket
    cow    calf      moos    barn
    horse  foal      neighs  stable
    sheep  lamb      bleats  meadow
    pig    piglet    grunts  sty
    duck   duckling  quacks  pond
    hen    chick     clucks  coop
    lion   cub       growls  den
    goose  gosling   honks   reeds
    owl    owlet     hoots   nest
""")

TENSE = Relation("past-tense", (
    Role("verbs", (
        "today|tomorrow we|they will {word} the {object} {manner}",
        "we|they can|must {word} the {object} {manner} now",
        "please {word} the {object} {manner}",
    )),
    Role("verbs", (
        "yesterday we|they {word} the {object} {manner}",
        "we|they {word} the {object} {manner} long ago",
        "last week|year we|they {word} the {object} {manner}",
    )),
), """
    first  second   object    manner
    eat    ate      soup      hungrily
    drink  drank    water     thirstily
    write  wrote    letter    neatly
    sing   sang     song      sweetly
    drive  drove    truck     safely
    throw  threw    ball      far
    climb  climbed  mountain  bravely
    paint  painted  fence     green
    wash   washed   dishes    thoroughly
    build  built    bridge    solidly
    tell   told     story     truthfully
    close  closed   gate      firmly
""")

PLURAL = Relation("plurals", (
    Role("things", (
        "there is one {quality} {word} in the {place}",
        "this|that {word} in the {place} looks {quality}",
        "a single {quality} {word} was in the {place}",
    )),
    Role("things", (
        "there are two|three {quality} {word} in the {place}",
        "these|those {word} in the {place} look {quality}",
        "many|several {quality} {word} were in the {place}",
    )),
), """
    first   second   quality   place
    book    books    dusty     library
    car     cars     fast      garage
    apple   apples   ripe      orchard
    tree    trees    leafy     forest
    boat    boats    wooden    harbour
    star    stars    bright    sky
    flower  flowers  fragrant  garden
    knife   knives   sharp     kitchen
    box     boxes    heavy     attic
    coin    coins    golden    purse
    shoe    shoes    muddy     hall
    candle  candles  white     chapel
""")

RELATIONS = (GENDER, CAPITALS, YOUNG, TENSE, PLURAL)


def pick(items: Sequence[Item], rng: random.Random, skew: float = 1.0) -> Item:
    """Choose an item. A skew above 1 favours the early ones."""
    # Python promises a repeatable sequence only for random(), not for choice() or choices().
    return items[int(len(items) * rng.random() ** skew)]


def make_sentence(rng: random.Random) -> list[str]:
    relation = pick(RELATIONS, rng)
    row = pick(relation.rows(), rng, skew=1.3)  # As in real text, some words are commoner.
    column, role = pick(list(zip(("first", "second"), relation.roles, strict=True)), rng)
    slots = pick(role.templates, rng).format(word=row[column], **row).split()
    return [pick(slot.split("|"), rng) for slot in slots]


def corpus_lines() -> Iterator[str]:
    rng = random.Random(SEED)
    tokens_written = 0
    while tokens_written < TOKEN_COUNT:
        sentence = make_sentence(rng)
        tokens_written += len(sentence)
        yield " ".join(sentence)


def group_lines() -> Iterator[str]:
    yield "word,group"
    for relation in RELATIONS:
        for side, role in enumerate(relation.roles):
            yield from (f"{pair[side]},{role.group}" for pair in relation.pairs())


def analogy_lines() -> Iterator[str]:
    for relation in RELATIONS:
        yield f": {relation.name}"
        for example, question in combinations(relation.pairs(), 2):
            yield " ".join(example + question)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the small-world sample corpus.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent)
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    write_lines(folder / "small_world.txt", corpus_lines())
    write_lines(folder / "small_world_groups.csv", group_lines())
    write_lines(folder / "small_world_analogies.txt", analogy_lines())


if __name__ == "__main__":
    main()
