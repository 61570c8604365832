"""What the preview lets a teacher choose from."""

from django.utils.translation import gettext_lazy as _

from classrooms.rosters.vocabulary import Column

COLUMNS = {
    Column.UNUSED: _("Not used"),
    Column.FIRST: _("First name"),
    Column.LAST: _("Last name"),
    Column.WHOLE: _("Whole name"),
    Column.WHOLE_LAST_FIRST: _("Whole name, last name first"),
    Column.CLASS: _("Class"),
    Column.GROUP: _("Group"),
    Column.LEAVING: _("Leaving date"),
    Column.YEAR: _("Year, put before the class"),
    Column.SECOND_LAST: _("Second last name"),
    Column.USED_LAST: _("Last name in use"),
    Column.ROLE: _("Pupil or staff"),
    Column.STATUS: _("Active or left"),
}
# Each with some of its letters, which a teacher knows better than its name.
ENCODINGS = {
    "cp1252": "é ü ñ · Windows-1252",
    "mac-roman": "é ü ñ · Macintosh",
    "cp850": "é ü ñ · MS-DOS 850",
    "cp1250": "ł č ő · Windows-1250",
    "iso8859-2": "ł č ő · ISO 8859-2",
    "cp1254": "ğ ş ı · Windows-1254",
    "cp1257": "ā ė ų · Windows-1257",
    "cp1258": "ă ơ ư · Windows-1258",
    "cp1251": "Кириллица · Windows-1251",
    "cp1253": "Ελληνικά · Windows-1253",
    "cp1255": "Windows-1255 · עברית",
    "cp1256": "Windows-1256 · العربية",
    "cp874": "ไทย · Windows-874",
    "gb18030": "简体中文 · GB18030",
    "big5hkscs": "繁體中文 · Big5",
    "cp932": "日本語 · Shift JIS",
    "cp949": "한국어 · Windows-949",
    "utf-8": "Unicode · UTF-8",
}
