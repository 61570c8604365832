"""Every question that a kind deals is true, can be answered, and keeps its answer to itself."""

import random
import re
from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import permutations, product

import pytest
from django.template import Context, Template
from django.utils.html import strip_tags

from games.arithmetic.calculation import Step, numbers_of, read_operations, spell, steps_of
from games.arithmetic.checker import Problem
from games.arithmetic.facts import TABLES, Fact, table_facts
from games.arithmetic.printer import show_step
from games.arithmetic.puzzles import Kind, NoPuzzles, Recipe, TileRecipe
from games.pad import Entry
from games.working_out.asking import asked
from games.working_out.mistakes import Mistake, mistake_in
from practice.attempts.tries import TYPING_SLIPS
from practice.exercises.catalogue import KINDS
from practice.exercises.question import Question
from practice.exercises.stories import STORIES, Situation

NEW = ["hidden_code", "missing_die", "missing_signs", "find_slip", "every_die", "case_notes"]


def recipe(allowed, required="", dice=3, codes=(1, 20), least=2, brackets=False, faces=9):
    signs = read_operations(allowed), read_operations(required)
    return Recipe(*signs, dice, faces, *codes, frozenset({Kind.CRACK}), least, brackets)


ALL_TABLES = TileRecipe(table_facts(TABLES))
NUMBERS = [
    recipe("+-"),
    recipe("+-*", "*", codes=(4, 81)),
    recipe("+-*/", "/", faces=12),
    recipe("+-*/", codes=(1, 50), least=3),
    recipe("+-*/", codes=(10, 50), brackets=True),
    recipe("+-*/", dice=4, codes=(20, 100), least=4),
    TileRecipe(table_facts([7])),
    ALL_TABLES,
    TileRecipe(tuple(map(Fact.read, ["52-38", "38+27", "8+7", "100-1"]))),
]


@cache
def dealt(key):
    """As they come back from the database."""
    rng, kind = random.Random(key), KINDS[key]
    return [
        (numbers, Question.from_json(question.to_json()))
        for numbers in NUMBERS
        for question in kind.deal(kind.gather(numbers, seed=11, limit=30).questions, 8, rng)
    ]


def questions(key):
    return [question for _, question in dealt(key)]


def judged(question, text, tapped=False):
    return KINDS[question.kind].judge(question, Entry(str(text), tapped))


def costs_a_try(judgement):
    return not judgement.correct and judgement.problem not in (None, *TYPING_SLIPS)


def exact(line):
    """The line as a function of its box: Python's own arithmetic, not the code under test."""
    code = re.sub(r"\d+|▢", r"Fraction(\g<0>)", line.translate(str.maketrans("×÷−", "*/-")))
    function = eval(f"lambda box: {code.replace('▢', 'box')}", {"Fraction": Fraction})

    def value(box=None):
        with suppress(ZeroDivisionError):
            return function(box)

    return value


def worth(line):
    return exact(line)()


def spellings(text):
    forms = ["×÷−0123456789", "·:-0123456789", "x/–٠١٢٣٤٥٦٧٨٩", "＊／－０１２３４５６７８９"]
    return [text, *(text.translate(str.maketrans("*/-0123456789", form)) for form in forms)]


def drawn(question):
    tags = "".join(f'{{% draw question "{part}" %}} ' for part in ("task", "scene", "pad"))
    return Template("{% load exercises %}" + tags).render(Context({"question": question}))


def equation(question):
    return KINDS[question.kind].context(question)["blanks"].split(" = ")


def tapped_steps(question):
    return "; ".join(map(show_step, steps_of(KINDS[question.kind].solution(question))))


@pytest.mark.parametrize("key", NEW)
def test_questions_are_true_and_keep_to_their_recipe(key):
    for numbers, question in dealt(key):
        line, way = question.details["line"], KINDS[key].solution(question)
        assert worth(line) == question.code
        assert sorted(numbers_of(way)) == sorted(question.dice)
        assert all(isinstance(step.result, int) and step.result >= 0 for step in steps_of(way))
        assert set(re.findall("[-+*/]", line)) <= numbers.operations
        if isinstance(numbers, Recipe):
            assert numbers.lowest <= question.code <= numbers.highest
            assert max(question.dice) <= numbers.faces
            assert not numbers.required or numbers.required & set(line)
            assert len(question.dice) >= min(numbers.least_dice, 3)
            assert not numbers.brackets or worth(re.sub("[()]", "", line)) != question.code
        elif len(question.dice) == 2:
            assert question.fact in numbers.facts


