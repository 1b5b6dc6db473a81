#!/usr/bin/env bats
# Many bodies that pull on each other, from the command line.
# shellcheck disable=SC2154,SC2016
load helpers

# cluster RADIUS [MORE_BODIES]
cluster() {
    echo '{ "kind": "system", "G": 1, "step": 0.02, "duration": 0.1, "softening": 0.05, "gravity": "tree",
      "bodies": [ { "type": "plummer", "count": 1200, "radius": '"$1 }${2:+, $2} ] }"
}

@test "a cluster's states are the same at any thread count, and without vectors" {
    for gravity in direct tree; do
        cluster 0.02 | tellus orbit - --set "gravity=$gravity" --every 0.05 --states a.csv --device cpu --threads 1
        cluster 0.02 | tellus orbit - --set "gravity=$gravity" --every 0.05 --states b.csv --device portable --threads 3
        cmp a.csv b.csv
    done
}

@test "a cluster's merges are reported, and are not drift" {
    cluster 0.02 | tellus orbit - --every 0.1 --states a.csv --report report.json
    jq -e '.impact_count > 0 and .impacts[0].kind == "merge" and (.drift.energy | fabs) < 1e-4' report.json
    (($(grep -c '^0.1,' a.csv) == 1200 - $(jq .impact_count report.json)))
}

@test "a body far from a cluster leaves its paths as they were" {
    cluster 0 | tellus orbit - --every 0.1 --states a.csv
    cluster 0 '{ "name": "far", "mass": 1, "position": [1e30, -2e30, 0] }' |
        tellus orbit - --every 0.1 --states b.csv
    grep -v ',far,' b.csv | paste -d , a.csv - |
        awk -F , 'NR > 1 { miss = $3 - $(3 + NF / 2); if (miss * miss > 1e-8) exit 1 }'
}

@test "bench times the tree on size x size bodies" {
    tellus bench tree --size 20 --repeats 1 --json | jq -e '.rows[0] | .count == 400 and .kind == "system"'
    refused 2 "at most 4096" tellus bench tree --size 4097
}
