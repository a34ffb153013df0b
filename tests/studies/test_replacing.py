"""An output replaces a study as it was written, and loses nothing else."""

import csv
import json
import random

import pytest
from typer.testing import CliRunner

import affray
from affray.cli import application

SWEEP = ("--vary", "Guard.hp=1..9")
either = pytest.mark.parametrize("suffix", ["csv", "html"])


@pytest.fixture
def output(duel, tmp_path, suffix):
    """An earlier study's file."""
    getattr(affray.worth(duel), f"write_{suffix}")(tmp_path / f"a.{suffix}")
    return tmp_path / f"a.{suffix}"


@pytest.fixture
def save(duel, suffix):
    """Writes another study."""
    return getattr(affray.sweep(duel, {"Guard.hp": "1..2"}), f"write_{suffix}")


@either
def test_an_untouched_study_is_replaced_wherever_it_has_been_moved(output, save):
    moved = output.rename(output.with_stem("moved"))
    save(moved)
    first = moved.read_bytes()
    save(moved)
    assert b"Guard.hp" in first == moved.read_bytes()


@either
def test_a_study_with_any_edit_is_kept(output, save):
    written, dice = output.read_bytes(), random.Random(1)
    edits = [b"", written + b"\n", written * 2, written[3:], written.replace(b"\n", b"\r\n")]
    for at in [*dice.sample(range(len(written)), 100), *range(len(written) - 40, len(written))]:
        before, byte, after = written[:at], written[at], written[at + 1 :]
        edits += [before + after, before + bytes([byte ^ 1]) + after, before + bytes([byte, byte]) + after, before]
    for edited in edits:
        output.write_bytes(edited)
        with pytest.raises(affray.Refused, match="may hold your own work"):
            save(output)
        assert output.read_bytes() == edited


@either
def test_no_other_file_is_replaced(duel, write, save, tmp_path, suffix):
    (tmp_path / f"link.{suffix}").symlink_to(duel)
    affray.load(duel, save=tmp_path / "a.fight")
    for path in (duel, tmp_path / "a.fight", tmp_path / f"link.{suffix}", write("name,hp\nAna,9\n", f"party.{suffix}")):
        before = path.read_bytes()
        with pytest.raises(affray.Refused):
            save(path)
        assert path.read_bytes() == before


@either
def test_a_link_to_a_study_stays_a_link(output, save):
    (link := output.with_stem("link")).symlink_to(output)
    save(link)
    assert link.is_symlink()
    assert b"Guard.hp" in output.read_bytes()


@either
def test_a_read_only_study_is_kept(output, save):
    output.chmod(0o444)
    with pytest.raises(affray.Refused, match="read-only"):
        save(output)


@either
def test_an_edited_study_is_refused_before_the_work(cli, duel, output, suffix):
    output.write_bytes(output.read_bytes() + b"my notes")
    done = cli("sweep", duel, *SWEEP, "--fights", 10**12, f"--{suffix}", output.name)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"'{output.name}' is there already" in done.stderr


@pytest.mark.parametrize("suffix", ["csv"])
def test_a_file_that_is_edited_during_the_work_is_kept_and_the_other_outputs_are_given(duel, output, monkeypatch):
    sweep, page = affray.sweep, output.with_suffix(".html")

    def edited_meanwhile(*arguments, **settings):
        output.write_text("my notes")
        return sweep(*arguments, **settings)

    monkeypatch.setattr(affray, "sweep", edited_meanwhile)
    done = CliRunner().invoke(
        application(), ["sweep", str(duel), *SWEEP, "--csv", str(output), "--html", str(page), "--json"]
    )
    assert (done.exit_code, output.read_text(), page.exists()) == (2, "my notes", True)
    assert '"cells"' in done.output


@either
@pytest.mark.parametrize("name", ["a", "new"])
def test_a_full_disk_leaves_the_folder_as_it_was(cli, duel, output, tmp_path, suffix, name):
    resource = pytest.importorskip("resource")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    flags = *SWEEP, f"--{suffix}", f"{name}.{suffix}", "--json"
    done = cli("sweep", duel, *flags, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)))
    assert (done.returncode, len(json.loads(done.stdout)["cells"])) == (2, 9)
    assert f"'{name}.{suffix}' cannot be written" in done.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("suffix", ["csv"])
def test_the_checksum_leaves_the_csv_a_plain_table(output, save):
    save(output)
    head, *rows = csv.reader(output.read_text("utf-8-sig").splitlines())
    assert (head[0], head[-1], [len(row) for row in rows]) == ("Guard.hp", "Checksum", [len(head)] * 2)
