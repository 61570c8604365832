"""Other programs' exports, with made-up pupils."""

import datetime

import pytest

from classrooms.rosters.roster import Unreadable
from tests.classrooms.rosters.files import read, roster_of, zipped


@pytest.fixture(autouse=True)
def _today(time_machine):
    time_machine.move_to(datetime.datetime(2030, 3, 10, 12, tzinfo=datetime.UTC))


EXPORTS = {
    "WebUntis": "name\tlongName\tforeName\tgender\tklasse.name\tentryDate\texitDate\n"
    "HaleIvy\tHale\tIvy\tf\t2c\t01.08.2028\t31.07.2030\n"
    "RothUwe\tRoth\tUwe\tm\t2c\t01.08.2028\t01.03.2030\n",
    "Pronote": "Élèves;Né(e) le;Entrée;Sortie;;Classe de rattachement;Groupes;Tuteur\n"
    '"Hale, Ivy";01/02/2022;;;;2c;"2C_ANG, 2C_EPS";\nROTH Uwe;01/02/2022;;15/01/2030;;2c;;\n',
    "Canvas": "Student,ID,SIS User ID,Section,Sums (1),Shapes (2)\n,,,,Manual Posting,Muted\n"
    '    Points Possible,,,,10,10\n"Hale, Ivy",7,s7,2c,9,8\n"Student, Test",8,,2c,,\n',
    "Moodle": 'First name,Last name,Email address,Groups\nIvy,Hale,i@example.org,"Choir, 2c"\n',
    "Kolibri": "Jina (USERNAME),Jina kamili (FULL_NAME),Aina (USER_TYPE),Darasa (ENROLLED_IN)\n"
    "ih,Ivy Hale,LEARNER,2c\njm,Jo Marsh,FACILITY_COACH,\n",
    "Google Workspace": "First Name [Required],Last Name [Required],Status [READ ONLY],Class\n"
    "Ivy,Hale,Active,2c\nUwe,Roth,Suspended,2c\nLou,Petit,Archived,2c\n",
    "Microsoft SDS 1": zipped(
        {
            "School.csv": "SIS ID,Name\n1,Hill School",
            "Teacher.csv": "SIS ID,First Name,Last Name\n5,Jo,Marsh",
            "Student.csv": "SIS ID,School SIS ID,First Name,Last Name,Status\n"
            "5,1,Ivy,Hale,Active\n6,1,Uwe,Roth,Inactive",
            "Section.csv": "SIS ID,School SIS ID,Section Name,Course Name\n6,1,2c,Maths",
            "StudentEnrollment.csv": "Section SIS ID,SIS ID\n6,5",
        }
    ),
    "Microsoft SDS 2.1": zipped(
        {
            "users.csv": "sourcedId,username,givenName,familyName\na,i,Ivy,Hale\nb,u,Uwe,Roth",
            "roles.csv": "userSourcedId,orgSourcedId,role,roleEndDate\n"
            "a,1,student,\nb,1,student,2029-07-31",
            "classes.csv": "sourcedId,orgSourcedId,title\nc,1,2c",
            "enrollments.csv": "classSourcedId,userSourcedId,role\nc,a,student",
        }
    ),
    "Clever": zipped(
        {
            "schools.csv": "School_id,School_name\n1,Hill School",
            "students.csv": "School_id,Student_id,Last_name,First_name\n1,a,Hale,Ivy",
            "sections.csv": "School_id,Section_id,Teacher_id,Name,Course_name,Subject\n"
            "1,m,t,Maths,,math\n1,h,t,,2c,homeroom/advisory",
            "enrollments.csv": "School_id,Section_id,Student_id\n1,m,a\n1,h,a",
        }
    ),
}


@pytest.mark.parametrize("program", EXPORTS)
def test_an_export_is_read_unedited(program):
    assert read(EXPORTS[program]) == ["Ivy|Hale|2c"]
    assert roster_of(EXPORTS[program]).problems == []


def test_grade_and_teacher_make_the_class():
    text = "Student Name,Grade,Homeroom Teacher\nIvy,3,Marsh\nUwe,3,Lang\nLou,4,Lang"
    assert read(text) == ["Ivy||3 Marsh", "Uwe||3 Lang", "Lou||4 Lang"]


def test_several_years_without_a_class_are_pointed_out():
    assert "“Grade” differs" in roster_of("Name,Grade\nIvy,3\nUwe,4").warnings[0].message
    assert roster_of("Name,Grade\nIvy,3\nUwe,3").warnings == []


