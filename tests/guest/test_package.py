"""The package's life on a clean machine, from build to removal. Each test takes up where the last
left off. The machine has a display manager, and a FAT boot partition as a Raspberry Pi's."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy
from guest import BOOT_TIMEOUT_SECONDS, FILES, HERE, LONG, Guest, wait_until
from uinput import Device, tap

CMDLINE = "console=serial0,115200 console=tty1 root=/dev/vda"
BOOT = "/boot/firmware"
SETUP = f"""
mkdir {BOOT}; truncate -s 2M /boot.fat; mkfs.vfat /boot.fat >/dev/null
echo '/boot.fat {BOOT} vfat loop 0 0' >>/etc/fstab
cd /etc/systemd/system
printf '[Service]\\nExecStart=sleep infinity\\n' >desktop.service
ln -s desktop.service display-manager.service
mkdir flapcade-rescue.service.d
printf '[Service]\\nExecStartPost=cp /dev/vcs1 /run/console\\n' >flapcade-rescue.service.d/spy.conf
"""
BOOT_FILES = (f"cat {BOOT}/cmdline.txt; systemctl get-default; "
              "find /etc/systemd/system ! -type d -printf '%p %l\\n' | sort")


class Pi(Guest):
    """Passes cmdline.txt to the kernel, as a Pi's firmware does."""

    cmdline = ""

    def _command(self) -> list[str]:
        command = super()._command()
        if self.cmdline:
            at = command.index("-append") + 1
            command[at] = f"{command[at].replace(' quiet', '')} {self.cmdline}"
        return command

    def restart_at_the_wall(self) -> None:
        # The boot partition is a file on the root's, so it must be flushed first.
        self.cmdline = self.run(f"cat {BOOT}/cmdline.txt; sync -f {BOOT}; sync")
        self.cut_power()
        self.boot()
        self.settle()

    def settle(self) -> None:
        self.run("systemctl is-system-running --wait", check=False, timeout=BOOT_TIMEOUT_SECONDS)

    def is_active(self, unit: str) -> bool:
        return self.run(f"systemctl is-active {unit}", check=False) == "active"

    def shows_a_picture(self) -> bool:
        return bool(numpy.asarray(self.screendump()).any(axis=2).mean() > 0.5)

    def await_login_prompt(self) -> None:
        wait_until(lambda: "login:" in self.run("cat /dev/vcs1") and not self.shows_a_picture(),
                   "the login prompt")

    def tap_until(self, key: str, pattern: str) -> None:
        start = len(self.journal())

        def tap_and_see() -> bool:
            self.press(key)
            self.run("sleep 0.5")
            return any(re.search(pattern, line) for line in self.journal()[start:])

        wait_until(tap_and_see, f"/{pattern}/")


def start_building(scratch: Path, log: Path, long: bool = LONG) -> subprocess.Popen[bytes]:
    """The long form runs `make deb` in a clone, of a repository that is made here so that what has
    not been committed is tested too. The short form packs what is already built."""
    source, build = shlex.quote(str(HERE.parents[1])), shlex.quote(str(FILES.parent))
    from_a_clone = f"""
        git init -q --bare origin.git
        git() {{ command git -c user.name=test -c user.email=test@example.org "$@"; }}
        git --git-dir=origin.git --work-tree={source} add --all
        git --git-dir=origin.git --work-tree=. commit -q --no-gpg-sign -m test
        git clone -q "file://$PWD/origin.git" flapcade
        make -C flapcade deb
        mv flapcade/build/*.deb ."""
    from_the_build = f"""
        mkdir -p flapcade/build
        tar -cH posix -C {source} --exclude=./build --exclude=./.git . | tar -xC flapcade
        cp -a {build}/obj {build}/share {build}/synth flapcade/build
        cd flapcade
        DEB_BUILD_OPTIONS='nocheck noautodbgsym' dpkg-buildpackage --build=binary --no-sign \\
            --no-pre-clean --build-profiles=nocheck"""
    script = from_a_clone if long else from_the_build
    plain = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    with log.open("w") as output:
        return subprocess.Popen(["sh", "-ec", script], cwd=scratch, env=plain, stdout=output,
                                stderr=output, stdin=subprocess.DEVNULL)


