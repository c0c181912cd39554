import tempfile

import matplotlib.font_manager  # noqa: F401  Builds the font cache now; its notice would upset nbval in a notebook.
import pytest


@pytest.fixture(autouse=True)
def own_progress(tmp_path, monkeypatch):
    monkeypatch.setenv("PCATUTOR_PROGRESS", str(tmp_path / "progress"))


def pytest_configure(config):
    """Notebook kernels use no fixtures, so they get a scratch progress folder through the environment."""
    scratch, patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
    patch.setenv("PCATUTOR_PROGRESS", scratch.name)
    patch.setenv("OPENBLAS_NUM_THREADS", "1")  # on a busy machine, threads make small problems 50 times slower
    config.add_cleanup(patch.undo)
    config.add_cleanup(scratch.cleanup)
