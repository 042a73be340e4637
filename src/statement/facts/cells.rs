//! Promises about the cells of a grid, which call them by what they stand for: "there are at most
//! 13 shops", where another sentence has "2 is a shop".

use regex::Captures;

use super::constraint::Placement;
use super::fact::Fact;
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Fields, Topic};

struct Grid<'a> {
    cells: &'a Field,
    /// What each sign stands for.
    legend: &'a [(String, String)],
    fields: &'a Fields,
}

/// `None` unless the clause is such a promise from end to end.
pub fn promise(clause: &str, topics: &[Topic], fields: &Fields) -> Option<Vec<Fact>> {
    let is_grid = |it: &&Field| {
        it.is_in_rows()
            && (it.is_array != it.is_text)
            && fields.0.iter().all(|other| other.line != it.line || other.name == it.name)
    };
    let [cells] = Vec::from_iter(fields.0.iter().filter(is_grid))[..] else { return None };
    let legend = &topics.iter().find(|it| it.names.contains(&cells.name))?.legend;
    let grid = Grid { cells, legend, fields };
    let find = |set: &str| {
        PHRASES
            .captures(set, clause)
            .find(|it| PHRASES.is("around-promise", &clause.replacen(&it[0], "", 1)))
    };
    let name = &cells.name;
    let constraints = if let Some(found) = find("cells-are") {
        grid.at_places(&found)?
    } else if let Some(found) = find("border-is") {
        vec![grid.border(&found["thing"])?]
    } else if let Some(found) = find("diagonal-is") {
        vec![format!(
            "for j in 1..{} : {name}[j][j] == {}",
            cells.rows.as_ref()?,
            grid.sign(&found["thing"])?
        )]
    } else if find("both-ways").is_some() {
        vec![format!("symmetric({name})")]
    } else {
        grid.counted(&find("so-many-cells")?)?
    };
    Some(constraints.into_iter().map(|it| Fact::constraint(it, &[name], Placement::Grid)).collect())
}

impl Grid<'_> {
    /// The sign that a text quotes or means, as the format language writes it.
    fn sign(&self, thing: &str) -> Option<String> {
        let bare = thing.trim().trim_matches(['`', '\'', '"']).replace(' ', "");
        let meant = |is_it: &dyn Fn(&str) -> bool| {
            let mut signs =
                Vec::from_iter(self.legend.iter().filter(|it| is_it(&it.1)).map(|it| &it.0));
            signs.dedup();
            signs.pop().filter(|_| signs.is_empty())
        };
        let is_shown = self.cells.seen.tokens.iter().any(|it| it.contains(&bare))
            && self.fields.get(&bare).is_none_or(|it| it.name == self.cells.name);
        let sign = match bare.len() == 1 || bare == "-1" {
            true => (is_shown || bare.len() + 2 == thing.trim().len()).then_some(&bare)?,
            false => meant(&|it| it == bare).or_else(|| meant(&|it| it.ends_with(&bare)))?,
        };
        match self.cells.is_text {
            true => Some(format!("{sign:?}")),
            false => sign.parse::<i8>().ok().map(|it| it.to_string()),
        }
    }

    fn term(&self, written: &str) -> Option<Term> {
        let single = |name: &str, _: &str| {
            self.fields.get(name).filter(|it| it.is_single()).map(|it| Term::named(&it.name))
        };
        PHRASES.number(written).map(Term::Number).or_else(|| Term::parse(written, &single))
    }

    fn width(&self) -> Option<String> {
        let first_row = || self.cells.is_text.then(|| format!("len({}[1])", self.cells.name));
        self.cells.length.as_ref().map(Term::to_string).or_else(first_row)
    }

    fn at_places(&self, found: &Captures) -> Option<Vec<String>> {
        let (name, sign) = (&self.cells.name, self.sign(&found["thing"])?);
        let mut places = Vec::new();
        for place in PHRASES.captures("cell-place", &found["places"]) {
            places.push((self.term(&place[1])?.to_string(), self.term(&place[2])?.to_string()));
        }
        if places.is_empty() {
            let has = |set: &str| PHRASES.has(set, &found["places"]);
            places.extend(has("first-corner").then(|| ("1".to_owned(), "1".to_owned())));
            if has("last-corner") {
                places.push((self.cells.rows.as_ref()?.to_string(), self.width()?));
            }
        }
        let compared = if found.name("not").is_some() { "!=" } else { "==" };
        let stated =
            places.iter().map(|(row, column)| format!("{name}[{row}][{column}] {compared} {sign}"));
        Some(Vec::from_iter(stated)).filter(|it| !it.is_empty())
    }

    fn border(&self, thing: &str) -> Option<String> {
        Some(format!("border({}) == {}", self.cells.name, self.sign(thing)?))
    }

    fn counted(&self, found: &Captures) -> Option<Vec<String>> {
        let count = format!("count({}, {})", self.cells.name, self.sign(&found["thing"])?);
        let (mut rest, mut constraints) = (found["bounds"].to_owned(), Vec::new());
        for (set, compared) in [("at-least", ">="), ("at-most", "<="), ("exactly", "==")] {
            for bound in PHRASES.captures(set, &rest) {
                constraints.push(format!(
                    "{count} {compared} {}",
                    self.term(bound.iter().skip(1).flatten().next()?.as_str().trim())?
                ));
            }
            rest = PHRASES.without(set, &rest);
        }
        (!constraints.is_empty() && PHRASES.is("around-promise", &rest)).then_some(constraints)
    }
}
