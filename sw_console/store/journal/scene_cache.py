"""Reads and encodes each scene of a campaign once, however many checkpoints hold it."""

import json
from hashlib import blake2b
from typing import Any

from attrs import evolve

from sw_console.engine.patch import plain
from sw_console.engine.state import Campaign, Scene
from sw_console.store.journal.journal_file import as_json, is_current_format
from sw_console.store.journal.migration import migrate_campaign
from sw_console.store.journal.position import is_outdated, read_position

_KNOWN = "(known)"
"""Stands for a scene in an abridged checkpoint. It is never stored."""


def unabridged_scenes(data: dict[str, Any]) -> dict[str, Any]:
    """Return the scenes that a position's plain data has in full, by id."""
    scenes = data["scenes"] if isinstance(data.get("scenes"), dict) else {}
    return {id: scene for id, scene in scenes.items() if scene != _KNOWN}


def _without_scenes(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key != "scenes"}


def _outside_scenes(campaign: Campaign) -> dict[str, Any]:
    return _without_scenes(plain(evolve(campaign, scenes={})))


class SceneCache:
    def __init__(self) -> None:
        self._read: dict[str, tuple[bytes, Scene]] = {}
        """By id: the digest of a scene's JSON, and the scene."""
        self._encoded: dict[str, tuple[Scene, bytes]] = {}
        self._as_stored: dict[str, tuple[Scene, bytes]] = {}
        """The scenes that have not changed since the journal was opened, each with its JSON as the journal has it."""
        self._outside_as_stored: dict[str, Any] | None = None

    def read(self, data: dict[str, Any], format: int, source: object, *, is_last: bool = False) -> Campaign:
        """Return the campaign that plain data holds, reusing the scenes that have not changed. Raises LoadError.

        With `is_last`, it is the position that new entries will patch.
        """
        data = migrate_campaign(data, format, source)
        scenes = unabridged_scenes(data)
        digests = {id: blake2b(as_json(scene)).digest() for id, scene in scenes.items() if not is_last}
        known = {id: scene for id, (digest, scene) in self._read.items() if digests.get(id) == digest}
        if isinstance(data.get("scenes"), dict):
            known |= {id: scene for id, (scene, _text) in self._texts().items() if data["scenes"].get(id) == _KNOWN}
        campaign = read_position(data, source, known)
        if is_last and not is_outdated(data, format):
            self._as_stored = {id: (scene, as_json(scenes[id])) for id, scene in campaign.scenes.items()}
            self._outside_as_stored = _without_scenes(data)
            digests = {id: blake2b(text).digest() for id, (_scene, text) in self._as_stored.items()}
        self._read |= {id: (digest, campaign.scenes[id]) for id, digest in digests.items()}
        return campaign

    def _texts(self) -> dict[str, tuple[Scene, bytes]]:
        return self._encoded | self._as_stored

    def abridge(self, line: bytes) -> bytes:
        """Return a checkpoint's line with a marker for each scene whose JSON is known, so that it is not parsed again.

        `read` puts those scenes back, if it is called before the next entry is written. A line in an older format stays
        whole, as a migration needs every scene.
        """
        if b'"scenes":{' not in line or not is_current_format(line):
            return line
        found = []
        for id, (_scene, text) in self._texts().items():
            key = as_json(id) + b":"
            start = line.rfind(key + text[:64]) + len(key)
            if start >= len(key) and line.startswith(text, start):
                found.append((start, start + len(text)))
        kept, at = [], 0
        for start, end in sorted(found):
            kept.append(line[at:start])
            at = end
        return as_json(_KNOWN).join([*kept, line[at:]])

    def can_patch(self, old: Campaign, new: Campaign) -> bool:
        """Return whether a patch fits what is stored, which lacks any field that a later release added."""
        changed = (each for id, each in self._as_stored.items() if new.scenes.get(id) is not each[0])
        return (self._outside_as_stored is None or self._outside_as_stored == _outside_scenes(old)) and all(
            json.loads(text) == plain(scene) for scene, text in changed
        )

    def written(self, campaign: Campaign) -> None:
        """Note that the journal's last position is this one."""
        self._as_stored = {id: each for id, each in self._as_stored.items() if campaign.scenes.get(id) is each[0]}
        self._outside_as_stored = None

    def encode(self, campaign: Campaign) -> list[bytes]:
        """Return the JSON of a whole position, in pieces."""
        pieces = [as_json(_outside_scenes(campaign))[:-1], b',"scenes":{']
        for index, (id, scene) in enumerate(campaign.scenes.items()):
            pieces += [b"," if index else b"", as_json(id), b":", self._json(id, scene)]
        return [*pieces, b"}}"]

    def _json(self, id: str, scene: Scene) -> bytes:
        for known in (self._as_stored, self._encoded):
            if id in known and known[id][0] is scene:
                return known[id][1]
        text = as_json(plain(scene))
        self._encoded[id], self._read[id] = (scene, text), (blake2b(text).digest(), scene)
        return text
