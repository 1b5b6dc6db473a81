#!/usr/bin/env bats
# tellus merge.
# shellcheck disable=SC2154
load helpers

# shards N: their reports, in r/.
shards() {
    for ((shard = 0; shard < $1; shard++)); do
        tellus gen alpine --size 16 --no-simulation --device cpu --seeds 1-12 -o 'set/{seed}.exr' --shard "$shard/$1" \
            --resume --report 'r/{shard}.json'
    done
}

@test "a merged report has every field, the sums, and the outputs in order" {
    tellus gen alpine --size 16 --no-simulation --seed 5 -o 'set/{seed}.exr'
    shards 3
    tellus merge r/{2,0,1}.json >all.json
    tellus merge r -o r/all.json
    tellus merge r -o r/all.json
    cmp all.json r/all.json
    jq -e --slurpfile parts <(cat r/[012].json) '. as $all | def near(a; b): (a - b | fabs) < 0.002;
        (($parts[0] | keys) - keys == ["shard"]) and .device == "cpu" and .missing_shards == []
        and all("total_ms", "compute_ms", "write_ms"; . as $key | near($all[$key]; [$parts[][$key]] | add))
        and .longest_ms == ([$parts[].total_ms] | max) and .peak_bytes == ([$parts[].peak_bytes] | max)
        and near(.steps[1].ms; [$parts[].steps[1].ms] | add)
        and ([.kernels[].longest_ms] | max) == ([$parts[].kernels[].longest_ms] | max)
        and ([.kernels[].launches] | add) == ([$parts[].kernels[].launches] | add)
        and .outputs == [$parts[].outputs[]] and [.outputs[].path] == [range(1; 13) | "set/\(.).exr"]
        and [.shards[] | [.shard.index, .output_count, .skipped_count]] == [[0, 4, 0], [1, 4, 1], [2, 4, 0]]' all.json

    jq '.device = "cuda" | .steps[].cached = true' r/1.json >gpu.json
    tellus merge r/{0,2}.json gpu.json | jq -e '.device == "mixed" and all(.steps[]; .cached | not)'
}

@test "missing shards are named, and the rest is merged" {
    shards 6
    rm r/{1,3,4}.json
    run -1 --separate-stderr tellus merge r -o all.json --quiet
    [[ $stderr == 'tellus: there is no report of shards 1,3-4' ]]
    jq -e '.missing_shards == [1, 3, 4] and (.outputs | length) == 6' all.json
}

@test "reports that do not belong together are refused" {
    shards 2
    altered() {
        jq "$2" r/1.json >other.json
        refused 2 "$1" tellus merge r/0.json other.json -o all.json
    }
    altered 'r/0.json and other.json are both of shard 0/2' '.shard.index = 0'
    altered 'different releases' '.version = "0.0"'
    altered 'different commands, gen and bake' '.command = "bake"'
    altered 'of 2 and 3 shards' '.shard.count = 3'
    altered "is a shard's" 'del(.shard)'
    altered 'both list set/1.exr' '.outputs[0].path = "set/1.exr"'
    altered 'needs a newer Tellus' '.format = 2'
    altered '"shard" is missing or wrong' '.shard.index = 2'
    altered '"shard" is missing or wrong' '.shard = [1e99]'
    altered '"steps" is missing or wrong' '.steps[0] = 7'
    altered '"total_ms" is missing or wrong' '.total_ms = 1e308'
    altered '"format" is missing or wrong' '[.]'
    head -c 100 r/1.json >other.json
    refused 2 'is cut off' tellus merge other.json
    refused 2 'would replace an input' tellus merge r -o r/1.json
    tellus merge r -o all.json
    refused 2 'merged already' tellus merge all.json r
    refused 2 'has no report' tellus merge set
}
