"""The compiled loop that counts each word's neighbours."""

from lmcore.arrays import Ints
from lmcore.simd.compiler import compiled

BOUNDARY = -1  # stands before and after every sentence


@compiled
def count_rows(
    text: Ints,
    place_starts: Ints,
    places: Ints,
    window: int,
    row: Ints,
    starts: Ints,
    columns: Ints,
    counts: Ints,
) -> None:
    """Look left and right from each of a word's places, counting into `row`. Then pack it away.

    Word w's places are `places[place_starts[w] : place_starts[w + 1]]`. Its cells end up in
    `columns` and `counts`, from `starts[w]` to `starts[w + 1]`.
    """
    filled = 0
    for word in range(len(row)):
        for occurrence in range(place_starts[word], place_starts[word + 1]):
            for direction in (-1, 1):
                for distance in range(1, window + 1):
                    context = text[places[occurrence] + direction * distance]
                    if context == BOUNDARY:
                        break
                    if context < len(row):
                        columns[filled] = context  # It stays there only if it is new to the row.
                        filled += row[context] == 0
                        row[context] += 1
        for cell in range(starts[word], filled):
            counts[cell] = row[columns[cell]]
            row[columns[cell]] = 0
        starts[word + 1] = filled
