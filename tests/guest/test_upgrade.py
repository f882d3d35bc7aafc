"""A paid kiosk of the first release, in use, is upgraded with apt. Each test takes up where the
last left off. Its books begin as those in tests/unit/release: two coins to a credit, three credits
and a coin standing, and a board's buttons bound to the coin chute, the door and player 1."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from contextlib import ExitStack
from pathlib import Path

import numpy
from guest import BOOT_TIMEOUT_SECONDS, FILES, HERE, LONG, REAL_TIME, wait_until
from menu import ByStick
from PIL import Image
from sticks import Stick
from test_package import Pi, start_building
from uinput import Device, tap

RELEASE = "c8fc122"
CONF = "/etc/flapcade/flapcade.conf"
COIN, DOOR, FLAP = "BTN_BASE5", "BTN_BASE6", "BTN_TOP"
MAGENTA = (255, 0, 255)
AS_ITS_OWNER = f"""
cp -r /host/kept/theme /etc/flapcade/mine
cp -r /host/kept/state/. /var/lib/flapcade; chown -R flapcade: /var/lib/flapcade
sed -i 's/^#enabled =.*/enabled = flap/; s/^#lives =.*/lives = 1/; s/^#dir =.*/dir = mine/' {CONF}
flapcade kiosk on; systemctl start flapcade
"""
# No answer can be given, so a question fails it.
APT = "apt-get --yes --quiet"


def released_package() -> Path:
    """It is built from the repository's history once, and kept."""
    kept = FILES / f"flapcade-{RELEASE}.deb"
    if not kept.exists():
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run(["sh", "-ec", f"""
                git -C "$0" archive --prefix=flapcade/ {RELEASE} | tar -x
                cd flapcade
                DEB_BUILD_OPTIONS='nocheck noautodbgsym' dpkg-buildpackage --build=binary \\
                    --no-sign --build-profiles=nocheck""", HERE.parents[1]],
                           cwd=scratch, env={"PATH": os.environ["PATH"], "HOME": str(Path.home())},
                           stdout=subprocess.DEVNULL, check=True)
            package, = Path(scratch).glob("flapcade_*.deb")
            shutil.copy(package, kept)
    return kept


