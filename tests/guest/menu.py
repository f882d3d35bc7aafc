"""Works the service menu by its labels, with no shell: it reads from the journal what the page
offers, and presses through QEMU's own keyboard or tablet.

    menu = ByTouch(guest)                       # or ByStick(guest)
    menu.enter_pin("1234")
    menu.choose("Resets", "Clear all scores", "[confirm]", "[back]")

A label is matched whole if it can be, or else by its beginning.
"""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass

from guest import Guest, wait_until

TABLET = ("usb-tablet,id=tablet",)
TABLET_MAX = 0x7fff
MOVES_MAX = 200
PIN_TRIES = 3
TARGET = re.compile(r"event=target x=(\S+) y=(\S+) label=(.*)")
MENU = re.compile(r"event=menu presses=(\d+) targets=(\d+) selected=(-?\d+) rotation=(\d+) "
                  r"secret=(\w+) page=(.*)")


@dataclass
class Target:
    x: float
    y: float
    label: str


@dataclass
class Page:
    line: int
    presses: int
    targets: list[Target]
    selected: int
    rotation: int
    secret: bool
    title: str

    def find(self, label: str) -> Target | None:
        whole = [each for each in self.targets if each.label == label]
        begun = [each for each in self.targets if len(label) > 1 and each.label.startswith(label)]
        return next(iter(whole + begun), None)


class Menu:
    def __init__(self, guest: Guest) -> None:
        self.guest = guest

    def _latest(self) -> Page | None:
        targets: list[Target] = []
        page = None
        for number, line in enumerate(self.guest.journal()):
            if found := TARGET.search(line):
                targets.append(Target(float(found[1]), float(found[2]), found[3]))
            elif found := MENU.search(line):
                page = Page(number, int(found[1]), targets[len(targets) - int(found[2]):],
                            int(found[3]), int(found[4]), found[5] == "yes", found[6])
            elif "event=screen " in line:
                page = None
        return page

    def page(self, title: str = "") -> Page:
        """Waits for the menu to show a page whose title begins so."""
        def shown() -> Page | None:
            page = self._latest()
            return page if page and page.title.startswith(title) else None
        page = wait_until(shown, f"the menu to show a page {title!r}")
        assert page
        return page

    def labels(self) -> list[str]:
        return [target.label for target in self.page().targets]

    def _await_answer(self, before: Page) -> None:
        """A secret page logs no presses, so it is only given time."""
        def answered() -> bool:
            now = self._latest()
            return not now or (now.line > before.line and now.presses != before.presses)
        if before.secret:
            time.sleep(0.7)
        else:
            wait_until(answered, f"an answer on the page {before.title!r}")

    def choose(self, *labels: str) -> None:
        raise NotImplementedError

    def type(self, text: str) -> None:
        """Adds to the text on a keyboard. On a secret one it reaches only the first layer."""
        for character in text:
            label = "[space]" if character == " " else character
            for _ in range(2):
                if not self.page().find(label):
                    shifted = character.isupper() and self.page().find("[shift]")
                    self.choose("[shift]" if shifted else "[symbols]")
            self.choose(label)

    def enter_pin(self, pin: str) -> None:
        """Nothing confirms a digit, so a busy host can lose one. It is then typed again."""
        for _ in range(PIN_TRIES):
            before = self.page().line
            self.choose(*pin, "[done]")
            wait_until(lambda: self.page().line > before, "the PIN to be taken")
            if "event=pin right=no" not in "".join(self.guest.journal()[before:]):
                return
        raise AssertionError("the PIN is refused")


class ByTouch(Menu):
    """Needs TABLET among the guest's devices."""

    def touch(self, x: float, y: float, rotation: int = 0, seconds: float = 0.1) -> None:
        """Touches at fractions of the upright picture, which is turned by `rotation`."""
        for _ in range(rotation // 90):
            x, y = 1 - y, x
        self.guest.qmp("input-send-event", events=[
            {"type": "abs", "data": {"axis": axis, "value": round(at * TABLET_MAX)}}
            for axis, at in (("x", x), ("y", y))])
        for down in (True, False):
            self.guest.qmp("input-send-event",
                           events=[{"type": "btn", "data": {"button": "left", "down": down}}])
            time.sleep(seconds if down else 0.1)

    def _tap(self, target: Target) -> None:
        page = self.page()
        self.touch(target.x, target.y, page.rotation)
        self._await_answer(page)

    def find(self, label: str) -> Target:
        for way in ("[down]", "[up]"):
            while not self.page().find(label) and (arrow := self.page().find(way)):
                self._tap(arrow)
        target = self.page().find(label)
        assert target, f"no {label!r} among {self.labels()}"
        return target

    def choose(self, *labels: str) -> None:
        for label in labels:
            self._tap(self.find(label))

    def step(self, label: str, steps: int) -> None:
        self.find(label)
        self.choose(*abs(steps) * [f"[{'less' if steps < 0 else 'more'}] {label}"])


class ByStick(Menu):
    """Uses player 1's keys on the USB keyboard, or else has `send` press them by QEMU's names."""

    def __init__(self, guest: Guest, send: Callable[[str], object] | None = None) -> None:
        super().__init__(guest)
        self.send = send or guest.press
        self.secret_line, self.secret_at = -1, Target(0, 0, "")

    def press(self, key: str) -> None:
        page = self.page()
        self.send(key)
        self._await_answer(page)

    def _reckon(self, page: Page, target: Target) -> None:
        """A secret page does not say where its cursor is, but the stick's right goes through a
        keypad's keys in order."""
        if self.secret_line != page.line:
            self.secret_line, self.secret_at = page.line, page.targets[page.selected]
        moves = page.targets.index(target) - page.targets.index(self.secret_at)
        for _ in range(abs(moves)):
            self.press("right" if moves > 0 else "left")
        self.secret_at = target

    def find(self, label: str) -> None:
        for _ in range(MOVES_MAX):
            page = self.page()
            target, at = page.find(label), page.targets[page.selected]
            if target and page.secret:
                return self._reckon(page, target)
            if target is at:
                return None
            self.press("down" if not target or target.y > at.y else "up" if target.y < at.y else
                       "right" if target.x > at.x else "left")
        raise AssertionError(f"no {label!r} on the page {self.page().title!r}")

    def choose(self, *labels: str) -> None:
        for label in labels:
            if label == "[back]":
                self.press("alt")
            else:
                self.find(label)
                self.press("ctrl")

    def step(self, label: str, steps: int) -> None:
        self.find(label)
        for _ in range(abs(steps)):
            self.press("left" if steps < 0 else "right")
