"""Where the server listens, and how to tell the user."""

import os
import socket
import sys
import threading
import webbrowser
from ipaddress import ip_address

import psutil
import segno

from ocr_sudoku.errors import UsageError


def listen(host: str, port: int) -> socket.socket:
    """Bind now, so that a taken port is one clear line and port 0 is known before printing."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        bound = socket.create_server((host.strip("[]"), port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise UsageError(f"cannot listen on {host}, port {port}: {cause}") from None
    # asyncio sets TCP_NODELAY only if the protocol is named. Without it, each reply stalls 40 ms.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())


def is_loopback(address: str) -> bool:
    return ip_address(address).is_loopback


def machine_names() -> frozenset[str]:
    """What other devices on the network may call this machine."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return frozenset({name, short, f"{short}.local"})


def page_urls(address: str, port: int, token: str | None) -> list[str]:
    """The page's addresses, the likeliest to work from a phone first."""
    addresses = _network_addresses() if ip_address(address).is_unspecified else [address]
    hosts = [f"[{each}]" if ":" in each else each for each in addresses or ["127.0.0.1"]]
    return [f"http://{host}:{port}/" + (f"?token={token}" if token else "") for host in hosts]


def announce(urls: list[str], on_network: bool) -> None:
    """Print the addresses, and for a phone a QR code of the first."""
    print(f"Open {urls[0]}")
    for url in urls[1:]:
        print(f"  or {url}")
    if on_network:
        code = segno.make(urls[0], micro=False)
        try:
            code.terminal(out=sys.stdout, compact=True, border=2)
        except UnicodeEncodeError:  # this terminal has no block characters
            code.terminal(out=sys.stdout, border=2)
        print("Scan the code with a phone on the same network. Anyone with the link can connect.")
    else:
        print("To open it from a phone, start with --host 0.0.0.0.")
    print("Press Ctrl-C to stop.", flush=True)


def open_in_browser(url: str) -> None:
    """For a person at a desktop. Elsewhere, a text browser would take over the terminal."""
    has_display = bool({"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ))
    has_desktop = has_display or sys.platform in ("win32", "darwin")
    if has_desktop and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _network_addresses() -> list[str]:
    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    addresses = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]
    usable = [a for a in addresses if not (is_loopback(a) or ip_address(a).is_link_local)]
    # Home routers hand out 192.168 and 10; 172 is mostly a bridge for containers.
    return sorted(usable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10.")))
