"""A Debian machine under QEMU, with the product installed and its unit enabled.

A test file derives from GuestCase, whose tests share one boot. Every wait is for something to
happen, with a timeout that only a failure reaches, so a busy host makes tests slower but not wrong.
"""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy
from PIL import Image

HERE = Path(__file__).resolve().parent
FILES = Path(os.environ.get("GUEST_FILES", HERE.parents[1] / "build/guest"))
LONG = bool(os.environ.get("LONG"))
TIMEOUT_SECONDS = 120
BOOT_TIMEOUT_SECONDS = 400
SAMPLE_RATE = 48000

# The kernel adds this mode to every screen, and it is used unless display.mode names
# another. Emulated, even 640x480 takes most of a processor.
MODE = "320x240M@60"

SCREEN = ("virtio-gpu-pci,id=screen,xres=640,yres=480",)
KEYBOARD = ("usb-kbd,id=keyboard",)
SOUND = ("intel-hda", "hda-output,audiodev=capture")

REAL_TIME = ("-smp", "2")
# One core whose clock moves a nanosecond with each instruction and jumps over idle time, so that
# what is timed in the guest depends neither on emulation nor on the host's load.
COUNTED_TIME = ("-icount", "shift=0,sleep=off")

Result = TypeVar("Result")


def wait_until(happened: Callable[[], Result], what: str,
               timeout: float = TIMEOUT_SECONDS) -> Result:
    """Returns the first true value of `happened`, or fails."""
    deadline = time.monotonic() + timeout
    while not (result := happened()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {timeout} s for {what}")
        time.sleep(0.05)
    return result


class Line:
    """A connection to one of QEMU's sockets, a line at a time."""

    def __init__(self, path: Path) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        wait_until(lambda: self.socket.connect_ex(str(path)) == 0, f"QEMU to open {path.name}")
        self.reader = self.socket.makefile(errors="replace")

    def send(self, line: str) -> None:
        self.socket.sendall(line.encode() + b"\n")

    def receive(self, timeout: float = TIMEOUT_SECONDS) -> str:
        self.socket.settimeout(timeout)
        if line := self.reader.readline():
            return line
        raise ConnectionError("the guest has stopped")

    def close(self) -> None:
        self.reader.close()
        self.socket.close()


class Guest:
    """`devices` are QEMU's -device values; a USB controller and the audiodev "capture" exist.
    `setup` is a script that runs on the new disk before systemd first starts. `options` go to
    flapcade in its unit. Files put in `share` appear in /host. The programs built from
    tests/guest/*.c are on the guest's PATH."""

    def __init__(self, name: str, devices: Sequence[str] = SCREEN + KEYBOARD, setup: str = "",
                 options: str = "", install: bool = True,
                 processor: Sequence[str] = REAL_TIME, mode: str = MODE) -> None:
        self.devices = devices
        self.mode = mode
        self.processor = processor
        self.image = Path(subprocess.check_output(HERE / "build-image", text=True).strip())
        self.scratch = Path(tempfile.mkdtemp(prefix="flapcade-guest-"))
        self.logs = FILES / "logs" / name
        self.logs.mkdir(parents=True, exist_ok=True)
        self.boots = 0
        self.qemu: subprocess.Popen[bytes] | None = None
        self.lines: list[Line] = []

        self.share = self.scratch / "host"
        self.share.mkdir()
        for path in [HERE / "init", *HERE.glob("*.service")] + install * [FILES / "install.tar"]:
            shutil.copy(path, self.share)
        (self.share / "bin").mkdir()
        for path in FILES.glob("bin/*"):
            shutil.copy(path, self.share / "bin")
        (self.share / "setup").write_text(f"{set_options(options)}\n{setup}\n")
        subprocess.run(["qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw",
                        "-b", self.image / "disk", self.scratch / "disk"], check=True)

    def boot(self) -> None:
        """Switches the machine on, with the disk as it was left, and waits for its shell."""
        self.boots += 1
        self.journal_path = self.logs / f"journal-{self.boots}.txt"
        self.journal_path.write_text("")
        self.seen = 0
        self.qemu = subprocess.Popen(self._command(), cwd=self.scratch, stdin=subprocess.DEVNULL)
        self.lines = [Line(self.scratch / "qmp"), Line(self.scratch / "shell")]
        self.monitor, self.shell = self.lines
        self.qmp("qmp_capabilities")
        try:
            self.run("true", timeout=BOOT_TIMEOUT_SECONDS)
        except OSError as error:
            console = (self.logs / f"console-{self.boots}.txt").read_text(errors="replace")
            raise AssertionError(f"no boot: {error}, after:\n{console[-3000:]}") from None

    def _command(self) -> list[str]:
        devices = ["virtio-serial-pci", "virtserialport,chardev=shell,name=shell",
                   "virtserialport,chardev=journal,name=journal", "qemu-xhci,id=usb,p2=8,p3=8",
                   *self.devices]
        return [
            "setpriv", "--pdeathsig", "KILL", "qemu-system-x86_64", "-accel", "tcg", "-M", "q35",
            "-cpu", "Nehalem", *self.processor, "-m", "1G", "-nodefaults", "-no-reboot",
            "-display", "none", "-nic", "none", "-qmp", "unix:qmp,server,nowait",
            "-kernel", str(self.image / "kernel"), "-initrd", str(self.image / "initrd"),
            "-append", "root=/dev/vda rw init=/guest-init console=ttyS0 quiet panic=-1 "
                       "no_timer_check tsc=reliable mitigations=off cryptomgr.notests "
                       f"systemd.default_timeout_start_sec=400 video={self.mode}",
            "-drive", "file=disk,if=virtio",
            "-serial", f"file:{self.logs}/console-{self.boots}.txt",
            "-virtfs", "local,path=host,mount_tag=host,security_model=none",
            "-chardev", "socket,id=shell,path=shell,server=on,wait=off",
            "-chardev", f"file,id=journal,path={self.journal_path}",
            "-audiodev", f"wav,id=capture,path=capture.wav,out.frequency={SAMPLE_RATE}",
            *(word for device in devices for word in ("-device", device)),
        ]

    def cut_power(self) -> None:
        """Stops the machine dead. `boot` starts it again."""
        if self.qemu:
            self.qemu.kill()
            self.qemu.wait()
        for line in self.lines:
            line.close()

    def wait_off(self) -> None:
        """Waits for the machine to power off or to reboot, either of which ends QEMU."""
        assert self.qemu
        self.qemu.wait(TIMEOUT_SECONDS)
        self.cut_power()

    def close(self) -> None:
        self.cut_power()
        shutil.rmtree(self.scratch)

    def run(self, script: str, check: bool = True, timeout: float = TIMEOUT_SECONDS) -> str:
        """Runs a shell script as root and returns all that it printed. A failing command ends it
        and fails the test, unless `check` is off."""
        self.shell.send(f"sh -{'e' * check}c {shlex.quote(script)} </dev/null 2>&1; "
                        "printf '\\n@status %d\\n' $?")
        output = ""
        while not (line := self.shell.receive(timeout)).startswith("@status "):
            output += line
        if check and line != "@status 0\n":
            raise AssertionError(f"{script!r} gave {line[1:]}{output}")
        return output.strip()

    def spawn(self, script: str) -> int:
        """Starts a shell script in the background, and returns its process and group id."""
        return int(self.run(f"setsid sh -c {shlex.quote(script)} >>/run/spawned 2>&1 & echo $!"))

    def restart(self, options: str = "", fresh: bool = False) -> None:
        """Starts the unit anew with these options, and with no stored state if `fresh`."""
        self.run(f"systemctl stop flapcade; {set_options(options)}"
                 + fresh * "; rm -rf /var/lib/flapcade/*")
        self.skip()
        self.run("systemctl start flapcade")

    def pid(self) -> int:
        return int(self.run("systemctl show --value -p MainPID flapcade"))

    def journal(self) -> list[str]:
        """Returns this boot's lines from flapcade and from systemd."""
        return self.journal_path.read_text(errors="replace").split("\n")[:-1]

    def wait(self, pattern: str, timeout: float = TIMEOUT_SECONDS) -> re.Match[str]:
        """Waits for a line of the journal after the one that was last waited for."""
        def search() -> re.Match[str] | None:
            for number, line in enumerate(self.journal()[self.seen:], self.seen + 1):
                if match := re.search(pattern, line):
                    self.seen = number
                    return match
            return None

        try:
            match = wait_until(search, f"/{pattern}/", timeout)
        except AssertionError as error:
            raise AssertionError("\n".join([f"{error} after:", *self.journal()[-25:]])) from None
        assert match
        return match

    def skip(self) -> list[str]:
        """Moves `wait` past all that has been logged so far, and returns the lines passed."""
        start, mark = self.seen, f"mark {time.monotonic_ns()}"
        self.run(f"logger -t flapcade {mark}")
        self.wait(mark)
        return self.journal()[start:self.seen - 1]

    def qmp(self, command: str, **arguments: Any) -> Any:
        self.monitor.send(json.dumps({"execute": command, "arguments": arguments}))
        while "return" not in (reply := json.loads(self.monitor.receive())):
            if "error" in reply:
                raise AssertionError(f"{command}: {reply['error']['desc']}")
        return reply["return"]

    def press(self, *keys: str) -> None:
        """Taps keys together on the USB keyboard, by QEMU's names: "1", "spc", "ctrl", "f2"."""
        self.qmp("send-key", keys=[{"type": "qcode", "data": key} for key in keys])

    def insert_coin(self) -> None:
        """After a stall of the host, a plain tap would arrive as short as contact bounce. QEMU's
        keyboard reports one event at each poll, so repeating the press keeps it down."""
        self.qmp("send-key", keys=4 * [{"type": "qcode", "data": "5"}], **{"hold-time": 25})

    def screendump(self, name: str = "screen", device: str = "screen") -> Image.Image:
        """Returns what the screen shows, and keeps it with the logs."""
        path = self.logs / f"{name}.png"
        self.qmp("screendump", filename=str(path), format="png", device=device)
        with Image.open(path) as picture:
            return picture.convert("RGB")

    def audio(self) -> numpy.ndarray:
        """Returns all that was played in this boot, as rows of left and right from -1 to 1."""
        data = (self.scratch / "capture.wav").read_bytes()[44:]
        return numpy.frombuffer(data[:len(data) // 4 * 4], "<i2").reshape(-1, 2) / 32768


def set_options(options: str) -> str:
    return f"echo {shlex.quote('FLAPCADE_OPTIONS=' + shlex.quote(options))} >/etc/default/flapcade"


class GuestCase(unittest.TestCase):
    """Boots one `guest` for all the tests of a class, which run in the order of their names.
    The attributes below are the arguments of Guest."""

    devices: Sequence[str] = SCREEN + KEYBOARD
    setup = ""
    options = ""
    install = True
    processor: Sequence[str] = REAL_TIME
    mode = MODE
    guest: Guest

    @classmethod
    def setUpClass(cls) -> None:
        cls.guest = Guest(cls.__name__, cls.devices, cls.setup, cls.options, cls.install,
                          cls.processor, cls.mode)
        cls.addClassCleanup(cls.guest.close)
        cls.guest.boot()
