def register() -> None:
    from communications.delivery.documents import DocumentCarrier
    from communications.delivery.jobs import forward
    from documents import carrier
    from orprogram.ledger.chain import subscribe

    carrier.register(DocumentCarrier())
    subscribe("message.sent", forward, every_minute=True)
