"""The words that offices use for columns, roles and totals, in our five languages."""

import re
import unicodedata
from enum import Enum, StrEnum, auto

HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
MARKS = re.compile("[\u0300-\u036f\xad\u200b-\u200f\ufeff]")
WORD = re.compile(r"[^\W_]+")


class Column(StrEnum):
    """What a column can be taken for. The values are those of `import_roster --columns`."""

    UNUSED = "-"
    FIRST = "first_name"
    LAST = "last_name"
    WHOLE = "whole_name"
    WHOLE_LAST_FIRST = "whole_name_last_first"
    CLASS = "class"
    GROUP = "group"
    LEAVING = "leaving_date"
    YEAR = "year"
    SECOND_LAST = "second_last_name"
    USED_LAST = "used_last_name"
    ROLE = "role"
    STATUS = "status"


class Hint(Enum):
    """Headings whose meaning depends on the others."""

    # "Name" is the last name beside "Vorname", the first beside "Surname", and alone the whole.
    NAME = auto()
    # "Pupil" heads a column of names, but is also a value in a column of roles.
    PUPIL = auto()
    # Beside another first name it is often filled in for a few pupils only.
    KNOWN_AS = auto()
    # A group that is never a class.
    SET = auto()
    ROOM = auto()
    TEACHER = auto()
    PRIVATE = auto()


def words(text: str) -> list[str]:
    """Without case, accents or punctuation, and with givenName as two words."""
    apart = HUMP.sub(" ", text[:200]).casefold()
    if not apart.isascii():
        apart = MARKS.sub("", unicodedata.normalize("NFKD", apart))
    return WORD.findall(apart)


def plain(text: str) -> str:
    return "".join(words(text))


def _terms(listed: str) -> list[str]:
    return [plain(term) for term in listed.split(",")]


PUPILS = _terms(
    "student, students, pupil, pupils, learner, learners, child, children, Schüler, Schülerin,"
    "Schülers, Schüler/in, Schüler*innen, Schueler, SuS, Kind, Kinder, Kindes, élève, élèves,"
    "enfant, alumno, alumna, alumnos, alumno/a, alumnos/as, alumnado, estudiante, estudiantes, 学生"
)
ADULTS = _terms(
    "teacher, teachers, staff, aide, assistant, teaching assistant, administrator, admin, coach,"
    "class coach, facility coach, principal, counselor, proctor, parent, parents, guardian,"
    "relative, district administrator, site administrator, system administrator, faculty, Lehrer,"
    "Lehrerin, Lehrer/in, Lehrkraft, Lehrkräfte, Lehrperson, Personal, Eltern, enseignant,"
    "enseignante, enseignants, professeur, professeure, personnel, directeur, directrice,"
    "responsable, profesor, profesora, profesor/a, profesores, profesorado, docente, maestro,"
    "maestra, tutor, tutora, 教师, 老师, 班主任, 家长, 管理员"
)
GONE = _terms(
    "to be deleted, deleted, inactive, left, withdrawn, suspended, archived, inaktiv, abgemeldet,"
    "Abgang, radié, radiée, sorti, baja, anulada, trasladada, 转出, 退学"
)
NO = _terms("false, no, 0, falsch, nein, faux, non, falso, 否")
# The rows of a Canvas gradebook that are nobody.
NOBODY = _terms("points possible, student test, test student, manual posting, muted")
# With their accents, since Nina is a name and niña is not.
SEXES = re.split(
    ", ?",
    "m, f, w, d, h, x, male, female, boy, girl, männlich, weiblich, divers, junge, mädchen,"
    "garçon, fille, masculin, féminin, hombre, mujer, niño, niña, masculino, femenino, 男, 女",
)
TOTALS = _terms(
    "total, totals, subtotal, grand total, sum, count, Summe, Gesamt, insgesamt, Anzahl,"
    "effectif, totaux, 合计, 总计, 小计, 总人数"
)
FILLERS = frozenset([*PUPILS, *_terms("of, the, s, des, der, in, innen, de, l, du, del, la, a")])

