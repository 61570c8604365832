"""Where the server can be reached."""

import ipaddress
import socket

import ifaddr


def claim(host: str, port: int) -> tuple[str, int]:
    """The address and port to listen on. Raises OSError if they cannot be had.

    The web server shares its port with any other that asks, so it would not notice a second copy.
    """
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    with socket.socket(family) as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind(address)
        name, number = probe.getsockname()[:2]
    return name, number


def is_local(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


def url(address: str, port: int) -> str:
    if ipaddress.ip_address(address).is_unspecified:
        address = "::1" if ":" in address else "127.0.0.1"
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def for_tablets(address: str, port: int) -> list[str]:
    if not ipaddress.ip_address(address).is_unspecified:
        return [] if is_local(address) else [url(address, port)]
    return [
        url(ip.ip, port)
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.startswith(("docker", "br-", "veth", "virbr"))
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
