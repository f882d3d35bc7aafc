"""The kernel's virtual display, as a screen of any size that offers 60 Hz and 120. The guest must
have no other card, and no `mode`."""

import struct

from guest import Guest


def load(guest: Guest) -> None:
    # The kernel takes modes from a given EDID only if the driver has none. So a copy of vkms lists
    # its own up to 1x1, not 8192x8192.
    guest.run(r"""
        modprobe -a $(modinfo -F depends vkms | tr , ' ')
        perl -0777 -pe 's/([\xba\xbe])\0\x20\0\0/$1\x01\0\0\0/g == 2 or die' \
            "$(modinfo -n vkms)" >/run/vkms.ko
        systemctl stop flapcade; insmod /run/vkms.ko; udevadm settle""")


def detailed_timing(width: int, height: int, hertz: int) -> bytes:
    h_blank, v_blank = 40, 5
    clock = round((width + h_blank) * (height + v_blank) * hertz / 10_000)
    return struct.pack("<H16B", clock, width & 255, h_blank, width >> 8 << 4, height & 255, v_blank,
                       height >> 8 << 4, 8, 16, 0x22, 0, 0, 0, 0, 0, 0, 0x1e)


def plug(guest: Guest, width: int, height: int) -> None:
    """Stops the unit, and gives the connector the EDID of such a screen."""
    header = bytes.fromhex("00ffffffffffff00") + bytes(10) + bytes([1, 4, 0x80, 0, 0, 120, 2])
    no_standard_modes = bytes(13) + b"\1" * 16
    timings = detailed_timing(width, height, 60) + detailed_timing(width, height, 120)
    block = (header + no_standard_modes + timings).ljust(127, b"\0")
    name = f"edid-{width}x{height}"
    (guest.share / name).write_bytes(block + bytes([-sum(block) % 256]))
    guest.run(f"""
        systemctl stop flapcade; install -D /host/{name} /lib/firmware/{name}
        printf {name} >/sys/module/drm/parameters/edid_firmware""")
