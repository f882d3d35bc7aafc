"""Each test gets a new Site. The longest come first."""

import getpass
import glob
import json
import os
import random
import shutil
import signal
import subprocess
import time
import urllib.request

from machines import (BUILD, LOOPBACK, Cable, Machine, free_port, is_listening, rows, spawn, stop,
                      top_tens, wait_for)

YEAR = 365 * 86400
OTHER_KEY = "AAAA-BBBB-CCCC-DDDD"
LONG = bool(os.environ.get("LONG"))


def test_a_cut_network_loses_nothing_and_the_will_tells_of_it(site):
    hub = site.host()
    cable = Cable(site, site.port)
    far = site.join("far", address=f"{LOOPBACK}:{cable.port}")
    watched = site.watch()
    both = [site.play(hub), site.play(far, name="SECRETNAME")]
    site.await_tables()
    assert cable.carried and b"SECRETNAME" not in cable.carried
    assert b"flapcade/" not in cable.carried

    cable.cut = True
    alone = site.play(far)
    site.play(hub)
    wait_for(far.shown, top_tens([*both, alone]))
    node = (far.state / "link/node").read_text()
    wait_for(lambda: f'cabinets/{node}/online {{"online":false}}' in watched.read_text())
    wait_for(lambda: hub.cabinets()["far"]["state"], "down")
    cable.cut = False
    site.await_tables()
    wait_for(lambda: hub.cabinets()["far"]["state"], "attract")


def test_killing_any_part_in_any_order_loses_nothing(site):
    hub = site.host()
    others = [site.join("left"), site.join("right")]
    rng = random.Random(21)

    def kill_broker():
        os.kill(hub.broker_pid(), signal.SIGKILL)

    def kill_link(machine):
        machine.stop_link()
        site.play(machine)
        machine.start_link()

    def kill_cabinet(machine):
        machine.kill_cabinet()
        machine.start_cabinet()

    troubles = [kill_broker, lambda: kill_link(hub), lambda: kill_link(rng.choice(others)),
                lambda: kill_cabinet(rng.choice(site.machines))]
    for _ in range(30 if LONG else 3):
        for trouble in rng.sample(troubles, len(troubles)):
            trouble()
            for _ in range(4):
                site.play(rng.choice(site.machines), rng.choice(["flap", "hop"]))
        site.await_tables()


def test_a_cabinet_that_is_away_outlasts_the_hub_and_the_broker(site):
    hub = site.host()
    away = site.join("away")
    scores = [site.play(hub), site.play(away)]
    site.await_tables()
    away.kill_cabinet()
    away.stop_link()
    wait_for(lambda: hub.cabinets()["away"]["state"], "down")
    hub.stop_link()
    hub.await_link("starting")
    hub.start_link()
    site.join("new")
    site.await_tables()
    site.await_tables(scores, "today")

    # A day later its scores are no longer today's.
    hub.stop_link()
    hub.start_link(**with_clock("+1d"))
    site.await_tables(scores[:1], "today")
    site.await_tables()

    assert "no cabinet that is down" in hub.run("link", "forget", "new", status=1)
    hub.run("link", "forget", "away")
    site.await_tables(scores[:1])
    away.start_link()
    away.start_cabinet()
    site.await_tables()


def test_a_restored_backup_and_a_copied_card_double_nothing(site):
    hub = site.host()
    bar = site.join("bar")
    kept = [site.play(hub), site.play(bar), site.play(bar)]
    site.await_tables()
    bar.stop_cabinet()
    backup = site.folder / "backup"
    shutil.copytree(bar.state, backup, ignore=shutil.ignore_patterns("link.socket"))
    bar.start_cabinet()
    for _ in range(3):
        site.play(bar, "hop")
    site.await_tables()

    bar.kill_cabinet()
    bar.stop_link()
    shutil.rmtree(bar.state)
    shutil.copytree(backup, bar.state)
    bar.start_link()
    bar.start_cabinet()
    site.await_tables(kept)
    # This play has the number of one that the backup lacked.
    kept.append(site.play(bar))
    site.await_tables()

    twin = Machine(site, "twin")
    shutil.copytree(backup, twin.state, dirs_exist_ok=True)
    twin.start_link()
    twin.start_cabinet()
    site.machines.append(twin)
    kept.append(site.play(twin))
    wait_for(lambda: [cabinet["state"] for cabinet in hub.cabinets().values()], 3 * ["attract"])
    for machine in site.machines:
        wait_for(lambda: [score[:3] for score in machine.shown()],
                 [score[:3] for score in top_tens(kept)])


