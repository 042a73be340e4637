//! Tells what a Korean noun stands for. Programmers' older statements bound "the number of papers",
//! and only the story says that `citations` has one value for each paper.

use regex::{Captures, regex};

use super::claim::{Claim, Form};
use super::literals;
use super::slots::{Parameter, Scalar, Slots};
use super::spelling::Spelled;
use super::subject::Subject;

pub struct Nouns<'a> {
    /// Each argument with the words that describe it.
    described: Vec<(&'a Parameter, String)>,
    /// The words for a value, from lines such as `S : the start` or from prose, each with that value.
    legend: Vec<(String, String)>,
}

/// What helps to read a sentence that does not name its subject.
#[derive(Clone, Copy)]
pub struct Context<'c, 'a> {
    pub nouns: &'c Nouns<'a>,
    /// The claims of all the sentences.
    pub known: &'c [Claim],
    /// What the last sentence that named anything was about, if that was one argument.
    /// Those after it are often its sub-items.
    pub topic: Option<&'c Subject<'a>>,
}

/// A clause that starts with a noun.
struct Headed<'t> {
    phrase: &'t str,
    predicate: &'t str,
    /// The words of the phrase that tell something, without their particles.
    stems: Vec<String>,
}

impl<'t> Headed<'t> {
    fn of(clause: &'t str) -> Option<Self> {
        let found = regex!(r"^([가-힣, ]*[가-힣])(?:[은는] (?:총 )?| ?: ?)").captures(clause)?;
        let (phrase, predicate) = (found.get(1)?.as_str(), &clause[found.get_match().end()..]);
        let is_computed = regex!("(?:합|곱|차이?|평균|값의 수|종류|최[댓솟대소]값)$");
        let particle = regex!(r"(.)들?의$|(..)들?(?:에서|에|별|당|마다|[이가을를들])$");
        let is_general = regex!(
            r"^(?:.|배열|[개갯]수|길이|크기|모든|각각|전체|주어지는|주어진|대해|대한|하는|있는)$"
        );
        let stems = phrase.split_whitespace().map(|it| particle.replace(it, "$1$2").into_owned());
        let stems = stems.filter(|it| !is_general.is_match(it)).collect();
        (!is_computed.is_match(phrase)).then_some(Self { phrase, predicate, stems })
    }

    fn is_range(&self) -> bool {
        regex!("이상|이하|미만").is_match(self.predicate) && !self.is_of_text()
    }

    /// Whether the predicate says "so many of them".
    fn is_counted(&self) -> bool {
        regex!(r"[0-9] ?(?:개|명|편|종류|마리|곡|장) ?(?:이상|이하)").is_match(self.predicate)
    }

    fn is_count(&self) -> bool {
        regex!(r" (?:수|[개갯]수)$").is_match(self.phrase)
    }

    fn is_of_text(&self) -> bool {
        regex!("문자|알파벳|글자|(?i:mm:|:mm)").is_match(&literals::shown(self.predicate))
    }

    fn is_of_distinctness(&self) -> bool {
        regex!("중복|다[릅르]").is_match(self.predicate)
    }
}

