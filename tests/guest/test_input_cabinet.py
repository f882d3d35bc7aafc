"""The installed cabinet, worked through virtual devices."""

import re
import unittest
from collections.abc import Iterable

from guest import COUNTED_TIME, LONG, GuestCase, wait_until
from uinput import Device, Step, finger_down, finger_move, finger_up, hold, tap, touch

PAID = "--set coins.mode=paid --set coins.max_credits=999"

# For each way of playing: the device, and a tap on it.
STYLES = {
    "touch": ("touch", touch(.5, .4)),
    "stick": ("dragonrise", tap("BTN_TRIGGER")),
    "button": ("button", tap("BTN_0")),
}
PULL = f"{finger_down(.5, .4)} 400 {finger_move(.3, .44)} 400 {finger_up()} 1200"
STEER_AND_DRIVE = (f"{finger_down(.93, .86)} 15000 {finger_down(.24, .88, slot=1)} 60 "
                   f"{finger_up(slot=1, last=False)} 3000 {finger_up()}")


def moves(game: str, style: str) -> list[Step]:
    """Returns input that scores, and after which the play ends by itself."""
    press = STYLES[style][1]
    if game == "race":
        return [{"touch": STEER_AND_DRIVE, "button": tap("BTN_0", 18000),
                 "stick": f"BTN_TRIGGER=1 . 15000 {hold('ABS_X=255', 'ABS_X=127', 60)} 3000 "
                          "BTN_TRIGGER=0 ."}[style]]
    if game == "sling":
        return 4 * [PULL] if style == "touch" else 10 * [press, 760]
    return 7 * [press, 820] if game == "flap" else [press]


