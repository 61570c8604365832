"""What the checker accepts."""

import pytest

from games.arithmetic.calculation import spell
from games.arithmetic.checker import check
from games.arithmetic.printer import Notation, show_step


@pytest.mark.parametrize(
    ("signs", "code", "operation"),
    [
        ("+＋➕﹢", 10, "+"),
        ("-−–—‒‐‑－﹣➖ー", 6, "-"),
        ("*×xX·⋅•∙✕✖＊ｘх", 16, "*"),
        ("/÷:∕／：➗∶", 4, "/"),
    ],
)
def test_every_spelling_of_a_sign_is_read(signs, code, operation):
    for sign in signs:
        for answer in (f"8{sign}2", f" 8 {sign} 2 "):
            verdict = check(answer, [2, 8], code)
            assert (verdict.correct, spell(verdict.operations)) == (True, operation), answer


@pytest.mark.parametrize(
    "answer",
    [
        "(9-5)*3",
        "[9-5]*3",
        "{9-5}*3",
        "（９－５）×３",
        "【9-5】×3",
        "(9-5]*3",
        "((9-5))*(3)",
        "3(9-5)",
        "(9-5)3",
        "(٩-٥)×٣",
        "(9\u00a0-\u20095)\t*\u30003",
        "\ufeff(9-5)\u200b*3",
        "(9️⃣➖5️⃣)✖️3️⃣",
        "(9-5)*3=12",
        "(9-5)*3＝１２",
        "12=(9-5)*3",
        "(9-5)*3=",
        "=(9-5)*3",
        "(9-5)*3=12.",
        "(9-5)*3=4*3=12",
        "12=(9-5)*3=4*3",
        "9-5=4, 4*3=12",
        "9-5=4,4*3=12",
        "9-5=4; 3·4=12",
        "9-5=4\n4*3=12",
        "9-5=4\r\n4*3=12\r\n",
        "9-5=4 4*3=12",
        "9-5=4. 4*3=12.",
        "9－5＝4，4×3＝12。",
        "9-5=4 → 4*3=12",
        "4=9-5, 12=4*3",
        "9-5=4, 4*3",
        "9-5, 4*3",
        "9-5=4, 4*3=12, 12",
        "(9-5)*3\n=4*3\n=12",
        "9-5=4*3=12",
    ],
)
def test_one_way_is_read_however_it_is_written(answer):
    verdict = check(answer, [3, 5, 9, 1], 12)
    assert verdict.correct, verdict.message.text()
    assert sorted(verdict.dice) == [3, 5, 9]
    assert spell(verdict.operations) == "-*"


@pytest.mark.parametrize(
    ("answer", "dice", "code"),
    [
        ("(3-7)+9", [3, 7, 9], 5),
        ("3-7=-4, -4+9=5", [3, 7, 9], 5),
        ("3-7=-4, 9+(-4)=5", [3, 7, 9], 5),
        ("9/6*4", [9, 6, 4], 6),
        ("9/6=1.5, 1.5*4=6", [9, 6, 4], 6),
        ("9:6=1,5; 1,5·4=6", [9, 6, 4], 6),
        ("9/6=3/2, 4*3/2=6", [9, 6, 4], 6),
        ("6/(7/5-1)", [1, 5, 6, 7], 15),
        ("1/49*49", [1, 49, 49], 1),  # floats make this 0.9999999999999999
    ],
)
def test_negative_and_fractional_steps_are_exact(answer, dice, code):
    verdict = check(answer, dice, code)
    assert (verdict.correct, verdict.dice_used) == (True, len(dice))


def test_a_number_means_an_unspent_result_before_a_die():
    assert sorted(check("9-5=4, 4*3=12", [9, 5, 4, 3], 12).dice) == [3, 5, 9]
    assert check("9-5=4, 4*4=16", [9, 5, 4], 16).dice_used == 3


def test_steps_that_do_not_feed_the_result_spend_and_earn_nothing():
    verdict = check("8/2=4, 8+3=11", [8, 2, 3], 11)
    assert verdict.correct
    assert (verdict.dice, spell(verdict.operations)) == ((8, 3), "+")
    assert list(map(show_step, verdict.steps)) == ["8 + 3 = 11"]


def test_an_abandoned_step_gives_back_the_result_that_it_took():
    assert check("9-5=4, 4+3=7, 4*3=12", [9, 5, 3], 12).correct


@pytest.mark.parametrize(
    ("answer", "dice", "code", "worked"),
    [
        ("6*1", [6, 1], 6, ""),
        ("1*6", [6, 1], 6, ""),
        ("(2+4)/1", [2, 4, 1], 6, "+"),
        ("6+(3-3)", [6, 3, 3], 6, ""),
        ("6*(3/3)", [6, 3, 3], 6, ""),
        ("6+3/3", [6, 3, 3], 7, "+/"),
    ],
)
def test_idle_operations_earn_no_credit(answer, dice, code, worked):
    verdict = check(answer, dice, code)
    assert (verdict.correct, spell(verdict.operations)) == (True, worked)


def test_chained_equals_signs_are_accepted_with_the_proper_way_to_write_them():
    verdict = check("4+2=6*3=18-1=17", [1, 2, 3, 4], 17)
    assert verdict.correct
    advice = verdict.advice.text(notation=Notation.DOT)
    assert advice.endswith("4 + 2 = 6, 6 · 3 = 18, 18 − 1 = 17")


def test_a_true_chain_of_equals_signs_gets_no_advice():
    assert check("(4+2)*3=6*3=18", [2, 3, 4], 18).advice is None


@pytest.mark.parametrize("stop", ["。", "｡", ".", "．", "，", "、", ". ", " . ", "。\n"])
@pytest.mark.parametrize(
    ("steps", "dice", "code"),
    [
        (["8-3=5", "5×2=10"], [8, 3, 2], 10),
        (["8-3=5", "(5+1)×2=12"], [8, 3, 1, 2], 12),
        (["8-3=5", "5×2=10", "10+7=17", "17-1=16", "16÷4=4"], [8, 3, 2, 7, 1, 4], 4),
        (["9÷6=1.5", "1.5×4=6"], [9, 6, 4], 6),
        (["9÷6=1,5", "1,5×4=6"], [9, 6, 4], 6),
    ],
)
def test_a_stop_ends_a_step_with_or_without_a_space(stop, steps, dice, code):
    verdict = check(stop.join(steps) + stop, dice, code)
    assert (verdict.correct, verdict.dice_used) == (True, len(dice))


@pytest.mark.parametrize("answer", ["(4+2).3=18", "3.(4+2)=18", "(4+2).3", "(4+2) . 3 = 18"])
def test_a_dot_beside_a_bracket_is_times(answer):
    assert check(answer, [4, 2, 3], 18).correct


@pytest.mark.parametrize("answer", ["6.3=18", "4+2=6.3=18", "4+2=6, 6.3=18", "6.3"])
def test_a_dot_for_times_between_digits_is_unreadable_and_no_slip(answer):
    verdict = check(answer, [4, 2, 3, 6], 18)
    assert (verdict.problem, verdict.slips) == ("unreadable", ())


@pytest.mark.parametrize(
    ("answer", "results"), [("8-3=6。6×2=12", [6]), ("8-3=6。6×2=13", [6, 13]), ("8-3=5.5", [5.5])]
)
def test_a_slip_beside_a_stop_is_still_that_slip(answer, results):
    verdict = check(answer, [8, 3, 2], 12)
    assert verdict.problem == "wrong_step"
    assert [slip.result for slip in verdict.slips] == results
