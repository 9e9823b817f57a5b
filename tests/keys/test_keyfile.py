import datetime
import zipfile

import pytest
from openpyxl import Workbook

from autograder import keys
from autograder.errors import CentroidError

CLEAN = 'id,points,center,sse\nÅ1,"-3, 5, 7",3,56\nq2,"3, 5, 8",16/3,13\n'
EXPECTED = [("Å1", True), ("q2", False)]


def verdicts(path):
    report = keys.verify(path)
    assert all(row.readable for row in report.rows)
    return [(row.id, row.correct) for row in report.rows]


@pytest.fixture
def workbook(tmp_path):
    def workbook(*sheets):
        book = Workbook()
        book.remove(book.active)
        for number, rows in enumerate(sheets, 1):
            sheet = book.create_sheet(f"Quiz {number}")
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "key.xlsx")
        return tmp_path / "key.xlsx"

    return workbook


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", ",,\n\n"),
        CLEAN.replace("-", "−"),
        CLEAN.replace(',"', ', "'),
        f"Quiz 3, answers\n\n{CLEAN},,,\nChecked in March\n",
        CLEAN.replace("q2", "Second part\nid,points,center,sse\nq2"),
        CLEAN.replace("id,points,center,sse", ' ID ,Points,"Centre (x, y)",SSE'),
        CLEAN.replace("id,points,center", "Question,Data points,Mean"),
        "id;points;center;sse\nÅ1;-3, 5, 7;3;56\nq2;3, 5, 8;16/3;13\n",
        "sse\tnotes\tpoints\tid\n56\teasy\t-3, 5, 7\tÅ1\n13\t\t3, 5, 8\tq2\n",
        "| id | points | sse |\n|---|---|---|\n| Å1 | -3, 5, 7 | 56 |\n| q2 | 3, 5, 8 | 13 |\n",
        "id,points,sse,weight,at\nÅ1,-3 5 7,56,2,-\nq2,3 5 8,13,1,n/a\n",
    ],
)
def test_ordinary_forms_of_a_key_give_the_same_verdicts(save, text):
    assert verdicts(save(text)) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_so_do_the_encodings_that_spreadsheets_use(save, encoding):
    assert verdicts(save(CLEAN, encoding=encoding)) == EXPECTED


def test_every_sheet_of_a_workbook_is_checked(workbook):
    header = ["id", "points", "center", "sse"]
    path = workbook(
        [["Instructions"]],
        [["Quiz"], [], header, ["Å1", "3, 5, 8", 16 / 3, 12.67, None, "a note"]],
        [header, ["q2", "3, 5, 8", "16/3", 13]],
    )
    assert verdicts(path) == EXPECTED


@pytest.mark.parametrize(
    ("value", "cause"), [(datetime.date(2026, 3, 16), "date"), ("=16/3", "no saved value")]
)
def test_a_cell_that_lost_its_value_is_named(workbook, value, cause):
    [row] = keys.verify(workbook([["points", "center", "sse"], ["3, 5, 8", value, 12.67]])).rows
    assert not row.correct and "Row 2, center" in row.message and cause in row.message


@pytest.mark.parametrize("name", ["cneter", "centr", "see", "sse_att", "ssse", "min SSE"])
def test_a_misspelt_column_is_refused(save, name):
    with pytest.raises(CentroidError, match="misspelt"):
        keys.verify(save(f"id,points,{name}\nq1,1 2,99\n"))


def test_what_was_passed_over_is_said(save):
    report = keys.verify(save("id,points,sse,answer\nq1,1 3,2,99\nThe end\n"))
    assert 'Not checked: column "answer"' in report.rows[0].message
    assert any("Row 3" in note for note in report.notes)


def test_a_row_whose_commas_were_not_quoted_is_not_misread(save):
    [row] = keys.verify(save("id,points,center\nq1,2,2,3\n")).rows
    assert not row.correct and "quotation marks" in row.message


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "", "no row names the columns"),
        ("a.csv", "id,points,sse\n", "no problems"),
        ("a.csv", "points,mean,center\n1,1,2\n", "two columns"),
        ("a.csv", 'points,sse\n"1,0\n1,0\n', "quotation marks"),
        ("a.csv", "points,sse\n" + "1,0\n" * 100_001, "100,000 rows"),
        ("a.xlsx", "not a workbook", "not a readable"),
        ("a.xls", "", "Save it as"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_no_key_is_refused(save, name, text, cause):
    with pytest.raises(CentroidError, match=cause):
        keys.verify(save(text, name))


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(51 * 2**20))
    with pytest.raises(CentroidError, match="50 MiB"):
        keys.verify(tmp_path / "big.xlsx")


def test_a_report_is_false_if_any_row_is_wrong_and_shows_ids_as_text(save):
    report = keys.verify(save("id,points,sse\n<b>|x,1 3,5\n"))
    assert not report
    assert r"| \<b\>\|x | ✗ | sse is 2" in report._repr_markdown_()


@pytest.mark.parametrize(
    "footer",
    [
        "Total,,,69",
        "TOTAL:,2 questions,,69",
        ",Grand total,,69",
        "Average,,4.17,34.5",
        "Notes,All values are rounded to 2 places,,",
        "Checked in March, and again in April",
        "q3,,,",
    ],
)
def test_a_row_that_is_no_problem_is_passed_over_and_named(save, footer):
    path = save(CLEAN + footer)
    assert verdicts(path) == EXPECTED
    assert keys.verify(path).notes[0].startswith("Row 4")


@pytest.mark.parametrize(
    "row", ['Total,"1, 3",2,9', "q3,,2,2", "Note,two points,2,2", "q3,two points,two,"]
)
def test_a_faulty_problem_is_not_taken_for_a_remark(save, row):
    assert [row.correct for row in keys.verify(save(CLEAN + row)).rows] == [True, False, False]


def test_a_problem_with_no_claim_is_not_wrong(check):
    row = check(points="1, 3", center="", sse="")
    assert row.correct and "claims nothing" in row.message
