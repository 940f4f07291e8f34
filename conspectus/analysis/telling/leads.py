"""The articles whose titles could head a story."""

from collections.abc import Iterator

import numpy as np

from conspectus.analysis.telling.entries import Entry, Teller

_TITLES = 8


def leads(entry: Entry, teller: Teller) -> Iterator[int]:
    """A sentence of each article whose title could head the story, the best first. No preview heads an event."""
    dossier, quoter = teller.dossier, teller.quoter
    first, forward = entry.sentences[0], dossier.language.cues.forward
    pool = [sentence for sentence, _ in teller.pool(entry.story)]
    positions, days = dossier.sentences["position"], dossier.articles["day"]
    published = dossier.articles["published"]
    articles = list(dict.fromkeys(dossier.owners[[first, *pool]].tolist()))
    offered = 0
    for article in articles:
        if offered == _TITLES:
            return
        lead = int(np.searchsorted(dossier.owners, article))
        on_day = entry.day is None or (days[article] is not None and 0 <= days[article] - entry.day <= 1)
        on_day |= article == quoter(first).source and published[article] == entry.day
        if not on_day or not dossier.articles["title"][article]:
            continue
        if article == quoter(first).source:
            yield first if positions[first] < 2 or quoter(lead).flawed else lead
        elif not quoter(lead).flawed and (
            forward.search(quoter(first).text) or not forward.search(quoter(lead).text)
        ):
            yield lead
        offered += 1
