"""Prints Markdown tables, a row at a time."""


def heading(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")


def row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )
