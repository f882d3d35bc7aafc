"""The hub's web page, on loopback and in headless Chromium. Pictures are left in build/page."""
import http.client
import json
import os
import select
import socket
import subprocess
import unittest
from pathlib import Path

from browser import Browser

BUILD = Path(os.environ["FLAPCADE_BUILD"])
PICTURES = BUILD / "page"
NAMES = "ADA WWWWWWWWWWWW BO ŁUCJA KIM ZOE MAX IVY LEO --- SAM ELI".split()
LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 100">
  <circle cx="50" cy="50" r="48" fill="#ff7900"/>
  <path d="M120 90V10l45 50l45-50v80M240 10v80h55" fill="none" stroke="#003a70" stroke-width="18"/>
</svg>"""


class Hub:
    def __init__(self, *settings, port=None):
        if not port:
            with socket.create_server(("127.0.0.1", 0)) as free:
                port = free.getsockname()[1]
        self.port, self.url = port, f"http://127.0.0.1:{port}/"
        options = [f"--set={setting}" for setting in settings]
        self.process = subprocess.Popen(
            [BUILD / "serve-page", str(port), "--config=/dev/null", f"--state={PICTURES}/state",
             *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        assert self.process.stdout.readline() == "ready\n"

    def stop(self):
        if self.process.returncode is None:
            self.process.communicate()
        assert self.process.returncode == 0

    def score(self, game, points, name, level=0, today=True):
        print(game, level, points, int(today), name, file=self.process.stdin, flush=True)
        assert self.process.stdout.readline() == "ready\n"

    def fill(self):
        for i, name in enumerate(NAMES):
            self.score("flap", 140 - 11 * i, name)
            self.score("race", 128450 - 9137 * i, name, level=1, today=i % 3 == 2)
        for i, name in enumerate(NAMES[3:7]):
            self.score("hop", 900 - 170 * i, name)

    def ask(self, path, method="GET", body=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body)
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()


class HubCase(unittest.TestCase):
    def hub(self, *settings, **options):
        hub = Hub(*settings, **options)
        self.addCleanup(hub.stop)
        return hub


class Server(HubCase):
    def test_it_gives_only_names_and_scores_and_takes_nothing(self):
        hub = self.hub()
        hub.score("flap", 7, "ADA")
        body = hub.ask("/scores.json")[1]
        scores = json.loads(body)
        self.assertEqual(scores["tables"][0]["rows"],
                         [{"name": "ADA", "score": 7, "continued": False}])
        self.assertNotIn(b"secret-cabinet", body)
        self.assertEqual(hub.ask(f"/scores.json?have={scores['version']}"), (204, b""))
        for method in ("POST", "PUT", "DELETE"):
            self.assertEqual(hub.ask("/scores.json", method)[0], 405)
        for path in ("/../words.ini", "/cabinet/words.ini", "/%2e%2e/words.ini"):
            self.assertEqual(hub.ask(path)[0], 404)
        self.assertEqual(hub.ask("/scores.json")[1], body)

    def test_one_device_cannot_hold_all_the_connections(self):
        hub = self.hub()
        idle = [socket.create_connection(("127.0.0.1", hub.port), source_address=("127.0.0.2", 0))
                for _ in range(200)]
        for connection in idle:
            self.addCleanup(connection.close)
        self.assertEqual(hub.ask("/")[0], 200)
        closed = select.select(idle, [], [], 0)[0]
        self.assertGreaterEqual(len(closed), len(idle) - 16)


class Page(HubCase):
    @classmethod
    def setUpClass(cls):
        PICTURES.mkdir(exist_ok=True)
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def texts(self, selector):
        return self.browser.value(
            f"[...document.querySelectorAll('{selector}')].map(node => node.textContent)")

    def show(self, hub, picture, width, height, phone=False):
        """Opens the page, and checks that it fits, and came whole and only from the hub."""
        browser = self.browser
        browser.open(hub.url, width, height, phone)
        browser.wait("document.querySelector('.card') != null && document.readyState == 'complete'")
        self.assertEqual(browser.value("document.fonts.load('1em Cabinet').then(f => f.length)"), 1)
        browser.screenshot(PICTURES / f"{picture}.png")
        boxes = browser.value("[...document.querySelectorAll('.card, .score, #head > *')]"
                              ".map(node => node.getBoundingClientRect().toJSON())")
        for box in boxes:
            self.assertTrue(0 <= box["left"] and box["right"] <= width, box)
            self.assertTrue(phone or box["bottom"] <= height, box)
        for request in browser.seen("Network.requestWillBeSent"):
            self.assertTrue(request["request"]["url"].startswith((hub.url, "data:")), request)
        self.assertEqual(browser.seen("Runtime.exceptionThrown"), [])
        self.assertEqual(browser.seen("Log.entryAdded"), [])

    def test_a_phone_shows_every_table_and_a_tv_as_many_as_fit(self):
        hub = self.hub()
        hub.fill()
        self.show(hub, "phone", 360, 740, phone=True)
        self.assertEqual(self.texts(".ribbon"), ["FLAP", "HOP", "RACE", "RACE"])
        self.assertEqual(self.texts(".card:first-child .name"), NAMES[:10])
        tvs = ((1920, 1080, 3), (960, 540, 3), (1024, 768, 2), (720, 1280, 4))
        for width, height, cards in tvs:
            self.show(hub, f"tv-{width}x{height}", width, height)
            self.assertEqual(len(self.texts(".card")), cards)

    def test_it_has_the_cabinets_brand_and_language(self):
        (PICTURES / "logo.svg").write_text(LOGO)
        hub = self.hub(f"brand.logo={PICTURES.resolve()}/logo.svg", "brand.colour=#003a70",
                       "brand.second_colour=#ff7900", "cabinet.language=de")
        hub.fill()
        self.show(hub, "brand-tv", 1280, 720)
        self.show(hub, "brand-phone", 390, 844, phone=True)
        value = self.browser.value
        self.assertEqual(value("document.documentElement.lang"), "de")
        self.assertTrue(self.texts(".caption")[3].startswith("HEUTE"))
        self.assertGreater(value("document.querySelector('#sign img').naturalWidth"), 300)
        board = value("getComputedStyle(document.querySelector('.board')).backgroundColor")
        self.assertEqual(board, "rgb(0, 58, 112)")

    def test_it_follows_the_scores_keeps_names_as_text_and_outlasts_the_hub(self):
        hub = self.hub()
        hub.fill()
        self.show(hub, "live", 1280, 720)
        self.assertEqual(self.texts(".record, .fresh"), [])
        name = "<img src=x onerror=alert(1)>\"'&amp;"
        hub.score("race", 999999, name, level=4)
        self.browser.wait("document.querySelector('.record') != null")
        self.assertEqual(self.texts(".record .first .name"), [name])
        self.assertEqual(self.texts("#tables img"), [])
        self.browser.screenshot(PICTURES / "record.png")

        hub.stop()
        self.browser.wait("document.getElementById('offline').textContent == 'NOT CONNECTED'")
        self.assertIn(name, self.texts(".name"))
        self.hub(port=hub.port).score("sling", 5, "NEW")
        self.browser.wait("document.querySelector('.name').textContent == 'NEW'")
        self.browser.screenshot(PICTURES / "one-table.png")
        self.assertEqual(self.texts("#offline"), [""])
