"""PL 16 and 22.22: clearing mines and blocks, blowing bridges and building blocks."""

from typing import Final

from hexside.engine.decisions import NOBODY, Action, Refusal
from hexside.systems.panzer_leader.rules import aiming, losses, movement
from hexside.systems.panzer_leader.rules.battle import Battle, piece_action
from hexside.systems.panzer_leader.rules.charts import EVEN, NO_EFFECT
from hexside.systems.panzer_leader.rules.checks import Check
from hexside.systems.panzer_leader.rules.pieces import CLEARING, DEMOLISHING, OBSTRUCTING, ON_MAP, Piece
from hexside.systems.panzer_leader.rules.steps import ASSAULTS, OTHERS

VERBS: Final = ("clear", "demolish", "obstruct", "abandon")
_TASKS: Final = {"clear": CLEARING, "demolish": DEMOLISHING, "obstruct": OBSTRUCTING}
SURE: Final = 5  # the highest roll with which a full charge works
_RETRIES: Final = (0, 2, 4, 5)  # PL 16.3, by the turns waited

NO_ENGINEER: Final = Refusal("is no engineer", "PL 16.1")
NOT_IN_BLITZ: Final = Refusal("can only clear mines in PanzerBlitz", "PL 22.2")
BLOCKS_STAY: Final = Refusal("cannot remove a block in PanzerBlitz", "PL 22.23")
BUSY: Final = Refusal("is at work already", "PL 16.1")
IDLE: Final = Refusal("is not at work", "PL 16.1")
NOTHING_TO_CLEAR: Final = Refusal("must be next to a minefield or block", "PL 16.1")
UNEQUIPPED: Final = Refusal("needs its own carrier in or next to the hex", "PL 16.2")
NO_BRIDGE: Final = Refusal("must stand on a bridge", "PL 16.3")
NO_SITE: Final = Refusal("must stand in a road hex with no block or fortification", "PL 16.4")
HAS_BUILT: Final = Refusal("has built its one block", "PL 16.4")
NO_CHARGES: Final = Refusal("has laid no charges in its hex", "PL 16.3")


def equipped(game: Battle, engineer: Piece, site: int) -> bool:
    if engineer.equipment == NOBODY:
        return False
    carrier = game.pieces[engineer.equipment]
    return carrier.status == ON_MAP and game.grid.distance(carrier.hex, site) <= 1


def _needs_equipment(game: Battle, task: str, site: int) -> bool:
    return (
        site not in game.minefields if task == CLEARING else task == OBSTRUCTING or site not in game.pontoons
    )


def _rule(game: Battle, piece: Piece) -> str:
    """For its charges."""
    return "PL 16.4" if piece.task == OBSTRUCTING else "PL 16.7" if piece.site in game.pontoons else "PL 16.3"


def _unable(game: Battle, piece: Piece, verb: str) -> Refusal | None:
    if verb == "clear":
        return aiming.unready(game, piece) if game.blitz else movement.mover_refusal(game, piece)
    if piece.aboard or piece.carried or piece.moved:
        return movement.HAS_MOVED if piece.moved else movement.CARRIED
    if piece.dispersed or not game.band.has(piece.index):
        return movement.DISPERSED if piece.dispersed else movement.NOT_ITS_TURN
    return None


def refusal(game: Battle, piece: Piece, verb: str, site: int) -> Refusal | None:
    """`site` is the engineer's own hex, but for `clear`."""
    if not piece.kind.engineer:
        return NO_ENGINEER
    if game.blitz and verb in ("demolish", "obstruct"):
        return NOT_IN_BLITZ
    if piece.status != ON_MAP:
        return aiming.ABSENT
    if bool(piece.task) != (verb == "abandon"):
        return BUSY if piece.task else IDLE
    refused = _unable(game, piece, verb)
    if refused is not None or verb == "abandon":
        return refused
    if verb == "clear":
        if game.grid.distance(piece.hex, site) != 1 or not (site in game.minefields or site in game.blocks):
            return NOTHING_TO_CLEAR
        if game.blitz and site not in game.minefields:
            return BLOCKS_STAY
    elif verb == "demolish":
        if not game.ground.stream[site] or game.in_stream(site):
            return NO_BRIDGE
    elif piece.has_built:
        return HAS_BUILT
    elif not game.ground.roads[site] or site in game.blocks or site in game.forts:
        return NO_SITE
    return (
        UNEQUIPPED if _needs_equipment(game, _TASKS[verb], site) and not equipped(game, piece, site) else None
    )


def step_of(game: Battle, verb: str) -> str:
    return ASSAULTS if game.blitz and verb == "clear" else OTHERS


def actions(game: Battle) -> list[Action]:
    found: list[Action] = []
    for piece in game.on_map(game.band.engineers):
        for verb in VERBS:
            if step_of(game, verb) != game.step:
                continue
            if verb != "clear":
                found += [] if refusal(game, piece, verb, piece.hex) else [piece_action(verb, piece)]
                continue
            for site in game.grid.neighbours[piece.hex]:
                if refusal(game, piece, verb, site) is None:
                    found.append(
                        Action(verb, f"clear {piece.id} at {game.place_name(site)}", piece.index, site)
                    )
    return found


def _tell(game: Battle, piece: Piece, doing: str, rule: str, site: int) -> None:
    data = {
        "pieces": [piece.id],
        "hex": game.place_name(site),
        "task": piece.task,
        "progress": piece.progress,
    }
    game.tell("work", piece.side, f"{game.named(piece)} {doing}.", rule, data)


