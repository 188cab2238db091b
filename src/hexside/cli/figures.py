"""`hexside figures`."""


def figures() -> None:
    raise NotImplementedError
