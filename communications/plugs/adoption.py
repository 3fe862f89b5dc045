def register() -> None:
    # Importing the surveys' actions, as this does, also registers the job that closes a round.
    from communications.actions.waves import keep_checks_in_step
    from orprogram.ledger.chain import subscribe

    for pattern in ("task.edited", "gate.moved"):
        subscribe(pattern, keep_checks_in_step)
