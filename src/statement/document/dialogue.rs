//! The sample of an interactive problem, which is an example of a dialogue and no test.

use super::sections::{Sample, Statement};

pub enum Dialogue {
    /// In Kattis's notation: `<` starts a line of the judge's, and `>` one of the program's.
    Ordered(String),
    /// For people to read, since the order of its lines or their speakers are not known.
    Text(String),
}

impl Dialogue {
    /// Where a sample's input has a blank line, the program speaks, and the other way round.
    pub fn of(Sample { input, output, .. }: &Sample) -> Self {
        let output = output.as_deref().unwrap_or_default();
        let [judge, program] = [input, output].map(turns);
        // The side with more turns begins. With as many each, the judge does.
        let judge_begins = judge.len() >= program.len();
        let alternates = judge.len().abs_diff(program.len()) <= 1
            && judge.len().min(program.len()) > 0
            && judge.len().max(program.len()) > 1;
        if !alternates {
            return Self::Text(format!(
                "The judge writes:\n{input}\nThe program writes:\n{output}"
            ));
        }
        let mut sides = [('<', judge), ('>', program)];
        sides.rotate_left(usize::from(!judge_begins));
        let turns = (0..sides[0].1.len()).flat_map(|at| {
            sides.iter().filter_map(move |(sign, turns)| Some((sign, turns.get(at)?)))
        });
        let lines =
            turns.flat_map(|(sign, turn)| turn.iter().map(move |it| format!("{sign}{it}\n")));
        Self::Ordered(lines.collect())
    }
}

/// The runs of lines between blank ones.
fn turns(text: &str) -> Vec<Vec<&str>> {
    let lines: Vec<&str> = text.lines().collect();
    let runs = lines.split(|line| line.trim().is_empty()).filter(|run| !run.is_empty());
    runs.map(<[&str]>::to_vec).collect()
}

impl Sample {
    /// Whether its output asks with `?` and answers with `!`, as interactive problems do.
    pub fn is_dialogue(&self) -> bool {
        let lines = || self.output.iter().flat_map(|output| output.lines());
        lines().any(|line| line.starts_with("? ")) && lines().any(|line| line.starts_with("! "))
    }
}

impl Statement {
    /// The examples of an interaction that are not shown as an input and an output.
    pub fn dialogues(&self) -> Vec<Dialogue> {
        let dialogue = |text: &String| {
            let lines = text.lines().filter(|it| !it.trim().is_empty() && !it.starts_with("```"));
            match lines.clone().all(|line| line.starts_with(['<', '>'])) {
                true => Dialogue::Ordered(lines.map(|line| format!("{line}\n")).collect()),
                false => Dialogue::Text(format!("{}\n", text.trim())),
            }
        };
        self.dialogues.iter().filter(|text| !text.trim().is_empty()).map(dialogue).collect()
    }
}
