//! BOJ 20209, the Straight Switch Game: three solvers, cases aimed at wrong solutions, and
//! explanations of the answers.

mod aimed;
mod algebra;
mod bfs;
mod construct;
mod edges;
mod enumerate;
mod explain;
mod game;
mod misreading;
mod solve;
mod traits;

pub use aimed::random_case;
pub use edges::edge_cases;
pub use explain::explain;
pub use game::Game;
pub use solve::Method;

#[cfg(test)]
mod tests;
