# Takes medians, and prints a figure against its targets.
# shellcheck shell=bash

missed=0

# Of the numbers on standard input.
median() {
    sort -g | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

# median_of COMMAND...: of what it prints in each round, or nothing if any round fails.
median_of() {
    local round figures=()
    for ((round = 0; round < rounds; round++)); do
        figures[round]=$("$@") || return
    done
    printf '%s\n' "${figures[@]}" | median
}

# wall_ms COMMAND...
wall_ms() {
    local began
    began=$(date +%s%N)
    "$@" >/dev/null || return
    echo $((($(date +%s%N) - began) / 1000000))
}

# quotient A B
quotient() {
    awk -v a="$1" -v b="$2" 'BEGIN { print a / b }'
}

row_heading() {
    printf '%-26s %9s %-10s %6s %6s  %-7s %s\n' row figure unit must goal meets note
}

# row NAME FIGURE UNIT under|over MUST GOAL [NOTE]: a target of - is none. No figure is a miss.
row() {
    local meets
    meets=$(awk -v figure="$2" -v sense="$4" -v must="$5" -v goal="$6" '
        function holds(target) { return sense == "under" ? figure + 0 <= target + 0 : figure + 0 >= target + 0 }
        BEGIN {
            if (figure + 0 <= 0 || (must != "-" && !holds(must))) print "MISSED"
            else if (goal != "-" && holds(goal)) print "goal"
            else print must == "-" ? "-" : "must"
        }')
    [[ $meets != MISSED ]] || missed=$((missed + 1))
    printf '%-26s %9.4g %-10s %6s %6s  %-7s %s\n' "$1" "$2" "$3" "$5" "$6" "$meets" "${7:-}"
}
