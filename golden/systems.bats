#!/usr/bin/env bats
# tellus orbit on a system: its states, its report and its refusals.
load helpers

# system KEYS: a preset in units where G is 1.
system() {
    echo "{ \"format\": 1, \"kind\": \"system\", \"G\": 1, $1 }"
}

# state FILE TIME NAME COLUMN
state() {
    awk -F, -v time="$2" -v name="$3" -v column="$4" '$1 == time && $2 == name { print $column }' "$1"
}

@test "the states begin with the input, in full, and end at the duration" {
    tellus orbit figure-eight --every 0.5 --states a.csv
    [[ $(head -1 a.csv) == t,name,x,y,z,vx,vy,vz,mass,radius ]]
    [[ $(sed -n 2p a.csv) == 0,a,0.97000436,-0.24308753,0,0.466203685,0.43236573,0,1,* ]]
    [[ $(cut -d, -f1 a.csv | uniq | tail -3 | xargs) == "5.5 6 6.32591398" ]]
    true_that "near($(state a.csv 6.32591398 a 3), 0.97000436, 1e-6)"
    tellus orbit figure-eight --every 0.5 | diff - a.csv
}

@test "Jupiter stands where it should, and the report gives the drift" {
    tellus orbit outer-planets --set duration=10000 --states a.csv --report report.json
    true_that "near($(state a.csv 10000 Jupiter 3), -5.0120516, 3e-7)"
    true_that "near($(state a.csv 10000 Saturn 4), 2.7602352, 3e-7)"
    jq -e '.system.integrator == "radau" and .impacts == [] and (.energy + 3.217748286e-8 | fabs) < 1e-16
        and (.drift | .energy < 1e-14 and .momentum < 1e-14 and .angular_momentum < 1e-14)' report.json
    tellus orbit outer-planets --set integrator=leapfrog --set step=100 --states a.csv --report report.json
    jq -e '.system.step == 100 and .drift.energy > 1e-7 and .drift.angular_momentum < 1e-13' report.json
}

@test "neither --every, the threads nor the device changes a state" {
    local brief=(trojans --set duration=9 --set bodies.greeks.count=200 --set bodies.trojans.count=100)
    for method in integrator=auto integrator=leapfrog gravity=tree; do
        tellus orbit "${brief[@]}" --set "$method" --every 9 --threads 1 --device portable >a.csv
        tellus orbit "${brief[@]}" --set "$method" --every 0.7 --threads 3 >b.csv
        [[ $(grep -c '^9,' a.csv) == 304 ]]
        diff <(grep '^9,' a.csv) <(grep '^9,' b.csv)
    done
}

@test "a cluster keeps its energy with no integrator named, on any threads" {
    system '"duration": 1, "bodies": [{ "type": "plummer", "count": 400 }]' >cluster.json
    tellus orbit cluster.json --every 1 --threads 1 --report report.json >a.csv
    jq -e '.system.integrator == "hermite" and .drift.energy < 1e-7' report.json
    tellus orbit cluster.json --every 0.3 --threads 3 | tail -400 | diff - <(tail -400 a.csv)
}

@test "with no duration it runs for the longest period, and a saved preset repeats it" {
    system '"bodies": [{ "mass": 1 }, { "orbit": { "a": 1 } }, { "orbit": { "a": 4 } }]' |
        tellus orbit - --save-preset saved.json --states a.csv
    true_that "near($(tail -1 a.csv | cut -d, -f1), 16 * 3.14159265358979, 1e-9)"
    tellus orbit saved.json | diff - a.csv
}

@test "with no duration a parabola counts as open, however it rounds" {
    for periapsis in 3 3.1 3.2 3.3 3.4 3.5 3.6 3.7; do
        system '"bodies": [{ "mass": 1 }, { "orbit": { "a": 1 } },
            { "orbit": { "periapsis": '$periapsis', "e": 1 } }]' | tellus orbit - --every 1e30 --states a.csv
        true_that "near($(tail -1 a.csv | cut -d, -f1), 2 * 3.14159265358979, 1e-9)"
    done
}

