import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.pages.drawing import draw
from autograder.pages.templating import TEMPLATES
from tests.pages.helpers import parse

CLUSTERS = {"points": [[0, 0], [3, 4], [6, 0]], "labels": [0, 1, 1], "centers": [[0, 0], [5, 2]]}
LEAF = {"points": [[-3, -4], [3, 4]], "spheres": [], "envelope": [[0, 0], 5]}


def figure(returned, expected):
    drawing = draw({"returned": returned, "expected": expected})
    return parse(TEMPLATES.get_template("drawing.html").module.figure(drawing))


def starts(panel, selector):
    return [
        tuple(map(float, re.match(r"M([-\d.]+) ([-\d.]+)", path["d"]).groups()))
        for path in panel.select(selector)
    ]


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-300, 0), (1e300, 0), (1, 1e9)])
def test_the_farthest_points_lie_on_the_envelope_at_any_scale(scale, shift):
    points = [[x * scale + shift for x in point] for point in LEAF["points"]]
    scene = {"points": points, "envelope": [[shift, shift], 5 * scale]}
    panel = figure(scene, scene).svg
    x, y, radius = (float(panel.select_one(".envelope")[name]) for name in ("cx", "cy", "r"))
    low, high = starts(panel, ".point")
    assert radius > 50
    assert [math.dist(p, (x, y)) for p in (low, high)] == pytest.approx([radius] * 2, abs=0.2)
    assert high[0] > low[0] and high[1] < low[1]


def test_a_point_lies_on_the_grid_lines_of_its_coordinates():
    panel = figure(CLUSTERS, CLUSTERS).svg
    x, y = starts(panel, ".point")[2]
    assert float(panel.find("text", {"text-anchor": "middle"}, string="6")["x"]) == x
    assert (0, y) in starts(panel, "path.grid")


def test_clusters_differ_in_shape_and_relabelled_points_are_ringed():
    yours, expected = figure(CLUSTERS | {"labels": [0, 0, 7]}, CLUSTERS).select("figure > svg")
    shapes = [path["d"].partition("m")[2] for path in expected.select(".point")]
    assert shapes[0] != shapes[1] == shapes[2]
    rings = [(float(ring["cx"]), float(ring["cy"])) for ring in yours.select(".differs")]
    assert rings == starts(expected, ".point")[1:]
    assert len(yours.select(".stray")) == 1


def test_a_wild_result_does_not_squash_the_picture():
    wild = figure(LEAF | {"envelope": [[0, 0], 1e308]}, LEAF)
    assert starts(wild, ".point") == starts(figure(LEAF, LEAF), ".point")
    assert "out of view" in wild.select_one(".title").text


@pytest.mark.parametrize(
    "returned",
    [
        None,
        CLUSTERS | {"labels": [0]},
        CLUSTERS | {"centers": [[1, 2, 3]]},
        CLUSTERS | {"centers": [[math.nan, 0]]},
        CLUSTERS | {"centers": [[10**400, 0]]},
        CLUSTERS | {"centers": [["<script>", 0]]},
    ],
)
def test_what_cannot_be_drawn_is_left_out(returned):
    assert draw({"returned": returned, "expected": CLUSTERS}) is None


@given(st.data(), st.integers(1, 2))
def test_any_finite_numbers_give_a_small_finite_picture(data, dimensions):
    number = st.floats(allow_nan=False, allow_infinity=False)
    point = st.lists(number, min_size=dimensions, max_size=dimensions)
    scene = st.fixed_dictionaries(
        {"points": st.lists(point, min_size=2, max_size=2)},
        optional={
            "labels": st.lists(st.integers(), min_size=2, max_size=2),
            "centers": st.lists(point, max_size=3),
            "spheres": st.lists(st.tuples(point, number), max_size=2),
            "envelope": st.tuples(point, number),
        },
    )
    drawn = figure(data.draw(scene), data.draw(scene))
    assert not re.search(r'\b(inf|nan)\b|\de[+-]|(r|width)="-', str(drawn))
    assert len(str(drawn)) < 10_000
    assert all(0 <= x <= 280 for x, _ in starts(drawn.select("figure > svg")[1], ".point"))
