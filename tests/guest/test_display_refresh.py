"""A screen that offers 120 Hz as well as 60, with no mode given to the kernel. Time is counted in
instructions, so a frame's cost does not depend on the host."""

import unittest

import vkms
from frames import measure
from guest import COUNTED_TIME, LONG, GuestCase, wait_until


@unittest.skipUnless(LONG, "long")
class HighRefresh(GuestCase):
    processor = COUNTED_TIME
    devices = ()
    mode = ""

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        vkms.load(cls.guest)

    def start_on(self, width: int, height: int) -> None:
        vkms.plug(self.guest, width, height)
        self.guest.restart("--game flap")

    def next_mode(self) -> str:
        return self.guest.wait(r"event=display mode=(\S+)")[1]

    def test_cheap_frames_get_120_flips_and_60_ticks_a_second(self) -> None:
        self.start_on(160, 120)
        self.assertEqual(self.next_mode(), "160x120@120")

        def is_full_speed() -> bool:
            """The first frames prepare all their art, and are slow."""
            figures = measure(self.guest, 2)
            self.assertLess(figures["tick_rate"], 61.5, figures)
            return figures["tick_rate"] > 59 and 118 < figures["flip_rate"] < 122

        wait_until(is_full_speed, "120 flips a second")

    def test_dear_frames_go_back_to_60_hertz_at_the_same_size(self) -> None:
        self.start_on(2560, 1600)
        self.assertEqual([self.next_mode(), self.next_mode()], ["2560x1600@120", "2560x1600@60"])
