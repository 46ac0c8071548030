"""The world of the manual's page on classes and mappings."""

import re

from harness import EXAMPLES, SOURCE, run_cli
from yard import run_sql

MANUAL = (SOURCE / "docs" / "classes.md").read_text(encoding="utf-8")


def make_town(url):
    run_cli("world", "create", url, "--from", EXAMPLES / "city.orrery")
    return url


def follow_manual(url):
    """The line break keeps sqlite3 from taking the first comment for an option."""
    run_sql(url, "\n" + re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)[0])
