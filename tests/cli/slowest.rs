//! `slowest`, and the worst cases in suites. A run is stopped at its limit, so none of these is timed.

use crate::support::*;

#[test]
fn too_much_output_ends_the_search() {
    let desk = Desk::new();
    desk.write("input.format", "n : 1..1000\n").script("talks", "read n; yes | head -c 300000000");
    let found = desk.run("slowest ./talks --time 20 --seed 1 --json").exits(1).json();
    assert_eq!((found["verdict"].as_str(), found["cases"].as_u64()), (Some("OLE"), Some(1)));
}

#[test]
fn a_search_that_came_to_no_worst_case_clears_nobody() {
    let desk = Desk::new();
    desk.write("input.format", "n : 1..1000\n").script("waits", "read n; sleep 2; echo $n");
    desk.run("slowest ./waits --time 1 --time-limit 9").exits(2).says("before any worst case");
}

#[test]
fn each_kind_of_shape_has_its_worst_case_found_and_saved() {
    if lacks(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    for (name, like) in [
        ("unordered-map", "unordered_map"),
        ("stale-dijkstra", "improves one hub"),
        ("naive-matching", "aaaaaaaaaaab"),
        ("own-hash-table", "multiples of 40009"),
    ] {
        let format = format!("--format @/slow/{name}/input.format");
        let line = format!(
            "slowest @/slow/{name}/slow.cpp {format} --time-limit 0.5 --time 300 --seed 1 --save {name} --json"
        );
        let found = desk.run(&line).exits(1).json();
        assert!(
            found["verdict"] == "TLE" && found["description"].as_str().unwrap().contains(like),
            "{found}"
        );
        desk.run(&format!("validate {format} {}", found["saved"].as_str().unwrap())).exits(0);
    }
}

#[test]
fn a_quick_program_gets_a_margin_and_no_proof_and_a_hungry_one_its_verdict() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.run("slowest @/slow/subtractive-euclid/fast.cpp --format @/slow/subtractive-euclid/input.format --time 3")
        .exits(0)
        .says("No limit was broken.")
        .says("no proof");
    desk.write("input.format", "N : 1..300\n")
        .write("hungry.py", "print(len(b'x' * (int(input()) << 20)))\n");
    let found = desk.run("slowest hungry.py --memory-limit 200 --time 300 --json").exits(1).json();
    assert_eq!(found["verdict"], "MLE");
}

#[test]
fn an_exponential_search_falls_to_a_structure_that_is_learned_from_its_steps() {
    if lacks(&["python3"]) {
        return;
    }
    // It is slow only where many jumps lead to one dead end, which no listed pattern has.
    let jumps = "n, a = int(input()), list(map(int, input().split()))\n\
                 def reaches(i):\n    \
                 return i + a[i] >= n - 1 or any(reaches(i + j) for j in range(a[i], 0, -1))\n\
                 print(reaches(0))\n";
    let desk = Desk::new();
    desk.write("input.format", "N : 1..100\na[N] : 0..1e5\n").write("jumps.py", jumps);
    let ran = desk.run("slowest jumps.py --time-limit 0.5 --time 60 --seed 1 --json");
    assert_eq!(ran.exits(1).json()["verdict"], "TLE");
}

#[test]
fn only_points_get_the_worst_cases_of_geometry() {
    for (row, has_points) in [
        ("x y : -1e9..1e9", true),
        ("p q : -1e9..1e9", true),
        ("x y r : 1..1e9", true),
        ("a b c : 1..1e9", false),
        ("l r : 1 <= l <= r <= 1e9", false),
    ] {
        let desk = Desk::new();
        desk.write("input.format", format!("N : 1..200\nrepeat N\n  {row}\n"));
        desk.run("generate --kind edge --out t").exits(0);
        let has_case = desk.inputs("t").contains_key("largest-defeats-gift-wrapping");
        assert_eq!(has_case, has_points, "{row}");
    }
}

const SUBSTRINGS: &str = "S : [a-z]{1,1e4}\nT : [a-z]{len(S)}\n";

fn comparing_by_hash(reduced: &str) -> String {
    format!(
        "def digest(text):\n    h = 0\n    for c in text:\n        h = (h * 131 + ord(c)) {reduced}\n    return h\nprint(digest(input()) == digest(input()))\n"
    )
}

#[test]
fn string_hashes_fall_to_the_suite_and_to_their_own_constants() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("input.format", SUBSTRINGS).write("right.py", "print(input() == input())\n");
    desk.write("wrapping.py", comparing_by_hash("& (2**64 - 1)"))
        .write("prime.py", comparing_by_hash("% 998244353"));
    desk.run("generate --reference right.py --kind edge --out tests").exits(0);
    desk.run("check wrapping.py --tests tests").exits(1).says("defeats-hashing-modulo-2-64");
    desk.run(
        "stress prime.py --reference right.py --seed 1 --time 300 --cases 2000 --shrink-time 0",
    )
    .exits(1)
    .says("defeats-hashing-base-131-modulo-998244353");
}

#[test]
fn a_reference_that_a_worst_case_defeats_loses_only_that_test() {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..1e6\n").script("reference", "read n; [ $n != 997920 ]");
    let made = desk
        .run("generate --reference ./reference --kind edge --out tests")
        .exits(0)
        .says("could hack it");
    assert!(
        made.stderr.contains("defeats-divisor-loops")
            && desk.inputs("tests").contains_key("largest-defeats-trial-division")
    );
}

#[test]
fn harden_times_out_a_slow_survivor_and_the_audit_then_suggests_a_limit() {
    if lacks(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    let read = |name: &str| std::fs::read(testdata(&format!("slow/next-greater/{name}"))).unwrap();
    desk.write("input.format", read("input.format"))
        .write("solutions/accepted/fast.cpp", read("fast.cpp"));
    desk.write("solutions/time_limit_exceeded/slow.cpp", read("slow.cpp"));
    desk.write("problem.toml", "time-limit = 0.5\nreference = \"solutions/accepted/fast.cpp\"\n");
    desk.write("tests/1.in", "1\n1\n").write("tests/1.out", "1\n");
    let audit = desk.run("audit --harden --time 100 --json").exits(0).json();
    assert!(
        audit["solutions"][1]["verdict"] == "TLE" && audit["suggested_time_limit_ms"] == 500,
        "{audit}"
    );
}
