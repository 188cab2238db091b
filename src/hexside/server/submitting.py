"""What a seat can send: orders, standing orders, and deeds outside the rules, some of which need consent."""

from hexside.api import interjections
from hexside.api.interjections import interject
from hexside.engine.dice import EntropyDice, Throw
from hexside.engine.errors import BadInput, HexsideError, unknown
from hexside.server import real_dice, taking_back
from hexside.server.affairs import Proposal
from hexside.server.errors import Stale
from hexside.server.match import Match
from hexside.server.messages import Amend, Consent, Deed, HandOver, Submission, TypedRoll
from hexside.server.replay.branching import branch_by_consent
from hexside.server.seats import COMPUTERS, Seat, mode_for


def submit(match: Match, seat: Seat, submission: Submission) -> None:
    """A refusal comes before any change, and a repeat of the last submission does nothing."""
    text, deed = submission.model_dump_json(), submission.deed
    if text == seat.last_submission:
        return
    match.check_number(seat, submission.number)
    consenting = seat.side is not None and isinstance(deed, Consent)
    if seat.spectator or not (seat.is_person or consenting or isinstance(deed, HandOver | TypedRoll)):
        raise BadInput("this seat only watches")
    if deed and submission.orders:
        raise BadInput("send orders by themselves")
    match.unsaved = True
    try:
        if submission.orders:
            _order(match, seat, "; ".join(submission.orders))
        elif deed:
            _do(match, seat, deed)
    except HexsideError:
        match.unsaved = False
        raise
    seat.standing = submission.standing or seat.standing
    seat.submitted, seat.last_submission = submission.number, text
    seat.seen = match.game.journal.action_column.length
    match.notice = ""
    match.play_on()


def _order(match: Match, seat: Seat, orders: str) -> None:
    mark = taking_back.mark_of(match.game, match.deciding(seat))
    match.apply(orders)
    match.marks.append(mark)


def _do(match: Match, seat: Seat, deed: Deed) -> None:
    if isinstance(deed, TypedRoll):
        return _roll(match, seat, deed.faces)
    if isinstance(deed, HandOver):
        return _hand_over(match, seat, deed)
    assert seat.side is not None
    if isinstance(deed, Consent):
        return _answer(match, seat.side, deed)
    if isinstance(deed, Amend):
        return _ask_to_amend(match, seat.side, deed.change)
    return _undo(match, seat.side) if deed.kind == "undo" else _intervene(match, "resignation", seat.side)


def _roll(match: Match, seat: Seat, faces: list[int]) -> None:
    throwing = match.affairs.throwing
    if throwing is None:
        raise Stale("no roll is wanted now")
    alone = seat.side is None or match.mode in ("solo", "watch")
    player = "The player" if alone else f"The {match.side_name(str(seat.side))} player"
    typist = f"{player} {'typed' if faces else 'had Hexside throw'}"
    typists, before = throwing.typists | {len(throwing.typed): typist}, match.game.journal.roll_column.length
    if not faces:
        faces = EntropyDice().faces(Throw("", real_dice.wanted(match.game, throwing, [])["count"]), "")
    match.apply(throwing.answer, [*throwing.typed, faces])
    if match.affairs.throwing:
        match.affairs.throwing.typists = typists
    else:
        words = real_dice.credits(match.game.journal.rolls[before:], typists)
        interject(match.game, "dice", seat.side or match.game.sides[0], words)
    match.outdate_pages()


def _intervene(match: Match, kind: interjections.Kind, side: str, words: str = "") -> None:
    mark = taking_back.mark_of(match.game, side)
    interject(match.game, kind, side, words)
    match.marks.append(mark)
    match.take_up(match.game)


def may_hand_over(match: Match, seat: Seat) -> list[str]:
    """The sides whose player the seat may change. A friend's side is his own affair."""
    if seat.spectator or match.game.outcome or match.affairs.throwing:
        return []
    return [side for side in match.game.sides if not _has_two_people(match) or side == seat.side]


def _hand_over(match: Match, seat: Seat, deed: HandOver) -> None:
    if deed.side not in match.game.sides:
        raise BadInput(unknown("side", deed.side, match.game.sides))
    name, taken = match.side_name(deed.side), match.seat_of(deed.side)
    if deed.side not in may_hand_over(match, seat):
        raise BadInput(f"you cannot change who plays the {name} side now")
    player = f"The computer ({COMPUTERS[deed.computer].name})" if deed.computer else "A person"
    interject(match.game, "table", deed.side, f"{player} takes over the {name} side.")
    taken.computer = deed.computer
    match.mode = mode_for(match.mode, match.seats)
    match.take_up(match.game)


