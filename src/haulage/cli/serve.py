import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from haulage.cli.sources import Data
from haulage.core.refusal import Refusal

if TYPE_CHECKING:
    from haulage.table.server import Server

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8417
SPARE_PORTS = (18417, 28417, 0)  # Far apart, since Windows reserves ports by the hundred.
ALERT_DELAY = 60  # seconds
BACKUPS = 14


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets your network in.")] = LOOPBACK,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = USUAL_PORT,
    data: Data = None,
    public_url: Annotated[
        str | None, typer.Option(help="The address of a tunnel or proxy that leads here.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the table in your browser.")] = True,
    alert_host: Annotated[
        list[str] | None,
        typer.Option(metavar="HOST[:PORT]", help="One more host that alerts may go to."),
    ] = None,
    alert_delay: Annotated[
        float,
        typer.Option(min=0, metavar="SECONDS", help="How long a seat is awaited before an alert."),
    ] = ALERT_DELAY,
    backups: Annotated[
        int, typer.Option(min=0, metavar="N", help="How many daily backups to keep. 0 makes none.")
    ] = BACKUPS,
    backup_folder: Annotated[
        Path | None, typer.Option(help="Where to keep them, if not beside the data folder.")
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=FILE.py:FUNCTION", help="One more bot to seat, of your own."),
    ] = None,
) -> None:
    """Start the web table."""
    from haulage.cli.own_bots import own_bots
    from haulage.table.server import Server

    with own_bots(bot or ()):
        server = Server(
            host, [port], data, public_url, alert_host or (), alert_delay, backups, backup_folder
        )
        _run(server, "Ctrl-C stops the table.", backups=backups > 0, browser=browser)


def open_table(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to try first.")
    ] = USUAL_PORT,
    data: Data = None,
) -> None:
    """Open the web table in your browser, and start it unless it is running."""
    from haulage.table.refusals import FolderInUse
    from haulage.table.server import Server

    try:
        server = Server(LOOPBACK, [port, *SPARE_PORTS], data, None, (), ALERT_DELAY, BACKUPS, None)
    except FolderInUse:
        _open_running(data)
        return
    if server.earlier and server.earlier.port != server.port:
        print(
            f"Haulage is on port {server.port} this time, and was on {server.earlier.port}. "
            "If you have invited friends, open Invite and send their links again.\n"
        )
    stopping = "Leave this window open while anyone plays. Closing it stops Haulage."
    _run(server, stopping, backups=True, browser=True)


def _open_running(data: Path | None) -> None:
    from haulage.table.running import running_server
    from haulage.table.storage.folder import DataFolder
    from haulage.table.web.owner import find_owner

    print("Haulage is running already, in another window. Looking for it.", flush=True)
    folder = DataFolder(data).path
    if not (running := running_server(folder)):
        raise Refusal("It is stuck, or an earlier release. Close its window, and start again.")
    link = find_owner(folder).link(running.url)
    print(f"Opening it in your browser:\n\n  {link}\n", flush=True)
    webbrowser.open(link)
    if not running.is_this_copy:  # A refusal, so that this window stays open to say so.
        raise Refusal("It runs from another folder. To use this one, close it and start again.")


def _run(server: "Server", how_to_stop: str, *, backups: bool, browser: bool) -> None:
    print(f"Haulage is ready. This link holds your key, so keep it to yourself:\n\n  {server.link}")
    if server.public_link:
        print(f"  {server.public_link}")
    print(f"\nGames are saved as you play, in {server.folder.path}.")
    if backups:
        print(f"They are backed up daily, in {server.backups.folder}.")
    print(how_to_stop, flush=True)
    if browser:
        # On a thread, since a browser in the terminal does not return until it is closed.
        threading.Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
    server.run()