@unittest.skipUnless(LONG, "it builds the first release")
class Upgrade(unittest.TestCase):
    guest: Pi
    board: Device
    settings = scores = ""

    @classmethod
    def setUpClass(cls) -> None:
        # The first release's replays repeat only with fused multiply-add, as they were recorded.
        cls.guest = guest = Pi(cls.__name__, install=False, processor=(*REAL_TIME, "-cpu", "max"))
        cls.addClassCleanup(guest.close)
        shutil.copy(released_package(), guest.share / "old.deb")
        kept = shutil.copytree(HERE.parent / "unit/release/0.1.0", guest.share / "kept")
        (kept / "theme/flap/art").mkdir(parents=True)
        Image.new("RGB", (600, 240), MAGENTA).save(kept / "theme/flap/art/logo.png")
        log = guest.logs / "build.txt"
        with tempfile.TemporaryDirectory() as scratch:
            with start_building(Path(scratch), log, long=False) as build:
                guest.boot()
                guest.settle()
                guest.run(f"{APT} install /host/old.deb", timeout=BOOT_TIMEOUT_SECONDS)
            assert build.returncode == 0, log.read_text()[-3000:]
            package, = Path(scratch).glob("flapcade_*.deb")
            shutil.copy(package, guest.share / "new.deb")
        guest.run(AS_ITS_OWNER)
        cls.board = Device(guest, "two-axis-dragonrise")

    def await_the_theme(self) -> None:
        wait_until(lambda: (numpy.asarray(self.guest.screendump()) == MAGENTA).all(axis=2).mean()
                   > 0.02, "the theme's logo")

    def press_until(self, pattern: str) -> None:
        start = len(self.guest.journal())
        wait_until(lambda: self.board.play(tap(FLAP), 700) and
                   any(re.search(pattern, line) for line in self.guest.journal()[start:]), pattern)

    def counters(self, *names: str) -> list[int]:
        lifetime = dict(line.split(",")[:2]
                        for line in self.guest.run("flapcade audit --csv").splitlines())
        return [int(lifetime[name]) for name in names]

    def test_1_the_old_kiosk_takes_coins(self) -> None:
        self.assertIn("0.1.0", self.guest.run("flapcade --version"))
        self.board.pulses(COIN, 2)
        wait_until(lambda: self.counters("coins", "credits_left") == [10, 4], "the coins")
        self.await_the_theme()
        Upgrade.settings = self.guest.run(f"cat {CONF}")
        Upgrade.scores = self.guest.run("flapcade scores")

    def test_2_apt_asks_nothing_and_the_cabinet_comes_back(self) -> None:
        guest = self.guest
        guest.skip()
        guest.run(f"{APT} install /host/new.deb", timeout=BOOT_TIMEOUT_SECONDS)
        guest.wait("event=screen name=attract")
        self.await_the_theme()
        self.assertNotIn("0.1.0", guest.run(f"/proc/{guest.pid()}/exe --version"))
        self.assertEqual(guest.run(f"cat {CONF}"), self.settings)
        self.assertEqual(guest.run("ls /etc/flapcade | grep -v paid").split(),
                         ["flapcade.conf", "mine"])
        self.assertEqual(guest.run("systemctl is-enabled flapcade"), "enabled")
        self.assertNotRegex(guest.run("flapcade check"), "note|passed over")

    def test_3_scores_and_replays_are_kept(self) -> None:
        rows = re.findall(r"^ +\d+ +(\S+) +(\d+) +(\S+ \S+) +(\S+)$", self.scores, re.MULTILINE)
        self.assertEqual(len(rows), 7)
        now = self.guest.run("flapcade scores")
        for row in rows:
            self.assertRegex(now, " +".join(row[:3]) + ".* " + row[3])
        for _, score, _, replay in rows:
            self.assertRegex(self.guest.run(f"flapcade replay {replay}"), rf"(?m): {score}$")

    def test_4_the_standing_coin_counts_and_the_bound_button_plays(self) -> None:
        self.assertEqual(self.counters("coins", "credits_left"), [10, 4])
        self.board.pulses(COIN, 1)
        self.guest.wait("event=coin credits=5")
        self.press_until("event=start game=flap players=1")
        self.guest.wait("event=over game=flap")
        self.assertEqual(self.counters("coins", "credits_left"), [11, 4])

    def test_5_the_new_sockets_answer(self) -> None:
        guest = self.guest
        wait_until(lambda: guest.run("find /etc/flapcade -name flapcade-paid.txt"), "the paid mark")
        guest.run("setpriv --reuid flapcade --regid nogroup --clear-groups "
                  "ask-for-clock 1900087200")
        wait_until(lambda: guest.run("date +%Y") == "2030", "the clock")

        stick = Stick(guest.scratch, "vfat")
        stick.plug(guest)
        wait_until(lambda: "vfat" in guest.run("lsblk -o FSTYPE"), "the stick")
        menu = ByStick(guest)
        wait_until(lambda: "name=attract" in [line for line in guest.journal()
                                              if "event=screen" in line][-1], "attract mode")
        self.board.play(tap(DOOR))
        menu.page("Service")
        menu.choose("USB stick", "Export")
        guest.wait("event=stick job=export result=done")
        stick.pull()
        self.assertTrue(list(stick.read().glob("*/flapcade.conf")))
        self.assertEqual(guest.run("systemctl show --value -p NRestarts flapcade"), "0")

    def test_6_at_home_five_play_pause_and_turn_it_down(self) -> None:
        guest = self.guest
        with ExitStack() as boards:
            others = [boards.enter_context(Device(guest, "dragonrise")) for _ in range(4)]
            guest.restart("--set coins.mode=free --set controls.at_home=on --set game.lives=9")
            guest.wait("event=screen name=attract")
            wait_until(lambda: guest.run(f"ls -l /proc/{guest.pid()}/fd").count("/dev/input/") >= 6,
                       "the boards and the keyboard")
            for board in self.board, *others:
                board.start(2000, tap("BTN_BASE4"))
            guest.wait("event=start game=flap players=5")
            for key, event in (("p", "pause state=on"), ("minus", "volume level=45"),
                               ("m", "volume level=0"), ("equal", "volume level=55")):
                guest.press(key)
                guest.wait(f"event={event}")
            guest.screendump("paused")
            guest.press("esc")
            guest.wait("event=pause state=off")
            guest.screendump("five")

    def test_7_a_purge_takes_the_settings_and_a_new_install_brings_them(self) -> None:
        guest = self.guest
        guest.run(f"{APT} purge flapcade; test ! -e {CONF}; test -s /var/lib/flapcade/flapcade.db;"
                  f"{APT} install /host/new.deb", timeout=BOOT_TIMEOUT_SECONDS)
        self.assertEqual(guest.run(f"cat {CONF}"),
                         (HERE.parents[1] / "config/flapcade.conf").read_text().strip())