class Cabinet(GuestCase):
    options = "--game flap"

    def restart(self, options: str) -> None:
        self.guest.restart(options, fresh=True)
        self.guest.wait("event=screen name=attract")

    def coins(self) -> int:
        return int(re.findall(r"(?m)^coins,(\d+)", self.guest.run("flapcade audit --csv"))[0])

    def test_a_key_starts_a_play_and_reaches_no_console(self) -> None:
        wait_until(lambda: any("USB Keyboard" in line for line in self.guest.journal()), "keys")
        self.guest.wait("event=screen name=attract")
        pid = self.guest.pid()
        self.guest.press("esc")
        self.guest.press("ctrl", "alt", "f3")
        self.guest.press("1")
        self.guest.wait("event=start game=flap players=1")
        self.assertEqual(self.guest.run("cat /sys/class/tty/tty0/active"), "tty1")
        self.assertEqual(self.guest.pid(), pid)

    def test_a_touch_and_a_joystick_that_libinput_ignores_start_a_play(self) -> None:
        for style in ("touch", "stick"):
            kind, press = STYLES[style]
            self.restart("--game flap")
            with Device(self.guest, kind) as device:
                # libinput ignores what udev calls a joystick and nothing else.
                about = self.guest.run(f"udevadm info {device.node}")
                classes = re.findall(r"ID_INPUT_(\w+)=1", about)
                self.assertEqual(classes, ["JOYSTICK" if style == "stick" else "TOUCHSCREEN"])
                device.play(press)
                self.guest.wait("event=start game=flap players=1")

    def test_coins_all_count_under_load_and_across_kill_9(self) -> None:
        self.restart(f"{PAID} --game flap")
        with Device(self.guest, "coin") as line:
            self.guest.run("until pidof -q coin-keeper; do sleep 0.1; done")
            load = self.guest.spawn("for i in 1 2; do while :; do :; done & done; wait")
            self.addCleanup(self.guest.run, f"kill -- -{load}")
            for round_ in range(1, 5 if LONG else 2):
                pid = self.guest.pid()
                line.start_pulses("KEY_5", 200, ms=20, gap_ms=20)
                self.guest.wait("event=coin")
                self.guest.run(f"kill -9 {pid}")
                self.assertEqual(line.finish(), 200)
                self.guest.wait(f"event=coin credits={200 * round_}$")
                self.assertEqual(self.coins(), 200 * round_)

            # A further restart recalls them all, and books none again.
            self.guest.run("systemctl restart flapcade")
            self.guest.skip()
            line.pulses("KEY_5", 1)
            self.assertEqual(int(self.guest.wait(r"event=coin credits=(\d+)")[1]), 200 * round_ + 1)
            self.assertEqual(self.coins(), 200 * round_ + 1)

    def test_lamps_meter_lockout_and_coin_faults(self) -> None:
        with Device(self.guest, "lamps", wait=False) as board:
            event = board.node.removeprefix("/dev/input/")
            prefix = self.guest.run(f"basename $(readlink /sys/class/input/{event}/device)")
            self.restart(f"{PAID} --game flap --set lamps.start1={prefix}::mail "
                         f"--set lamps.coin_meter={prefix}::misc "
                         f"--set lamps.coin_lockout={prefix}::charging")
            self.guest.spawn(f"stdbuf -oL evemu-record {board.node} >/run/lamps")

            def switched_on(lamp: str) -> int:
                return len(re.findall(rf"EV_LED / LED_{lamp} +1", self.guest.run("cat /run/lamps")))

            def lockout() -> str:
                return self.guest.run(f"cat /sys/class/leds/{prefix}::charging/brightness")

            wait_until(lambda: lockout() == "1", "the lockout to open")
            self.guest.run("until grep -qs 'Waiting for events' /run/lamps; do sleep 0.1; done")
            with Device(self.guest, "coin") as line:
                line.pulses("KEY_5", 3)
                wait_until(lambda: switched_on("MISC") == 3, "the meter")
                wait_until(lambda: switched_on("MAIL"), "the start lamp")
                line.play("KEY_5=1 .")
                self.guest.wait("event=fault part=coins")
                line.play("KEY_5=0 . 1500")
                self.assertEqual(self.coins(), 3)

                pid = self.guest.pid()
                self.guest.run(f"kill -STOP {pid}")
                line.pulses("KEY_5", 20, gap_ms=20)
                self.guest.run(f"kill -CONT {pid}")
                self.guest.wait("event=fault part=coins")

            self.guest.run("systemctl stop flapcade")
            self.assertEqual(lockout(), "0")
            self.guest.run("while pidof -q coin-keeper; do sleep 0.1; done")

    @unittest.skipUnless(LONG, "long")
    def test_z_the_power_key_switches_off(self) -> None:
        self.restart("")
        Device(self.guest, "power").start(1000, tap("KEY_POWER"))
        self.guest.wait_off()
        self.assertIn("Power down", (self.guest.logs / "console-1.txt").read_text())


class Games(GuestCase):
    """The clock is counted, so that the game and the fingers keep the same time on a busy host."""

    processor = COUNTED_TIME

    def score(self, game: str, style: str) -> int:
        kind, press = STYLES[style]
        self.guest.restart(f"--game {game} --set game.lives=1 --set game.difficulty=easy",
                           fresh=True)
        self.guest.wait("event=screen name=attract")
        with Device(self.guest, kind) as device:
            device.play(press)
            self.guest.wait("event=screen name=play")  # a level picker starts by itself
            device.play(500, *moves(game, style))
            self.guest.wait(f"event=start game={game} players=1")
            return int(self.guest.wait(rf"event=over game={game} player=1 score=(\d+)", 400)[1])

    def assert_scores(self, game: str, styles: Iterable[str]) -> None:
        for style in styles:
            with self.subTest(style=style):
                score = self.score(game, style)
                print(f"[by {style}: {score}] ", end="", flush=True)
                self.assertGreater(score, 0)

    @unittest.skipUnless(LONG, "long")
    def test_game_flap(self) -> None:
        self.assert_scores("flap", STYLES)

    def test_game_hop(self) -> None:
        self.assert_scores("hop", STYLES if LONG else ["button"])

    @unittest.skipUnless(LONG, "long")
    def test_game_race(self) -> None:
        self.assert_scores("race", STYLES)

    @unittest.skipUnless(LONG, "long")
    def test_game_sling(self) -> None:
        self.assert_scores("sling", STYLES)
