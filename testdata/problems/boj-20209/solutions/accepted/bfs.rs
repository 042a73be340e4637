// Breadth-first search over the cubes' digits, with the visited states in a hash set.
use std::collections::{HashSet, VecDeque};
use std::io::Read;

fn fewest_presses(cubes: &[usize], switches: &[Vec<usize>]) -> Option<usize> {
    let mut start = [0u8; 8];
    for (slot, &digit) in start.iter_mut().zip(cubes) {
        *slot = digit as u8;
    }
    let mut seen = HashSet::from([start]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((state, presses)) = queue.pop_front() {
        if state[..cubes.len()].iter().all(|&digit| digit == state[0]) {
            return Some(presses);
        }
        for (links, step) in switches.iter().zip(1u8..) {
            let mut next = state;
            for &cube in links {
                next[cube] = (next[cube] + step) % 5;
            }
            if seen.insert(next) {
                queue.push_back((next, presses + 1));
            }
        }
    }
    None
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse().unwrap());
    let mut next = || -> usize { numbers.next().unwrap() };
    let (n, k) = (next(), next());
    let cubes: Vec<usize> = (0..n).map(|_| next()).collect();
    let switches: Vec<Vec<usize>> = (0..k)
        .map(|_| (0..next()).map(|_| next() - 1).collect())
        .collect();
    match fewest_presses(&cubes, &switches) {
        Some(presses) => println!("{}", presses),
        None => println!("-1"),
    }
}
