import itertools
import json
import math
import subprocess
import sys

import pytest
from PIL import Image

from companion.cli import main
from companion.dice.camera.drawn.tray import Tray, pipped, with_symbols, write_video


@pytest.fixture
def run(capfd, tmp_path):
    def run(*words):
        code = main([*map(str, words), "--data-dir", str(tmp_path / "data")])
        return code, *capfd.readouterr()

    return run


def image(picture):
    return Image.fromarray(picture[..., ::-1])


def test_a_phones_photograph_is_read_the_right_way_up(run, tmp_path):
    tray, file = Tray(pipped(), 1), tmp_path / "a.jpg"
    exif = Image.Exif()
    exif[0x0112] = 6
    large = image(tray.picture(["4"])).resize((3840, 2880))
    large.transpose(Image.Transpose.ROTATE_90).save(file, exif=exif)
    code, out, _ = run("see", file, "--json")
    line = json.loads(out)
    (die,) = line.pop("dice")
    assert (code, line, die["face"]) == (0, {"file": str(file), "sure": True}, "4")
    assert math.dist((die["x"] / 6, die["y"] / 6), (tray.dice[0].x, tray.dice[0].y)) < 8
    assert run("see", file, "--count", 2) == (0, f"{file}: 4 (unsure: expected 2)\n", "")


def test_a_video_gives_a_line_for_each_throw(run, tmp_path):
    tray, file = Tray(pipped(), 2), tmp_path / "a.avi"
    actions = tray.wait(0.2), tray.throw("25"), tray.wait(0.6), tray.throw("6"), tray.wait(0.2)
    write_video(file, itertools.chain(*actions))
    code, out, _ = run("see", file, "--json")
    throws = [sorted(die["face"] for die in json.loads(line)["dice"]) for line in out.splitlines()]
    assert (code, throws) == (0, [["2", "5"], ["6"]])
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 3])
    code, _, error = run("see", file)
    assert (code, error) == (1, f"{file} is cut short or damaged.\n")


def test_teaching_takes_every_die_or_the_one_pointed_at(run, tmp_path):
    tray, file = Tray(with_symbols(["marker", "water"]), 3), tmp_path / "a.png"
    image(tray.picture(["marker"] * 3)).save(file)
    assert "has 3 examples" in run("teach", "trailhead", "marker", file)[1]
    image(tray.picture(["water", "marker"])).save(file)
    at = f"{tray.dice[0].x:.0f},{tray.dice[0].y:.0f}"
    assert "has 1 example." in run("teach", "trailhead", "water", file, "--at", at)[1]
    assert "no die at that point" in run("teach", "trailhead", "water", file, "--at", "1,1")[2]
    line = json.loads(run("see", file, "--dice", "trailhead", "--json")[1])
    assert sorted(die["face"] for die in line["dice"]) == ["marker", "water"]
    code, _, error = run("see", file, "--dice", "trialhead")
    assert code == 1
    assert error.endswith("trialhead have been taught. The taught dice are: trailhead.\n")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.write_text("Dear Ann"), "is not a picture or a video"),
        (lambda file: file.write_bytes(b""), "is not a picture or a video"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "is cut short"),
        (lambda file: Image.new("1", (8000, 7000)).save(file, "PNG"), "is over 50 megapixels"),
        (lambda file: Image.new("RGB", (640, 480), (4, 4, 4)).save(file), "is black"),
        (lambda file: file.unlink(), "No such file"),
        (lambda file: file.unlink() or file.symlink_to(file), "symbolic links"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_are_read(run, tmp_path, spoil, cause):
    bad, good = tmp_path / "bad.jpg", tmp_path / "good.jpg"
    for file in (bad, good):
        image(Tray(pipped(), 4).picture(["3"])).save(file)
    spoil(bad)
    code, out, error = run("see", bad, good)
    assert (code, out) == (1, f"{good}: 3\n")
    assert error.startswith(str(bad)) and cause in error and error.count("\n") == 1


def test_without_the_extra_the_box_loads_and_see_says_what_to_install():
    script = """
import sys
sys.modules["cv2"] = sys.modules["numpy"] = None
import companion.dice.camera.examples
from companion.cli import main
sys.exit(main(["see", "a.jpg"]))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Reading pictures needs the extra `camera`.")
