//! The rules of each online judge: its extra limits, its comparison and its compilers' flags.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::judge::{CompareMode, Dialect};
use crate::program::Toolchains;
use crate::text::did_you_mean;

static JUDGES: LazyLock<BTreeMap<String, OnlineJudge>> = LazyLock::new(|| {
    let mut judges: BTreeMap<String, OnlineJudge> =
        toml::from_str(include_str!("judges.toml")).expect("the table of judges is valid");
    judges.iter_mut().for_each(|(name, judge)| judge.name = name.clone());
    judges
});

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct OnlineJudge {
    /// As `problem.toml` and `--judge` spell it.
    #[serde(skip)]
    pub name: String,
    /// As people spell it.
    pub title: String,
    #[serde(default)]
    hosts: Vec<String>,
    pub compare: CompareMode,
    #[serde(default)]
    pub ignore_case: bool,
    /// Whether its examples stand in a table, where a browser shows a run of spaces as one.
    #[serde(default)]
    pub squeezes_examples: bool,
    /// Whether its `printf` and `scanf` take `%I64d` for `%lld`, as those of Windows do.
    #[serde(default)]
    pub reads_i64: bool,
    /// Whether each problem's function has a name of its own, and not the usual `solution`.
    #[serde(default)]
    pub names_each_function: bool,
    /// The limits of its problems, where nearly all have the same.
    pub usual_seconds: Option<f64>,
    pub usual_memory_mb: Option<u64>,
    #[serde(default)]
    pub dialect: Dialect,
    #[serde(flatten)]
    pub toolchains: Toolchains,
}

impl OnlineJudge {
    /// The judge of a problem that names none.
    pub fn usual() -> &'static Self {
        &JUDGES["boj"]
    }

    /// The error says what was perhaps meant.
    pub fn named(name: &str) -> Result<&'static Self, String> {
        JUDGES.get(&name.to_lowercase()).ok_or_else(|| {
            let names = || JUDGES.keys().map(String::as_str);
            let help = did_you_mean(name, names())
                .unwrap_or_else(|| format!("there are {}", Vec::from_iter(names()).join(", ")));
            format!("there is no judge `{name}`; {help}")
        })
    }

    /// The judge whose site, or a subdomain of it, a URL is on.
    pub fn of_url(url: &str) -> Option<&'static Self> {
        let address = url.split_once("://").map_or(url, |(_, rest)| rest);
        let host = format!(".{}", address.split(['/', ':', '?', '#']).next()?.to_lowercase());
        let has_host =
            |judge: &&Self| judge.hosts.iter().any(|own| host.ends_with(&format!(".{own}")));
        JUDGES.values().find(has_host)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_names_a_judge_by_its_host_alone() {
        let name = |url| OnlineJudge::of_url(url).map(|judge| judge.name.as_str());
        assert_eq!(name("https://open.kattis.com/problems/hello"), Some("kattis"));
        assert_eq!(name("http://www.USACO.org:80/index.php?page=viewproblem2"), Some("usaco"));
        assert_eq!(name("codeforces.com/contest/4"), Some("codeforces"));
        assert_eq!(name("https://notkattis.com/"), None);
        assert_eq!(name("https://example.org/atcoder.jp"), None);
    }
}
