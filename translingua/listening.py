"""The address that the site answers on."""

import errno
import ipaddress
import socket
from argparse import ArgumentParser

import psutil

from mtengine.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens the site to the network.")
    parser.add_argument("--port", type=int, default=8000)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is already in use, perhaps by another Translingua. "
                f"Stop that program, or pick another port with --port {port + 1}."
            ) from None
        raise InputError(f"Cannot listen on {host}, port {port}: {str(error).rstrip('.')}.") from None


def free_port() -> int:
    with listen("127.0.0.1", 0) as probe:
        return int(probe.getsockname()[1])


def host_names(listener: socket.socket) -> list[str]:
    """The names that a browser may use to reach `listener`, the best first."""
    address = listener.getsockname()[0]
    if not ipaddress.ip_address(address).is_unspecified:
        return [_in_url(address)]
    own = [each for card in psutil.net_if_addrs().values() for each in card if each.family == listener.family]
    name = socket.gethostname()
    return ["localhost", name, f"{name}.local", *(_in_url(each.address) for each in own)]


def _in_url(address: str) -> str:
    return f"[{address}]" if ":" in address else address
