"""Topic detection: the background, language models, near pairs, their features, and the decision."""
