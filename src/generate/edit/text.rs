//! Mutators of free text.

use super::context::{Edit, Place};
use crate::format::{Kind, VarId};
use crate::value::Value;

type Letters = Vec<char>;

fn any_name(edit: &mut Edit) -> Option<VarId> {
    edit.one_of(&edit.names(|_, var| var.is_free_text() && !var.letters().is_empty()))
}

fn any_text(edit: &mut Edit) -> Option<(Place, Letters)> {
    let var = any_name(edit)?;
    let place = (var, edit.row(var));
    Some((place, read(edit, place)))
}

pub(super) fn read(edit: &Edit, (var, row): Place) -> Letters {
    String::from_utf8_lossy(edit.input.columns[var].text(row)).chars().collect()
}

pub(super) fn write(edit: &mut Edit, (var, row): Place, mut letters: Letters) {
    let longest = edit.input.columns[var].text(row).len().max(3 * edit.limits.most_count);
    letters.truncate(longest);
    edit.input.columns[var].set(row, Value::Text(String::from_iter(letters).into()));
}

/// Whether one text of a name can change its length, which a row of a grid cannot.
fn can_resize(edit: &Edit, var: VarId) -> bool {
    let is_fixed = |range: &crate::format::Range| {
        range.low == range.high
            && range.low.var().is_none_or(|count| {
                edit.format.roles[count].counts_rows || edit.input.columns[var].len() > 1
            })
    };
    !edit.format.system.hull(var.slot()).is_point()
        && !edit.format.vars[var].range.as_ref().is_some_and(is_fixed)
}

/// A letter for a name: one that it has already, a neighbour of that, one at an end, or any.
fn letter(edit: &mut Edit, var: VarId) -> char {
    let (letters, row) = (edit.format.vars[var].letters(), edit.row(var));
    let text = edit.input.columns[var].text(row);
    let present = text.get(edit.random.below(text.len())).map(|&byte| char::from(byte));
    let at = letters.iter().take(256).position(|&letter| Some(letter) == present).unwrap_or(0);
    let at = match edit.random.below(8) {
        _ if letters.len() <= 4 => edit.random.below(letters.len()),
        0..3 => at,
        3 => at + *edit.random.pick(&[1, letters.len() - 1]),
        4 => *edit.random.pick(&[0, letters.len() - 1]),
        _ => edit.random.below(letters.len()),
    };
    letters[at % letters.len()]
}

/// The words of the programs' source that a name's letters can spell.
fn words(edit: &Edit, var: VarId) -> Vec<Letters> {
    let letters = edit.format.vars[var].letters();
    let words = edit.dictionary.words.iter().map(|word| word.chars().collect::<Letters>());
    words.filter(|word| word.iter().all(|letter| letters.contains(letter))).collect()
}

/// Puts a piece at either end of a text or inside it, between its letters or over them.
fn put(edit: &mut Edit, place: Place, mut text: Letters, piece: &[char]) {
    let inserts = can_resize(edit, place.0) && !edit.random.one_in(3);
    let last = if inserts { text.len() } else { text.len().saturating_sub(piece.len()) };
    let anywhere = edit.random.below(last + 1);
    let start = *edit.random.pick(&[0, last, anywhere, anywhere]);
    let covered = if inserts { 0 } else { piece.len().min(text.len()) };
    let piece = if inserts { piece } else { &piece[..covered] };
    text.splice(start..start + covered, piece.iter().copied());
    write(edit, place, text);
}

pub fn change_letter(edit: &mut Edit) -> Option<()> {
    let (place, mut text) = any_text(edit).filter(|(_, text)| !text.is_empty())?;
    let [one, other] = [(); 2].map(|()| edit.random.below(text.len()));
    let (run, last) = (one.min(other)..=one.max(other), text.len() - 1);
    match edit.random.below(10) {
        0 => text.swap(one, other),
        1 => text.swap(one, last.min(one + 1)),
        2 => text[run].reverse(),
        3 => text[run].fill(letter(edit, place.0)),
        4 => text[*edit.random.pick(&[0, last])] = letter(edit, place.0),
        _ => text[one] = letter(edit, place.0),
    }
    write(edit, place, text);
    Some(())
}

pub fn resize(edit: &mut Edit) -> Option<()> {
    let (place, mut text) = any_text(edit).filter(|&((var, _), _)| can_resize(edit, var))?;
    let at = edit.random.below(text.len() + 1);
    match edit.random.below(6) {
        0 => text.truncate(at),
        1 | 2 if at < text.len() => drop(text.remove(at)),
        3 => text.push(letter(edit, place.0)),
        _ => text.insert(at, letter(edit, place.0)),
    }
    write(edit, place, text);
    Some(())
}

/// Makes text come again: another text or a part of it, forward or backward.
pub fn recur(edit: &mut Edit) -> Option<()> {
    let ((place, text), (_, mut piece)) = (any_text(edit)?, any_text(edit)?);
    let cut = edit.random.below(piece.len());
    match edit.random.below(10) {
        0 => piece.truncate(cut + 1),
        1 => drop(piece.drain(..cut)),
        2 => piece = piece.into_iter().skip(cut).take(1 + edit.random.below(4)).collect(),
        3 => piece.reverse(),
        4 => piece.rotate_left(cut),
        5 => (0..piece.len() / 2).for_each(|at| piece[at] = piece[piece.len() - 1 - at]),
        _ => {}
    }
    if piece != text
        && (piece.len() == text.len() || can_resize(edit, place.0))
        && !edit.random.one_in(3)
    {
        write(edit, place, piece);
    } else {
        put(edit, place, text, &piece);
    }
    Some(())
}