def _obstacle(game: Battle, site: int) -> tuple[str, str]:
    what, rule = ("minefield", "PL 16.1") if site in game.minefields else ("block", "PL 16.5")
    return f"the {what} in {game.place_name(site)}", rule


def _mark(game: Battle, piece: Piece, site: int) -> None:
    piece.task, piece.site = CLEARING, site
    what, rule = _obstacle(game, site)
    _tell(game, piece, f"marks {what}, and may move in next turn", rule, site)


def take(game: Battle, action: Action) -> None:
    piece = game.pieces[action.piece]
    if action.verb == "abandon":
        _tell(game, piece, "gives up its work", "PL 16.1", piece.site)
        piece.drop_task()
    elif action.verb != "clear":
        piece.task = _TASKS[action.verb]
        piece.site = piece.hex
        piece.moved = True
    elif game.blitz:
        piece.fired = True
        game.run([Probing(game, piece.index, action.hex)])
    else:
        piece.moved = True
        _mark(game, piece, action.hex)


class Probing(Check):
    """PL 22.22: any result on the 1-2 column marks the field."""

    def __init__(self, game: Battle, piece: int, site: int) -> None:
        needed = len([die for die in range(1, 7) if game.charts.read(EVEN - 1, die) != NO_EFFECT])
        doing = f"probes the minefield in {game.place_name(site)}"
        super().__init__(piece, "clearing", "PL 22.22", needed, doing, ("it finds a way", "it finds no way"))
        self.site = site

    def settle(self, game: Battle, passed: bool) -> None:
        if passed:
            _mark(game, game.pieces[self.piece], self.site)


def finish_clearing(game: Battle) -> None:
    """At the start of the movement phase."""
    for piece in game.actors():
        site = piece.site
        if piece.task != CLEARING:
            continue
        if site not in game.minefields and site not in game.blocks:
            piece.drop_task()
        elif piece.hex == site and not piece.dispersed:
            if _needs_equipment(game, CLEARING, site) and not equipped(game, piece, site):
                continue
            what, rule = _obstacle(game, site)
            if site in game.minefields:
                game.minefields = [hex_ for hex_ in game.minefields if hex_ != site]
            else:
                game.blocks = [hex_ for hex_ in game.blocks if hex_ != site]
            piece.drop_task()
            _tell(game, piece, f"removes {what}", rule, site)


def turns_needed(game: Battle, piece: Piece) -> int:
    if piece.failures:
        return 1
    if piece.task == DEMOLISHING:
        return 2 if piece.site in game.pontoons else 3
    return 2 if game.ground.terrain[piece.site].name == "woods" else 4


def count_work(game: Battle) -> None:
    """At the end of the movement phase."""
    for piece in game.actors():
        site = piece.site
        if piece.task not in (DEMOLISHING, OBSTRUCTING) or piece.dispersed:
            continue
        if game.in_stream(site) if piece.task == DEMOLISHING else site in game.blocks:
            piece.drop_task()  # another has done it
        elif piece.hex == site and not piece.hexes_moved:
            if _needs_equipment(game, piece.task, site) and not equipped(game, piece, site):
                piece.progress = 0
                continue
            piece.progress += 1
            needed = turns_needed(game, piece)
            if piece.progress <= (len(_RETRIES) - 1 if piece.failures else needed):
                what, rule = "bridge" if piece.task == DEMOLISHING else "road", _rule(game, piece)
                stage = "ready" if piece.progress >= needed else f"turn {piece.progress} of {needed}"
                _tell(
                    game, piece, f"lays charges on the {what} in {game.place_name(site)}: {stage}", rule, site
                )


def charge_refusal(game: Battle, piece: Piece) -> Refusal | None:
    if piece.task not in (DEMOLISHING, OBSTRUCTING) or piece.hex != piece.site:
        return NO_CHARGES
    if piece.progress < turns_needed(game, piece):
        return Refusal("has not worked there long enough", _rule(game, piece))
    lacking = _needs_equipment(game, piece.task, piece.site) and not equipped(game, piece, piece.site)
    return UNEQUIPPED if lacking else None


def stepped(piece: Piece) -> None:
    """An engineer that goes anywhere but to its work gives it up."""
    if piece.task and piece.hex != piece.site:
        piece.drop_task()


class Detonation(Check):
    """Once the engineer has stepped clear."""

    def __init__(self, game: Battle, piece: Piece) -> None:
        bridge = piece.task == DEMOLISHING
        needed = _RETRIES[min(piece.progress, len(_RETRIES) - 1)] if bridge and piece.failures else SURE
        doing = f"fires its charges in {game.place_name(piece.site)}"
        rule = _rule(game, piece)
        super().__init__(piece.index, "demolition", rule, needed, doing, ("they work", "they fail"))

    def settle(self, game: Battle, passed: bool) -> None:
        piece = game.pieces[self.piece]
        site = piece.site
        if not passed:
            piece.failures += 1
            piece.progress = 0
            if piece.task == DEMOLISHING and piece.failures > 1:
                piece.drop_task()
            return
        if piece.task == DEMOLISHING:
            losses.drop_bridge(game, site, "PL 16.3")
        else:
            piece.has_built = True
        if site not in game.blocks:
            game.blocks = [*game.blocks, site]
        piece.drop_task()
