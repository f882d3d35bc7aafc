"""A card that its owner prepares on another computer, and one whose state is wrecked."""

import configparser
import io
import socket
import subprocess

from PIL import Image

from guest import wait_until
from machines import PC, HeadlessPC, ImageCase

SETTINGS = "[game]\r\nlives = 5\r\n[wifi]\r\nnetwork = Bar\r\npassword = hunter2 Köln\r\n"
STATE = "/var/lib/flapcade"


def logo(colour):
    file = io.BytesIO()
    Image.new("RGB", (200, 100), colour).save(file, "PNG")
    return file.getvalue()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class PreparedCard(ImageCase):
    kind = HeadlessPC

    def boot(self):
        self.machine.boot()
        self.machine.finish_booting()

    def switch_off(self):
        self.machine.run("sync")
        self.machine.cut_power()

    def lives(self):
        self.machine.run("rm -rf /tmp/out; mkdir /tmp/out; flapcade export /tmp/out")
        settings = configparser.ConfigParser(interpolation=None)
        settings.read_string(self.machine.run("cat /tmp/out/*/flapcade.conf").lstrip("\ufeff"))
        return settings["game"]["lives"]

    def ssh(self, port, *options):
        return subprocess.run(
            ["ssh", "-F", "none", "-p", str(port), "-oBatchMode=yes", "-oIdentitiesOnly=yes",
             "-oIdentityAgent=none", "-oStrictHostKeyChecking=no", "-oConnectTimeout=30",
             "-oUserKnownHostsFile=/dev/null", *options, "root@127.0.0.1", "id -un"],
            capture_output=True, text=True)

    def test_1_its_files_are_taken_and_its_secrets_removed(self):
        machine, port = self.machine, free_port()
        for name in ("key", "other"):
            subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", machine.scratch / name],
                           check=True)
        machine.write("id_ed25519.pub", (machine.scratch / "key.pub").read_bytes())
        machine.write("flapcade.conf", SETTINGS.encode("utf-8-sig"))
        machine.write("logo.png", logo("red"))
        machine.write("flapcade.txt", "pin 907315\r\n".encode("utf-16"))
        machine.network = ("-nic",
                           f"user,model=virtio,restrict=on,hostfwd=tcp:127.0.0.1:{port}-:22")
        self.boot()

        self.assertEqual(self.lives(), "5")
        self.assertIn("907315", machine.run("flapcade pin"))
        self.assertTrue(machine.run(f"find -L {STATE} -name 'logo.*'"))
        wait_until(lambda: self.ssh(port, "-i", machine.scratch / "key").stdout == "root\n", "SSH")
        self.assertIn("Permission denied (publickey)",
                      self.ssh(port, "-i", machine.scratch / "other").stderr)
        machine.run("mkdir /tmp/in; "
                    "printf '[game]\\nlives = 2\\n' >/tmp/in/flapcade.conf; "
                    "flapcade import /tmp/in --yes")
        self.switch_off()

        self.assertIn(b"lives", machine.read("flapcade-imported.txt"))
        self.assertIn("lives = 5", machine.read("flapcade.conf").decode())
        partition = machine.boot_partition()
        for secret in ("hunter2", "907315"):
            for encoding in ("utf-8", "utf-16-le"):
                self.assertFalse(secret.encode(encoding) in partition, f"{secret} is on the card")

    def test_2_only_what_changed_is_taken_again_and_ssh_goes_with_its_key(self):
        self.machine.write("logo.png", logo("green"))
        self.machine.mtools("mdel", "::id_ed25519.pub")
        self.boot()
        self.assertEqual(self.lives(), "2")
        self.assertIn("logo", self.machine.read("flapcade-imported.txt").decode())
        self.assertNotIn(":22 ", self.machine.run("ss -Hlnt"))
        self.switch_off()

    def test_3_a_damaged_state_partition_is_mended(self):
        self.machine.overwrite_state(4096)
        self.boot()
        self.machine.wait("event=disk condition=well")
        self.assertIn("backup blocks", self.machine.run("cat /var/log/state-check.log"))
        self.assertEqual(self.lives(), "2")
        self.switch_off()

    def test_4_without_one_the_cabinet_starts_and_says_so(self):
        self.machine.overwrite_state()
        self.machine.screen = PC.screen
        self.machine.boot()
        self.machine.wait("event=disk condition=not.mounted")
        self.machine.wait("USB Keyboard.*in use")
        self.machine.screendump("wrecked")
        self.machine.press_until("ctrl", "event=start ")