# Within a kind, the earlier heading wins.
HEADINGS: dict[Column | Hint, str] = {
    Column.FIRST: "first name, first names, given name, given names, forename, forenames, first,"
    "fname, christian name, legal first name, legal forename, Vorname, Vornamen, prénom, prénoms,"
    "prénom 1, premier prénom, 1er prénom, nombre de pila, primer nombre, 名, preferred name,"
    "preferred first name, preferred forename, Rufname, prénom usuel, prénom d'usage",
    Column.LAST: "last name, last names, surname, family name, last, lname, legal last name,"
    "legal surname, preferred surname, preferred last name, Nachname, Familienname, Zuname,"
    "nom de famille, nom de naissance, nom patronymique, apellidos, apellido, primer apellido,"
    "apellido 1, 1er apellido, 1º apellido, apellido paterno, 姓, 姓氏, longName, Langname",
    Column.SECOND_LAST: "segundo apellido, apellido 2, 2º apellido, 2do apellido, apellido materno",
    Column.USED_LAST: "nom d'usage, nom usuel",
    Column.WHOLE: "full name, whole name, display name, first and last name, first name last name,"
    "vollständiger Name, Vor- und Nachname, Vorname und Nachname,"
    "Vorname und Name, first name and last name, first name and surname,"
    "Vorname Nachname, Vorname Name, nom complet,"
    "prénom nom, prénom et nom, nombre completo, nombre y apellidos, nombre y apellido, 姓名,"
    "学生姓名, 全名",
    Column.WHOLE_LAST_FIRST: "last name first name, last first, surname forename,"
    "surname first name, Name Vorname, Nachname Vorname, Name und Vorname,"
    "Nachname und Vorname, name last first, nom prénom,"
    "nom et prénom, noms et prénoms, apellidos y nombre, apellidos nombre, apellidos y nombres,"
    "apellido y nombre",
    Hint.NAME: "name, names, Namen, Schülername, nom, noms, nombre, nombres, 名字",
    Hint.PUPIL: ",".join(PUPILS),
    Hint.KNOWN_AS: "known as, known as name, known as forename, known name, goes by, chosen name,"
    "chosen forename, nickname, Spitzname, surnom, nombre preferido, apodo, 常用名, 昵称",
    Column.CLASS: "libellé classe, class name, class, classes, classroom, homeroom, form,"
    "reg group, registration group, tutor group, reg, enrolled in, learner enrollment, Klasse,"
    "Kl, Klassen, Klassenname, Klassenbezeichnung, Schulklasse, classe, nom de la classe,"
    "classe de rattachement, klasse.name, division, unidad, clase, 班级, 班级名称, 所在班级, 班别,"
    "班, section",
    Hint.ROOM: "sección, aula",
    Column.GROUP: "grupo, group, groups, maths group, math group, ability group, Lerngruppe,"
    "Gruppe, Gruppen, groupe, grupos, 小组, 组别, 分组",
    Hint.SET: "maths set, math set, maths sets, mathematics set, mathematics group, numeracy set,"
    "numeracy group, maths ability, math ability, ability set, ability level, ability, set, sets,"
    "attainment group, maths table, table group, Mathegruppe, Mathematikgruppe, Leistungsgruppe,"
    "Niveaugruppe, Fördergruppe, groupe de maths, groupe de niveau, groupe de besoin,"
    "groupe de besoins, grupo de matemáticas, grupo de mates, grupo de nivel, 数学小组, 数学分组,"
    "能力分组, 分层",
    Column.LEAVING: "leaving date, date of leaving, exit date, withdrawal date, Austritt,"
    "Austrittsdatum, Entlassdatum, sortie, date de sortie, fecha de baja, 离校日期",
    Hint.TEACHER: "homeroom teacher, class teacher, teacher, teacher name, Klassenleitung,"
    "Klassenlehrer, professeur principal, 班主任",
    Column.YEAR: "grade, grade level, year, year group, Jahrgang, Stufe, Klassenstufe, niveau,"
    "curso, grado, 年级",
    Column.ROLE: "role, user type, Rolle, Benutzertyp, profil, rol, perfil, 角色",
    Column.STATUS: "status, type, Typ, Funktion, statut, fonction, estado, estado matrícula, tipo,"
    "状态, 身份, enabled user",
    Hint.PRIVATE: "password, email address, born, né le,"
    "date of birth, birth date, birthday, dob, gender, sex, address, email, id,"
    "username, phone, age, Geburtsdatum, Geschlecht, Adresse, Straße, Nr, date de naissance,"
    "date naissance, sexe, fecha de nacimiento, sexo, dirección, 序号, 学号, 性别, 出生日期",
}
_KNOWN = {
    term: (column, rank)
    for column, listed in HEADINGS.items()
    for rank, term in enumerate(_terms(listed))
}
BRACKETED = re.compile(r"[(（\[]([^)）\]]*)[)）\]]")
# Kolibri translates its headings, and adds their keys: "Nom complet (FULL_NAME)".
KEY = re.compile(r"\(([A-Z]+_[A-Z]+|PASSWORD)\)")
LONGEST_HEADING = 80


def heading(cell: str) -> tuple[Column | Hint, int] | None:
    """What a column holds and how sure its heading is (0 is best), if the cell is a heading."""
    if len(cell.strip()) > LONGEST_HEADING:
        return None
    halves = re.split(r"[/\n]", cell)
    spellings = [*KEY.findall(cell), cell, BRACKETED.sub("", cell)]
    for text in dict.fromkeys(spellings + (halves if len(halves) == 2 else [])):
        found = words(text)
        for term in ("".join(found), "".join(word for word in found if word not in FILLERS)):
            if term in _KNOWN:
                return _KNOWN[term]
    return None
