def sealed(url: str) -> str:
    raise NotImplementedError


def host_of(sealed_webhook: str) -> str:
    raise NotImplementedError
