"""A browser is found where each system keeps it."""

import sys
from pathlib import Path

import pytest

from nnbook.export import pdf


@pytest.mark.parametrize(
    ("system", "program"),
    [
        ("darwin", "apps/Google Chrome.app/Contents/MacOS/Google Chrome"),
        ("darwin", "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"),
        ("win32", "PROGRAMFILES/Google/Chrome/Application/chrome.exe"),
        ("win32", "LOCALAPPDATA/Google/Chrome/Application/chrome.exe"),
        ("win32", "PROGRAMFILES(X86)/Microsoft/Edge/Application/msedge.exe"),
        ("linux", "PATH/microsoft-edge"),
    ],
)
def test_a_browser_is_found(system, program, tmp_path, monkeypatch):
    if sys.platform == "win32" != system:
        pytest.skip("Windows runs only files with its own suffixes")
    monkeypatch.setattr(pdf, "sys", type("System", (), {"platform": system}))
    monkeypatch.setattr(pdf, "MACOS_FOLDERS", (tmp_path / "apps", "~/Applications"))
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("PATH", *pdf.WINDOWS_FOLDERS):
        monkeypatch.setenv(name, str(tmp_path / name))
    assert pdf.find_chromium() is None
    (tmp_path / program).parent.mkdir(parents=True)
    (tmp_path / program).touch(0o755)
    assert Path(pdf.find_chromium()) == tmp_path / program
