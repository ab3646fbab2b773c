"""Changes JSON as a tree, since changed bytes seldom get past the parser and into a bot."""

import json
import random
from collections import defaultdict
from copy import deepcopy

EDGES = [
    *(0, 1, -1, 2, 5, 6, 7, 63, 64, 299, 999, 1000, 2**31 - 1, 2**31, 2**63, -(2**63) - 1, 10**400),
    *(0.0, 1e-300, 0.5, 1e308, None, True, False, "", "\x1b", "ZZ", [], {}),
]


class Mutator:
    def __init__(self, seeds):
        self._seen = defaultdict(list)
        """By game and field, the values of real inputs."""
        for tree in map(json.loads, seeds):
            for field, holder, key in _places(tree):
                self._seen[tree["game"], field].append(holder[key])
        self._changes = (self._borrow, _edge, _nudge, _nudge, _resize, _move_an_item, _swap_names)

    def __call__(self, data, max_size, seed):
        chance = random.Random(seed)
        tree = json.loads(data or "{}")
        for _ in range(chance.choice((1, 1, 1, 2, 3))):
            if places := list(_places(tree)):
                # By field, so that a lone number is changed as often as a long list of cards.
                field = chance.choice(sorted({field for field, _, _ in places}))
                place = chance.choice([each for each in places if each[0] == field])
                chance.choice(self._changes)(tree, *place, chance)
        changed = json.dumps(tree).encode()
        return changed if len(changed) <= max_size else data

    def _borrow(self, tree, field, holder, key, chance):
        if seen := self._seen[str(tree.get("game")), field]:
            holder[key] = deepcopy(chance.choice(seen))


def _places(tree, field=""):
    """Each value, as the field that it is in, its holder and its key."""
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            inner = f"{field}.{key if isinstance(tree, dict) else '*'}"
            yield inner, tree, key
            yield from _places(tree[key], inner)


def _edge(tree, field, holder, key, chance):
    holder[key] = deepcopy(chance.choice(EDGES))


def _nudge(tree, field, holder, key, chance):
    value = holder[key]
    if isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int):
        holder[key] = value + chance.choice((-1, 1))
    elif isinstance(value, float):
        holder[key] = value * chance.choice((-1, 0.25, 0.5, 0.9, 1.1, 1.5, 2.5))


def _resize(tree, field, holder, key, chance):
    if isinstance(holder, list) and chance.random() < 0.5:
        holder.insert(key, deepcopy(holder[key]))
    else:
        del holder[key]


def _move_an_item(tree, field, holder, key, chance):
    lists = [each[at] for _, each, at in _places(tree) if isinstance(each[at], list)]
    if isinstance(holder, list):
        item = deepcopy(holder.pop(key))
        chance.choice(lists).append(item)


def _swap_names(tree, field, holder, key, chance):
    """Two cards change places everywhere, which keeps a view consistent but for the rules."""
    words = [(each, at) for _, each, at in _places(tree) if isinstance(each[at], str)]
    if isinstance(one := holder[key], str):
        other = chance.choice([each[at] for each, at in words])
        for each, at in words:
            each[at] = {one: other, other: one}.get(each[at], each[at])
