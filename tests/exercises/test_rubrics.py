import ast

import numpy as np
import pytest

from autograder.judge import FIXED_SEED, Exercise, find_shortcuts, verify_exercises
from autograder.judge.comparing.draws import TOO_SURPRISING
from autograder.sections import book_sections
from autograder.submission.syntax import statements
from coursework.exercises import ASSIGNMENTS, EXERCISES
from solutions import mean, sse
from tests.judge.answers import check_in, failures, notebook

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

CODED = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Exercise)]

# Gradebooks hold a grade for each of these, so their names and points have to stay.
POINTS = {
    "mean": "each_coordinate 3, plain_numbers 1, integers 1, no_points 1, unchanged 1",
    "sse": "any_center 2, at_the_mean 1, plain_numbers 1, integers 1, shifted 1, unchanged 1",
    "sse_at": "identity 3, plain_numbers 1, unchanged 1",
    "weighted_mean": "weighted 3, plain_numbers 1, zero_weights 1, unchanged 1",
    "merge": "count_and_mean 1, union 2, one_point 1, plain_numbers 1, unchanged 1",
    "assign": "nearest_center 3, ties 1, integers 1, any_scale 1, unchanged 1",
    "recenter": "means 3, empty_cluster 2, integers 1, unchanged 1",
    "kmeans": "converges 3, many_rounds 1, round_limit 2, ties_and_empty 1, integers 1, tiny 1, "
    "unchanged 1",
    "seed_centers": "distinct_points 1, first_center 1, squared_distance 2, nearest_center 2, "
    "repeatable 1",
    "SsNode.updateBoundingEnvelope": "centroid 1, leaf 2, internal 2, again 1, integers 1, "
    "unchanged 1",
    "SsNode.directionOfMaxVariance": "leaf 3, internal 1, ties 1, shifted 1, unchanged 1",
    "SsNode.nearestNeighbor": "small_trees 1, deep_trees 3, prunes 3, unchanged 1",
}

EMPTY = "empty_has_no_mean empty_to_origin empty_restarted empty_dropped"
# The mistakes that are about one criterion's rule, and no other's.
CORNERS = {
    ("mean", "plain_numbers"): "needs_rows",
    ("mean", "no_points"): "no_error_when_empty zeros_are_empty",
    ("sse", "plain_numbers"): "needs_rows",
    ("sse", "integers"): "integer_array",
    ("sse", "shifted"): "cancels",
    ("sse_at", "plain_numbers"): "needs_rows",
    ("sse_at", "unchanged"): "changes_arguments",
    ("weighted_mean", "plain_numbers"): "needs_rows integer_array",
    ("weighted_mean", "zero_weights"): "no_error_for_zeros any_zero small_is_zero",
    ("merge", "plain_numbers"): "needs_rows integer_array",
    ("assign", "ties"): "tie_to_last all_tied_centers",
    ("assign", "any_scale"): "finite_guess near_is_tie",
    ("recenter", "empty_cluster"): EMPTY,
    ("kmeans", "ties_and_empty"): f"{EMPTY} empty_to_start tie_to_last starts_from_zeros",
    ("kmeans", "round_limit"): "stale_labels off_by_one ignores_max_iter nothing_at_the_limit",
    ("kmeans", "integers"): "integer_array",
    ("kmeans", "tiny"): "fixed_tolerance",
    ("SsNode.updateBoundingEnvelope", "again"): "never_shrinks",
    ("SsNode.directionOfMaxVariance", "internal"): "leaves_only all_points_below",
    ("SsNode.directionOfMaxVariance", "ties"): "tie_to_last no_axis_varies",
    ("SsNode.directionOfMaxVariance", "shifted"): "cancels",
    ("SsNode.nearestNeighbor", "prunes"): "never_prunes",
}


def pasted(call, namespace):
    *statements, last = ast.parse(call).body
    exec(compile(ast.Module(statements, []), "<pasted>", "exec"), namespace)
    return eval(ast.unparse(last), namespace)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_rubric_verifies_and_needs_no_advice(name):
    findings = verify_exercises([EXERCISES[name]], FIXED_SEED)
    assert [finding for finding in findings if not finding.holds or finding.advice] == []


