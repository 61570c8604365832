"""`solve`, `grade` and `explain`. No test here may touch a database."""

import io
import json
import os
import subprocess
import sys

import pytest
from django.core.management import execute_from_command_line


@pytest.fixture
def run(capsys, monkeypatch):
    def run(line, *more, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        try:
            execute_from_command_line(["secretcode", *line.split(), *more])
            status = 0
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def answers(out):
    return [json.loads(line) for line in out.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "fewest", "solution"),
    [
        ("9 8 7 2 1 5 --code 18", 2, "9 × 2"),
        ("9 8 2 1 --code 18 --operations -+", 3, "9 + 1 + 8"),
        ("6 3 3 --code 6 --all-dice --operations +", None, None),
        ("1 5 6 7 --code 15", None, None),
        ("1 5 6 7 --code 15 --fractions", 4, "6 ÷ (7 ÷ 5 − 1)"),
        ("100 10 --code 1000", 2, "100 × 10"),
    ],
)
def test_solve_answers_in_json(run, arguments, fewest, solution):
    status, out, err = run(f"solve {arguments} --json")
    assert (status, err) == (0, "")
    expected = {"solvable": bool(fewest), "fewest_dice": fewest, "solution": solution}
    assert json.loads(out).items() >= expected.items()
    assert isinstance(json.loads(out)["difficulty"], float if fewest else type(None))


def test_solve_gives_the_difficulty_with_the_options_of_each_line(run):
    asked = [
        {"dice": [1, 3, 4, 6], "code": 24},
        {"dice": [1, 3, 4, 6], "code": 24, "all_dice": True, "fractions": True},
        {"dice": [1, 3, 4, 6], "code": 24, "all_dice": True},
    ]
    _, out, _ = run("solve --batch", stdin="\n".join(map(json.dumps, asked)).encode())
    two_dice, with_a_fraction, no_way = (json.loads(a)["difficulty"] for a in out.splitlines())
    assert two_dice < 0 < with_a_fraction
    assert no_way is None


def test_grade_answers_in_json(run):
    status, out, _ = run("grade (9-5)·3 --dice 9 5 3 1 --code 12 --json")
    assert status == 0
    assert json.loads(out) == {
        "correct": True,
        "problem": None,
        "message": "That makes 12. You cracked the code!",
        "dice_used": 3,
        "operations": ["-", "*"],
    }


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("solve 7 4 6 --code 18", "(7 − 4) × 6 = 18, with 3 dice\n  7 − 4 = 3\n  3 × 6 = 18\n"),
        ("solve 7 4 --code 4", "A die shows the code: 4"),
        ("solve 2 1 7 --code 18", "No way with whole numbers."),
        ("grade 9*2 --dice 9 2 --code 18", "Correct."),
        ("grade 9+2 --dice 9 2 --code 18", "Wrong (wrong_value)."),
        ("grade -2+9 --dice 9 2 --code 7", "Wrong (unreadable)."),
        ("grade 9*2 --dice 9 2 --code 18 --operations +-", "Wrong (forbidden_operation)."),
    ],
)
def test_any_answer_is_a_result_in_plain_words(run, line, said):
    status, out, _ = run(line)
    assert status == 0
    assert out.startswith(said)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve --code 5", "1 to 6 numbers"),
        ("solve 1 2 3 4 5 6 7 --code 5", "1 to 6 numbers"),
        ("solve 1 2", "Give the code"),
        ("solve 0 2 --code 5", 'from 1 to 100, not "0"'),
        ("solve -3 2 --code 5", 'from 1 to 100, not "-3"'),
        ("solve two --code 5", 'not "two"'),
        ("solve 1 2 --code 1001", "from 1 to 1000"),
        ("solve 1 2 --code 3 --operations ^", "one or more of"),
        ("solve 1 2 --code 3 --fast", "--fast"),
        ("grade --dice 1 2 --code 3", "Give the answer"),
        ("grade 1+2 --code 3", "Give the dice"),
    ],
)
def test_a_wrong_argument_gets_one_line_that_names_it(run, line, cause):
    status, out, err = run(line)
    assert status in (1, 2)
    assert (out, len(err.splitlines())) == ("", 1)
    assert cause in err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n\n"])
