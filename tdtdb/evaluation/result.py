"""What an evaluation returns."""

from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow as pa

from tdtdb.results import Result

OURS = "tdtdb"


@dataclass(frozen=True)
class Evaluation(Result):
    measures: pa.Table  # system, measure, value
    per_topic: pa.Table  # the rows that the topic-weighted measures average
    curves: pa.Table | None  # events only: system, kind (u, n or nu), recall, precision, both average precisions
    labels: int
    unmatched: int  # labels that name no story or sentence

    def value(self, measure: str, system: str = OURS) -> float:
        return {(row["system"], row["measure"]): row["value"] for row in self.measures.to_pylist()}[system, measure]


def measure_rows(values: Mapping[tuple[str, str], float]) -> pa.Table:
    rows = [{"system": system, "measure": measure, "value": value} for (system, measure), value in values.items()]
    return pa.Table.from_pylist(rows)
