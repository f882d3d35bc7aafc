"""A built image on a card, in one of QEMU's machines.

The image has no login. The tests add only kernel options, as an owner can on the boot partition,
which put systemd's debug shell on a serial port.
"""

import base64
import re
import shutil
import struct
import subprocess
import tempfile
import time
import unittest
from collections.abc import Sequence
from pathlib import Path

from guest import BOOT_TIMEOUT_SECONDS, FILES, MODE, Guest, Line, wait_until

CARD_BYTES = 2 << 30
BOOT_PARTITION_OFFSET = 4 << 20
OVMF = Path("/usr/share/OVMF")

EV_KEY = 1


class Machine(Guest):
    """Switched off at first, with a new copy of `board`'s image on its card."""

    board: str
    # The serial ports for the shell and the journal, in the order of QEMU's -serial options.
    ports: tuple[str, str]
    # On a busy host one emulated frame can outlast the unit's watchdog.
    slow_options = "systemd.default_timeout_start_sec=400 systemd.service_watchdogs=0"

    def __init__(self, name: str, devices: Sequence[str] = (), image: Path | None = None) -> None:
        self.devices = devices
        self.scratch = Path(tempfile.mkdtemp(prefix="flapcade-image-"))
        self.logs = FILES / "logs" / name
        self.logs.mkdir(parents=True, exist_ok=True)
        self.boots = 0
        self.qemu = None
        self.lines = []
        self.card = self.scratch / "card"
        subprocess.run(["cp", "--sparse=always", image or FILES / f"{self.board}.img", self.card],
                       check=True)
        with self.card.open("r+b") as card:
            card.truncate(CARD_BYTES)

    def mtools(self, command: str, *arguments: str | Path, given: bytes | None = None) -> bytes:
        return subprocess.run([command, "-i", f"{self.card}@@{BOOT_PARTITION_OFFSET}", *arguments],
                              input=given, stdout=subprocess.PIPE, check=True).stdout

    def read(self, name: str) -> bytes:
        """Returns a file of the boot partition."""
        return self.mtools("mcopy", f"::{name}", "-")

    def write(self, name: str, data: bytes) -> None:
        """Saves a file on the boot partition, while the machine is off."""
        self.mtools("mcopy", "-o", "-", f"::{name}", given=data)

    def partition(self, number: int, card: Path | None = None) -> tuple[int, int]:
        """Returns its start and size in bytes."""
        with (card or self.card).open("rb") as disk:
            start, size = struct.unpack_from("<II", disk.read(512), 438 + 16 * number)
        return start * 512, size * 512

    def boot_partition(self) -> bytes:
        start, size = self.partition(1)
        with self.card.open("rb") as card:
            card.seek(start)
            return card.read(size)

    def overwrite_state(self, count: int = 0) -> None:
        """Zeroes the start of the state partition, or all of it."""
        start, size = self.partition(3)
        subprocess.run(["fallocate", "--punch-hole", f"--offset={start}",
                        f"--length={count or size}", self.card], check=True)

    def switch_on(self) -> None:
        self.cut_power()
        self.boots += 1
        self.journal_path = self.logs / f"journal-{self.boots}.txt"
        self.journal_path.write_text("")
        self.seen = 0
        self.qemu = subprocess.Popen([
            "setpriv", "--pdeathsig", "KILL", *self.hardware(), "-accel", "tcg", "-nodefaults",
            "-no-reboot", "-display", "none", "-qmp", "unix:qmp,server,nowait",
            "-chardev", "socket,id=shell,path=shell,server=on,wait=on",
            "-chardev", f"file,id=journal,path={self.journal_path}",
            *(word for device in self.devices for word in ("-device", device)),
        ], cwd=self.scratch, stdin=subprocess.DEVNULL, stderr=(self.logs / "qemu.txt").open("a"))
        self.shell = Line(self.scratch / "shell")
        self.monitor = Line(self.scratch / "qmp")
        self.lines = [self.shell, self.monitor]
        self.qmp("qmp_capabilities")

    def boot(self) -> None:
        self.switch_on()
        self.open_shell()

    def open_shell(self) -> None:
        self.shell.socket.settimeout(BOOT_TIMEOUT_SECONDS)
        seen = ""
        while not seen.endswith(":/# "):
            if not (letter := self.shell.reader.read(1)):
                raise ConnectionError(f"the machine stopped after {seen[-500:]!r}")
            seen += letter
        self.shell.send("stty raw -echo; echo; echo ready; cat | sh")
        while self.shell.receive() != "ready\n":
            pass
        self.run("systemctl start systemd-journald.service")
        # Emulated, the cabinet wants every cycle, and its priority would starve the other units.
        self.run("systemctl set-property --runtime flapcade.service CPUWeight=100")
        self.spawn("journalctl --follow --no-tail --output=short-monotonic | "
                   f"cat >/dev/{self.ports[1]}")

    def finish_booting(self) -> None:
        """Waits for the last unit, and fails if any did."""
        state = self.run("systemctl start multi-user.target; udevadm settle --timeout=400; "
                         "systemctl is-system-running --wait || systemctl --failed",
                         timeout=BOOT_TIMEOUT_SECONDS)
        assert state == "running", state

    def press_and_let_draw(self, key: str) -> None:
        """Waits for two more frames, since a busy host can put several taps into one."""
        def reports() -> int:
            return sum("event=frames" in line for line in self.journal())
        self.press(key)
        time.sleep(0.2)
        for _ in range(2):
            before = reports()
            self.run("read -r pid </sys/fs/cgroup/system.slice/flapcade.service/cgroup.procs; "
                     "kill -USR1 $pid")
            wait_until(lambda: reports() > before, "a frame")

    def press_until(self, key: str, pattern: str) -> re.Match[str]:
        """Taps a key until a line is logged, since a busy host can lose a tap."""
        def logged() -> bool:
            if any(re.search(pattern, line) for line in self.journal()[self.seen:]):
                return True
            self.press(key)
            time.sleep(0.4)
            return False
        wait_until(logged, f"/{pattern}/", BOOT_TIMEOUT_SECONDS)
        return self.wait(pattern)

    def hardware(self) -> list[str]:
        raise NotImplementedError


