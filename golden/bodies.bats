#!/usr/bin/env bats
# A system's bodies from tables and generators, and the plot of its run.
load helpers

# last FILE: the rows of its last moment, without their time.
last() {
    grep "^$(tail -1 "$1" | cut -d, -f1)," "$1" | cut -d, -f2-
}

@test "a states file carries on from its end, with its names as they were" {
    cat >a.json <<'JSON'
{ "kind": "system", "G": 1, "duration": 2, "bodies": [ { "name": "=SUM(A1)", "mass": 1, "radius": 0.1 },
    { "name": "a, \"b\"", "mass": 0.01, "orbit": { "a": 1, "e": 0.3 } },
    { "type": "belt", "count": 40, "a": [2, 3] } ] }
JSON
    tellus orbit a.json --every 1 --states a.csv
    run -0 tellus orbit a.csv --set G=1 --set duration=0 --states b.csv
    [[ $output == *"the last, t = 2, becomes time 0"* ]]
    diff <(last a.csv) <(last b.csv)
    grep -q "^0,'=SUM(A1)," b.csv
}

@test "a saved preset finds its table, notices a change, and gives the same states" {
    mkdir in
    printf 'name,mass,a,e\nsun,1,,\np,0.001,1,0.2\n' >in/t.csv
    echo '{ "kind": "system", "G": 1, "bodies": [ { "file": "t.csv" },
        { "type": "ring", "count": 9, "a": [2, 3] } ] }' >in/a.json
    tellus orbit in/a.json --set bodies.ring.count=5 --states a.csv --save-preset out/b.json
    [[ $(jq -r '.bodies[0].file' out/b.json) == ../in/t.csv ]]
    tellus orbit out/b.json | diff - a.csv
    refused 2 "would replace an input" tellus orbit in/a.json --states in/t.csv
    echo 'q,0,4,0' >>in/t.csv
    run -0 tellus orbit out/b.json --states c.csv
    [[ $output == *"t.csv has changed"* ]]
    echo 'r,0,four,0' >>in/t.csv
    refused 2 'in/t.csv:5: a is "four"' tellus orbit in/t.csv
}

@test "too many bodies are refused before any is made" {
    refused 2 "a system may have 16777216" timeout 5 "$TELLUS" orbit belt \
        --set bodies.inner.count=9000000 --set bodies.outer.count=9000000
}

@test "a plot and the states do not change each other" {
    run -0 --separate-stderr tellus orbit figure-eight --plot a.png
    [[ -z $output ]]
    tellus orbit figure-eight --every 0.7 --states a.csv --plot b.png
    cmp a.png b.png
    tellus orbit figure-eight --every 0.7 | diff - a.csv
    tellus orbit figure-eight --plot - --device portable | cmp - a.png
    tellus orbit figure-eight --set 'scene.rotating=["a","b"]' --plot c.png
    run -1 cmp -s a.png c.png
}

@test "any system can be plotted" {
    for keys in '"bodies": [{}]' \
        '"duration": 1, "bodies": [{ "position": [1e80, 0, 0] }, { "mass": 1, "velocity": [0, 0, 1] }]' \
        '"duration": 3, "bodies": [{ "mass": 1, "radius": 1 }, { "mass": 1, "radius": 1 }]' \
        '"duration": 1e-60, "bodies": [{ "mass": 1 }, { "orbit": { "a": 1e-41 } }]' \
        '"duration": 0.1, "softening": 0.1, "bodies": [{ "type": "plummer", "count": 300, "trail": true }]'; do
        echo "{ \"kind\": \"system\", \"G\": 1, $keys }" | tellus orbit - --plot a.png
    done
}

@test "a plot that cannot be is refused" {
    refused 2 "--plot draws the paths of a system" tellus orbit asteroid --size 16 --plot a.png
    refused 2 "written as a png" tellus orbit figure-eight --plot a.pdf
    refused 2 "both name a.png" tellus orbit figure-eight --plot a.png --states a.png
    refused 2 "needs standard output to itself" tellus orbit figure-eight --plot - --states -
    refused 2 "needs {seed}" tellus orbit figure-eight --plot a.png --seeds 1-2
}
