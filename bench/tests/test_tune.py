import math

from bench.tune import TABLE, Constant, constants, descend, rewritten


def test_every_row_of_the_table_is_read_and_can_be_written_back():
    table = TABLE.read_text()
    known = constants(table)
    assert len(known) == table.count("..=") + 2 * table.count("]),")
    fitted = {"stall": 1_234_567, "share.packer": 3, "small_share.packer": 1_000}
    values = {name: it.value for name, it in constants(rewritten(table, fitted)).items()}
    assert values == {name: it.value for name, it in known.items()} | fitted


def test_the_descent_finds_the_best_values_within_the_ranges():
    chosen = {name: Constant(8, 2, 100, (0, 0)) for name in ("up", "down", "idle")}

    def score(values):
        return abs(math.log(values.get("up", 8) / 64)) + values.get("down", 8)

    assert descend(chosen, score, 0.01) == {"up": 64, "down": 2}
