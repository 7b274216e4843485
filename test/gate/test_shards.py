from collections import Counter

import pytest

from latticebench.catalog.cells import built_in
from latticebench.catalog.shards import Shard, cost
from latticebench.errors import UsageError
from support import bench


def parts(recipes, total):
    return [Shard(number, total).of(recipes) for number in range(1, total + 1)]


@pytest.mark.parametrize("total", [1, 2, 7, 8, 30])
def test_every_cell_is_in_one_shard_whatever_the_order(total):
    cells = [[recipe.cell for recipe in part] for part in parts(built_in(), total)]
    assert sorted(cell for part in cells for cell in part) == [r.cell for r in built_in()]
    assert cells == [[r.cell for r in part[::-1]] for part in parts(built_in()[::-1], total)]


def test_shards_are_even_and_share_the_slow_target():
    shards = parts(built_in(), 8)
    loads = [sum(map(cost, part)) for part in shards]
    assert max(loads) < 1.05 * min(loads)
    cores = [Counter(recipe.target.hardware for recipe in part)[True] for part in shards]
    assert min(cores) >= 1


@pytest.mark.parametrize("text", ["0/4", "5/4", "1/0", "1", "1 of 4", "-1/4", ""])
def test_a_wrong_shard_is_refused(text):
    with pytest.raises(UsageError, match="from 1 to N"):
        Shard.parse(text)


def test_a_shard_without_cells_is_no_error(tmp_path):
    one = ["--target", "stm32f407", "--scheme", "RLWE-256", "--impl", "ref"]
    done = bench("run", *one, "--shard", "2/2", "--out", tmp_path)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (0, "", [])
    assert "2/2 is empty" in done.stderr
