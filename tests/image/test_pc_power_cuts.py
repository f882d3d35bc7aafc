"""Records every write of a first boot, and holds the card to each state that a cut could leave."""

import shutil
import struct
import subprocess

from machines import BOOT_PARTITION_OFFSET, HeadlessPC, ImageCase

SECTOR = 512
FLUSH, DISCARD = 1, 4


def read_log(path):
    """Yields the offset and data of each write in QEMU's log, and None for each flush."""
    with path.open("rb") as log:
        count = struct.unpack("<QQQ", log.read(SECTOR)[:24])[2]
        for _ in range(count):
            sector, sectors, flags = struct.unpack("<QQQ", log.read(SECTOR)[:24])
            size = sectors * SECTOR
            if flags & FLUSH:
                yield None
            else:
                yield sector * SECTOR, bytes(size) if flags & DISCARD else log.read(size)


class FirstBoot(ImageCase):
    kind = HeadlessPC

    def ids(self):
        return self.machine.run("cat /etc/machine-id; blkid -p -o value -s PTUUID /dev/sda; "
                                "blkid -p -o value -s UUID /dev/sda3").split()

    def check_state(self, card):
        """Checks a copy of the state partition as a boot does, and then thoroughly."""
        start, size = self.machine.partition(3, card)
        copy = self.machine.scratch / "copy"
        subprocess.run(["qemu-img", "convert", "--image-opts", "-O", "raw",
                        f"driver=raw,offset={start},size={size},file.filename={card}", copy],
                       check=True)
        for options in ("-y", "-fn"):
            check = subprocess.run(["/usr/sbin/e2fsck", options, copy], capture_output=True,
                                   text=True)
            self.assertEqual(check.returncode, 0, check.stdout + check.stderr)

    def test_a_cut_after_any_write_leaves_a_card_that_boots(self):
        machine = self.machine
        replay = machine.scratch / "replay"
        subprocess.run(["cp", "--sparse=always", machine.card, replay], check=True)
        (machine.scratch / "log").touch()
        machine.drive = "driver=blklogwrites,file.filename=card,log.filename=log"
        machine.boot()
        machine.finish_booting()
        first_ids = self.ids()
        machine.run("sync")
        machine.cut_power()

        state, new_size = machine.partition(3, replay)
        half_grown = machine.scratch / "half-grown"
        writes = [write for write in read_log(machine.scratch / "log") if write]
        with replay.open("r+b", buffering=0) as card:
            for offset, data in writes:
                self.assertTrue(offset >= state or offset + len(data) <= BOOT_PARTITION_OFFSET)
                card.seek(offset)
                if card.read(len(data)) == data:
                    continue
                card.seek(offset)
                card.write(data)
                self.check_state(replay)
                if machine.partition(3, replay)[1] > new_size and not half_grown.exists():
                    subprocess.run(["cp", "--sparse=always", replay, half_grown], check=True)
        print(f"({len(writes)} writes) ", end="", flush=True)

        shutil.move(half_grown, machine.card)
        machine.drive = HeadlessPC.drive
        machine.boot()
        machine.finish_booting()
        machine.wait("event=disk condition=well")
        machine.wait("The filesystem on /dev/sda3 is now")
        for first, second in zip(first_ids, self.ids(), strict=True):
            self.assertNotEqual(first, second)
