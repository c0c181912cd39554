"""What Canvas and Moodle do with an upload, restated from their source. No live site is involved."""

import csv
import io
import re


def canvas_reupload(files, submissions):
    """{user: [(shown name, content)]}, by `infer_comment_context_from_filename` in app/models/abstract_assignment.rb.

    `submissions` gives {attachment id: display name} for each user's id, or their anonymous one.
    """
    comments = {}
    for path, content in files.items():
        parts = [part for part in path.rpartition("/")[2].split("_") if part != "LATE"]
        user, attachment = parts[1:3] if parts[0] == "anon" else [part for part in parts if part.isdigit()][:2]
        assert not parts[-1].startswith("link") and attachment in submissions[user], f"Canvas would ignore {path}"
        comments.setdefault(user, []).append((submissions[user][attachment], content))
    return comments


def canvas_gradebook(text):
    """{(Canvas id, column): grade}, by `header?` and `check_for_non_student_row` in lib/gradebook_importer.rb."""
    header, *rows = csv.reader(io.StringIO(text))
    id = 2 if header[:2] == ["LastName", "FirstName"] else 1
    assert len(header) > id + 2 and "ID" in header[id] and (id == 2 or "Student" in header[0])
    section = id + 1 + (header[id + 1 : id + 3] == ["SIS User ID", "SIS Login ID"]) * 2
    assert "Section" in header[section]
    students = [row for row in rows if "Points Possible" not in row[0] and row[id]]
    return {(row[id], name): row[place] for row in students for place, name in enumerate(header) if place > section}


def moodle_feedback_files(files, participants, parts_needed=4):
    """{participant: {file name: content}}, by mod/assign/feedback/file/importziplib.php. Before 4.1 it needed five."""
    found = {}
    for path, content in files.items():
        folder, _, name = path.partition("/")
        parts = folder.split("_", 4)
        assert len(parts) >= parts_needed and parts[1] in participants, f"Moodle would ignore {path}"
        assert parts[2:4] == ["assignsubmission", "file"] and parts[4:] in ([], [""]) and name[0] not in ".~"
        found.setdefault(parts[1], {})[name] = content
    return found


def moodle_worksheet(text, headings, prefix):
    """Grades and comments by participant, by importgradeslib.php and locallib.php in mod/assign/feedback/offline.

    A blank grade is skipped. A comment is not: whatever the column holds replaces the one in Moodle.
    """
    identifier, grade, modified, comment = headings
    rows = list(csv.DictReader(io.StringIO(text)))
    assert all({identifier, grade, modified} <= set(row) for row in rows)
    by_number = {row[identifier][len(prefix) :]: row for row in rows}
    grades = {number: float(row[grade].replace(",", ".")) for number, row in by_number.items() if row[grade]}
    return grades, {number: row[comment] for number, row in by_number.items() if comment in row}


def moodle_new_grade_item(text, field, users):
    """{user: value} from the last column, by grade/import/csv/classes/load_data.php. Only "-" is no grade there."""
    header, *rows = csv.reader(io.StringIO(text))
    assert all(row[header.index(field)] in users for row in rows), "one unknown user aborts the import"
    return {row[header.index(field)]: row[-1] for row in rows if not re.fullmatch(r"\s*-\s*", row[-1])}
