"""The page in Debian's Chromium, as a user handles it."""

import io
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

ROOT = Path(__file__).resolve().parents[3]
PAGE = ROOT / "build/web/index.html"
PATIENCE = 300  # seconds, which only a fault uses up


@contextmanager
def chromium():
    options = webdriver.ChromeOptions()
    for flag in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu", "--no-first-run"):
        options.add_argument(flag)
    with webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options) as driver:
        driver.set_script_timeout(PATIENCE)
        yield driver


def wait(condition):
    return WebDriverWait(None, PATIENCE, poll_frequency=0.05).until(lambda _: condition())


class Page:
    def __init__(self, driver, downloads, address=None, width=1200, height=1000, density=1):
        self.driver, self.downloads = driver, downloads
        driver.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(downloads)})
        screen = {"width": width, "height": height, "deviceScaleFactor": density, "mobile": False}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        driver.get(address or PAGE.as_uri())
        wait(lambda: self.find("body").get_attribute("data-state") == "open")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def cards(self):
        return [Card(self, element) for element in self.driver.find_elements(By.TAG_NAME, "article")]

    def choose(self, *paths):
        """Gives their cards."""
        count = len(self.cards()) + len(paths)
        self.find("#files").send_keys("\n".join(map(str, paths)))
        wait(lambda: len(self.cards()) == count)
        return self.cards()[: len(paths)]


class Card:
    def __init__(self, page, element):
        self.page, self.element = page, element

    def find(self, selector):
        return self.element.find_element(By.CSS_SELECTOR, selector)

    def control(self, name):
        return self.find(f"[name={name}]")

    def text(self, selector):
        return self.find(selector).get_attribute("textContent")

    def press(self, name, key):
        self.control(name).send_keys(getattr(Keys, key))

    def corner(self):
        """At 100%, the pixel of the picture that lies in the frame's top left corner."""
        script = "return [arguments[0].style.left, arguments[0].style.top].map((place) => -parseFloat(place))"
        return [round(place) for place in self.page.driver.execute_script(script, self.find(".overview"))]

    def settle(self):
        """Gives the state in which the work ends."""
        wait(lambda: self.element.get_attribute("data-state") != "busy")
        return self.element.get_attribute("data-state")

    def download(self, link=0):
        """The file of the first link, which saving follows by itself, or that of a later one."""
        assert self.settle() == "ready", self.text("[role=status]")
        anchor = self.element.find_elements(By.CSS_SELECTOR, ".saved a")[link]
        if link > 0:
            anchor.click()
        path = self.page.downloads / anchor.get_attribute("download")
        wait(lambda: path.exists() and path.stat().st_size > 0 and not list(path.parent.glob("*.crdownload")))
        return path

    def save(self, kind):
        self.control(kind).click()
        return self.download()

    def await_detail(self):
        wait(lambda: self.element.find_elements(By.CSS_SELECTOR, ".detail:not([hidden])"))
        assert self.settle() == "ready"

    def picture(self):
        """What the frame shows."""
        assert self.settle() == "ready"
        script = "return Promise.all([...arguments[0].querySelectorAll('img[src]')].map((image) => image.decode()))"
        self.page.driver.execute_script(script, self.element)
        return np.asarray(Image.open(io.BytesIO(self.find(".frame").screenshot_as_png)).convert("RGB"), float)