@test "with no duration the orbit of a ship counts too, unless it is shorter or open" {
    for case in '"orbit": { "a": 4 }:16' '"orbit": { "a": 0.5 }:2' '"position": [4, 0, 0], "velocity": [0, 1, 0]:2'; do
        system '"bodies": [{ "mass": 1 }, { "orbit": { "a": 1 } }],
            "ships": [{ '"${case%:*}"', "parts": [{ "mass": 1, "size": [0.01, 0.01, 0.01] }] }]' |
            tellus orbit - --every 100 --states a.csv
        true_that "near($(tail -1 a.csv | cut -d, -f1), ${case##*:} * 3.14159265358979, 1e-9)"
    done
}

@test "a merge is reported, and the one that is gone has no more rows" {
    system '"duration": 2, "bodies": [{ "name": "big", "mass": 3, "radius": 0.2 },
        { "name": "small", "mass": 1, "position": [1, 0, 0] }]' >fall.json
    run -0 --separate-stderr tellus orbit fall.json --every 1 --report report.json
    # shellcheck disable=SC2154 # run sets it
    [[ $stderr == *'a merge of "small" and "big"'* ]]
    [[ $(cut -d, -f2,9 <<<"$output" | xargs) == "name,mass big,3 small,1 big,4 big,4" ]]
    jq -e '.impact_count == 1 and .drift.energy < 1e-9 and (.impacts[0] | .kind == "merge"
        and .name == "small" and .other == "big" and (.speed * .speed - 32 | fabs) < 1e-5)' report.json
    tellus orbit fall.json --set merge=false --set softening=0.1 --every 1 | grep '^2,small'
}

@test "a name stays text" {
    system '"duration": 1, "bodies": [{ "name": "a, \"b\"" }, { "name": "=1+1", "position": [1, 0, 0] }]' |
        tellus orbit - --every 1 >a.csv
    grep -F '1,"a, ""b""",0,0,0' a.csv
    grep -F "1,'=1+1,1,0,0" a.csv
}

@test "a state that is not finite ends the run with the body's name, and leaves no file" {
    echo '{ "kind": "system", "G": 1e90, "integrator": "leapfrog", "step": 1e80, "duration": 1e81,
        "bodies": [{ "mass": 1e90 }, { "name": "dust", "position": [1e-80, 0, 0] }] }' >wild.json
    refused 1 '"dust" has no finite state' tellus orbit wild.json --states a.csv
}

@test "bench times a whole run, and counts its bodies" {
    tellus bench figure-eight --size 64 --repeats 1 --json |
        jq -e '.rows[0] | .kind == "system" and .count == 3 and .unit == "bodies"'
    tellus bench figure-eight --repeats 1 | grep -E '[0-9]  3 bodies through'
}

@test "what a system cannot do is refused" {
    system '"duration": 1, "bodies": [{ "name": "a", "mass": 1 }, { "name": "b", "mass": 1 }]' >twins.json
    refused 2 '"a" and "b" are at one place' tellus orbit twins.json --states a.csv
    refused 2 'a system needs bodies' tellus orbit twins.json --set 'bodies=[]'
    refused 2 'unknown key "layers"' tellus orbit twins.json --set 'layers=[]'
    refused 2 'did you mean "softening"' tellus orbit twins.json --set softning=1
    refused 2 'needs direct gravity' tellus orbit figure-eight --set gravity=tree --set integrator=radau
    refused 2 'another integrator than hermite' tellus orbit station --set integrator=hermite
    refused 2 'set a shorter duration' tellus orbit figure-eight --set duration=1e30 --states a.csv
    refused 2 'rows; give a longer time' tellus orbit figure-eight --every 1e-12
    refused 2 'would replace an input' tellus orbit twins.json --states twins.json
    refused 2 'a system has no heights' tellus gen figure-eight -o a.exr
    refused 2 'a system has no heights' tellus bake figure-eight -o maps
    refused 2 'a system has no ground' tellus erode figure-eight -o a.exr
    refused 2 'a system has no grid' tellus orbit figure-eight --size 64
    refused 2 'a system has no layers' tellus render figure-eight --sheet seeds -o a.png
}
