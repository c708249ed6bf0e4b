import io
import json
import os

import numpy as np
import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

MARKUP = "<img src=x onerror=\"document.title='broken'\">&amp; {name} <!--<script>"


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    for flag in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=1200,1500"):
        options.add_argument(flag)
    with webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options) as chromium:
        yield chromium


def texts(browser, selector):
    return [element.get_attribute("textContent") for element in browser.find_elements(By.CSS_SELECTOR, selector)]


def middle_of_pair(card):
    picture = np.asarray(Image.open(io.BytesIO(card.find_element(By.CLASS_NAME, "pair").screenshot_as_png)))
    return picture[int(0.45 * picture.shape[0]), int(0.467 * picture.shape[1]), :3].astype(float)  # the sun


def test_names_stay_text_and_the_controls_work(browser, run, sample, tmp_path):
    (tmp_path / f"{MARKUP}.nef").touch()
    good = sample("sun_in_orange_sky", f"{MARKUP}.dng")
    run("unclip", good, f"{MARKUP}.nef", "-o", "out", "--report", "page.html", status=1)
    browser.get((tmp_path / "page.html").as_uri())
    assert browser.title == "unclip report"
    assert texts(browser, "h2") == [good]
    assert texts(browser, "header li") == [f"{MARKUP}.nef: the file is empty"]
    assert browser.get_log("browser") == []

    card = browser.find_element(By.TAG_NAME, "article")
    card.find_element(By.NAME, "exposure").send_keys(Keys.LEFT * 10)  # so that nothing is cut off at white
    card.find_element(By.NAME, "split").send_keys(Keys.END)
    red, green, _ = middle_of_pair(card)
    assert green < 0.8 * red  # as recorded, the sun is magenta
    card.find_element(By.NAME, "split").send_keys(Keys.HOME)
    rebuilt = middle_of_pair(card)
    assert rebuilt[1] > 0.85 * rebuilt[0]
    card.find_element(By.NAME, "exposure").send_keys(Keys.LEFT * 10)
    assert (middle_of_pair(card) / rebuilt) ** 2.2 == pytest.approx(0.5, abs=0.03)


def test_two_thousand_cards_can_be_scrolled_and_searched(browser, run, sample, tmp_path):
    (tmp_path / "card").mkdir()
    sample("coloured_balls")
    for number in range(2000):
        os.link(tmp_path / "in.dng", tmp_path / f"card/{number:04}.dng")
    run("unclip", "card", "-o", "out", "--report", "page.html", "--device", "cpu", "--sidecar", "none")
    browser.get((tmp_path / "page.html").as_uri())
    cards = browser.find_elements(By.TAG_NAME, "article")
    assert len(cards) == 2000
    browser.find_element(By.NAME, "search").send_keys("1987")
    assert texts(browser, "article:not([hidden]) h2") == ["card/1987.dng"]
    assert middle_of_pair(cards[1987]).max() > 50


def test_a_comparison_shows_both_back_ends_and_their_difference(browser, run, sample, tmp_path):
    run("unclip", "compare", sample("sun_in_orange_sky"), "--report", "page.html")
    browser.get((tmp_path / "page.html").as_uri())
    pictures = browser.find_elements(By.TAG_NAME, "img")
    assert [picture.get_attribute("alt").split(":")[0] for picture in pictures] == ["CPU", "OpenCL", "Difference"]
    assert "1 of 1 agree" in texts(browser, "h1")[0]
    cells = texts(browser, "body > table:last-child td")
    assert (cells[0], cells[-1]) == ("agree", "in.dng")


def test_cards_are_sorted_and_marked_and_have_close_ups(browser, run, sample, tmp_path):
    names = [sample(scene, f"{scene}.dng") for scene in ("sky_with_roll_off", "sun_in_orange_sky", "lake_at_sunset")]
    lines = run("unclip", *names, "-o", "out", "--report", "page.html", "--json").splitlines()
    shares = {report["input"]: np.dot(report["clipped"], (1, 2, 1)) for report in map(json.loads, lines)}
    browser.get((tmp_path / "page.html").as_uri())
    assert names != texts(browser, "h2") == sorted(names, key=shares.get, reverse=True)

    card = browser.find_element(By.XPATH, "//article[h2='sky_with_roll_off.dng']")
    tints = []
    for close_up in card.find_elements(By.CSS_SELECTOR, ".close-ups img")[:2]:
        pixels = np.asarray(Image.open(io.BytesIO(close_up.screenshot_as_png)))[..., :3]
        assert close_up.size["width"] == close_up.get_property("naturalWidth") == 192
        tints.append((pixels @ (0.5, -1, 0.5)).mean())
    assert tints[0] > tints[1] + 5  # as recorded, it is magenta

    browser.find_element(By.NAME, "doubtful").click()
    assert 0 < len(texts(browser, "article:not([hidden])")) < 3
    assert texts(browser, "article:not([hidden]) h2") == texts(browser, "article:has(.doubt) h2")
