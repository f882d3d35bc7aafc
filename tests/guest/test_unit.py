"""The unit on an ordinary machine, from a cold boot to power off."""

import re
import struct
import subprocess
import time
import unittest

import numpy

from guest import LONG, GuestCase, wait_until
from uinput import KINDS, Device

ATTRACT = "event=screen name=attract"
STATE = "/var/lib/flapcade"
SERIAL = "K7X90210Q"
KINDS["shutting-lid"] = ("Lid Switch", "19:0000:0005", "SW_LID")
KINDS["named-by-serial"] = (f"Stick {SERIAL}", "3:1209:0004", "BTN_TRIGGER ABS_X=0,255,127")


def zone_file(hours: int) -> bytes:
    """A time zone with one offset, as tzfile(5) lays it out."""
    return struct.pack(">4s32x2ii2x4s", b"TZif", 1, 4, hours * 3600, b"ZZZ")


class Unit(GuestCase):
    options = "--game flap"

    def wait_for_picture(self, name: str) -> numpy.ndarray:
        """Waits until the screen is mostly lit, in far more colours than a console has."""
        def look() -> list[numpy.ndarray]:
            picture = self.guest.screendump(name)
            pixels = numpy.asarray(picture)
            lit = pixels.any(axis=2).mean() > 0.6 and picture.getcolors(100) is None
            return [pixels] * lit

        return wait_until(look, "a picture")[0]

    def console(self) -> str:
        return self.guest.run("kbd_mode -C /dev/tty1; cat /sys/class/tty/tty0/active")

    def test_1_a_cold_boot_ends_in_a_moving_attract_screen(self) -> None:
        self.guest.wait(ATTRACT)
        first = self.wait_for_picture("attract")
        wait_until(lambda: (self.wait_for_picture("attract") != first).any(), "movement")
        state = self.guest.run("systemctl show -p ActiveState -p NRestarts flapcade")
        self.assertEqual(set(state.split()), {"ActiveState=active", "NRestarts=0"})

    def test_2_it_is_not_root_and_has_no_capabilities(self) -> None:
        pid = self.guest.pid()
        self.assertEqual(self.guest.run(f"ps -o user= {pid}"), "flapcade")
        status = self.guest.run(f"cat /proc/{pid}/status")
        self.assertRegex(status, r"CapBnd:\s0+\n")
        self.assertRegex(status, r"Seccomp:\s2\n")

    def test_3_no_chord_reaches_the_console_even_between_processes(self) -> None:
        def press_chords() -> None:
            for chord in "esc", "ctrl c", "ctrl alt f3", "ctrl alt delete", "alt f4":
                self.guest.press(*chord.split())
            time.sleep(1)
            self.assertRegex(self.console(), r"(?i)(disabled|unknown).*\ntty1$")

        pid = self.guest.pid()
        self.guest.run("echo 1 >/proc/sys/kernel/sysrq")
        self.guest.press("alt", "sysrq", "b")
        press_chords()
        self.assertEqual(self.guest.pid(), pid)

        self.override("Restart=no")
        self.guest.run(f"kill -9 {pid}")
        self.guest.wait("flapcade.service: Failed")
        press_chords()
        self.override("")
        self.guest.restart()
        self.guest.wait(ATTRACT)

    def override(self, lines: str) -> None:
        self.guest.run("mkdir -p /run/systemd/system/flapcade.service.d; "
                       f"printf '[Service]\\n{lines}\\n' "
                       ">/run/systemd/system/flapcade.service.d/test.conf; systemctl daemon-reload")

    def test_4_ten_crashes_in_a_row_end_in_attract(self) -> None:
        self.guest.run("""
            for crash in $(seq 10); do
                until pid=$(pgrep -x flapcade) && [ "$pid" != "${last:-}" ]; do :; done
                kill -9 $pid; last=$pid
            done""")
        self.guest.wait("restart counter is at 10")
        self.guest.wait(ATTRACT)
        self.wait_for_picture("after-crashes")
        self.assertIn("been restarted", self.doctor())

    def test_5_overscan_leaves_black_edges(self) -> None:
        self.guest.restart("--set display.overscan=5 --set display.mode=800x600 "
                           "--set display.rotation=90")
        self.guest.wait("event=display mode=800x600@60 .*canvas=720x540")
        rows, columns = self.wait_for_picture("overscan").any(axis=2).nonzero()
        self.assertEqual((columns.min(), rows.min(), columns.max(), rows.max()), (40, 30, 759, 569))

    def doctor(self, options: str = "", prefix: str = "") -> str:
        return self.guest.run(f"{prefix} flapcade doctor --game flap --set audio.device=off "
                              f"{options}; echo exit $?", check=False)

    def test_6a_doctor_says_what_to_fix(self) -> None:
        self.guest.restart("--game flap --set audio.device=off")
        with Device(self.guest, "button"):
            self.assertRegex(self.doctor(),
                             r"(?s)in use by flapcade.service.*No profile knows.*exit 0")
        self.guest.run("systemctl stop flapcade")
        self.assertRegex(self.doctor("--set coins.mode=paid"),
                         r"(?s)Virtual-1.*the picture goes here.*FIX: .*not bound.*"
                         r"FIX: .*cabinet is stopped.*exit 1")
        nobody = "setpriv --reuid nobody --regid nogroup --clear-groups"
        self.assertRegex(self.doctor(prefix=nobody), r"(?s)group video.*group .input.*exit 1")

    @unittest.skipUnless(LONG, "long")
    def test_6b_the_report_has_the_details_and_nothing_private(self) -> None:
        guest = self.guest
        guest.run("hostname bar-left; flapcade pin 86420975")
        guest.qmp("device_add", driver="usb-kbd", id="serial", serial=SERIAL)
        guest.restart("--game flap --set lamps.start1=absent")
        with Device(guest, "named-by-serial", port="dc:a6:32:01:02:03"):
            wait_until(lambda: "absent" in guest.run("systemctl show -p StatusText flapcade")
                       and guest.run("cat /sys/bus/usb/devices/*/serial").count(SERIAL), "faults")
            report = self.doctor("--report")
        guest.qmp("device_del", id="serial")
        (guest.logs / "report.txt").write_text(report)
        for detail in (r"FIX: The cabinet shows: .*leds/absent", re.escape(guest.run("uname -r")),
                       "video=320x240", "virtio_gpu", "EDID", r"event=frames .*flips=[1-9]",
                       r"Stick \[hidden\]", "ABS_X: 0 to 255", "Sound cards", "Recent faults"):
            self.assertRegex(report, detail)
        for private in (SERIAL, "bar-left", "86420975", "dc:a6", "Uniq", "root=",
                        guest.run("cat /etc/machine-id")):
            self.assertNotIn(private, report)

    @unittest.skipUnless(LONG, "long")
    def test_6c_a_partition_that_is_absent_or_read_only_is_a_fault_and_no_more(self) -> None:
        guest = self.guest

        def start(condition: str) -> None:
            guest.restart("--game flap")
            start = guest.seen
            guest.wait(ATTRACT)
            guest.seen = start
            guest.wait(f"event=disk condition={condition}")

        guest.run(f"systemctl stop flapcade flapcade-rescue; rm -r {STATE}; cp /etc/fstab /run; "
                  f"echo LABEL=books {STATE} ext4 nofail 0 0 >>/etc/fstab; systemctl daemon-reload")
        self.addCleanup(guest.run, f"systemctl stop flapcade {STATE}; cp /run/fstab /etc; "
                                   "systemctl daemon-reload")
        start("not_mounted")
        self.wait_for_picture("not-mounted")
        self.assertIn("not mounted", guest.run("flapcade pin 1234", check=False))
        self.assertEqual(guest.run(f"ls -A {STATE}"), "")

        pid = guest.pid()
        owner = guest.run(f"stat -c %u:%g {STATE}")
        subprocess.run(["/sbin/mke2fs", "-qt", "ext4", "-L", "books", "-E", f"root_owner={owner}",
                        guest.share / "books", "8M"], check=True, capture_output=True)
        guest.run("cp /host/books /run; modprobe loop; losetup -f /run/books; "
                  f"systemctl start {STATE}")
        guest.wait("event=disk condition=well")
        self.assertEqual(guest.pid(), pid)

        guest.run(f"systemctl stop flapcade; test -s {STATE}/flapcade.db; chown -R root: {STATE}; "
                  f"chmod 700 {STATE}; mount -o remount,ro {STATE}")
        start("read_only")
        guest.run(f"mount -o remount,rw {STATE}")
        start("well")

    def today(self) -> int:
        """Reads a copy of the books, since the cabinet has them locked."""
        day = self.guest.run(f"rm -f /run/flapcade.db*; cp {STATE}/flapcade.db* /run; sqlite3 "
                             "/run/flapcade.db 'SELECT today FROM cabinet'", check=False)
        return int(day) if day.isdigit() else 0

    def test_6d_the_clock_can_be_set_and_a_new_time_zone_is_followed(self) -> None:
        guest = self.guest

        def ask(user: str, seconds: int) -> str:
            return guest.run(f"setpriv --reuid {user} --regid nogroup --clear-groups "
                             f"ask-for-clock {seconds}")

        guest.restart("--game flap")
        before, evening = int(guest.run("date +%s")), 1900087200  # 2030-03-18 18:00 UTC
        self.assertIn("Permission denied", ask("nobody", evening))
        for wrong in -evening, 5, 4200000000, evening * 10:
            ask("flapcade", wrong)
            guest.wait("the clock was not set")
        self.assertLess(abs(int(guest.run("date +%s")) - before), 3600)
        # The cabinet passes on a correction that was made in its menu.
        guest.run(f"systemctl stop flapcade; keep-text {STATE} clock:offset {evening - before}")
        guest.restart("--game flap")
        wait_until(lambda: guest.run("cat /sys/class/rtc/rtc0/date") == "2030-03-18", "the RTC")
        wait_until(lambda: self.today() == 20300318, "the new date")

        (guest.share / "zone").write_bytes(zone_file(hours=12))
        guest.run("cp /host/zone /usr/share/zone; ln -sf /usr/share/zone /etc/localtime")
        wait_until(lambda: self.today() == 20300319, "the new zone", timeout=60)

    def test_6e_under_an_overlay_the_kiosk_is_not_switched_but_lets_go(self) -> None:
        guest = self.guest
        guest.run("systemctl start flapcade; modprobe overlay; mkdir /run/upper /run/work; mount "
                  "-t overlay -o lowerdir=/etc,upperdir=/run/upper,workdir=/run/work none /etc")
        self.addCleanup(guest.run, "umount --lazy /etc")
        for switch in "on", "off":
            self.assertRegex(guest.run(f"flapcade kiosk {switch}; echo exit $?", check=False),
                             r"/etc is in RAM.*\nexit 1")
        wait_until(lambda: "login:" in guest.run("cat /dev/vcs1"), "the login prompt")
        self.assertEqual(guest.run("systemctl show --value -p ActiveState flapcade"), "inactive")

    @unittest.skipUnless(LONG, "long")
    def test_6f_a_shut_lid_leaves_it_awake_until_the_kiosk_is_off(self) -> None:
        guest = self.guest

        def logind_said(words: str) -> bool:
            return words in guest.run("journalctl -b -o cat -u systemd-logind")

        guest.run("cd /run/systemd/system; mkdir systemd-suspend.service.d; printf "
                  "'[Service]\\nExecStart=\\nExecStart=true\\n' >systemd-suspend.service.d/x.conf;"
                  "systemctl daemon-reload; systemctl start flapcade")
        with Device(guest, "shutting-lid", wait=False) as lid:
            wait_until(lambda: logind_said("(Lid Switch)"), "logind to watch the lid")
            lid.play("SW_LID=1 .")
            wait_until(lambda: logind_said("Lid closed"), "logind to see it shut")
            guest.run("systemctl stop flapcade; sleep 2")
            self.assertFalse(logind_said("Suspending"))
            guest.run("flapcade kiosk off")
            wait_until(lambda: lid.play("SW_LID=0 . 50 SW_LID=1 .") and logind_said("Suspending"),
                       "the lid to work again")

    def test_7_stopped_or_crashed_by_hand_it_leaves_the_console_usable(self) -> None:
        self.guest.run("systemctl stop flapcade")
        self.assertIn("Unicode", self.console())
        self.guest.skip()
        self.guest.spawn("exec systemd-cat -t flapcade flapcade --state /tmp/state </dev/tty1")
        self.wait_for_picture("by-hand")
        self.guest.run("pkill -SEGV -x flapcade; while pgrep -x flapcade; do sleep 0.1; done")

        self.guest.run("setsid -f sh -c 'head -n 1 </dev/tty1 >/run/typed' >/dev/null 2>&1")
        wait_until(lambda: self.guest.press("y") or self.guest.press("ret")
                   or "y" in self.guest.run("cat /run/typed", check=False).lower()[:1], "typing")
        wait_until(lambda: self.guest.screendump("console").getcolors(16), "the console's picture")

    def test_8_exit_to_login_brings_the_prompt(self) -> None:
        self.override("Type=simple\\nExecStart=\\nExecStart=sh -c \"exit 82\"")
        self.guest.restart()
        self.guest.wait("Started getty@tty1")
        self.override("")
        wait_until(lambda: "systemctl start flapcade" in self.guest.run("cat /dev/vcs1"),
                   "the prompt to say how to return")

    def test_9a_logind_does_not_also_hear_the_power_key(self) -> None:
        self.override("ExecStopPost=")
        self.addCleanup(self.override, "")
        self.guest.restart()
        self.guest.wait(r"Power Button .*in use")
        self.guest.qmp("system_powerdown")
        self.guest.wait("flapcade.service: Deactivated")
        logind = self.guest.run("journalctl -b -o cat -u systemd-logind")
        self.assertIn("(Power Button)", logind)
        self.assertNotIn("Power key pressed", logind)

    def test_9b_the_power_key_powers_off(self) -> None:
        self.guest.restart()
        self.guest.wait(r"Power Button .*in use")
        self.guest.run("systemctl mask --now systemd-logind")
        self.guest.qmp("system_powerdown")
        self.guest.wait_off()
        self.assertIn("Power down", (self.guest.logs / "console-1.txt").read_text(errors="replace"))
