"""What the kernel, udev, libinput and our controls make of each kind of device, by input-log."""

from guest import GuestCase
from uinput import Device, finger_down, finger_move, finger_up, point, tap, touch

MATRIX_RULE = 'ATTRS{phys}=="turned/*", ENV{LIBINPUT_CALIBRATION_MATRIX}="0 1 0 -1 0 1"'


class Devices(GuestCase):
    """The picture is turned by 90 degrees, so a touch at (x, y) lands at (y, 1 - x)."""

    devices = ("usb-tablet",)
    setup = (f"echo '{MATRIX_RULE}' >/etc/udev/rules.d/90-matrix.rules; "
             "systemctl --quiet --root=/ disable flapcade.service")

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.guest.run("systemd-run -p SyslogIdentifier=flapcade "
                      "$(command -v input-log) /usr/share/flapcade 1")
        cls.guest.wait("QEMU USB Tablet .*in use")

    def setUp(self) -> None:
        self.guest.skip()

    def expect(self, *lines: str) -> None:
        """These, and nothing else, are the next things to happen in the input frames."""
        for line in lines:
            self.assertEqual(self.guest.wait("frame: (.*)")[1], line)

    def test_fingers_are_followed_and_unplugging_lifts_them(self) -> None:
        with Device(self.guest, "touch") as touchscreen:
            touchscreen.play(finger_down(.1, .2), finger_down(.7, .6, slot=1), finger_move(.3, .4))
            self.expect("finger down", "finger down")
            touchscreen.play(finger_up(last=False))
            self.expect("finger up 0.40 0.70")
        self.expect("finger up 0.60 0.30")

    def test_a_single_touch_screen(self) -> None:
        with Device(self.guest, "single-touch") as touchscreen:
            touchscreen.play(point(.25, .5), tap("BTN_TOUCH", ms=0))
            self.expect("finger down", "finger up 0.50 0.75")

    def test_a_pens_tip_is_a_finger_and_its_hovering_is_nothing(self) -> None:
        with Device(self.guest, "pen") as touchscreen:
            touchscreen.play("BTN_TOOL_PEN=1", point(.9, .9), ". BTN_TOUCH=1", point(.25, .5), ".",
                             "BTN_TOUCH=0 .", point(.1, .1), "BTN_TOOL_PEN=0 .")
            self.expect("finger down", "finger up 0.50 0.75")

    def test_an_absolute_mouse(self) -> None:
        move = [{"type": "abs", "data": {"axis": axis, "value": value}}
                for axis, value in (("x", 8192), ("y", 3277))]
        self.guest.qmp("input-send-event", events=move)
        for down, line in ((True, "finger down"), (False, "finger up 0.10 0.75")):
            self.guest.qmp("input-send-event",
                           events=[{"type": "btn", "data": {"button": "left", "down": down}}])
            self.expect(line)

    def test_a_udev_matrix_does_not_turn_touch_twice(self) -> None:
        with Device(self.guest, "touch", port="turned/input0") as touchscreen:
            self.assertIn("MATRIX", self.guest.run(f"udevadm info {touchscreen.node}"))
            touchscreen.play(touch(.1, .2))
            self.expect("finger down", "finger up 0.20 0.90")

    def test_a_touchscreen_with_two_nodes_works_by_either(self) -> None:
        with Device(self.guest, "touch", port="usb-9/input0") as fingers, \
                Device(self.guest, "absolute-mouse", port="usb-9/input1") as mouse:
            mouse.play(point(.5, .2), tap("BTN_LEFT"), 100)
            self.expect("finger down", "finger up 0.20 0.50")
            fingers.play(touch(.1, .2))
            self.expect("finger down", "finger up 0.20 0.90")

    def test_twin_boards_sit_by_port_and_unplugging_lets_go(self) -> None:
        with Device(self.guest, "false-joystick", port="usb-1/input0") as false, \
                Device(self.guest, "dragonrise", port="usb-3/input0") as right:
            with Device(self.guest, "dragonrise", port="usb-2/input0") as left:
                false.play("ABS_X=1 .")
                right.play(tap("BTN_TRIGGER", ms=0))
                self.expect("p2.a down", "p2.a up")
                left.play("ABS_HAT0X=-1 .")
                self.expect("p1.left down")
            self.expect("p1.left up")
            right.play("ABS_Y=255 .")
            self.expect("p2.down down")
        self.expect("p2.down up")

    def test_a_button_that_udev_gives_no_class(self) -> None:
        with Device(self.guest, "button") as button:
            button.play(tap("BTN_0"))
            self.expect("p1.a down", "p1.a up")

    def test_a_key_let_go_during_an_overflow_is_not_left_held(self) -> None:
        with Device(self.guest, "keyboard") as keyboard:
            keyboard.play("KEY_LEFT=1 .")
            self.expect("p1.left down")
            self.guest.run("kill -STOP $(pidof input-log)")
            keyboard.play("KEY_LEFT=0 .", *100 * [tap("KEY_B", ms=0)])
            self.guest.run("kill -CONT $(pidof input-log)")
            self.expect("p1.left up")
