"""Our sound on real ALSA drivers, and cards that come and go."""

import re
import subprocess
import time
import unittest

import numpy

from guest import FILES, KEYBOARD, LONG, SAMPLE_RATE, SCREEN, SOUND, GuestCase, wait_until
from menu import ByStick

BUILT_IN = r"sound: playing on plughw:CARD=Intel,DEV=0, buffer ([\d.]+) ms"
USB = r"sound: playing on plughw:CARD=Audio,DEV=0"
PIN = "4071"
DRIVER = "/sys/bus/pci/drivers/snd_hda_intel"

# Short enough to fit between the gaps that a busy host tears in the capture.
PIECE = SAMPLE_RATE // 50
TRANSFORM = 3 << 20  # frames, over the minute that a tune may last


def decode(name):
    raw = subprocess.check_output(["sox", FILES.parent / "share" / name, "-t", "f32", "-c2", "-"])
    return numpy.frombuffer(raw, "<f4").reshape(-1, 2)


class Tune:
    """Recognises pieces of one recording. It compares slopes, which stresses the high notes."""

    def __init__(self, name, side=0):
        self.slopes = numpy.diff(decode(name)[:, side].astype(float))
        self.spectrum = numpy.fft.rfft(self.slopes, TRANSFORM)
        energy = numpy.cumsum(self.slopes ** 2)
        self.sizes = numpy.sqrt(energy[PIECE:] - energy[:-PIECE]) + 1e-3

    def likeness(self, piece):
        slopes = numpy.diff(piece)
        products = numpy.fft.irfft(self.spectrum * numpy.fft.rfft(slopes, TRANSFORM).conj())
        best = (products[1:len(self.sizes) + 1] / self.sizes).max()
        return best / (numpy.linalg.norm(slopes) + 1e-9)


