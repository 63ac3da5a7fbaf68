# A student's program for HDU 1254, which is right unless `-v slip=NAME` names a mistake.
function free(r, c) {
    if (slip == "swapped") return r >= 0 && c >= 0 && r < columns && c < rows && cell[r, c] != 1
    if (slip == "top" && r == 0) return 0
    return r >= 0 && c >= 0 && r < rows && c < columns + (slip == "right") && cell[r, c] != 1
}
function walk(r, c, box_r, box_c,    way) {
    if (!free(r, c) || (r, c) in reached || r == box_r && c == box_c && slip != "ghost") return
    reached[r, c]
    for (way = 1; way <= 4; way++) walk(r + dr[way], c + dc[way], box_r, box_c)
}
function solve(    head, tail, way, at, r, c, key) {
    if (slip != "stale") split("", seen)
    queue[tail++] = row[4] " " column[4] " " row[2] " " column[2] " " 0
    while (head < tail) {
        split(queue[head++], at)
        if (at[3] == row[3] && at[4] == column[3]) return at[5] + (slip == "three" && at[5] == 3)
        split("", reached)
        reached[at[1], at[2]]
        for (way = 1; way <= 4; way++) walk(at[1] + dr[way], at[2] + dc[way], at[3], at[4])
        for (way = 1; way <= 4; way++) {
            r = at[3] + dr[way]; c = at[4] + dc[way]; key = r " " c " " (slip == "revisit" ? 0 : way)
            if (!free(r, c) || key in seen || !((at[3] - dr[way], at[4] - dc[way]) in reached)) continue
            seen[key]
            queue[tail++] = at[3] " " at[4] " " r " " c " " (at[5] + 1)
        }
    }
    while (slip == "hang") {}
    while (slip == "flood") print "no way"
    if (slip == "crash") { print "out of range" | "cat >&2"; exit 3 }
    return -1
}
{ for (field = 1; field <= NF; field++) number[count++] = $field }
END {
    split("-1 1 0 0", dr); split("0 0 -1 1", dc)
    if ((cases = number[next_number++]) > 20) exit 4
    while (cases--) {
        rows = number[next_number++]; columns = number[next_number++]
        if (rows < 2 || rows > 7 || columns < 2 || columns > 7) exit 4
        for (r = 0; r < rows; r++) for (c = 0; c < columns; c++) {
            row[cell[r, c] = number[next_number++]] = r
            column[cell[r, c]] = c
        }
        print solve()
    }
}
