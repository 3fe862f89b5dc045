"""`verify` with no bundle, and the weekly run of it."""

import hashlib
import shutil

from django.db import connection, transaction
from django.test import override_settings

from governance.models import Seal, WeeklyCheck
from orprogram.ledger.models import AuditEvent, Chain
from orprogram.ledger.signing import signing_key
from tests.governance.pages import text_of
from tests.governance.test_gates import decide
from tests.seals.support import edit_by_hand, losing
from tests.shell import data, orprogram

SEALS = "/programs/SP/audit/seals/"


def faults(flags=""):
    result = orprogram(f"verify --format json {flags}")
    assert result.status == bool(result.json["faults"])
    return result.json["faults"]


def faults_after(*statements):
    with transaction.atomic():
        edit_by_hand(*statements)
        found = faults()
        transaction.set_rollback(True)
    return found


def test_a_change_to_any_column_of_one_audit_row_fails(passed):
    assert faults() == []
    log, other = passed.program.chain, Chain.objects.exclude(pk=passed.program.chain_id).get()
    changes = {
        "chain_id": f"chain_id = {other.pk}, sequence = 9999",
        "sequence": "sequence = 9999",
        "at": "at = '2020-01-01 00:00:00'",
        "confidential": "confidential = NOT confidential",
        "text": "text = text || ' '",
        **{name: f"{name} = 'x'" for name in ("actor", "action", "subject_kind", "subject", "hash")},
    }
    assert {"id", *changes} == {field.column for field in AuditEvent._meta.fields}
    for event in (log.events.last(), log.events.get(action="gate.decided"), log.events.first()):
        for change in changes.values():
            assert faults_after(f"UPDATE ledger_auditevent SET {change} WHERE id = {event.pk}"), change
        assert faults_after(f"DELETE FROM ledger_auditevent WHERE id = {event.pk}")


def test_a_chain_that_was_rewritten_whole_is_caught_by_its_seal(passed):
    log, seal, head = passed.program.chain, Seal.objects.get(), "0" * 64
    edit_by_hand()
    with connection.cursor() as cursor:
        for event in log.events.order_by("sequence"):
            text = event.text.replace('"actor_name":"Manager"', '"actor_name":"Nobody"')
            head = hashlib.sha256(f"{head}\n{text}".encode()).hexdigest()
            cursor.execute(
                "UPDATE ledger_auditevent SET text = %s, hash = %s WHERE id = %s", [text, head, event.pk]
            )
    Chain.objects.filter(pk=log.pk).update(head=head)
    fault = f"{log}: events 1 to {seal.audit_length} are not those that SEAL-001 sealed."
    assert faults() == [fault]
    assert fault in passed.client("viewer").post("/programs/SP/audit/verify/", follow=True).text

    rewritten = log.events.get(sequence=seal.audit_length).hash
    assert faults_after(f"UPDATE governance_seal SET audit_head = '{rewritten}'") == [
        "SP: SEAL-001 is not as it was signed."
    ]


def test_a_chain_that_was_cut_back_to_the_decision_is_caught(passed):
    log, seal = passed.program.chain, Seal.objects.get()
    head = f"length = {seal.audit_length}, head = '{seal.audit_head}'"
    assert faults_after(
        f"DELETE FROM ledger_auditevent WHERE chain_id = {log.pk} AND sequence > {seal.audit_length}",
        f"UPDATE ledger_chain SET {head} WHERE id = {log.pk}",
    ) == ["SP: SEAL-001 is not the seal that the audit log records."]


def test_a_sealed_record_that_was_edited_is_named(passed):
    charter = passed.program.submissions.get(number=passed.task("charter").result)
    other = Seal.objects.get().decision.package.file_id
    for statement, fault in [
        ("UPDATE governance_seal SET manifest = REPLACE(manifest, 'Mandate', 'Mandata')", "as it was signed"),
        ("UPDATE governance_seal SET signature = 'zz'", "is not as it was signed"),
        ("DELETE FROM governance_seal", "The decision on G0 of 2026-12-21 has no seal."),
        ("UPDATE governance_decision SET reason = 'Under protest'", "version of the decision on G0"),
        ("UPDATE programs_gate SET passed_on = NULL", "Whether and when G0 was passed"),
        ("UPDATE facts_factvalue SET text = '301' WHERE text = '300'", "workforce.total_fte, version 1"),
        ("UPDATE work_signature SET comment = 'Under protest'", "another version of APR-"),
        (f"UPDATE agents_submission SET content_id = '{other}' WHERE id = {charter.pk}", charter.number),
        (f"UPDATE documents_revision SET file_id = '{other}'", charter.acceptance.revision.number),
    ]:
        assert fault in " ".join(faults_after(statement)), statement
    assert faults_after("UPDATE programs_user SET name = 'A new name'") == []


def test_a_restored_home_folder_has_the_key_and_a_lost_one_needs_it_trusted(passed, home, settings, tmp_path):
    first = data(f"seal key --out {tmp_path / 'key.pem'}")["fingerprint"]
    settings.HOME = shutil.copytree(home, tmp_path / "restored")
    assert data("verify")["keys"] == [{"fingerprint": first, "seals": 1, "current": True, "trusted": True}]

    settings.HOME = tmp_path / "empty"
    untrusted = [f"SP: SEAL-001 was signed with a key that is not trusted: {first}."]
    assert (faults(), faults(f"--key {first}")) == (untrusted, [])
    with override_settings(EARLIER_SEAL_KEYS=[first]):
        assert faults() == []
    assert orprogram(f"seal trust {first} --as manager").status == 1
    assert faults() == untrusted
    data(f"seal trust {tmp_path / 'key.pem'}")
    decide(passed, "G1", "hold", reason="Too early")
    second = signing_key().public.fingerprint
    assert [(each["fingerprint"], each["current"]) for each in data("verify")["keys"]] == [
        (first, False),
        (second, True),
    ]
    assert faults(f"--key {second}") == untrusted


def test_the_check_runs_once_a_week_and_tells_of_a_fault_once(passed, days):
    def told():
        return list(passed.program.messages.filter(subject__startswith="The weekly check"))

    client = passed.client("viewer")
    days.pass_by(6)
    assert "No weekly check has run yet" in text_of(client.get(SEALS))
    days.pass_by(1)
    days.pass_by(1)
    assert ([each.faults for each in WeeklyCheck.objects.all()], told()) == ([{}], [])
    assert "found no fault" in text_of(client.get(SEALS))

    package = Seal.objects.get().decision.package.file_id
    with losing(package):
        days.pass_by(7)
        days.pass_by(7)
    [message] = told()
    assert f"Stored file {package} is missing." in message.body
    assert f"Stored file {package} is missing." in text_of(passed.client("viewer").get(SEALS))
    assert WeeklyCheck.objects.count() == 3

    days.pass_by(7)
    days.traveller.shift(9 * 24 * 3600)
    assert "The weekly check is overdue" in text_of(passed.client("viewer").get(SEALS))
