"""The papers' figures, as PNG or SVG files."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from tdtdb.errors import TdtdbError, UsageError
from tdtdb.evaluation.result import OURS
from tdtdb.storage.whole import whole_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MARKERS = "os^Dv<>PX*"  # lines stay apart in print, without their colours
PANELS = {"u": "Useful", "n": "Novel", "nu": "Useful and novel"}


def plot_costs(grid: pa.Table, path: str | Path, measure: str = "detection_cost") -> None:
    """A measure against the threshold, a line per smoothing method: figures 1 and 2 of Spitters & Kraaij.

    `grid` has a row per run, with the columns `smoothing`, `threshold` and `measure`. Where runs differ in other
    settings, the best is drawn: the least of a cost, the greatest of any other measure.
    """
    best = min if measure.endswith("cost") else max
    lines: dict[str, dict[float, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in grid.to_pylist():
        lines[row["smoothing"]][float(row["threshold"])].append(row[measure])
    with _figure(path, width=6.5, height=4.5) as figure:
        axes = figure.subplots()
        for number, (smoothing, runs) in enumerate(lines.items()):
            values = {threshold: best(runs[threshold]) for threshold in sorted(runs)}
            chosen = best(values, key=values.__getitem__)
            label = f"{smoothing} (best: {values[chosen]:.3f} at {chosen:g})"
            axes.plot(list(values), list(values.values()), label=label, **_style(number))
        name = "Normalised detection cost" if measure == "detection_cost" else measure
        axes.set(xlabel="Threshold", ylabel=name, ylim=(0, None))
        axes.grid(alpha=0.3)
        axes.legend()


def plot_curves(curves: pa.Table, path: str | Path) -> None:
    """Precision against recall, with average precision in the legends: figures 1 and 2 of Allan, Gupta & Khandelwal.

    `curves` is `Evaluation.curves`, or several of them joined with their systems renamed.
    """
    lines = defaultdict(list)
    for row in curves.to_pylist():
        lines[row["kind"], row["system"]].append(row)
    systems = list(dict.fromkeys(system for _, system in lines))
    with _figure(path, width=13, height=5.5) as figure:
        panels = dict(zip(PANELS, figure.subplots(1, len(PANELS)), strict=True))
        for (kind, system), rows in lines.items():
            panels[kind].plot(
                [row["recall"] for row in rows],
                [row["precision"] for row in rows],
                "-" if system.startswith(OURS) else "--",
                label=f"{system} ({rows[0]['exact_average_precision']:.3f})",
                linewidth=2.5 if system == OURS else 1.2,
                **_style(systems.index(system)),
            )
        for kind, axes in panels.items():
            axes.set(title=PANELS[kind], xlabel=f"{kind}-recall", ylabel=f"{kind}-precision", ylim=(0, 1.03))
            axes.grid(alpha=0.3)
            axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=2, fontsize="small", frameon=False)


def check_plot(path: str | Path) -> None:
    """Raises unless a plot can be drawn for `path`, so that a long run can fail before it starts."""
    if Path(path).suffix.lower() not in (".png", ".svg"):
        raise UsageError(f"{path}: a plot is PNG or SVG; end its name with .png or .svg")
    try:
        import matplotlib.figure  # noqa: F401
    except ImportError:
        raise TdtdbError("plots need matplotlib; install it with: pip install matplotlib") from None


def _style(number: int) -> dict[str, Any]:
    return {"color": f"C{number}", "marker": MARKERS[number % len(MARKERS)], "markersize": 4}


@contextmanager
def _figure(path: str | Path, width: float, height: float) -> Iterator[Figure]:
    check_plot(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(width, height), dpi=120, layout="constrained")
    yield figure
    # With no date and fixed element ids, the same figures give the same file.
    with whole_file(Path(path)) as draft, rc_context({"svg.hashsalt": OURS}):
        figure.savefig(draft, metadata={"Date": None})
