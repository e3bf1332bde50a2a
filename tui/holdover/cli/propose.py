"""Lists a chat's proposals, or the rules that the person keeps repeating, and takes some."""

import re
import shlex

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core import session_lookup
from holdover.core.chats import Chat
from holdover.core.place import Place, locate
from holdover.flows.proposals import offering, repeated
from holdover.problems import Misuse, Problem
from holdover.store.board import Board
from holdover.text import times
from holdover.text.display import count, item
from holdover.text.proposals.proposal import Proposal
from holdover.text.sections import KINDS, Kind

_PICK = r"(?P<first>\d{1,4})(?:-(?P<last>\d{1,4}))?(?::(?P<kind>\w+))?"


def _picked(proposals: list[Proposal], lists: list[str]) -> dict[int, Proposal]:
    """Reads numbers such as `1,3-4` or `2:rule`."""
    picked = {}
    for part in filter(None, ",".join(lists).replace(" ", "").split(",")):
        pick = re.fullmatch(_PICK, part)
        if not pick:
            raise Misuse(f"“{part}” is no proposal's number; name each one, as in 1,3-4")
        first, last = int(pick["first"]), int(pick["last"] or pick["first"])
        if not 1 <= first <= last <= len(proposals):
            raise Misuse(f"there is no proposal “{part}”; there are {len(proposals)}")
        if pick["kind"] and pick["kind"] not in KINDS:
            raise Misuse(f"a kind is one of: {', '.join(KINDS)}")
        for number in range(first, last + 1):
            proposal = proposals[number - 1]
            picked[number] = proposal._replace(kind=Kind(pick["kind"] or proposal.kind))
    return dict(sorted(picked.items()))


def _as_data(number: int, proposal: Proposal) -> dict[str, object]:
    at = times.iso(proposal.at) if proposal.at else None
    return {"n": number, "kind": proposal.kind, "text": proposal.text, "at": at, "why": proposal.why}


def _row(number: int, proposal: Proposal) -> str:
    text = f"{proposal.kind}: {proposal.text}" if proposal.kind else proposal.text
    return item(f"{text}\n({proposal.why})", f"{number:>2}. ")


def _command_that_takes(source: str, options: Options) -> str:
    """It must number the proposals as this listing did, so it repeats the options that chose them."""
    words = ["holdover", "propose", source]
    if options.project:
        words += ["-p", options.project]
    if options.again:
        words.append("--again")
    return shlex.join([*words, "--take", "1"])


def _list(proposals: list[Proposal], source: str, options: Options) -> None:
    if options.json:
        console.data([_as_data(number, proposal) for number, proposal in enumerate(proposals, 1)])
    elif proposals:
        console.say(*(_row(number, proposal) for number, proposal in enumerate(proposals, 1)))
        console.remark(f"`{_command_that_takes(source, options)}` puts one on the board.")
    else:
        console.say("Nothing to propose.")


def _answer(place: Place, board: Board, proposals: list[Proposal], options: Options) -> None:
    from holdover.flows.proposals import taking

    taken, refused = _picked(proposals, options.take), _picked(proposals, options.turn_down)
    if both := taken.keys() & refused.keys():
        raise Misuse(f"proposal {min(both)} is both taken and turned down")
    taking.answer(place, board, taken=list(taken.values()), turned_down=list(refused.values()))
    if options.json:
        console.data([_as_data(number, proposal) for number, proposal in taken.items()])
        return
    if taken:
        console.say(*(_row(number, proposal) for number, proposal in taken.items()))
        console.say(
            f"Took {count(len(taken), 'proposal')}; `holdover triage {board.session}` keeps or folds."
        )
    if refused:
        console.say(f"Turned down {count(len(refused), 'proposal')}.")


def _chat(place: Place, options: Options) -> tuple[Place, Chat]:
    reference = options.chat or options.session
    if not reference:
        return place, offering.newest_chat(place)
    place, board, chat = session_lookup.find(place, reference, want_record=True)
    if not chat:
        raise Problem(f"{reference}: {offering.SWEPT}")
    if board or options.project:
        return place, chat
    return session_lookup.place_of_chat(place, chat), chat


def _repeated_rules(place: Place, options: Options) -> None:
    if options.chat:
        raise Misuse("--repeated looks at all of the project's chats, and takes no session")
    rules = repeated.with_counts(place)
    proposals = [rule.proposal for rule in rules]
    if options.take or options.turn_down:
        _answer(place, repeated.board_for_rules(place), proposals, options)
    elif options.json:
        rows = [
            _as_data(number, rule.proposal) | {"chats": rule.chats} for number, rule in enumerate(rules, 1)
        ]
        console.data(rows)
    else:
        _list(proposals, "--repeated", options)


def propose(options: Options) -> None:
    if options.repeated:
        _repeated_rules(locate(options.project), options)
        return
    place, chat = _chat(locate(options.project), options)
    offer = offering.offer(place, chat, again=options.again)
    if offer.notice:
        console.remark(f"holdover: {offer.notice}")
    if options.take or options.turn_down:
        from holdover.flows.boards import board_for

        _answer(place, board_for(place, chat), offer.proposals, options)
    else:
        _list(offer.proposals, chat.session, options)
