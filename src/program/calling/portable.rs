//! Both sites build C++ with Clang, and LeetCode as C++23. This rewrites the two habits of their
//! solutions that GCC refuses, in the build's copy, and keeps every line's number.

use std::ops::Range;

use regex::regex;

use super::signature::{self, closing};
use crate::program::source::syntax::Syntax;

/// Some text, and what it takes the place of.
type Edit = (Range<usize>, String);

struct Lambda {
    start: usize,
    parameters: Range<usize>,
    /// Where it declares its first parameter with `this`, to call itself by.
    this: Option<Range<usize>>,
    captures_by_reference: bool,
    body: Range<usize>,
}

/// `None` if it needs no change.
pub fn rewritten(text: &str) -> Option<String> {
    let code = Syntax::C.blanked(text);
    let lambdas = lambdas(&code);
    let mut edits = Vec::new();
    for Lambda { start, this, body, .. } in &lambdas {
        if let Some(this) = this {
            edits.push((*start..*start, "CASEFORGE_RECURSIVE(".to_owned()));
            edits.push((this.clone(), "CASEFORGE_THIS".to_owned()));
            edits.push((body.end..body.end, ")".to_owned()));
        }
    }
    for function in signature::all(Syntax::C, &code) {
        edits.extend(captured_arrays(&code, function.body, &lambdas));
    }
    edits.sort_by_key(|it| it.0.start);
    let mut text = text.to_owned();
    edits.iter().rev().for_each(|(old, new)| text.replace_range(old.clone(), new));
    (!edits.is_empty()).then_some(text)
}

fn lambdas(code: &str) -> Vec<Lambda> {
    let head = regex!(r"[=(,{]\s*(\[[^\[\]]*\])\s*(\()\s*(?:(this)\s+(?:const\s+)?auto\b)?");
    let lambda = |found: regex::Captures| {
        let (captures, open) = (found.get(1)?, found.get(2)?.start());
        let after = closing(code, open);
        let brace = after + regex!(r"^[^;{}()]*\{").find(&code[after..])?.end() - 1;
        Some(Lambda {
            start: captures.start(),
            parameters: open..after,
            this: found.get(3).map(|it| it.range()),
            captures_by_reference: regex!(r"^\[\s*&\s*[,\]]").is_match(captures.as_str()),
            body: brace..closing(code, brace),
        })
    };
    head.captures_iter(code).filter_map(lambda).collect()
}

/// GCC's lambdas cannot capture `int f[n][m]`, nor can those that are passed on capture `T g[n]`.
/// Such a lambda gets the array's address and sizes, and declares the name again for itself.
fn captured_arrays(code: &str, function: Range<usize>, lambdas: &[Lambda]) -> Vec<Edit> {
    let words = |text: &str| {
        Vec::from_iter(regex!(r"\w+").find_iter(text).map(|it| it.as_str().to_owned()))
    };
    let constant = regex!(
        r"(?:#\s*define\s+(\w+)|\b(?:const|constexpr)\b[^;=()]*\b(\w+)\s*=\s*[0-9][^;a-df-z]*[;,])"
    );
    let constants = Vec::from_iter(constant.captures_iter(code).map(|it| it.extract::<1>().1[0]));
    let varies = |sizes: &str| {
        words(sizes)
            .iter()
            .any(|it| it.starts_with(char::is_lowercase) && !constants.contains(&&**it))
    };
    let declaration = regex!(
        r"(?m)(?:^|[;{])\s*([\w:]+(?:<[^;=(){}]*>)?(?: long| int)?)\s+(\w+(?:\[[^;\[\]]+\])+(?:,\s*\w+(?:\[[^;\[\]]+\])+)*);"
    );
    let mut edits = Vec::new();
    let mut at = function.start;
    while let Some(found) = declaration.captures_at(&code[..function.end], at) {
        let end = found.get_match().end();
        at = end - 1;
        if ["return", "delete", "throw", "else"].contains(&&found[1]) {
            continue;
        }
        let scope = end..end + closing(&format!("{{{}", &code[end..function.end]), 0) - 1;
        for array in regex!(r"(\w+)\[[^\]]+\]((?:\[[^\]]+\])*)").captures_iter(&found[2]) {
            let (name, rank) = (&array[1], array[0].matches('[').count());
            let has = |part: &Range<usize>| words(&code[part.clone()]).iter().any(|it| it == name);
            let users = Vec::from_iter(lambdas.iter().filter(|it| {
                scope.contains(&it.start) && it.captures_by_reference && has(&it.body)
            }));
            let is_passed_on = users.iter().any(|it| it.this.is_some());
            let is_refused = varies(&array[2]) || (is_passed_on && varies(&array[0][name.len()..]));
            let users = users.iter().filter(|it| is_refused && !has(&it.parameters));
            let starts = Vec::from_iter(users.map(|it| it.body.start + 1));
            let (outside, inside) = handed_over(name, rank, end);
            edits.extend((!starts.is_empty()).then_some((end..end, outside)));
            edits.extend(starts.into_iter().map(|at| (at..at, inside.clone())));
        }
    }
    edits
}

/// What follows an array's declaration, and what a lambda that uses it starts with.
fn handed_over(name: &str, rank: usize, place: usize) -> (String, String) {
    let own = format!("caseforge_{name}_{place}");
    let part = |depth: usize| format!("{name}{}", "[0]".repeat(depth));
    let mut outside = format!(
        " using {own}_type = std::remove_reference_t<decltype({})>; void* const {own} = {name};",
        part(rank)
    );
    let mut sizes = String::new();
    for depth in 0..rank {
        let (whole, element) = (part(depth), part(depth + 1));
        outside += &format!(
            " const std::size_t {own}_{depth} = caseforge::extent(sizeof {whole}, sizeof {element});"
        );
        sizes += &format!("[{own}_{depth}]");
    }
    (outside, format!(" {own}_type (&{name}){sizes} = *({own}_type (*){sizes}) {own};"))
}
