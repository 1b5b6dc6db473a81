#!/usr/bin/env bats
# Saved runs of tellus bench, their comparison and their plot. No test depends on a timing.
# shellcheck disable=SC2154
load helpers

# saved NAME:SIZE:DEVICE_NAME:THREADS:MS...
saved() {
    jq -n '{format: 1, rows: [$ARGS.positional[] | split(":") | {name: .[0], size: (.[1] | tonumber),
        device: (if .[2] | test("AVX2|portable") then "cpu" else "cuda" end), device_name: .[2],
        threads: (.[3] | tonumber), median_ms: (.[4] | tonumber)}]}' --args "$@"
}

# painted PICTURE HEX: how many pixels have that colour.
painted() {
    gdal_translate -q -of PNM "$1" painted.ppm
    tail -n +4 painted.ppm | od -An -v -tx1 -w3 | tr -d ' ' | grep -c "$2" || true
}

@test "a row pairs with the likest of its name, size and kind of device, and the rest are listed" {
    saved a:8:AVX2:1:10 a:8:AVX2:4:4 a:8:H100:4:1 a:16:AVX2:4:20 gone:8:AVX2:4:7 >old.json
    saved a:8:AVX2:4:6 a:8:A100:4:2 'a:8:portable C:4:90' a:16:AVX2:2:10 fresh:8:AVX2:4:3 >new.json
    tellus bench --from new.json --compare old.json --json >both.json
    jq -e '[.rows[].ratio] == [1.5, 2, null, 0.5, null] and .rows[1].saved.device_name == "H100"' both.json
    jq -e '.comparison | .pairs == 3 and .median_ratio == 1.5 and [.only_saved[].median_ms] == [10, 7]' both.json
    run -0 tellus bench --from new.json --compare old.json
    [[ ${lines[0]} == *"median ms    saved ms   ratio"* && ${lines[1]} == *" 6.000 "*" 4.000   1.500 "* ]]
    [[ ${lines[2]} == *"(saved on H100"* && ${lines[5]} == fresh*"(new)" && ${lines[7]} == gone*"(not run)" ]]
    [[ ${lines[8]} == "3 of 5 rows compared: median ratio 1.50" ]]
    tellus bench --from both.json --json | jq -e 'has("comparison") or (.rows[0] | has("ratio")) | not'
}

@test "--max-ratio fails a slowdown after reporting it, and never passes for want of rows" {
    saved a:8:AVX2:1:0.7 b:8:AVX2:1:0 >old.json
    saved a:8:AVX2:1:0.77 b:8:AVX2:1:0 >new.json
    tellus bench --from new.json --compare old.json --max-ratio 1.1
    run -1 tellus bench --from new.json --compare old.json --max-ratio 1.09 --save both.json --plot both.png
    [[ ${lines[1]} == *"TOO SLOW" && ${lines[2]} != *"TOO SLOW" && ${lines[4]} == *"1 of the rows took over 1.09"* ]]
    jq -e '[.rows[].too_slow] == [true, false] and .comparison.too_slow == 1' both.json
    [[ -s both.png ]]
    saved a:9:AVX2:1:1 >other.json
    run -2 tellus bench --from new.json --compare other.json --max-ratio 2
    [[ $output == *"holds nothing"* ]]
}

@test "a timed run is saved as it is printed, and compares with a saved one" {
    timed=(tellus bench noise figure-eight --size 16 --repeats 1 --device cpu)
    "${timed[@]}" --save runs/a.json --plot runs/a.png >table
    tellus bench --from runs/a.json | diff table -
    tellus bench --from runs/a.json --plot again.png
    cmp runs/a.png again.png
    jq '.rows[].median_ms = 1e9' runs/a.json >slow.json
    "${timed[@]}" --compare slow.json --max-ratio 1 --json | jq -e '.comparison.pairs == 2'
    jq '.rows[].median_ms = 0' runs/a.json >fast.json
    run -1 "${timed[@]}" --compare fast.json --max-ratio 0.5
}

@test "what takes no size has one row for each device, so a run pairs wholly with itself" {
    tellus bench figure-eight noise --size 8,16 --repeats 1 --device cpu,portable --save a.json
    jq -e '[.rows[].size] == [0, 0, 8, 8, 16, 16]' a.json
    tellus bench --from a.json --compare a.json --json | jq -e '.comparison.only_saved == []'
}

