"""What must not pay or play: typing, barcode readers, unbound inputs and others' touchscreens."""

import re

from guest import COUNTED_TIME, SCREEN, GuestCase
from uinput import Device, hold, tap, touch

PAID = "--set coins.mode=paid --set coins.max_credits=999 --game flap"
PIN = "5656"
RULES = """
ATTRS{phys}=="ours/*", ENV{WL_OUTPUT}="Virtual-1"
ATTRS{phys}=="theirs/*", ENV{WL_OUTPUT}="HDMI-A-2"
ATTRS{phys}=="ignored/*", ENV{LIBINPUT_IGNORE_DEVICE}="1"
"""
AXIS_PULSE = f"{hold('ABS_Z=255', 'ABS_Z=127', 20)} 20"


def keys(*names: str, ms: float = 60) -> str:
    return " ".join(f"{tap(f'KEY_{name}', ms)} {ms}" for name in names)


def choose(row: int, column: int = 0) -> str:
    """It is slow, since a new page's first frame is, and two presses in one frame count as one."""
    moves = [*column * ["RIGHT"], *row * ["DOWN"], "LEFTCTRL"]
    return " ".join(f"400 {keys(move)}" for move in moves)


OPEN_MENU = f"{keys('F2')} 500 {keys(*PIN, 'ENTER')}"


class Ignored(GuestCase):
    """The clock is counted, so that a busy host cannot slow a barcode reader to a hand's speed."""

    devices = SCREEN
    processor = COUNTED_TIME
    options = PAID
    setup = f"echo '{RULES}' >/etc/udev/rules.d/90-panels.rules"

    def audit(self, counter: str) -> int:
        found = re.findall(rf"(?m)^{counter},(\d+)", self.guest.run("flapcade audit --csv"))
        return int(found[0])

    def credits(self) -> int:
        return int(self.guest.wait(r"event=coin credits=(\d+)")[1])

    def test_1_neither_a_barcode_nor_the_pin_is_a_coin_even_after_a_crash(self) -> None:
        self.guest.wait("event=screen name=attract")
        self.guest.run(f"flapcade pin {PIN}")
        with Device(self.guest, "keyboard") as keyboard:
            keyboard.start(keys(*"5056556605658", "ENTER", ms=10), 300, OPEN_MENU, keys("5"), 300,
                           meanwhile=f"sleep 3; kill -9 {self.guest.pid()}")
            self.guest.wait("event=pin right=yes")
            self.guest.wait("event=screen name=attract")
            keyboard.pulses("KEY_5", 1)
            self.assertEqual(self.credits(), 1)
            self.assertEqual(self.audit("coins"), 1)

    def test_2_a_coin_bound_to_an_axis_is_the_only_one_and_outlasts_a_crash(self) -> None:
        self.guest.restart(PAID, fresh=True)
        self.guest.wait("event=screen name=attract")
        self.guest.run(f"flapcade pin {PIN}")
        with Device(self.guest, "encoder") as encoder:
            # Tests, Bind buttons, coin inputs; a coin; the fire button, Skip, Save.
            encoder.play(OPEN_MENU, choose(1, 2), choose(1), choose(3), 400, *3 * [AXIS_PULSE],
                         1500, tap("BTN_TRIGGER"), 1500, choose(0), choose(0), 400, keys("5", "6"))
            self.guest.wait("event=bound what=coins")
            self.guest.wait("event=fault part=coins")

            encoder.start(AXIS_PULSE, times=50, meanwhile=f"sleep 0.3; kill -9 {self.guest.pid()}")
            self.guest.wait("event=screen name=attract")
            encoder.play(500, AXIS_PULSE)
            self.guest.wait("event=coin credits=51$")
            self.assertEqual((self.audit("coins"), self.audit("coins_unbound")), (51, 2))

    def test_3_a_touchscreen_that_is_ignored_or_on_another_output_is_left_alone(self) -> None:
        self.guest.restart("--game flap", fresh=True)
        with Device(self.guest, "touch", port="ignored/input0", wait=False) as ignored, \
                Device(self.guest, "touch", port="theirs/input0", wait=False) as theirs, \
                Device(self.guest, "touch", port="ours/input0") as ours:
            self.guest.wait(rf"\({theirs.node}\): left to HDMI-A-2")
            for device in (ignored, theirs):
                device.play(touch(.5, .4), 300)
            self.assertNotRegex("\n".join(self.guest.skip()), "event=start")
            self.assertNotRegex(self.guest.run("journalctl -u flapcade -o cat"), "refuses it")
            held = self.guest.run(f"ls -l /proc/{self.guest.pid()}/fd").split()
            self.assertEqual([device.node in held for device in (ignored, theirs, ours)],
                             [False, False, True])
            ours.play(touch(.5, .4))
            self.guest.wait("event=start game=flap players=1")
