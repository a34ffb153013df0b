import json
import subprocess
import sys

import pytest

PLAY = [sys.executable, "-m", "affray", "play", "tavern"]


@pytest.fixture
def redirected(write):
    def redirected(data):
        with write(data, "commands.txt").open("rb") as commands:
            return subprocess.run([*PLAY, "--json"], stdin=commands, capture_output=True, encoding="utf-8", timeout=300)

    return redirected


def names(done):
    return [each["name"] for each in json.loads(done.stdout)["fighters"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_commands_in_any_unicode_are_read_in_silence(redirected, encoding, end):
    done = redirected(f"pass{end}add Zoë to Elf hp 3{end}add Bo to Elf hp 3".encode(encoding))
    assert (done.stderr, {"Zoë", "Bo"} <= set(names(done))) == ("", True)


@pytest.mark.parametrize(("name", "encoding"), [("Zoë", "cp1252"), ("Małgorzata", "cp1250"), ("Добрыня", "cp1251")])
def test_commands_in_a_code_page_say_how_they_were_read(redirected, name, encoding):
    done = redirected(("\r\n" * 5000 + f"add {name} to Elf hp 3\r\nset {name} hp 2\r\n").encode(encoding))
    read = name.encode(encoding).decode("cp1252")
    assert read in names(done)
    assert done.stderr.count(f"which gives '{read}'. If that is wrong, save or send them as UTF-8.") == 1


@pytest.mark.parametrize("pad", range(3))
def test_a_long_file_in_utf8_is_read_so_wherever_its_first_block_ends(redirected, pad):
    done = redirected(("#" + " " * pad + "語" * 9000 + "\nadd Zoë to Elf hp 3\n").encode())
    assert (done.stderr, "Zoë" in names(done)) == ("", True)


def test_bytes_that_are_no_text_are_refused(redirected):
    done = redirected(b"PK\x03\x04\x00\x00\x81")
    assert done.returncode == 2
    assert done.stderr.startswith("affray: the commands: this is not text")


@pytest.fixture
def answer():
    """Sends some bytes to a fight, and waits for the line that holds a word."""
    with subprocess.Popen(PLAY, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as play:

        def answer(data, word):
            play.stdin.write(data)
            play.stdin.flush()
            return next(line for line in play.stdout if word.encode() in line).decode()

        yield answer
        play.kill()


@pytest.mark.parametrize(("mark", "encoding"), [("", "utf-8"), ("", "cp1252"), ("\ufeff", "utf-16-le")])
def test_a_pipe_in_any_encoding_is_answered_a_line_at_a_time(answer, mark, encoding):
    assert "Bo" in answer(f"{mark}add Bo to Elf hp 3\r\n".encode(encoding), "joins")
    assert "Zoë" in answer("add Zoë to Elf hp 3\r\n".encode(encoding), "joins")
    assert "Zoë" in answer("attack Zoë dice 3 2\r\n".encode(encoding), "hits")


def test_a_line_in_another_encoding_than_those_before_it_is_refused(answer):
    answer("add Zoë to Elf hp 3\n".encode(), "joins")
    assert "is not UTF-8 text" in answer("add Renée to Elf hp 3\n".encode("cp1252"), "affray:")
