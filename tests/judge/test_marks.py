"""How marks are given and faults explained, on an exercise that is not the book's."""

import pytest

from autograder.judge import Judge, LocalRunner, verify_exercises
from tests.judge.own import Own

TOP = """
def top(numbers: list, k):
    if k < 0:
        raise ValueError("k is negative")
    return sorted(numbers, reverse=True)[:k]

exercise = Exercise(top, prompt="The k largest, from the largest down.")

def different(rng, n):
    return (rng.choice(900, n, replace=False) - 450).tolist()

@exercise.criterion(points=4, examples=[Case([4, 9, -1, 7], 2), Case([-5, -2, -8], 3)])
def largest(rng):
    "Gives the largest."
    for n, k in ((3, 2), (5, 2), (6, 4), (9, 3), (12, 6), (25, 10), (30, 5)):
        yield Case(different(rng, n), k)

@exercise.criterion(points=1, edge=True, examples=[Case([9, 4, 9, 1], 3)])
def repeats(rng):
    "Keeps repeats."
    for n in (3, 6):
        yield Case(different(rng, n) * 2, 4)

@exercise.criterion(points=1, edge=True)
def none(rng):
    "Gives nothing for a k of 0."
    yield Case(different(rng, 4), 0)

@exercise.criterion(points=1, edge=True)
def negative(rng):
    "Raises ValueError for a negative k."
    yield Case(different(rng, 3), -1, raises=ValueError)

@exercise.criterion(points=1, edge=True, unchanged=True)
def unchanged(rng):
    "Leaves its arguments unchanged."
    yield Case([1, 2, *different(rng, 4)], 2)

exercise.variant("drops_repeats", "A repeat counts.", {"d(numbers": "d({*numbers}"})
exercise.variant("by_size", "This ignores the sign.", {"reverse": "key=abs, reverse"})
exercise.variant("one_over", "This gives k + 1.", {"[:k]": "[: k + 1]"})
exercise.variant("unsorted", "This does not sort.", {"sorted(numbers, reverse=True)": "numbers"},
                 slip=False)
"""
SORTED = "sorted(numbers)[::-1]"


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    return Own(tmp_path_factory.mktemp("top"), TOP)


def answer(*lines):
    body = "".join(f"\n    {line}" for line in lines)
    return f"def top(numbers, k):\n    if k < 0:\n        raise ValueError{body}"


def test_the_rubric_verifies_without_advice(top):
    assert [f for f in verify_exercises(top.questions, 1) if f.advice or not f.holds] == []


def test_verification_advises_on_a_corner_that_is_in_the_main_criterion(tmp_path):
    source = TOP.replace("    for n, k in", "    yield Case([3, 3, 1], 2)\n    for n, k in")
    (advice,) = [f for f in verify_exercises(Own(tmp_path, source).questions, 1) if f.advice]
    assert advice.holds
    assert "drops_repeats fails most cases of repeats, and a few of largest" in advice.detail


@pytest.mark.parametrize(
    ("lines", "score", "named"),
    [
        ([f"return {SORTED}[:k]"], 8, []),
        (["return sorted(set(numbers))[::-1][:k]"], 7, ["drops_repeats"]),
        (["return sorted(numbers)[-k:][::-1]"], 7, [None]),
        (["numbers.sort()", "return numbers[::-1][:k]"], 7, [None]),
        (["return sorted(numbers, key=abs)[::-1][:k]"], 4, ["by_size"]),
        ([f"print({SORTED}[:k])"], 4, ["prints"]),
        ([f"return {SORTED}[:k][::-1]"], 4, ["reversed"]),
        ([f"return [{SORTED}[:k]]"], 4, ["in_a_list"]),
        ([f"return {SORTED}[: max(k - 1, 0)]"], 4, ["lacks_the_last"]),
        ([f"return [x + 1 for x in {SORTED}[:k]]"], 4, ["shifted_by_a_constant"]),
    ],
)
def test_one_slip_costs_once(top, lines, score, named):
    assert top.score(answer(*lines)) == score
    assert [verdict.mistake for verdict in top.told(answer(*lines))] == named


@pytest.mark.parametrize(
    "body",
    [
        "raise NotImplementedError",
        "return []",
        "return None",
        "return numbers",
        "return numbers[:k]",
        "return numbers[::-1][:k]",
        "return [0] * k",
        "return list(range(k))",
        "return [max(numbers)] * k",
        "return [np.nan] * k",
        "return 1 / 0",
        "return [] if k == 0 else 1 / 0",
        "return np.random.permutation(numbers)[:k]",
        "return {2: [9, 7], 3: [9, 9, 4], 0: []}.get(k, numbers)",
    ],
)
def test_what_does_not_do_the_work_earns_nothing(top, body):
    assert top.score(answer("np.random.seed(k)", body)) == 0


def test_copying_every_practice_case_earns_nothing(top):
    rubric = top.questions[0].rubric(None)
    table = {repr(trial.arguments()): trial.expected for trial in rubric.trials}
    copied = answer(f"return {table}.get(repr([numbers, k]), [])")
    assert top.practice(copied) == ""
    assert top.score(copied) == 0


