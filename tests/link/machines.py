"""Machines on loopback: each has a state folder, a real cabinet and a real flapcade-link.

Every wait is for something to happen, with a timeout that only a failure reaches.
"""

import csv
import hashlib
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
from pathlib import Path

BUILD = Path(os.environ.get("BUILD", Path(__file__).resolve().parents[2] / "build")).resolve()
ENVIRONMENT = {**os.environ, "FLAPCADE_SHARE": str(BUILD / "share"), "TZ": "UTC"}
# Less than the minute after which all is published again, which would hide a lost message.
TIMEOUT_SECONDS = 45
LOOPBACK = "127.0.0.1"

# Below the range that the kernel gives to outgoing connections, which could take a port while its
# server restarts.
PORTS = itertools.count(20000 + os.getpid() % 100 * 100)


def free_port():
    for port in itertools.islice(PORTS, 1000):
        with socket.socket() as probe:
            try:
                probe.bind((LOOPBACK, port))
                return port
            except OSError:
                continue
    raise AssertionError("no port is free")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def wait_for(get, wanted=True, timeout=TIMEOUT_SECONDS):
    deadline = time.monotonic() + timeout
    while (got := get()) != wanted:
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {timeout} s for\n{wanted}\nbut still have\n{got}")
        time.sleep(0.1)


def rows(text):
    return list(csv.DictReader(text.splitlines()))


def signature(key, topic, payload):
    """As docs/link.md gives it."""
    return hashlib.blake2b(topic.encode() + b"\0" + payload, key=key.encode(),
                           digest_size=32).hexdigest()


def spawn(*command, **options):
    options.setdefault("env", ENVIRONMENT)
    return subprocess.Popen([str(word) for word in command], **options)


def stop(process, how=signal.SIGKILL):
    if process:
        process.send_signal(how)
        process.wait(TIMEOUT_SECONDS)
        for pipe in process.stdin, process.stdout:
            if pipe:
                pipe.close()


class Machine:
    def __init__(self, site, name, *settings):
        self.name = name
        self.state = site.folder / name
        self.state.mkdir()
        self.settings = [f"cabinet.name={name}", *settings]
        self.log = (site.folder / f"{name}.log").open("a")
        self.cabinet = self.link = None
        site.closers += [self.log.close, self.stop_link, self.kill_cabinet]

    def options(self):
        return ["--state", self.state, "--config", "/dev/null",
                *(word for setting in self.settings for word in ("--set", setting))]

    def run(self, *words, status=0):
        done = subprocess.run([BUILD / "flapcade", *map(str, words), *self.options()], text=True,
                              capture_output=True, env=ENVIRONMENT, timeout=TIMEOUT_SECONDS)
        assert done.returncode == status, f"{words}: {done.returncode}: {done.stderr}"
        return done.stderr if status else done.stdout

    def start_link(self, **environment):
        self.link = spawn(BUILD / "flapcade-link", "--state", self.state, stderr=self.log,
                          env={**ENVIRONMENT, **environment})

    def stop_link(self, how=signal.SIGKILL):
        stop(self.link, how)
        self.link = None

    def broker_pid(self):
        children = Path(f"/proc/{self.link.pid}/task/{self.link.pid}/children")
        wait_for(lambda: bool(children.read_text()))
        return int(children.read_text())

    def start_cabinet(self):
        self.cabinet = spawn(BUILD / "link/cabinet", "--game", "flap", *self.options(), text=True,
                             stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.log)
        self.answer()

    def kill_cabinet(self):
        stop(self.cabinet)
        self.cabinet = None

    def stop_cabinet(self):
        self.cabinet.stdin.close()
        assert self.cabinet.wait(TIMEOUT_SECONDS) == 0
        self.kill_cabinet()

    def answer(self):
        text = ""
        while (line := self.cabinet.stdout.readline()) != "\n":
            assert line, f"the cabinet {self.name} has stopped"
            text += line
        return text

    def ask(self, line):
        print(line, file=self.cabinet.stdin, flush=True)
        return self.answer()

    def figure(self, name, command="state"):
        return dict(pair.split("=") for pair in self.ask(command).split())[name]

    def await_link(self, state="up"):
        wait_for(lambda: self.figure("link"), state)

    def shown(self, span="scores"):
        return [(row["game"], int(row["score"]), row["name"], row["cabinet"])
                for row in rows(self.ask(span))]

    def stored(self, *span):
        return [(row["game"], int(row["score"]), row["name"], self.name)
                for row in rows(self.run("scores", *span, "--csv"))]

    def cabinets(self):
        return {row["cabinet"]: row for row in rows(self.run("link", "status", "--csv"))}


