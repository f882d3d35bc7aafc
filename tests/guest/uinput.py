"""Virtual input devices in the guest, played by uinput.c with the guest's own timing.

    with Device(guest, "dragonrise") as stick:
        stick.play(tap("BTN_TRIGGER"), 100, hold("ABS_X=0", "ABS_X=127", ms=300))
        stick.pulses("BTN_BASE3", 5)
"""

import itertools
import shlex

from guest import Guest

TOUCH_MAX = 4095
JOYSTICK_BUTTONS = " ".join(f"#{code}" for code in range(288, 300))
ALL_KEYS = " ".join(f"#{code}" for code in range(1, 128)) + " LED_NUML LED_CAPSL LED_SCROLLL"
HAT = "ABS_HAT0X=-1,1,0 ABS_HAT0Y=-1,1,0"
PLANE = f"ABS_X=0,{TOUCH_MAX},0 ABS_Y=0,{TOUCH_MAX},0"
FINGERS = (f"ABS_MT_SLOT=0,9,0 ABS_MT_TRACKING_ID=0,65535,0 ABS_MT_POSITION_X=0,{TOUCH_MAX},0 "
           f"ABS_MT_POSITION_Y=0,{TOUCH_MAX},0")

# The name, the bus and ids, and what it can send.
KINDS = {
    "keyboard": ("Test keyboard", "3:1209:0001", ALL_KEYS),
    "encoder": ("Test encoder", "3:1209:0004",
                f"{ALL_KEYS} {JOYSTICK_BUTTONS} ABS_X=0,255,127 ABS_Y=0,255,127 ABS_Z=0,255,127"),
    "i-pac": ("Ultimarc I-PAC", "3:d209:0420", ALL_KEYS),
    "dragonrise": ("DragonRise Inc.   Generic   USB  Joystick  ", "3:0079:0006",
                   f"{JOYSTICK_BUTTONS} ABS_X=0,255,127 ABS_Y=0,255,127 ABS_Z=0,255,127 {HAT}"),
    "two-axis-dragonrise": ("DragonRise Inc.   Generic   USB  Joystick  ", "3:0079:0006",
                            f"{JOYSTICK_BUTTONS} ABS_X=0,255,127 ABS_Y=0,255,127"),
    "false-joystick": ("Test receiver", "3:1209:0002",
                       f"{JOYSTICK_BUTTONS} ABS_X=0,255,0 ABS_Y=0,255,0"),
    "button": ("button@11", "19:0001:0001", "BTN_0"),
    "coin": ("button@17", "19:0001:0001", "KEY_5"),
    "coin2": ("button@18", "19:0001:0001", "KEY_6"),
    "power": ("shutdown_button@3", "19:0001:0001", "KEY_POWER"),
    "lamps": ("Test lamps", "19:0001:0002", "LED_MAIL LED_MISC LED_CHARGING"),
    "touch": ("Test panel", "3:1209:0003", f"INPUT_PROP_DIRECT BTN_TOUCH {PLANE} {FINGERS}"),
    "single-touch": ("Test resistive panel", "1c:0000:0000", f"BTN_TOUCH {PLANE}"),
    "pen": ("Test panel Pen", "3:0eef:0001", f"INPUT_PROP_DIRECT BTN_TOOL_PEN BTN_TOUCH {PLANE}"),
    "absolute-mouse": ("Test panel Mouse", "3:1209:0003", f"BTN_LEFT BTN_RIGHT {PLANE}"),
}

Step = str | float
numbers = itertools.count(1)


def hold(down: str, up: str, ms: float) -> str:
    return f"{down} . {ms} {up} ."


def tap(key: str, ms: float = 40) -> str:
    return hold(f"{key}=1", f"{key}=0", ms)


def point(x: float, y: float, axes: str = "ABS_") -> str:
    return f"{axes}X={round(x * TOUCH_MAX)} {axes}Y={round(y * TOUCH_MAX)}"


def finger_move(x: float, y: float, slot: int = 0) -> str:
    return f"ABS_MT_SLOT={slot} {point(x, y, 'ABS_MT_POSITION_')} ."


def finger_down(x: float, y: float, slot: int = 0) -> str:
    return f"ABS_MT_SLOT={slot} ABS_MT_TRACKING_ID={slot} BTN_TOUCH=1 {finger_move(x, y, slot)}"


def finger_up(slot: int = 0, last: bool = True) -> str:
    return f"ABS_MT_SLOT={slot} ABS_MT_TRACKING_ID=-1 BTN_TOUCH={int(not last)} ."


def touch(x: float, y: float, ms: float = 40) -> str:
    """A tap on a "touch" device, at fractions of its own axes."""
    return f"{finger_down(x, y)} {ms} {finger_up()}"


class Device:
    """Plugs in one of KINDS. Unless told not to `wait`, it returns once flapcade is reading it,
    and that does not move the guest's place in the journal."""

    def __init__(self, guest: Guest, kind: str, port: str = "", wait: bool = True) -> None:
        self.guest = guest
        self.pending = 0
        number = next(numbers)
        self.pipe = pipe = f"/run/uinput-{number}"
        name, ids, sends = KINDS[kind]
        words = shlex.join([name, ids, port or f"usb-test-{number}/input0", *sends.split()])
        place = guest.seen
        guest.seen = len(guest.journal())
        self.pid, self.node = guest.run(
            f"[ -d /sys/class/misc/uinput ] || modprobe uinput; mkfifo {pipe}.in {pipe}.out; "
            f"setsid uinput {words} <>{pipe}.in 1<>{pipe}.out 2>&1 & echo $!; "
            f"read -r node <{pipe}.out; echo $node; [ -c \"$node\" ]").split()
        if wait:
            guest.wait(rf"\({self.node}\): in use")
        guest.seen = place

    def start(self, *steps: Step, times: int = 1, meanwhile: str = "") -> None:
        """Begins to play steps, after any still playing. A number waits that many milliseconds.
        `meanwhile` is a script that begins with them."""
        line = " ".join(map(str, (times, *steps)))
        self.guest.run(f"echo {shlex.quote(line)} >{self.pipe}.in; {meanwhile}")
        self.pending += 1

    def finish(self) -> int:
        """Waits for all that was started, and returns how many times steps were played."""
        replies = self.guest.run(f"read -r reply <{self.pipe}.out; echo $reply; " * self.pending)
        self.pending = 0
        return sum(int(reply.removeprefix("sent ")) for reply in replies.splitlines())

    def play(self, *steps: Step, times: int = 1) -> int:
        self.start(*steps, times=times)
        return self.finish()

    def start_pulses(self, key: str, count: int, ms: float = 20, gap_ms: float = 30) -> None:
        self.start(tap(key, ms), gap_ms, times=count)

    def pulses(self, key: str, count: int, ms: float = 20, gap_ms: float = 30) -> int:
        self.start_pulses(key, count, ms, gap_ms)
        return self.finish()

    def unplug(self) -> None:
        self.guest.run(f"kill {self.pid}; while [ -e {self.node} ]; do sleep 0.05; done")

    def __enter__(self) -> "Device":
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()
