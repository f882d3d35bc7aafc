"""The store on a real kernel: power cuts, disks that go bad, and root's commands."""

import csv
import os
import random
import re
import shutil
import subprocess
import time
import unittest

from guest import LONG, TIMEOUT_SECONDS, Guest, wait_until

PAID = "--game hop --set coins.mode=paid --set game.lives=1 --set audio.device=off"
STATE = "/var/lib/flapcade"
CUTS = 20 if LONG else 3
TABLE_ROWS = 10
SEED = int(os.environ.get("SEED", 1))


class TwoDiskGuest(Guest):
    """Keeps the state folder on a small disk of its own. After a cut it can skip the boot, by going
    back to a moment when it had booted but not yet mounted that disk, which stays as it was cut."""

    def __init__(self):
        super().__init__("Store", setup="systemctl --root=/ disable flapcade", options=PAID)
        self.resuming = False
        subprocess.run(["/sbin/mke2fs", "-qt", "ext4", "-m0", self.scratch / "state", "8M"],
                       check=True, capture_output=True)

    def _command(self):
        return (super()._command() + ["-drive", "file=state,format=raw,if=virtio"]
                + self.resuming * ["-incoming", "exec:cat booted.ram"])

    def remember_boot(self):
        self.run("udevadm settle; systemctl start modprobe@drm modprobe@snd; flapcade --version; "
                 "umount /host", timeout=3 * TIMEOUT_SECONDS)
        self.qmp("migrate-set-parameters", **{"max-bandwidth": 1 << 34, "downtime-limit": 60000})
        self.qmp("migrate", uri="exec:cat >booted.ram")
        wait_until(lambda: self.qmp("query-migrate")["status"] == "completed", "the snapshot")
        shutil.copy(self.scratch / "disk", self.scratch / "booted.disk")
        self.qmp("cont")

    def power_on(self, cold):
        self.resuming = not cold
        if self.resuming:
            shutil.copy(self.scratch / "booted.disk", self.scratch / "disk")
        self.boot()


def vouched_for(lines):
    """Leaves out what was shown under a notice that the disk was behind."""
    notices = [i for i, line in enumerate(lines) if "event=disk " in line]
    return lines if "condition=well" in lines[notices[-1]] else lines[:notices[-1]]


