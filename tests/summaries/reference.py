"""Section 4 of Allan, Gupta & Khandelwal, slowly and literally. A text is a list of words."""

from math import factorial, prod


def likelihood(sentence, model, orderings=1):
    """P(s | LM(model)), to the |s|th root. The paper's estimate can pass 1, and an empty model gives it no value."""
    if not model:
        return 1.0
    each = [(model.count(word) + 0.01) / (1.01 * len(model)) for word in sentence]
    return min(1.0, (orderings * prod(each)) ** (1 / len(sentence)))


def usefulness(kind, sentence, story, earlier):
    if kind == "story":
        return likelihood(sentence, joined(story))
    if kind == "topic":
        return likelihood(sentence, joined(earlier))
    orderings = factorial(len(sentence)) / prod(factorial(sentence.count(word)) for word in set(sentence))
    return likelihood(sentence, joined(earlier), orderings)


def novelty(sentence, events):
    return prod(1 - likelihood(sentence, event) for event in events) ** (1 / len(events)) if events else 1.0


def cluster(sentence, clusters, threshold):
    """Add the sentence to its likeliest cluster, the oldest of those that tie, or else to a new one."""
    chances = [round(likelihood(sentence, words), 12) for words in clusters]
    if chances and max(chances) > threshold:
        clusters[chances.index(max(chances))] += sentence
    else:
        clusters.append(list(sentence))


def scores(stories, useful, novel, combine, event_threshold, linear_weight):
    """Yield useful, novel and their combination for each sentence of one topic's stories."""
    earlier, clusters = [], []
    for story in stories:
        for sentence in story:
            if not sentence:
                yield 0, 0, 0
                continue
            u = usefulness(useful, sentence, story, earlier)
            n = novelty(sentence, clusters if novel == "clusters" else earlier)
            yield u, n, u * n if combine == "product" else linear_weight * u + (1 - linear_weight) * n
            earlier.append(sentence)
            cluster(sentence, clusters, event_threshold)


def joined(sentences):
    return [word for sentence in sentences for word in sentence]
