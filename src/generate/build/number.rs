//! Draws one number, or one word from a list.

use super::outlook::Heed;
use super::{Builder, Built};
use crate::format::bounds::Interval;
use crate::format::{Kind, Var, VarId};
use crate::generate::plan::is_parent;
use crate::generate::recipe::{Shape, Spread};
use crate::generate::{Amount, Failure, graph};
use crate::input::Value;

const VALUE_TRIES: usize = 24;
/// How many neighbours of a taken value are tried before jumping elsewhere.
const NEIGHBOURS: usize = 4;

impl Builder<'_> {
    /// Leaves the value current in the scope.
    pub(super) fn draw_number(&mut self, id: VarId) -> Built {
        let var = &self.format.vars[id];
        let allowed = self.scope.allowed(id).map_err(|_| self.unmet(id))?;
        let dealt = self.dealt_number(id);
        // A constructed value is nearly always right, and checking it is cheaper than searching.
        if let Some(measure) = dealt
            .filter(|&measure| allowed.contains(measure) && !self.plan.is_ordered(self.format, id))
            && self
                .look(self.plan.outlook(self.format, id), Interval::point(measure), Heed::Reach)
                .is_ok()
            && self.try_measure(id, measure).is_ok()
        {
            return Ok(());
        }
        let (options, heed) = self.options(id, allowed, dealt.is_none())?;
        let (options, room) = self.in_order(id, options)?;
        let mut wish = match dealt {
            Some(dealt) => dealt,
            None => self.wish(id, room),
        };
        let mut failure = self.unmet(id);
        for attempt in 0..VALUE_TRIES {
            let measure = self.settle(id, wish, (options, heed))?;
            match self.try_measure(id, measure) {
                Ok(()) => return Ok(()),
                Err(cause) => failure = cause,
            }
            self.wasted += usize::from(attempt >= NEIGHBOURS && !self.has_unique(id));
            wish = match attempt {
                ..NEIGHBOURS if measure < options.high => measure + 1,
                _ if self.plan.is_size[id] => self.size_wish(id, options),
                _ => self.random.between(room.low, room.high),
            };
        }
        self.scan_for_unused(id, var, (options, heed)).ok_or(failure)
    }

    /// Among more values than have been used, one must be free.
    fn scan_for_unused(
        &mut self,
        id: VarId,
        var: &Var,
        (options, heed): (Interval, Heed),
    ) -> Option<()> {
        let start = self.random.between(options.low, options.high);
        let around = (start..=options.high).chain(options.low..start);
        for measure in around.take(4 * self.used_count(id)) {
            self.scope.propose(id, Value::measuring(var, measure));
            let outlook = self.plan.outlook(self.format, id);
            if self.repeated(id).is_none()
                && self.look(outlook, Interval::point(measure), heed).is_ok()
                && self.try_measure(id, measure).is_ok()
            {
                return Some(());
            }
        }
        self.wasted += self.used_count(id);
        None
    }

    fn try_measure(&mut self, id: VarId, measure: i128) -> Built {
        let var = &self.format.vars[id];
        let mut value = Value::measuring(var, measure);
        if let Value::Real(real) = &mut value
            && self.random.one_in(4)
        {
            real.shown = self.random.between(real.shown.into(), real.scale.into()) as u8;
        }
        self.try_value(id, value)
    }

    /// Makes a value current, and checks all that can be checked now.
    pub(super) fn try_value(&mut self, id: VarId, value: Value) -> Built {
        self.scope.propose(id, value);
        let broken = self
            .repeated(id)
            .or_else(|| self.scope.broken_rule(id).map(|rule| self.format.rules[rule].span));
        broken.map_or(Ok(()), |span| Err(Failure::Unmet(span)))
    }

    /// The options that keep the name's lists in order, and the part of them that leaves the
    /// values still to come a fair amount of room.
    fn in_order(&self, id: VarId, mut options: Interval) -> Built<(Interval, Interval)> {
        let (format, var) = (self.format, &self.format.vars[id]);
        let mut room = options;
        let is_number = !matches!(var.kind, Kind::Words(_));
        for &(list, strictly) in self
            .plan
            .orders
            .iter()
            .filter(|(list, _)| is_number && format.lists[*list].vars.contains(&id))
        {
            let last = self.scope.last_of(list).and_then(|last| last.ceil_units(var.decimals()));
            options = options.meet(
                last.map_or(Interval::ALL, |last| Interval::at_least(last + i128::from(strictly))),
            );
            let tables =
                format.path(var.table).take_while(|&table| table != format.lists[list].scope);
            let (to_come, _) = tables.fold((0i128, 1i128), |(to_come, per_row), table| {
                let rows = self.known[format.system.length(table)];
                (
                    to_come.saturating_add(
                        (rows - 1 - self.scope.row(table) as i128).saturating_mul(per_row),
                    ),
                    per_row.saturating_mul(rows),
                )
            });
            room = options.toward(Interval::at_most(
                options.low.saturating_add(options.size() / to_come.saturating_add(2) * 2),
            ));
        }
        if options.is_empty() { Err(self.unmet(id)) } else { Ok((options, room)) }
    }

    fn wish(&mut self, id: VarId, options: Interval) -> i128 {
        let var = &self.format.vars[id];
        if let Some(echoed) = self.echoed_number(id) {
            return echoed;
        }
        if self.plan.is_size[id] {
            return match self.special(id) {
                Some(spread) => spread.draw(self.affordable(id, options), self.salt, self.random),
                None => self.size_wish(id, options),
            };
        }
        // The N of `u v : 1..N` is mostly a size, so that large values meet in few places too.
        let is_largest = matches!(self.recipe.size.each, Amount::Most | Amount::Large);
        let is_extreme = matches!(self.recipe.spread, Spread::End(_));
        if self.plan.is_scale[id]
            && self.special(id).is_none()
            && (is_largest || !(is_extreme || self.random.one_in(3)))
        {
            return self.size_wish(id, options);
        }
        if is_parent(self.format, var) && self.recipe.shape != Shape::Random && self.retries == 0 {
            return options.low
                + graph::parent(self.recipe.shape, options.size() as usize, self.random) as i128;
        }
        let (spread, preferred) = self.style(id, options);
        let wish = spread.draw(preferred, self.salt, self.random);
        match var.kind {
            // Round numbers are where ties happen.
            Kind::Real { most, .. }
                if !matches!(spread, Spread::End(_)) && self.habits.rounds_reals =>
            {
                wish - wish % 10i128.pow(most - self.random.below(most.min(1) as usize + 1) as u32)
            }
            _ => wish,
        }
    }

    pub(super) fn special(&self, id: VarId) -> Option<Spread> {
        let special = self.recipe.special.iter().find(|(var, _)| *var == id);
        special.filter(|_| self.retries == 0).map(|&(_, spread)| spread)
    }

    /// How to draw a name's values, and from which part of `options`.
    pub(super) fn style(&mut self, id: VarId, options: Interval) -> (Spread, Interval) {
        let var = &self.format.vars[id];
        if let Some(spread) = self.special(id) {
            return (spread, options);
        }
        let centre = options.nearest(0);
        let near = |window: i128| {
            let distance = window.saturating_mul(10i128.pow(var.decimals()));
            options.meet(Interval::new(
                centre.saturating_sub(distance),
                centre.saturating_add(distance),
            ))
        };
        // A position is only interesting if it can be anywhere among the things it counts.
        let is_position = self.plan.is_position[id] || matches!(var.kind, Kind::Words(_));
        let preferred =
            self.recipe.window.filter(|_| !is_position && self.retries < 4).map_or(options, near);
        let follows_style = matches!(self.recipe.spread, Spread::End(_))
            || !is_position
            || self.habits.styles_positions;
        (
            if self.retries == 0 && follows_style { self.recipe.spread } else { Spread::Uniform },
            preferred,
        )
    }
}
