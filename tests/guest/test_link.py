"""The installed link: its units, its user, Avahi and Mosquitto. The guest has no network card. A
second machine is a network namespace at the far end of a veth pair, with an Avahi of its own."""

import re
import shutil
import subprocess
import unittest

from guest import HERE, KEYBOARD, LONG, SCREEN, GuestCase, wait_until
from menu import TABLET, ByTouch

NETWORK = """
ip netns add far
ip link add near type veth peer far netns far
ip address add 169.254.7.7/16 dev near scope link
ip address add 10.21.0.1/24 dev near; ip link set near up
ip -n far address add 169.254.7.8/16 dev far scope link
ip -n far address add 10.21.0.2/24 dev far; ip -n far link set far up; ip -n far link set lo up
"""
FAR_MACHINE = """
mount -t tmpfs run /run; mkdir /run/dbus; hostname far
dbus-daemon --system --nopidfile
avahi-daemon --no-chroot &
exec flapcade-link --state /var/far
"""
FETCH_PAGE = r"""
ip netns exec far bash -c 'exec <>/dev/tcp/10.21.0.1/8080
    printf "GET / HTTP/1.0\r\n\r\n" >&0; head -1'
"""

# The images' network, and a second simulated radio as the access point. That one is put in a
# namespace with an iwd of its own, so that the cabinet's has only the first.
WIFI = """
dpkg --force-depends --install /host/iw*.deb /host/lib*.deb
systemctl disable --now iwd
cp -r /host/image/. /etc/systemd; systemctl daemon-reload; systemctl start flapcade-wifi.socket
modprobe mac80211_hwsim radios=2
ip netns add venue; iw phy phy1 set netns name venue
"""
ACCESS_POINT = r"""
mount -t tmpfs run /run; mount -t tmpfs state /var/lib; mkdir -p /run/dbus /run/etc /var/lib/iwd/ap
printf '[General]\nEnableNetworkConfiguration=true\n' >/run/etc/main.conf
printf '[Security]\nPassphrase=open\\ssesame\n[IPv4]\nAddress=10.22.0.1\n' \
    >/var/lib/iwd/ap/Venue.5.ap
dbus-daemon --system --nopidfile
CONFIGURATION_DIRECTORY=/run/etc /usr/libexec/iwd &
while true; do
    device=$(busctl tree --list net.connman.iwd | grep -E 'iwd/[0-9]+/[0-9]+$') &&
        busctl set-property net.connman.iwd "$device" net.connman.iwd.Device Mode s ap &&
        busctl call net.connman.iwd "$device" net.connman.iwd.AccessPoint StartProfile s Venue.5 &&
        break
    sleep 1
done
wait
"""


