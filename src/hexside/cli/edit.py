"""`hexside edit`."""


def edit() -> None:
    raise NotImplementedError
