import io
import zipfile
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

from orprogram.ledger import triggers


def unpacked(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """As an ordinary tool would. `files` is a mapping, or pairs."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", method) as archive:
        for name, data in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, data)
    return output.getvalue()


def as_folder(files, folder):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def edit_by_hand(*statements):
    """In the database itself, past the product. The triggers stay off for the rest of the test."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DROP TRIGGER IF EXISTS audit_no_update")
            cursor.execute("DROP TRIGGER IF EXISTS audit_no_delete")
        else:
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
            cursor.execute(f"DROP TRIGGER IF EXISTS audit_no_change ON {triggers.TABLE}")
        for statement in statements:
            cursor.execute(statement)


@contextmanager
def losing(sha256):
    """Stored files outlive a test, so it is put back."""
    path = settings.MEDIA_ROOT / sha256[:2] / sha256
    data = path.read_bytes()
    path.unlink()
    try:
        yield
    finally:
        path.write_bytes(data)
