//! Drives the release binary, and prints each time as a ratio to a yardstick timed in the same run.
//! `cargo bench -- targets`, `-- scaling`, `-- warm`, `-- starts` or `-- state` runs one part. With
//! `CASEFORGE_BASELINE` set to the path of another binary, the two take turns and are compared.

mod starts;
mod timing;
mod warm;

use timing::Bench;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const LOOP: (&str, &str) =
    ("loop", "for input in tests/*.in; do ./trivial < $input > /dev/null; done");
const WC: (&str, &str) = ("wc", "LC_ALL=C wc -w big.in");
const SOLVED_COPIES: usize = 1000;

fn main() {
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let baseline = std::env::var_os("CASEFORGE_BASELINE");
    let bench = Bench::new(baseline.as_ref().map(AsRef::as_ref));
    bench.time(&format!("gcc -O2 -static -o trivial '{ROOT}/testdata/programs/trivial.c'"));
    let parts = [
        ("targets", targets as fn(&Bench)),
        ("scaling", scaling),
        ("warm", warm::table),
        ("starts", starts::table),
    ];
    // An older binary may know neither output formats nor bags.
    let newer = baseline.is_none().then_some(("state", outputs_and_bags as fn(&Bench)));
    for (name, part) in parts.into_iter().chain(newer) {
        if only.as_deref().is_none_or(|only| only == name) {
            part(&bench);
            bench.print_comparison();
        }
    }
}

/// Prints one row, and gives the time that the line took.
fn row(
    bench: &Bench,
    work: &str,
    line: &str,
    (unit, yardstick): (&str, &str),
    target: &str,
    peer: Option<(&str, &str)>,
) -> f64 {
    let [ours, base] = bench.medians([line, yardstick]);
    let peer = peer.filter(|(tool, _)| bench.has(tool)).map_or(String::new(), |(tool, line)| {
        let [theirs, base] = bench.medians([line, yardstick]);
        format!("{tool}: {:.1} × {unit}, {:.0} MB", theirs / base, bench.peak_mb(line))
    });
    println!(
        "| {work} | {:.0} ms | {:.2} × {unit} | {target} | {:.0} MB | {peer} |",
        ours * 1e3,
        ours / base,
        bench.peak_mb(line)
    );
    ours
}

fn targets(bench: &Bench) {
    bench
        .time(&format!("cp '{ROOT}'/testdata/formats/array.format '{ROOT}'/benches/speed/*.cpp ."));
    bench.time("g++ -O2 -static -o set_bfs set_bfs.cpp && caseforge check quick.cpp");
    bench.time("caseforge generate --out tests --kind random --count 1000 && rm tests/manifest && for answer in tests/*.out; do echo 1 > $answer; done");
    bench.time("caseforge generate --format array.format --set N=5e6 > big.in && mkdir same && cp tests/0001-*.in same/1.in && cp big.in same/1.out");
    bench.write(
        "array.ctd",
        "INT(1, 5000000, n) NEWLINE\nREP(n, SPACE) INT(-1000000000, 1000000000) END NEWLINE\nEOF\n",
    );

    println!("| Work | Time | Ratio | Target | Memory | Peer |\n|---|---|---|---|---|---|");
    let check = |jobs: u32| format!("caseforge check ./trivial --tests tests --jobs {jobs}");
    row(
        bench,
        "`check`, 1,000 tests, `--jobs 1`",
        &check(1),
        LOOP,
        "≤ 1.15",
        Some(("oj", "oj test -c ./trivial -d tests")),
    );
    row(bench, "The same with `--jobs 2`", &check(2), ("`--jobs 1`", &check(1)), "≤ 0.625", None);
    row(
        bench,
        "`generate` 1,000 random tests with answers",
        "caseforge generate --out out --kind random --count 1000",
        LOOP,
        "≤ 0.2",
        None,
    );
    row(
        bench,
        "`validate` 50 MB",
        "caseforge validate --format array.format big.in",
        WC,
        "≤ 0.55, 32 MB",
        Some(("pyctd", "pyctd array.ctd big.in")),
    );
    bench.time("caseforge validate --format array.format --print-cpp > validator.cpp && g++ -O2 -o validator validator.cpp");
    row(bench, "The exported C++ validator, 50 MB", "./validator < big.in", WC, "≤ 1.5", None);
    bench.write(
        "edited.cpp",
        "#include <bits/stdc++.h>\nint main() { std::cout << 1 << std::endl; }\n",
    );
    bench.time("mkdir one && cp tests/0001-* one && caseforge check edited.cpp --tests one");
    let rebuild = "echo // >> edited.cpp && caseforge check edited.cpp --tests one";
    row(
        bench,
        "A rebuild with `bits/stdc++.h`",
        rebuild,
        ("g++", "g++ -O2 -o edited edited.cpp"),
        "≤ 0.33",
        None,
    );
    row(
        bench,
        "`generate` 50 MB",
        "caseforge generate --format array.format --set N=5e6 --out out --kind random --count 1",
        WC,
        "≤ 1.0",
        None,
    );
    row(
        bench,
        "`check` a 50 MB output",
        "caseforge check --run 'cat big.in' --tests same",
        WC,
        "≤ 0.3",
        None,
    );
    row(
        bench,
        "`stress`, 1,000 cases, one core",
        "caseforge stress quick.cpp --seed 1 --cases 1000 --jobs 1",
        LOOP,
        "≤ 0.7",
        None,
    );

    bench.time("caseforge generate --out edge --kind edge");
    println!(
        "\n| Input | States | C++ BFS over a set | `--method bfs` | `--method enumerate` | Speed-up (target 1,000) |\n|---|---|---|---|---|---|"
    );
    for name in ["answer-28", "unsolvable-full-search"] {
        bench.time(&format!("cp edge/*-{name}.in h.in && ./set_bfs < h.in 2> states"));
        let solve = |method: &str, copies: usize| {
            format!("caseforge solve --jobs 1 --method {method}{}", " h.in".repeat(copies))
        };
        let [set, bfs, enumerate] = bench.medians([
            "./set_bfs < h.in",
            &solve("bfs", 20),
            &solve("enumerate", SOLVED_COPIES),
        ]);
        let (states, each) = (
            std::fs::read_to_string(bench.path("states")).unwrap_or_default(),
            enumerate / SOLVED_COPIES as f64,
        );
        println!(
            "| {name} | {} | {:.0} ms | {:.1} ms | {:.0} µs | {:.0} |",
            states.trim(),
            set * 1e3,
            bfs * 1e3 / 20.0,
            each * 1e6,
            set / each
        );
    }
}

