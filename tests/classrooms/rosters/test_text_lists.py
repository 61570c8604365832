import pytest

from classrooms.names import Name
from classrooms.rosters.roster import Unreadable
from tests.classrooms.rosters.files import read, roster_of

ROWS = [["Vorname", "Name", "Klasse"], ["Léonie", "Größer", "2c"], ["Jörg", "D'Añil", "2d"]]
LEGACY = ["cp1252", "mac_roman", "cp850"]
READ = ["Léonie|Größer|2c", "Jörg|D'Añil|2d"]


def saved(separator=";", end="\r\n", quote=""):
    return "".join(separator.join(quote + cell + quote for cell in row) + end for row in ROWS)


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", ", " ; ", "，", "    "])
@pytest.mark.parametrize("quote", ["", '"'])
def test_any_separator_is_found(separator, quote):
    assert read(saved(separator, quote=quote)) == READ


@pytest.mark.parametrize("end", ["\n", "\r", "\r\r\n", "\n\n", ";;\n;;;\n"])
def test_line_ends_and_blank_rows_do_not_matter(end):
    assert read(saved(end=end)) == READ


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *LEGACY],
)
def test_accents_survive_every_encoding(encoding):
    assert read(saved().encode(encoding)) == READ


@pytest.mark.parametrize("name", ["René", "Éloïse", "O’Shea", "Núñez"])
def test_one_accent_is_not_taken_for_chinese(name):
    assert read(f"{name}\n".encode("cp1252")) == [name]


@pytest.mark.parametrize("name", ["李华", "张伟", "司马青", "刘喆", "陈𠮷", "买买提·艾力"])
@pytest.mark.parametrize("encoding", ["gb18030", "utf-8", "utf-16"])
def test_one_chinese_name_is_not_taken_for_accents(name, encoding):
    assert read(f"{name}\r\n".encode(encoding)) == [name]


def test_a_shortened_heading_names_the_class():
    assert read(saved().replace("Klasse", "Kl.")) == READ


def test_text_that_was_garbled_before_is_mended():
    assert read(saved().encode().decode("cp1252")) == READ
    assert read("Sean O&#39;Hara\nＬｉ Na") == ["Sean|O'Hara", "Li|Na"]


@pytest.mark.parametrize(
    ("text", "pupil"),
    [
        ("SURNAME,forename,Reg group\nHale,Ivy,5H", "Ivy|Hale|5H"),
        ("Student's First Name*,Student_Last_Name\nIvy,Hale", "Ivy|Hale"),
        ("Parent first name,First name,Name\nJo,Ivy,Hale", "Ivy|Hale"),
        ("Name,Surname\nIvy,Hale", "Ivy|Hale"),
        ("Name,First name\nIvy Hale,Ivy", "Ivy|Hale"),
        ("Nombre;Apellidos\nMartín;Martín Gil", "Martín|Martín Gil"),
        ("Klasse;3a\nName;Hobby\nUwe Roth;Judo", "Uwe|Roth"),
        ("Name\nHale, Ivy", "Ivy|Hale"),
        ("No.,Pupil,Class\n1,Ivy Hale,5H", "Ivy|Hale|5H"),
        ("Name, Vorname;Klasse\nRoth, Uwe;1a", "Uwe|Roth|1a"),
        ("Name des Kindes\nUwe von der Roth", "Uwe|von der Roth"),
        ("NOM;PRENOM;Classe\nPETIT;Lou;CM1", "Lou|PETIT|CM1"),
        ("Nom de l'élève;Nom d’usage;Prénom\nPETIT;PETIT-GRAS;Lou", "Lou|PETIT-GRAS"),
        ("Nom et prénom\nLe Goff Lou Anne", "Lou Anne|Le Goff"),
        ("Nombre;Apellido 1;Apellido 2;Grupo\nAna;Gil;Ríos;2º B", "Ana|Gil Ríos|2º B"),
        ('Alumno/a,Unidad\n"Gil Ríos, Ana",2º B', "Ana|Gil Ríos|2º B"),
        ("学号,学生姓名,班级\n7,李　华,二(3)班", "李华||二(3)班"),
        ("Nombre;Apellido 2;Apellido 1;Grupo;Aula\nAna;Ríos;Gil;2B;14", "Ana|Gil Ríos|2B"),
        ("Name\nTest Student", "Test|Student"),
        ("姓,名\n李,华", "李华"),
        ("sep=;\nVorname;Nachname\nUwe;Roth", "Uwe|Roth"),
        ("| First name | Last name |\n|---|---|\n| Ivy | Hale |", "Ivy|Hale"),
    ],
)
def test_headings_are_known_in_five_languages(text, pupil):
    assert read(text) == [pupil]


