import numpy as np
import pytest
import tifffile


@pytest.fixture
def render(run, tmp_path):
    """Opens a file in an editor, with its sidecar if it has one, and gives linear light."""

    def darktable(name):
        settings = ["plugins/imageio/format/tiff/bpp=32", "plugins/imageio/format/tiff/compress=0"]
        core = ["--core", "--disable-opencl", *(word for setting in settings for word in ("--conf", setting))]
        (tmp_path / "picture.tif").unlink(missing_ok=True)
        run("darktable-cli", name, "picture.tif", "--icc-type", "LIN_REC709", *core)
        return tifffile.imread(tmp_path / "picture.tif")

    def rawtherapee(name):
        run("rawtherapee-cli", "-o", "picture.tif", "-d", "-s", "-t", "-b32", "-Y", "-q", "-c", name)
        return np.maximum(tifffile.imread(tmp_path / "picture.tif"), 0) ** 2.2

    return lambda editor, name: {"darktable": darktable, "rawtherapee": rawtherapee}[editor](name)


@pytest.fixture
def midtone_ratio(render):
    """For red, green and blue: the light of a result's midtones over that of the original's."""

    def measure(editor, original, result):
        before, after = render(editor, original), render(editor, result)
        midtones = (before.min(axis=2) > 0.02) & (before.max(axis=2) < 0.3)
        assert midtones.mean() > 0.05
        return after[midtones].mean(axis=0) / before[midtones].mean(axis=0)

    return measure