/// Another text in other letters: each moved as far along the alphabet, mirrored in it, or swapped.
pub fn encipher(edit: &mut Edit) -> Option<()> {
    let ((place, text), (_, source)) = (any_text(edit)?, any_text(edit)?);
    let letters = edit.format.vars[place.0].letters();
    (letters.len() <= 256 && (source.len() == text.len() || can_resize(edit, place.0)))
        .then_some(())?;
    let mut key = letters.to_vec();
    match edit.random.below(4) {
        0 => key.reverse(),
        1 => edit.random.shuffle(&mut key),
        _ => key.rotate_left(edit.random.below(letters.len())),
    }
    let coded = |letter: char| letters.iter().position(|&it| it == letter).map(|at| key[at]);
    write(edit, place, source.into_iter().map(coded).collect::<Option<_>>()?);
    Some(())
}

/// A word of a program's source, or a near miss of it.
pub fn from_source(edit: &mut Edit) -> Option<()> {
    let (place, text) = any_text(edit)?;
    let words = words(edit, place.0);
    let mut word = words.get(edit.random.below(words.len()))?.clone();
    let at = edit.random.below(word.len());
    match edit.random.below(10) {
        0 => word.truncate(at + 1),
        1 => word[at] = letter(edit, place.0),
        2 => word.insert(at, word[at]),
        3 if word.len() > 1 => drop(word.remove(at)),
        _ => {}
    }
    if can_resize(edit, place.0) && edit.random.one_in(3) {
        write(edit, place, word);
    } else {
        put(edit, place, text, &word);
    }
    Some(())
}

/// Every text of a name anew, from a few letters of which one may be far the commonest.
pub fn redraw(edit: &mut Edit) -> Option<()> {
    let var = any_name(edit).filter(|&var| matches!(edit.format.vars[var].kind, Kind::Class(_)))?;
    let mut letters: Letters = (0..2 + edit.random.below(3)).map(|_| letter(edit, var)).collect();
    letters.extend(vec![letters[0]; *edit.random.pick(&[0, 0, 2, 6, 20])]);
    let all = edit.format.vars[var].letters();
    let (uses_all, mut turn) =
        (edit.random.one_in(8), edit.random.below(2) * edit.random.below(all.len()));
    for row in 0..edit.input.columns[var].len() {
        let mut text = read(edit, (var, row));
        for place in &mut text {
            *place = if uses_all { all[turn % all.len()] } else { *edit.random.pick(&letters) };
            turn += 1;
        }
        write(edit, (var, row), text);
    }
    Some(())
}

/// Gathers equal letters into runs, in any order of the letters.
pub fn group(edit: &mut Edit) -> Option<()> {
    let (place, mut text) = any_text(edit).filter(|(_, text)| text.len() > 2)?;
    let salt = edit.random.word() | 1;
    text.sort_by_key(|&letter| {
        u64::from(letter).wrapping_mul(salt).rotate_left(32).wrapping_mul(salt)
    });
    write(edit, place, text);
    Some(())
}

/// A text anew, as runs of its own letters: some long, some of one letter.
pub fn from_runs(edit: &mut Edit) -> Option<()> {
    let (place, old) = any_text(edit).filter(|(_, text)| text.len() > 2)?;
    let longest = edit.random.magnitude(2, old.len() as i128) as usize;
    let mut text = Letters::new();
    while text.len() < old.len() {
        let length = if edit.random.one_in(3) { 1 } else { 1 + edit.random.below(longest) };
        text.extend(std::iter::repeat_n(letter(edit, place.0), length));
    }
    text.truncate(old.len());
    write(edit, place, text);
    Some(())
}

/// All texts out of a few pieces, so that they equal, contain and overlap each other.
pub fn from_pieces(edit: &mut Edit) -> Option<()> {
    let (one, names) = (any_name(edit)?, edit.names(|_, var| var.is_free_text()));
    let words = words(edit, one);
    let mut pieces = Vec::new();
    for _ in 0..2 + edit.random.below(4) {
        let mut piece = match words.is_empty() || edit.random.one_in(3) {
            true => any_text(edit)?.1,
            false => edit.random.pick(&words).clone(),
        };
        piece.truncate(if edit.random.one_in(3) { 1 + edit.random.below(3) } else { usize::MAX });
        pieces.extend(Some(piece).filter(|piece| !piece.is_empty()));
    }
    let letters = |var: VarId| edit.format.vars[var].letters();
    for var in names.into_iter().filter(|&var| letters(var) == letters(one) && !pieces.is_empty()) {
        let rows = edit.input.columns[var].len();
        let takes_one = rows > 1 && can_resize(edit, var) && !edit.random.one_in(3);
        for row in 0..rows {
            let (length, mut text) =
                (read(edit, (var, row)).len(), edit.random.pick(&pieces).clone());
            while !takes_one && text.len() < length {
                text.extend(edit.random.pick(&pieces));
            }
            text.truncate(if can_resize(edit, var) { usize::MAX } else { length });
            write(edit, (var, row), text);
        }
    }
    Some(())
}
