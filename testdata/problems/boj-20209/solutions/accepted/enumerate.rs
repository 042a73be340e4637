// Tries 0 to 4 presses of every switch and keeps the cheapest combination.
use std::io::Read;

fn press(cubes: &mut [usize], links: &[usize], step: usize) {
    for &cube in links {
        cubes[cube] = (cubes[cube] + step) % 5;
    }
}

/// The fewest presses of the switches from `index` on. Five presses cancel, so `cubes` is restored.
fn fewest_presses(cubes: &mut [usize], switches: &[Vec<usize>], index: usize) -> Option<usize> {
    if index == switches.len() {
        return cubes.iter().all(|&digit| digit == cubes[0]).then_some(0);
    }
    (0..5)
        .filter_map(|times| {
            let rest = fewest_presses(cubes, switches, index + 1);
            press(cubes, &switches[index], index + 1);
            rest.map(|presses| presses + times)
        })
        .min()
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse().unwrap());
    let mut next = || -> usize { numbers.next().unwrap() };
    let (n, k) = (next(), next());
    let mut cubes: Vec<usize> = (0..n).map(|_| next()).collect();
    let switches: Vec<Vec<usize>> = (0..k)
        .map(|_| (0..next()).map(|_| next() - 1).collect())
        .collect();
    match fewest_presses(&mut cubes, &switches, 0) {
        Some(presses) => println!("{}", presses),
        None => println!("-1"),
    }
}
