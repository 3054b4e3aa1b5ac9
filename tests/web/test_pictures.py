"""A map's picture: from a Universal VTT file to the campaign's folder."""

import base64
import io
import json
import random
import shutil
import tomllib

import pytest
from PIL import Image

from sw_console.cli import main
from sw_console.engine.errors import LoadError
from sw_console.store.campaigns.copying import copy_campaign
from sw_console.store.pictures import EmbeddedPicture, find_picture
from tests.net.hosting import SECRET, program
from tests.support import Game, figure, scenario_text

SEEN, UNEXPLORED = (0, 255, 0), (255, 0, 255)


def png(picture):
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def two_rooms(folder):
    """Return a game with a room that Han is in, and one behind a wall. The picture has a colour for each."""
    picture = Image.new("RGB", (210, 80), SEEN)
    picture.paste(UNEXPLORED, (110, 0, 210, 80))
    (folder / "rooms.png").write_bytes(png(picture))
    board = {"setting": "surface", "fog": True, "picture": "rooms.png", "rows": [f"{'.' * 10}#{'v' * 10}"] * 8}
    figures = (
        figure("han", "rebel-soldier", "rebels", (2, 2)),
        figure(SECRET.lower(), "stormtrooper", "empire", (15, 2)),
    )
    goals = {"victory": [{"side": "rebels", "reach": [[13, 3], [15, 5]]}]}  # a goal is marked even where unexplored
    text = scenario_text(*figures, map=board | {"legend": {"v": {"name": "vault-floor"}}}, gm_sides=["empire"], **goals)
    (folder / "rooms.toml").write_text(text)
    return Game(folder / "rooms.toml")


@pytest.fixture
def noise():
    return png(Image.frombytes("RGB", (40, 40), random.Random(1).randbytes(4800)))


@pytest.mark.parametrize("step", [1, 7, 4096])
def test_an_embedded_picture_is_whole_however_it_is_escaped_and_read(noise, step, tmp_path):
    text = json.dumps({"a": 1, "image": base64.encodebytes(noise).decode()}).replace("/", "\\/").replace("+", "\\u002B")
    embedded = EmbeddedPicture()
    for start in range(0, len(text), step):
        embedded.feed(text[start : start + step].encode())
    assert find_picture(tmp_path, embedded.store()).read_bytes() == noise
    embedded.close()


def test_an_imported_picture_is_kept_in_the_campaign_and_its_copy_but_not_the_journal(noise, tmp_path):
    drawing = {"resolution": {"map_size": {"x": 4, "y": 4}}, "image": base64.b64encode(noise).decode()}
    (tmp_path / "cave.dd2vtt").write_text(json.dumps(drawing))
    assert main(["import", str(tmp_path / "cave.dd2vtt"), "-o", str(tmp_path / "cave.toml")]) == 0
    name = tomllib.loads((tmp_path / "cave.toml").read_text())["map"]["picture"]
    assert program("run", "cantina", "--save", tmp_path / "ours", input=f"scene {tmp_path}/cave.toml\n")[0] == 0
    shutil.rmtree(tmp_path / "data")
    copy_campaign(tmp_path / "ours", tmp_path / "copy")
    assert find_picture(tmp_path / "copy", name).read_bytes() == noise
    assert drawing["image"][100:140] not in (tmp_path / "ours" / "journal.jsonl").read_text()


@pytest.mark.parametrize(("name", "cause"), [("none.png", "cannot be read"), ("test.toml", "must be a PNG")])
def test_a_picture_that_is_missing_or_is_none_is_a_fault(name, cause):
    with pytest.raises(LoadError, match=rf"map\.picture.*{cause}"):
        Game(scenario_text(map={"setting": "surface", "width": 4, "height": 4, "picture": name}))
