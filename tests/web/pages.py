"""Pages in a real browser, played by touch."""

import os
import shutil

from tests.terminal import PATIENCE

PHONE, LAPTOP, TELEVISION = (360, 740), (1280, 800), (1920, 1080)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def chromium_path():
    """Return the browser that CHROMIUM names, or else one on the PATH, or None."""
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, filter(None, names))), None)


class Pages:
    def __init__(self, browser):
        self._browser, self._contexts, self.errors = browser, [], []

    def open(self, link, size=PHONE, **options):
        """Return a page, whose `frames_received` and `responses` are all that it was sent."""
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = self._browser.new_context(viewport=viewport, has_touch=True, reduced_motion="reduce", **options)
        self._contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.frames_received, page.responses = [], []
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda message: "Security Policy" in message.text and self.errors.append(message.text))
        page.on("response", lambda response: page.responses.append(response))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda data: page.frames_received.append(data)))
        page.goto(link)
        page.wait_for_selector("#head h1, .card h1")
        return page

    def close(self):
        for context in self._contexts:
            context.close()


def tap(page, text, within="#dock"):
    page.locator(f"{within} button", has_text=text).first.tap()


def figure(page, name):
    return page.locator(f'.figure[aria-label^="{name}"]')


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def slide(page, *fingers):
    """Move each finger from one point to another."""
    touch = page.context.new_cdp_session(page)
    for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        points = [{"x": x + (to_x - x) * share, "y": y + (to_y - y) * share} for (x, y), (to_x, to_y) in fingers]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def logged(page, text):
    page.get_by_role("log").get_by_text(text).first.wait_for(state="attached")
