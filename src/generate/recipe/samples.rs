//! Values that come from the samples, for bugs that need a value which only the statement knows.

use crate::construct::Site;
use crate::format::{Kind, VarId};
use crate::input::Input;
use crate::value::Value;

#[derive(Clone, Copy)]
pub struct Samples<'a>(pub &'a [Input]);

impl Samples<'_> {
    /// A value from some sample: of this name, or now and then of another name of its type.
    fn value(self, site: &mut Site, id: VarId) -> Option<Value> {
        let (format, var) = (site.progress.format, &site.progress.format.vars[id]);
        let mut source = id;
        if site.random.one_in(4) {
            let akin = format
                .read_vars()
                .filter(|(_, other)| other.ty() == var.ty() && other.decimals() == var.decimals());
            source = *site.random.pick(&akin.map(|(other, _)| other).collect::<Vec<_>>());
        }
        let column = &self.0.get(site.random.below(self.0.len()))?.columns[source];
        (!column.is_empty()).then(|| column.get(site.random.below(column.len())))
    }

    pub fn number(self, site: &mut Site, id: VarId) -> Option<i128> {
        let var = &site.progress.format.vars[id];
        if site.random.one_in(4) || matches!(var.kind, Kind::Words(_)) {
            return None;
        }
        let nudge = if site.random.one_in(5) { site.random.between(-1, 1) } else { 0 };
        Some(var.measure(&self.value(site, id)?) + nudge)
    }

    pub fn whole_text(self, site: &mut Site, id: VarId) -> Option<String> {
        let value = (!site.random.one_in(3)).then(|| self.value(site, id))??;
        Some(String::from_utf8_lossy(value.text()).into_owned())
    }

    /// Words, letters and stretches of the samples' texts, up to this length.
    pub fn pieces(self, site: &mut Site, id: VarId, length: usize) -> Option<String> {
        let mut text: Vec<char> = Vec::new();
        while text.len() < length {
            let source: Vec<char> =
                String::from_utf8_lossy(self.value(site, id)?.text()).chars().collect();
            let words: Vec<&[char]> = source.split_inclusive(|&c| c == ' ').collect();
            let start = Some(site.random.below(source.len())).filter(|_| !source.is_empty())?;
            text.extend(match site.random.below(3) {
                0 => *site.random.pick(&words),
                1 => &source[start..=start],
                _ => &source[start..=start + site.random.below(source.len() - start)],
            });
        }
        Some(text[..length].iter().collect())
    }
}