class Sound(GuestCase):
    devices = SCREEN + KEYBOARD + SOUND
    options = "--game flap"
    # A machine with no alsa-utils to unmute its card, and whose "default" is a missing PipeWire.
    setup = """
        rm /lib/udev/rules.d/90-alsa-restore.rules
        echo 'pcm.!default { type pipewire }' >/etc/asound.conf
    """

    def hear_flap(self):
        """Plays until three pieces of what the card gives out are Flap's tune, and not Race's."""
        flap, race = Tune("flap/music/theme.ogg"), Tune("race/music/theme.ogg")
        judged, found = len(self.guest.audio()), 0

        def listen():
            nonlocal judged, found
            self.guest.press("1")
            time.sleep(0.3)
            heard = self.guest.audio()[:, 0]
            for start in range(judged, len(heard) - PIECE, 5 * PIECE)[-3:]:
                piece = heard[start:start + PIECE + 1]
                if abs(piece).max() > 0.02 and flap.likeness(piece) > 0.95:
                    found += race.likeness(piece) < 0.9
            judged = len(heard)
            return found >= 3

        wait_until(listen, "Flap's tune in the captured sound")

    def plug_usb(self):
        self.guest.qmp("device_add", driver="usb-audio", id="dongle", audiodev="capture")
        self.guest.wait(USB)

    def pull_usb(self):
        self.guest.qmp("device_del", id="dongle")

    def sound_threads(self):
        """Returns how often the threads that handle sound have gone to sleep or been stopped."""
        counts = self.guest.run(f"cd /proc/{self.guest.pid()}/task; for task in *; do "
                                "if grep -qE '^(audio|sound)' $task/comm; then "
                                "grep ctxt_switches $task/status; fi; done", check=False)
        return sum(map(int, re.findall(r"switches:\s+(\d+)", counts)))

    def test_1_our_music_comes_out_of_an_11_ms_buffer(self):
        self.assertLessEqual(float(self.guest.wait(BUILT_IN)[1]), 11)
        self.hear_flap()
        self.assertLess(abs(self.guest.audio()).max(), 0.97)
        self.assertIn("[0.00dB] [on]", self.guest.run("amixer -c Intel get Master"))
        self.assertIn("HDA Intel", self.guest.run("flapcade doctor", check=False))

    def test_2_underruns_grow_the_buffer(self):
        pid = self.guest.pid()

        def stall():
            self.guest.run(f"kill -STOP {pid}; sleep 0.3; kill -CONT {pid}; sleep 0.2")
            sizes = self.guest.run("cat /proc/asound/Intel/pcm0p/sub0/hw_params")
            return any(int(size) > 512 for size in re.findall(r"buffer_size: (\d+)", sizes))

        wait_until(stall, "a larger buffer")

    def test_3_cards_come_go_and_change_order(self):
        pid = self.guest.pid()
        address = self.guest.run(f"cd {DRIVER}; echo 0000:*")
        self.guest.skip()
        self.guest.run(f"echo {address} >{DRIVER}/unbind")
        self.guest.wait("sound: No sound card")

        started, before = time.monotonic(), self.sound_threads()
        time.sleep(1)
        self.assertGreater(before, 0)
        self.assertLess(self.sound_threads() - before, 50 * (time.monotonic() - started))

        self.plug_usb()
        self.guest.run(f"echo {address} >{DRIVER}/bind")
        wait_until(lambda: self.guest.run("cat /proc/asound/card1/id", check=False) == "Intel",
                   "the built-in card to come second")
        self.pull_usb()
        self.guest.wait(BUILT_IN)
        self.hear_flap()
        self.assertEqual(self.guest.pid(), pid)
        self.assertNotIn("sound: No permission", "".join(self.guest.journal()))

    def choose(self, down):
        """Moves that many rows down the service menu, or up, and chooses."""
        for key in ["down" if down > 0 else "up"] * abs(down) + ["spc"]:
            self.guest.press(key)
            time.sleep(0.4)

    def cards_playing(self):
        return self.guest.run("cd /proc/asound; for card in card[0-9]; do "
                              "grep -q closed $card/pcm0p/sub0/status || cat $card/id; done")

    def hear_tone(self, start):
        """Waits for the two halves of the test tone, each on its own side alone."""
        for side, name in enumerate(["left", "right"]):
            tone = Tune(f"cabinet/sounds/{name}.wav", side)

            def listen():
                heard = self.guest.audio()[start:]
                pieces = [heard[at:at + PIECE + 1] for at in range(0, len(heard) - PIECE, PIECE)]
                alone = [piece[:, side] for piece in pieces
                         if abs(piece[:, side]).max() > 0.02 + 20 * abs(piece[:, 1 - side]).max()]
                return any(tone.likeness(piece) > 0.95 for piece in alone[:12])

            wait_until(listen, f"the {name} test tone in the captured sound")

    @unittest.skipUnless(LONG, "long")
    def test_4_an_output_chosen_in_the_menu_sounds_and_stays_chosen(self):
        self.guest.run(f"flapcade pin {PIN}")
        self.guest.restart(self.options)
        self.guest.wait("Keyboard.*in use")
        self.plug_usb()
        self.guest.press("f2")
        self.guest.wait("name=service")
        time.sleep(1)
        for key in [*PIN, "ret"]:
            self.guest.press(key)
            time.sleep(0.4)
        menu = ByStick(self.guest)
        menu.page("Service")
        menu.choose("Settings", "Sound", "Sound output")

        self.choose(3)  # past Auto, the USB card and the built-in one
        wait_until(lambda: self.cards_playing() == "", "Off to close the card")
        start = len(self.guest.audio())
        self.choose(-1)
        self.guest.wait(BUILT_IN)
        self.hear_tone(start)
        self.guest.screendump("outputs")
        self.assertEqual(self.cards_playing(), "Intel")

        # The cards swap numbers, the built-in one is muted again, and the program starts anew.
        before = self.guest.run("readlink /proc/asound/Intel")
        address = self.guest.run(f"cd {DRIVER}; echo 0000:*")
        self.guest.run(f"systemctl stop flapcade; echo {address} >{DRIVER}/unbind")
        self.pull_usb()
        wait_until(lambda: "no soundcards" in self.guest.run("cat /proc/asound/cards"), "no card")
        self.guest.run(f"echo {address} >{DRIVER}/bind")
        wait_until(lambda: self.guest.run("readlink /proc/asound/Intel", check=False), "the card")
        self.guest.qmp("device_add", driver="usb-audio", id="dongle", audiodev="capture")
        wait_until(lambda: self.guest.run("readlink /proc/asound/Audio", check=False), "USB")
        self.assertNotEqual(self.guest.run("readlink /proc/asound/Intel"), before)
        self.guest.restart(self.options)
        self.guest.wait(BUILT_IN)
        self.assertEqual(self.cards_playing(), "Intel")
        self.assertIn("[0.00dB] [on]", self.guest.run("amixer -c Intel get Master"))

    @unittest.skipUnless(LONG, "long")
    def test_5_the_doctor_names_a_mute_and_its_cure_works(self):
        self.guest.run("amixer -c Intel set Master 0 mute")
        advice = self.guest.run("flapcade doctor", check=False)
        self.assertNotIn("Nothing needs fixing", advice)
        self.guest.run(re.search("Master is muted.* Run: (.*)", advice)[1])
        self.assertNotIn("Master", self.guest.run("flapcade doctor", check=False))

        report = self.guest.run("flapcade doctor --report", check=False)
        self.assertIn("Master Playback Switch: on on", report)
        self.assertIn("driver USB-Audio", report)
        self.assertNotIn(self.guest.run("cat /sys/class/sound/card1/device/../serial"), report)
        self.pull_usb()

    @unittest.skipUnless(LONG, "long")
    def test_6_no_underrun_in_a_minute(self):
        """Emulation can pass this only on an otherwise idle host."""
        self.guest.restart(self.options, fresh=True)
        self.guest.wait("name=attract")
        time.sleep(5)
        # Starting up can cost underruns, so the minute is timed on a card opened afterwards.
        self.plug_usb()
        self.pull_usb()
        self.guest.wait(BUILT_IN)
        for _ in range(150):
            self.guest.press("spc")
            time.sleep(0.4)
        self.assertEqual([line for line in self.guest.skip() if "sound:" in line], [])
        self.assertIn("buffer_size: 512\n",
                      self.guest.run("cat /proc/asound/Intel/pcm0p/sub0/hw_params; echo end"))
