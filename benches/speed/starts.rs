//! What a search spends on starting and compiling programs.

use std::fs;

use crate::timing::Bench;
use crate::warm::{FORMAT, JAVA, REFERENCE};

const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";
const CHECKER: &str = "import sys\nsys.exit(int(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split()))\n";
const SIEVE: &str = "import time\nsieve = [0] * 10**6\nwhile time.process_time() < 3:\n    sieve[::2] = [1] * 500000\n";
const CPP: &str = "#include <bits/stdc++.h>\nint main() { long sum = 0, n, a; std::cin >> n; while (std::cin >> a) sum += a; std::cout << sum << std::endl; }\n";

pub fn table(bench: &Bench) {
    for (file, text) in [("sum.format", FORMAT), ("sum.c", REFERENCE), ("plain.py", SUM)] {
        bench.write(file, text);
    }
    bench.write("checker.py", CHECKER);
    // A program is never its own reference, so that would time a search with none.
    bench.write("other.c", &format!("{REFERENCE}\n// Another solution.\n"));
    bench.write("sieve.py", &format!("{SIEVE}{SUM}"));
    println!("\n| Work | Result | Target |\n|---|---|---|");
    let stress = |rest: &str| format!("caseforge stress --format sum.format --seed 1 {rest}");

    let cases = "sum.c --cases 500 --time 600 --jobs 1";
    let [checker, reference] = bench.medians([
        &stress(&format!("{cases} --reference other.c --checker checker.py")),
        &stress(&format!("{cases} --reference plain.py")),
    ]);
    println!("| A Python checker | {:.2} × a Python reference | ≤ 1.3 |", checker / reference);

    bench.time(&stress("sum.c --reference sieve.py --json > found.json"));
    let report = fs::read(bench.path("found.json")).expect("a report");
    let report: serde_json::Value = serde_json::from_slice(&report).expect("JSON");
    println!("| A reference with a 3 s sieve | {} cases in 10 s | ≥ 300 |", report["cases"]);

    for (language, file, source, compiler) in [
        ("C++", "wrong.cpp", CPP.replace("sum += a", "sum += a % 900"), "g++ -O2 -o wrong"),
        (
            "Java",
            "Main.java",
            JAVA.replace("sum += in.nextInt()", "sum += in.nextInt() % 900"),
            "javac",
        ),
    ] {
        bench.write(file, &source);
        bench.write("edited.c", REFERENCE);
        // An edit makes each program be built again.
        let search = format!(
            "echo // | tee -a {file} edited.c; {}; [ $? = 1 ]",
            stress(&format!("{file} --reference edited.c"))
        );
        bench.time(&search);
        let [ours, alone] = bench.medians([&search, &format!("{compiler} {file}")]);
        println!(
            "| To a shrunk counterexample in {language} | {ours:.2} s, {:.2} × the compiler | ≤ 1.3 |",
            ours / alone
        );
    }
}
