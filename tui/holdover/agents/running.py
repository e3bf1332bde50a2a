"""What the clients themselves say about which sessions are open, and which process runs this command."""

import os

from holdover.agents import process
from holdover.agents.client import Client
from holdover.agents.clients import CLIENTS


def sessions() -> dict[str, bool | None]:
    """Sessions that a client has marked as open: True if they are, False if it died, None if in doubt."""
    marked: dict[str, bool | None] = {}
    for client in CLIENTS.values():
        marked |= client.open_sessions()
    return marked


def pid_in(fingerprint: str) -> str:
    _machine, _namespace, pid, _start = fingerprint.split("/")
    return pid


def client_process(client: Client) -> str:
    """The fingerprint of the client that runs this command. Empty if it is out of sight."""
    if not client.command:
        return ""
    ancestors = dict(process.ancestors())
    stated_pid = os.environ.get(client.pid_variable, "")
    if not stated_pid.isdigit():
        pids = (pid for pid, name in ancestors.items() if name in client.process_names)
        return next(map(process.fingerprint, pids), "")
    if int(stated_pid) not in ancestors:
        # In a sandbox that number means another process, or none. The client's own list has the real one.
        for fingerprint in client.sessions_by_process():
            if pid_in(fingerprint) == stated_pid:
                return fingerprint
    return process.fingerprint(int(stated_pid))
