//! What a fatal signal usually means in a contestant's program.

/// "SIGSEGV (…)".
pub fn describe_signal(signal: i32) -> String {
    let cause = match signal {
        libc::SIGSEGV => {
            "a bad memory access, such as an index out of bounds, a null pointer or too deep a recursion"
        }
        libc::SIGABRT => {
            "an abort, from a failed assertion, an uncaught exception or a corrupted heap"
        }
        libc::SIGFPE => "an arithmetic error, usually an integer division or remainder by zero",
        libc::SIGBUS => "a bad memory access",
        libc::SIGILL | libc::SIGTRAP => {
            "an illegal instruction, often from a function that ends without returning a value"
        }
        libc::SIGXFSZ => "a file grew too large",
        libc::SIGPIPE => "a write to a closed pipe",
        _ => "sent by the program itself or from outside",
    };
    match signal_hook::low_level::signal_name(signal) {
        Some(name) => format!("{name} ({cause})"),
        None => format!("signal {signal} ({cause})"),
    }
}
