"""What the clients themselves say about which sessions are open."""

import os

from holdover.agents import process
from holdover.agents.clients import CLAUDE, CODEX, Client


def claude_registry() -> dict[str, str]:
    """Session id by process fingerprint, from the file that each Claude Code process keeps."""
    folder = os.path.join(CLAUDE.folder(), CLAUDE.open_list)
    found = {}
    for name in os.listdir(folder) if os.path.isdir(folder) else ():
        if not name.endswith(".json"):
            continue
        import json

        try:
            with open(os.path.join(folder, name), "rb") as file:
                entry = json.load(file)
            space = entry.get("pidDomain", "").partition("pid:[")[2].rstrip("]") or process.namespace()
            start = entry.get("procStart", "") if process.HAS_PROC else ""
            found[f"{process.machine()}/{space}/{int(entry['pid'])}/{start}"] = str(entry["sessionId"])
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            continue  # Half written, or of a shape that a later client brought.
    return found


def _codex_locks() -> dict[str, bool | None]:
    folder = os.path.join(CODEX.folder(), CODEX.open_list)
    names = os.listdir(folder) if os.path.isdir(folder) else []
    if not names or not process.HAS_PROC:
        return {name.removesuffix(".lock"): None for name in names}
    # Reading the kernel's table cannot get in Codex's way, as trying the lock could.
    with open("/proc/locks") as file:
        held = {word.rpartition(":")[2] for word in file.read().split() if word.count(":") == 2}
    with os.scandir(folder) as files:
        return {file.name.removesuffix(".lock"): str(file.inode()) in held for file in files}


def sessions() -> dict[str, bool | None]:
    """Sessions that a client has marked as open: True if they are, False if it died, None if in doubt."""
    found: dict[str, bool | None] = {
        session: held for session, held in _codex_locks().items() if held is not False
    }
    for seen, session in claude_registry().items():
        found[session] = found.get(session) or process.alive(seen)
    return found


def client_process(client: Client) -> str:
    """The fingerprint of the client that runs this command. Empty if it is out of sight."""
    pid = os.environ.get("CLAUDE_PID", "") if client is CLAUDE else ""
    above = list(process.ancestors())
    if pid.isdigit():
        if not any(str(number) == pid for number, _ in above):
            # In a sandbox that number means another process, or none; the registry has the real one.
            for seen in claude_registry():
                if seen.split("/")[2] == pid:
                    return seen
        return process.fingerprint(int(pid))
    return next((process.fingerprint(number) for number, name in above if name in client.process_names), "")
