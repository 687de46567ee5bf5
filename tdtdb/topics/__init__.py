"""Topic detection: the background, each story's model, and the decision."""

VERSION = "1"  # of the learned decision; raise it whenever its weights or inputs change
