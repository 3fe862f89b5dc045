from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("work", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="task",
            name="review_comments",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="task",
            name="rework_waits",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="escalation",
            name="kind",
            field=models.CharField(
                choices=[
                    ("safety", "Safety"),
                    ("regulatory", "Regulatory"),
                    ("alarm", "Alarm"),
                    ("blocker", "Blocker"),
                    ("overdue", "Overdue"),
                    ("drafting", "Drafting"),
                    ("canary", "Canary"),
                    ("waiver", "Expired waiver"),
                    ("conflict", "Conflict"),
                ],
                max_length=12,
                verbose_name="kind",
            ),
        ),
    ]
