"""What the verbs return when one table is not enough: frozen dataclasses of facts and tables."""

from typing import Any

import pyarrow as pa


class Result:
    def facts(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not isinstance(value, pa.Table)}

    def tables(self) -> dict[str, pa.Table]:
        return {name: value for name, value in vars(self).items() if isinstance(value, pa.Table)}

    def _repr_html_(self) -> str:
        from tdtdb.notebook import result_html

        return result_html(self.facts(), self.tables())
