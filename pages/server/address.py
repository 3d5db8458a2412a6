"""Telling the user where the lab is. Streamlit's own message would ask an outside host."""

import socket
import threading
import webbrowser
from ipaddress import ip_address

import click
import psutil
import streamlit as st

EVERY_INTERFACE = ("0.0.0.0", "::", "", None)


def announce() -> None:
    """Print the lab's address, and open it unless the server is headless."""
    host = st.get_option("server.address")
    own = _url("127.0.0.1" if host in EVERY_INTERFACE else host)
    click.echo(f"Language Model Lab is at {own}")
    if host in EVERY_INTERFACE:
        students = " or ".join(map(_url, network_addresses()))
        click.echo(f"Students open {students}" if students else "This machine is on no network.")
    click.echo("Press Ctrl+C to stop it.")
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=(own,), daemon=True).start()


def network_addresses() -> list[str]:
    """This machine's own addresses, read from its network interfaces."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    return [str(found) for found in addresses if not (found.is_loopback or found.is_link_local)]


def _url(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = f"[{host}]" if ":" in host else host
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{host}:{st.get_option('server.port')}/{path}".rstrip("/")
