#!/usr/bin/env bats
# Ships and ropes, from the command line.
load helpers

# value FILE TIME NAME EXPRESSION: of that row, in awk, where $3 is x.
value() {
    awk -F, -v time="$2" -v name="$3" "\$1 == time && \$2 == name { printf \"%.17g\", $4 }" "$1"
}

RADIUS="sqrt(\$3^2 + \$4^2 + \$5^2)"
SPIN="sqrt(\$15^2 + \$16^2 + \$17^2)"

@test "the station keeps turning, tides hold its pod, and its shuttle leaves" {
    tellus orbit station --every 2830 --states a.csv --report report.json
    true_that "near($(value a.csv 5660 station/hub "$SPIN") / $(value a.csv 0 station/hub "$SPIN"), 1, 1e-9)"
    for time in 2830 5660; do
        true_that "near($(value a.csv $time station "$RADIUS") - $(value a.csv $time pod "$RADIUS"), 54, 0.5)"
    done
    true_that "$(value a.csv 2830 shuttle "$RADIUS") - $(value a.csv 2830 station "$RADIUS") > 5000"
    jq -e '.impacts == []' report.json
}

@test "a ship's last state does not depend on how often it was asked for" {
    tellus orbit station --set duration=60 --every 0.37 --states often.csv
    tellus orbit station --set duration=60 --every 60 --states once.csv
    diff <(grep '^60,' often.csv) <(grep '^60,' once.csv)
}

@test "a model lands on a planet's own ground, and the report says so" {
    printf 'v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 1 1 1\nf 4 3 2 1\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n' >tent.obj
    cat >lander.json <<'JSON'
{ "kind": "system", "duration": 86400,
  "bodies": [ { "name": "Moon", "planet": "luna", "spin_period": 2360591 } ],
  "ships": [ { "name": "lander", "on": "Moon", "site_deg": [10, 20], "height": 5,
               "parts": [ { "name": "tent", "mass": 500, "model": "tent.obj", "scale": 2, "friction": 1.2 } ] } ] }
JSON
    tellus orbit lander.json --every 43200 --states a.csv --report report.json --save-preset saved.json
    jq -e '.impacts[0] | .kind == "landing" and .name == "lander/tent" and .other == "Moon"
        and (.speed - 4 | fabs) < 0.1' report.json
    true_that "near($(value a.csv 43200 lander "$RADIUS"), $(value a.csv 86400 lander "$RADIUS"), 1e-6)"
    true_that "near($(value a.csv 86400 lander "$SPIN") * 2360591, 6.2831853, 1e-6)"
    echo 'f 1 2 3' >>tent.obj
    run -0 tellus orbit saved.json --set duration=1 --states b.csv
    [[ $output == *"tent.obj has changed"* ]]
}

@test "no output replaces a model's materials or its texture" {
    tellus gen --size 16 alpine -o skin.png
    printf 'newmtl skin\nmap_Kd skin.png\n' >skin.mtl
    printf 'mtllib skin.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n' >tent.obj
    echo '{ "kind": "system", "duration": 1, "ships": [ { "parts": [ { "mass": 1, "model": "tent.obj" } ] } ] }' >a.json
    refused 2 "skin.png: would replace an input" tellus render a.json --resolution 16x16 -o skin.png
    refused 2 "skin.png: would replace an input" tellus orbit a.json --plot skin.png
    refused 2 "skin.mtl: would replace an input" tellus orbit a.json --states skin.mtl
    refused 2 "would replace an input" tellus orbit a.json --states a.csv --report skin.mtl
}

@test "a link that breaks is reported with its load" {
    cat >bolas.json <<'JSON'
{ "kind": "system", "duration": 5, "ships": [ { "name": "bolas", "spin_deg": [0, 0, 57.29578],
    "parts": [ { "name": "a", "mass": 3 }, { "name": "b", "mass": 3, "position": [4, 0, 0] } ],
    "links": [ { "from": "a", "to": "b", "breaking_load": 5 } ] } ] }
JSON
    tellus orbit bolas.json --states a.csv --report report.json
    jq -e '.impacts | length == 1 and .[0].kind == "break" and (.[0].load - 6 | fabs) < 0.05' report.json
}

@test "bad ships are refused" {
    echo '{ "kind": "system", "duration": 1, "bodies": [ { "name": "rock", "mass": 1e9, "radius": 50 } ],
        "ships": [ { "position": [9, 0, 0], "parts": [ { "mass": 1 } ] } ] }' >inside.json
    refused 2 '"ship-1/part-1" starts inside "rock"' tellus orbit inside.json --states a.csv
    sed 's/"mass": 1 }/"mass": 1, "shap": "cone" }/' inside.json >misspelt.json
    refused 2 'misspelt.json:2: ships[0].parts[0]: unknown key "shap"' tellus orbit misspelt.json --states a.csv
    refused 2 "steps away" tellus orbit station --set duration=1e9 --states a.csv
}
