"""Tables for the benchmark's reports, and the places in a page that hold them."""

from pathlib import Path


def table(head: list[str], rows: list[list[str]]) -> str:
    lines = [head, ["---"] + ["---:"] * (len(head) - 1), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def ratio(value: float, met: bool = True) -> str:
    return f"{value:.2f}×" + ("" if met else " †")


def publish(parts: dict[str, str], page: Path | None) -> None:
    """Prints the parts, or puts each between <!-- its name --> and <!-- end --> in the page."""
    if not page:
        print("\n\n".join(f"{name.capitalize()}\n\n{part}" for name, part in parts.items()))
        print("\n† misses its target.")
        return
    text = page.read_text()
    for name, part in parts.items():
        before, rest = text.split(f"<!-- {name} -->\n")
        text = f"{before}<!-- {name} -->\n{part}\n\n{rest[rest.index('<!-- end -->'):]}"
    page.write_text(text)