fn outputs_and_bags(bench: &Bench) {
    bench.time(&format!(
        "cp '{ROOT}'/testdata/outputs/knapsack.output.format '{ROOT}'/benches/speed/knapsack.cpp ."
    ));
    bench.time("cp knapsack.cpp forwards.cpp && (echo '#define BACKWARDS'; cat knapsack.cpp) > backwards.cpp");
    let small = "N W : N in 1..20, W in 1..100\nrepeat N\n  w v : w in 1..W, v in 1..1e9\n";
    bench.write("knapsack.format", small);
    bench.write("plain.format", small);
    // The outputs must differ from the answers, or the output format would not be asked.
    let stress = |program: &str, format: &str| {
        format!(
            "caseforge stress {program}.cpp --reference forwards.cpp --format {format}.format --seed 1 --cases 1000 --jobs 1"
        )
    };
    println!("\n| Work | Time | Ratio | Target | Memory | Peer |\n|---|---|---|---|---|---|");
    row(
        bench,
        "`stress`, 1,000 small cases, with an output format",
        &stress("backwards", "knapsack"),
        ("no checker", &stress("forwards", "plain")),
        "≤ 1.2",
        None,
    );
    for name in ["multiset", "roads"] {
        let line = format!(
            "caseforge generate --format '{ROOT}/testdata/formats/{name}.format' --out out --jobs 1"
        );
        println!(
            "| The suite of `{name}.format`, on one core | {:.1} s | | ≤ 20 s | | |",
            bench.time(&line)
        );
    }
}

/// Each format has its usual maximum where `SIZE` stands.
const FORMATS: [(&str, usize, &str); 6] = [
    (
        "Tree",
        200_000,
        "N : SIZE..SIZE\nrepeat N-1\n  u v w : u v in 1..N, w in 1..1e9\nwhere tree(u, v)",
    ),
    (
        "Simple connected graph",
        200_000,
        "N M : N in SIZE/2..SIZE/2, M in SIZE..SIZE\nrepeat M\n  u v : 1..N\nwhere simple(u, v), connected(u, v)",
    ),
    ("Permutation", 200_000, "p[SIZE] : 1..SIZE, distinct(p)"),
    ("`distinct` pairs", 200_000, "repeat SIZE\n  x y : -1e9..1e9\nwhere distinct(x, y)"),
    (
        "Distinct patterns",
        100_000,
        "repeat SIZE\n  name : /[A-Z][a-z]*/, 6 <= len(name) <= 20\nwhere distinct(name)",
    ),
    (
        "Multi-test",
        200_000,
        "T : SIZE/20..SIZE/20\nrepeat T\n  N : 1..SIZE\n  p[N] : 1..N, distinct(p)\nwhere sum(N) == SIZE",
    ),
];

fn scaling(bench: &Bench) {
    println!(
        "\n| Work | Size | Time and memory | At ten times the size | Growth in time |\n|---|---|---|---|---|"
    );
    let compare = |work: String, size: usize, lines: [String; 2]| {
        let [usual, tenfold] = bench.medians([&lines[0], &lines[1]]);
        let cell =
            |time: f64, line: &str| format!("{:.0} ms, {:.0} MB", time * 1e3, bench.peak_mb(line));
        println!(
            "| {work} | {size} | {} | {} | {:.1} × |",
            cell(usual, &lines[0]),
            cell(tenfold, &lines[1]),
            tenfold / usual
        );
    };
    for (name, size, format) in FORMATS {
        let sizes = [size, 10 * size];
        for size in sizes {
            bench.write(&format!("{size}.format"), &format.replace("SIZE", &size.to_string()));
        }
        compare(
            format!("{name}: `generate`"),
            size,
            sizes.map(|size| format!("caseforge generate --format {size}.format > {size}.in")),
        );
        compare(
            format!("{name}: `validate`"),
            size,
            sizes.map(|size| format!("caseforge validate --format {size}.format {size}.in")),
        );
    }
    // These take too long for five rounds.
    let counts = [10_000, 100_000];
    for (work, line) in [
        ("generate", "generate --kind random --count N --out out"),
        ("validate", "validate tN"),
        ("check", "check ./trivial --tests tN || [ $? = 1 ]"),
    ] {
        let [(usual, usual_mb), (tenfold, tenfold_mb)] = counts.map(|count| {
            let line = format!("caseforge {}", line.replace('N', &count.to_string()));
            let measured = (bench.medians_of(1, [&line])[0], bench.peak_mb(&line));
            let _ = std::fs::rename(bench.path("out"), bench.path(&format!("t{count}")));
            measured
        });
        println!(
            "| Folder of tests: `{work}` | {} | {usual:.1} s, {usual_mb:.0} MB | {tenfold:.1} s, {tenfold_mb:.0} MB | {:.1} × |",
            counts[0],
            tenfold / usual
        );
    }
}