@pytest.mark.parametrize(
    ("line", "pupil"),
    [
        ("Ivy", "Ivy"),
        ("Mary Jo Hale", "Mary Jo|Hale"),
        ("Pia van den Berg", "Pia|van den Berg"),
        ("Van Tran", "Van|Tran"),
        ("Sum Yee, 3a", "Sum|Yee|3a"),
        ("Ina Roth;weiblich", "Ina|Roth"),
        ("de Wit, Nina", "Nina|de Wit"),
        ("Ray Hale Jr.", "Ray|Hale Jr."),
        ("LE GOFF Lou", "Lou|LE GOFF"),
        ("AJ Hale", "AJ|Hale"),
        ("van den Berg, Pia", "Pia|van den Berg"),
        ("12. Ivy Hale", "Ivy|Hale"),
        ("• Ivy Hale (04.05.2018)", "Ivy|Hale"),
        ("Ivy Hale <ivy@example.org>", "Ivy|Hale"),
        ("3\tIvy\tHale\t04/05/2018\tF\t12 Mill Lane\t5h", "Ivy|Hale|5h"),
        ("Ivy\tHale\tstudent", "Ivy|Hale"),
        ("PETIT\tLou", "Lou|PETIT"),
        ("1,李华,男", "李华"),
        ("نور الهدى", "نور|الهدى"),
        ("Pupil 7", "Pupil|7"),
        ("=1+1", "=1+1"),
    ],
)
def test_a_line_without_headings_gives_only_the_name(line, pupil):
    assert read(line) == [pupil]


def test_names_on_one_line_are_several_pupils():
    assert read("Ivy, Uwe Roth, Lou") == ["Ivy", "Uwe|Roth", "Lou"]
    assert read("李华、张伟") == ["李华", "张伟"]


def test_a_child_whose_name_is_a_heading_is_a_child():
    assert read("Abel, Uwe\nKind, Ina\nLast, Tim") == ["Uwe|Abel", "Ina|Kind", "Tim|Last"]


def test_a_pupil_in_several_classes_goes_into_the_first():
    assert read('Name,Class\nIvy,"4a,4b"') == ["Ivy||4a"]


def test_a_guessed_order_is_pointed_out():
    roster = roster_of("Abel\tUwe\nBach\tIna\nCruz\tAna\nDorn\tTim\nEck\tEva")
    assert roster.entries[0].name.first == "Uwe"
    assert roster.guessed


def test_titles_totals_and_repeated_headings_are_no_pupils():
    text = "Hill School\nPupils\n\nName,Class\nIvy,5H\nPage 1 of 2\nName,Class\nLou,5H\nTotal,2"
    assert read(text) == ["Ivy||5H", "Lou||5H"]
    assert roster_of(text).problems == []
    assert read("Owls\n\nHale, Ivy\nRoth, Uwe\n2 pupils") == ["Ivy|Hale", "Uwe|Roth"]
    assert read("```\nClass 5H\nIvy\n```") == ["Ivy"]


def test_titles_name_the_classes_of_a_list_that_has_several():
    assert read("Klasse 1a\nUwe\n\nKlasse 1b:\nIna") == ["Uwe||1a", "Ina||1b"]


def test_the_same_letter_in_two_years_is_two_classes():
    assert read("Nombre,Curso,Grupo\nAna,2º,A\nIker,3º,A") == ["Ana||2º A", "Iker||3º A"]
    assert read("班级,年级,姓名\n1,3,李华\n1,4,张伟") == ["李华||3 1", "张伟||4 1"]


def test_staff_and_leavers_are_left_out():
    text = "Name,Role,Status\nIvy,Student,\nJo,TEACHER,\nLou,student,withdrawn\nTim,cook,"
    assert read(text) == ["Ivy"]
    assert [problem.line for problem in roster_of(text).problems] == [5]


