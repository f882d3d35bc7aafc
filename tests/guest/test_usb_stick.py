"""An owner's jobs with a USB stick, from start to end on two cabinets. Neither is given a shell
command once it has booted: the tests press and touch through QEMU, follow the journal, and read the
sticks' images on the host. Each test goes on from where the one before it stopped."""

import configparser
import csv
import io
import random
import re
import sqlite3
import tempfile
import time
import unittest
from pathlib import Path

import numpy
from PIL import Image, ImageDraw

from guest import HERE, KEYBOARD, LONG, SCREEN, Guest, wait_until
from menu import TABLET, ByStick, ByTouch, Menu
from sticks import MEGABYTE, Stick

PIN = "1111"
HOLDS_MAX = 3
LOGO_COLOUR = (0, 200, 83)


def png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "png")
    return out.getvalue()


def logo() -> bytes:
    image = Image.new("RGBA", (300, 120))
    ImageDraw.Draw(image).ellipse((0, 0, *image.size), LOGO_COLOUR)
    return png(image)


def logo_pixels(screen: Image.Image) -> int:
    return int((abs(numpy.asarray(screen, int) - LOGO_COLOUR).sum(axis=2) < 12).sum())


def noise(seed: int) -> bytes:
    return png(Image.frombytes("RGB", (600, 600), random.Random(seed).randbytes(600 * 600 * 3)))


def rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def settings(folder: Path) -> dict[str, str]:
    file = configparser.ConfigParser(interpolation=None)
    file.read(folder / "flapcade.conf")
    return {f"{part}.{key}": value for part in file for key, value in file[part].items()}


def exports(stick: Stick) -> dict[str, Path]:
    return {file.parent.name: file.parent for file in stick.read().glob("*/plays.csv")}


def books(export: Path) -> tuple[str, int]:
    """Returns the cabinet's id and its credits, from a backup that must be sound."""
    database = sqlite3.connect(f"file:{export}/backup/flapcade.db?immutable=1", uri=True)
    assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    found = database.execute("SELECT random_id, credits FROM cabinet").fetchone()
    database.close()
    return found


class Cabinet:
    def __init__(self, guest: Guest, menu: Menu) -> None:
        self.guest, self.menu = guest, menu
        self.language = "en"
        guest.boot()
        del guest.shell
        self.await_start()

    def await_start(self) -> None:
        start = self.guest.seen
        for ready in ("QEMU USB.*in use", r"event=display mode=\d", "event=screen name=attract"):
            self.guest.seen = start
            self.guest.wait(ready)

    def word(self, name: str, english: str = "") -> str:
        """Returns a word of the service menu as the cabinet now shows it."""
        root = HERE.parents[1]
        texts = [(root / "assets/service/words.ini").read_text()]
        if self.language != "en":
            translation = (root / f"languages/{self.language}.ini").read_text()
            texts.insert(0, translation.partition("[service]")[2].partition("\n[")[0])
        found = re.search(rf"(?m)^{re.escape(name)} = (.*)", "\n".join(texts))
        return found[1].strip('"') if found else english

    def choose(self, *names: str) -> None:
        self.menu.choose(*(name if name.startswith("[") else self.word(name) for name in names))

    def back_to(self, name: str) -> None:
        while self.menu.page().title != self.word(name):
            self.menu.choose("[back]")

    def job(self, *names: str) -> str:
        """Chooses rows that start a job on the stick, and returns how it ended."""
        self.choose(*names)
        return self.result()

    def result(self) -> str:
        return self.guest.wait(r"event=stick job=\S+ result=(\S+)")[1]

    def open_menu_by_key(self) -> None:
        self.menu = ByStick(self.guest)
        self.guest.press("f2")
        self.guest.wait("event=screen name=service")
        self.menu.enter_pin(PIN)

    def open_menu_by_touch(self) -> None:
        """On a host that is too busy, libinput can break the hold, which then starts a play."""
        def finger(down: bool) -> None:
            self.guest.qmp("input-send-event",
                           events=[{"type": "btn", "data": {"button": "left", "down": down}}])

        for _ in range(HOLDS_MAX):
            self.guest.qmp("input-send-event", events=[
                {"type": "abs", "data": {"axis": axis, "value": 300}} for axis in "xy"])
            time.sleep(0.3)
            finger(True)
            opened = self.guest.wait("event=(screen name=service|start )")[1] != "start "
            finger(False)
            if opened:
                return self.menu.enter_pin(PIN)
            self.guest.wait("event=screen name=attract")
        raise AssertionError("holding a corner does not open the menu")