impl<'a> Nouns<'a> {
    /// `phrases` each describe the arguments that they name.
    pub fn new(
        parameters: &'a [Parameter],
        phrases: &[String],
        constraints: &[Spelled],
        as_pasted: &str,
    ) -> Self {
        let describe = |own: &'a Parameter| {
            let is_about = |it: &&String| it.starts_with(&own.values[0]) && !it.contains('<');
            let telling = constraints.iter().map(|it| &it.text).filter(is_about);
            let telling = telling.filter_map(|it| regex!("며,? ").split(it).next());
            let named = phrases.iter().map(String::as_str).filter(|it| it.contains(&own.values[0]));
            (own, Vec::from_iter(named.chain(telling)).join(" "))
        };
        let entry = regex!(
            r#"(?m)(?:^|, )["']?([!-~])["']?(?:(?: ?: ?|[ \t]+)([가-힣 ]+)\s*$|[은는] ([가-힣 ]+?)(?:[을를]\b|,))"#
        );
        // As in: a cell with a crate is "#".
        let worded = regex!(
            r#"([가-힣]+)[이가] 있는 (?:칸|곳|자리)[은는] ["']?([!-~])["']?(?:,|으?로|의 값)"#
        );
        let worded = worded.captures_iter(as_pasted).map(|it| it.extract().1);
        let entries = entry.captures_iter(as_pasted).map(|it| it.extract().1);
        let entries = entries.chain(worded.map(|[words, value]| [value, words]));
        let mut legend = Vec::from_iter(entries.map(|[value, words]| {
            let is_number = value.contains(|c: char| c.is_ascii_digit());
            let text = literals::hidden(&format!("\"{value}\""));
            (words.trim().to_owned(), if is_number { value.to_owned() } else { text })
        }));
        legend.sort_by_key(|(words, _)| std::cmp::Reverse(words.len()));
        Self { described: parameters.iter().map(describe).collect(), legend }
    }

    /// Each single value and each column, with the words that the statement calls it by.
    fn labels(&self) -> Vec<(&'a String, &str)> {
        let mut labels = Vec::new();
        for (own, description) in &self.described {
            labels.extend(own.values.iter().zip(own.columns.iter().map(String::as_str)));
            let before =
                regex!(r"^([가-힣 ]+?)(?:[을를] (?:나타내는|의미하는))?(?: 정수| 문자열)? [V-Z]");
            let label = before.captures(description).and_then(|it| it.get(1));
            let label = label.filter(|_| own.lengths.is_empty() && own.columns.is_empty());
            labels.extend(label.map(|it| (&own.values[0], it.as_str())));
        }
        labels
    }
}

