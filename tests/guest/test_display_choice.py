"""A machine with several screens: a marquee on one card, an upside-down 15 kHz monitor on a second
that cannot scale, and later a laptop's panel and lid. Cards are bound by hand, in either order, as
their drivers might load at a boot."""

import unittest

from guest import COUNTED_TIME, LONG, MODE, GuestCase
from menu import ByStick
from uinput import KINDS, Device, Step, tap, touch

KINDS["lid"] = ("Lid Switch", "19:0000:0005", "SW_LID")

MARQUEE, MAIN = "0000:00:10.0", "0000:00:11.0"


def key_on_keypad(column: int, row: int) -> list[Step]:
    """Touches where the key is on a 4:3 picture that is upside down."""
    return [touch(1 - (214 + 106 * column) / 640, 1 - (190 + 68 * row) / 480), 100]


@unittest.skipUnless(LONG, "long")
class Screens(GuestCase):
    processor = COUNTED_TIME
    devices = ("virtio-gpu-pci,id=marquee,addr=0x10,xres=1280,yres=390",
               "virtio-gpu-pci,id=screen,addr=0x11,xres=640,yres=480")
    mode = MODE + "".join(f" video=Virtual-{n}:720x240M@60,rotate=180" for n in (1, 2))
    options = "--game flap"
    setup = "systemctl --root=/ mask systemd-logind.service"

    def lit(self) -> dict[str, str]:
        line = self.guest.wait(r"event=display (mode=\d.*)")[1]
        return dict(word.split("=") for word in line.split())

    def start_with(self, *cards: str) -> dict[str, str]:
        """Starts the cabinet on cards that came in that order, and returns what it lights."""
        self.guest.run(f"""
            systemctl stop flapcade; udevadm settle; cd /sys/bus/virtio/drivers/virtio_gpu
            for card in virtio*; do echo $card >unbind; done
            for card in {" ".join(cards)}; do
                basename /sys/bus/pci/devices/$card/virtio* >bind
            done
            udevadm settle; flapcade pin 1379""")
        self.guest.restart(self.options)
        return self.lit()

    def test_1_the_main_screen_gets_the_game_whichever_card_came_first(self) -> None:
        for order, name in ((MAIN, MARQUEE), "Virtual-1"), ((MARQUEE, MAIN), "Virtual-2"):
            lit = self.start_with(*order)
            self.assertEqual((lit["screen"], lit["connector"]), (f"Virtual-1@pci-{MAIN}", name))
        self.assertEqual((lit["mode"][:7], lit["canvas"]), ("720x240", "320x240"))

    def test_2_a_screen_picked_in_the_menu_stays_picked(self) -> None:
        with Device(self.guest, "keyboard") as keys, Device(self.guest, "touch") as touchscreen:
            keys.play(tap("KEY_F2"))
            self.guest.wait("event=screen name=service")
            touchscreen.play(600)
            self.assertEqual(self.guest.screendump("stretched").size, (720, 240))
            for column, row in (0, 0), (2, 0), (0, 2), (2, 2), (2, 3):
                touchscreen.play(*key_on_keypad(column, row))
            self.guest.wait("event=pin right=yes")

            menu = ByStick(self.guest, lambda key: keys.play(
                tap("KEY_LEFTCTRL" if key == "ctrl" else f"KEY_{key.upper()}"), 100))
            menu.page("Service")
            menu.choose("Settings", "Picture", "Screen")
            menu.press("down")
            self.guest.screendump("screens")
            menu.press("ctrl")
            self.assertEqual(self.lit()["screen"], f"Virtual-1@pci-{MARQUEE}")
            menu.choose("Keep it")
        lit = self.start_with(MAIN, MARQUEE)
        self.assertEqual(lit["screen"], f"Virtual-1@pci-{MARQUEE}")
        self.assertEqual(lit["connector"], "Virtual-2")

    def test_3_a_laptops_lid_is_followed(self) -> None:
        # QEMU has no built-in panel, so a copy of vkms calls its connector eDP (14), not Virtual.
        self.guest.run(r"""
            modprobe -a $(modinfo -F depends vkms | tr , ' ')
            perl -0777 -pe 's/\xb9\x0f\0\0\0/\xb9\x0e\0\0\0/g == 1 or die' \
                "$(modinfo -n vkms)" >/run/vkms.ko
            systemctl stop flapcade; insmod /run/vkms.ko; udevadm settle""")
        self.guest.restart(self.options, fresh=True)
        self.assertEqual(self.lit()["connector"], "eDP-1")
        with Device(self.guest, "lid", wait=False) as lid:
            lid.play("SW_LID=1 .")
            self.assertEqual(self.lit()["screen"], f"Virtual-1@pci-{MAIN}")
            self.guest.restart(self.options)
            self.assertEqual(self.lit()["screen"], f"Virtual-1@pci-{MAIN}")
            lid.play("SW_LID=0 .")
            self.assertEqual(self.lit()["connector"], "eDP-1")