def test_quotes_hold_line_breaks_and_a_stray_one_swallows_nobody():
    text = 'Name,Address,Class\nIvy,"1 Mill Lane\nLeeds",5H\n"Lou,,5H\nUwe,"x",5H\n'
    assert read(text) == ["Ivy||5H", "Lou||5H", "Uwe||5H"]
    assert [entry.line for entry in roster_of(text).entries] == [2, 4, 5]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",Hale,5H", "no first name"),
        ("x" * 61 + ",Hale,5H", "longer than 60"),
        ("17,Hale,5H", "a number"),
        ("L\ufffda,Hale,5H", "damaged"),
        ("Ivy,Hale,1 Mill Lane,5H", "more cells"),
    ],
)
def test_a_bad_row_is_named_by_line_and_cause(row, cause):
    roster = roster_of(f"First name,Last name,Class\n\nLou,Petit,5H\n{row}")
    [(line, message)] = roster.problems
    assert (len(roster.entries), line) == (1, 4)
    assert cause in message


def test_a_second_column_of_names_is_pointed_out():
    assert "same heading" in roster_of("姓名,性别,姓名\n李华,男,张伟").warnings[0].message


@pytest.mark.parametrize("text", ["", "," * 400 + "Ivy"])
def test_an_empty_list_is_refused(text):
    with pytest.raises(Unreadable, match="no pupils"):
        roster_of(text)


@pytest.mark.parametrize(
    ("text", "columns", "pupil"),
    [
        ("Surname,Class\nHale,5H", "first_name class", "Hale||5H"),
        ("Nome,Cognome,Classe\nIda,Neri,2A", "first_name last_name class", "Ida|Neri|2A"),
        ("Ivy,Hale,Leeds\nUwe,Roth,Bonn", "first_name last_name -", "Ivy|Hale"),
    ],
)
def test_unclear_columns_are_asked_for(text, columns, pupil):
    assert read(text) == []
    assert "not clear which column" in roster_of(text).problems[0].message
    assert read(text, columns=columns)[0] == pupil


def test_the_first_row_is_what_it_is_said_to_be():
    assert read("Liste 2030\nEtunimi;Sukunimi\nAino;Laine", headings=True) == ["Aino|Laine"]
    assert read("Kind\nIvy", headings=False) == ["Kind", "Ivy"]


def test_lines_of_different_forms_are_each_read():
    roster = roster_of("Ivy\nRoth, Uwe\nLou Petit\nHale, Jr., Ray")
    assert [one.name.first for one in roster.entries] == ["Ivy", "Uwe", "Lou"]
    assert "more than a first and a last name" in roster.problems[0].message


def test_a_group_beside_a_class_is_a_group():
    assert read("Vorname;Klasse;Gruppe\nUwe;1a;Füchse") == ["Uwe||1a|Füchse"]


@pytest.mark.parametrize(("name", "encoding"), [("Bożena", "cp1250"), ("黃美玲", "big5hkscs")])
def test_another_encoding_can_be_named(name, encoding):
    content = f"Name\n{name}".encode(encoding)
    assert roster_of(content).encoding
    assert read(content, encoding=encoding) == [name]
    assert not roster_of(f"Name\n{name}".encode()).encoding


@pytest.mark.parametrize("heading", ["Maths set", "Ability", "Mathegruppe", "Groupe de niveau"])
@pytest.mark.parametrize(("more", "classroom"), [("Reg", "4B"), ("Group", "4B"), ("UPN", "")])
def test_a_maths_set_is_a_group_and_never_a_class(heading, more, classroom):
    [entry] = roster_of(f"{heading},Surname,{more},Known as\nLow,Adams,4B,Amy\n").entries
    assert (entry.name, entry.classroom, entry.group) == (Name("Amy", "Adams"), classroom, "Low")


@pytest.mark.parametrize(
    "text",
    [
        "Forename,Surname,Known as\nAmy,Adams,\nBenjamin,Roth,Ben",
        "Name,Surname,Known as\nAmy,Adams,\nBenjamin,Roth,Ben",
        "Name,Known as\nAmy Adams,\nBenjamin Roth,Ben",
    ],
)
def test_known_as_does_not_displace_a_name_that_everyone_has(text):
    assert read(text) == ["Amy|Adams", "Benjamin|Roth"]
