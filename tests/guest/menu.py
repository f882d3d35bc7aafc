"""Where things are in the service menu, which lists the settings in the order of the file."""

import re

from guest import HERE


def rows_to_setting(section: str, name: str) -> list[int]:
    """Returns the row to choose on each page, from the menu's first page to a setting."""
    text = (HERE.parents[1] / "config/flapcade.conf").read_text()
    sections = re.findall(r"(?m)^\[(\w+)\]", text)
    names = re.findall(r"(?m)^#?(\w+) =", text.partition(f"[{section}]")[2])
    return [0, sections.index(section), names.index(name)]
