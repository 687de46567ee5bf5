"""The people, places and organisations that each story names. What a story gives never depends on the others."""

from tdtdb.names.finding import names_in

__all__ = ["names_in"]
