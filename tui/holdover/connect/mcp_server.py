"""The MCP server. It gives no verdicts and takes nothing over: those are the person's."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from holdover.core import claims, listing, session_lookup
from holdover.core.catalogue import Catalogue
from holdover.core.place import Place, locate
from holdover.core.session import Session, of_mcp_call
from holdover.flows import note as notes
from holdover.flows.brief.audience import Audience, Channel, is_named
from holdover.flows.brief.compose import compose
from holdover.flows.recall import memory, wording
from holdover.flows.recovery import inheritance, report
from holdover.flows.recovery import recover as recovering
from holdover.flows.saves import choosing, offers
from holdover.flows.saves import load as loading
from holdover.flows.saves import save as saving
from holdover.flows.search import results
from holdover.problems import Misuse, Problem, explain
from holdover.store import git, paths, projects
from holdover.text import secrets
from holdover.text.ranking.query import checked

Call = Context[Any, Any]
INSTRUCTIONS = (
    "Call brief when a chat starts, and recall when the person refers to something that you were not told. "
    "Call note for what the next chat should know, and once before you stop. "
    "With no folder, give each call the name of the person's project or chat."
)
_MOST_HITS = 20
_MOST_OFFERS = 20
# A client asks the person before each call of a tool that does not say that it is harmless.
_READS = ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)
_ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
# For what reaches beyond what the person let through: discarded text, the clients' records, or GitHub.
# Codex would not ask about a tool that calls itself read-only, whatever it reads.
_ASKS_FIRST = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=True)


def _caller(place: Place, call: Call) -> Session:
    # Asked anew each time: the server outlives /clear.
    return of_mcp_call(place.store, dict(call.request_context.meta or {}))


def _has_no_project(place: Place, session: Session) -> bool:
    """A desktop client starts its servers in the home folder, in / or in a folder of its own."""
    root = place.project.root
    if not root:
        return session.is_manual
    if root == os.path.dirname(root):
        return True
    is_known = (
        git.main_tree(root) or os.path.exists(place.handoff_path) or os.path.isdir(place.project.folder)
    )
    return session.is_manual and not is_known


@contextmanager
def _opened(call: Call, project: str) -> Iterator[tuple[Place, Session]]:
    try:
        place = locate(project)
        session = _caller(place, call)
        if not is_named(project) and _has_no_project(place, session):
            known = ", ".join(each.name for each in projects.known(place.store)) or "none yet"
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


def _add_memory_tools(server: MCPServer, default_project: str) -> None:
    @server.tool(structured_output=False, annotations=_READS)
    def brief(call: Call, project: str = "") -> str:
        """Where the last chat left off, and the rules in force. Call it when a chat starts."""
        with _opened(call, project or default_project) as (place, session):
            audience = Audience("" if session.is_manual else session.id, session.agent, Channel.TOOLS)
            return compose(place, audience).text

    @server.tool(structured_output=False, annotations=_READS)
    def recall(call: Call, question: str, project: str = "") -> str:
        """The few things that best answer a question, from what the person kept in earlier chats."""
        with _opened(call, project or default_project) as (place, _):
            memories = memory.recall(place, checked(question))[: wording.MOST_ANSWERS]
            return wording.as_list(memories, wording.ANSWER_CHARACTERS) or wording.NOTHING

    @server.tool(structured_output=False, annotations=_ADDS)
    def note(call: Call, text: str, kind: str = "", project: str = "") -> str:
        """Add a short note. Optional kind: next, blocker, state, unverified, file, trap, decision,
        question, done, rule, about, resolved.
        """
        with _opened(call, project or default_project) as (place, session):
            notes.add(place, session, [(kind, text)])
            return "\n".join([f"Noted in {place.project.name}.", *secrets.notices(text)])

    @server.tool(structured_output=False, annotations=_READS)
    def read_handoff(call: Call, project: str = "") -> str:
        """The project's permanent handoff. Read it only when the brief is not enough."""
        with _opened(call, project or default_project) as (place, _):
            return (
                secrets.mask(place.handoff().body)
                or f"{paths.short(place.handoff_path)} has not been written yet."
            )

    @server.tool(structured_output=False, annotations=_ASKS_FIRST)
    def search(call: Call, words: str, project: str = "") -> str:
        """Search all that was said in this project, discarded notes included. Try recall first."""
        with _opened(call, project or default_project) as (place, _):
            catalogue = Catalogue(place.store)
            catalogue.update()
            hits = results.search([place], listing.chats_here(place, catalogue.listed()), words, _MOST_HITS)
            rows = [f"{hit.row.session}  {hit.row.title}\n    {hit.match}" for hit in hits]
            return "\n".join(rows) or "Nothing matches."


def _add_handing_on_tools(server: MCPServer, default_project: str) -> None:
    @server.tool(structured_output=False, annotations=_ADDS)
    def save(call: Call, draft: str, project: str = "") -> str:
        """Offer this session for pick-up. The draft is Markdown under: Next task (ONE), Blocker, State,
        Unverified, Key files, Traps, Decisions, Open questions, Done, Rules, Resolved. Call failed or
        unproven work so.
        """
        with _opened(call, project or default_project) as (place, session):
            return saving.save(place, session, draft).describe()

    @server.tool(structured_output=False, annotations=_ASKS_FIRST)
    def load(call: Call, hints: str = "", only_look: bool = False, project: str = "") -> str:
        """Claim the one save that fits the hints. If several fit, ask the person, and give its id as the
        hint. With no hints and no save, it gives the handoff and what has changed since.
        """
        with _opened(call, project or default_project) as (place, session):
            if only_look:
                return (
                    "\n".join(offer.preview() for offer in offers.listed(place, hints)[:_MOST_OFFERS])
                    or "No save is on offer."
                )
            notices = claims.free_orphans(place, session.id)
            try:
                return "\n".join([*notices, loading.load(place, session, hints).text])
            except choosing.Choice as choice:
                return "\n".join([*notices, str(choice)])

    @server.tool(structured_output=False, annotations=_ASKS_FIRST)
    def recover(call: Call, session_id: str = "", project: str = "") -> str:
        """A briefing from the record of a chat that died. It is what that chat said: check the disk before
        believing it. Its rules pass to this session.
        """
        with _opened(call, project or default_project) as (place, session):
            if session_id:
                chat = session_lookup.by_id(place, session_id, want_record=True).chat
            else:
                chat = recovering.newest(place, session.id)
            if not chat:
                raise Problem(f"The record of {session_id} is gone.")
            recovery = recovering.examine(place, chat)
            notices = [] if recovery.live else inheritance.pass_on(place, chat.session, session)
            return "\n".join([*notices, report.written(recovery)])


def build(default_project: str) -> MCPServer:
    server = MCPServer("holdover", instructions=INSTRUCTIONS, log_level="ERROR")
    _add_memory_tools(server, default_project)
    _add_handing_on_tools(server, default_project)
    return server
