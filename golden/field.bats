#!/usr/bin/env bats
# A volume's `field`, as the commands take it.
load helpers

# ball COMMAND ...: on a ball that is dug into after a quarter of a second.
ball() {
    cat >ball.json <<'JSON'
{ "kind": "volume", "size": 24, "extent_m": 48, "G": 1, "c": 100,
  "layers": [ { "type": "sphere", "radius_m": 16, "density_kg_m3": 1 } ],
  "edits": [ { "time_s": 0.25, "type": "sphere", "op": "dig", "center_m": [-10, 0, 0], "radius_m": 5 } ] }
JSON
    tellus "$1" ball.json "${@:2}"
}

# psi_at X ...: on the x axis.
psi_at() {
    echo "$1,0,0" >place.csv
    ball bake --probe place.csv "${@:2}" | tail -n 1 | cut -d, -f4
}

@test "the report has the residuals of the first solve and of each edit" {
    ball bake --maps psi --time 1 --set field.residual=1e-4 -o maps --report report.json
    jq -e '.field.solves | length == 2 and .[1].time_s >= 0.25 and
        all(.cycles == (.residuals | length) and .residuals[-1] <= 1e-4)' report.json
}

@test "a residual beyond floats ends with one notice" {
    run -0 ball bake --maps psi --time 1 --set field.residual=1e-12 -o maps
    [[ $(grep -c 'field.residual: .* floats come no nearer' <<<"$output") == 1 ]]
}

@test "Jacobi from nothing reports its sweeps" {
    ball bake --maps psi --set field.solver=jacobi --set field.first_sweeps=20 -o maps --report report.json
    jq -e '.field.solves[0] | .sweeps == [0, 1, 2, 4, 8, 16, 20] and .residuals[-1] > 0.1' report.json
}

@test "a dig is felt at once by multigrid, and by the wave when light has come" {
    local before after
    before=$(psi_at 20)
    after=$(psi_at 20 --time 0.3)
    true_that "$after < 0.99 * $before"
    true_that "near($(psi_at 20 --time 0.3 --set field.solver=wave) / $before, 1, 0.001)"
    true_that "near($(psi_at 20 --time 1 --set field.solver=wave) / $after, 1, 0.002)"
}

@test "the nonlinear field is negative far away" {
    true_that "$(psi_at 1000 --set field.a0_m_s2=10) < 0"
}

@test "a wave at the true speed of light is refused" {
    ball bake --maps psi -o maps
    refused 2 'set c to' tellus bake ball.json --time 1 --set field.solver=wave --set c=3e8 -o wave
}
