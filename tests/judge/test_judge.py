import gc
import json
import weakref
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.judge import Judge, Verdict
from autograder.judge.answers import Answers
from autograder.judge.comparing.run import Run
from autograder.judge.exercises.rubric import ExerciseRubric
from autograder.judge.local import LocalRunner
from coursework.exercises import EXERCISES
from tests.judge.answers import failures, judge_of, notebook, verdicts

GUARD = "def mean(points):\n    if len(points) == 0:\n        raise ValueError\n"


def mistake(name, called):
    return next(m.source for m in EXERCISES[name].mistakes if m.name == called)


def told(name, source):
    return [verdict for verdict in failures(name, source) if not verdict.same_cause_as]


@pytest.mark.parametrize(
    "container",
    [
        "{}",
        "np.longdouble({})",
        "np.atleast_2d({})",
        "np.asarray({}).tolist()",
        "tuple(np.ravel({}))",
        "__import__('pandas').Series({})",
    ],
)
def test_any_ordinary_container_is_right(container):
    assert failures("mean", GUARD + "    return " + container.format("points.mean(0)")) == []


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("print(points.mean(0))", "prints"),
        ("points.mean(0)", "no_return"),
        ("return [3.0, 5.0]", "constant"),
        ("return data.mean(0)", "notebook_variable"),
        ("return points.sum(0) / len(data)", "notebook_variable"),
        ("return points.mean(0).round(4)", "rounded"),
    ],
)
def test_mistakes_of_any_exercise_are_named(body, name):
    source = f"data = np.ones((9, 2))\n{GUARD}    {body}"
    assert [verdict.mistake for verdict in told("mean", source)] == [name]


def test_an_object_equal_to_everything_earns_nothing():
    source = """
    class Anything:
        def __eq__(self, other): return True
        def __sub__(self, other): return 0
    def sse(points, center): return Anything()
    """
    assert not any(v.score for v in verdicts("sse", source) if v.exercise == "sse")


def test_a_scalar_does_not_stand_in_for_a_vector_of_equal_numbers():
    source = GUARD + "    m = points.mean(0)\n    return m.flat[0] if np.ptp(m) == 0 else m"
    assert failures("mean", source)


def test_an_exception_shows_the_students_own_line_once_and_gets_no_hint():
    (verdict,) = told("sse", "def sse(points, center):\n    return np.sum(pionts - center)")
    assert "NameError" in verdict.message
    assert "return np.sum(pionts - center)" in verdict.message
    assert verdict.mistake is None


def test_two_mistakes_get_two_names():
    source = "def mean(points):\n    return np.median(points, axis=0)"
    assert [verdict.mistake for verdict in told("mean", source)] == [
        "median",
        "no_error_when_empty",
    ]


def test_a_fault_that_only_hidden_cases_find_is_shrunk_to_whole_numbers():
    source = "def sse(points, center):\n    return ((points[:9] - center) ** 2).sum()"
    verdict = told("sse", source)[0]
    points, _ = eval(verdict.example.call, notebook("sse", "def sse(*args): return args"))
    assert points.shape == (10, 1)
    assert (points == points.round()).all()
    assert verdict.mistake is None


def test_a_tree_is_shrunk_too():
    source = """
    right = SsNode.updateBoundingEnvelope
    def update(self):
        right(self)
        self.radius *= 1 + (len(self.children) > 3)
    SsNode.updateBoundingEnvelope = update
    """
    verdict = told("SsNode.updateBoundingEnvelope", source)[0]
    assert verdict.example.call.partition("tree =")[2].count("node([") in (4, 5)
    assert len(verdict.example.call) < 600


def test_alike_unknown_faults_share_a_behaviour():
    behaviours = [
        told("sse", f"def sse(points, center):\n    return {total}")[0].behaviour
        for total in (
            "3 * ((points - center) ** 2).sum()",
            "np.sum(3 * np.square(center - points))",
            "5 * ((points - center) ** 2).sum()",
        )
    ]
    assert behaviours[0] == behaviours[1] != behaviours[2]


@pytest.mark.parametrize(
    ("name", "helper", "wrong"),
    [
        ("kmeans", "assign", "farthest"),
        ("kmeans", "recenter", "writes_into_centers"),
        ("kmeans", "recenter", "empty_has_no_mean"),
        ("merge", "sse_at", "forgets_count"),
    ],
)
def test_an_error_costs_once(name, helper, wrong):
    judged = verdicts(name, mistake(helper, wrong))
    assert {verdict.exercise for verdict in judged if not verdict.passed} == {helper}
    excused = [verdict for verdict in judged if verdict.stand_ins]
    assert excused
    assert all(v.exercise == name and helper in v.message for v in excused)


@pytest.mark.parametrize("style", EXERCISES["assign"].right_answers)
@pytest.mark.parametrize("other", EXERCISES["recenter"].right_answers)
def test_right_answers_in_styles_that_do_not_fit_together_earn_everything(style, other):
    assert all(verdict.passed for verdict in verdicts("kmeans", f"{style}\n{other}"))