def with_clock(offset):
    return {"LD_PRELOAD": glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")[0],
            "FAKETIME": offset, "FAKETIME_DONT_FAKE_MONOTONIC": "1"}


def test_an_event_begins_everywhere_whatever_the_clocks_say(site):
    hub = site.host(**with_clock("+400d"))
    fast, unset, late = site.join("fast"), site.join("unset"), site.join("late")
    fast.ask(f"clock {3 * YEAR}")
    unset.ask(f"clock {-40 * YEAR}")
    late.ask(f"clock {YEAR}")
    before = [site.play(machine) for machine in 3 * site.machines]
    site.await_tables()
    site.await_tables(before, "today")

    # One cabinet hears of the event only after it has been played on.
    late.stop_link()
    time.sleep(2.5)
    hub.run("link", "new-event")
    for machine in hub, fast, unset:
        wait_for(machine.shown, [])
    time.sleep(2.5)
    during = [site.play(machine) for machine in site.machines]
    late.start_link()
    site.await_tables(during)
    site.await_tables(during, "today")

    fast.ask(f"clock {-YEAR}")
    fast.kill_cabinet()
    fast.start_cabinet()
    during.append(site.play(fast))
    site.await_tables(during)
    assert len(fast.stored()) == 5


def test_an_event_keeps_its_age_when_a_hub_boots_behind_and_sets_its_clock(site):
    hub = site.host()
    late = site.join("late")
    late.stop_link()
    hub.run("link", "new-event")
    time.sleep(2.5)
    during = [site.play(late)]
    time.sleep(2.5)

    clock = site.folder / "clock"
    clock.write_text("-1d")
    environment = {**with_clock(""), "FAKETIME_TIMESTAMP_FILE": clock, "FAKETIME_NO_CACHE": "1"}
    del environment["FAKETIME"]
    hub.stop_link()
    hub.await_link("starting")
    hub.start_link(**environment)
    hub.await_link()
    event = hub.state / "link/event.json"
    saved = event.stat().st_mtime_ns
    (site.folder / "set").write_text("+0")
    (site.folder / "set").replace(clock)
    wait_for(lambda: event.stat().st_mtime_ns != saved)
    late.start_link()
    site.await_tables(during)


def test_twins_with_one_name_each_know_their_own_play(site):
    site.host()
    bar = site.join("bar")
    bar.stop_cabinet()
    twin = Machine(site, "twin", "cabinet.name=bar")
    shutil.copytree(bar.state, twin.state, dirs_exist_ok=True,
                    ignore=shutil.ignore_patterns("link.socket"))
    twin.start_link()
    for machine, points in (bar, 20), (twin, 10):
        machine.start_cabinet()
        machine.ask(f"play flap {points} ABC")
    for machine, place in (bar, "1"), (twin, "2"):
        wait_for(lambda: [score[1] for score in machine.shown()], [20, 10])
        assert machine.figure("place") == place


def test_old_tables_leave_room_for_those_of_today(site):
    hub = site.host()
    bar = site.join("bar")
    old = json.loads(snapshot("OLD", 1))
    old["tables"] = [{**old["tables"][0], "rules": f"course={course}"} for course in range(128)]
    site.publish("cabinets/000000000000/scores", json.dumps(old).encode())
    site.publish("cabinets/000000000000/online", b'{"online":true}')
    wait_for(lambda: len(hub.shown()), 128)
    today = [site.play(bar, "hop")]
    site.await_tables(today, "today")