class PC(Machine):
    """With a BIOS, and the card as a SATA disk."""

    board = "pc"
    ports = ("ttyS0", "ttyS1")
    disk = "ide-hd,drive=card"
    drive = "file=card,format=raw"
    screen: Sequence[str] = ("-device", "virtio-vga,id=screen,xres=640,yres=480")
    network: Sequence[str] = ("-nic", "none")

    def add_options(self, options: str) -> None:
        config = self.read("EFI/debian/grub.cfg")
        self.write("EFI/debian/grub.cfg",
                   config.replace(b"\ninitrd", f" {options}\ninitrd".encode()))

    def __init__(self, name: str, devices: Sequence[str] = (), image: Path | None = None,
                 options: str = "systemd.debug_shell=ttyS0") -> None:
        super().__init__(name, devices, image)
        self.add_options(f"{options} {self.slow_options} no_timer_check tsc=reliable video={MODE}")

    def hardware(self) -> list[str]:
        # A busy host can starve the guest for longer than its hardware watchdog allows.
        return ["qemu-system-x86_64", "-M", "q35", "-cpu", "Nehalem", "-smp", "2", "-m", "1G",
                "-action", "watchdog=none",
                *self.network, "-serial", "chardev:shell", "-serial", "chardev:journal",
                "-drive", f"{self.drive},if=none,id=card",
                "-device", "qemu-xhci,id=usb", "-device", self.disk, "-device", "usb-kbd",
                *self.screen]


class HeadlessPC(PC):
    """Boots in a fraction of the time, since nothing is drawn."""

    screen: Sequence[str] = ()


