"""A cabinet that was made paid only in its state folder, and then loses that partition."""

import unittest

from guest import LONG, GuestCase, wait_until

STATE = "/var/lib/flapcade"
OPTIONS = "--game hop --set audio.device=off"


@unittest.skipUnless(LONG, "it restarts the cabinet six times")
class PaidMark(GuestCase):
    options = OPTIONS

    def set_mode(self, mode):
        """An import sets a value as the menu does."""
        self.guest.run(f"systemctl stop flapcade; sed -i '\\|{STATE}|d' /etc/fstab; "
                       f"mkdir -p /run/new; echo coins.mode = {mode} >/run/new/flapcade.conf; "
                       "flapcade import /run/new --yes")
        self.guest.restart(OPTIONS)

    def wait_for_marks(self, wanted):
        find = "find /etc/flapcade /boot -name flapcade-paid.txt"
        wait_until(lambda: self.guest.run(find).split() == wanted, f"the marks {wanted}")

    def plays_without_its_partition(self):
        self.guest.run(f"echo /dev/absent {STATE} ext4 nofail,noauto >>/etc/fstab")
        self.guest.restart(OPTIONS)
        place = self.guest.seen
        for sign in ("condition=not_mounted", "QEMU.*in use", "event=display "):
            self.guest.seen = place
            self.guest.wait(sign)

        def logged(text):
            return any(text in line for line in self.guest.journal()[place:])

        wait_until(lambda: self.guest.press("1") or logged("name=play") or logged("event=demo"),
                   "a play or the first demo")
        return logged("name=play")

    def test_it_gives_no_plays_away_and_a_free_one_plays_on(self):
        self.set_mode("paid")
        self.wait_for_marks(["/etc/flapcade/flapcade-paid.txt"])
        self.assertFalse(self.plays_without_its_partition())
        self.set_mode("free")
        self.wait_for_marks([])
        self.assertTrue(self.plays_without_its_partition())

    def test_with_a_read_only_root_the_mark_is_on_the_boot_partition(self):
        self.guest.run("mkdir -p /boot/firmware; mount -t tmpfs -o ro boot /boot/firmware; "
                       "mount -o bind,ro /etc/flapcade /etc/flapcade")
        self.set_mode("paid")
        self.wait_for_marks(["/boot/firmware/flapcade-paid.txt"])
        self.guest.wait("marked the cabinet as paid")
        wait_until(lambda: self.guest.run("findmnt -no options /boot/firmware").startswith("ro"),
                   "a read-only boot partition")
        self.assertFalse(self.plays_without_its_partition())