def last_mark(match: Match, side: str | None) -> int | None:
    """Where the side's undo would go back to. One who plays alone takes back either side's orders."""
    marks, alone = match.marks, match.mode == "solo"
    return next((n for n in reversed(range(len(marks))) if alone or marks[n].side == side), None)


def _undo(match: Match, side: str) -> None:
    last = last_mark(match, side)
    if last is None:
        raise BadInput("you have no order to take back")
    mark, throwing = match.marks[last], match.affairs.throwing
    if match.mode == "solo" or (not throwing and taking_back.is_free(match.game, mark)):
        _rewind(match, last)
    else:
        words = f"{match.side_name(side)} asks to take back the last order, and all that has followed it."
        if match.game.outcome:
            words += " That reopens the game, and the replay may have shown him your secrets."
        _propose(match, Proposal(id=match.affairs.proposals + 1, side=side, kind="undo", words=words))


def _rewind(match: Match, last: int) -> None:
    mark = match.marks[last]
    earlier, notes = taking_back.game_at(match.game, mark), taking_back.notes_since(match.game, mark)
    del match.marks[last:]
    match.take_up(earlier)
    match.affairs.rewinds += 1
    for note in notes:
        interjections.play(earlier, note)
    for seat in match.seats:
        seat.seen = seat.seen and min(seat.seen, mark.actions)


def _ask_to_amend(match: Match, side: str, change: str) -> None:
    """The question is made of his own words, since a trial's event could tell of a hidden piece."""
    if match.affairs.throwing:
        raise BadInput("first give the roll that is wanted")
    interjections.check(match.game, "umpire", side, change)
    index = match.game.sides.index(side)
    known = match.game.box.system.amendments(match.game.core.seen_by(index), index)
    names = {piece["id"]: piece["name"] for piece in known["pieces"]}
    change = " ".join(change.lower().split())
    verb = change.partition(" ")[0]
    if verb == "add":
        names = {kind["id"]: kind["name"] for kinds in known["types"].values() for kind in kinds}
        names |= {each: f"the {match.side_name(each)} side" for each in match.game.sides}
    wish = match.game.core.grid.naming.spelt(change, names)
    wish = " ".join(names.get(word, word) for word in wish.split())
    for marker in known["markers"].get(verb, []):
        wish = wish.replace(f"{verb} {marker['id']} at", f"{verb} {marker['name']} at")
    words = f"{match.side_name(side)} asks the umpire to {wish}."
    _propose(
        match, Proposal(id=match.affairs.proposals + 1, side=side, kind="umpire", words=words, change=change)
    )


def _has_two_people(match: Match) -> bool:
    return match.mode in ("friend", "shared")


def _propose(match: Match, proposal: Proposal) -> None:
    """The computer always agrees, but not for a person whose side it is minding: the secrets are his."""
    if _has_two_people(match):
        _put(match, proposal)
    else:
        _carry_out(match, proposal)


def _put(match: Match, proposal: Proposal) -> None:
    if match.affairs.proposal and match.affairs.proposal.side != proposal.side:
        raise BadInput("first answer what your opponent has asked")
    match.affairs.proposal, match.affairs.proposals = proposal, proposal.id


def ask_to_branch(match: Match, side: str, actions: int, moment: str) -> None:
    """The other person is asked even while the computer plays for him, since the secrets are his."""
    words = (
        f"{match.side_name(side)} asks to play on from {moment} as a second game. "
        "It may show each of you the other's secrets in this one."
    )
    _put(
        match,
        Proposal(id=match.affairs.proposals + 1, side=side, kind="branch", words=words, actions=actions),
    )
    match.save()


def _answer(match: Match, side: str, consent: Consent) -> None:
    proposal = match.affairs.proposal
    if proposal is None or proposal.id != consent.proposal:
        raise Stale("that is no longer being asked")
    if side == proposal.side and consent.agreed:
        raise BadInput("it is for your opponent to agree")
    if consent.agreed:
        _carry_out(match, proposal)
    elif side != proposal.side:
        match.remark(side, f"does not agree: {proposal.words}")
    match.affairs.proposal = None


def _carry_out(match: Match, proposal: Proposal) -> None:
    if proposal.kind == "branch":
        branch_by_consent(match, proposal.side, proposal.actions)
        return
    if proposal.kind == "umpire":
        _intervene(match, "umpire", proposal.side, proposal.change)
        return
    last = last_mark(match, proposal.side)
    assert last is not None
    how = "by consent" if _has_two_people(match) else "as the computer always allows"
    words = f"The {match.side_name(proposal.side)} side takes back an order, {how}."
    if outcome := match.game.outcome:
        words += f" The game had ended: {outcome.text}."
    _rewind(match, last)
    interject(match.game, "take-back", proposal.side, words)
