"""Chains of drafted work with planted defects, through the engine that the workers use."""

import os
from concurrent.futures import ProcessPoolExecutor
from tempfile import TemporaryDirectory

import django

CHAINS = 2000
SEED = 1
MIN_CHAIN_SUCCESS = 0.995
MAX_ESCALATION_RATE = 0.02
MIN_CONTEXT_SAVING = 0.5


def measure(chains: int = CHAINS, seed: int = SEED) -> dict[str, float]:
    with TemporaryDirectory() as home:
        # Loading the settings must not touch an installation's own folder.
        os.environ.update(ORPROGRAM_HOME=home, DJANGO_SETTINGS_MODULE="orprogram.settings")
        django.setup()
        from benchmarks.protocols.figures import figures_of

        with ProcessPoolExecutor(initializer=django.setup) as pool:
            return figures_of(chains, seed, pool.map)


def missed(figures: dict[str, float]) -> list[str]:
    targets = {
        f"{name} must be 0": figures[name] == 0
        for name in ("defects_accepted", "clean_rejected", "alarms_lost", "kinds_never_planted")
    } | {
        f"chain_success must be at least {MIN_CHAIN_SUCCESS}": figures["chain_success"] >= MIN_CHAIN_SUCCESS,
        f"escalation_rate must be under {MAX_ESCALATION_RATE}": figures["escalation_rate"]
        < MAX_ESCALATION_RATE,
        f"context_saving must be at least {MIN_CONTEXT_SAVING}": figures["context_saving"]
        >= MIN_CONTEXT_SAVING,
    }
    return [target for target, met in targets.items() if not met]