class UefiPC(PC):
    """With Secure Boot on and Microsoft's keys, as PCs are sold, and the card as a USB stick."""

    disk = "usb-storage,drive=card,bootindex=0"

    def hardware(self) -> list[str]:
        shutil.copy(OVMF / "OVMF_VARS_4M.ms.fd", self.scratch / "variables")
        return [*super().hardware(), "-M", "smm=on",
                "-global", "driver=cfi.pflash01,property=secure,value=on",
                "-drive", f"if=pflash,format=raw,readonly=on,file={OVMF}/OVMF_CODE_4M.ms.fd",
                "-drive", "if=pflash,format=raw,file=variables"]


class Arm(Machine):
    """QEMU cannot run a Pi's firmware, so it is handed what config.txt names on the card."""

    board = "pi"

    def kernel(self, options: str) -> list[str]:
        config = self.read("config.txt").decode()
        for pattern, file in ((r"^kernel=(\S+)", "kernel"), (r"^initramfs (\S+)", "initrd")):
            (self.scratch / file).write_bytes(self.read(re.findall(pattern, config, re.M)[0]))
        return ["-kernel", "kernel", "-initrd", "initrd", "-nic", "none", "-append",
                f"{self.read('cmdline.txt').decode().strip()} {self.slow_options} "
                f"systemd.debug_shell={self.ports[0]} {options}"]


class Pi3(Arm):
    """It has no display, and applies the overlay if config.txt asks for it."""

    ports = ("ttyAMA0", "ttyS1")

    def make_device_tree(self) -> None:
        tree, overlay = self.scratch / "dtb", self.scratch / "dtbo"
        tree.write_bytes(self.read("bcm2837-rpi-3-b.dtb"))
        for name in re.findall(r"(?m)^dtoverlay=(\w+)", self.read("config.txt").decode()):
            overlay.write_bytes(self.read(f"overlays/{name}.dtbo"))
            subprocess.run(["fdtoverlay", "-i", tree, "-o", tree, overlay], check=True)
        # Bluetooth would take one of the two serial ports, and QEMU has no HDMI to drive.
        subprocess.run(["fdtput", "--remove", tree, "/soc/serial@7e201000/bluetooth"], check=True)
        subprocess.run(["fdtput", "-t", "s", tree, "/soc/gpu", "status", "disabled"], check=True)

    def press(self, key: str) -> None:
        """Writes to the keyboard's event node: a key sent over QEMU's USB locks up this kernel."""
        code = {"1": 2, "ctrl": 29, "alt": 56}[key]
        for value in (1, 0):
            events = struct.pack("<16xHHi24x", EV_KEY, code, value)  # the zeros are SYN_REPORT
            self.run(f"echo {base64.b64encode(events).decode()} | base64 -d | "
                     "tee /dev/input/by-id/usb-*-event-kbd >/dev/null")

    def hardware(self) -> list[str]:
        self.make_device_tree()
        # QEMU's watchdog resets the board as soon as it is armed.
        return ["qemu-system-aarch64", "-M", "raspi3b", "-dtb", "dtb",
                *self.kernel("systemd.watchdog_sec=off video=320x240M@60"),
                "-serial", "chardev:shell", "-serial", "chardev:journal",
                "-drive", "file=card,format=raw,if=sd", "-device", "usb-kbd",
                # Its pins have no pull-ups, so GPSET0 raises them, or every button would be down.
                "-device", "loader,addr=0x3f20001c,data=0x0fffffff,data-len=4"]


class Virt(Arm):
    ports = ("ttyAMA0", "ttyS0")

    def hardware(self) -> list[str]:
        return ["qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a53", "-smp", "2",
                "-m", "512M", *self.kernel(f"video={MODE}"), "-serial", "chardev:shell",
                "-device", "pci-serial,chardev=journal", "-drive", "file=card,format=raw,if=virtio",
                "-device", "qemu-xhci,id=usb", "-device", "usb-kbd",
                "-device", "virtio-gpu-pci,id=screen,xres=640,yres=480"]


class ImageCase(unittest.TestCase):
    """Gives all the tests of a class one `machine`. They run in the order of their names."""

    kind: type[Machine]
    devices: Sequence[str] = ()
    machine: Machine

    @classmethod
    def setUpClass(cls) -> None:
        cls.machine = cls.kind(cls.__name__, cls.devices)
        cls.addClassCleanup(cls.machine.close)
