//! What the user is told when a build fails.

use crate::process::{
    Cause, Crash, Ending, Excess, MachineFault, READABLE_VARIABLE, shows_refusal,
};
use crate::program::source::file::Source;

pub(super) const COMPILER_MEMORY_MB: u64 = 2048;

/// The compiler's message.
#[derive(Debug, Clone)]
pub struct CompileError(pub String);

impl CompileError {
    pub(super) fn forbidden(source: &Source, file: &str) -> Self {
        Self(format!("{} may not include {file}\n{}", source.label, confinement_hint()))
    }

    pub(super) fn stopped(excess: Excess, seconds: f64, message: &str) -> Self {
        let what = match excess {
            Excess::Output => "printed too much".to_owned(),
            Excess::Memory => format!("used more than {COMPILER_MEMORY_MB} MB"),
            Excess::Processes => "started too many processes".to_owned(),
            Excess::Cpu | Excess::Wall => format!("did not finish within {seconds} s"),
        };
        Self(format!("the compiler {what} and was stopped\n{message}"))
    }

    /// Picks among the messages of a language's commands. The one that suits the source best has
    /// the fewest errors, unless this compiler is too old to know the command's flags.
    pub(super) fn clearest(messages: Vec<String>) -> Option<Self> {
        let faults = |message: &String| {
            let is_too_old = ["unrecognized command", "invalid value '", "`--edition`"]
                .iter()
                .any(|complaint| message.contains(complaint));
            (is_too_old, message.matches("error").count())
        };
        messages.into_iter().min_by_key(faults).map(explained).map(Self)
    }
}

/// For a compiler that failed with this message.
pub(super) fn ensure_machine_is_not_at_fault(
    source: &Source,
    ending: Ending,
    message: &str,
) -> Result<(), MachineFault> {
    // GCC reports it itself when one of the programs that it runs is killed.
    let was_killed = matches!(ending, Ending::Crashed(Crash { cause: Cause::Killed, .. }))
        || ["Killed", "Terminated"]
            .iter()
            .any(|how| message.contains(&format!("fatal error: {how} signal terminated program")));
    let label = &source.label;
    let cause = if was_killed {
        format!("the compiler of {label} was killed from outside")
    } else if message.contains("'bits/stdc++.h' file not found") {
        format!(
            "{label} includes bits/stdc++.h, which only GCC has, and the compiler here is Clang; install GCC, on a Mac with `brew install gcc`"
        )
    } else if regex::regex!(
        r"expected identifier before .this.\n.*\(\s*this\s+\w|caseforge::Recursive<.*brace-enclosed"
    )
    .is_match(message)
    {
        format!(
            "{label} has a parameter that is declared with `this`, as C++23 allows, and the compiler here is too old for that; install GCC 14 or later"
        )
    } else {
        return Ok(());
    };
    Err(MachineFault { cause })
}

/// A compiler's message, with a hint if confinement may be its cause.
pub(super) fn explained(message: String) -> String {
    match shows_refusal(message.as_bytes()) {
        true => format!("{}\n{message}", confinement_hint()),
        false => message,
    }
}

fn confinement_hint() -> String {
    format!(
        "a build is confined: it may write only in its own folder, and include code and the data near it, but no tests; to let it read more, list the paths in {READABLE_VARIABLE}"
    )
}