@test "a bad name, saved run or output is refused before anything is timed" {
    refused 2 'did you mean "alpine"' tellus bench noise alpin --size 8
    echo '{ "layers": [' >cut.json
    refused 2 cut.json tellus bench noise cut.json --size 8
    tellus bench noise lens <(echo '{ "layers": [] }') --size 8 --repeats 1
    saved noise:8:AVX2:1:1 >good.json
    for case in '.format = 2|has format 2' 'del(.format)|is no saved run' '.rows|is no saved run' \
        '.rows = []|has 0 rows' '.rows[0] = 3|rows[0]: "name" is missing' '.rows[0].size = 1.5|"size" must be' \
        '.rows[0].median_ms = "1"|bad.json:10: rows[0]: "median_ms" must be' \
        '.rows[0].median_ms = -1|"median_ms" must be' '.rows[0].device_name = 1|"device_name" must be'; do
        jq "${case%|*}" good.json >bad.json
        refused 2 "${case#*|}" tellus bench noise --size 8 --compare bad.json
    done
    head -c 40 good.json >bad.json
    refused 2 bad.json tellus bench noise --size 8 --compare bad.json
    refused 2 "would replace an input" tellus bench noise --size 8 --compare good.json --save ./good.json
    refused 2 "written as a png" tellus bench noise --size 8 --plot a.svg
    run ! tellus bench noise --size 8 --plot good.json/a.png
    [[ ${#lines[@]} == 1 ]]
    refused 2 "needs --compare" tellus bench noise --size 8 --max-ratio 2
    refused 2 "--from times nothing" tellus bench noise --from good.json
}

@test "the plot has a line for each row, and colours what is faster and what is too slow" {
    saved a:8:AVX2:1:100 >old.json
    saved a:8:AVX2:1:50 >fast.json
    tellus bench --from fast.json --compare old.json --plot fast.png
    tellus bench --from old.json --compare fast.json --plot slow.png --max-ratio 1.5 || true
    (($(painted fast.png 3d9970) > 1000 && $(painted fast.png c62f3e) == 0))
    (($(painted slow.png c62f3e) > 1000 && $(painted slow.png 3d9970) == 0))
    long=$(printf 'é%.0s' {1..200})
    saved "$long"{1..38}:16385:AVX2:1:3e10 :0:H100:0:0 $'\e[2J%s\n:8:AVX2:1:1' >many.json
    tellus bench --from many.json --plot many.png >table
    [[ $(wc -l <table) == 41 && $(tail -n 1 table) == '?[2J%s? '* ]]
    (($(info many.png .height) - $(info fast.png .height) == 39 * 28))
    holds many.png '.width < 1400'
}

@test "scripts/bench tells a goal from a must, in either sense, and counts what is missed" {
    # shellcheck source=scripts/bench.d/rows.bash
    source "$ROOT/scripts/bench.d/rows.bash"
    {
        row a 40 ms under 150 40
        row b 41 ms under 150 40
        row c 1.5e3 ms under 150 40
        row d 10 x over 3 10
        row e 9 x over 3 10
        row f 2 x over 3 10
        row g 7 s under - 6
        row h 0 ms under 150 40
    } >table
    [[ $(awk '{ print $6 }' table | xargs) == "goal must MISSED goal must MISSED - MISSED" && $missed == 3 ]]
    [[ $(printf '%s\n' 10 9 1e2 | median) == 10 && $(printf '%s\n' 4 1 | median) == 2.5 ]]
    only_once() { mkdir once && echo 5; }
    [[ $(rounds=2 median_of only_once || true) == "" ]]
    run -2 "$ROOT/scripts/bench" --rounds 0
    run -2 "$ROOT/scripts/bench" fastest
    CUDA_VISIBLE_DEVICES='' run -1 "$ROOT/scripts/bench" gpu
    [[ $output == *"need a GPU"* ]]
}

@test "a device that cannot be used is found before anything is timed" {
    refused 1 'cannot use cuda:99' tellus bench noise --size 8 --device cpu,cuda:99 --save b.json
}

@test "a slow rate keeps its digits" {
    saved a:8:AVX2:1:1 b:8:AVX2:1:1 c:8:AVX2:1:1 |
        jq '.rows[].unit = "cells" | .rows[0].per_second = 2.5e6 | .rows[1].per_second = 41200 | .rows[2].per_second = 64' >a.json
    run -0 tellus bench --from a.json
    [[ ${lines[1]} == *" 2.5 M cells/s" && ${lines[2]} == *" 41.2 k cells/s" && ${lines[3]} == *" 64.0 cells/s" ]]
}