def test_cabinets_share_tables_and_the_hub_sees_each(site):
    hub = site.host()
    bar = site.join("bar", "coins.mode=paid", "coins.currency=EUR", "coins.pulse_worth=0.50")
    watched = site.watch()
    for _ in range(8):
        for machine in hub, bar:
            site.play(machine)
    bar.ask("play flap 5000 TOP")
    hub.ask("play flap 4000 TWO")
    site.await_tables()
    assert (bar.figure("place"), hub.figure("place")) == ("1", "2")
    bar.ask("delete-best flap")
    site.await_tables()
    assert hub.figure("place") == "1"

    for command in "coin", "coin", "coin", "fault No sound card":
        bar.ask(command)
    wait_for(lambda: [hub.cabinets()["bar"][column]
                      for column in ("state", "plays", "takings", "currency", "first_fault")],
             ["attract", "9", "1.50", "EUR", "No sound card"])
    assert "1.50 EUR" in hub.run("link", "status")

    # The real program, playing a real game.
    bar.stop_cabinet()
    bar.run("render", "--game", "hop", "--set", "coins.mode=free", "--script", script(site),
            "--seconds", 40)
    assert any(game == "hop" for game, *_ in bar.stored())
    site.await_tables()
    wait_for(lambda: hub.cabinets()["bar"]["state"], "down")

    codes = [row["code"] for machine in site.machines
             for row in rows(machine.run("plays", "--csv"))]
    assert any(codes) and "/scores " in watched.read_text()
    assert not [code for code in codes if code and code.lstrip("'") in watched.read_text()]

    hub.run("export", site.folder / "stick")
    export = site.folder / "stick/hub"
    assert (export / "link-scores.csv").read_text() == hub.ask("scores")
    assert len(rows((export / "link-cabinets.csv").read_text())) == 2
    for path in export.rglob("*"):
        assert path.is_dir() or site.key.encode() not in path.read_bytes(), path


def script(site):
    path = site.folder / "play.script"
    path.write_text("".join(f"{tick} p1.a down\n{tick + 5} p1.a up\n"
                            for tick in range(60, 1500, 50)))
    return path


def test_the_hub_hides_a_name_and_sets_the_course(site):
    hub = site.host()
    bar = site.join("bar", "game.course=3")
    rude, fine = site.play(bar, name="BUM"), site.play(hub)
    site.await_tables()
    assert "only the hub" in bar.run("link", "hide", "ABC", status=1)
    for name in " ", 13 * "X", 70 * "X":
        assert "1 to 12 letters" in hub.run("link", "hide", name, status=1)
    hub.run("link", "hide", "bum")
    hub.run("link", "course", 7)
    masked = (*rude[:2], "---", "bar")
    site.await_tables([masked, fine])
    assert [machine.figure("course") for machine in site.machines] == ["7", "7"]

    # Both still hold after a restart with no hub.
    bar.stop_link()
    bar.stop_cabinet()
    bar.start_cabinet()
    wait_for(bar.shown, [masked])
    assert bar.figure("course") == "7"

    bar.start_link()
    hub.run("link", "unhide", "BUM")
    hub.run("link", "course", "off")
    site.await_tables()
    assert [machine.figure("course") for machine in site.machines] == ["0", "3"]


def snapshot(name, score):
    row = {"name": name, "score": score, "play": 1, "player": 1, "date": 0}
    table = {"game": "flap", "rules": "normal", "level": "", "fingerprint": "1",
             "best": [row], "today": []}
    return json.dumps({"id": "ab", "name": "=guest", "event": "", "last_play": 1,
                       "day_starts": 240, "tables": [table]}).encode()


