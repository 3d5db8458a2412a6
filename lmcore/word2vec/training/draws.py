"""The random draws of training: subsampling, each window's radius, and the negatives.

There is no generator with a state. Each random number is a hash of the seed, the epoch, the token's
place and the draw's purpose, so a run can be cut anywhere and still makes the same draws.
"""

import numpy as np
from numba import int64, uint32, uint64

from lmcore.arrays import Ints
from lmcore.simd.compiler import compiled, inlined
from lmcore.simd.tiles import keep_loops_rolled
from lmcore.word2vec.training.windows import Contexts, Source, Windows

KEEP, RADIUS, CONTEXT, NEGATIVE = np.arange(4)  # purposes; negative j has NEGATIVE + j
PURPOSES = 64
PLACE, WORD = 0, 1  # the rows of `kept`


@compiled
def draw_windows(
    source: Source,
    key: int,
    sentence: int,
    start: int,
    stop: int,
    kept: Ints,
    windows: Windows,
    count: int,
) -> int:
    """Add the windows for tokens `start` (in `sentence`) up to `stop`. Returns the new `count`."""
    keep_loops_rolled()
    key = scramble(key)
    while source.offsets[sentence] < stop:
        begin, end = source.offsets[sentence], source.offsets[sentence + 1]
        # Where the slice cuts a sentence, its windows still see across the cut.
        begin = reach(source, key, max(begin, start), begin)
        end = reach(source, key, min(end, stop) - 1, end - 1) + 1
        length = subsample(source, key, begin, end, kept)
        for centre in range(length):
            if start <= kept[PLACE, centre] < stop:
                draw_neighbours(source, key, kept, length, centre, windows, count)
                if source.negatives < 0:
                    windows.lists[count] = windows.centres[count]
                else:
                    windows.lists[count] = count
                    draw_negatives(source, key, kept[PLACE, centre], windows.contexts, count)
                count += 1
        sentence += 1
    return count


@inlined
def reach(source: Source, key: int, token: int, limit: int) -> int:
    """The furthest token towards `limit` that a window centred on `token` could hold."""
    found = 0
    while token != limit and found < source.window:
        token += 1 if token < limit else -1
        found += is_kept(source, key, token)
    return token


@inlined
def subsample(source: Source, key: int, begin: int, end: int, kept: Ints) -> int:
    """List the tokens that survive in `kept`, and count them."""
    keep_loops_rolled()
    length = 0
    for token in range(begin, end):
        # Writing first and counting after needs no unpredictable branch.
        kept[PLACE, uint64(length)], kept[WORD, uint64(length)] = token, source.ids[uint64(token)]
        length += is_kept(source, key, token)
    return length


@inlined
def is_kept(source: Source, key: int, token: int) -> bool:
    return happens(random(key, token, KEEP), source.keep[source.ids[uint64(token)]])


@inlined
def draw_neighbours(
    source: Source, key: int, kept: Ints, length: int, centre: int, windows: Windows, n: int
) -> None:
    """Window n gets the kept tokens within a random radius of the centre, or just one of them."""
    keep_loops_rolled()
    token = int64(kept[PLACE, centre])
    radius = 1 + below(random(key, token, RADIUS), source.window)
    first = max(centre - radius, 0)
    size = min(centre + radius, length - 1) - first
    if source.one_context and size > 0:
        first, size = first + below(random(key, token, CONTEXT), size), 1
    # The whole row is filled, because the processor can't predict a loop of random length.
    for i in range(windows.neighbours.shape[1]):
        windows.neighbours[n, i] = kept[WORD, passing(first + i, centre)]
    windows.places[n], windows.centres[n], windows.sizes[n] = token, kept[WORD, centre], size
    windows.spans[n, 0] = kept[PLACE, passing(first, centre)]
    windows.spans[n, 1] = kept[PLACE, passing(first + max(size - 1, 0), centre)]


@inlined
def passing(index: int, centre: int) -> int:
    """The centre is not its own neighbour, so the count goes past it."""
    return uint64(index + (index >= centre))


@inlined
def draw_negatives(source: Source, key: int, token: int, contexts: Contexts, n: int) -> None:
    """List n gets the centre word, then negatives from the alias table."""
    keep_loops_rolled()
    centre = source.ids[token]
    contexts.ids[n, 0], contexts.signs[n, 0] = centre, 1
    for j in range(source.negatives):
        bits = random(key, token, NEGATIVE + j)
        slot = below(bits, len(source.shares))
        stays = happens(bits, source.shares[slot])
        negative = source.choices[slot, uint32(stays)]  # again, no branch to mispredict
        # A negative that happens to be the centre word is left alone.
        contexts.ids[n, 1 + j], contexts.signs[n, 1 + j] = negative, -int64(negative != centre)


@inlined
def random(key: int, token: int, purpose: int) -> int:
    """64 random bits: the generator SplitMix64, read at a place that is this draw's alone."""
    return scramble(key + uint64(token * PURPOSES + purpose) * uint64(0x9E3779B97F4A7C15))


@inlined
def scramble(bits: int) -> int:
    bits = (bits ^ bits >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> uint64(27)) * uint64(0x94D049BB133111EB)
    return bits ^ bits >> uint64(31)


@inlined
def below(bits: int, limit: int) -> int:
    """A whole number from 0 up to `limit`, made from the upper half of the bits."""
    return int64((bits >> uint64(32)) * uint64(limit) >> uint64(32))


@inlined
def happens(bits: int, chance: int) -> bool:
    """Whether an event with this chance in 2**31 happens, by the lower half of the bits."""
    return uint32(bits) >> 1 < chance
