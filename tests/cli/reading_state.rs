//! How a statement's promises about state that queries change are read.

use crate::reading::{assert_formats, inferred, told};
use crate::support::*;

/// A statement whose story lists kinds of query on a box that starts empty.
fn queries(kinds: &str, promise: &str, sample: &str) -> String {
    let input = format!(
        "The first line holds an integer Q (1 ≤ Q ≤ 50). Each of the next Q lines holds a query (1 ≤ x ≤ 99). {promise}"
    );
    inferred(&told(
        &format!("A box is initially empty. There are these queries:\n{kinds}"),
        &input,
        sample,
    ))
}

#[test]
fn a_stack_that_is_never_empty_is_followed_by_its_size() {
    let kinds = "- `1 x`: Put x on top of the box.\n- `2`: Remove the top number.";
    let promise = "The box is not empty when a query of the second type is given.";
    assert_eq!(
        queries(kinds, promise, "2\n1 5\n2"),
        "Q : 1..50\nrepeat Q\n  either\n    \"1\" x : 1..99\n    \"2\" : earlier(\"2\") < earlier(\"1\")\n"
    );
    let several = kinds.replace("the top number", "all the numbers");
    assert!(queries(&several, promise, "2\n1 5\n2").ends_with(&format!("# unread: {promise}\n")));
}

#[test]
fn promises_about_state_become_a_bag_that_generated_inputs_keep() {
    let story = "You have a box that is initially empty. Process Q queries.\n\
        - `1 x`: Add x to the box.\n\
        - `2 x`: Remove one x from the box. It is guaranteed that the box contains x.\n\
        - `3`: Print the least number in the box. It is guaranteed that the box is not empty.";
    let input = "The first line holds an integer Q (1 ≤ Q ≤ 50).\n\
        Each of the next Q lines holds a query of one of those kinds (1 ≤ x ≤ 9).";
    let desk = Desk::new();
    desk.write("statement.txt", told(story, input, "4\n1 5\n1 2\n2 5\n3"));
    desk.run("init p --statement statement.txt").exits(0);
    let queries =
        "\"1\" x : 1..9, put(S, x)\n    \"2\" x : 1..9, take(S, x)\n    \"3\" : len(S) >= 1";
    assert_eq!(
        desk.read("p/input.format"),
        format!("Q : 1..50\nbag S\nrepeat Q\n  either\n    {queries}\n")
    );
    desk.run("generate --format p/input.format --out made --seed 1").exits(0);
    let mut removals = 0;
    for input in desk.inputs("made").values() {
        let mut held = Vec::new();
        for query in input.lines().skip(1) {
            match query.split_once(' ') {
                Some(("1", x)) => held.push(x),
                Some((_, x)) => {
                    held.remove(held.iter().position(|own| *own == x).expect(input));
                    removals += 1;
                }
                None => assert!(!held.is_empty(), "{input}"),
            }
        }
    }
    assert!(removals > 10, "{removals}");
}

#[test]
fn state_is_stated_only_if_every_query_is_understood() {
    let input = "The first line holds an integer Q (1 ≤ Q ≤ 50).\n\
        Each of the next Q lines holds a query of one of those kinds (1 ≤ x ≤ 9).";
    for (removal, expected) in [
        ("Take the top card away.", "earlier(\"2\") < earlier(\"1\")"),
        ("Burn the top card.", "# unread: "),
    ] {
        let story = format!(
            "You have a pile that is initially empty. Process Q queries.\n\
            - `1 x`: Put x on the pile.\n- `2`: {removal} It is guaranteed that the pile is not empty."
        );
        let format = inferred(&told(&story, input, "3\n1 5\n1 2\n2"));
        assert!(format.contains(expected) && !format.contains("bag"), "{format}");
    }
}

#[test]
fn a_rank_is_kept_within_the_size_of_its_collection() {
    let statement = |queries: &str, sample: &str| {
        let story = format!(
            "There is a multiset S, which is initially empty. Process queries of three kinds.\n\
             `1 x`: add x to S (1 ≤ x ≤ 9).\n{queries}"
        );
        let input = "The first line holds an integer Q (1 ≤ Q ≤ 50). \
            Each of the next Q lines holds a query.";
        told(&story, input, sample)
    };
    let by_value = "`2 x`: remove x from S (1 ≤ x ≤ 9). It is guaranteed that S contains x.\n\
        `3 k`: print the k-th smallest element of S (1 ≤ k ≤ |S|).";
    let by_place = "`2`: remove the largest element from S. It is guaranteed that S is not empty.\n\
        `3 k`: print the k-th smallest element of S (1 ≤ k ≤ 50). It is guaranteed that k ≤ |S|.";
    assert_formats(&[
        (
            statement(by_value, "4\n1 5\n1 2\n3 2\n2 5"),
            "Q : 1..50\nbag S\nrepeat Q\n  either\n    \"1\" x : 1..9, put(S, x)\n    \
             \"2\" x : 1..9, take(S, x)\n    \"3\" k : 1..Q, k <= len(S)\n",
        ),
        (
            statement(by_place, "4\n1 5\n1 2\n3 2\n2"),
            "Q : 1..50\nrepeat Q\n  either\n    \"1\" x : 1..9\n    \
             \"2\" : earlier(\"2\") < earlier(\"1\")\n    \
             \"3\" k : 1..50, k + earlier(\"2\") <= earlier(\"1\")\n",
        ),
    ]);
}