def top_tens(scores):
    ranked = sorted(scores, key=lambda score: (score[0], -score[1]))
    return [score for _, table in itertools.groupby(ranked, lambda score: score[0])
            for score in list(table)[:10]]


class Cable:
    """Carries TCP to a port. While it is cut, bytes vanish and nobody is told."""

    def __init__(self, site, to):
        self.to = to
        self.port = free_port()
        self.cut = False
        self.carried = b""
        self.listener = socket.create_server((LOOPBACK, self.port))
        site.closers.append(lambda: self.listener.shutdown(socket.SHUT_RDWR))
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with self.listener:
            while True:
                try:
                    near, _ = self.listener.accept()
                except OSError:
                    return
                threading.Thread(target=self.connect, args=(near,), daemon=True).start()

    def connect(self, near):
        with near, socket.socket() as far:
            if not self.cut and far.connect_ex((LOOPBACK, self.to)) == 0:
                back = threading.Thread(target=self.carry, args=(far, near), daemon=True)
                back.start()
                self.carry(near, far)
                back.join()

    def carry(self, source, sink):
        try:
            while data := source.recv(65536):
                if not self.cut:
                    self.carried += data
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)
        except OSError:
            pass


class Site:
    """A hub, and the machines that join it."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="link-"))
        self.closers = []
        self.port, self.page_port = free_port(), free_port()
        self.machines = []
        self.points = itertools.count(1)

    def close(self):
        for close in reversed(self.closers):
            close()
        shutil.rmtree(self.folder)

    def logs(self):
        return "".join(f"--- {log.name}\n{log.read_text()[-1500:]}"
                       for log in sorted(self.folder.glob("*.log")))

    def host(self, *words, **environment):
        hub = self.hub = Machine(self, "hub")
        hub.run("link", "host", *words)
        self.key = hub.run("link", "key").strip()
        with (hub.state / "link.conf").open("r+") as file:
            kept = [line for line in file if not line.startswith(("listen", "port", "page_port"))]
            file.seek(0)
            file.writelines([*kept, f"listen = {LOOPBACK}\nport = {self.port}\n"
                                    f"page_port = {self.page_port}\n"])
            file.truncate()
        hub.start_link(**environment)
        hub.start_cabinet()
        hub.await_link()
        self.machines.append(hub)
        return hub

    def join(self, name, *settings, address=None):
        machine = Machine(self, name, *settings)
        machine.run("link", "join", self.key, address or f"{LOOPBACK}:{self.port}")
        machine.start_link()
        machine.start_cabinet()
        machine.await_link()
        self.machines.append(machine)
        return machine

    def play(self, machine, game="flap", name="ABC"):
        """No two plays have the same points, and they do not come in order."""
        points = next(self.points) * 389 % 1009
        machine.ask(f"play {game} {points} {name}")
        return game, points, name, machine.name

    def await_tables(self, wanted=None, span="scores"):
        """By default, waits until each running cabinet shows a merge of all the stores."""
        if wanted is None:
            wanted = [score for machine in self.machines for score in machine.stored()]
            assert wanted
        for machine in self.machines:
            if machine.cabinet:
                wait_for(lambda: machine.shown(span), top_tens(wanted))

    def mqtt_options(self, identity):
        secret = signature(self.key, "", identity.encode())
        return ["-h", LOOPBACK, "-p", self.port, "-V", 5, "--psk", secret,
                "--psk-identity", identity]

    def publish(self, topic, payload, key=None, broker=None):
        """Publishes as a cabinet would, and returns once the broker has had it."""
        path = self.folder / "payload"
        path.write_bytes(payload)
        spawn("mosquitto_pub", *(broker or self.mqtt_options("cabinet")), "-q", 1,
              "-t", f"flapcade/{topic}", "-f", path, "-D", "publish", "user-property", "signature",
              signature(key or self.key, topic, payload),
              stderr=subprocess.DEVNULL).wait(TIMEOUT_SECONDS)

    def watch(self, broker=None):
        """Returns a file that gets a line for each message, as any MQTT tool would see it."""
        path = self.folder / "watched"
        with path.open("w") as file:
            process = spawn("mosquitto_sub", *(broker or self.mqtt_options("watch")), "-v",
                            "-t", "#", stdout=file)
        self.closers.append(lambda: stop(process))
        wait_for(lambda: "hub/online" in path.read_text())
        return path