def test_the_limit_of_half_follows_the_points_of_the_course(top):
    points = {("top", c.name): 1 for c in top.questions[0].criteria} | {("top", "largest"): 2}
    runner = LocalRunner(top.notebook(answer("return sorted(numbers, key=abs)[::-1][:k]")))
    verdicts = Judge(top.questions, 5, points=points).judge(runner)
    assert sum(v.score / v.points * points["top", v.criterion] for v in verdicts) == 3


def test_a_rule_that_was_kept_is_never_said_to_be_broken(top):
    verdicts = top.verdicts(answer("return [sum(numbers)] * k"))
    assert not verdicts["largest"].passed
    assert verdicts["negative"].passed
    assert verdicts["unchanged"].passed


def test_two_faults_are_reported_as_two(top):
    told = top.told(answer("numbers.sort(key=abs)", "return numbers[::-1][:k]"))
    assert [verdict.criterion for verdict in told] == ["largest", "unchanged"]
    (both,) = top.told(answer("return sorted(numbers, key=abs)[::-1][: k + 1]"))
    assert "This ignores the sign." in both.hint
    assert "This gives k + 1." in both.hint


LOOP = answer(
    "kept = []",
    "for x in numbers:",
    "    if x > 5:",
    "        kept.append(x)",
    "    else:",
    "        k -= 1",
    "kept.sort()",
)


def test_an_unnamed_fault_shows_the_students_own_steps_in_both_places(top):
    (verdict,) = top.told(LOOP)
    assert verdict.example.call == "top([4, 9, -1, 7], 2)"
    steps = [(step.line, step.made) for step in verdict.example.steps]
    assert steps[:8] == [
        ("if k < 0:", "is False"),
        ("kept = []", "kept = []"),
        ("for x in numbers:", "x = 4"),
        ("if x > 5:", "is False"),
        ("k -= 1", "k = 1"),
        ("for x in numbers:", "x = 9"),
        ("if x > 5:", "is True"),
        ("kept.append(x)", "kept = [9]"),
    ]
    assert steps[-2:] == [("kept.sort()", "kept = [7, 9]"), ("(the end of top)", "returns None")]
    assert len(steps) <= 14
    assert verdict.message in top.practice(LOOP)


def test_one_long_line_is_shown_piece_by_piece(top):
    (verdict,) = top.told(answer("return [sum(numbers) // 2] * k"))
    assert ("sum(numbers)", "is 19") in [(step.line, step.made) for step in verdict.example.steps]


def test_no_hidden_case_is_traced(top):
    traced = []

    class Watching(LocalRunner):
        def call(self, requests, answer=None, share=1.0, then=()):
            traced.extend(request["args"] for request in requests if request.get("trace"))
            return super().call(requests, answer, share)

    top.judge.judge(Watching(top.notebook(answer("return sorted(numbers[:26])[::-1][:k]"))))
    rubric = top.questions[0].rubric(5)
    hidden = {str(rubric.trials[i].request["args"]) for i in rubric.hidden}
    assert traced
    assert not hidden & set(map(str, traced))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return numbers.sort()[:k]", "A value here is None"),
        ("return numbers[len(numbers)]", "a position that the list does not have"),
        ("return numbers[k / 2]", "An index has to be a whole number"),
        ("return numbres", "Nothing is called `numbres`"),
        ("return numbers(k)", "Round brackets follow a value of type `list`"),
        ("return np.array(numbers) + np.zeros((2, 5))", "shapes (4,) and (2,5) cannot be combined"),
        ("return not np.array(numbers)", "needs one True or False"),
        ("return np.sum(numbers, axis=1)", "asks for axis 1 of an array whose number of axes is 1"),
        ("return top(numbers, k)", "The calls went on too deep"),
    ],
)
def test_a_usual_error_is_put_into_a_sentence(top, body, words):
    assert words in top.told(answer(body))[0].message
    assert words in top.practice(answer(body))


def test_an_unwritten_answer_is_asked_for_once(top):
    calls = []

    class Counting(LocalRunner):
        def call(self, requests, answer=None, share=1.0, then=()):
            calls.append(requests)
            return super().call(requests, answer, share)

    verdicts = top.judge.judge(Counting(top.notebook(top.questions[0].stub)))
    assert len(calls) == 1
    assert [verdict.passed for verdict in verdicts] == [False] * 5
    assert verdicts[0].message == "top is not written yet: it still raises NotImplementedError."


def test_a_corner_that_is_not_written_yet_is_lost_alone(top):
    source = answer("if k == 0:", "    raise NotImplementedError()", f"return {SORTED}[:k]")
    assert top.score(source) == 7


@pytest.mark.parametrize("numbers", ["(1, 2, 3)", "[rng.integers(1, 10**6)]"])
def test_an_ordinary_criterion_that_is_passed_keeps_its_points(tmp_path, numbers):
    source = f"""
    def triple(x): return 3 * x
    exercise = Exercise(triple, prompt="Triple it.")
    @exercise.criterion(points=2)
    def positive(rng):
        "Positive."
        yield from (Case(x) for x in {numbers})
    @exercise.criterion(points=5)
    def negative(rng):
        "Negative."
        yield from (Case(-x) for x in {numbers})
    """
    assert Own(tmp_path, source).score("def triple(x): return 3 * abs(x)") == 2
