"""The builder's and advancement's screens, through the models that any front end draws."""

from tests.present.remote import Remote
from tests.screen import in_loop
from tests.support import battle, figure


def table():
    return battle(figure("mara", "human", "rebels", character_points=4), map=None, options={"points": "never"})


async def type_text(remote, text):
    intent = remote.models["form"]["on_text"]
    await remote.take(intent | {"arguments": [*intent["arguments"], text]})


async def choose(remote, *labels):
    for label in labels:
        await remote.take(next(e["action"] for e in rows(remote) if e["action"] and e["label"].startswith(label)))


def rows(remote):
    return remote.models["form"]["items"]


@in_loop
async def test_a_newcomer_builds_a_character_and_the_gm_approves_it():
    game = table()
    gm = Remote(game, "gm")
    await gm.press("M")
    await choose(gm, "Seat for a new player")
    await type_text(gm, "Nia")
    nia = Remote(game, "nia")
    await nia.press("M")
    await choose(nia, "Smuggler")
    await type_text(nia, "Nia Voss")
    await choose(nia, "Spend skill dice", "Blaster")
    too_high = next(each for each in rows(nia) if each["label"] == "6D+1")
    assert (too_high["action"], too_high["dim"]) == (None, True)
    assert "2D" in too_high["detail"]
    await choose(nia, "5D+1")
    assert "5D for skills" in nia.models["form"]["title"]
    await nia.press("M")
    await choose(nia, "Buy gear", "Medpac", "Buy 2")
    await nia.press("M")
    await choose(nia, "Spend the rest", "Spend them so")
    await nia.press("M")
    await choose(nia, "Finish", "Send it to the GM")
    gm.refresh()
    await gm.press("M")
    await choose(gm, "Nia Voss", "Approve", "Approve")
    assert (game.status("nia")["credits"], game.status("nia-ship")["side"]) == (1800, "rebels")


@in_loop
async def test_the_gm_is_asked_before_overruling_a_limit():
    game = table()
    game.do("create dax smuggler")
    gm = Remote(game, "gm")
    await gm.press("M")
    await choose(gm, "Dax", "More skills", "Blaster", "6D+1", "Overrule it")
    assert gm.sent == ["force allot dax blaster 6D+1"]


@in_loop
async def test_every_row_of_a_draft_opens():
    game = table()
    for id, start in {"ann": "arrogant-noble", "zed": "custom species=droid", "oru": "young-jedi"}.items():
        game.do(f"create {id} {start}")
        gm = Remote(game, "gm")
        await gm.press("M")
        await choose(gm, id.title())
        for row in [each for each in rows(gm) if each["action"]]:
            await gm.take(row["action"])
            assert gm.models["form"]["items"] or gm.models["form"]["on_text"]


@in_loop
async def test_a_player_improves_a_skill_that_was_used_from_the_top_of_the_list():
    game = table()
    game.do("roll mara search")
    mara = Remote(game, "mara")
    await mara.press("A")
    assert rows(mara)[1]["detail"].split() == ["2D", "→", "2D+1", "2", "points,", "at", "once"]
    await choose(mara, "Search", "Improve it")
    assert mara.models["form"]["title"].endswith("Character Points 2")
    await choose(mara, "Strength")
    assert not any(each["action"] for each in rows(mara))


@in_loop
async def test_the_gm_improves_one_of_the_party_who_is_in_another_scene():
    game = table()
    game.do("scene dogfight")
    gm = Remote(game, "gm")
    await gm.press("A")
    await choose(gm, "mara", "Dodge", "Another subject")
    await type_text(gm, "Grenades")
    await choose(gm, "Train alone")
    assert game.do("plan roll mara dodge: grenades")["pool"] == "2D+1"
