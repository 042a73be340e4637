//! Evaluates expressions on the values read so far.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::fault::Undefined;
use super::functions::cut;
use super::scope::Scope;
use crate::format::{Expr, Fold, ListId, Node, Range, VarId};
use crate::text::{char_count, first_char};
use crate::value::{Interval, Number, Operator, Real, Type, Value, occurrences};

const BYTES_SEARCHED_IN_A_STEP: u64 = 16;

/// Where the value of an element is.
#[derive(Clone, Copy, PartialEq)]
pub enum Element {
    Listed(ListId, usize),
    /// It is the current value of the [pending](Scope::pending) name.
    Pending(VarId),
}

impl Scope<'_> {
    #[inline]
    pub fn number(&self, expr: &Expr) -> Result<Number, Undefined> {
        match &expr.node {
            Node::Number(number) => Ok(*number),
            Node::Var(var) => Ok(self.current[*var].number()),
            _ => self.compute(expr),
        }
    }

    fn compute(&self, expr: &Expr) -> Result<Number, Undefined> {
        let (overflow, skipped) = (Undefined::Overflow(expr.span), Undefined::Skipped(expr.span));
        let count = |count: usize| Ok(Number::from(count as i128));
        match &expr.node {
            Node::Number(_) | Node::Var(_) => self.number(expr),
            Node::Text(_) | Node::Letter { .. } => Err(skipped),
            Node::Answer => answer_as_number(self.answer).ok_or(skipped),
            Node::Binary(..) | Node::Abs(_) => match self.short_arithmetic(expr) {
                Err(Undefined::Overflow(_)) => self.long_number(expr)?.shortened().ok_or(overflow),
                short => short,
            },
            Node::Len(text) if text.var().is_some_and(|var| self.format.vars[var].is_ascii()) => {
                count(self.text(text)?.len())
            }
            Node::Len(text) => count(char_count(&self.text(text)?)),
            Node::Call(function, arguments) => self.number_function(*function, arguments, expr),
            Node::Index(list, wanted) => self.index_in(*list, wanted, expr).map(Number::from),
            Node::OfBag(Fold::Len, at) => count(self.bag(at.bag).len()),
            Node::OfBag(fold, at) => self.extreme_of(at.bag, *fold, expr).map(|it| it.number()),
            Node::Copies(at, values) => count(self.bag(at.bag).copies(&self.entry_of(values)?)),
            Node::Over(fold, counter, parts) => self.over(*fold, *counter, parts, expr),
            Node::Counter(counter) => {
                self.counters.borrow().get(*counter).map(|&value| value.into()).ok_or(skipped)
            }
            Node::Shared(..) | Node::SharedRows(_) => count(1),
            Node::Code(text) => count(first_char(&self.text(text)?).ok_or(skipped)? as usize),
            Node::Occurrences(text, needle) => {
                let text = self.text(text)?;
                self.spend(text.len() as u64 / BYTES_SEARCHED_IN_A_STEP)?;
                count(occurrences(&text, &self.text(needle)?))
            }
            Node::Count(list, wanted) => count(self.count(*list, wanted)?),
            Node::Lookup(entries, number) => self.number(self.entry(entries, number, expr)?),
            Node::Earlier(Fold::Len, list, _) => count(self.lists[*list].earlier.len),
            Node::Earlier(_, list, _) => self.lists[*list].earlier.sum.ok_or(overflow),
            Node::Fold(fold, list) => {
                let mut totals = self.lists[*list].totals;
                if let Some(var) =
                    self.pending_in(*list).filter(|_| matches!(fold, Fold::Gcd | Fold::Xor))
                {
                    totals.combine(self.current[var].number());
                }
                match fold {
                    Fold::Sum => totals.sum.ok_or(overflow),
                    Fold::Len => count(totals.len),
                    Fold::Gcd => Ok(totals.gcd.into()),
                    Fold::Xor => Ok(totals.xor.into()),
                    Fold::Min | Fold::Max if totals.len == 0 => Err(skipped),
                    Fold::Min => Ok(totals.min),
                    Fold::Max => Ok(totals.max),
                }
            }
            Node::Each(_)
            | Node::Peer(..)
            | Node::At { .. }
            | Node::Cell { .. }
            | Node::Nth(..) => Ok(match self.element(expr)? {
                Element::Listed(list, at) => self.lists[list].values.number(at),
                Element::Pending(var) => self.current[var].number(),
            }),
            Node::Compare(..)
            | Node::Member(..)
            | Node::InBag(..)
            | Node::Has(..)
            | Node::Not(_)
            | Node::And(..)
            | Node::Or(..) => count(self.truth(expr)?.ok_or(skipped)?.into()),
        }
    }

    /// Within 128 bits.
    fn short_arithmetic(&self, expr: &Expr) -> Result<Number, Undefined> {
        let overflow = Undefined::Overflow(expr.span);
        match &expr.node {
            Node::Binary(operator, left, right) => {
                let (left, right) = match (self.number(left), self.number(right), operator) {
                    // `min(2^n, 9)` is plain enough even where `2^n` has a thousand digits.
                    (
                        Err(lack @ Undefined::Overflow(_)),
                        Ok(small),
                        Operator::Min | Operator::Max,
                    )
                    | (
                        Ok(small),
                        Err(lack @ Undefined::Overflow(_)),
                        Operator::Min | Operator::Max,
                    ) => {
                        let estimate = self.residual(expr, None).eval(&|_| Interval::ALL);
                        return (estimate == Interval::point(small.floor()))
                            .then_some(small)
                            .ok_or(lack);
                    }
                    (left, right, _) => (left?, right?),
                };
                if operator.divides() && right == 0.into() {
                    return Err(Undefined::DivisionByZero(expr.span));
                }
                let result = left.apply(*operator, right).ok_or(overflow)?;
                // An integer to a negative power is rounded down, as a quotient is.
                let is_rounded = *operator == Operator::Power && expr.ty == Type::Integer;
                Ok(if is_rounded { result.floor().into() } else { result })
            }
            Node::Abs(operand) => self.number(operand)?.abs().ok_or(overflow),
            _ => self.number(expr),
        }
    }

    /// The usual case, quickly: an integer expression that stays within 64 bits. `None` means
    /// only that [`number`](Self::number) must be asked.
    #[inline]
    pub(super) fn small_integer(&self, expr: &Expr) -> Option<i64> {
        let of_var = |var: VarId| match self.current[var] {
            Value::Integer(value) => Some(value),
            _ => None,
        };
        match &expr.node {
            Node::Number(number) => number.as_i64(),
            Node::Var(var) => of_var(*var),
            _ => self.small_compound(expr, of_var),
        }
    }

    fn small_compound(&self, expr: &Expr, of_var: impl Fn(VarId) -> Option<i64>) -> Option<i64> {
        match &expr.node {
            Node::Binary(operator, left, right) => {
                let (left, right) = (self.small_integer(left)?, self.small_integer(right)?);
                match operator {
                    Operator::Add => left.checked_add(right),
                    Operator::Subtract => left.checked_sub(right),
                    Operator::Multiply => left.checked_mul(right),
                    Operator::Power if right == 2 => left.checked_mul(left),
                    Operator::Min => Some(left.min(right)),
                    Operator::Max => Some(left.max(right)),
                    Operator::Remainder if right > 0 => Some(left.rem_euclid(right)),
                    _ => None,
                }
            }
            Node::Abs(operand) => self.small_integer(operand)?.checked_abs(),
            Node::Len(text) => {
                let var = text.var().filter(|&var| self.format.vars[var].is_ascii())?;
                self.current[var].text().len().try_into().ok()
            }
            Node::At { list, index, .. } => {
                let first =
                    self.first_index[self.format.vars[self.format.lists[*list].flat_var?].table];
                let at = usize::try_from(i128::from(self.small_integer(index)?) - first).ok()?;
                let values = self.lists[*list].values.integers();
                let is_next = || at == self.lists[*list].totals.len;
                values
                    .get(at)
                    .copied()
                    .or_else(|| of_var(self.pending_in(*list).filter(|_| is_next())?))
            }
            _ => None,
        }
    }

    pub fn text<'a>(&'a self, expr: &'a Expr) -> Result<Cow<'a, [u8]>, Undefined> {
        Ok(Cow::Borrowed(match &expr.node {
            Node::Text(text) => text.as_bytes(),
            Node::Var(var) => self.current[*var].text(),
            Node::Answer => self.answer,
            Node::OfBag(fold, at) => {
                return Ok(self.extreme_of(at.bag, *fold, expr)?.text().to_vec().into());
            }
            Node::Call(function, arguments) => {
                return self.text_function(*function, arguments, expr);
            }
            Node::Lookup(entries, number) => return self.text(self.entry(entries, number, expr)?),
            Node::Letter { text, index, is_ascii, .. } => {
                let (text, index) = (self.text(text)?, self.index_value(index)?);
                let at = usize::try_from(index.saturating_sub(1)).unwrap_or(usize::MAX);
                let mut starts = (0..text.len()).filter(|&start| text[start] & 0xC0 != 0x80);
                let start =
                    if *is_ascii { Some(at).filter(|&at| at < text.len()) } else { starts.nth(at) };
                let start = start.ok_or_else(|| missing(expr, index))?;
                let length = if *is_ascii {
                    1
                } else {
                    first_char(&text[start..]).map_or(1, char::len_utf8)
                };
                return Ok(cut(text, start..start + length));
            }
            _ => match self.element(expr)? {
                Element::Listed(list, at) => self.lists[list].values.text(at),
                Element::Pending(var) => self.current[var].text(),
            },
        }))
    }

    /// An expression as a value that a name could have.
    pub fn value_of(&self, expr: &Expr) -> Result<Value, Undefined> {
        self.value_as(expr.ty, expr)
    }

    pub(super) fn value_as(&self, ty: Type, expr: &Expr) -> Result<Value, Undefined> {
        match ty {
            Type::Text => Ok(Value::Text((*self.text(expr)?).into())),
            Type::Real => self.finest_units(expr).map(|units| Value::Real(Real::finest(units))),
            Type::Integer | Type::Truth => match self.index_value(expr).map(i64::try_from) {
                Ok(Ok(number)) => Ok(Value::Integer(number)),
                Ok(Err(_)) | Err(Undefined::Overflow(_)) => {
                    Err(Undefined::TooLargeToTest(expr.span))
                }
                Err(lack) => Err(lack),
            },
        }
    }

    #[inline]
    fn index_value(&self, index: &Expr) -> Result<i128, Undefined> {
        self.small_integer(index)
            .map_or_else(|| Ok(self.number(index)?.floor()), |index| Ok(index.into()))
    }

    pub(super) fn entry<'e>(
        &self,
        entries: &'e [Expr],
        number: &Expr,
        whole: &Expr,
    ) -> Result<&'e Expr, Undefined> {
        let number = self.index_value(number)?;
        let at = usize::try_from(number.saturating_sub(1)).ok();
        at.and_then(|at| entries.get(at)).ok_or(Undefined::NoElement(whole.span, number))
    }

    #[inline]
    pub(super) fn pending_in(&self, list: ListId) -> Option<VarId> {
        self.pending.filter(|var| self.format.lists[list].vars.contains(var))
    }

    /// Where the element that an expression names is.
    pub fn element(&self, expr: &Expr) -> Result<Element, Undefined> {
        let (list, position, index) = match &expr.node {
            Node::Each(list) => (*list, Some(self.position), None),
            Node::Peer(list, table) => (*list, Some(self.rows[*table]), None),
            Node::Nth(list, position) => (*list, self.index_value(position)?.try_into().ok(), None),
            Node::At { list, index, .. } => {
                let index = self.index_value(index)?;
                let position = match self.format.lists[*list].flat_var {
                    Some(var) => self.position_of(self.format.vars[var].table, index),
                    None => index.saturating_sub(1).try_into().ok(),
                };
                (*list, position, Some(index))
            }
            Node::Cell { list, row, column, .. } => {
                let (row, column) = (self.index_value(row)?, self.index_value(column)?);
                let starts = &self.lists[*list].row_starts;
                let at = self
                    .position_of(self.format.lists[*list].outermost, row)
                    .filter(|&at| at < starts.len());
                let at = at.ok_or_else(|| missing(expr, row))?;
                let end = starts.get(at + 1).map_or(usize::MAX, |next| next.0);
                let offset = usize::try_from(column.saturating_sub(starts[at].1)).ok();
                (
                    *list,
                    offset
                        .and_then(|offset| offset.checked_add(starts[at].0))
                        .filter(|&at| at < end),
                    Some(column),
                )
            }
            _ => return Err(Undefined::Skipped(expr.span)),
        };
        match (
            position.map(|at| (at, at.cmp(&self.lists[list].values.len()))),
            self.pending_in(list),
        ) {
            (Some((at, Ordering::Less)), _) => Ok(Element::Listed(list, at)),
            (Some((_, Ordering::Equal)), Some(var)) => Ok(Element::Pending(var)),
            _ => Err(index.map_or(Undefined::Skipped(expr.span), |index| missing(expr, index))),
        }
    }

    /// The positions of the values of a finished list that equal `wanted`, from the first.
    pub(super) fn equal_values(&self, list: ListId, wanted: &Expr) -> Result<&[usize], Undefined> {
        let values = &self.lists[list].values;
        let order = self.lists[list].order.get_or_init(|| {
            let mut order: Vec<usize> = (0..values.len()).collect();
            order.sort_unstable_by(|&a, &b| values.compare(a, b).then(a.cmp(&b)));
            order
        });
        let equal = |compare: &dyn Fn(usize) -> Ordering| {
            let rest = &order[order.partition_point(|&at| compare(at).is_lt())..];
            // Most values come once or not at all, which needs no second search.
            &rest[..match rest.iter().take(2).filter(|&&at| compare(at).is_eq()).count() {
                2 => rest.partition_point(|&at| compare(at).is_eq()),
                few => few,
            }]
        };
        Ok(match wanted.ty {
            Type::Text => {
                self.text(wanted).map(|wanted| equal(&|at| values.text(at).cmp(&wanted)))?
            }
            _ => self.number(wanted).map(|wanted| equal(&|at| values.number(at).cmp(&wanted)))?,
        })
    }

    fn count(&self, list: ListId, wanted: &Expr) -> Result<usize, Undefined> {
        if !self.format.vars[self.format.lists[list].vars[0]].is_free_text() {
            return self.equal_values(list, wanted).map(<[usize]>::len);
        }
        let (values, wanted) = (&self.lists[list].values, self.text(wanted)?);
        self.spend(values.len() as u64)?;
        Ok((0..values.len()).map(|at| occurrences(values.text(at), &wanted)).sum())
    }

    /// The whole units of 10^-decimals that a range holds now.
    #[inline]
    pub fn interval(&self, range: &Range, decimals: u32) -> Result<Interval, Undefined> {
        if let (0, Some(low), Some(high)) =
            (decimals, self.small_integer(&range.low), self.small_integer(&range.high))
        {
            return Ok(Interval::new(low.into(), high.into()));
        }
        self.exact_interval(range, decimals)
    }

    fn exact_interval(&self, range: &Range, decimals: u32) -> Result<Interval, Undefined> {
        let low = self
            .number(&range.low)?
            .ceil_units(decimals)
            .ok_or(Undefined::Overflow(range.low.span))?;
        let high = self
            .number(&range.high)?
            .floor_units(decimals)
            .ok_or(Undefined::Overflow(range.high.span))?;
        Ok(Interval::new(low, high))
    }

    /// The measures that a name's range allows now.
    #[inline]
    pub fn allowed(&self, var: VarId) -> Result<Interval, Undefined> {
        let var = &self.format.vars[var];
        var.range.as_ref().map_or(Ok(Interval::ALL), |range| self.interval(range, var.decimals()))
    }
}