class Package(unittest.TestCase):
    guest: Pi
    before = scores = ""

    @classmethod
    def setUpClass(cls) -> None:
        cls.guest = guest = Pi(cls.__name__, setup=SETUP, install=False)
        cls.addClassCleanup(guest.close)
        log = guest.logs / "build.txt"
        with tempfile.TemporaryDirectory() as scratch:
            with start_building(Path(scratch), log) as build:
                guest.boot()
            assert build.returncode == 0, log.read_text()[-3000:]
            package, = Path(scratch).glob("flapcade_*.deb")
            shutil.copy(package, guest.share / "flapcade.deb")
        guest.settle()
        guest.run(f"echo '{CMDLINE}' >{BOOT}/cmdline.txt")

    def apt(self, words: str) -> None:
        self.guest.run(f"DEBIAN_FRONTEND=noninteractive apt-get -qq {words}",
                       timeout=BOOT_TIMEOUT_SECONDS)

    def test_1_nothing_of_a_desktop_comes_with_it(self) -> None:
        """apt plans for a machine with nothing installed, and takes Recommends too."""
        plan = subprocess.check_output(
            ["apt-get", "--simulate", "--install-recommends", "-o", "Dir::State::status=/dev/null",
             "-o", "Dir::Cache::pkgcache=", "install", self.guest.share / "flapcade.deb"],
            text=True)
        names = re.findall(r"^Inst (\S+)", plan, re.MULTILINE)
        self.assertIn("libinput10", names)
        desktop = r"x11|libx(cb|au|ext|kb)|xorg|wayland|lib(e?gl|gles|glx|gbm)[\d-]|mesa|sdl"
        self.assertEqual([name for name in names if re.search(desktop, name)], [])

    def test_2_installing_leaves_the_screen_alone(self) -> None:
        Package.before = self.guest.run(BOOT_FILES)
        self.apt("install /host/flapcade.deb")
        self.assertEqual(self.guest.run(BOOT_FILES), self.before)
        self.assertFalse(self.guest.is_active("flapcade"))
        self.guest.await_login_prompt()

    def test_3_a_front_end_lends_the_screen_and_gets_it_back(self) -> None:
        guest = self.guest
        guest.run("useradd --create-home --groups video,input,audio player")
        guest.spawn("{ runuser -l player -c 'flapcade --game flap --events /dev/stdout | cat; "
                    "echo done'; } 2>&1 | logger -t flapcade")
        guest.wait("Keyboard.*in use")
        guest.tap_until("spc", "event=start game=flap")
        wait_until(guest.shows_a_picture, "the game")
        guest.press("esc")
        guest.wait("^done")
        guest.await_login_prompt()
        guest.press("x")
        wait_until(lambda: "login: x" in guest.run("cat /dev/vcs1"), "the keyboard, and no more")

    def test_4_kiosk_on_boots_into_attract_in_silence(self) -> None:
        guest = self.guest
        said = guest.run("flapcade kiosk on")
        self.assertIn(f"PIN: {guest.run('cat /var/lib/flapcade/pin')}", said)
        self.assertIn("sudo flapcade kiosk off", said)
        guest.run(rf"printf '\357\273\277PIN 2468\r\nReset bindings\r\n' >{BOOT}/Flapcade.txt.txt")
        guest.restart_at_the_wall()
        guest.wait("event=screen name=attract")
        wait_until(guest.shows_a_picture, "attract mode")
        self.assertEqual(guest.run("cat /run/console"), "")
        self.assertEqual(guest.run("cat /sys/module/vt/parameters/global_cursor_default"), "0")
        self.assertEqual(guest.run("systemctl show --value -p InactiveExitTimestampMonotonic "
                                   "getty@tty1 desktop").split(), ["0", "0"])

    def test_5_the_file_on_the_boot_partition_was_answered(self) -> None:
        self.assertEqual(self.guest.run(f"ls {BOOT}").split(), ["cmdline.txt", "flapcade-done.txt"])
        self.assertRegex(self.guest.run(f"cat {BOOT}/flapcade-done.txt"),
                         r"(?s)bindings: done.*PIN is now the one that you gave")
        self.assertEqual(self.guest.run("flapcade pin; find /var/lib/flapcade ! -user flapcade"),
                         "2468")

    def play_to_a_score(self, game: str, difficulty: str, stick: Device) -> None:
        """A press every 0.8 s holds a bird level, and serves for the rest. A race is left once it
        is under way, which ends it far sooner than three laps would."""
        guest = self.guest
        guest.restart(f"--game {game} --set game.lives=1 --set game.difficulty={difficulty}")
        guest.wait(rf"\({stick.node}\): in use")
        start = guest.seen

        def press_and_see(event: str) -> bool:
            stick.play(tap("BTN_TRIGGER", 600), 200, times=1 if event == "start" else 7)
            return any(f"event={event} game={game}" in line for line in guest.journal()[start:])

        wait_until(lambda: press_and_see("start"), "the start")
        wait_until(lambda: press_and_see("rank") or game == "race", "a score")
        self.assertTrue(guest.shows_a_picture())
        guest.wait(f"event=rank game={game}")
        self.assertEqual(guest.run("systemctl show --value -p NRestarts flapcade"), "0")

    def test_6_the_games_play_to_a_score(self) -> None:
        games = {"flap": "easy"}
        if LONG:
            games |= {"hop": "normal", "sling": "hard", "race": "normal"}
        with Device(self.guest, "dragonrise") as stick:
            for game, difficulty in games.items():
                self.play_to_a_score(game, difficulty, stick)
        Package.scores = self.guest.run("flapcade scores --csv | cut -d, -f1,2,4")
        self.assertCountEqual(re.findall(r"^(\w+),1,[1-9]", self.scores, re.MULTILINE), games)

    def assert_all_is_kept(self) -> None:
        self.assertIn(self.scores, self.guest.run("flapcade scores --csv | cut -d, -f1,2,4"))
        self.assertEqual(self.guest.run("tail -1 /etc/flapcade/flapcade.conf"), "# mine")

    def test_7_a_reinstall_keeps_the_kiosk_and_its_scores(self) -> None:
        guest = self.guest
        guest.run("echo '# mine' >>/etc/flapcade/flapcade.conf")
        old = guest.pid()
        self.apt("install --reinstall /host/flapcade.deb")
        self.assertNotIn(guest.pid(), (0, old))
        self.assertEqual(guest.run("systemctl is-enabled flapcade"), "enabled")
        self.assert_all_is_kept()

    def assert_machine_is_as_it_was(self) -> None:
        self.guest.await_login_prompt()
        wait_until(lambda: self.guest.is_active("desktop"), "the display manager")
        self.assertEqual(self.guest.run(BOOT_FILES), self.before)
        self.assertFalse(self.guest.is_active("flapcade"))

    def test_8_kiosk_off_brings_back_the_login_prompt(self) -> None:
        self.guest.run("flapcade kiosk off")
        self.assert_machine_is_as_it_was()

    def test_9a_a_file_on_a_read_only_boot_partition_turns_the_kiosk_off(self) -> None:
        """The units are queued as a boot would queue them. A real boot cannot be used, since a
        loop device that starts read-only can never be written, as a partition can."""
        guest = self.guest
        guest.run(f"flapcade kiosk on; flapcade kiosk on; echo kiosk off >{BOOT}/flapcade.txt;"
                  f"mount -o remount,ro {BOOT}")
        guest.run("systemctl stop desktop flapcade-rescue; systemctl --no-block start flapcade")
        wait_until(lambda: guest.is_active("flapcade-rescue"), "the rescue")
        self.assert_machine_is_as_it_was()
        self.assertIn("kiosk off: done", guest.run(f"cat {BOOT}/flapcade-done.txt"))
        self.assertRegex(guest.run(f"findmnt -no OPTIONS {BOOT}"), "^ro,")
        guest.run(f"mount -o remount,rw {BOOT}")

    @unittest.skipUnless(LONG, "long")
    def test_9b_removal_with_the_kiosk_on_leaves_a_usable_machine(self) -> None:
        self.guest.run("flapcade kiosk on; systemctl stop desktop; systemctl start flapcade")
        self.apt("remove flapcade")
        self.assert_machine_is_as_it_was()
        self.guest.restart_at_the_wall()
        self.apt("install /host/flapcade.deb")
        self.assert_machine_is_as_it_was()
        self.assert_all_is_kept()
