//! Sentences that hold for one kind of row, such as "If t_i = 1, then 1 <= x_i <= N".

use super::fact::Fact;
use super::rule::{Reach, Rule};
use crate::statement::lang::PHRASES;
use crate::statement::layout::Fields;
use crate::value::Side;

pub struct Guard {
    name: String,
    /// As the format language writes it.
    condition: String,
}

impl Guard {
    /// The sentence's only condition on a number of the input, which is then blanked out.
    pub fn take(text: &mut String, fields: &Fields) -> Option<Self> {
        let found = PHRASES.find("guard", text)?;
        let name = fields.meaning(&found["name"], "")?.name()?.to_owned();
        fields.get(&name).filter(|field| !field.is_text && field.is_list())?;
        let sign = if &found["sign"] == "!=" { "!=" } else { "==" };
        let condition = format!("{name} {sign} {}", &found["value"]);
        let mut rest = text.clone();
        rest.replace_range(found.get_match().range(), &" ".repeat(found[0].len()));
        (rest.contains(['<', '=']) && !PHRASES.has("conditional", &rest)).then_some(())?;
        *text = rest;
        Some(Self { name, condition })
    }

    /// The same facts for those rows alone. `None` if one of them is not about a single row.
    pub fn apply(&self, facts: &[Fact]) -> Option<Vec<Fact>> {
        let rule = |text: &str, names: &[String]| {
            let names = Vec::from_iter(names.iter().chain([&self.name]));
            Fact::rule(format!("{} implies {text}", self.condition), &names, Reach::Row)
        };
        let mut guarded = Vec::new();
        for fact in facts {
            match fact {
                Fact::Bound(name, side, term) => {
                    let stated = |wanted: Side| {
                        facts.iter().find_map(|other| match other {
                            Fact::Bound(own, side, term) if own == name && *side == wanted => {
                                Some(term)
                            }
                            _ => None,
                        })
                    };
                    let from = stated(Side::Low).map_or(String::new(), |low| format!("{low} <= "));
                    let to = side.of(String::new(), format!(" <= {term}"));
                    if *side == Side::High || stated(Side::High).is_none() {
                        guarded
                            .push(rule(&format!("{from}{name}{to}"), std::slice::from_ref(name)));
                    }
                    guarded.push(Fact::SometimesBound(name.clone(), *side, term.clone()));
                }
                Fact::Chain(text, names)
                | Fact::Rule(Rule { text, names, reach: Reach::Row, .. }) => {
                    guarded.push(rule(text, names))
                }
                Fact::LooseBound(..) => {}
                _ => return None,
            }
        }
        Some(guarded)
    }
}
