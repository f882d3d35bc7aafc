"""The Pi's image on QEMU's Pi 3, which has GPIO, and on `virt`, which has a picture."""

import os
import re
import subprocess
from pathlib import Path

from guest import BOOT_TIMEOUT_SECONDS, wait_until
from machines import ImageCase, Pi3, Virt

ROOT = Path(__file__).resolve().parents[2]
OUTPUTS = {"start1": 16, "start2": 20, "coin-meter": 21, "coin-lockout": 26, "ticket-motor": 19}
GPLEV0 = 0x3f200034


class NewCard:
    def screen(self):
        return [line for line in self.machine.journal() if "event=screen" in line][-1]

    def test_3_attract_mode_runs_and_a_key_plays(self):
        self.assertIn("name=attract", self.screen())
        self.machine.press_until("1", "event=start ")
        self.machine.press("ctrl")
        self.machine.wait("event=over ", 2 * BOOT_TIMEOUT_SECONDS)


class OnVirt(NewCard, ImageCase):
    kind = Virt

    def test_1_the_set_up_is_offered_and_nobody_answers(self):
        self.machine.boot()
        self.machine.wait(r"event=display mode=\d.*virtio_gpu", BOOT_TIMEOUT_SECONDS)
        self.machine.wait("event=menu .*page=A new cabinet", BOOT_TIMEOUT_SECONDS)
        self.machine.wait("event=screen name=attract", BOOT_TIMEOUT_SECONDS)
        self.assertIsNone(self.machine.screendump().getcolors(256))

    def test_2_no_unit_fails_and_no_port_listens(self):
        self.machine.finish_booting()
        self.assertEqual(self.machine.run("ss -Hlntuw"), "")


class OnPi3(NewCard, ImageCase):
    kind = Pi3

    def level(self, gpio):
        dump = self.machine.qmp("human-monitor-command", **{"command-line": f"xp /1wx {GPLEV0}"})
        return int(dump.split()[-1], 16) >> gpio & 1

    def test_1_the_overlay_gives_buttons_and_lamps(self):
        machine = self.machine
        machine.write("config.txt", machine.read("config.txt").replace(b"#dtoverlay", b"dtoverlay"))
        kernel = re.search(rb"Linux version (\S+)", machine.read("vmlinuz"))[1]
        vkms = subprocess.check_output([*["sudo", "-E"][:2 * bool(os.getuid())],
                                        "tests/image/build-vkms", kernel], cwd=ROOT, text=True)
        machine.write(".vkms.ko", Path(vkms.strip()).read_bytes())
        machine.boot()
        machine.finish_booting()
        for device in ("buttons", "notch"):
            self.assertRegex("\n".join(machine.journal()), f"input: flapcade {device} .*in use")
        machine.run("systemctl kill --signal=STOP flapcade")
        for name, gpio in OUTPUTS.items():
            for on in (1, 0):
                machine.run("setpriv --reuid=flapcade --regid=flapcade --clear-groups "
                            f"sh -c 'echo {on} >/sys/class/leds/{name}/brightness'")
                self.assertEqual(self.level(gpio), on, name)
        machine.run("systemctl kill --signal=CONT flapcade")

    def test_2_vkms_is_taken_for_the_display(self):
        machine = self.machine
        machine.run("modprobe -a drm_kms_helper drm_shmem_helper; insmod /boot/firmware/.vkms.ko")
        machine.wait(r"event=display mode=\d.*vkms", BOOT_TIMEOUT_SECONDS)
        # The offer of the set-up comes only if the picture is there within a minute of ticks.
        if "name=attract" not in self.screen():
            machine.press_until("alt", "event=screen name=attract")
        wait_until(lambda: self.level(OUTPUTS["start1"]), "the cabinet to light a start lamp",
                   BOOT_TIMEOUT_SECONDS)

    def test_4_the_overlay_fits_every_board(self):
        overlay, tree = self.machine.scratch / "dtbo", self.machine.scratch / "board.dtb"
        for board in ("bcm2837-rpi-3-a-plus", "bcm2837-rpi-3-b-plus", "bcm2837-rpi-zero-2-w",
                      "bcm2711-rpi-4-b", "bcm2711-rpi-400"):
            tree.write_bytes(self.machine.read(f"{board}.dtb"))
            subprocess.run(["fdtoverlay", "-i", tree, "-o", tree, overlay], check=True)
