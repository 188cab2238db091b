"""House rules without code: from a table to a switch, and to plain sentences."""

from hexside.catalog.house_rules.doubts import known_sides, known_terrain, understood
from hexside.catalog.house_rules.reading import house_rule, id_from
from hexside.files.house_rules import KIND

__all__ = ["KIND", "house_rule", "id_from", "known_sides", "known_terrain", "understood"]
