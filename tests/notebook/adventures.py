"""Adventures to test with, written as a GM would write them."""

from sw_console.store.adventures.reading import read_adventure
from sw_console.store.scenarios.loading import FileReader
from sw_console.table.notebook.checking import adventure_faults
from tests.support import SURFACE, figure, scenario_text

HEROES = [figure("ana", "human", "rebels", (1, 1), name="Ana"), figure("bo", "human", "rebels", (2, 1), name="Bo")]
WAITING = figure("wolf", "stormtrooper", "empire", (9, 9), reserve=True)
DOCK = scenario_text(*HEROES, WAITING, map=SURFACE, gm_sides=["empire"], title="Dock 9", rounds=False)
NOTES = """\
# Cold Cargo

Somebody is thawing what should stay frozen.

## The dock

Map: dock.toml

> Frost creeps along the
> loading ramp, towards [[Vex the traitor|the foreman]]. %% he did it %%

> [!gm] The foreman is armed.

- **Roll:** search 15, in secret. A footprint.
- Handout: [[Manifest]]
- Table: [[Noises]]
- Reserve: wolf

## The freezer

Party: choose

> It is very cold.

## Vex the traitor

Dexterity 3D, blaster 5D, Knowledge 2D, Mechanical 2D, Perception 3D, Strength 2D, Technical 2D. Move: 10.

## Handout: Manifest

Twelve crates. <!-- thirteen -->

> [!secret] One is alive.

## Noises (d6)

| d6 | Noise |
|---|---|
| 1-3 | A drip |
| 4\u20135 | {1d1+2} knocks |
| 6 | [[Voices|a voice]] |

Voices (d2):

- a cough
- a cough
"""


def folder_with(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return root


def cold_cargo(root, notes=NOTES):
    return folder_with(root / "cargo", {"adventure.md": notes, "dock.toml": DOCK})


def kinds_in(folder):
    return {page.title: page.kind.value for page in read_adventure(folder, FileReader).pages.values()}


def faults_in(folder):
    """Return each fault as `file: line N: cause`, without the folder."""
    faults = adventure_faults(read_adventure(folder, FileReader), FileReader)
    return [": ".join(filter(None, (file, *fault))).removeprefix(f"{folder}/") for file, fault in faults]