def test_a_wrong_key_and_wrong_messages_are_harmless(site):
    hub = site.host()
    bar = site.join("bar", "coins.mode=paid")
    pin = bar.run("pin")
    good = [site.play(hub), site.play(bar)]

    stranger = Machine(site, "stranger")
    stranger.run("link", "join", OTHER_KEY, f"{LOOPBACK}:{site.port}")
    stranger.start_link()
    stranger.start_cabinet()
    own = site.play(stranger)
    stranger.await_link("refused")
    assert stranger.shown() == [own]

    topic = "cabinets/0123456789ab/scores"
    site.publish(topic, snapshot("BIG", 9000)[:-1] + b" " * (1 << 20) + b"}")
    site.publish(topic, snapshot("KEY", 9001), key=OTHER_KEY)
    for payload in b"\xff\0", b"[" * 100000, b"null", snapshot("NEG", -1), snapshot(7, 9002):
        site.publish(topic, payload)
    site.publish("hub/event", json.dumps({"event": "ff", "course": 9, "hidden": [], "age": 0,
                                          "run": "1", "tables": [], "credits": 5}).encode())
    good.append(site.play(bar))
    site.await_tables(good)

    site.publish(topic, snapshot('<b a="\x1b">&{1}%s and more', 9003))
    site.await_tables([*good, ("flap", 9003, "'<b a=\" \">&{1", "'=guest")])
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            f"http://{LOOPBACK}:{site.page_port}/") as page:
        assert b"<b a=" not in page.read()
    assert (bar.figure("credits"), bar.figure("course"), bar.run("pin")) == ("0", "0", pin)
    assert sorted(hub.cabinets()) == ["bar", "hub"]


def test_a_stuck_link_holds_nothing_up_and_off_is_off(site):
    hub = site.host()
    bar = site.join("bar")
    bar.link.send_signal(signal.SIGSTOP)
    own = [site.play(bar, f"game{number % 9}") for number in range(60)]
    wait_for(bar.shown, top_tens(own))
    bar.link.send_signal(signal.SIGCONT)
    site.play(hub)
    site.await_tables()

    bar.run("link", "off")
    bar.await_link("off")
    assert bar.shown() == top_tens(own)
    assert is_listening(site.port) and is_listening(site.page_port)
    hub.run("link", "off")
    assert hub.link.wait(60) == 0
    assert not is_listening(site.port) and not is_listening(site.page_port)


def test_only_a_file_that_turns_the_link_on_counts_as_on(site):
    machine = Machine(site, "bar")

    def is_on():
        return spawn(BUILD / "flapcade-link", "--is-on", machine.state,
                     stderr=machine.log).wait() == 0

    assert not is_on()
    for role, on in ("cabinet", True), ("off", False), ('"OFF" # for now', False), ("of", False):
        (machine.state / "link.conf").write_text(f"Role = {role}\r\nkey = {OTHER_KEY}\r\n")
        assert is_on() == on, role


def start_broker(site, *lines):
    port = free_port()
    config = site.folder / f"{port}.conf"
    config.write_text("\n".join([f"user {getpass.getuser()}", f"listener {port} {LOOPBACK}",
                                 *lines, ""]))
    broker = spawn("/usr/sbin/mosquitto", "-c", config, stderr=subprocess.DEVNULL)
    site.closers.append(lambda: stop(broker))
    wait_for(lambda: is_listening(port))
    return port


def test_an_operators_own_broker_still_needs_the_key(site):
    passwords = site.folder / "passwords"
    subprocess.run(["mosquitto_passwd", "-b", "-c", passwords, "arcade", "p@ss #1"], check=True)
    port = start_broker(site, f"password_file {passwords}")
    address = f"mqtt://arcade:p@ss #1@{LOOPBACK}:{port}"
    hub = site.host(address)
    bar = site.join("bar", address=address)
    assert not is_listening(site.port)
    assert "p@ss" not in hub.run("link", "status")

    login = ["-h", LOOPBACK, "-p", port, "-V", 5, "-u", "arcade", "-P", "p@ss #1"]
    site.publish("cabinets/0123456789ab/scores", snapshot("KEY", 9000), OTHER_KEY, login)
    site.publish("tables/1", b" " * (4 << 20), broker=login)
    site.play(hub), site.play(bar)
    site.await_tables()

    hub.stop_link()
    bar.await_link("no-hub")
    bar.run("link", "join", site.key, f"mqtt://arcade:wrong@{LOOPBACK}:{port}")
    bar.await_link("refused")

    key, certificate = site.folder / "key.pem", site.folder / "certificate.pem"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj",
                    f"/CN={LOOPBACK}", "-keyout", key, "-out", certificate], check=True,
                   capture_output=True)
    port = start_broker(site, f"keyfile {key}", f"certfile {certificate}", "allow_anonymous true")
    bar.run("link", "join", site.key, f"mqtts://{LOOPBACK}:{port}")
    wait_for(lambda: "certificate is not trusted" in bar.run("link", "status"))
