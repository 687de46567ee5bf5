"""From pending stories to topics and scored sentences, in three stages: analyse, survey and step.

Only the last decides anything. The first two take a stretch of many windows at once, and run ahead of it.
"""
