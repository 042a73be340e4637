use std::collections::HashSet;

use super::*;
use crate::generate::{Generator, Recipe, Size};
use crate::input;
use crate::random::Random;

struct Counting<F> {
    fails: F,
    seen: HashSet<Vec<u8>>,
}

fn numbers(bytes: &[u8]) -> Vec<Vec<i64>> {
    let line = |line: &str| {
        line.split(' ').map(|token| token.parse().unwrap_or(token.len() as i64)).collect()
    };
    std::str::from_utf8(bytes).unwrap().lines().map(line).collect()
}

impl<F: Fn(&[u8]) -> bool> Predicate for Counting<F> {
    fn trial(&mut self, candidate: &[u8]) -> Result<Trial> {
        assert!(self.seen.insert(candidate.to_vec()), "a candidate ran twice");
        Ok(if (self.fails)(candidate) { Trial::Fails } else { Trial::Passes })
    }

    fn is_spent(&self) -> bool {
        false
    }
}

/// Shrinks several large failing inputs, each within 300 runs, and gives the results.
fn minima_of(format: &str, size: i128, fails: impl Fn(&[u8]) -> bool) -> Vec<String> {
    let format = Format::parse("test.format", format.as_bytes()).unwrap();
    let generator = Generator::new(&format, &[]);
    let mut random = Random::new(5, "shrink");
    let inputs = (0..2000).map(|_| {
        generator
            .random(&Recipe::uniform(Size { cells: 100_000, ..Size::up_to(size) }), &mut random)
            .unwrap()
    });
    let minima: Vec<String> = (inputs
        .filter(|bytes| bytes.len() > size as usize && fails(bytes))
        .take(6))
    .map(|bytes| {
        let mut predicate = Counting { fails: &fails, seen: HashSet::new() };
        let smallest =
            shrink(&format, input::read(&format, "", &bytes).unwrap(), &mut predicate).unwrap();
        let smallest = String::from_utf8(smallest).unwrap();
        assert!(predicate.seen.iter().all(|candidate| input::is_valid(&format, candidate)));
        assert!(predicate.seen.len() <= 300, "{} runs to reach {smallest}", predicate.seen.len());
        smallest
    })
    .collect();
    assert!(minima.len() >= 3);
    minima
}

fn assert_minimum(format: &str, size: i128, fails: impl Fn(&[Vec<i64>]) -> bool, expected: &str) {
    for minimum in minima_of(format, size, |bytes| fails(&numbers(bytes))) {
        assert_eq!(minimum, expected);
    }
}

/// The most edges on any path of a tree, whose edges are the lines after the first.
fn diameter(lines: &[Vec<i64>]) -> usize {
    let mut neighbours = vec![Vec::new(); lines[0][0] as usize + 1];
    for edge in &lines[1..] {
        neighbours[edge[0] as usize].push(edge[1] as usize);
        neighbours[edge[1] as usize].push(edge[0] as usize);
    }
    let farthest = |start: usize| {
        let (mut pending, mut best) = (vec![(0, start, 0)], (0, start));
        while let Some((depth, vertex, from)) = pending.pop() {
            best = best.max((depth, vertex));
            pending.extend(
                neighbours[vertex]
                    .iter()
                    .filter(|&&next| next != from)
                    .map(|&next| (depth + 1, next, vertex)),
            );
        }
        best
    };
    farthest(farthest(1).1).0
}

#[test]
fn a_threshold_is_met_exactly() {
    assert_minimum(
        "N : 1..1e5\na[N] : -1e18..1e18",
        5000,
        |lines| lines[1].iter().any(|&a| a >= 900),
        "1\n900\n",
    );
    assert_minimum(
        "N : 1..1e5\na[N] : -1e9..1e9",
        5000,
        |lines| lines[1].iter().any(|&a| a < -123_456),
        "1\n-123457\n",
    );
    assert_minimum(
        "N : 1..1e5\na[N] : 1..1e9",
        5000,
        |lines| lines[1].iter().sum::<i64>() >= 1000,
        "1\n1000\n",
    );
}

#[test]
fn a_sum_that_no_one_value_reaches() {
    let sum = |bytes: &[u8]| numbers(bytes)[1].iter().sum::<i64>();
    for minimum in minima_of("N : 1..1e5\na[N] : 0..1000", 5000, |bytes| sum(bytes) >= 1500) {
        assert!(minimum.starts_with("2\n") && sum(minimum.as_bytes()) == 1500, "{minimum}");
    }
}

#[test]
fn two_positions_that_point_at_each_other() {
    let fails = |lines: &[Vec<i64>]| {
        lines[1].iter().zip(1..).any(|(&to, at)| to != at && lines[1][to as usize - 1] == at)
    };
    assert_minimum("N : 1..1e5\na[N] : 1..N", 3000, fails, "2\n2 1\n");
    assert_minimum("N : 1..1e5\na[N] : 1..N, distinct(a)", 3000, fails, "2\n2 1\n");
}

#[test]
fn a_value_that_comes_twice() {
    let fails = |lines: &[Vec<i64>]| lines[1].iter().collect::<HashSet<_>>().len() < lines[1].len();
    assert_minimum("N : 1..1e5\na[N] : 7..1e6", 4000, fails, "2\n7 7\n");
}

