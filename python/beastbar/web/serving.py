"""Starting and stopping the server."""

import ipaddress
import mimetypes
import socket
import threading
import webbrowser

from beastbar.common.extras import needs
from beastbar.hosting.folders import Folder
from beastbar.model.arena.fights.chart import Chart

with needs("web"):
    import ifaddr
    import uvicorn

    from beastbar.web.api import Api
    from beastbar.web.lobby import Lobby
    from beastbar.web.routes import application


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError) as error:
        raise OSError(
            f"cannot listen on {host}, port {port}: {error}; try another --host or --port"
        ) from None
    # Otherwise a small answer would wait for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _name_for(host: str) -> str:
    """The host's name in a link. A server that listens everywhere goes by its first network address."""
    if host not in ("0.0.0.0", "::"):
        return f"[{host}]" if ":" in host else host
    addresses = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    found = [ipaddress.ip_address(each if isinstance(each, str) else each[0]) for each in addresses]
    usable = [each for each in found if (each.version == 6) == (":" in host) and not each.is_link_local]
    return _name_for(str(min(usable, key=lambda address: address.is_loopback, default="localhost")))


class _Server(uvicorn.Server):
    lobby: Lobby

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Pages that wait for a change are sent away first, or stopping would wait for them."""
        await self.lobby.close()
        await super().shutdown(sockets)


def serve(folder: Folder, chart: Chart, host: str, port: int, page: str, opens: bool) -> None:
    """Until it is interrupted. It prints the link to `page`, such as "#/table/1"."""
    lobby = Lobby(folder)
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it down as plain text
    with _listening(host, port) as listener:
        address, port = listener.getsockname()[:2]
        origin = f"http://{_name_for(host)}:{port}/"
        api = Api(lobby, chart, origin, reaches_others=not ipaddress.ip_address(address).is_loopback)
        app = application(api, folder.register, host)
        folder.register.note_address(f"{origin}?key={folder.register.key}")
        link = f"{origin}?key={folder.register.key}{page}"
        print(link, flush=True)
        if opens:  # a browser in the terminal would not return
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        config = uvicorn.Config(
            app,
            log_level="warning",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        server = _Server(config)
        server.lobby = lobby
        server.run([listener])
