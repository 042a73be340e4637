// Adds the values in 32 bits, which overflows.
fn main() {
    let input: String = std::io::read_to_string(std::io::stdin()).unwrap();
    let values = input.split_whitespace().skip(1);
    let sum: i32 = values.fold(0, |sum: i32, value| sum.wrapping_add(value.parse().unwrap()));
    println!("{}", sum);
}
