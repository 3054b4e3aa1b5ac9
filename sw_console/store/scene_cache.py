"""Reads and encodes each scene of a campaign once, however many checkpoints hold it."""

from hashlib import blake2b
from typing import Any

from attrs import evolve

from sw_console.core.plain import plain
from sw_console.core.state import Campaign, Scene
from sw_console.store.lines import as_json
from sw_console.store.position import read_position


class SceneCache:
    def __init__(self) -> None:
        self._read: dict[str, tuple[bytes, Scene]] = {}
        """By id: the digest of a scene's JSON, and the scene."""
        self._encoded: dict[str, tuple[Scene, bytes]] = {}

    def read(self, data: dict[str, Any], source: object) -> Campaign:
        """Return the campaign that plain data holds, reusing the scenes that have not changed. Raises Unusable."""
        scenes = data["scenes"] if isinstance(data.get("scenes"), dict) else {}
        digests = {id: blake2b(as_json(scene)).digest() for id, scene in scenes.items()}
        known = {id: scene for id, (digest, scene) in self._read.items() if digests.get(id) == digest}
        campaign = read_position(data, source, known)
        self._read |= {id: (digests[id], scene) for id, scene in campaign.scenes.items()}
        return campaign

    def encode(self, campaign: Campaign) -> bytes:
        """Return the JSON of a whole position."""
        rest = {key: value for key, value in plain(evolve(campaign, scenes={})).items() if key != "scenes"}
        scenes = b",".join(b"%s:%s" % (as_json(id), self._json(id, scene)) for id, scene in campaign.scenes.items())
        return b'%s,"scenes":{%s}}' % (as_json(rest)[:-1], scenes)

    def _json(self, id: str, scene: Scene) -> bytes:
        if id not in self._encoded or self._encoded[id][0] is not scene:
            text = as_json(plain(scene))
            self._encoded[id], self._read[id] = (scene, text), (blake2b(text).digest(), scene)
        return self._encoded[id][1]