class Journeys(unittest.TestCase):
    cabinet: Cabinet
    failed = False

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="flapcade-sticks-")
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.fat = Stick(cls.folder, "vfat", {
            "Logo.png": logo(),
            "._Logo.png": b"litter",
            "slides/Größe 1.png": png(Image.new("RGB", (320, 240), "white")),
            "slides/Thumbs.db": b"litter",
            "System Volume Information/IndexerVolumeGuid": b"litter"})
        cls.exfat = Stick(cls.folder, "exfat", as_on_a_mac=True)

    @classmethod
    def switch_on(cls, name: str, devices: tuple[str, ...], hand: type[Menu],
                  setup: str = "") -> Cabinet:
        guest = Guest(name, SCREEN + devices, f"flapcade pin {PIN}\n{setup}")
        cls.addClassCleanup(guest.close)
        cls.cabinet = Cabinet(guest, hand(guest))
        return cls.cabinet

    def run(self, result: unittest.TestResult | None = None) -> unittest.TestResult | None:
        """After a failure the rest would only wait out their timeouts."""
        failures = len(result.failures + result.errors) if result else 0
        super().run(result)
        type(self).failed |= bool(result and len(result.failures + result.errors) > failures)
        return result

    def setUp(self) -> None:
        if self.failed:
            self.skipTest("an earlier step failed")

    def first_export(self) -> Path:
        (folder,) = exports(self.fat).values()
        return folder

    def test_1_an_exhibitor_brands_plays_and_exports_by_touch_alone(self) -> None:
        cabinet = self.switch_on("Exhibitor", TABLET, ByTouch)
        guest, menu = cabinet.guest, cabinet.menu
        self.fat.plug(guest)
        cabinet.open_menu_by_touch()
        menu.choose("Settings", "Picture", "Rotation", "90°")
        menu.page("Keep")
        menu.choose("Keep it")
        cabinet.back_to("settings")
        menu.choose("Games and", "Games on offer", "FLAP", "SLING", "RACE")
        cabinet.back_to("settings")
        menu.choose("Scores", "Ask for a name", "[back]", "Language", "Français")
        cabinet.language = "fr"
        cabinet.back_to("home")
        self.assertNotIn("flapcade-stick@", "".join(guest.journal()))

        self.assertEqual(cabinet.job("stick", "stick-import"), "done")
        self.assertIn("as vfat: ro,nosuid,nodev,noexec", "".join(guest.journal()))
        self.assertEqual(menu.labels(), ["[back]", *map(
            cabinet.word, ("stick-apply", "stick-logo", "stick-slides"))])
        self.assertEqual(cabinet.job("stick-apply", "[confirm]"), "done")
        cabinet.choose("stick-ok", "[back]", "[back]")

        guest.wait("event=screen name=attract")
        wait_until(lambda: menu.touch(0.5, 0.5, seconds=0.3)
                   or "event=start game=hop" in "".join(guest.journal()), "a play")
        wait_until(lambda: logo_pixels(guest.screendump("play")) > 100, "the logo in play")
        wait_until(lambda: menu.touch(0.5, 0.5, seconds=0.5)
                   or "event=screen name=result" in "".join(guest.journal()), "its end")
        score = guest.wait(r"event=over game=hop player=1 score=(\d+)")[1]

        guest.wait("event=screen name=attract")
        cabinet.open_menu_by_touch()
        self.assertEqual(cabinet.job("stick", "stick-export"), "done")
        self.fat.pull()
        self.fat.check("vfat")
        export = self.first_export()
        winner = rows(export / "plays.csv")[0]
        self.assertEqual((winner["game"], winner["score"]), ("hop", score))
        self.assertEqual(rows(export / "scores.csv")[0]["rank"], "1")
        self.assertIn("Virtual-1", (export / "doctor.txt").read_text())
        self.assertEqual([file.name for file in export.glob("backup/imported/brand/slides/*")],
                         ["Größe 1.png"])
        chosen = {"display.rotation": "90", "game.enabled": "hop", "cabinet.language": "fr"}
        self.assertLessEqual(chosen.items(), settings(export).items())

        cabinet.choose("stick-ok", "[back]", "scores", "claim")
        menu.choose(*winner["code"].replace("-", ""))
        wait_until(lambda: menu.page().find(cabinet.word("delete")), "the winner's page")
        guest.screendump("winner")
        cabinet.back_to("home")

    def test_2_an_operator_sets_prices_collects_and_exports_by_stick_and_two_buttons(self) -> None:
        cabinet = self.cabinet
        guest = cabinet.guest
        guest.qmp("device_del", id="tablet")
        guest.qmp("device_add", driver="usb-kbd", id="keyboard")
        self.exfat.plug(guest)
        guest.wait("USB Keyboard.*in use")
        menu = cabinet.menu = ByStick(guest)
        cabinet.choose("settings")
        menu.choose(cabinet.word("label-cabinet.language", "Language"), "English")
        cabinet.language = "en"
        cabinet.back_to("settings")
        menu.choose("Coins and prices")
        menu.step("Play is", 1)
        menu.step("Credits for HOP", 1)
        menu.choose("Use these prices", "[confirm]")
        # A button leaves the wizard that offers to bind the chutes.
        guest.press("ctrl")
        wait_until(lambda: menu.page().selected >= 0, "the wizard's menu")
        menu.choose("Cancel")
        cabinet.back_to("home")
        for credits in (1, 2, 3):
            guest.insert_coin()
            guest.wait(f"event=coin credits={credits}")
        cabinet.choose("audits", "collect", "[confirm]")
        cabinet.back_to("home")
        self.assertEqual(cabinet.job("stick", "stick-export"), "done")
        self.assertIn("as exfat: rw,nosuid,nodev,noexec", "".join(guest.journal()))
        self.exfat.pull()
        self.exfat.check("exfat")
        guest.cut_power()

        (export,) = exports(self.exfat).values()
        collected = {row["counter"]: row["value"] for row in rows(export / "collections.csv")}
        self.assertEqual(collected["coins"], "3")
        self.assertLessEqual({"coins.mode": "paid", "hop.credits": "2"}.items(),
                             settings(export).items())

    def test_3_a_second_cabinet_takes_the_settings_and_stays_itself(self) -> None:
        # Its boot partition is on USB, as when the system runs from a stick.
        cabinet = self.switch_on("Second", KEYBOARD, ByStick, setup=(
            "echo LABEL=FLAPCADE /boot/firmware vfat noauto,nofail >>/etc/fstab"))
        guest = cabinet.guest
        (name,) = exports(self.exfat)
        self.exfat.plug(guest)
        boot = Stick(self.folder, "vfat", {"flapcade.conf": b"game.lives = 1"}, label="FLAPCADE")
        boot.plug(guest)
        cabinet.open_menu_by_key()
        self.assertEqual(cabinet.job("stick", "stick-import"), "done")
        self.assertEqual(cabinet.job("stick-apply", "[confirm]"), "done")
        self.assertEqual(cabinet.job("stick-ok", "stick-export"), "done")
        self.exfat.pull()
        cabinet.choose("stick-ok")

        both = exports(self.exfat)
        first = both.pop(name)
        (second,) = both.values()
        self.assertEqual(settings(second), settings(first))
        self.assertNotEqual(books(second)[0], books(first)[0])
        self.assertEqual(books(second)[1], 0)
        self.assertEqual(rows(second / "plays.csv") + rows(second / "collections.csv"), [])

    @unittest.skipUnless(LONG, "a long form")
    def test_4_a_stick_that_will_not_do_is_named_for_what_it_is(self) -> None:
        cabinet = self.cabinet
        self.assertEqual(cabinet.job("stick-export"), "no-stick")
        other = Stick(self.folder, "ext4")
        other.plug(cabinet.guest)
        self.assertEqual(cabinet.job("stick-again"), "other-format")
        other.pull()
        self.fat.plug(cabinet.guest, read_only=True)
        self.assertEqual(cabinet.job("stick-again"), "read-only")
        self.fat.pull()
        full = Stick(self.folder, "vfat", {"film.mp4": bytes(MEGABYTE - 60000)}, megabytes=1)
        full.plug(cabinet.guest)
        self.assertEqual(cabinet.job("stick-again"), "full")
        full.pull()
        full.check("vfat")
        self.assertEqual([file.name for file in full.read().rglob("*.*")], ["film.mp4"])
        cabinet.choose("[back]")

    def test_5_a_backup_moves_the_first_cabinet_onto_the_second(self) -> None:
        cabinet = self.cabinet
        self.exfat.plug(cabinet.guest)
        self.assertEqual(cabinet.job("stick-restore"), "done")
        cabinet.menu.choose(self.first_export().name)
        self.assertEqual(cabinet.result(), "done")
        self.exfat.pull()
        self.assertEqual(cabinet.job("stick-restore-now", "[confirm]", "stick-revive"), "done")
        cabinet.await_start()
        cabinet.guest.insert_coin()
        cabinet.guest.wait("event=coin credits=4")
        cabinet.open_menu_by_key()
        cabinet.choose("stick")

    def test_6_a_stick_that_is_pulled_halfway_loses_nothing(self) -> None:
        cabinet = self.cabinet
        guest = cabinet.guest
        slides = Stick(self.folder, "vfat", {
            "flapcade.conf": b"game.lives = 9",
            **{f"slides/{number}.png": noise(number) for number in range(8)}})
        slides.plug(guest)
        slides.throttle(2 * MEGABYTE)
        cabinet.choose("stick-import")
        guest.wait("mounted /dev/")
        slides.pull_after("rd", 2 * MEGABYTE)
        self.assertEqual(cabinet.result(), "pulled")
        cabinet.choose("[back]")

        before = self.first_export()
        self.fat.plug(guest)
        cabinet.choose("stick-export")
        guest.wait("mounted /dev/")
        self.fat.throttle(50_000)
        self.fat.pull_after("wr", 40_000)
        self.assertEqual(cabinet.result(), "pulled")
        after = self.first_export()
        for file in filter(Path.is_file, before.rglob("*")):
            self.assertEqual((after / file.relative_to(before)).read_bytes(), file.read_bytes())

        self.fat.plug(guest)
        self.assertEqual(cabinet.job("stick-again"), "done")
        self.fat.pull()
        after = self.first_export()
        self.assertEqual(books(after), (books(before)[0], 4))
        self.assertEqual(rows(after / "plays.csv"), rows(before / "plays.csv"))
        self.assertEqual(settings(after)["game.lives"], "3")
        kept = ("secret", "imported/brand/logo.png", "imported/brand/slides/Größe 1.png")
        for name in (*kept, *(f"replays/{file.name}" for file in before.glob("backup/replays/*"))):
            self.assertEqual((after / "backup" / name).read_bytes(),
                             (before / "backup" / name).read_bytes())
        self.assertEqual(len(list(after.glob("backup/imported/brand/slides/*"))), 1)
