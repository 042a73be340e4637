//! Libraries that judges offer and this machine may lack. Their absence is no fault of a program.

use anyhow::{Result, bail};
use regex::bytes::regex;

use crate::judge::{Contender, Outcome, Verdict};

/// Each name that a program imports, with the command that installs it.
const LIBRARIES: [(&str, &str); 14] = [
    ("atcoder", "pip install ac-library-python"),
    ("bitarray", "pip install bitarray"),
    ("datastructures-js", "npm install -g datastructures-js; export NODE_PATH=$(npm root -g)"),
    ("gmpy2", "pip install gmpy2"),
    ("lodash", "npm install -g lodash; export NODE_PATH=$(npm root -g)"),
    ("more_itertools", "pip install more-itertools"),
    ("mpmath", "pip install mpmath"),
    ("networkx", "pip install networkx"),
    ("numba", "pip install numba"),
    ("numpy", "pip install numpy"),
    ("pandas", "pip install pandas"),
    ("scipy", "pip install scipy"),
    ("sortedcontainers", "pip install sortedcontainers"),
    ("sympy", "pip install sympy"),
];

/// Fails if a run crashed because it could not import one of them.
pub fn ensure_has_libraries(contender: &Contender, outcome: &Outcome) -> Result<()> {
    let missing = regex!(r"(?:No module named|Cannot find module) '([\w-]+)'")
        .captures(&outcome.stderr)
        .filter(|_| outcome.ruling.verdict == Verdict::RuntimeError)
        .and_then(|found| LIBRARIES.iter().find(|(name, _)| name.as_bytes() == &found[1]));
    let Some((name, install)) = missing else { return Ok(()) };
    let hint = outcome.hint.as_ref().map_or(String::new(), |hint| format!("; {hint}"));
    bail!(
        "{} imports {name}, which it cannot find on this machine, so it got no verdict. If your judge has that library, run `{install}`{hint}",
        contender.program.label
    )
}
