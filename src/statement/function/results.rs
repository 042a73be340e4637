//! What a function's statement says of its result.

use regex::regex;

use super::examples::{Page, Site};
use super::slots::{at_depth, depth};
use serde_json::Value;

pub struct Results {
    /// How many levels of the result's lists may be in any order.
    pub any_order: u8,
    pub are_real: bool,
    /// Whether the result is an argument, as it was left.
    pub is_in_place: bool,
    /// The words which show that several results are right.
    pub several_answers: Option<String>,
}

impl Results {
    pub(super) fn of(page: &Page) -> Self {
        let results = || page.examples.iter().map(|it| &it.result);
        let several = regex!(
            r"(?i)\breturn any\b(?: \w+){0,3}|\breturn the \w+ (?:to|of) any\b(?: \w+){0,3}|\bany (?:valid|of them|such|one of)\b[^.]{0,40}\b(?:accepted|returned)|you may return any|\bany (?:one )?of (?:them|these|those)\b[^.]{0,30}\b(?:correct|fine|valid|do|acceptable)\b|\b(?:multiple|several|many|more than one) (?:\w+ ){0,2}(?:answers?|solutions?|results?|outputs?)\b[^.]{0,60}\b(?:any|either)\b(?: \w+){0,2} ?(?:\.|answer|one|of them)|\bany (?:\w+ )?(?:answer|solution|result) (?:is|will be) (?:accepted|acceptable|considered)|\breturn (?:a|one) (?:valid|possible)\b(?: \w+)?|아무 ?(?:거|것이)나[^.]*return"
        );
        let wording = format!("{}\n{}", page.story, page.constraints).replace(['*', '`'], "");
        let any_order = any_order(&wording, page);
        let others = regex!(
            r"(?i)one possible answer|(?:also|both|all) (?:be )?(?:an? )?(?:accepted|acceptable|correct|valid (?:answers?|outputs?|solutions?))|(?:is|are|be) also (?:an? )?valid|other (?:possible|valid|accepted) (?:answers?|outputs?|solutions?)|(?:would|will) (?:still|also) be (?:accepted|considered)|(?:accepted|valid|correct)(?: answers?)? (?:as well|too)|another (?:accepted|valid|correct) (?:answer|output|solution)"
        );
        let may_vary = any_order == 0 && results().any(|it| it.is_array() || it.is_string());
        let either = regex!(r"(?i)\b(?:can|may) return either\b").find(&page.notes);
        let several =
            several.find(&wording).or(either).or(others.find(&page.notes).filter(|_| may_vary));
        Self {
            any_order,
            are_real: results().any(|it| at_depth(it, depth(it)).iter().any(|it| it.is_f64())),
            is_in_place: is_in_place(page),
            several_answers: several.map(|it| it.as_str().to_owned()),
        }
    }
}

/// LeetCode then shows a list as the output, and asks for nothing to be returned.
fn is_in_place(page: &Page) -> bool {
    let story = page.story.replace(['*', '`'], "");
    let changes = regex!(r"(?i)\bin[- ]place\b").is_match(&format!("{story}{}", page.notes))
        && !regex!(r"(?i)\breturn").is_match(&story);
    page.site == Site::LeetCode
        && page.examples.iter().all(|it| it.result.is_array())
        && (changes || regex!(r"(?i)do not return anything").is_match(&page.notes))
}

/// Whether it says "in any order" of the result, and not of the input or of the story's moves.
fn frees_the_result(line: &str) -> bool {
    let says_so = regex!(
        r"(?i)(?:in|with) (?:any|an arbitrary|any arbitrary) order|order (?:(?:of|that|in which) [\w ]+ )?does(?: not|n't) matter|순서는 (?:상관|관계) ?없[^.]*return"
    );
    let asks = regex!(r"(?i)return|answer|result|output|\b(?:can|may) (?:list|print|report)\b");
    let refers_back = regex!(
        r"(?i)^(?:the |their )?order\b|\b(?:them|(?:can|may) (?:be|appear|come)(?: listed| arranged)?|(?:order|arrange|put) the \w+) in an[\w ]+$"
    );
    says_so.find_iter(line).any(|found| {
        let said = &line[..found.end()];
        let starts = regex!(r"[.!?] +([A-Z])|\b(?:if|when|since|assuming|given that) (you|we) ")
            .captures_iter(said);
        let start = starts.filter_map(|it| it.get(1).or(it.get(2))).map(|it| it.start());
        let (before, clause) =
            said.split_at(start.filter(|&it| it <= found.start()).last().unwrap_or(0));
        asks.is_match(clause) || (asks.is_match(before) && refers_back.is_match(clause))
    })
}

/// The statements do not say whether inner lists may be in any order too. They are taken to be free
/// if the examples have each of them sorted, which is so of subsets but not of permutations.
fn any_order(wording: &str, page: &Page) -> u8 {
    let levels = page.examples.iter().map(|it| depth(&it.result)).max().unwrap_or(0);
    if levels == 0 || !wording.lines().chain(page.notes.lines()).any(frees_the_result) {
        return 0;
    }
    let key = |value: &Value| (value.as_i64(), value.as_str().map(str::to_owned));
    let mut inner = page.examples.iter().flat_map(|it| at_depth(&it.result, 1));
    let are_pairs = inner.clone().all(|list| at_depth(list, 1).len() == 2)
        && regex!(r"(?i)point|pair|interval|edge|range").is_match(wording);
    let are_sets = levels == 2
        && !are_pairs
        && inner.all(|list| at_depth(list, 1).into_iter().map(key).is_sorted())
        && !regex!(r"(?i)path|subsequence|partition|coordinate").is_match(wording);
    // "[3,1] is also accepted", where the result has [1,3].
    let is_shown_reversed = |list: &Value| {
        let reversed = Value::from_iter(at_depth(list, 1).into_iter().rev().cloned());
        reversed != *list && page.notes.contains(&format!("{reversed}] is also"))
    };
    let mut rows = page.examples.iter().flat_map(|it| at_depth(&it.result, 1));
    1 + u8::from(are_sets || (levels == 2 && rows.any(is_shown_reversed)))
}
