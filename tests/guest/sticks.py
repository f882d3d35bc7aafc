"""USB sticks as image files, which are made and read on the host and plugged in through QEMU."""

import itertools
import os
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from guest import Guest, wait_until

SECTOR = 512
MEGABYTE = 1 << 20
EFI_MEGABYTES = 40
TOOLS = {"PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin", "LC_ALL": "C.UTF-8"}
numbers = itertools.count(1)


def tool(*words: object, text: str = "") -> None:
    subprocess.run([str(word) for word in words], input=text.encode(), env=TOOLS, check=True,
                   stdout=subprocess.DEVNULL)


class Stick:
    """`kind` is vfat, exfat or ext4; only the first can be given `files`. It has one partition, or
    with `as_on_a_mac` a larger, empty EFI partition before that."""

    def __init__(self, folder: Path, kind: str, files: Mapping[str, bytes] | None = None,
                 megabytes: int = 16, label: str = "STICK", as_on_a_mac: bool = False) -> None:
        self.id = f"stick{next(numbers)}"
        self.folder = folder
        self.image = folder / self.id
        self.start = (1 + as_on_a_mac * EFI_MEGABYTES) * MEGABYTE
        self.image.touch()
        os.truncate(self.image, self.start + (megabytes + 1) * MEGABYTE)
        table = (f"label: gpt\nstart=1MiB, size={EFI_MEGABYTES}MiB, type=uefi\n" if as_on_a_mac
                 else "label: dos\n")
        tool("sfdisk", "--quiet", self.image,
             text=f"{table}start={self.start // SECTOR}, size={megabytes}MiB\n")
        if as_on_a_mac:
            self._format("vfat", MEGABYTE, EFI_MEGABYTES, "EFI")
        self._format(kind, self.start, megabytes, label)
        self.add(files or {})

    def _format(self, kind: str, start: int, megabytes: int, label: str) -> None:
        with tempfile.NamedTemporaryFile(dir=self.folder) as volume:
            volume.truncate(megabytes * MEGABYTE)
            tool(f"mkfs.{kind}", "-n" if kind == "vfat" else "-L", label, volume.name,
                 *["-q"] * (kind == "ext4"))
            with self.image.open("r+b") as image:
                image.seek(start)
                image.write(volume.read())

    def add(self, files: Mapping[str, bytes]) -> None:
        root = Path(tempfile.mkdtemp(dir=self.folder))
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
        for entry in root.iterdir():
            tool("mcopy", "-s", "-o", "-i", f"{self.image}@@{self.start}", entry, "::")

    def read(self) -> Path:
        """Returns a copy of all that is on it."""
        root = Path(tempfile.mkdtemp(dir=self.folder))
        tool("tsk_recover", "-a", "-o", self.start // SECTOR, self.image, root)
        return root

    def check(self, kind: str) -> None:
        """Fails if it was not unmounted cleanly."""
        with tempfile.NamedTemporaryFile(dir=self.folder) as volume:
            volume.write(self.image.read_bytes()[self.start:])
            volume.flush()
            tool(f"fsck.{kind}", "-n", volume.name)

    def plug(self, guest: Guest, read_only: bool = False) -> None:
        self.guest = guest
        self.node = f"{self.id}-{next(numbers)}"
        guest.qmp("blockdev-add", driver="raw", **{"node-name": self.node, "read-only": read_only},
                  file={"driver": "file", "filename": str(self.image), "locking": "off"})
        guest.qmp("device_add", driver="usb-storage", id=self.node, drive=self.node, removable=True)

    def throttle(self, bytes_a_second: int) -> None:
        self.guest.qmp("block_set_io_throttle", id=self._statistics()["qdev"], bps=bytes_a_second,
                       bps_rd=0, bps_wr=0, iops=0, iops_rd=0, iops_wr=0)

    def pull(self) -> None:
        self.guest.qmp("device_del", id=self.node)

    def _statistics(self) -> dict:
        return next(each for each in self.guest.qmp("query-blockstats")
                    if each.get("node-name") == self.node)

    def pull_after(self, way: str, count: int) -> None:
        """Pulls it once that many more bytes have been read ("rd") or written ("wr")."""
        def moved() -> int:
            return self._statistics()["stats"][f"{way}_bytes"]
        enough = moved() + count
        wait_until(lambda: moved() >= enough, f"{count} bytes of {way}")
        self.pull()
