"""Tickets, from the unit in its sandbox to a dispenser on kernel GPIO (kernel/dispenser.c)."""

import csv
import os
import random
import shutil
import subprocess
import time
import unittest

from guest import HERE, KEYBOARD, LONG, SCREEN, Guest, wait_until
from menu import ByStick
from test_store import STATE, TwoDiskGuest

OPTIONS = ("--game flap --set game.lives=1 --set audio.device=off --set scores.names=off "
           "--set tickets.enabled=on --set tickets.free_play=on --set tickets.record_bonus=0")
PARAMETERS = "/sys/module/dispenser/parameters"
# The clock counts instructions, at 125 million a second: far less than any Pi.
SLOW_COUNTED_TIME = ("-icount", "shift=3,sleep=off")
# While systemd is frozen, it starts no process that could run or stop the motor.
FREEZER = "/sys/fs/cgroup/init.scope/cgroup.freeze"
NOW = "date +%s.%N"
# Each prints when it struck, and is followed by what undoes it.
BLOWS = {
    "SIGSTOP": (f"{NOW}; kill -STOP $pid", "kill -CONT $pid"),
    "SIGKILL": (f"echo 1 >{FREEZER}; {NOW}; kill -KILL $pid", f"echo 0 >{FREEZER}"),
    "SIGSEGV": (f"echo 1 >{FREEZER}; {NOW}; kill -SEGV $pid", f"echo 0 >{FREEZER}"),
    # Only the frame thread, at its next call to the display.
    "hang": ("strace -qttt -o /run/hang -p $pid -e trace=ioctl -e inject=ioctl:delay_enter=10s & "
             "until [ -s /run/hang ]; do sleep 0.1; done; cut -d' ' -f1 /run/hang",
             "kill -KILL $!"),
}
SEED = int(os.environ.get("SEED", 1))


class DispenserGuest(TwoDiskGuest):
    def __init__(self):
        Guest.__init__(self, "Tickets", SCREEN + KEYBOARD + ("isa-debugcon,chardev=tickets",),
                       setup="systemctl --root=/ disable flapcade; cp /host/*.ko /root",
                       processor=SLOW_COUNTED_TIME)
        self.resuming = False
        subprocess.run(["/sbin/mke2fs", "-qt", "ext4", "-m0", self.scratch / "state", "32M"],
                       check=True, capture_output=True)
        shutil.copy(HERE / "kernel/dispenser.c", self.share)
        (self.share / "Kbuild").write_text("obj-m := dispenser.o\n"
                                           "ccflags-y := -Wno-declaration-after-statement\n")
        subprocess.run(["make", "CONFIG_DEBUG_INFO_BTF_MODULES=", "-C", self.image / "kbuild",
                        f"M={self.share}"],
                       check=True, stdout=subprocess.DEVNULL,
                       env={**os.environ, "MAKEFLAGS": ""})

    def _command(self):
        return super()._command() + ["-chardev", "file,id=tickets,path=tickets,append=on"]

    def issued(self):
        """Returns how many tickets have ever come out."""
        return (self.scratch / "tickets").stat().st_size


