"""Where simplemma's English dictionary is wrong, among the commonest 20,000 words or so.

It prefers old spellings (thinke, gan) and rare words (singe for singing). The corrections agree
with WordNet.
"""

import re

_INFLECTIONS = {
    "assail": "assailed", "bad": "worse", "bid": "bade bidden", "calf": "calves",
    "cross": "crosses", "deposit": "deposited", "determine": "determining",
    "develop": "developed", "dispel": "dispelled", "drench": "drenched", "envy": "envied",
    "exemplify": "exemplified", "fantasy": "fantasies", "fix": "fixed fixing", "go": "gone",
    "grow": "growing", "guard": "guarded guarding", "half": "halves", "hot": "hotter",
    "housewife": "housewives", "loaf": "loaves", "long": "longed",
    "mass": "masses", "mix": "mixed mixing", "moral": "morals", "mule": "mules", "ass": "asses",
    "play": "playing", "pole": "poles", "prefer": "preferred", "proclaim": "proclaiming",
    "shelf": "shelves", "sing": "singing", "sky": "skies", "smooth": "smoothed",
    "spring": "springing", "swear": "swore swearing", "swing": "swinging",
    "thank": "thanked thanking", "thief": "thieves", "think": "thinking", "travel": "travelling",
    "unfold": "unfolded unfolding", "whir": "whirring", "wife": "wives", "wing": "winged",
}  # fmt: skip

_NOT_INFLECTED = """
    ai analytical annals auntie ax bare betimes caliber cf cm creamer defence disdainfully dolores
    don eighteenth elder etc excitedly fabled famed feb gaines greed impassioned inc indebted inning
    jr least legged m maria meager ml nam neighborhood oct odds opera outstretched pending reed
    rhodes richards rogers rugged sept seventh skilled sox spade span stevens suds surroundings
    tattered thyself tidings tongs unbroken uncharged undecided unexplored unfettered unmarried
    unmoved unpaid unseen unspoken untold unwilling vis vs wicked wooded
"""

CORRECTIONS = {word: word for word in _NOT_INFLECTED.split()} | {
    word: lemma for lemma, words in _INFLECTIONS.items() for word in words.split()
}

CONTRACTION = re.compile(
    r"(?i).*(?:n't|'re|'ve|'ll|'d|'m)|(?:it|he|she|that|there|here|what|who|where|how|let)'s"
)
"""Two words in one, which have no one lemma: the dictionary would turn didn't into do."""
