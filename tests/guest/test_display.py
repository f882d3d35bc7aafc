"""An awkward machine: a read-only root, a first card that cannot display, and screens, buttons
and sound that come and go. One process lives through all of it. Time is counted in
instructions, so the rates do not depend on the host."""

import re

from frames import measure
from guest import COUNTED_TIME, LONG, GuestCase, wait_until
from uinput import Device, touch

LIT = r"event=display mode=\d"
DARK = "event=display mode=none"


def switching(status: str) -> str:
    """Returns a script that turns the screen "off", or with "detect" on."""
    return (f"echo {status} | tee /sys/class/drm/card*-Virtual-*/status; "
            "udevadm trigger -c change -s drm --sysname-match 'card?'")


class Display(GuestCase):
    processor = COUNTED_TIME
    options = "--game flap --set coins.mode=paid"
    setup = """
        echo blacklist virtio_gpu >/etc/modprobe.d/late.conf
        echo vgem >/etc/modules-load.d/first.conf
        mkdir -p /var/lib/flapcade
        systemctl --root=/ mask systemd-logind.service
        mount --bind /var/lib/flapcade /var/lib/flapcade
        mount -o remount,bind,ro /dev/vda /
    """

    def tearDown(self) -> None:
        if "hang" not in self.id():
            self.assertNotIn("flapcade.service: Scheduled restart", "".join(self.guest.journal()))

    def switch_screen(self, status: str) -> None:
        self.guest.run(switching(status))
        self.guest.wait(DARK if status == "off" else LIT)

    def assert_full_speed(self) -> None:
        """A frame that prepares new art is slow, and so is the game for that moment."""
        def is_full_speed() -> bool:
            figures = measure(self.guest, 2)
            self.assertLess(max(figures["tick_rate"], figures["flip_rate"]), 61.5, figures)
            return min(figures["tick_rate"], figures["flip_rate"]) > 59

        wait_until(is_full_speed, "60 ticks and flips a second")

    def test_01_with_no_card_and_a_read_only_root_coins_count(self) -> None:
        self.guest.wait(DARK)
        wait_until(lambda: "event=disk condition=well" in "".join(self.guest.journal()), "the disk")
        self.assertRegex(self.guest.run("findmnt -no OPTIONS /"), "^ro,")
        wait_until(lambda: re.search("Keyboard.*in use", "\n".join(self.guest.journal())), "keys")
        self.guest.insert_coin()
        self.guest.wait("event=coin credits=1")

    def test_02_a_late_card_is_used_after_one_that_cannot_display(self) -> None:
        self.assertIn("vgem", self.guest.run("readlink /sys/class/drm/card0/device"))
        self.guest.run("modprobe virtio_gpu")
        self.guest.wait(LIT + ".*driver=virtio_gpu")

    def test_03_the_game_keeps_its_speed_where_flips_are_not_paced(self) -> None:
        self.assert_full_speed()

    def test_04_a_card_that_is_held_is_taken_when_let_go(self) -> None:
        self.switch_screen("off")
        # The first to open a card is its master, and the cabinet opens it for a moment each second.
        holder = self.guest.run(f"""
            cabinet=$(pgrep -x flapcade); kill -STOP $cabinet
            while ls -l /proc/$cabinet/fd | grep -q /dev/dri; do
                kill -CONT $cabinet; sleep 0.1; kill -STOP $cabinet
            done
            exec 3<>/dev/dri/card1; sleep infinity >/dev/null 2>&1 &
            {switching("detect")}; kill -CONT $cabinet; echo $!""").split()[-1]
        self.guest.wait("Another program is using the screen")
        self.assertIn("in use by sleep", self.guest.run("flapcade doctor", check=False))
        self.guest.run(f"kill {holder}")
        self.guest.wait(LIT)

    def test_05_a_card_is_replaced(self) -> None:
        self.guest.run("cd /sys/bus/virtio/drivers/virtio_gpu; echo virtio* >unbind; modprobe vkms")
        self.guest.wait(LIT + ".*driver=vkms")

    def test_06_vkms_gets_60_flips_a_second(self) -> None:
        self.assert_full_speed()

    def test_07_the_date_may_step_by_years(self) -> None:
        for date in "2041-01-01", "2001-01-01":
            self.guest.run(f"date -s {date}")
            self.assert_full_speed()

    def test_08_with_the_screen_off_a_play_waits_and_coins_count(self) -> None:
        self.guest.press("1")
        self.guest.wait("event=start")
        self.switch_screen("off")
        # After one flap a bird is on the ground within three seconds, if the play is running.
        self.guest.press("spc")
        self.guest.insert_coin()
        self.guest.wait("event=coin credits=1")
        self.assertAlmostEqual(measure(self.guest, 4)["tick_rate"], 60, delta=1)
        self.assertNotIn("event=over", "".join(self.guest.journal()))
        self.switch_screen("detect")
        self.guest.press("spc")
        wait_until(lambda: "event=over" in "".join(self.guest.journal()), "the play to end")

    def holdings(self) -> dict[str, int]:
        """Music files are left out, as how many are open depends on what the game is showing.
        Each figure is the least of three, since a scan for sound cards opens them briefly."""
        samples = [self.guest.run("""
            cd /proc/$(pgrep -x flapcade); sleep 0.2
            readlink fd/* | grep -vc /music/; ls task | wc -l; grep -c /dev/ maps
            awk '/^RssAnon/ { print $2 }' status""").split() for _ in range(3)]
        return {name: min(int(sample[i]) for sample in samples)
                for i, name in enumerate(["descriptors", "threads", "mappings", "kilobytes"])}

    def cycle(self, number: int) -> None:
        """Unplugs the screen, the keyboard and the sound card together and plugs them in, and
        then has a touch panel come and go."""
        def wait_for_all(*patterns: str) -> None:
            start = self.guest.seen
            ends = []
            for pattern in patterns:
                self.guest.seen = start
                self.guest.wait(pattern)
                ends.append(self.guest.seen)
            self.guest.seen = max(ends)

        self.guest.qmp("device_del", id="keyboard")
        if number:
            self.guest.qmp("device_del", id="speaker")
        self.guest.run(switching("off"))
        wait_for_all(DARK, "input: .* is gone")
        wait_until(lambda: "usb" not in self.guest.run("cat /proc/asound/cards", check=False),
                   "the sound card to go")
        self.guest.qmp("device_add", driver="usb-kbd", id="keyboard")
        self.guest.qmp("device_add", driver="usb-audio", id="speaker", audiodev="capture")
        self.guest.run(switching("detect"))
        wait_for_all(LIT, "Keyboard.*in use", "sound: playing")
        with Device(self.guest, "touch") as touchscreen:
            touchscreen.play(touch(0.5, 0.5))
        self.guest.wait(f"{touchscreen.node} is gone")

    def test_09_unplugging_everything_again_and_again_leaks_nothing(self) -> None:
        """The game goes on meanwhile, and a screen that it reaches for the first time caches its
        art. So one round of cycles may grow, but only a leak grows in every round."""
        self.cycle(0)
        rounds = []
        for _ in range(3):
            before = self.holdings()
            for number in range(200 if LONG else 3):
                self.cycle(1 + number)
            after = self.holdings()
            rounds.append((before, after))
            allowed = before | {"kilobytes": before["kilobytes"] + 2048}
            if all(count <= allowed[name] for name, count in after.items()):
                return
        self.fail(f"it grew in every round: {rounds}")

    def test_10_the_watchdog_ends_a_hang(self) -> None:
        self.guest.run("pkill -STOP -x flapcade")
        self.guest.wait("Watchdog timeout")
        self.guest.wait(LIT)
