"""Headless Chromium on the workbench. With $ARENITE_PICTURES, the tests leave screenshots there."""

import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from serving import ServerTest, wait_for

LAPTOP, NARROW = (1366, 860), (520, 900)

# So that the browser itself calls nowhere.
FLAGS = (
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)

FIND = """
    const [selector, text] = arguments;
    return [...document.querySelectorAll(selector)].find(
        (own) => own.checkVisibility() && own.textContent.includes(text));
"""


class BrowserTest(ServerTest):
    @classmethod
    def setUpClass(cls) -> None:
        options = webdriver.ChromeOptions()
        for flag in FLAGS:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(
            service=Service(shutil.which("chromedriver")), options=options
        )
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self) -> None:
        super().setUp()
        self.downloads = self.work / "downloads"
        self.downloads.mkdir()
        behaviour = {"behavior": "allow", "downloadPath": str(self.downloads)}
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
        self.resize(*LAPTOP)
        self.browser.get(self.address)

    def tearDown(self) -> None:
        self.browser.get("about:blank")
        self.assertEqual(
            [line for line in self.browser.get_log("browser") if line["level"] == "SEVERE"], []
        )

    def resize(self, width: int, height: int) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def find(self, selector: str, text: str = ""):
        """Waits until such an element is shown."""
        try:
            return wait_for(lambda: self.browser.execute_script(FIND, selector, text), 60)
        except TimeoutError:
            page = self.browser.find_element("tag name", "body").text
            self.fail(f"no {selector} with {text!r} in:\n{page}")

    def labelled(self, label: str):
        return self.find(f'[aria-label="{label}"]')

    def press(self, text: str) -> None:
        self.find("button", text).send_keys(Keys.ENTER)

    def enter(self, label: str, value) -> None:
        self.labelled(label).send_keys(Keys.CONTROL, "a", Keys.NULL, str(value), Keys.TAB)

    def choose(self, label: str, text: str) -> None:
        Select(self.find(f'select[aria-label="{label}"]', text)).select_by_visible_text(text)

    def plot(self, title: str):
        return self.find(f'[aria-busy="false"] canvas[aria-label^="{title}"]')

    def readout(self, title: str, *keys: str) -> str:
        canvas = self.plot(title)
        canvas.send_keys(*keys)
        return canvas.find_element("xpath", "../figcaption/output").get_property("textContent")

    def downloaded(self, pattern: str) -> Path:
        return wait_for(
            lambda: next((p for p in self.downloads.glob(pattern) if p.stat().st_size), None), 30
        )

    def save_plot(self, title: str, kind: str) -> Path:
        self.plot(title).find_element("xpath", f"..//button[.='{kind}']").send_keys(Keys.ENTER)
        path = self.downloaded(f"*.{kind.lower()}")
        return path.rename(self.work / path.name)

    def open_job(self, number: int) -> None:
        self.assertEqual(self.ended(number)["state"], "done", self.job(number))
        self.browser.get(f"{self.address}#job/{number}")
        self.find("h1", f"#{number} ")

    def look(self, name: str) -> None:
        """At both widths, nothing may stick out of the page."""
        folder = os.environ.get("ARENITE_PICTURES")
        for width, height in (NARROW, LAPTOP):
            self.resize(width, height)
            self.browser.execute_async_script(
                "requestAnimationFrame(() => setTimeout(arguments[0]))"
            )
            self.assertLessEqual(
                self.browser.execute_script("return document.body.scrollWidth"), width
            )
            if folder:
                self.browser.execute_script("scrollTo(0, 0)")
                self.resize(
                    width,
                    min(self.browser.execute_script("return document.body.scrollHeight"), 2400),
                )
                self.browser.execute_async_script("setTimeout(arguments[0], 200)")
                self.browser.save_screenshot(f"{folder}/{name}-{width}.png")
        self.resize(*LAPTOP)
