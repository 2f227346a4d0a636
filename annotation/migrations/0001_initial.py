import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import annotation.models.glossary
import annotation.models.pools


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="LanguagePair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.CharField(max_length=35)),
                ("target", models.CharField(max_length=35)),
                (
                    "retrains_itself",
                    models.BooleanField(
                        default=True, help_text="Retrain when enough new pairs have arrived."
                    ),
                ),
                (
                    "new_pairs_needed",
                    models.PositiveIntegerField(
                        default=200, validators=[django.core.validators.MinValueValidator(20)]
                    ),
                ),
                (
                    "recipe",
                    models.CharField(
                        choices=annotation.models.pools.recipe_choices,
                        default="reconstruction",
                        max_length=50,
                    ),
                ),
                (
                    "minutes",
                    models.FloatField(
                        default=30,
                        help_text="The most that one run may take.",
                        validators=[
                            django.core.validators.MinValueValidator(0.5),
                            django.core.validators.MaxValueValidator(10080),
                        ],
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("counts", models.JSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="SubtitleLimits",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=35, unique=True)),
                (
                    "line_length",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(10),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="characters in a line",
                    ),
                ),
                (
                    "lines",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(4),
                        ],
                        verbose_name="lines in a cue",
                    ),
                ),
                (
                    "min_ms",
                    models.PositiveIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="shortest cue, in milliseconds",
                    ),
                ),
                (
                    "max_ms",
                    models.PositiveIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1000),
                            django.core.validators.MaxValueValidator(60000),
                        ],
                        verbose_name="longest cue, in milliseconds",
                    ),
                ),
                (
                    "characters_a_second",
                    models.FloatField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="characters a second",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "subtitle limits",
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined"),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                (
                    "prefix",
                    models.CharField(
                        editable=False, help_text="Tells a person's tokens apart.", max_length=12
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "API token",
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("prefill", "Prefill"), ("refresh", "Refresh"), ("retrain", "Retrain")],
                        max_length=20,
                    ),
                ),
                ("options", models.JSONField(blank=True, default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=20,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "attempt",
                    models.PositiveIntegerField(default=0, help_text="Only the latest attempt can commit."),
                ),
                ("failures", models.PositiveIntegerField(default=0)),
                ("holder", models.JSONField(blank=True, default=dict, help_text="The process that runs it.")),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="Queued: when it may start. Running: when its lease runs out.",
                    ),
                ),
                ("message", models.TextField(blank=True, help_text="What it is doing, or why it stopped.")),
                ("done", models.PositiveBigIntegerField(default=0)),
                ("total", models.PositiveBigIntegerField(default=0)),
                ("seconds_left", models.FloatField(blank=True, null=True)),
                (
                    "curve",
                    models.JSONField(blank=True, default=list, help_text="[stage, step, loss] points."),
                ),
                ("log", models.TextField(blank=True)),
                (
                    "requested_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "language_pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="jobs",
                        to="annotation.languagepair",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Course",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, unique=True)),
                ("description", models.TextField(blank=True)),
                ("source", models.CharField(max_length=35, verbose_name="language of the lectures")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "language_pairs",
                    models.ManyToManyField(related_name="courses", to="annotation.languagepair"),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Corpus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("post-edit", "Post-edit"),
                            ("import", "Import"),
                            ("model-written", "Model-written"),
                        ],
                        max_length=20,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "language_pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="corpora",
                        to="annotation.languagepair",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "corpora",
            },
        ),
        migrations.CreateModel(
            name="Lecture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=255)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lectures",
                        to="annotation.course",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Media",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("upload", "Upload"), ("url", "URL"), ("youtube", "YouTube")], max_length=10
                    ),
                ),
                (
                    "name",
                    models.CharField(help_text="The file's own name, or a link to it.", max_length=2000),
                ),
                (
                    "location",
                    models.CharField(
                        help_text="A file in the media folder, a URL, or a YouTube video's id.",
                        max_length=2000,
                    ),
                ),
                ("content_type", models.CharField(blank=True, max_length=30)),
                ("size", models.PositiveBigIntegerField(default=0, help_text="Of an upload, in bytes.")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "lecture",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="media",
                        to="annotation.lecture",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "media",
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        blank=True, help_text="Empty for all of the course's languages.", max_length=35
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(10, "Translator"), (20, "Reviewer"), (30, "Manager")],
                        default=10,
                        help_text="A manager can also upload lectures.",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="annotation.course",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ModelVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "name",
                    models.TextField(
                        help_text="A starting model's hub name or folder, or a trained one's recipe."
                    ),
                ),
                (
                    "folder",
                    models.CharField(
                        blank=True,
                        help_text="Under models/ in the home folder, until pruned.",
                        max_length=100,
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("base", "Starting model"),
                            ("promote", "Passed the gate"),
                            ("reject", "Refused by the gate"),
                            ("undecided", "Too little evidence"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("report", models.JSONField(blank=True, default=dict)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "job",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="version",
                        to="annotation.job",
                    ),
                ),
                (
                    "language_pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="annotation.languagepair",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="children",
                        to="annotation.modelversion",
                    ),
                ),
                (
                    "rival",
                    models.ForeignKey(
                        blank=True,
                        help_text="What the gate compared it with.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="annotation.modelversion",
                    ),
                ),
                (
                    "snapshot",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="annotation.snapshot",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="languagepair",
            name="serving",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="annotation.modelversion",
            ),
        ),
        migrations.CreateModel(
            name="Deployment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("start", "Started with"),
                            ("promote", "Promoted"),
                            ("rollback", "Rolled back to"),
                        ],
                        max_length=20,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "previous",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="annotation.modelversion",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="deployments",
                        to="annotation.modelversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pool",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("is_shared", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_shared", True)), fields=("is_shared",), name="one_shared_pool"
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="languagepair",
            name="pool",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="language_pairs",
                to="annotation.pool",
            ),
        ),
        migrations.AddField(
            model_name="course",
            name="pool",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="courses", to="annotation.pool"
            ),
        ),
        migrations.CreateModel(
            name="Replacement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("find", models.TextField()),
                ("replacement", models.TextField(blank=True)),
                ("segments", models.PositiveIntegerField(default=0, help_text="How many it changed.")),
                ("is_undone", models.BooleanField(default=False, verbose_name="undone")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="annotation.course"
                    ),
                ),
                (
                    "language_pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.languagepair",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sentence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=35)),
                ("file_name", models.CharField(max_length=255)),
                ("text", models.TextField()),
                ("digest", models.CharField(editable=False, max_length=32, unique=True)),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sentences",
                        to="annotation.pool",
                    ),
                ),
            ],
            options={
                "verbose_name": "monolingual sentence",
            },
        ),
        migrations.CreateModel(
            name="Termbase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=35)),
                (
                    "stamp",
                    models.CharField(
                        default=annotation.models.glossary.new_stamp,
                        help_text="New after every change to its terms.",
                        max_length=32,
                    ),
                ),
                (
                    "declined",
                    models.JSONField(blank=True, default=list, help_text="Proposals that were turned down."),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="termbases",
                        to="annotation.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GlossaryTerm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.TextField(blank=True)),
                ("target", models.TextField()),
                (
                    "kind",
                    models.CharField(
                        choices=annotation.models.glossary.kind_choices, default="preferred", max_length=10
                    ),
                ),
                ("note", models.TextField(blank=True)),
                (
                    "rank",
                    models.IntegerField(
                        default=0, help_text="Among the translations of one source, the lowest is best."
                    ),
                ),
                ("key", models.CharField(editable=False, max_length=32)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "termbase",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="terms",
                        to="annotation.termbase",
                    ),
                ),
            ],
            options={
                "ordering": ["rank", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Thread",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "changed",
                    models.PositiveBigIntegerField(
                        default=0, help_text="The translation's counter at its last change."
                    ),
                ),
                (
                    "resolved_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("request_id", models.CharField(blank=True, max_length=64)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "thread",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comments",
                        to="annotation.thread",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Transcript",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_name", models.CharField(max_length=255)),
                (
                    "digest",
                    models.CharField(
                        help_text="Of the cues, so that a file saved anew is recognised.", max_length=32
                    ),
                ),
                ("format", models.CharField(max_length=20)),
                ("extras", models.JSONField(blank=True, default=dict)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("content", models.BinaryField()),
                (
                    "lecture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="transcripts",
                        to="annotation.lecture",
                    ),
                ),
                (
                    "uploader",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "base_manager_name": "objects",
            },
        ),
        migrations.CreateModel(
            name="Segment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("text", models.TextField(blank=True)),
                ("start_ms", models.PositiveBigIntegerField(blank=True, null=True)),
                ("end_ms", models.PositiveBigIntegerField(blank=True, null=True)),
                (
                    "spans",
                    models.JSONField(
                        help_text="For each cue that it came from: [cue, first character, end]."
                    ),
                ),
                ("is_sound", models.BooleanField(default=False)),
                (
                    "slide",
                    models.CharField(
                        blank=True, help_text="The time of a slide that it opens.", max_length=20
                    ),
                ),
                (
                    "misheard",
                    models.TextField(blank=True, help_text="The file's own text, if someone has fixed it."),
                ),
                (
                    "is_listed",
                    models.BooleanField(
                        default=True, help_text="Among the sentences that a new language gets."
                    ),
                ),
                (
                    "parts",
                    models.JSONField(
                        blank=True,
                        help_text="If one language split or joined sentences: for each, [position, first character, end].",
                        null=True,
                    ),
                ),
                (
                    "transcript",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="segments",
                        to="annotation.transcript",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Cue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("text", models.TextField(blank=True)),
                ("start_ms", models.PositiveBigIntegerField(blank=True, null=True)),
                ("end_ms", models.PositiveBigIntegerField(blank=True, null=True)),
                ("extras", models.JSONField(blank=True, default=dict)),
                (
                    "transcript",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cues",
                        to="annotation.transcript",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Translation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "counter",
                    models.PositiveBigIntegerField(default=0, help_text="Orders the changes to its units."),
                ),
                (
                    "layout",
                    models.PositiveIntegerField(default=0, help_text="Rises when units come, go or move."),
                ),
                (
                    "language_pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="translations",
                        to="annotation.languagepair",
                    ),
                ),
                (
                    "lecture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="translations",
                        to="annotation.lecture",
                    ),
                ),
                (
                    "prefill",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="translations",
                        to="annotation.job",
                    ),
                ),
                (
                    "transcript",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation.transcript",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="thread",
            name="translation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="threads",
                to="annotation.translation",
            ),
        ),
        migrations.CreateModel(
            name="Unit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True, help_text="Empty once its sentence has left the transcript.", null=True
                    ),
                ),
                (
                    "former_source",
                    models.TextField(blank=True, help_text="The source that its text was written for."),
                ),
                (
                    "filled_from",
                    models.CharField(
                        blank=True,
                        help_text="“repeat” or “memory”, while its text is one that was filled in.",
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "untouched"),
                            (5, "to-check"),
                            (10, "editing"),
                            (20, "translated"),
                            (30, "approved"),
                        ],
                        default=0,
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=0, help_text="Changes with the text, state or source."
                    ),
                ),
                (
                    "changed",
                    models.PositiveBigIntegerField(
                        default=0, help_text="The translation's counter at its last change."
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("draft", models.TextField(blank=True, help_text="The newest draft.")),
                ("draft_flag", models.CharField(blank=True, max_length=30)),
                (
                    "confidence",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="In the draft, from 1 to 100. 0 if unknown."
                    ),
                ),
                (
                    "unsure",
                    models.TextField(
                        blank=True, help_text="The draft's doubtful words, as `START-END START-END`."
                    ),
                ),
                (
                    "review",
                    models.CharField(
                        blank=True, help_text="What a reviewer last did, for the translator.", max_length=10
                    ),
                ),
                (
                    "comments",
                    models.PositiveSmallIntegerField(default=0, help_text="How many threads are open."),
                ),
                (
                    "draft_model",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="annotation.modelversion",
                    ),
                ),
                (
                    "segment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="units",
                        to="annotation.segment",
                    ),
                ),
                (
                    "successor",
                    models.ForeignKey(
                        blank=True,
                        help_text="The unit that it joined.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.unit",
                    ),
                ),
                (
                    "translation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="units",
                        to="annotation.translation",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="thread",
            name="unit",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="threads", to="annotation.unit"
            ),
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("typed", "Typed"),
                            ("file", "From a file"),
                            ("source", "The source changed"),
                            ("replaced", "Find and replace"),
                            ("repeat", "Filled in from a repeat"),
                            ("memory", "Filled in from the memory"),
                        ],
                        default="typed",
                        max_length=10,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True, help_text="The file's name, or the source before it changed."
                    ),
                ),
                ("text", models.TextField(blank=True)),
                (
                    "state",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "untouched"),
                            (5, "to-check"),
                            (10, "editing"),
                            (20, "translated"),
                            (30, "approved"),
                        ]
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="The unit's version after this save. Empty if the save was stale.",
                        null=True,
                    ),
                ),
                ("draft", models.TextField(blank=True, help_text="The draft that the author started from.")),
                ("editing_ms", models.PositiveIntegerField(default=0)),
                ("request_id", models.CharField(blank=True, max_length=64)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty for a command.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "draft_model",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="annotation.modelversion",
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="annotation.unit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(help_text="Of the revision that the verdict made.")),
                (
                    "verdict",
                    models.CharField(
                        choices=[("approved", "Approved"), ("returned", "Returned")], max_length=10
                    ),
                ),
                ("submitted", models.TextField(help_text="The translator's text.")),
                ("text", models.TextField(help_text="As the reviewer left it.")),
                ("reason", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "reviewer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="annotation.unit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.TextField()),
                ("target", models.TextField()),
                ("doc", models.TextField(blank=True)),
                (
                    "split",
                    models.CharField(
                        blank=True,
                        choices=[("train", "Train"), ("dev", "Dev"), ("test", "Test")],
                        help_text="Set once, before the first run that sees the pair.",
                        max_length=10,
                    ),
                ),
                ("is_withdrawn", models.BooleanField(default=False, verbose_name="withdrawn")),
                (
                    "source_changed",
                    models.BooleanField(
                        default=False,
                        editable=False,
                        help_text="Its sentence has changed since, or left the transcript.",
                    ),
                ),
                ("arrived_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("digest", models.CharField(editable=False, max_length=32, unique=True)),
                ("draft", models.TextField(blank=True, help_text="The draft that a translator corrected.")),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairs",
                        to="annotation.corpus",
                    ),
                ),
                (
                    "draft_model",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="annotation.modelversion",
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pairs",
                        to="annotation.unit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Dismissal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="Of the source and what the check complained of.", max_length=32
                    ),
                ),
                ("check_id", models.CharField(max_length=20, verbose_name="check")),
                ("message", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dismissals",
                        to="annotation.unit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Cut",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", models.JSONField(help_text="The one or two units, as they were.")),
                (
                    "outcome",
                    models.CharField(help_text="A digest of the units as it left them.", max_length=32),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "unit",
                    models.ForeignKey(
                        help_text="The first of its units.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cuts",
                        to="annotation.unit",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "retrain"), ("state__in", ["queued", "running"])),
                fields=("language_pair",),
                name="one_run_a_language_pair",
            ),
        ),
        migrations.AddConstraint(
            model_name="corpus",
            constraint=models.UniqueConstraint(
                fields=("language_pair", "origin", "name"), name="one_corpus_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("user", "course", "language"), name="one_membership"),
        ),
        migrations.AddConstraint(
            model_name="languagepair",
            constraint=models.UniqueConstraint(fields=("pool", "source", "target"), name="one_pair_a_pool"),
        ),
        migrations.AddConstraint(
            model_name="modelversion",
            constraint=models.UniqueConstraint(
                fields=("language_pair", "number"), name="one_version_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="termbase",
            constraint=models.UniqueConstraint(fields=("course", "language"), name="one_termbase"),
        ),
        migrations.AddConstraint(
            model_name="glossaryterm",
            constraint=models.UniqueConstraint(fields=("termbase", "key"), name="one_term_a_pair_of_words"),
        ),
        migrations.AddConstraint(
            model_name="segment",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_listed", True)),
                fields=("transcript", "position"),
                name="one_segment_a_position",
            ),
        ),
        migrations.AddConstraint(
            model_name="cue",
            constraint=models.UniqueConstraint(fields=("transcript", "position"), name="one_cue_a_position"),
        ),
        migrations.AddConstraint(
            model_name="translation",
            constraint=models.UniqueConstraint(fields=("lecture", "language_pair"), name="one_translation"),
        ),
        migrations.AddConstraint(
            model_name="unit",
            constraint=models.UniqueConstraint(
                fields=("translation", "position"), name="one_unit_a_position"
            ),
        ),
        migrations.AddIndex(
            model_name="pair",
            index=models.Index(
                fields=["corpus", "is_withdrawn", "source_changed", "arrived_at"], name="pairs_by_arrival"
            ),
        ),
        migrations.AddConstraint(
            model_name="dismissal",
            constraint=models.UniqueConstraint(fields=("unit", "key"), name="one_dismissal_a_warning"),
        ),
    ]