@pytest.mark.parametrize(
    ("date", "kept", "flagged"),
    [
        ("2030-03-09", False, False),
        ("2030-03-10", True, False),
        ("2030-04-01 00:00:00", True, False),
        ("05.02.30", False, False),
        ("01.04.2030", True, False),
        ("01/02/2030", False, False),
        ("12/25/2029", False, False),
        ("01/04/2030", True, True),
        ("9 Feb 2030", False, False),
        ("2030年2月5日", False, False),
        ("47500", False, False),
        ("47600", True, False),
        ("20300309", False, False),
        ("soon", True, True),
        ("3", True, True),
    ],
)
def test_only_a_leaving_date_that_is_surely_past_leaves_a_pupil_out(date, kept, flagged):
    roster = roster_of(f"Name;Leaving date\nIvy;{date}")
    assert (bool(roster.entries), bool(roster.warnings)) == (kept, flagged)
    assert bool(roster.notes) != kept


ONEROSTER = {
    "users.csv": "sourcedId,status,role,givenName,familyName\n"
    "a,,student,Ivy,Hale\nb,,teacher,Jo,Marsh\nc,,student,Uwe,Roth\nd,tobedeleted,student,Lou,P\n",
    "classes.csv": "sourcedId,title,classType\nm,Maths,scheduled\nh,5H,homeroom\n",
    "enrollments.csv": "classSourcedId,userSourcedId,role\n"
    "m,a,student\nh,a,student\nh,b,teacher\nm,c,student\n",
}
ONE_IN_EACH = "classSourcedId,userSourcedId,role\nh,a,student\nm,c,student\n"


def oneroster(**files):
    return zipped(ONEROSTER | {f"{name}.csv": text for name, text in files.items()})


def test_oneroster_gives_each_student_their_home_room():
    assert read(oneroster()) == ["Ivy|Hale|5H", "Uwe|Roth|Maths"]
    assert [line for line, _message in roster_of(oneroster()).notes] == [3, 5]


def test_oneroster_1_2_has_its_roles_in_a_file_of_their_own():
    files = ONEROSTER | {
        "users.csv": "sourcedId,givenName,familyName\na,Ivy,Hale\nb,Jo,Marsh\nc,Uwe,Roth\n",
        "roles.csv": "userSourcedId,role,endDate\na,student,2029-08-01\na,student,\n"
        "b,teacher,\nc,student,2030-01-01\n",
    }
    in_a_folder = {f"export/{name}": text.encode("utf-8-sig") for name, text in files.items()}
    assert read(zipped(in_a_folder | {"__MACOSX/._users.csv": "\0"})) == ["Ivy|Hale|5H"]


@pytest.mark.parametrize(
    ("day", "classroom"), [("2029-11-01", "3b"), ("2030-03-10", "3b"), ("2030-03-11", "3a")]
)
def test_a_child_who_moved_is_in_the_new_class_from_that_day(day, classroom):
    enrolled = "classSourcedId,userSourcedId,role,beginDate,endDate\n"
    enrolled += f"m,a,student,2029-08-01,{day}\nh,a,student,{day},\n"
    content = oneroster(classes="sourcedId,title\nm,3a\nh,3b", enrollments=enrolled)
    assert read(content)[0] == f"Ivy|Hale|{classroom}"
    assert roster_of(content).warnings == []


def test_next_terms_class_serves_while_there_is_no_other():
    enrolled = "classSourcedId,userSourcedId,role,beginDate\nh,a,student,2030-08-01"
    assert read(oneroster(enrollments=enrolled))[0] == "Ivy|Hale|5H"


def test_a_switched_off_account_is_kept_and_pointed_out():
    users = "sourcedId,enabledUser,role,givenName,familyName\na,false,student,Ivy,Hale"
    for content in (oneroster(users=users), users):
        roster = roster_of(content)
        assert len(roster.entries) == 1
        assert "switched off" in roster.warnings[0].message


@pytest.mark.parametrize(
    ("rows", "marks"),
    [
        ("m,3a,M1,1\nh,3a,M2,1", ["M2", "M1"]),
        ("m,3a,3A,1\nh,3a,3A,2", ["Lake", "Hill"]),
        ("m,3a,,8\nh,3a,,9", ["h", "m"]),
    ],
)
def test_two_classes_of_one_title_stay_two(rows, marks):
    content = oneroster(
        classes=f"sourcedId,title,classCode,schoolSourcedId\n{rows}",
        orgs="sourcedId,name\n1,Hill\n2,Lake",
        enrollments=ONE_IN_EACH,
    )
    assert read(content) == [f"Ivy|Hale|3a ({marks[0]})", f"Uwe|Roth|3a ({marks[1]})"]


def test_long_titles_are_cut_and_stay_apart():
    classes = f"sourcedId,title\nm,{'Sums ' * 20}1\nh,{'Sums ' * 20}2"
    entries = roster_of(oneroster(classes=classes, enrollments=ONE_IN_EACH)).entries
    assert [len(name) for name in {one.classroom for one in entries}] == [60, 60]


def test_a_missing_column_is_named():
    with pytest.raises(Unreadable, match=r"users\.csv has no column “role”"):
        read(oneroster(users="sourcedId,givenName,familyName\na,b,c"))
