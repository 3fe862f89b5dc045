"""Putting a manifest together, for a decision or for a draft."""

import secrets

from django.template.loader import render_to_string

from governance.models import Certificate, Decision
from governance.seals.contents import Contents
from governance.seals.evidence import Evidence
from governance.seals.records import decided, records_of
from orprogram import clock
from orprogram.ledger.models import Chain
from orprogram.seals.keys import PublicKey
from orprogram.seals.manifest import CHECKSUMS, PUBLIC_KEY, README, Head, Manifest, Named, checksums


def manifest_of(
    evidence: Evidence,
    contents: Contents,
    key: PublicKey,
    *,
    package: str,
    decision: Decision | Certificate | None = None,
    number: str | None = None,
) -> Manifest:
    """`package` is the name of its PDF among the contents."""
    gate, area, program = evidence.gate, evidence.authorisation, evidence.program
    about = {"gate": gate, "area": area, "program": program}
    readme = render_to_string(
        "governance/bundle_readme.txt",
        about | {"decision": decision, "number": number, "package": package, "as_of": evidence.review.as_of},
    )
    contents.add_made(README, readme.encode())
    contents.add_made(PUBLIC_KEY, key.pem.encode())
    contents.add_made(CHECKSUMS, checksums(contents.files))
    chain = Chain.objects.get(pk=program.chain_id)
    return Manifest(
        draft=decision is None,
        seal=number,
        decision=decided(decision) if decision else None,
        made_at=clock.now(),
        program=Named(code=program.code, name=program.name),
        gate=Named(code=gate.code, name=gate.name) if gate else None,
        area=Named(code=area.number, name=area.area) if area else None,
        simulated=program.simulated,
        audit=Head(chain=chain.name, length=chain.length, head=chain.head),
        public_key=key.pem,
        salt=secrets.token_hex(16),
        files=contents.files,
        evidence=records_of(evidence, contents),
    )
