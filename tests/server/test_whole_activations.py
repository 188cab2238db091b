"""Buttons that need no confirming."""

from server.chairs import SKIRMISH

import hexside


def test_digging_in_is_confirmed_only_if_others_could_join() -> None:
    game = hexside.new_game(SKIRMISH, seed=1)
    game.apply("place hmg-2 at 0703; place inf-3 at 0807; place t34-1 at 1401; place t34-2 at 1401")
    game.apply("assign t34-1")
    game.apply(
        "place inf-1 at 0303; place inf-2 at 0303; place lt-1 at 0303; place hmg-1 at 0304; "
        "place eng-1 at 0707; place capt-1 at 0707; place truck-1 at 0108; place eng-2 at 0108"
    )

    def at_once(*pieces: str) -> bool:
        buttons = game.display("german").offers([], pieces)["buttons"]
        return next(button["at_once"] for button in buttons if button["label"] == "Dig in")

    assert not at_once("hmg-1")  # LT 1 is next to it
    game.apply("move inf-1 inf-2 lt-1 to 0302")
    while game.pending and game.pending.side == "soviet":
        game.apply(str(game.pending.passive))
    assert at_once("hmg-1")
