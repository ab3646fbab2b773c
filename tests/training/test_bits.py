"""A move comes out the same on every machine, and from a file of every version."""

import subprocess
import sysconfig

from emptyseat.bots.learned import weights
from emptyseat.bots.learned.mind import Mind
from tests.support import ROOT
from tests.training.toys import GOLF

ALL_THE_ARITHMETIC = """
#include <stdio.h>
#include "emptyseat/bots/learned/vectors.h"
static float w[16384], g[16384], m[256], v[256], x[160], y[160], z[160];
int main(void) {
    unsigned short rows[] = {3, 7, 100, 7};
    for (int i = 0; i < 16384; i++) w[i] = (i * 7919 % 1009 - 504) / 997.0f;
    sum_rows(x, w, w, rows, 160);
    layer(y, x, x, w, 64, 128);
    z[159] = output(y, x);
    output_back(z, g, z[159], y, x);
    layer_back(z, g, y, x, w, 64, 128);
    add_where_lit(z, y, x, 128);
    add(z, y, 128);
    add_to_rows(g, z, rows, 160);
    adam(w, g, m, v, 0.01f, 256);
    for (int i = 0; i < 16384; i++) printf("%a %a %a\\n", w[i], g[i], z[i % 160]);
}
"""


def test_wide_vectors_and_narrow_ones_give_the_same_bits(tmp_path):
    def printed(*flags):
        build = [*sysconfig.get_config_var("CC").split(), "-ffp-contract=off", *flags]
        build += ["-I", ROOT / "services", "-o", tmp_path / "sums", "-xc", "-", "-lm"]
        subprocess.run(build, input=ALL_THE_ARITHMETIC.encode(), check=True)
        return subprocess.check_output(tmp_path / "sums")

    wide = printed("-O2")
    assert len(set(wide.split())) > 1000
    assert wide == printed("-O0", "-DNARROW_VECTORS")


def test_a_file_of_version_1_scores_moves_as_it_did():
    mind = Mind(GOLF, weights.read(ROOT / "tests/formats/weights-v1.bin", GOLF))
    state = GOLF.start(3, None)
    state.shuffled([4, 0, 2, 1, 3, 5])
    assert [(each.move, each.value.hex()) for each in mind.weigh(state.view(0))] == [
        ("keep 2", "0x1.013ee40000000p-4"),
        ("keep 1", "0x1.730fe80000000p-5"),
        ("keep 0", "-0x1.9a27fc0000000p-5"),
    ]
