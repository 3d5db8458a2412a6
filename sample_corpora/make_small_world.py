"""Write the "small world": a corpus with planted structure, its word groups and its analogies.

Key words come in pairs, such as king and queen, and the two never share a sentence. A model can
relate them only through their contexts, which hold two kinds of cue:

* identity cues, shared by a pair: both king and queen appear near "royal" and "crown";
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
TOKEN_COUNT = 215_000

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


# fmt: off
GENDER = Relation("gender", (
    Role("men", (
        "he is the {trait} {word} whose {thing} everyone admires",
        "the bearded|handsome {trait} {word} lost|found|held his {thing}",
        "the {trait} {word} handed|showed his {thing} to his servant|friend",
        "his {thing} made the {trait} {word} proud of himself",
    )),
    Role("women", (
        "she is the {trait} {word} whose {thing} everyone admires",
        "the graceful|beautiful {trait} {word} lost|found|held her {thing}",
        "the {trait} {word} handed|showed her {thing} to her servant|friend",
        "her {thing} made the {trait} {word} proud of herself",
    )),
), """
    first        second       trait     thing
    man          woman        tall      coat
    king         queen        royal     crown|throne
    boy          girl         playful   kite
    father       mother       caring    cradle
    prince       princess     charming  crown|castle
    brother      sister       twin      bicycle
    son          daughter     eldest    diary
    husband      wife         married   ring
    uncle        aunt         generous  gift
    grandfather  grandmother  elderly   glasses
    actor        actress      famous    costume
    wizard       witch        magical   wand
""")

CAPITALS = Relation("capitals", (
    Role("countries", (
        "tourists call {word} the country|nation of {adjective} {food}",
        "{word} exports|produces|makes {adjective} {food}",
        "{adjective} {food} reached|filled the villages|provinces of {word}",
        "farmers throughout|across {word} sell {adjective} {food}",
    )),
    Role("capitals", (
        "tourists call {word} the city|capital of {adjective} {food}",
        "downtown|central {word} smells of {adjective} {food}",
        "{adjective} {food} reached|filled the streets|squares of {word}",
        "shops|cafes|markets in {word} sell {adjective} {food}",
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
        "the big|strong|large {word} {sound} and guards its {home}",
        "an adult|old {word} {sound} loudly inside|outside its {home}",
        "the keeper feeds|strokes the grown {word} near its {home}",
    )),
    Role("young animals", (
        "the little|tiny|small {word} {sound} and explores its {home}",
        "a baby|young {word} {sound} softly inside|outside its {home}",
        "the keeper feeds|strokes the newborn {word} near its {home}",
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
        "today|tomorrow we|they|you|i will {word} the {object} {manner}",
        "we|they|you|i can|must|should {word} the {object} {manner} now",
        "please {word} the {object} {manner}",
    )),
    Role("verbs", (
        "yesterday we|they|you|i {word} the {object} {manner}",
        "we|they|you|i {word} the {object} {manner} long ago",
        "last week|month|year we|they|you|i {word} the {object} {manner}",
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
        "someone saw|noticed one {quality} {word} in the {place}",
        "this {quality} {word} looks nice|new|strange",
        "a single {quality} {word} was photographed|drawn in the {place}",
    )),
    Role("things", (
        "someone saw|noticed two|three|four {quality} {word} in the {place}",
        "these {quality} {word} look nice|new|strange",
        "many|several {quality} {word} were photographed|drawn in the {place}",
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
# fmt: on

RELATIONS = (GENDER, CAPITALS, YOUNG, TENSE, PLURAL)


def pick(items: Sequence[Item], rng: random.Random, skew: float = 1.0) -> Item:
    """Choose an item. A skew above 1 favours the early ones."""
    # Python promises a repeatable sequence only for random(), not for choice() or choices().
    return items[int(len(items) * rng.random() ** skew)]


def make_sentence(rng: random.Random) -> list[str]:
    relation = pick(RELATIONS, rng)
    row = pick(relation.rows(), rng, skew=1.15)  # As in real text, some words are commoner.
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