impl<'a> Context<'_, 'a> {
    /// Other ways to read a clause, the likeliest first, each with its subjects if it names none.
    pub fn readings(&self, clause: &str) -> Vec<(String, Vec<Subject<'a>>)> {
        let between = regex!(r"^([^가-힣]+?) <= ([가-힣 ]*[가-힣]) ?<= ([^가-힣]+)$");
        let worded = between.replace(clause, "${2}는 $1 이상 $3 이하");
        let headed = Headed::of(&worded);
        let meant = headed.as_ref().and_then(|it| Some((it.predicate.into(), self.subjects(it)?)));
        let topic = || Vec::from_iter(self.topic.cloned());
        let rewritten = [self.with_values(clause), self.with_slots(clause)];
        let rewritten = rewritten.into_iter().filter(|it| it != clause).map(|it| (it, topic()));
        let is_headless = !regex!("[은는이가] ").is_match(clause) && clause.contains('의');
        meant
            .into_iter()
            .chain(rewritten)
            .chain(is_headless.then(|| (clause.into(), topic())))
            .collect()
    }

    /// With `"S"` for "the start", where it says how often that comes.
    fn with_values(&self, clause: &str) -> String {
        let counts = regex!("하나|한 개|1개|한 번").is_match(clause);
        self.nouns.legend.iter().filter(|_| counts).fold(clause.into(), |text, (words, value)| {
            text.replace(words, value).replace(&words.replace(' ', ""), value)
        })
    }

    /// With a slot for "the number of rocks", and for the last words of a label that no other has.
    fn with_slots(&self, clause: &str) -> String {
        let labels = self.nouns.labels();
        let mut text = clause.to_owned();
        for (slot, label) in labels.iter().filter(|it| !clause.contains(it.0)) {
            let starts = [0].into_iter().chain(label.match_indices(' ').map(|it| it.0 + 1));
            let mut ends = starts.map(|start| &label[start..]).filter(|it| it.contains(' '));
            let is_own = |end: &str| labels.iter().filter(|it| it.1.ends_with(end)).count() == 1;
            if let Some(end) = ends.find(|it| text.contains(it) && is_own(it)) {
                text = text.replace(end, slot);
            }
        }
        let counted = regex!(r"(이상 |\(|[=<] )(?:[가-힣]+ ){0,3}?([가-힣]+?)들?의? (?:개수|수)\b");
        let length = |found: &Captures| {
            let lists = self.nouns.described.iter().filter(|it| !it.0.lengths.is_empty());
            match Vec::from_iter(lists.filter(|it| it.1.contains(&found[2])))[..] {
                [(list, _)] => format!("{}{}", &found[1], list.lengths[0]),
                _ => found[0].to_owned(),
            }
        };
        counted.replace_all(&text, length).into_owned()
    }

    fn subjects(&self, clause: &Headed) -> Option<Vec<Subject<'a>>> {
        let one = |it: Option<Subject<'a>>| it.map(|it| vec![it]);
        (self.columns(clause).or_else(|| one(self.side_of_grid(clause))))
            .or_else(|| one(self.best_described(clause)))
            .or_else(|| one(self.nearest_column(clause)))
            .or_else(|| self.texts(clause))
            .or_else(|| one(self.left_over(clause)))
    }

    /// "The node's number" is both "the parent node's number" and "the child node's number".
    fn columns(&self, clause: &Headed) -> Option<Vec<Subject<'a>>> {
        let noun = clause.phrase.trim_start_matches("모든 ").trim_start_matches("각 ");
        let each = self.nouns.described.iter().flat_map(|&(own, _)| {
            let columns = own.columns.iter().enumerate().filter(|it| it.1.ends_with(noun));
            columns.map(move |(at, _)| Subject::column(own, at))
        });
        let all = Vec::from_iter(each);
        let is_plain = all.len() == 1 || !clause.is_of_distinctness();
        (!all.is_empty() && noun.chars().count() > 1 && is_plain).then_some(all)
    }

    /// The only unbounded column whose label is the phrase but for its last word, as "the time of
    /// arrival" may stand for "the moment of arrival".
    fn nearest_column(&self, clause: &Headed) -> Option<Subject<'a>> {
        let is_near = |label: &str| {
            let start = label.rsplit_once(' ').map(|it| it.0).filter(|it| it.contains(' '));
            start.zip(clause.phrase.rsplit_once(' ')).is_some_and(|(a, b)| b.0.ends_with(a))
        };
        let mut near = self.nouns.described.iter().flat_map(|&(own, _)| {
            let is_meant =
                move |&at: &usize| is_near(&own.columns[at]) && !self.is_bounded(&own.values[at]);
            (0..own.columns.len()).filter(is_meant).map(move |at| Subject::column(own, at))
        });
        near.next().filter(|_| near.next().is_none() && clause.is_range() && !clause.is_count())
    }

    fn side_of_grid(&self, clause: &Headed) -> Option<Subject<'a>> {
        let side = regex!("(?:^| )(?:(행|세로)|열|가로)의? (?:개수|수|길이|크기)$");
        let depth = usize::from(side.captures(clause.phrase)?.get(1).is_none());
        let mut grids = self.nouns.described.iter().filter(|it| it.0.lengths.len() == 2);
        Subject::within(grids.next().filter(|_| grids.next().is_none())?.0, depth).length_of()
    }

    fn is_bounded(&self, term: &str) -> bool {
        self.known.iter().filter(|it| it.form == Form::Formula).any(|it| {
            regex!("<.*[0-9]$").is_match(&it.text) && it.text.split([' ', ',']).any(|it| it == term)
        })
    }

    /// The only subject whose description suits best. What is bounded is not what a range is about.
    fn best_described(&self, clause: &Headed) -> Option<Subject<'a>> {
        let Headed { phrase, stems, .. } = clause;
        let mut scored = Vec::new();
        for (own, description) in &self.nouns.described {
            let values = Subject::within(own, own.lengths.len());
            let is_text = own.scalar == Scalar::Text;
            let are_points =
                own.values.len() == 2 && regex!("(?:^| )(?:좌표|점|칸)$").is_match(phrase);
            let subject = match own.lengths.len() {
                _ if is_text && (phrase.ends_with("길이") || clause.is_of_text()) => {
                    Some(values).filter(|_| own.columns.is_empty())
                }
                _ if clause.is_of_text() => None,
                // The values of a list may be counts themselves.
                1.. if (clause.is_counted() && !clause.is_count())
                    || (clause.is_count()
                        && (is_text
                            || !description.contains(phrase.trim_start_matches("각 ")))) =>
                {
                    Subject::within(own, 0).length_of()
                }
                _ => Some(values).filter(|it| it.terms.len() == 1 || are_points),
            };
            let is_described = |stem: &&String| description.contains(*stem);
            let score = stems.iter().filter(is_described).count()
                + usize::from(description.contains(phrase))
                + usize::from(clause.is_counted() && !clause.is_count() && !own.lengths.is_empty());
            let fits = |it: &Subject| {
                stems.last().iter().any(is_described)
                    && !(clause.is_range() && self.is_bounded(&it.terms[0]))
            };
            let is_topic = self.topic.is_some_and(|it| it.is_of(Some(own)));
            scored.extend(
                subject.filter(fits).map(|it| ((is_topic && is_text, score, is_topic), it)),
            );
        }
        let best = scored.iter().map(|it| it.0).max();
        scored.retain(|it| Some(it.0) == best);
        scored.pop().filter(|_| scored.is_empty()).map(|it| it.1)
    }

    /// What is said of letters is about the topic, or else about all texts. Text with spaces has
    /// parts, and the noun may be one of those.
    fn texts(&self, clause: &Headed) -> Option<Vec<Subject<'a>>> {
        let all = self.nouns.described.iter().map(|it| it.0);
        let mut texts = Vec::from_iter(all.filter(|it| it.scalar == Scalar::Text));
        let topic = self.topic.filter(|it| it.measured().is_text());
        let is_general = regex!("^모든 ").is_match(clause.phrase);
        let is_of_topic = |it: &&Parameter| topic.is_some_and(|topic| topic.is_of(Some(it)));
        if topic.is_some() && !is_general {
            texts.retain(is_of_topic);
        }
        let has_parts = |it: &&Parameter| {
            it.examples.iter().any(|it| it.to_string().contains(' '))
                || (it.values.len() > 1 && !is_general)
        };
        let is_of_text = clause.is_of_text() || clause.phrase.ends_with(" 길이");
        (is_of_text && !texts.is_empty() && !texts.iter().any(has_parts))
            .then(|| texts.iter().map(|it| Subject::within(it, it.lengths.len())).collect())
    }

    /// The only length, or else the only values, that nothing known speaks of.
    fn left_over(&self, clause: &Headed) -> Option<Subject<'a>> {
        let formulas = self.known.iter().filter(|it| it.form == Form::Formula);
        let spoken = Vec::from_iter(formulas.flat_map(|it| Slots::within(&it.text)));
        let is_open = |slot: &String| !spoken.contains(slot);
        let (phrase, is_count) = (clause.phrase, clause.is_count() || clause.is_counted());
        let may_be_length = is_count || regex!("(?:길이|크기|높이|너비|폭)$").is_match(phrase);
        let mut open = Vec::new();
        for (own, _) in self.nouns.described.iter().filter(|_| clause.is_range()) {
            let lengths =
                own.lengths.iter().enumerate().filter(|it| is_open(it.1) && may_be_length);
            open.extend(lengths.map(|(depth, _)| {
                Subject::within(own, 0).length_of().filter(|_| is_count && depth == 0)
            }));
            // A phrase that is about only one column must not bound the others.
            let names_all = regex!(",|[과와] ").split(phrase).count() == own.values.len()
                || regex!("좌표 ?값?$|^모든 ").is_match(phrase);
            let is_rival = !is_count || own.lengths.is_empty();
            if own.scalar == Scalar::Integer && is_rival && own.values.iter().any(is_open) {
                let values = Subject::within(own, own.lengths.len());
                open.push(Some(values).filter(|_| !is_count && names_all));
            }
        }
        open.pop().filter(|_| open.is_empty())?
    }
}
