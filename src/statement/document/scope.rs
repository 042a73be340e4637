//! Some judges mix the constraints with the notes and the subtasks, and only a sentence's opening
//! tells which tests it is about: "for 30% of the data", "for all the data".

use crate::statement::lang::PHRASES;

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    AllTests,
    SomeTests,
}

/// The lines that were taken out of other sections.
#[derive(Default)]
pub struct Scoped {
    pub constraints: String,
    pub subtasks: String,
}

impl Scoped {
    /// Takes what is only about some tests out of a section that describes the input.
    pub fn take_subtasks(&mut self, section: &mut String) {
        self.take(section, false);
    }

    /// Takes that out of the notes, and whatever they say about all tests.
    pub fn take_all(&mut self, notes: &mut String) {
        self.take(notes, true);
    }

    /// Takes what is about all tests out of the subtasks. It stays there too, as their last row.
    pub fn take_constraints(&mut self, subtasks: &str) {
        let lines = subtasks
            .lines()
            .filter(|it| PHRASES.has("of-all-tests", it) && !PHRASES.has("of-some-tests", it));
        self.constraints.extend(lines.flat_map(|line| [line, "\n"]));
    }

    fn take(&mut self, section: &mut String, is_notes: bool) {
        let apart =
            PHRASES.replaced("scope-break", section, |it| format!("{}\n{}", &it[1], &it[2]));
        let (mut kept, mut opened) = (String::new(), None);
        for line in apart.lines() {
            let own = if PHRASES.has("of-all-tests", line) {
                Some(Scope::AllTests)
            } else {
                PHRASES.has("of-some-tests", line).then_some(Scope::SomeTests)
            };
            // An opening that stands alone, or ends in a colon, is about the list under it.
            let is_item = line.trim().is_empty() || line.trim_start().starts_with(['-', '*', '+']);
            let is_unfinished = !line.contains(['<', '='])
                || line.trim_end().ends_with([':', ','])
                || PHRASES.has("subtask-columns", line);
            let is_row = opened == Some(Scope::SomeTests) && PHRASES.has("subtask-row", line);
            let inherited = opened.filter(|_| is_item || is_row || line.contains('<'));
            opened = if own.is_some() { own.filter(|_| is_unfinished) } else { inherited };
            let is_constraint = || is_notes && PHRASES.has("constraint-in-notes", line);
            let target = match own.or(inherited) {
                Some(Scope::SomeTests) => &mut self.subtasks,
                Some(Scope::AllTests) if is_notes => &mut self.constraints,
                None if is_constraint() => &mut self.constraints,
                _ => &mut kept,
            };
            target.extend([line, "\n"]);
        }
        *section = kept;
    }
}
