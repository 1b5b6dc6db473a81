#!/usr/bin/env bats
# Bent light, in pictures.
# shellcheck disable=SC2154
load helpers

lens() {
    tellus render lens --size 48 --resolution 65x65 --samples 1 "$@"
}

# depth FILE X Y, in whole kilometres
depth() {
    oiiotool "$1" --ch Z --clamp:max=1e6 --cut "1x1+$2+$3" --printstats |
        awk '/Stats Min/ { printf "%d", $3 / 1000 }'
}

@test "lens shows the world behind its core as a ring, which straight rays miss" {
    lens -o bent.exr
    lens -o straight.exr --set c=1e12
    (($(depth bent.exr 32 32) == 58))
    for place in "23 32" "40 32" "32 23" "32 40"; do
        read -r x y <<<"$place"
        (($(depth bent.exr "$x" "$y") > 75 && $(depth bent.exr "$x" "$y") < 90))
        (($(depth straight.exr "$x" "$y") == 1000))
    done
}

@test "a camera inside rock is told so once, however many frames it takes" {
    run -0 --separate-stderr lens -o 'in_%02d.png' --length 3 \
        --set 'scene.camera.position_m=[14700, -18700, 8600]'
    [[ $(grep -c "inside matter" <<<"$stderr") == 1 && -s in_02.png ]]
}