def test_a_mistake_of_its_own_is_named_behind_a_wrong_helper():
    source = mistake("assign", "manhattan") + "\n" + mistake("kmeans", "stale_labels")
    (verdict,) = failures("kmeans", source)
    assert (verdict.criterion, verdict.mistake) == ("round_limit", "stale_labels")


def test_no_exercise_earns_marks_from_its_own_reference():
    source = """
    def assign(points, centers): raise NotImplementedError
    def recenter(points, labels, centers): return assign(points, centers)
    def kmeans(points, centers, max_iter=100): return kmeans(points, centers, max_iter)
    """
    assert not any(verdict.passed for verdict in verdicts("kmeans", source))


def test_the_judge_answers_only_for_the_helpers_that_it_offered():
    class Asking(LocalRunner):
        answers = ()

        def call(self, requests, answer=None, share=1.0, then=()):
            for name in ("assign", "kmeans"):
                if name not in requests[0].get("stand_ins", ()):
                    question = {"helper": name, "arguments": [[[[1]], [[1]]]]}
                    self.answers += (answer(question),)
            return super().call(requests, answer, share)

    runner = Asking(notebook("kmeans", mistake("assign", "farthest")))
    judge_of("kmeans").judge(runner)
    assert set(runner.answers) == {None}


def test_nothing_that_has_seen_a_hidden_case_is_shown():
    source = """
    seen = []
    def sse(points, center):
        seen.append(points.tolist())
        if len(points) > 9:
            raise RuntimeError(seen[-2:])
        return ((points - center) ** 2).sum()
    """
    rubric = EXERCISES["sse"].rubric(7)
    hidden = [rubric.cases[rubric.trials[i]].args[0] for i in rubric.hidden]
    secrets = [str(points[0].tolist()) for points in hidden if points.size > 20]

    class Forgetting(LocalRunner):
        restarts = 0

        def restart(self):
            self.restarts += 1
            self._namespace["seen"].clear()

    runner = Forgetting(notebook("sse", source))
    messages = " ".join(verdict.message for verdict in judge_of("sse").judge(runner))
    assert "RuntimeError" in messages
    assert runner.restarts == 1
    assert secrets
    assert not any(secret in messages for secret in secrets)


def test_a_runner_that_goes_on_to_later_batches_gets_the_same_verdicts():
    class GoingOn(LocalRunner):
        def call(self, requests, answer=None, share=1.0, then=()):
            return super().call([*requests, *(x for batch in then[:2] for x in batch)], answer)

    for source in ("", EXERCISES["kmeans"].stub, mistake("assign", "farthest")):
        runners = (kind(notebook("kmeans", source)) for kind in (LocalRunner, GoingOn))
        one_by_one, together = map(judge_of("kmeans").judge, runners)
        assert one_by_one == together


def test_a_class_of_different_results_does_not_fill_the_memory():
    rubric = ExerciseRubric(EXERCISES["sse"], None)
    trial = rubric.trials[0]
    assert trial.judge({"value": -1.0}) is trial.judge({"value": -1.0})
    results = [weakref.ref(trial.judge({"value": float(n)})) for n in range(1000)]
    gc.collect()
    assert sum(result() is not None for result in results) <= 100
    large = {"value": {"Ranges": [0, 90_000, 1]}}
    assert rubric.trials[1].judge(large) is not rubric.trials[1].judge(large)


@pytest.mark.parametrize("name", ["mean", "assign", "recenter", "weighted_mean"])
def test_nothing_but_nan_earns_nothing(name):
    source = f"def {name}(points, *rest): return np.full(np.shape(points)[1:], np.nan)"
    assert {each.score for each in verdicts(name, source) if each.exercise == name} == {0}


def test_an_answer_can_capture_what_it_prints():
    source = """
    import contextlib, io
    def sse(points, center):
        with contextlib.redirect_stdout(io.StringIO()) as text:
            print(float(((np.asarray(points, float) - center) ** 2).sum()))
        return float(text.getvalue())
    """
    assert not failures("sse", source)


def test_a_hidden_cases_parts_are_not_served_while_a_shown_case_runs():
    rubric = EXERCISES["SsNode.nearestNeighbor"].rubric(7)
    hidden = next(t for t in rubric.trials if t.deferred and not t.call)
    served = []

    class Asking(LocalRunner):
        def call(self, requests, answer=None, share=1.0, then=()):
            served.append(answer({"trial": hidden.request["id"], "fetch": 0}))
            return [{"value": None}] * len(requests), None

    Run(Answers(Asking({})), rubric).perform([rubric.trials[0], hidden])
    assert [part is not None for part in served] == [False, True]


def test_a_print_that_an_answer_keeps_still_prints_after_the_check(capsys):
    namespace = notebook("sse", "kept = []\ndef sse(points, center): kept.append(print)")
    judge_of("sse").judge(LocalRunner(namespace))
    capsys.readouterr()
    namespace["kept"][0]("later")
    assert capsys.readouterr().out == "later\n"