class Store(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.guest = TwoDiskGuest()
        cls.addClassCleanup(cls.guest.close)
        cls.guest.boot()

    def setUp(self):
        self.dice = random.Random(SEED)
        self.coins_sent = 0

    def report(self, name):
        return list(csv.DictReader(self.guest.run(f"flapcade {name} --csv").splitlines()))

    def audit(self):
        return {row["counter"]: int(row["lifetime"]) for row in self.report("audit")}

    def start(self):
        """Starts the cabinet, and returns its audit once no play is left open."""
        def settled_audit():
            audit = self.audit()
            ended = audit.get("finished_hop", 0) + audit["plays_cut_short"]
            return audit if audit["plays"] == ended else None

        self.guest.run(f"mkdir -p {STATE}; mountpoint -q {STATE} || "
                       f"mount -o errors=remount-ro /dev/vdb {STATE}")
        self.guest.restart(PAID)
        place = self.guest.seen
        for sign in ("event=disk condition=well", "QEMU.*in use", "event=display "):
            self.guest.seen = place
            self.guest.wait(sign)
        return wait_until(settled_audit, "a refund")

    def coin(self, pause=0.25):
        self.guest.insert_coin()
        self.coins_sent += 1
        time.sleep(pause)

    def logged(self, pattern):
        return any(re.search(pattern, line) for line in self.guest.journal()[self.guest.seen:])

    def press_until(self, key, pattern):
        """On a busy host the emulated keyboard can lose a tap, or stretch it past a coin's."""
        def pressed():
            if key == "5":
                self.coin(pause=0.7)
            else:
                self.guest.press(key)
                time.sleep(0.4)
            return self.logged(pattern)

        wait_until(pressed, f"/{pattern}/")
        self.guest.wait(pattern)

    def feed_coins(self, seconds, until):
        """Drops a coin now and then, for a time or until a line is logged. Says whether it was."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not self.logged(until):
            if self.dice.random() < 0.003:
                self.coin()
            time.sleep(0.01)
        return self.logged(until)

    def run_until_the_cut(self, during):
        self.press_until("5", "event=coin ")
        if during == "coins":
            for _ in range(self.dice.randint(1, 6)):
                self.coin()
            self.coin(pause=self.dice.uniform(0.09, 0.25))  # around the end of that pulse
            return
        # Hop scores from its first press, however busy the host.
        self.press_until("1", "screen name=play")
        self.press_until("spc", "event=start ")
        if during == "play":
            self.feed_coins(self.dice.uniform(0, 8), until="event=over")
            return
        self.assertTrue(self.feed_coins(2 * TIMEOUT_SECONDS, until="screen name=result"))
        if self.guest.wait("screen name=(initials|attract)")[1] == "initials":
            # Three times A and then Done, unless the cut comes first.
            for _ in range(self.dice.choice((3, 9, 9))):
                self.guest.press("spc")
                if self.feed_coins(0.3, until="event=named"):
                    break

    def check_scores(self, shown, before, finished):
        """`shown` are the lines of the run that was cut, and `before` the table at its start."""
        table = [(row["name"], int(row["score"])) for row in self.report("scores")]
        expected, overs = list(before), 0
        for line in shown:
            if over := re.search(r"event=over .*score=(\d+)", line):
                expected += [("---", int(over[1]))] * (over[1] != "0")
                overs += 1
            elif named := re.search(r"event=named .*name=(\w+)", line):
                expected[-1] = (named[1], expected[-1][1])
        extra = list(table)
        for name, score in sorted(expected, key=lambda row: row[0] == "---"):
            # A name may be on the disk before it is shown.
            if found := [row for row in extra if row[1] == score and name in (row[0], "---")]:
                extra.remove(found[0])
            else:
                self.assertEqual(len(table), TABLE_ROWS, f"{name} {score} is not in {table}")
                self.assertGreaterEqual(table[-1][1], score)
        self.assertLessEqual(len(extra), finished - overs)
        self.assertLessEqual({name for name, _ in table}, {"---", "A", "AA", "AAA"})
        return table

    def test_1_power_cuts_lose_nothing_shown_and_invent_nothing(self):
        self.guest.remember_boot()
        before, table, plays = self.start(), [], []
        for cut in range(1, CUTS + 1):
            during = ("coins", "initials", "play")[cut % 3]
            self.coins_sent = 0
            self.run_until_the_cut(during)
            self.guest.cut_power()
            shown = self.guest.journal()

            self.guest.power_on(cold=cut == CUTS)
            audit = self.start()
            coins, finished, refunds = (audit.get(name, 0) - before.get(name, 0)
                                        for name in ("coins", "finished_hop", "refunds"))
            announced = sum("event=coin " in line for line in shown)
            print(f"\n  cut in {during}: coins {announced} shown, {coins} booked, "
                  f"{self.coins_sent} sent; {finished} finished, {refunds} refunded", end=" ")
            self.assertTrue(announced <= coins <= self.coins_sent)
            self.assertEqual(audit["credits_left"] + audit["credits_over_cap"],
                             audit["coins"] - audit.get("finished_hop", 0))
            self.assertLessEqual(refunds, 1)
            self.assertNotIn("faults_database", audit)
            plays_before, plays = plays, self.report("plays")
            self.assertEqual(len(plays), audit.get("finished_hop", 0))
            self.assertEqual(plays[:len(plays_before)], plays_before)
            table, before = self.check_scores(vouched_for(shown), table, finished), audit
            print(*table[:1], len(table), "scores", end=" ", flush=True)
        self.assertIn("The books balance.", self.guest.run("flapcade audit"))

    def test_2_a_damaged_database_is_rebuilt_inside_the_sandbox(self):
        before, plays = self.start(), self.report("plays")
        self.guest.run(f"systemctl stop flapcade; truncate -s 5000 {STATE}/flapcade.db")
        self.start()
        wait_until(lambda: self.audit().get("faults_database") == 1, "the repair to be booked")
        self.assertEqual(self.audit()["credits_left"], before["credits_left"])
        self.assertEqual(self.report("plays"), plays)

    def test_3_a_whole_play_runs_while_the_disk_is_frozen(self):
        self.start()
        self.guest.run(f"fsfreeze --freeze {STATE}")
        try:
            self.guest.skip()
            self.press_until("5", "event=disk condition=slow")
            self.coin()
            self.press_until("1", "event=start ")
            self.guest.wait("event=over ", timeout=2 * TIMEOUT_SECONDS)
        finally:
            self.guest.run(f"fsfreeze --unfreeze {STATE}")
        self.guest.wait("event=coin ")

    def test_4_a_full_disk_keeps_coins_until_there_is_room(self):
        before, first_line, pid = self.start(), self.guest.seen, self.guest.pid()
        self.guest.run(f"for i in 1 2 3; do cat /dev/zero >>{STATE}/filler; sync; done",
                       check=False)
        self.press_until("5", "event=disk condition=full")
        for _ in range(3):
            self.coin(pause=0.7)
        self.guest.screendump("full-disk")
        self.guest.run(f"rm {STATE}/filler; sync")

        def booked_are_announced():
            announced = sum("event=coin " in line for line in self.guest.journal()[first_line:])
            return 0 < announced == self.audit()["coins"] - before["coins"] <= self.coins_sent

        wait_until(booked_are_announced, "the coins to be saved")
        self.assertEqual(self.guest.pid(), pid)

    def test_5_a_disk_that_turns_read_only_stops_no_game(self):
        self.start()
        pid = self.guest.pid()
        self.guest.run("echo test >/sys/fs/ext4/vdb/trigger_fs_error")
        self.press_until("5", "event=disk condition=(read_only|failing)")
        self.press_until("1", "event=start ")
        self.assertIn("The books balance.", self.guest.run("flapcade audit"))
        self.assertEqual(self.guest.pid(), pid)

    def test_6_root_leaves_nothing_that_the_service_cannot_write(self):
        self.guest.run(f"systemctl stop flapcade; umount {STATE}; rm -rf {STATE}")
        self.assertRegex(pin := self.guest.run("flapcade pin"), r"^\d{6}$")
        self.guest.restart(PAID)
        self.guest.wait("event=disk condition=well")
        self.assertEqual(self.guest.run("flapcade pin"), pin)
        self.guest.run("flapcade pin 2468; systemctl stop flapcade; flapcade audit; "
                       "flapcade scores")
        self.assertEqual(self.guest.run(f"find {STATE} ! -user flapcade"), "")

    def test_7_an_overlay_in_ram_is_reported(self):
        self.guest.run("modprobe overlay; cd /run; mkdir lower upper work; mount -t overlay "
                       f"overlay -o lowerdir=lower,upperdir=upper,workdir=work {STATE}")
        self.guest.restart(PAID)
        self.guest.wait("event=disk condition=in_ram")
