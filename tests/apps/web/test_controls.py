"""How the page is handled, and how it takes bad files."""

import functools
import http.server
import threading

import numpy as np
import pytest
import tifffile
from browser import PAGE, ROOT, wait
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

SAMPLES = ROOT / "sample_images"
SUN = SAMPLES / "sun_in_orange_sky.dng"
MARKUP = "<img src=x onerror=\"document.title='broken'\">&amp; $script <!--<script>"


def magenta_share(picture):
    return (picture @ (0.5, -1, 0.5) > 15).mean()


def test_the_sample_works_from_a_plain_server_and_nothing_else_is_asked_of_it(open_page):
    requests = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requests.append(self.path)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=PAGE.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = open_page(address=f"http://127.0.0.1:{server.server_port}/")
        page.find("#sample").click()
        (card,) = page.cards()
        assert card.settle() == "ready"
        assert card.save("jpg").name == "lake_at_sunset_unclip.jpg"
        server.shutdown()
    assert requests == ["/"]


def test_dropped_files_are_taken_and_the_divider_follows_the_pointer(page):
    drag = {"items": [], "files": [str(SAMPLES / "sky_with_roll_off.dng"), str(SAMPLES)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        page.driver.execute_cdp_cmd("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 900, "data": drag})
    card, folder = wait(page.cards)
    assert (card.settle(), folder.settle()) == ("ready", "failed")
    assert "sample_images: the browser cannot read it: it is a folder" in folder.text("[role=status]")
    frame = card.find(".frame")
    shares = []
    for way in (1, -1):
        ActionChains(page.driver).drag_and_drop_by_offset(frame, way * (frame.size["width"] // 2 - 4), 0).perform()
        shares.append(magenta_share(card.picture()))
    assert shares[0] > 0.02
    assert shares[1] < shares[0] / 10


def write_header_of(path, width, height):
    """A DNG that claims this size, and is long enough to hold it if it were well compressed."""
    tags = [(50706, "B", 4, (1, 4, 0, 0)), (33421, "H", 2, (2, 2)), (33422, "B", 4, (0, 1, 1, 2))]
    tifffile.imwrite(path, np.zeros((2500, 2000), np.uint16), photometric="cfa", extratags=tags, metadata=None)
    with tifffile.TiffFile(path, mode="r+") as file:
        for name, value in (("ImageWidth", width), ("ImageLength", height), ("RowsPerStrip", height)):
            file.pages[0].tags[name].overwrite(value)


def test_each_bad_file_gets_its_cause_and_the_others_go_on(page, tmp_path):
    causes = {
        "empty.nef": "the file is empty",
        "text.cr2": "not a raw file",
        "cut.dng": "damaged",
        "wide.dng": "too large for a browser, with 12000 x 11000 pixels",
        "long.dng": "too large for a browser: the limit is 1 GB",
    }
    (tmp_path / "empty.nef").touch()
    (tmp_path / "text.cr2").write_text("no photograph\n" * 1000)
    (tmp_path / "cut.dng").write_bytes(SUN.read_bytes()[:100_000])
    write_header_of(tmp_path / "wide.dng", 12000, 11000)
    with open(tmp_path / "long.dng", "wb") as long:
        long.truncate(1_000_000_001)
    *bad, good = page.choose(*(tmp_path / name for name in causes), SUN)
    assert good.settle() == "ready"
    for card, (name, cause) in zip(bad, causes.items(), strict=True):
        assert card.settle() == "failed"
        assert card.find("[role=status]").text.startswith(f"{name}: ")
        assert cause in card.text("[role=status]")


def test_a_decoder_that_hangs_fails_its_file_alone(page, sample, tmp_path):
    # This file's worker says that it reads, and then nothing more. Meanwhile the page's clock runs fast.
    page.driver.execute_script("""
        const post = Worker.prototype.postMessage, delay = setTimeout;
        Worker.prototype.postMessage = function (message) {
          if (message.file.name !== "hang.dng") return post.call(this, message);
          delay(() => {
            window.setTimeout = (action) => delay(action);
            this.onmessage({ data: { progress: { step: "read", share: 0 } } });
            window.setTimeout = delay;
          });
        };""")
    hung, good = page.choose(tmp_path / sample("coloured_balls", "hang.dng"), SUN)
    assert (hung.settle(), good.settle()) == ("failed", "ready")
    assert "hang.dng: the decoder hung" in hung.text("[role=status]")


def test_names_stay_text(page, sample, tmp_path):
    (tmp_path / f"{MARKUP}.nef").touch()
    good, bad = page.choose(tmp_path / sample("coloured_balls", f"{MARKUP}.dng"), tmp_path / f"{MARKUP}.nef")
    assert (good.settle(), bad.settle()) == ("ready", "failed")
    good.control("jpg").click()
    assert good.settle() == "ready"
    assert good.text("h2") == f"{MARKUP}.dng"
    assert good.text(".saved") == f"Saved {MARKUP}_unclip.jpg."
    assert bad.text("[role=status]") == f"{MARKUP}.nef: the file is empty"
    assert page.driver.title.startswith("unclip")


def watch_first_card(page, action):
    """Runs a script on each change of the first card, which it knows as `card`, with its status as `text`."""
    page.driver.execute_script(f"""
        window.seen = [];
        new MutationObserver(() => {{
          const card = document.querySelector("article"), text = card.querySelector("[role=status]").textContent;
          {action};
        }}).observe(document.querySelector("main"), {{ subtree: true, childList: true }});""")


def test_progress_rises_through_the_steps(page):
    watch_first_card(page, "seen.push([text, card.querySelector('progress').value])")
    assert page.choose(SUN)[0].settle() == "ready"
    steps = {text.split()[0]: share for text, share in page.driver.execute_script("return seen") if text}
    assert list(steps) == ["Waiting…", "Reading", "Finding", "Rebuilding", "Drawing"]
    assert 0 == steps["Reading"] < steps["Finding"] < steps["Rebuilding"] < steps["Drawing"] < 1


@pytest.mark.parametrize(("button", "next_state"), [("[name=cancel]", "ready"), ("#batch button", "cancelled")])
def test_work_is_cancelled_midway_and_can_start_again(page, button, next_state):
    press = f"document.querySelector('{button}').click()"
    watch_first_card(page, f"if (text.startsWith('Rebuilding') && seen.push(text) === 1) {press}")
    card, following = page.choose(SAMPLES / "lake_at_sunset.dng", SUN)
    assert (card.settle(), following.settle()) == ("cancelled", next_state)
    assert not card.find(".frame").is_displayed()
    card.control("retry").click()
    assert card.settle() == "ready"
    assert card.find(".frame").is_displayed()


def test_the_keyboard_alone_does_everything(open_page):
    page = open_page(width=600, height=600)

    def press(*keys):
        ActionChains(page.driver).send_keys(*keys).perform()

    def tab_to(element, backwards=False):
        for _ in range(10):
            actions = ActionChains(page.driver)
            (actions.key_down(Keys.SHIFT) if backwards else actions).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
            if page.driver.switch_to.active_element == element:
                return
        pytest.fail("the tab key does not reach it")

    tab_to(page.find("#choose"))
    tab_to(page.find("#sample"))
    press(Keys.ENTER)
    (card,) = page.cards()
    assert card.settle() == "ready"
    tab_to(card.control("split"))
    press(Keys.END)
    recorded = card.picture()
    press(Keys.HOME)
    assert magenta_share(card.picture()) < magenta_share(recorded)
    tab_to(card.control("zoom"))
    press(Keys.SPACE)
    card.await_detail()
    left, top = card.corner()
    tab_to(card.find(".frame"), backwards=True)
    press(Keys.LEFT)
    assert card.corner()[0] < left
    assert card.corner()[1] == top
    tab_to(card.control("strength"))
    press(Keys.RIGHT)
    tab_to(card.control("dng"))
    press(Keys.ENTER)
    with tifffile.TiffFile(card.download()) as saved:
        assert "--strength 1.1 " in saved.pages[0].software
    tab_to(card.control("remove"), backwards=True)
    press(Keys.ENTER)
    assert page.cards() == []
    assert page.driver.switch_to.active_element == page.find("#choose")


def test_everything_fits_a_phone(open_page, sample, tmp_path):
    page = open_page(width=320, height=640, density=2)
    (card,) = page.choose(tmp_path / sample("lake_at_sunset", f"{'long' * 30}.dng"))
    assert card.settle() == "ready"
    card.save("dng")
    page.find("summary").click()
    assert "COMMON DEVELOPMENT AND DISTRIBUTION LICENSE" in page.find("pre").get_attribute("textContent")
    assert page.driver.execute_script("return document.documentElement.scrollWidth") <= 320
    assert card.find(".frame").size["width"] > 250
    for name in ("zoom", "dng", "jpg"):
        assert min(card.control(name).size.values()) >= 44
