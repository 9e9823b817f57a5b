"""Whatever a child sends, the grader gets plain, bounded data or a clean refusal."""

import base64
import json
import math

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.sandbox import wire
from autograder.sandbox.outputs import SIGNATURES, Outputs
from autograder.sandbox.symptoms import PHRASES, symptoms_in
from tests.sandbox.support import values

TEXT = st.text(st.characters(exclude_categories=()), max_size=80)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False)


def json_of(scalars, keys):
    return st.recursive(scalars, lambda x: st.lists(x) | st.dictionaries(keys, x), max_leaves=8)


JSON = json_of(SCALARS | TEXT, TEXT)
TOKENS = [*'[]{},:"\\\n', '["reply",', "NaN", "1e999", "9" * 5000, '"\\ud800"', "é", "[" * 2000]
NOISE = st.binary() | st.lists(st.sampled_from(TOKENS)).map(lambda t: "".join(t).encode())


@given(st.lists(NOISE | st.builds(wire.encode, TEXT, JSON)))
def test_any_bytes_give_messages_or_are_garbled(chunks):
    reader = wire.Reader()
    for line in (line for chunk in chunks for line in reader.feed(chunk)):
        try:
            kind, value = wire.decode(line)
        except wire.Garbled:
            continue
        assert json.dumps([kind, value], ensure_ascii=False).encode().startswith(b'["')


@given(st.lists(json_of(SCALARS | st.text(), st.text()), max_size=4), st.integers(1, 30))
def test_messages_survive_any_splitting(sent, size):
    data, reader = b"".join(wire.encode("reply", value) for value in sent), wire.Reader()
    lines = [line for at in range(0, len(data), size) for line in reader.feed(data[at : at + size])]
    assert [wire.decode(line) for line in lines] == [("reply", value) for value in sent]


@pytest.mark.parametrize("depth", [201, 500, 100_000])
def test_deep_nesting_is_refused(depth):
    with pytest.raises(wire.Garbled):
        wire.decode(b'["reply",' + b"[" * depth + b"]" * depth + b"]")


def test_numbers_that_plain_json_lacks_survive():
    sent = [math.inf, -math.inf, -0.0, 5e-324, 1e22, 1.0, 10**3999, -(2**64), math.nan]
    assert repr(wire.decode(wire.encode("reply", sent))[1]) == repr(sent)


def test_half_of_a_surrogate_pair_is_replaced():
    assert wire.decode(wire.encode("reply", ["é\ud800"])) == ("reply", ["é?"])


@pytest.mark.parametrize("sentence", PHRASES)
def test_each_symptom_is_found_in_a_reply(sentence):
    for phrase in PHRASES[sentence]:
        assert sentence in symptoms_in(wire.encode("reply", {"error": phrase.decode()}), ())


def test_wide_data_is_not_taken_for_deep():
    assert wire.decode(wire.encode("reply", [[1]] * 500)) == ("reply", [[1]] * 500)


def test_an_endless_line_is_refused():
    reader = wire.Reader()
    reader.feed(bytes(wire.MAX_BYTES))
    with pytest.raises(wire.TooLong):
        reader.feed(b"0")


PICTURE = st.binary().map(lambda data: base64.b64encode(SIGNATURES["image/png"] + data).decode())
MIMES = st.sampled_from(["text/plain", "text/html", "image/svg+xml", *SIGNATURES])
FIELD = TEXT | SCALARS
OUTPUT = st.fixed_dictionaries(
    {
        "output_type": st.sampled_from(["stream", "error", "display_data", "execute_result"]),
        "name": st.sampled_from(["stdout", "stderr", "<b>"]),
        "text": FIELD,
        "ename": FIELD,
        "evalue": TEXT,
        "traceback": st.lists(FIELD, max_size=3),
        "data": st.dictionaries(MIMES, FIELD | PICTURE | st.just([])),
        "metadata": st.just({"width": '"><script>'}),
    }
)


@given(st.lists(OUTPUT | JSON, max_size=6))
def test_any_outputs_become_valid_safe_ones(sent):
    outputs = Outputs(100, 100)
    for output in sent:
        outputs.add(output)
    kept = outputs.finish()
    cell = nbformat.v4.new_code_cell(outputs=nbformat.from_dict(kept))
    nbformat.writes(nbformat.v4.new_notebook(cells=[cell])).encode()
    for output in kept:
        assert not output.get("metadata")
        for mime, value in output.get("data", {}).items():
            assert mime == "text/plain" or base64.b64decode(value, validate=True).startswith(
                SIGNATURES[mime]
            )


FORGED = st.builds(wire.encode, st.sampled_from(["at", "done", "reply", "ask", "error"]), JSON)
FORGE = """
import os, stat
def forge(data):
    for descriptor in range(3, 20):
        try:
            if stat.S_ISSOCK(os.fstat(descriptor).st_mode): os.write(descriptor, data)
        except OSError: pass
"""


@pytest.mark.sandbox
@settings(max_examples=25)
@given(st.lists(FORGED | st.binary(), max_size=4).map(b"".join))
def test_forged_messages_never_upset_the_grader(quick_box, data):
    with quick_box.run([FORGE, f"forge({data!r})"]) as session:
        replies, stopped = session.call([f"forge({data!r})", "1"])
        assert len(replies) == 2 or isinstance(stopped, str)
    with quick_box.run(["x = 1"]) as session:
        assert values(session, "x") == [1]
