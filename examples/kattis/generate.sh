#!/bin/sh
# Regenerates the test inputs and answers of the example Kattis problem. `inarow` must be on the
# PATH.
set -eu
cd "$(dirname "$0")/inarow/data"

write() {
    name=$1
    shift
    inarow gen "$@" > "$name.in"
    inarow "$name.in" > "$name.ans"
}

write sample/1 --seed 1 --cases 4 --size 3 -m 3 --kind x-wins,draw,in-progress,both-win
write secret/1-small --seed 2 --cases 300 --size 1..7
write secret/2-lines --seed 3 --cases 100 --size 5..12 --kind x-wins,o-wins,run-too-long,no-common-move
write secret/3-words --seed 4 --cases 6 --size 63..65
