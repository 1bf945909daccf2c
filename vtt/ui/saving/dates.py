"""When a file was saved, as the player would write it."""

from datetime import datetime
from pathlib import Path

from babel.dates import format_date, format_time

from vtt.files.saves.folder import saved_at
from vtt.wording.language import language


def date_of(path: Path) -> str:
    moment = datetime.fromtimestamp(saved_at(path)).astimezone()
    return f"{format_date(moment, 'medium', language())}, {format_time(moment, 'HH:mm', locale=language())}"