def test_a_stopped_criterion_is_lost_alone():
    class Stopping(LocalRunner):
        def call(self, requests, answer=None, share=1.0, then=()):
            if requests[0]["target"] == "mean" and requests[0]["args"][0]["Arrays"][1][0] == 0:
                return [], "used more than 5 s of CPU time"
            return super().call(requests, answer, share)

    (verdict,) = [v for v in judge_of("mean").judge(Stopping(notebook("mean", ""))) if not v.passed]
    assert (verdict.criterion, verdict.stopped) == ("no_points", True)
    assert "5 s of CPU time" in verdict.message


def test_plots_in_every_round_are_not_drawn_and_cost_nothing():
    source = """
    import matplotlib.pyplot as plt
    right = kmeans
    def kmeans(points, centers, max_iter=100):
        figure, (left, _) = plt.subplots(1, 2, figsize=(4, 2))
        left.scatter(points[:, 0], points[:, -1])
        (line,) = plt.plot(centers[:, 0])
        plt.colorbar(); plt.tight_layout(); plt.show()
        assert not plt.get_fignums()
        return right(points, centers, max_iter)
    """
    assert failures("kmeans", source) == []


def test_short_pauses_are_skipped(monkeypatch):
    slept = []
    monkeypatch.setattr("time.sleep", slept.append)
    source = f"import time\n{GUARD}    time.sleep(0.5)\n    return points.mean(0)"
    assert failures("mean", source) == []
    assert slept == []


@pytest.mark.parametrize(
    "order",
    [
        "node.children",
        "node.children[::-1]",
        "sorted(node.children, key=lambda c: -far(c.centroid))",
        "sorted(node.children, key=lambda c: -c.radius)",
        "[node.children[i] for i in np.random.default_rng(1).permutation(len(node.children))]",
    ],
)
@pytest.mark.parametrize("end", [0, -1])
def test_pruning_passes_in_any_order_of_the_children(order, end):
    source = f"""
    def nearest(self, target):
        far = lambda point: np.inf if point is None else np.linalg.norm(point - target)
        best, waiting = None, [self]
        while waiting:
            node = waiting.pop({end})
            assert isinstance(node.points, list) and len(node.points) + len(node.children)
            if far(node.centroid) - node.radius < far(best):
                best = min([best] + node.points, key=far)
                waiting.extend({order})
        return best
    SsNode.nearestNeighbor = nearest
    """
    assert failures("SsNode.nearestNeighbor", source) == []


def test_verdicts_survive_json_and_carry_a_drawing():
    (verdict,) = told("kmeans", mistake("kmeans", "stale_labels"))
    assert Verdict.from_dict(json.loads(json.dumps(asdict(verdict)))) == verdict
    assert verdict.example.drawing["expected"]["labels"] == [0, 0, 1, 1, 1]


def test_the_seed_decides_the_hidden_cases_and_nothing_else():
    first, same, other = (
        [t.packed() for t in ExerciseRubric(EXERCISES["sse"], seed).trials] for seed in (1, 1, 2)
    )
    assert first == same != other
    assert [t for t in first if "call" in t] == [t for t in other if "call" in t]


values = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("other"), inner),
    max_leaves=8,
)
fields = st.sampled_from(["value", "value", "error", "raised", "line", "blank", "stopped"])


@pytest.fixture(scope="module")
def judge():
    names = ("six_scores", "merge", "seed_centers", "SsNode.nearestNeighbor")
    return Judge([EXERCISES[name] for name in names], seed=0)


@settings(max_examples=8)
@given(st.dictionaries(fields, values) | values, values)
def test_no_forged_reply_earns_an_exercise_or_breaks_the_judge(judge, reply, question):
    class Forger(LocalRunner):
        def call(self, requests, answer=None, share=1.0, then=()):
            if answer:
                answer(question)
            return [reply] * len(requests), None

    for verdict in judge.judge(Forger({})):
        assert not verdict.score or EXERCISES[verdict.exercise].variables
        assert len(verdict.message.encode()) < 3 * 700


def test_a_slip_that_crashes_on_most_of_a_corner_is_not_excused_there():
    source = """
    def kmeans(points, centers, max_iter=100):
        before = None
        for _ in range(max_iter):
            labels = assign(points, centers)
            if before and np.all(labels == before):
                break
            before, centers = labels, recenter(points, labels, centers)
        return centers, assign(points, centers)
    """
    assert not any(v.score for v in verdicts("kmeans", source) if v.exercise == "kmeans")


def test_right_helpers_are_not_mentioned_to_an_answer_that_draws_at_random():
    source = """
    right, rng = kmeans, np.random.default_rng(0)
    def kmeans(points, centers, max_iter=100):
        return right(points, rng.permutation(points)[: len(centers)], max_iter)
    """
    assert "in place of yours" not in told("kmeans", source)[0].message
