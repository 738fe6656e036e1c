"""A guest's page in a real browser, tapped as a thumb would and read as a screen reader would."""

import json
import os
import shutil
import time
from pathlib import Path

AXE = Path(__file__).parents[2] / ".venv/node_modules/axe-core/axe.min.js"
INSECURE_HOST = "table.test"
"""Loopback counts as a secure origin, which a home's network does not. This name leads there too."""

PATIENCE = 60
"""In seconds. It only bounds a test that has failed."""

_FLAGS = [
    *("headless", "disable-gpu", "disable-quic", "no-first-run", "no-proxy-server"),
    *("disable-background-networking", "disable-component-update", "disable-sync"),
    f"host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_CONTROLS = """
const hidden = "[inert], details:not([open]) > :not(summary)";
const usable = (each) => each.getClientRects().length && !each.closest(hidden);
const controls = [...document.querySelectorAll("button, summary, input, select")].filter(usable);
const nameOf = (each) => (each.getAttribute("aria-label") ?? each.textContent).trim().replace(/\\s+/g, " ");
"""
_FIND = (
    _CONTROLS
    + """
const found = controls.find((each) => nameOf(each).startsWith(arguments[0]) && each.ariaDisabled !== "true");
if (!found) return null;
found.scrollIntoView({ block: "nearest", inline: "nearest" });
const { x, y, width, height } = found.getBoundingClientRect();
return { x: x + width / 2, y: y + height / 2 };
"""
)
_TOO_SMALL = (
    _CONTROLS
    + """
const small = controls.filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44).map(nameOf);
const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
while (texts.nextNode()) {
  const { data, parentElement } = texts.currentNode;
  const size = parseFloat(getComputedStyle(parentElement).fontSize);
  if (data.trim() && usable(parentElement) && size < 14) small.push(data);
}
return small;
"""
)
_OUT_OF_SIGHT = """
const parts = [...document.querySelectorAll("html, #table, #card, #advice, #dice, #actions")];
const scrolls = (each) =>
  each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1;
const isOff = (each) => {
  const { left, top, right, bottom } = each.getBoundingClientRect();
  return left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
};
const moving = [...document.querySelectorAll(".die")].flatMap((die) => die.getAnimations());
moving.forEach((animation) => animation.finish());
return parts.filter((each) => scrolls(each) || isOff(each)).map((each) => each.id || each.nodeName);
"""


class Browser:
    """Chromium with a phone's screen, or a computer's if the size is a large one."""

    def __init__(self, folder, size=(360, 640)):
        from selenium import webdriver  # The README's tests do without it.

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        sandbox = ["no-sandbox"] if os.geteuid() == 0 else []
        for flag in (*_FLAGS, *sandbox, f"user-data-dir={folder}"):
            options.add_argument(f"--{flag}")
        options.set_capability("goog:loggingPrefs", {"performance": "ALL", "browser": "ALL"})
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
        self.resize(*size)

    def close(self):
        self.driver.quit()

    def resize(self, width, height):
        is_phone = min(width, height) < 600
        metrics = {"width": width, "height": height, "deviceScaleFactor": 2, "mobile": is_phone}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": is_phone})

    def use_scheme(self, scheme):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def open(self, link):
        self.driver.get(link.replace("127.0.0.1", INSECURE_HOST))

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    @property
    def text(self):
        return " ".join(self.run("return page.innerText + ' ' + trouble.innerText").split())

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, self.text
            time.sleep(0.02)
        return result

    def see(self, words):
        self.until(lambda: words in self.text)

    def offers(self, name):
        return self.run(_FIND, name)

    def place_of(self, name):
        """The middle of the control whose name begins so, once there is one."""
        return self.until(lambda: self.offers(name))

    def touch(self, kind, *points):
        self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    def tap_at(self, place):
        self.touch("touchStart", place)
        self.touch("touchEnd")

    def tap(self, *names):
        """Tap each control and wait for the host's answer. No two taps are so quick as to be a double one."""
        for name in names:
            place = self.place_of(name)
            self.run("lastTap.time = -Infinity; window.clicked = false; onclick = () => (clicked = true)")
            self.tap_at(place)
            self.until(lambda: self.run("return clicked && (shown.done >= tapsSent || !socket)"))

    def sit(self, link, name):
        self.open(link)
        self.place_of("Take a seat")
        self.driver.find_element("name", "value").send_keys(name)
        self.tap("Take a seat")

    def too_small(self):
        """The targets under 44 px, and the texts under 14 px."""
        return self.run(_TOO_SMALL)

    def out_of_sight(self):
        """The parts of the table that cannot be seen whole without scrolling."""
        return self.run(_OUT_OF_SIGHT)

    def serious_violations(self):
        if not self.run("return 'axe' in window"):
            self.run(AXE.read_text(encoding="utf-8"))
        found = self.driver.execute_async_script(
            "axe.run().then((result) => arguments[0](result.violations))"
        )
        serious = (each for each in found if each["impact"] in ("serious", "critical"))
        return [
            (each["id"], node["html"], node["failureSummary"]) for each in serious for node in each["nodes"]
        ]

    def addresses(self):
        """Everything that the page has asked the network for."""
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        asked = [
            each["params"]["request"]["url"]
            for each in events
            if each["method"] == "Network.requestWillBeSent"
        ]
        sockets = [each["params"]["url"] for each in events if each["method"] == "Network.webSocketCreated"]
        return {url for url in asked + sockets if url.startswith(("http", "ws"))}

    def script_errors(self):
        entries = self.driver.get_log("browser")
        return [each["message"] for each in entries if each["source"] in ("javascript", "security")]

    def picture(self, name):
        """Save a picture, if the variable PICTURES names a folder."""
        if folder := os.environ.get("PICTURES"):
            self.out_of_sight()  # This lets the dice come to rest.
            self.driver.save_screenshot(Path(folder, f"{name}.png"))


class WebKit(Browser):
    """Safari's engine, on a display that `xvfb-run` provides. Its driver has a mouse and no touch screen."""

    def __init__(self, _folder, size=(360, 640)):
        from selenium import webdriver

        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        self.driver = webdriver.WebKitGTK(
            options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
        )
        self.resize(*size)

    def resize(self, width, height):
        self.driver.set_window_size(width, height)
        time.sleep(0.3)
        self.driver.set_window_size(width, 2 * height - self.run("return innerHeight"))
        time.sleep(0.3)

    def open(self, link):
        self.driver.get(link)

    def tap_at(self, place):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(place["x"]), round(place["y"])).click()
        actions.perform()
