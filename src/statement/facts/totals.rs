//! Sums that call their values by a noun: "the total number of sweets", where a line has "a_i, the
//! number of sweets in the i-th box".

use crate::statement::lang::PHRASES;
use crate::statement::layout::topic::{nouns, nouns_of};
use crate::statement::layout::{Field, Fields, Topic};

/// The sentence with a name in place of each such noun, if only one value is called so.
pub fn with_totals_named(sentence: &str, topics: &[Topic], fields: &Fields) -> String {
    let is_over_cases = ["all-cases", "all-queries"].iter().any(|it| PHRASES.has(it, sentence));
    PHRASES.replaced("total-of-things", sentence, |found| {
        let wanted = nouns(&format!("{} {}", &found["measure"], &found["thing"]));
        let is_called_so = |it: &&Field| {
            !wanted.is_empty() && it.is_list() && wanted.is_subset(&nouns_of(&it.name, topics))
        };
        let mut called = Vec::from_iter(fields.0.iter().filter(is_called_so));
        // Over the test cases it is their counts that add up, and within one the values of a list.
        let counts = is_over_cases && nouns(&found["measure"]).is_empty();
        called.retain(|it| if counts { it.is_count } else { is_over_cases || !it.is_single() });
        match called[..] {
            [only] if !only.is_text => format!("the sum of {} {}", only.name, &found["after"]),
            _ => found[0].to_owned(),
        }
    })
}
