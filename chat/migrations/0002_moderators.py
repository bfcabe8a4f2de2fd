from typing import Any

from django.db import migrations

PERMISSIONS = [
    ("report", "view_report", "Can view report"),
    ("report", "judge_report", "Can judge reports and sanction players"),
    ("decision", "view_decision", "Can view decision"),
]


def add_group(apps: Any, schema_editor: Any) -> None:
    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(schema_editor.connection.alias)

    group, _ = rows("auth", "Group").get_or_create(name="Moderators")
    # Django makes permissions only after every migration has run, so these are made here.
    for model, codename, name in PERMISSIONS:
        content_type, _ = rows("contenttypes", "ContentType").get_or_create(
            app_label="chat", model=model
        )
        permission, _ = rows("auth", "Permission").get_or_create(
            content_type=content_type, codename=codename, defaults={"name": name}
        )
        group.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("chat", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [migrations.RunPython(add_group, migrations.RunPython.noop)]