#[test]
fn an_order_in_a_permutation() {
    let fails = |lines: &[Vec<i64>]| lines[1].windows(3).any(|w| w[0] > w[1] && w[1] > w[2]);
    assert_minimum("N : 1..1e5\np[N] : 1..N, distinct(p)", 3000, fails, "3\n3 2 1\n");
}

#[test]
fn a_path_of_four_edges() {
    let format = "N : 2..2e5\nrepeat N-1\n  u v w : u v in 1..N, w in 1..1e9\nwhere tree(u, v)";
    for minimum in minima_of(format, 3000, |bytes| diameter(&numbers(bytes)) >= 4) {
        assert!(
            minimum.starts_with("5\n") && minimum.lines().skip(1).all(|edge| edge.ends_with(" 1")),
            "{minimum}"
        );
    }
    let depth = |lines: &[Vec<i64>]| {
        (2..=lines[0][0])
            .map(|v| {
                std::iter::successors(Some(v), |&v| (v > 1).then(|| lines[1][v as usize - 2]))
                    .count()
            })
            .max()
    };
    assert_minimum(
        "N : 1..1e5\np[i in 2..N] : 1..i-1",
        3000,
        |lines| depth(lines) > Some(4),
        "5\n1 2 3 4\n",
    );
}

#[test]
fn a_cycle_in_a_connected_graph() {
    let format = "N M : N in 1..1e5, M in 0..2e5\nrepeat M\n  u v : 0..N-1\nwhere simple(u, v), connected(u, v)";
    for minimum in minima_of(format, 2000, |bytes| numbers(bytes)[0][1] >= numbers(bytes)[0][0]) {
        assert!(minimum.starts_with("3 3\n"), "{minimum}");
    }
}

#[test]
fn one_case_of_five_hundred() {
    let format = "T : 1..500\nrepeat T\n  N : 1..20\n  a[N] : 0..1e4\nwhere sum(N) <= 1e4";
    let format = Format::parse("test.format", format.as_bytes()).unwrap();
    let cases = (0..500).map(|case| {
        if case == 317 { "4\n5 777 9 3\n".to_owned() } else { format!("3\n{} 1 2\n", case % 700) }
    });
    let bytes = format!("500\n{}", cases.collect::<String>());
    let fails =
        |bytes: &[u8]| numbers(bytes)[2..].iter().step_by(2).any(|values| values.contains(&777));
    let mut predicate = Counting { fails, seen: HashSet::new() };
    let smallest =
        shrink(&format, input::read(&format, "", bytes.as_bytes()).unwrap(), &mut predicate)
            .unwrap();
    assert_eq!(smallest, b"1\n1\n777\n");
    assert!(predicate.seen.len() < 100);
}

#[test]
fn one_update_followed_by_one_query() {
    let format = "N Q : 1..1e5\na[N] : 0..10^18\nrepeat Q\n  either\n    \"update\" i x : i in 1..N, x in 0..10^18\n    \"sum\" l r : 1 <= l <= r <= N";
    let fails = |lines: &[Vec<i64>]| {
        let is_seen = |at: usize| {
            lines[at + 1..]
                .iter()
                .any(|query| query[0] == 3 && (query[1]..=query[2]).contains(&lines[at][1]))
        };
        (2..lines.len()).any(|at| lines[at][0] == 6 && is_seen(at))
    };
    assert_minimum(format, 2000, fails, "1 2\n0\nupdate 1 0\nsum 1 1\n");
}

#[test]
fn text_and_grids() {
    let has = |bytes: &[u8], part: &str| std::str::from_utf8(bytes).unwrap().contains(part);
    for minimum in minima_of("N : 1..1e5\ns : [a-z]{N}", 4000, |bytes| has(bytes, "qq")) {
        assert_eq!(minimum, "2\nqq\n");
    }
    let grid = "R C : 1..1000\nrepeat R\n  row : [.#S]{C}\nwhere count(row, \"S\") == 1";
    for minimum in minima_of(grid, 60, |bytes| has(bytes, "#S")) {
        assert_eq!(minimum, "1 2\n#S\n");
    }
}

#[test]
fn a_sum_or_a_count_that_is_stated_before_its_array() {
    let format = "N S : N in 1..1000, S in 1..1e6\na[N] : 1..1000, sum(a) == S";
    let has_rise = |lines: &[Vec<i64>]| lines[1].windows(2).any(|pair| pair[0] < pair[1]);
    assert_minimum(format, 300, has_rise, "2 3\n1 2\n");
    let format =
        "H W K : H W in 1..99, K in 0..9999\nrepeat H\n  g : [.#]{W}\nwhere count(g, \"#\") == K";
    for minimum in minima_of(format, 30, |bytes| bytes.windows(3).any(|part| part == b"#.#")) {
        assert_eq!(minimum, "1 3 2\n#.#\n");
    }
}