class Link(GuestCase):
    devices = SCREEN + KEYBOARD + TABLET
    options = "--set cabinet.name=near --set cabinet.ask_for_pin=off --game flap"

    def listeners(self) -> set[str]:
        return set(re.findall(r'users:\(\("([^"]+)', self.guest.run("ss -Htulnp")))

    def await_status(self, pattern: str, options: str = "") -> None:
        wait_until(lambda: re.search(pattern, self.guest.run(f"flapcade link status {options}")),
                   f"the link's status to have /{pattern}/")

    def test_1_the_hub_is_found_by_its_key_and_listens_only_while_on(self) -> None:
        guest = self.guest
        guest.run("systemctl is-system-running --wait", check=False)
        guest.run(NETWORK)
        self.assertEqual(self.listeners(), set())
        self.assertNotRegex(guest.run("ps -eo comm"), "flapcade-link|mosquitto|avahi")

        # As the menu and an import do it: the file alone, written by the cabinet's user.
        key = re.findall(r"key is (\S+)", guest.run(
            "runuser -u flapcade -- flapcade link host --state /var/lib/flapcade", check=False))[0]
        self.await_status(r"state +linked\naddress +10.21.0.1\n[^$]*\nnear +attract")
        self.assertEqual(self.listeners(), {"mosquitto", "avahi-daemon", "flapcade-link-h"})
        self.assertEqual(guest.run("ps -o user:20= -C mosquitto,flapcade-link-h").split(),
                         2 * ["flapcade-link"])
        self.assertIn("Permission denied",
                      guest.run("runuser -u flapcade-link ls /var/lib/flapcade", check=False))

        guest.run(f"flapcade link join {key} --state /var/far")
        (guest.share / "far").write_text(FAR_MACHINE)
        far = guest.spawn("ip netns exec far unshare --mount --uts sh -e /host/far")
        self.await_status(r"linked\naddress +\S+\npage +http://10.21.0.1:8080/",
                          "--state /var/far")
        self.assertIn("200 OK", guest.run(FETCH_PAGE))

        guest.run("systemctl stop flapcade")
        self.await_status(r"near +down")
        guest.run(f"kill -TERM -{far}; flapcade link off")
        wait_until(lambda: not self.listeners(), "all to stop listening")

        # Nor does a file that is there start anything, if it says that the link is off.
        guest.run("echo 'role = off' >/var/lib/flapcade/link.conf; "
                  "systemctl start flapcade-link-switch; sleep 3")
        self.assertEqual(self.listeners(), set())

        # An operator's own Avahi and Mosquitto run beside the link, and stay when it goes.
        guest.run("systemctl start avahi-daemon mosquitto; flapcade link host; "
                  "flapcade link off; systemctl is-active avahi-daemon mosquitto")
        self.assertEqual(self.listeners(), {"mosquitto", "avahi-daemon"})

    def download(self, *packages: str) -> None:
        subprocess.run(["apt-get", "-qq", "download", *packages], cwd=self.guest.share, check=True,
                       stderr=subprocess.DEVNULL)

    @unittest.skipUnless(LONG, "it downloads packages")
    def test_2_installing_mosquitto_and_avahi_for_the_link_starts_neither(self) -> None:
        self.download("mosquitto", "avahi-daemon")
        self.guest.run("dpkg --purge mosquitto avahi-daemon; "
                       "dpkg --install /host/mosquitto_*.deb /host/avahi-daemon_*.deb", timeout=400)
        self.assertEqual(self.listeners(), set())
        self.assertEqual(self.guest.run("systemctl is-enabled mosquitto avahi-daemon",
                                        check=False).split(), 2 * ["disabled"])

    @unittest.skipUnless(LONG, "it downloads packages")
    def test_3_the_menu_joins_wifi(self) -> None:
        guest, menu = self.guest, ByTouch(self.guest)
        self.download("iwd", "libell0", "iw", "libnl-3-200", "libnl-genl-3-200")
        for name in "network/50-flapcade.network", "system/flapcade-network.target", \
                "system/iwd.service.d/image.conf":
            copy = guest.share / "image" / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(HERE.parents[1] / "image/root/etc/systemd" / name, copy)
        guest.run(WIFI, timeout=400)
        (guest.share / "venue").write_text(ACCESS_POINT)
        guest.spawn("ip netns exec venue sh /host/venue")
        log = guest.logs / "venue.txt"
        self.addCleanup(lambda: log.write_text(guest.run("cat /run/spawned")))
        wait_until(lambda: "10.22.0.1" in guest.run("ip -n venue address"), "the access point")

        guest.restart(self.options)
        guest.wait("Tablet.*in use")
        guest.press("f2")
        menu.choose("Machine", "Link", "Wi-Fi")
        for password, saved in ("open sesam", ""), ("open sesame", "=56656e75652e35.psk"):
            wait_until(lambda: "Venue.5" in menu.labels(), "the network to be listed")
            menu.choose("Venue.5")
            menu.type(password)
            guest.skip()
            menu.choose("[done]")
            guest.wait("flapcade-wifi@.*Deactivated")
            guest.screendump(f"wifi-{len(password)}")
            self.assertEqual(guest.run("ls /var/lib/iwd | grep psk", check=False), saved)

        menu.choose("[back]", "Make this the hub")
        wait_until(lambda: "10.22.0." in guest.run("ip address"), "an address by DHCP")
        self.await_status("linked")
        guest.screendump("hub")

        guest.run(r"mkdir /run/stick; printf '[wifi]\nnetwork = Hall\npassword = a#b c;d-e\n' "
                  ">/run/stick/flapcade.conf; runuser -u flapcade -- flapcade import /run/stick "
                  "--yes --state /var/lib/flapcade")
        self.assertIn(r"Passphrase=a#b\sc;d-e", guest.run("cat /var/lib/iwd/Hall.psk"))
