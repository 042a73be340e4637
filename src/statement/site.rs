//! Tells from a page's wording which judge it is from.

use super::phrases::PHRASES;

/// A page of BOJ may name another judge as its source, so BOJ comes first.
const SITES: [&str; 9] =
    ["boj", "codeforces", "atcoder", "usaco", "cses", "kattis", "luogu", "programmers", "leetcode"];

/// `pasted` still has its HTML, whose class names tell a judge too; `text` is without.
pub fn of(pasted: &str, text: &str) -> Option<&'static str> {
    let by_wording = SITES.into_iter().find(|site| PHRASES.has(&format!("on-{site}"), text));
    by_wording.or_else(|| {
        SITES.into_iter().find(|site| PHRASES.has(&format!("saved-from-{site}"), pasted))
    })
}
