from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("facts", "0003_confirmations"),
    ]

    operations = [
        migrations.AlterField(
            model_name="reliance",
            name="kind",
            field=models.CharField(
                choices=[
                    ("fact", "Fact"),
                    ("register", "Register"),
                    ("deliverable", "Deliverable"),
                    ("document", "Document"),
                    ("scope", "Scope"),
                ],
                max_length=12,
            ),
        ),
    ]
