"""The service menu on a real machine: a new card's set-up, and the lists of what it has."""

import subprocess
import time
import unittest

from guest import KEYBOARD, LONG, SCREEN, GuestCase, wait_until
from menu import TABLET, ByStick, ByTouch

ZONES = ["zone.tab", "Africa/Accra", "Africa/Algiers"]


class Menu(GuestCase):
    devices = SCREEN + KEYBOARD + TABLET
    options = "--game flap"
    setup = """
        mkdir /etc/systemd/system/flapcade.service.d
        printf '[Service]\\nEnvironment=FLAPCADE_IMAGE=1\\n' \
            >/etc/systemd/system/flapcade.service.d/image.conf"""

    def test_1_a_new_card_is_set_up_by_touch(self) -> None:
        guest, menu = self.guest, ByTouch(self.guest)
        subprocess.run(["tar", "-chf", guest.share / "zones.tar", "-C", "/usr/share/zoneinfo",
                        *ZONES], check=True)
        guest.run("mkdir -p /usr/share/zoneinfo; tar -xf /host/zones.tar -C /usr/share/zoneinfo")
        guest.wait("Tablet.*in use")
        guest.press("f2")  # in case the offer at boot has run out on a busy host
        menu.page("A new cabinet")
        menu.choose("Guided set-up", "English", "90°", "Keep it", "They work", "That is right",
                    "Time zone", "Africa", "Algiers")
        guest.wait("the time zone is set to Africa/Algiers")
        self.assertEqual(guest.run("date +%z"), "+0100")
        guest.screendump("time-zone")
        menu.choose("That is right", "Free play", "At home", "No PIN", "Open the menu")
        guest.wait("event=set-up")
        self.assertEqual(menu.page("Service").rotation, 90)

    @unittest.skipUnless(LONG, "it takes many touches")
    def test_2_a_lamp_is_picked_a_name_typed_and_a_theme_loaded(self) -> None:
        guest, menu, touch = self.guest, ByStick(self.guest), ByTouch(self.guest)
        pid = guest.pid()
        lamp = guest.run("basename /sys/class/leds/*::compose")
        menu.page("Service")
        menu.choose("Settings")
        touch.choose("Lamps", "Start lamp 1")
        self.assertIn(lamp, menu.labels())
        menu.choose(lamp, "[back]")
        touch.choose("Themes", "sweets")
        guest.wait("event=reload")
        touch.choose("[back]", "This cabinet", "Name")
        for keys in ["shift_r", "b"], ["a"], ["r"], ["minus"], ["5"], ["ret"]:
            guest.press(*keys)
            time.sleep(0.25)
        menu.page("This cabinet")
        self.assertEqual(guest.pid(), pid)
        guest.run("systemctl stop flapcade; flapcade export /run/out")
        exported = guest.run("cat /run/out/Bar-5/flapcade.conf")
        self.assertRegex(exported, rf"(?s)start1 = {lamp}\n.*dir = sweets\n")

    def test_3_the_zone_is_set_under_a_read_only_etc_and_only_to_a_real_one(self) -> None:
        guest = self.guest
        guest.run("""
            mkdir /var/lib/flapcade-clock
            ln -sf /var/lib/flapcade-clock/localtime /etc/localtime
            mount --bind -o ro /etc /etc; systemctl start flapcade-clock.socket""")
        for wrong in "../../../etc/shadow", "Africa", "-e", "Africa/Accra -":
            guest.run(f"ask-for-clock zone '{wrong}'")
            guest.wait("the time zone was not set")
        guest.run("ask-for-clock zone Africa/Algiers")
        wait_until(lambda: guest.run("date +%z") == "+0100", "the new zone")