@pytest.mark.parametrize("key", NEW)
def test_the_same_seed_gathers_the_same_questions(key):
    first, again, other = (KINDS[key].gather(NUMBERS[3], seed=s, limit=9) for s in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("key", NEW)
@pytest.mark.parametrize(
    ("numbers", "advice"),
    [
        (recipe("+-", codes=(90, 100)), "lower codes"),
        (recipe("+-", brackets=True), "allow multiplying"),
        (recipe("+*", "/"), "Allow everything that you require"),
        (recipe("*/", codes=(47, 47)), "wider range of codes"),
        (TileRecipe((Fact.read("7*1"),)), "fits on number tiles"),
    ],
)
def test_impossible_settings_say_what_to_change(key, numbers, advice):
    with pytest.raises(NoPuzzles, match=advice):
        KINDS[key].gather(numbers, seed=0, limit=10)


@pytest.mark.parametrize("key", NEW)
def test_nonsense_is_a_free_typing_slip(key):
    for text in ["", "?", "7 +", "<b>", "9" * 201, "1.5.5", "=", "1/0=?"]:
        assert judged(questions(key)[0], text).problem in TYPING_SLIPS, text


@pytest.mark.parametrize("key", ["hidden_code", "missing_die"])
def test_only_the_one_right_number_is_taken_and_it_is_not_on_the_page(key):
    for question in questions(key):
        left, right = equation(question)
        holds = exact(f"{left} == {right}")
        [answer] = [number for number in range(1, 145) if holds(number)]
        assert all(judged(question, text).correct for text in spellings(f" 0{answer}"))
        for other in {0, answer - 1, answer + 1, 10 * answer, question.code} - {answer}:
            assert costs_a_try(judgement := judged(question, other))
            assert [slip.result for slip in judgement.slips] == [other] * (len(question.dice) == 2)
        assert not judged(question, question.details["line"]).correct
        assert answer not in numbers_on_the_page(question)
        assert worth(written(asked(KINDS[key].to_work_out(question)))) == answer


def written(help_):
    return show_step(Step(*vars(help_.fact).values(), 0)).split("=")[0]


def numbers_on_the_page(question):
    """In its text and its data, but for the ten digit keys."""
    page = re.sub(r"<button[^>]*data-digit.*?</button>", "", drawn(question))
    values = " ".join(re.findall(r'(?:value|data-[\w-]+|aria-label|title)="([^"]*)"', page))
    text = strip_tags(re.sub(r'<p class="pad-example.*?</p>', "", page, flags=re.S))
    return set(map(int, re.findall(r"\d+", f"{text} {values}")))


def test_the_missing_die_comes_in_every_place_and_with_every_sign():
    pool = KINDS["missing_die"].gather(recipe("+-*/", faces=12), seed=0, limit=200).questions
    shapes = {(each.fact.operation, each.details["hidden"]) for each in pool}
    assert shapes == set(product("+-*/", (0, 1)))


def test_one_table_never_has_its_own_number_missing():
    pool = KINDS["missing_die"].gather(TileRecipe(table_facts([7])), seed=0, limit=200).questions
    assert not any(judged(each, 7).correct for each in pool)


def test_a_fact_that_shows_its_answer_is_asked_only_if_there_is_no_other():
    alone = TileRecipe((Fact.read("49/7"),))
    assert len(KINDS["hidden_code"].gather(alone, seed=0, limit=9).questions) == 1


def test_no_step_merely_undoes_the_one_before():
    pool = KINDS["find_slip"].gather(TileRecipe(table_facts([7])), seed=0, limit=200).questions
    assert not [each for each in pool if re.search(r"/7\*7|\*7/7", each.details["line"])]


def test_a_sitting_asks_each_fact_before_any_twice():
    pool = KINDS["case_notes"].gather(TileRecipe(table_facts([7])), seed=0, limit=200).questions
    hand = KINDS["case_notes"].deal(pool, 20, random.Random(0))
    assert len({each.fact for each in hand}) == 20


def test_all_the_right_signs_and_no_others_are_taken_and_few_guesses_are_right():
    for question in questions("missing_signs"):
        left, _ = equation(question)
        assert not re.search("[-+*/×÷−]", left)
        guesses = list(product(spell(question.operations), repeat=left.count("▢")))
        right = [g for g in guesses if worth(left.replace("▢", "%s") % g) == question.code]
        assert 0 < 8 * len(right) <= len(guesses)
        for guess in guesses:
            judgement = judged(question, " ".join(guess))
            assert judgement.correct if guess in right else costs_a_try(judgement)
            assert not judgement.slips
        assert all(judged(question, text).correct for text in spellings("".join(right[0])))


def test_one_operation_leaves_no_signs_to_choose():
    with pytest.raises(NoPuzzles, match="Allow more operations"):
        KINDS["missing_signs"].gather(recipe("+"), seed=0, limit=9)


def test_the_robot_makes_one_believable_slip_and_goes_on_from_it():
    mistakes, places = Counter(), Counter()
    for question in questions("find_slip"):
        shown = question.details["steps"]
        [(false, said)] = [(fact, result) for fact, result in shown if worth(fact) != result]
        truth = int(worth(false))
        mistakes[mistake_in(Step(*vars(Fact.read(false)).values(), said))] += 1
        places[shown.index([false, said])] += 1
        at_hand = Counter(question.dice)
        for fact, result in shown:
            at_hand.subtract(map(int, re.findall(r"\d+", fact)))
            assert min(at_hand.values()) >= 0
            at_hand[result] += 1
            assert costs_a_try(judged(question, f"{fact}={result}"))
            assert costs_a_try(judged(question, f"{fact}={truth + 1}"))
            assert judged(question, f"{fact}={worth(fact)}").correct == (fact == false)
        assert all(judged(question, text).correct for text in spellings(f"{false} = {truth}"))
        assert not judged(question, truth).correct
        assert truth not in numbers_on_the_page(question)
    assert None not in mistakes
    assert len(mistakes) >= len(Mistake) - 1
    assert max(places.values()) < 0.6 * places.total()


def test_every_die_takes_any_way_with_all_the_dice_and_no_shorter_one():
    shorter = 0
    for question in questions("every_die"):
        assert judged(question, tapped_steps(question), tapped=True).correct
        assert question.code not in (*question.dice, sum(question.dice))
        for size in (2, 3):
            ways = product(permutations(question.dice, size), product("+-*/", repeat=size - 1))
            for dice, signs in ways:
                line = f"({dice[0]}{signs[0]}{dice[1]}){''.join(map(str, signs[1:] + dice[2:]))}"
                if set(signs) <= question.operations and worth(line) == question.code:
                    judgement = judged(question, line)
                    assert judgement.correct == (size == len(question.dice))
                    assert judgement.correct or "uses every die" in judgement.message.text()
                    shorter += not judgement.correct
    assert shorter


def test_a_case_takes_its_calculation_in_any_order_but_only_with_its_result():
    for question in questions("case_notes"):
        line = question.details["line"]
        assert judged(question, tapped_steps(question), tapped=True).correct
        assert all(judged(question, t).correct for t in spellings(f"{line}={question.code}"))
        assert judged(question, line).problem is Problem.UNREADABLE
        assert not judged(question, question.code).correct
        slip = judged(question, f"{line}={question.code + 1}")
        assert costs_a_try(slip)
        assert str(question.code) not in re.findall(r"\d+", slip.message.text())
        assert question.code not in numbers_on_the_page(question)
        if fact := question.fact:
            for (left, right), sign in product(permutations(question.dice), "+-*/"):
                fits = sign == fact.operation and (sign in "+*" or left == fact.left)
                result = max(int(worth(f"{left}{sign}{right}")), 0)
                judgement = judged(question, f"{left} {sign} {right} = {result}", tapped=True)
                assert judgement.correct if fits else costs_a_try(judgement)
                assert not judgement.slips


def test_a_case_of_two_steps_keeps_a_true_first_step():
    question = next(each for each in questions("case_notes") if len(each.dice) == 3)
    judgement = judged(question, tapped_steps(question).split(";")[0], tapped=True)
    assert judgement.on_the_way
    assert judgement.step_holds


def test_stories_are_short_and_each_situation_has_several():
    for story in STORIES.values():
        assert sorted(story.order) == re.findall("[a-c]", story.line)
        assert len(story.pictures.split()) == len(story.order) + 1
        assert len(re.findall("[.?]", story.text)) == 2
        assert len(story.text.split()) <= 21
    assert all(sum(s.situation == each for s in STORIES.values()) >= 3 for each in Situation)
    assert all(min(question.dice) > 1 for question in questions("case_notes"))


def test_no_key_word_gives_the_operation_away():
    signs = defaultdict(set)
    words = "more", "fewer", "left", "in all", "each", "share", "times", "takes", "find", "drop"
    for word, story in product((*words, "still", "at first", "equally"), STORIES.values()):
        if story.situation != Situation.STEPS and word in story.text.lower():
            signs[word].add(story.line[1])
    assert len(signs) == 13
    assert [word for word in signs if len(signs[word]) < 2] == []


def test_the_hints_for_every_die_lead_to_a_way_with_all_of_them():
    for question in questions("every_die")[::4]:
        guide = KINDS["every_die"].hint_request(question).guide()
        assert guide.way
        assert guide.to_go == len(question.dice) - 1
