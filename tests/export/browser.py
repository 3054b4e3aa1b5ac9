"""Headless Chromium, through as much of the WebDriver protocol as the tests need."""

import base64
import contextlib
import json
import re
import shutil
import subprocess
import urllib.request

import pytest

CHROMIUM, DRIVER = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
needs_chromium = pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="chromium and chromedriver are not installed")
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_FLAGS = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking"]


class Browser:
    def __init__(self, address):
        self.address = address

    def call(self, path, method="POST", **body):
        data = json.dumps(body).encode() if method == "POST" else None
        with _DIRECT.open(urllib.request.Request(self.address + path, data, method=method), timeout=120) as reply:
            return json.load(reply)["value"]

    def devtools(self, command, **params):
        return self.call("/goog/cdp/execute", cmd=command, params=params)

    def open(self, path, width=390, height=760):
        metrics = {
            "width": width,
            "height": height,
            "deviceScaleFactor": 2 if width < 600 else 1,
            "mobile": width < 600,
        }
        self.devtools("Emulation.setDeviceMetricsOverride", **metrics)
        self.call("/url", url=path.as_uri())

    def value(self, expression):
        """After two frames, by when a scroll has been heard."""
        script = f"requestAnimationFrame(() => requestAnimationFrame(() => arguments[0]({expression})))"
        return self.call("/execute/async", script=script, args=[])

    def text(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)}).innerText")

    def _find(self, selector):
        return self.call("/element", using="css selector", value=selector)[_ELEMENT]

    def click(self, selector):
        self.call(f"/element/{self._find(selector)}/click")

    def type(self, selector, keys):
        self.call(f"/element/{self._find(selector)}/value", text=keys)

    def drag(self, selector, by):
        """From its middle, by so many pixels to the right."""
        steps = [
            {"type": "pointerMove", "origin": {_ELEMENT: self._find(selector)}, "x": 0, "y": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "origin": "pointer", "x": by, "y": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.call("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def complaints(self):
        return [each["message"] for each in self.call("/se/log", type="browser")]

    def picture(self):
        return base64.b64decode(self.call("/screenshot", "GET"))


@contextlib.contextmanager
def chromium():
    with subprocess.Popen([DRIVER, "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        try:
            port = next(found[1] for line in driver.stdout if (found := re.search(r"successfully on port (\d+)", line)))
            browser = Browser(f"http://127.0.0.1:{port}/session")
            # No name resolves, so the browser reaches nothing whatever the page says.
            options = {"binary": CHROMIUM, "args": [*_FLAGS, "--host-resolver-rules=MAP * ~NOTFOUND"]}
            wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}}
            browser.address += "/" + browser.call("", capabilities={"alwaysMatch": wanted})["sessionId"]
            try:
                yield browser
            finally:
                browser.call("", "DELETE")
        finally:
            driver.terminate()