class Tickets(unittest.TestCase):
    owing = False

    @classmethod
    def setUpClass(cls):
        cls.guest = DispenserGuest()
        cls.addClassCleanup(cls.guest.close)
        cls.guest.boot()
        cls.guest.run(f"insmod /root/dispenser.ko; mkdir -p {STATE}")
        cls.guest.remember_boot()
        cls.guest.run(f"mount /dev/vdb {STATE}")

    def setUp(self):
        self.set(coast_ms=1, stock=1000000)

    def set(self, **parameters):
        self.guest.run("; ".join(f"echo {value} >{PARAMETERS}/{name}"
                                 for name, value in parameters.items()))

    def rewire(self, parameters):
        self.guest.run("systemctl stop flapcade; rmmod leds_gpio gpio_keys dispenser; "
                       f"insmod /root/dispenser.ko {parameters}; udevadm settle")

    def start(self, prize, options="", fresh=True):
        """Starts a cabinet on which every play wins `prize` tickets."""
        self.guest.restart(
            f"{OPTIONS} --set tickets.least={prize} --set tickets.most={prize} {options}", fresh)
        place = self.guest.seen
        for sign in ("condition=well", "QEMU.*in use", "ticket-notch.*in use", "event=display "):
            self.guest.seen = place
            self.guest.wait(sign)
        self.guest.seen = place
        if fresh:
            Tickets.before, Tickets.owing = self.guest.issued(), False

    def issued(self):
        return self.guest.issued() - self.before

    def win(self, prize, options=""):
        def started():
            self.guest.press("spc")
            time.sleep(0.3)
            return any("event=start " in line for line in self.guest.journal()[self.guest.seen:])

        self.start(prize, options)
        wait_until(started, "a play")
        self.guest.wait("event=over ")

    def owe_a_thousand(self):
        """Carries on with the last test's payout if it can, which saves a play."""
        if not Tickets.owing:
            self.win(1000)
        Tickets.owing = True

    def await_tickets(self, more):
        goal = self.issued() + more
        wait_until(lambda: self.issued() >= goal, f"{more} more tickets")

    def await_payout(self):
        match = self.guest.wait(r"event=tickets paid=(\d+) owed=(\d+)", timeout=1200)
        self.assertEqual(self.guest.run(f"cat {PARAMETERS}/running"), "N")
        return int(match[1]), int(match[2])

    def books(self):
        rows = csv.DictReader(self.guest.run("flapcade audit --csv").splitlines())
        books = {row["counter"].removeprefix("tickets_"): int(row["lifetime"])
                 for row in rows if row["counter"].startswith("tickets_")}
        self.assertEqual(books["won"], books["paid"] + books["owed"] + books["voided"])
        return books

    def check_all_paid(self, won, overpaid=0):
        books = self.books()
        self.assertEqual((books["paid"], books["owed"], books["overpaid"], self.issued()),
                         (won, 0, overpaid, won + overpaid))

    def check_speed(self, ticket_ms, prize):
        self.set(ticket_ms=ticket_ms)
        self.win(prize)
        load = self.guest.spawn("exec sha1sum /dev/zero")
        self.assertEqual(self.await_payout(), (prize, 0))
        self.guest.run(f"kill {load}")
        self.check_all_paid(prize)

    def test_1_fast_tickets_are_exact_under_load(self):
        for ticket_ms in (10, 30) if LONG else (10,):
            self.check_speed(ticket_ms, 1000 if LONG else 200)

    @unittest.skipUnless(LONG, "long")
    def test_1_slow_tickets_are_exact_under_load(self):
        for ticket_ms in (100, 200):
            self.check_speed(ticket_ms, 1000)

    def check_motor_stops(self, blow):
        """The paper is slow, so that the motor is not pausing for the disk when it is struck."""
        strike, undo = BLOWS[blow]
        self.set(ticket_ms=100)
        self.await_tickets(1)
        self.set(ticket_ms=1900)
        struck, running, stopped = self.guest.run(
            f"pid=$(systemctl show --value -p MainPID flapcade); cd {PARAMETERS}; "
            "sleep 0.5; until read on <running && [ $on = Y ]; do sleep 0.05; done; "
            f"{strike}; sleep 0.5; echo; cat running stopped_at; {undo}").split()
        milliseconds = (int(stopped) / 1e9 - float(struck)) * 1000
        print(f"{blow} {milliseconds:.0f} ms; ", end="", flush=True)
        self.assertEqual(running, "N")
        self.assertLess(milliseconds, 300)

    def test_2_the_motor_stops_by_itself(self):
        self.owe_a_thousand()
        for blow in BLOWS if LONG else ("SIGSTOP", "hang", "SIGKILL"):
            self.check_motor_stops(blow)
        self.set(ticket_ms=100)
        self.await_tickets(2)
        self.assertEqual(self.count_paid_twice(), 0)
        self.set(jammed=0)
        self.start(1000, fresh=False)

    def kill(self, dice):
        self.guest.skip()
        self.guest.run(f"sleep {dice.uniform(0, 0.1):.3f}; kill -KILL {self.guest.pid()}")
        self.guest.wait("Main process exited")
        self.guest.wait("Started flapcade.service")

    def count_paid_twice(self):
        """Stops the paper, and returns how many tickets came out that the books lack."""
        self.guest.skip()
        self.set(jammed=1)
        self.assertGreater(self.await_payout()[1], 0)
        books = self.books()
        self.assertEqual((books["won"], books["overpaid"]), (1000, 0))
        return self.issued() - books["paid"]

    def test_3_power_cuts_and_kills_lose_no_ticket(self):
        dice, cuts, twice = random.Random(SEED), 20 if LONG else 1, 0
        self.set(ticket_ms=100)
        self.owe_a_thousand()
        for _ in range(cuts):
            self.await_tickets(2)
            if LONG:
                self.kill(dice)
            self.await_tickets(dice.randint(2, 4))
            time.sleep(dice.uniform(0, 0.2))
            self.guest.cut_power()
            self.guest.power_on(cold=False)
            # With nothing running, the books are as the cut left them.
            self.guest.run(f"mount /dev/vdb {STATE}")
            forgotten = self.issued() - self.books()["paid"] - twice
            self.assertIn(forgotten, (0, 1))
            twice += forgotten
            self.start(1000, fresh=False)
        self.set(ticket_ms=10)
        if LONG:
            self.assertEqual(self.await_payout()[1], 0)
            self.assertEqual((self.books()["paid"], self.issued()), (1000, 1000 + twice))
        print(f"{twice} paid twice in {cuts} cuts; ", end="", flush=True)

    @unittest.skipUnless(LONG, "long")
    def test_4_kills_pay_no_ticket_twice(self):
        dice = random.Random(SEED)
        self.set(ticket_ms=50)
        self.win(1000)
        for _ in range(5):
            self.await_tickets(2)
            self.kill(dice)
        self.await_tickets(2)
        self.assertEqual(self.count_paid_twice(), 0)
        self.set(jammed=0)

    @unittest.skipUnless(LONG, "long")
    def test_5_fault_empty_until_a_refill(self):
        self.set(ticket_ms=20, stock=7)
        self.win(20)
        self.assertEqual(self.await_payout(), (7, 13))
        self.guest.screendump("empty")
        self.guest.run("systemctl stop flapcade")
        self.set(stock=1000000)
        self.start(20, fresh=False)
        self.assertEqual(self.await_payout(), (13, 0))
        self.check_all_paid(20)

    @unittest.skipUnless(LONG, "long")
    def test_5_fault_a_motor_that_coasts_overpays(self):
        self.set(ticket_ms=20, coast_ms=45)
        self.win(20)
        self.await_payout()
        self.guest.run("sleep 1")
        self.assertGreater(self.issued(), 20)
        self.check_all_paid(20, overpaid=self.issued() - 20)

    @unittest.skipUnless(LONG, "long")
    def test_5_fault_no_trigger_to_time_the_motor_out(self):
        self.guest.run("systemctl stop flapcade; rmmod ledtrig-pattern")
        self.win(5, "--set lamps.start1=ticket-motor")
        self.assertEqual(self.await_payout(), (0, 5))
        wait_until(lambda: "cannot be timed out" in self.guest.run(
            "systemctl show -p StatusText flapcade"), "the fault")
        self.assertEqual(self.issued(), 0)
        self.guest.run("modprobe ledtrig-pattern")
        self.assertEqual(self.await_payout(), (5, 0))

    @unittest.skipUnless(LONG, "long")
    def test_5_fault_on_inverted_lines(self):
        self.rewire("inverted=1")
        self.win(40, "--set tickets.motor_inverted=on --set tickets.notch_inverted=on")
        self.check_motor_stops("SIGSTOP")
        self.set(ticket_ms=10)
        self.assertEqual(self.await_payout()[1], 0)
        self.check_all_paid(40)

    @unittest.skipUnless(LONG, "long")
    def test_6_the_menu_binds_a_notch_on_another_key_and_tests_it(self):
        self.rewire("key=148 ticket_ms=150")
        self.start(5)
        self.guest.run("flapcade pin 1234")
        self.start(5, fresh=False)
        self.guest.press("f2")
        menu = ByStick(self.guest)
        menu.page()
        menu.enter_pin("1234")
        menu.choose("Tickets", "Find the notch sensor")
        self.guest.wait("event=bound what=notch")
        menu.choose("Test with 5 tickets")
        wait_until(lambda: self.books()["tested"] >= 8, "three notches to bind, and five to test")
        self.guest.run("sleep 1")
        books = self.books()
        self.assertEqual((books["tested"], books["overpaid"], self.issued()), (8, 0, 8))