#[test]
fn a_name_that_comes_again() {
    let format = "N M : 2..1e5\nrepeat N\n  name : [a-z]{3,10}\nwhere distinct(name)\nrepeat M\n  a b : a b in name, a != b";
    let has_a_chain = |bytes: &[u8]| {
        let pairs: Vec<_> = std::str::from_utf8(bytes)
            .unwrap()
            .lines()
            .skip(1)
            .filter_map(|line| line.split_once(' '))
            .collect();
        pairs.iter().any(|first| pairs.iter().any(|second| first.1 == second.0))
    };
    for minimum in minima_of(format, 40, has_a_chain) {
        assert!(minimum.starts_with("2 2\naaa\naab\n"), "{minimum}");
    }
}

fn minimum_from(format: &str, input: &str, fails: impl Fn(&[u8]) -> bool) -> String {
    let format = Format::parse("test.format", format.as_bytes()).unwrap();
    let mut predicate = Counting { fails, seen: HashSet::new() };
    let input = input::read(&format, "", input.as_bytes()).unwrap();
    String::from_utf8(shrink(&format, input, &mut predicate).unwrap()).unwrap()
}

#[test]
fn numbers_that_a_failure_or_the_format_ties_together() {
    type Tie = fn(&[i64]) -> bool;
    let ties: [(&str, &str, Tie, &str); 5] = [
        ("", "700000001 100000000 5", |n| n[0] == 7 * n[1] + 1, "8 1 1"),
        ("", "123456789 223456789 346913578", |n| n[0] + n[1] == n[2], "1 1 2"),
        ("", "600000000 400000000 9", |n| n[0] + n[1] == 1_000_000_000, "1 999999999 1"),
        ("", "30000000 40000000 50000000", |n| n[0] * n[0] + n[1] * n[1] == n[2] * n[2], "3 4 5"),
        (", a + b == c", "123456789 223456789 346913578", |n| n[1] > 10 + n[0], "1 12 13"),
    ];
    for (rule, input, fails, expected) in ties {
        let minimum = minimum_from(&format!("a b c : 1..1e9{rule}"), input, |bytes| {
            fails(&numbers(bytes)[0])
        });
        assert_eq!(minimum.trim_end(), expected);
    }
}

#[test]
fn a_grid_is_cropped_both_ways() {
    let rows = |bytes: &[u8]| {
        bytes.split(|&byte| byte == b'\n').skip(1).map(<[u8]>::to_vec).collect::<Vec<_>>()
    };
    let has_diagonal = |bytes: &[u8]| {
        let g = rows(bytes);
        let is_wall = |i: usize, j: usize| g.get(i).and_then(|row| row.get(j)) == Some(&b'#');
        g.len() == g[0].len() + 1 && (0..9).any(|i| is_wall(i, i) && is_wall(i + 1, i + 1))
    };
    let input = "5 5\n.....\n.#...\n.....\n..##.\n....#\n";
    assert_eq!(
        minimum_from("H W : 1..9\nrepeat H\n  g : [.#]{W}", input, has_diagonal),
        "2 2\n#.\n.#\n"
    );
    let has_block =
        |bytes: &[u8]| rows(bytes).iter().any(|row| row.windows(2).any(|pair| pair == b"SE"));
    let input = "5\n...SE\n.....\n.....\n.....\n.....\n";
    assert_eq!(minimum_from("N : 1..9\nrepeat N\n  g : [.SE]{N}", input, has_block), "2\nSE\n..\n");
}

#[test]
fn every_addition_to_the_language_shrinks_to_its_least_size() {
    let has_a_number_above_one =
        |bytes: &[u8]| numbers(bytes)[1..].iter().flatten().any(|&value| value > 1);
    for (format, first_line) in [
        (include_str!("../../testdata/formats/branches.format"), "1"),
        (include_str!("../../testdata/formats/circles.format"), "1"),
        (include_str!("../../testdata/formats/conditions.format"), "1"),
        (include_str!("../../testdata/formats/layout.format"), "1"),
        (include_str!("../../testdata/formats/matrix.format"), "2"),
        (include_str!("../../testdata/formats/maze.format"), "4 4"),
        (include_str!("../../testdata/formats/polygon.format"), "3"),
        (include_str!("../../testdata/formats/route.format"), "2 1"),
        ("N : 1..99\np[N] : 0..N, tree(p)", "2"),
        ("N : 1..99\na[N] : 1..1e9, variety(a, 3, 5)", "3"),
        ("N : 2..99\na[N] : -9..9, earlier(a) + a >= 0", "2"),
        ("N : 1..99\na[2*N] : 1..N, covers(a, 1, N, 2)", "2"),
        ("N : 1..99\nrepeat N\n  l r : -1 | 1..N\nwhere binary_tree(l, r)", "2"),
        ("N : 3..99\nrepeat N\n  x y : 0..999\nwhere polygon(x, y)", "3"),
        ("N : 2..99\na[N] : 1..1e9, xor(a) == 0, gcd(a) == 3", "2"),
    ] {
        for minimum in minima_of(format, 20, has_a_number_above_one) {
            assert!(
                minimum.lines().next() == Some(first_line) && minimum.len() < 28,
                "{format}\n{minimum}"
            );
        }
    }
}
