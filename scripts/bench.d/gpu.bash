# The rows of compute time on a GPU.
# shellcheck shell=bash

# gpu_figure FILTER NAME [FLAG...]: applies jq's filter to that row of `tellus bench`.
gpu_figure() {
    "$tellus" bench "${@:2}" --device cuda --repeats "$rounds" --quiet --json | jq ".rows[0] | $1"
}

# timed_row NAME SIZE MUST GOAL [NOTE]: a size of - is none.
timed_row() {
    local size=()
    [[ $2 == - ]] || size=(--size "$2")
    row "$1 ${size[1]:-}" "$(gpu_figure .median_ms "$1" "${size[@]}")" ms under "$3" "$4" "${5:-}"
}

# cufft_note SIDE
cufft_note() {
    local nvcc
    nvcc=$(command -v nvcc || echo /usr/local/cuda/bin/nvcc)
    if [[ ! -x $nvcc ]]; then
        echo "no nvcc, and so no cuFFT beside it"
        return
    fi
    [[ -x $scratch/cufft ]] || "$nvcc" -O3 "$here/bench.d/cufft.cu" -lcufft -o "$scratch/cufft"
    "$scratch/cufft" "$1"
}

gpu_rows() {
    local note
    timed_row alpine 1024 150 40
    timed_row alpine 4096 1500 400
    timed_row alpine 16384 30000 7000
    row 'droplets 4096' "$(gpu_figure '.per_second / 1e9' droplets --size 4096)" 'G steps/s' over 4 12
    row 'pipe 4096' "$(gpu_figure '.median_ms / 100' pipe --size 4096)" 'ms a step' under 1 0.45
    timed_row routing 4096 25 8
    timed_row noise 4096 0.8 0.35
    timed_row frame - 10 3
    timed_row tiles - 30 8
    timed_row stance - 1500 300
    timed_row stride - 100 20
    note=$(cufft_note 128)
    timed_row psi 128 3 0.6 "$note"
    note=$(cufft_note 256)
    timed_row psi 256 10 2.5 "$note"
    timed_row bent - 3 1
    timed_row tree 1024 60 15
}