fn missing(element: &Expr, index: i128) -> Undefined {
    match element.is_neighbour() {
        true => Undefined::Skipped(element.span),
        false => Undefined::NoElement(element.span, index),
    }
}

/// A token of an output as a number, if it is one. One too long to hold is as large as can be.
fn answer_as_number(token: &[u8]) -> Option<Number> {
    let token = std::str::from_utf8(token).ok()?;
    let size = token.strip_prefix('-').unwrap_or(token);
    size.starts_with(|c: char| c.is_ascii_digit()).then_some(())?;
    let size = Number::parse(size).or_else(|| truncated(size))?;
    if token.starts_with('-') { size.negated() } else { Some(size) }
}

/// A number with more digits than fit, cut to 18 decimals, or to a whole number from 10^18 on.
fn truncated(size: &str) -> Option<Number> {
    let found =
        regex::regex!(r"^0*([0-9]*)\.?([0-9]*)(?:[eE]([-+]?[0-9]{1,4}))?$").captures(size)?;
    let exponent: isize = found.get(3).map_or(Ok(0), |it| it.as_str().parse()).ok()?;
    let scaled = |decimals: isize| {
        let count = found[1].len().saturating_add_signed(exponent + decimals);
        let digits = found[1].bytes().chain(found[2].bytes()).chain(std::iter::repeat(b'0'));
        digits.take(count).fold(0, |sum: i128, digit| {
            sum.saturating_mul(10).saturating_add((digit - b'0').into())
        })
    };
    let whole = scaled(0);
    Some(if whole < 10i128.pow(18) { Number::decimal(scaled(18), 18) } else { whole.into() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_answer_is_cut_without_floating_point() {
        let read = |token: &str| answer_as_number(token.as_bytes());
        let third = format!("0.{}", "3".repeat(60));
        assert_eq!(read(&third), read(&third[..20]));
        assert_eq!(read(&format!("-1.5{}e+2", "0".repeat(60))), read("-150"));
        assert_eq!(read("2.5e-400"), read("0"));
        assert_eq!(read(&"9".repeat(60)), Some(i128::MAX.into()));
        assert_eq!(["1x", "1e", ".5", "inf"].map(read), [None; 4]);
    }
}