def test_a_batch_is_read_as_editors_save_it(run, encoding, ending):
    lines = [f'{{"answer": "8 ÷ 2", "dice": [8, 2], "code": {code}}}' for code in (4, 5)]
    status, out, _ = run("grade --batch", stdin=ending.join(lines).encode(encoding))
    assert status == 0
    assert [answer["correct"] for answer in answers(out)] == [True, False]


def test_whole_numbers_may_come_as_a_spreadsheet_exports_them(run):
    _, out, _ = run("solve --batch", stdin=b'{"dice": [9.0, "2"], "code": "18.0"}')
    assert json.loads(out)["solution"] == "9 × 2"


def test_arguments_are_the_defaults_of_a_batch(run):
    lines = b'{"dice": [9, 2]}\n{"dice": [9, 2], "code": 7}\n{"dice": [9, 2], "operations": "+"}'
    _, out, _ = run("solve --batch --code 18", stdin=lines)
    assert [answer["solution"] for answer in answers(out)] == ["9 × 2", "9 − 2", None]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{dice", "Column 2"),
        (b"[1, 2]", "JSON object"),
        (b"[" * 100_000, "JSON object"),
        (b'{"dice": [8, 2], "code": 4, "operations": "\xf7"}', "UTF-8"),
        (b'{"dice": [true], "code": 1}', "not true"),
        (b'{"dice": [2.5], "code": 1}', "not 2.5"),
        (b'{"dice": ["\\ud800"], "code": 1}', "whole number"),
        (b'{"dice": [2], "code": 2, "fractions": "no"}', "true or false"),
    ],
    ids=range(8),
)
def test_a_bad_line_is_named_and_the_answers_stay_in_step(run, line, cause):
    good = b'{"dice": [3, 4], "code": 7}'
    status, out, err = run("solve --batch", stdin=b"\n".join([good, line, good]))
    first, bad, last = answers(out)
    assert (status, bad["line"], first["solvable"], last["solvable"]) == (1, 2, True, True)
    assert cause in bad["error"]
    assert err.startswith("Line 2: ")


def test_a_real_process_needs_no_database(tmp_path):
    environment = os.environ | {"SECRETCODE_DATA": str(tmp_path)}
    for name in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL"):
        environment.pop(name, None)
    command = [sys.executable, "-m", "school", "solve", "--batch"]
    question = b'{"dice": [8, 2], "code": 4}\n'
    done = subprocess.run(command, input=question, env=environment, capture_output=True, check=True)
    assert json.loads(done.stdout)["solution"] == "8 ÷ 2"
    assert not list(tmp_path.rglob("*.sqlite3"))


@pytest.mark.parametrize("calculation", ["7*8", "7 × 8", "7·8", "7x8 =", "７＊８"])
def test_explain_answers_in_json(run, calculation):
    status, out, err = run("explain --answer 48 --json", calculation)
    answer = json.loads(out)
    assert (status, err) == (0, "")
    assert answer.items() >= {"result": 56, "mistake": "neighbour_fact", "picture": "array"}.items()
    steps = [(step["calculation"], step["result"]) for step in answer["steps"]]
    assert steps == [("5 × 8", 40), ("2 × 8", 16), ("40 + 16", 56)]


def test_explain_answers_in_words(run):
    status, out, _ = run("explain 28:4 --answer 8 --known 6*4")
    assert status == 0
    assert out.startswith("28 ÷ 4 = 7\nMistake: neighbour_fact\n")
    assert "6 × 4 = 24" in out


def test_explain_answers_each_line_of_a_batch(run):
    lines = [
        {"calculation": "6*3", "answer": 9},
        {"calculation": "5-5", "answer": 0},
        {"calculation": "6*"},
        {"calculation": "7/2"},
        {"calculation": "3-5", "answer": "2"},
    ]
    status, out, _ = run("explain --batch", stdin="\n".join(map(json.dumps, lines)).encode())
    assert status == 1
    assert [(each.get("result"), each.get("mistake")) for each in answers(out)] == [
        (18, "wrong_operation"),
        (0, None),
        (None, None),
        ("7/2", None),
        (-2, "smaller_from_larger"),
    ]


@pytest.mark.parametrize(
    "arguments", ["", "7", "1+2+3", "-3+8", "1.5*2", "5/0", "7*8 --answer x", "7*8 --known 7"]
)
def test_explain_refuses_in_one_line(run, arguments):
    status, out, err = run(f"explain {arguments}")
    assert status in (1, 2)
    assert (out, err.count("\n")) == ("", 1)
