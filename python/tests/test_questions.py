import doctest
import json
import os
import pickle
import signal
import threading
import time
from fractions import Fraction

import pytest

import pspace
from pspace import Value


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: pspace.solve("nogo", "3x3", first="left", moves=True, threads=1),
            "solve nogo 3x3 --first left --moves --threads 1",
        ),
        (
            lambda: pspace.solve("kayles", "path:4", misere=True, threads=1),
            "solve kayles path:4 --misere --threads 1",
        ),
        (
            lambda: pspace.value("domineering", "3x4", cool=Fraction(1, 2)),
            "value domineering 3x4 --cool 1/2",
        ),
        (lambda: pspace.value("snort(path:4)>1"), "value snort(path:4)>1"),
        (
            lambda: pspace.count("sat", "x0|x1", variables=3, list=2),
            "count sat x0|x1 --variables 3 --list 2",
        ),
        (
            lambda: pspace.check("qbf", "circuit", size=2, random=5),
            "check qbf circuit --size 2 --random 5",
        ),
        (lambda: pspace.Gadget("col/and").check(), "gadget check col/and"),
    ],
)
def test_results_are_the_command_lines(call, words, printed):
    assert [json.loads(call().to_json())] == printed(*words.split())


@pytest.mark.parametrize("words", [("nogoo", "3x3"), ("nogo", "...|.."), ("col", "missing.g6")])
def test_errors_have_the_command_lines_messages(words, command):
    with pytest.raises(pspace.Error) as caught:
        pspace.solve(*words)
    assert command("solve", *words).stderr == f"error: {caught.value}\n"


def test_misuse_is_refused():
    with pytest.raises(TypeError, match="frist"):
        pspace.solve("nogo", "2x2", frist="left")
    with pytest.raises(pspace.Error, match="several positions"):
        pspace.solve("nogo", "1x1..3")


def test_a_failed_check_is_false(root):
    assert not pspace.Gadget(root / "examples/gadgets/broken-col-and.toml").check()
    assert pspace.Gadget("col/and").check() and pspace.solve("nogo", "1x1")


def test_keys_are_exact_numbers():
    assert pspace.value("domineering", "2x3").temperature == Fraction(5, 4)
    assert pspace.count("sat", "x0", variables=15001).count == 2**15000
    assert pspace.solve("domineering", "2x2").left_first.winner == "left"


def test_a_limit_leaves_the_answer_unknown():
    unknown = pspace.value("domineering", "8x8", time_limit=0.05)
    assert (unknown.value, unknown.stopped) == (None, "time")
    with pytest.raises(pspace.Error, match="time limit"):
        unknown + 1


def test_values_do_arithmetic():
    switch = pspace.value("snort", "path:2")
    assert switch == Value("+-1") == -switch == switch.value
    assert switch + switch == 0 and 1 - Value("^") == "1+v"
    assert sum([Value("1/2"), Value("*"), Value("*")]) == Fraction(1, 2)
    assert switch < 2 and switch.confused_with(1) and not (switch <= 1 or switch >= 1)
    assert len({switch, Value("{1|-1}"), Value("1/2"), Fraction(1, 2)}) == 2
    assert (switch + 3).mean == 3 and switch.thermograph.left[-1] == (0, 1)


def test_a_large_value_survives_pickling_and_a_fresh_solver():
    large = pspace.value("snort", "path:15")
    pspace.forget()
    copy = pickle.loads(pickle.dumps(large))
    assert ":=" in str(copy) and copy - large == 0 and (copy + 1).mean == 1
    assert hash(copy) == hash(pspace.value("snort", "path:15"))


def test_a_reduction_carries_the_winner_back(tmp_path):
    board = pspace.reduce("positive-cnf", "col", "x0 & x1")
    board.save(tmp_path / "board.json")
    for same in (board, tmp_path / "board.json", pspace.Position(board)):
        assert pspace.solve(same).source.winner == "right"
    assert board.steps[-1]["game"] == board.game == "col"


def test_rules_files_and_gadget_searches(root, tmp_path):
    own = pspace.Position(root / "examples/tutorial/hermits.rules", "path:3")
    assert pspace.value(pickle.loads(pickle.dumps(own))) == pspace.value(own)
    sought = pspace.Gadget(root / "examples/tutorial/search.toml").find()
    sought.gadget.save(tmp_path / "found.toml")
    assert sought.found and pspace.Gadget(tmp_path / "found.toml").check().holds


def test_things_draw_themselves(tmp_path):
    position = pspace.Position("col", "petersen")
    for thing in (position, pspace.Gadget("sheep/and"), Value("{2|0}").thermograph):
        assert thing._repr_svg_().startswith("<svg")
    position.draw(tmp_path / "line.svg", line=["0", "1"], mono=True)
    assert "2. Right 1" in (tmp_path / "line.svg").read_text()


@pytest.mark.parametrize(
    "call",
    [lambda: pspace.solve("nogo", "7x7"), lambda: pspace.census("solve", "nogo", "7x7..9")],
)
def test_a_long_call_lets_threads_run_and_stops_on_ctrl_c(call):
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    time.sleep(0.3)
    before = time.process_time()
    time.sleep(0.3)
    assert time.process_time() - before < 0.1, "the search is still running"


def test_the_examples_run_as_printed(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for failed, tried in (
        doctest.testmod(pspace),
        doctest.testfile(str(root / "docs/python.md"), module_relative=False),
    ):
        assert tried and not failed


def test_a_certificate_is_written_and_verified(tmp_path):
    answer = pspace.solve("nogo", "2x3", certificate=tmp_path / "nogo.proof")
    verified = pspace.verify(answer.certificate)
    assert verified.holds and verified.claim.outcome == answer.outcome
