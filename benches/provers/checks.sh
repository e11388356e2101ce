# shellcheck shell=bash disable=SC2034 # The scripts use the variables.
# What the scripts that compare stock and patched programs share.
#
# ROUNDS is the number of timed proofs in each run (3), and RUNS the number of alternating runs (2).
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
target=$(realpath -m "${CARGO_TARGET_DIR:-$here/../../target}")
msm=$target/debug/msm

fail() {
    echo "compare: $1" >&2
    exit 1
}

# start_project FOLDER: builds msm, and copies the programs to $project, below the folder $work of their builds.
start_project() {
    work=$(realpath -m "$target/provers/$1")
    project="$work/a project"
    cargo build --locked --manifest-path "$here/../../Cargo.toml" --package msm-cli
    # This brings the stock manifests back. The folder of an earlier patch stays, so that its build can be reused.
    mkdir -p "$project"
    tar -C "$here" --exclude=target -c . | tar -C "$project" -x
}

# check_trace FILE: a case whose label starts with a kind of work must reach the engine, and one with "left" must not.
check_trace() {
    awk '
        function close_case() {
            if (kind ~ /^(sum|transform|multiples|fold)$/ && !(kind in seen)) { print "not taken: " label; bad = 1 }
            if (kind == "left" && count > 0) { print "not left: " label; bad = 1 }
            split("", seen); count = 0
        }
        /^case / { close_case(); label = $0; kind = $2; sub(":", "", kind) }
        /^msm: / { seen[$2]; count++ }
        END { close_case(); exit bad }' "$1"
}

hostile() {
    "stock/$1" >stock.out 2>stock.err || fail "$1 failed: see $work/stock.err"
    MSM_TRACE=1 "patched/$1" >patched.out 2>patched.err || fail "$1 failed: see $work/patched.err"
    diff stock.out patched.out || fail "the patch changes the results of $1"
    check_trace patched.err || fail "the hooks of $1 take other calls than they should"
    echo "$1: $(wc -l <stock.out) hostile cases agree"
}

prove() {
    : >seconds
    for ((run = 0; run < ${RUNS:-2}; run++)); do
        for build in patched stock; do
            RAYON_NUM_THREADS=2 GOMAXPROCS=2 "$build/$1" "$2" "${ROUNDS:-3}" >$build.out 2>$build.err || fail "see $work/$build.err"
            sed -n "s/^seconds/$build/p" $build.out >>seconds
        done
        diff <(grep -v ^seconds stock.out) <(grep -v ^seconds patched.out) || fail "the patch changes the proof of $1"
    done
    sort -k2,2gr seconds | awk -v name="$1:$2" '
        { best[$1] = $2 }
        END { printf "%s: the same output in %s s, not %s s (%.2f×)\n", name, best["patched"], best["stock"], best["stock"] / best["patched"] }'
}
