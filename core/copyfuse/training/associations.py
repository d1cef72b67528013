"""Which words go together: within a passage (LSA), and from one sentence to the next."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from copyfuse.checks.reading import content_lemmas
from copyfuse.text.sentence import Sentence

Articles = Sequence[Sequence[Sentence]]

_DIMENSIONS = 48
_PASSAGE = 4
_LEAST_USES = 3
_LEAST_LIFT = 3


def topics(articles: Articles) -> dict[str, str]:
    passages = [
        [word for sentence in article[at : at + _PASSAGE] for word in content_lemmas(sentence)]
        for article in articles
        for at in range(0, len(article), _PASSAGE)
    ]
    counter = TfidfVectorizer(analyzer=sorted, min_df=_LEAST_USES, sublinear_tf=True)
    space = TruncatedSVD(_DIMENSIONS, random_state=0).fit(counter.fit_transform(passages))
    vectors = normalize(space.components_.T) * counter.idf_[:, None]
    packed = np.round(vectors * 127 / np.abs(vectors).max()).astype(np.int8)
    words = counter.get_feature_names_out()
    return {str(word): row.tobytes().hex() for word, row in zip(words, packed, strict=True)}


def followers(articles: Articles) -> dict[str, str]:
    """Words that come in the next sentence far more often than by chance, in several articles."""
    uses: Counter[str] = Counter()
    together: Counter[tuple[str, str]] = Counter()
    for article in articles:
        contents = [content_lemmas(sentence) for sentence in article]
        uses.update(word for content in contents for word in content)
        together.update({pair for a, b in pairwise(contents) for pair in product(a, b - a)})
    sentences = sum(map(len, articles))
    found = defaultdict(list)
    for (first, second), count in sorted(together.items()):
        if count >= _LEAST_USES and count * sentences > _LEAST_LIFT * uses[first] * uses[second]:
            found[first].append(second)
    return {word: " ".join(words) for word, words in found.items()}