@pytest.mark.parametrize(("name", "corner"), CORNERS)
def test_a_mistake_about_a_corner_is_right_on_every_case_outside_it(name, corner):
    rubric = EXERCISES[name].rubric(FIXED_SEED)
    for mistake in CORNERS[name, corner].split():
        failed = {
            trial.criterion
            for known in rubric.mistakes
            for i, trial in enumerate(rubric.trials)
            if known.name == mistake and known.result(i).failure
        }
        # Whether arguments stay unchanged is asked of every kind of input, whatever the result.
        assert corner in failed and failed <= {corner, "unchanged"}, mistake


@pytest.mark.parametrize("name", POINTS)
def test_criteria_keep_their_names_and_points(name):
    assert ", ".join(f"{c.name} {c.points}" for c in EXERCISES[name].criteria) == POINTS[name]


def test_every_hint_leads_to_a_section_of_the_book():
    for name in CODED:
        assert {mistake.section for mistake in EXERCISES[name].mistakes} <= book_sections().keys()


@pytest.mark.sweep
@pytest.mark.parametrize("name", CODED)
def test_grader_and_notebook_name_each_mistake_once_on_a_short_example(name):
    first_ways = {mistake.name: mistake for mistake in reversed(EXERCISES[name].mistakes)}
    for mistake in first_ways.values():
        (told,) = [v for v in failures(name, mistake.source) if not v.same_cause_as]
        assert told.mistake == mistake.name
        assert told.example.call in told.message
        assert mistake.hint in told.message
        assert len(told.example.call + told.example.result) < 600
        practice = check_in(name, mistake.source).verdicts(name)
        assert {v["mistake"] for v in practice if not v["passed"]} == {mistake.name}


@pytest.mark.parametrize("name", CODED)
@pytest.mark.sweep
def test_right_answers_pass_the_notebooks_checks(name):
    for source in (EXERCISES[name].solution, *EXERCISES[name].right_answers):
        assert all(verdict["passed"] for verdict in check_in(name, source).verdicts(name))


@pytest.mark.parametrize("name", CODED)
def test_every_shown_call_can_be_pasted_and_gives_the_expected_value(name):
    rubric, namespace = EXERCISES[name].rubric(FIXED_SEED), notebook(name, "")
    for trial in (rubric.trials[i] for i in rubric.practice):
        if trial.raises:
            with pytest.raises(ValueError):
                pasted(trial.call, namespace)
        elif trial.odds:
            assert len(pasted(trial.call, namespace)) == len(trial.request["seeds"])
        else:
            np.testing.assert_equal(pasted(trial.call, namespace), trial.expected_value)


def test_a_right_way_of_seeding_fails_less_than_once_in_a_billion():
    trials = EXERCISES["seed_centers"].rubric(FIXED_SEED).trials
    frequencies = sum(len(trial.odds["chances"]) for trial in trials)
    assert frequencies * 2 * np.exp(-TOO_SURPRISING) < 1e-9


def test_the_model_answers_use_no_shortcut():
    for exercises in ASSIGNMENTS.values():
        code = statements("\n".join(exercise.solution for exercise in exercises))
        assert code and find_shortcuts(exercises, code) == {}


def test_fixed_hand_calculations_agree_with_the_reference():
    answers = notebook("by_hand_scores", "")
    for prefix, points, at in (
        ("scores", np.array([1, 4, 6, 7, 9, 13]), 5),
        ("points", np.array([[0, 1], [2, 7], [5, 2], [7, 8]]), np.array([2, 3.5])),
    ):
        assert answers[f"{prefix}_mean"] == pytest.approx(mean(points))
        assert answers[f"{prefix}_minimum"] == pytest.approx(sse(points, mean(points)))
        assert answers[f"{prefix}_total"] == pytest.approx(sse(points, at))
