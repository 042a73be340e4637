// Adds the values in 64 bits.
fn main() {
    let input: String = std::io::read_to_string(std::io::stdin()).unwrap();
    let values = input.split_whitespace().skip(1);
    let sum: i64 = values.map(|value| value.parse::<i64>().unwrap()).sum();
    println!("{}", sum);
}
