"""An SVG is drawn by another program, which has to run inside the unit's sandbox."""

import re
import shutil
import subprocess
import unittest

from guest import LONG, GuestCase, wait_until

BRAND_RED = 0xe2, 0x00, 0x1a
LOGO = ('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 12">'
        '<rect width="30" height="12" rx="2" fill="#e2001a"/><text y="9">A</text></svg>')


@unittest.skipUnless(LONG, "long")
class Svg(GuestCase):
    setup = f"mkdir -p /srv/brand/flap/art; echo '{LOGO}' >/srv/brand/flap/art/logo.svg"
    options = "--game flap --set theme.dir=/srv/brand"

    def install_converter(self):
        """The guest has no network, but is the same release as this machine."""
        program = shutil.which("rsvg-convert")
        libraries = re.findall(r"=> (\S+)", subprocess.check_output(["ldd", program], text=True))
        (self.guest.share / "lib").mkdir()
        for library in libraries:
            shutil.copy(library, self.guest.share / "lib")
        shutil.copy(program, self.guest.share)
        self.guest.run("cp -n /host/lib/* /lib/x86_64-linux-gnu; cp /host/rsvg-convert /usr/bin")

    def red_share(self):
        pixels = list(self.guest.screendump().getdata())
        return pixels.count(BRAND_RED) / len(pixels)

    def test_the_logo_is_drawn_once_the_package_that_is_named_is_there(self):
        self.guest.wait("logo.svg: an SVG needs rsvg-convert; install the package librsvg2-bin")
        self.assertEqual(self.red_share(), 0)
        self.install_converter()
        self.guest.restart(self.options)
        wait_until(lambda: self.red_share() > 0.05, "the logo")
