"""A new card in a PC, from its first boot to a power cut, under each kind of firmware."""

from guest import BOOT_TIMEOUT_SECONDS
from machines import CARD_BYTES, PC, ImageCase, UefiPC
from menu import ByStick
from sticks import Stick

PIN = "1111"


class NewCard:
    def test_1_the_set_up_is_offered_and_leads_to_attract_mode(self):
        self.machine.boot()
        menu = ByStick(self.machine, self.machine.press_and_let_draw)
        self.machine.wait("event=menu .*page=A new cabinet", BOOT_TIMEOUT_SECONDS)
        self.machine.seen = 0
        self.machine.wait("USB Keyboard.*in use")
        self.machine.screendump("offer")
        menu.choose("Guided set-up", "English", "0°", "They work", "That is right", "That is right",
                    "Free play", "In public", "Choose a PIN", *PIN, "[done]")
        self.machine.wait("event=set-up")
        menu.choose("Start playing")
        self.machine.wait("event=screen name=attract")

    def test_2_the_machine_is_sealed(self):
        self.machine.finish_booting()
        run = self.machine.run
        self.assertEqual(run("ss -Hlntuw"), "")
        self.assertEqual(run("findmnt -no OPTIONS / | cut -d, -f1"), "ro")
        self.assertEqual(run("findmnt -no OPTIONS /boot/firmware | cut -d, -f1"), "ro")
        self.assertEqual(run("grep -v '^[^:]*:[*!]' /etc/shadow", check=False), "")
        self.assertEqual(run("find /etc /var -name '*host*key*' -o -name authorized_keys"), "")
        self.assertEqual(run("cat /sys/class/watchdog/watchdog0/state"), "active")
        end = run("cd /sys/class/block/sda3; echo $((($(cat start) + $(cat size)) * 512))")
        self.assertEqual(int(end), CARD_BYTES)
        self.assertGreater(int(run("df -B1 --output=size /var/lib | tail -1")), CARD_BYTES // 4)

    def test_3_a_stick_is_imported(self):
        stick = Stick(self.machine.scratch, "vfat", {"flapcade.conf": b"[game]\nenabled = sling\n"})
        stick.plug(self.machine)
        self.machine.wait(r"\[sdb\] Attached")
        menu = ByStick(self.machine, self.machine.press_and_let_draw)
        self.machine.press("f2")
        self.machine.wait("event=screen name=service")
        menu.enter_pin(PIN)
        menu.choose("USB stick", "Import")
        self.machine.wait("event=stick .*result=done")
        menu.choose("Make these changes", "[confirm]")
        self.machine.wait("event=stick .*result=done")
        stick.pull()
        menu.choose("OK", "[back]", "[back]")
        self.machine.wait("event=screen name=attract")

    def test_4_a_score_outlives_a_power_cut(self):
        self.machine.press_until("ctrl", "event=start game=sling")
        score = self.machine.press_until("ctrl", r"event=over .* score=([1-9]\d*)")[1]
        self.machine.wait("event=screen name=initials")
        self.machine.cut_power()
        self.machine.boot()
        self.machine.wait("USB Keyboard.*in use", BOOT_TIMEOUT_SECONDS)
        self.machine.press_and_let_draw("shift")
        self.machine.screendump("after-the-cut")
        self.assertRegex(self.machine.run("flapcade scores --csv"), rf"\nsling,1,[^,]*,{score},")
        self.assertFalse([line for line in self.machine.journal() if "event=menu" in line])


class Bios(NewCard, ImageCase):
    kind = PC


class Uefi(NewCard, ImageCase):
    kind = UefiPC

    def test_5_secure_boot_was_on(self):
        self.assertIn("Secure boot enabled", self.machine.run("dmesg"))
