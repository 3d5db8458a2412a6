"""Starting the server as a user does, and what it tells them."""

import os
import socket
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest
import streamlit as st

from benchmarks.server import LMCORE, free_port
from lmcore.paths import HOME
from pages.server import address

STREAMLIT = (sys.executable, "-m", "streamlit", "run", str(HOME / "app.py"))


@pytest.mark.parametrize("command", [(*LMCORE, "app"), STREAMLIT], ids=["lmcore", "streamlit"])
def test_it_prints_its_address_and_opens_a_browser_there(command, tmp_path):
    browser = tmp_path / "browser.py"
    browser.write_text("import sys; print('Opened', sys.argv[1])", encoding="utf-8")
    env = os.environ | {"BROWSER": f'"{sys.executable}" "{browser}" %s'}
    port = free_port()
    flags = [f"--server.port={port}", "--server.headless=false"]
    with subprocess.Popen([*command, *flags], env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            said = [server.stdout.readline().strip() for _ in range(3)]
        finally:
            server.kill()
    assert said[0] == f"Language Model Lab is at http://127.0.0.1:{port}"
    assert said[2] == f"Opened http://127.0.0.1:{port}"


def test_a_class_is_told_this_machines_own_address(monkeypatch, capsys):
    cards = {"lo": "127.0.0.1", "wifi": "192.0.2.7", "cable": "192.0.2.8", "usb": "169.254.0.3"}
    options = {"address": "0.0.0.0", "port": 8501, "headless": True, "baseUrlPath": ""}
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=at)] for n, at in cards.items()}
    states = {name: SimpleNamespace(isup=name != "cable") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(st, "get_option", lambda name: options.get(name.removeprefix("server.")))
    monkeypatch.delattr(socket, "socket")  # so that it can ask no one
    monkeypatch.delattr(address, "webbrowser")
    address.announce()
    assert capsys.readouterr().out.splitlines()[:2] == [
        "Language Model Lab is at http://127.0.0.1:8501",
        "Students open http://192.0.2.7:8501",
    ]


@pytest.mark.parametrize(
    ("option", "reason"),
    [("--memory=lots", "must be a number from 1"), ("--course=nowhere", "nowhere does not exist")],
)
def test_a_bad_option_stops_it_with_the_reason(option, reason):
    command = [*LMCORE, "app", option, f"--server.port={free_port()}", "--server.headless=true"]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert ended.returncode != 0
    assert reason in ended.stderr
    assert "Traceback" not in ended.stderr
