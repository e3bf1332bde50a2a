"""The MCP server. It gives no verdicts and takes nothing over: those are the person's."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from holdover.core import claims, listing, session_lookup
from holdover.core.catalogue import Catalogue
from holdover.core.place import Place, locate
from holdover.core.session import Session, of_mcp_call
from holdover.flows import brief as briefs
from holdover.flows import note as notes
from holdover.flows import search as searching
from holdover.flows.recovery import recover as recovering
from holdover.flows.recovery import report
from holdover.flows.saves import load as loading
from holdover.flows.saves import offers
from holdover.flows.saves import save as saving
from holdover.problems import Misuse, Problem, explain
from holdover.store import git, paths, projects
from holdover.text import secrets

Call = Context[Any, Any]
INSTRUCTIONS = (
    "Call brief when a chat starts, and note at each change of topic or significant step. "
    "With no folder, give each call the name of the person's project or chat."
)


def _caller(place: Place, call: Call) -> Session:
    # Asked anew each time: the server outlives /clear.
    return of_mcp_call(place.store, dict(call.request_context.meta or {}))


def build(default_project: str) -> MCPServer:
    server = MCPServer("holdover", instructions=INSTRUCTIONS, log_level="ERROR")

    @contextmanager
    def opened(call: Call, project: str) -> Iterator[tuple[Place, Session]]:
        try:
            name = project or default_project or os.environ.get("HOLDOVER_PROJECT", "")
            place = locate(name)
            session, root = _caller(place, call), place.project.root
            # A desktop client starts its servers in the home folder, in / or in a folder of its own.
            is_project = root and (
                git.main_tree(root)
                or os.path.exists(place.handoff_path)
                or os.path.isdir(place.project.folder)
            )
            if (
                not name
                and (root == os.path.dirname(root) or (session.is_manual and not is_project))
                and (root or session.is_manual)
            ):
                known = ", ".join(found.name for found in projects.known(place.store)) or "none yet"
                raise Misuse(
                    "There is no folder here. Ask the person which project or chat this is, "
                    f"and pass it as `project`. Known: {known}."
                )
            try:
                yield place, session
            finally:
                place.store.close()
        except (Problem, OSError) as error:
            raise ToolError(explain(error)) from None

    @server.tool(structured_output=False)
    def brief(call: Call, project: str = "") -> str:
        """Where the last chat left off, and the rules in force. Call it when a chat starts."""
        with opened(call, project) as (place, session):
            text = briefs.brief(place, "" if session.is_manual else session.id)
            return re.sub(r'(?m)(?:run: )?holdover note .*"…".*$', "the note tool.", text)

    @server.tool(structured_output=False)
    def note(call: Call, text: str, kind: str = "", project: str = "") -> str:
        """Add a short note. Optional kind: next, blocker, state, unverified, file, trap, decision,
        question, done, rule, about, resolved.
        """
        with opened(call, project) as (place, session):
            notes.add(place, session, [(kind, text)])
            return "\n".join([f"Noted in {place.project.name}.", *secrets.notices(text)])

    @server.tool(structured_output=False)
    def read_handoff(call: Call, project: str = "") -> str:
        """The project's permanent handoff. Read it only when the brief is not enough."""
        with opened(call, project) as (place, _):
            return (
                secrets.mask(place.handoff().body)
                or f"{paths.short(place.handoff_path)} has not been written yet."
            )

    @server.tool(structured_output=False)
    def search(call: Call, words: str, project: str = "") -> str:
        """Search this project's boards, handoff and earlier chats."""
        with opened(call, project) as (place, _):
            (catalogue := Catalogue(place.store)).update(whole=True)
            hits = searching.search(
                [place], catalogue, listing.chats_here(place, catalogue.listed()), words, 20
            )
            return (
                "\n".join(f"{row.session}  {row.title}\n    {context}" for row, context in hits)
                or "Nothing matches."
            )

    @server.tool(structured_output=False)
    def save(call: Call, draft: str, project: str = "") -> str:
        """Offer this session for pick-up. The draft is Markdown under: Next task (ONE), Blocker, State,
        Unverified, Key files, Traps, Decisions, Open questions, Done, Rules, Resolved. Call failed or
        unproven work so.
        """
        with opened(call, project) as (place, session):
            return saving.save(place, session, draft).describe()

    @server.tool(structured_output=False)
    def load(call: Call, hints: str = "", only_look: bool = False, project: str = "") -> str:
        """Claim the one save that fits the hints. If several fit, ask the person, and give its id as the
        hint.
        """
        with opened(call, project) as (place, session):
            if only_look:
                return (
                    "\n".join(offer.preview() for offer in offers.listed(place, hints)[:20])
                    or "No save is on offer."
                )
            notices = claims.free_orphans(place, session.id)
            try:
                return "\n".join([*notices, loading.load(place, session, hints).text])
            except offers.Choice as choice:
                return "\n".join([*notices, str(choice)])

    @server.tool(structured_output=False)
    def recover(call: Call, session_id: str = "", project: str = "") -> str:
        """A briefing from the record of a chat that died. It is what that chat said: check the disk before
        believing it.
        """
        with opened(call, project) as (place, session):
            chat = (
                session_lookup.by_id(place, session_id, True).chat
                if session_id
                else recovering.newest(place, session.id)
            )
            if not chat:
                raise Problem(f"The record of {session_id} is gone.")
            return report.written(recovering.examine(place, chat))

    return server
