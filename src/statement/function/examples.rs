//! The examples of a function's statement, and the sections around them.

use regex::regex;
use serde_json::Value;

use super::wording::{ENGLISH, KOREAN, Wording};
use crate::diagnostic::Diagnostic;
use crate::statement::document::{MOST_SAMPLES, Statement};

const DEEPEST_LIST: usize = 8;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Site {
    LeetCode,
    #[default]
    Programmers,
}

impl Site {
    /// Its name in the table of judges.
    pub fn name(self) -> &'static str {
        match self {
            Self::LeetCode => "leetcode",
            Self::Programmers => "programmers",
        }
    }
}

#[derive(Default)]
pub struct Page {
    pub site: Site,
    pub title: Option<String>,
    pub story: String,
    pub constraints: String,
    /// The examples with their explanations, and what follows them in the statement.
    pub notes: String,
    /// What a paste of LeetCode's whole page has after the statement.
    surroundings: String,
    /// Whether it was pasted from a browser, so that `10^5` may have become `105`.
    pub is_flat: bool,
    /// Empty for a function. A few of Programmers' problems read the arguments from standard input.
    pub values_per_line: Vec<usize>,
    pub names: Vec<String>,
    pub examples: Vec<Example>,
}

pub struct Example {
    pub arguments: Vec<Value>,
    pub result: Value,
}

impl Page {
    /// `None` if it is no function's statement.
    pub fn read(statement: &Statement) -> Option<Result<Self, Diagnostic>> {
        // Plain text that quotes a web page has been taken for one.
        let quotes_markup =
            regex!(r"(?s)\A[^<]*\n문제 설명\r?\n[^<]{80}.*<html").is_match(&statement.pasted);
        let text = if quotes_markup { &statement.pasted } else { &statement.text };
        let text = text.replace(['\u{200b}', '\u{feff}', '\r'], "").replace('\u{a0}', " ");
        if regex!(r#"(?m)^[\W_]*Input[\s:*`]*\[\s*"[A-Z]\w*"\s*,.*\]\s*\[\s*\["#).is_match(&text) {
            return Some(Err(Diagnostic::new(
                "this problem is a class that gets a sequence of method calls, which is not supported",
            )
            .help("write a program that reads the calls and makes them, and a format for it".to_owned())));
        }
        // A paste of the whole page goes on with the editor.
        let own = regex!(r"\n[sS]olution\.[a-z]+\n").split(&text).next().unwrap_or_default();
        let of_programmers = || {
            let in_table = Self::of_programmers(&with_tables_turned(own));
            in_table.or_else(|| Self::of_plain_input(own)).or_else(|| Self::of_one_list(own))
        };
        // The usual reader would make up lines of input for it.
        let unreadable = || {
            let of_function = regex!(
                r"solution ?함수|함수,? solution|\n[sS]olution\.[a-z]+\n(?s:.*)\bsolution\(|\nclass Solution\b"
            );
            let has_examples =
                regex!(r"(?m)^[\W_]*(?:입출력 ?예|예제 ?입출력|Example 1:)").is_match(&text);
            (has_examples && of_function.is_match(&text)).then(|| {
                Err(by_hand(
                    "this is a function's statement, but its examples do not name the arguments in a table",
                ))
            })
        };
        let page =
            Self::of_leetcode(&text).or_else(|| of_programmers().map(Ok)).or_else(unreadable)?;
        let is_marked_up = statement.pasted.contains("</li>");
        let is_flat =
            |page: &Self| !is_marked_up && !regex!(r"[0-9]\^").is_match(&page.constraints);
        let title = regex!(
            r"(?m)^[0-9]{1,4}\. (.+)\s+(?:Solved|Attempted|Easy|Medium|Hard)$|\A\s*코딩테스트 연습\n(?:.*\n)*?(.+)\n+문제 설명$"
        );
        let title = title.captures(&text).map(|it| it.extract::<1>().1[0].trim().to_owned());
        Some(page.map(|page| Self { is_flat: is_flat(&page), title, ..page }))
    }

    pub fn wording(&self) -> &'static Wording {
        match self.site {
            Site::LeetCode => &ENGLISH,
            Site::Programmers => &KOREAN,
        }
    }

    pub fn answer_of(&self, example: &Example) -> String {
        let printed = example.result.as_str().filter(|_| !self.values_per_line.is_empty());
        format!("{}\n", printed.map_or(example.result.to_string(), str::to_owned))
    }

    /// A paste of LeetCode's whole page has the editor's text, which names the method.
    pub fn method(&self) -> Option<&str> {
        let (_, editor) = self.surroundings.rsplit_once("Copyright ©")?;
        let head = regex!(r"(\w+)(?: = function)?\(([^()\n]*)\)");
        let has_names = |found: &regex::Captures| {
            let words = Vec::from_iter(regex!(r"\w+").find_iter(&found[2]).map(|it| it.as_str()));
            self.names.iter().all(|name| words.contains(&&**name))
        };
        let mut methods = head.captures_iter(editor).filter(has_names).filter_map(|it| it.get(1));
        // Once the user has written more there, it does not tell which is the site's.
        methods.next().filter(|_| methods.next().is_none()).map(|it| it.as_str())
    }

    fn of_leetcode(text: &str) -> Option<Result<Self, Diagnostic>> {
        let end = regex!(r"\n[\W_]*(?:Seen this question|Accepted\s+[0-9]|Copyright ©)").find(text);
        let (text, surroundings) = text.split_at(end.map_or(text.len(), |it| it.start()));
        let start =
            regex!(r"Example ?1?[*\s]*:[^:]{0,300}?Input[*]*:[*\s`]*\w+ ?= ?").find(text)?;
        let example = regex!(r"(?s)Input[*]*:[*\s`]*(\w+ ?=.*?)[\s*`]*(?:Output[*]*:?[*\s]*)+");
        let (mut names, mut examples) = (Vec::new(), Vec::new());
        for found in example.captures_iter(&text[start.start()..]).take(MOST_SAMPLES) {
            let (mut rest, mut own, mut arguments) = (&found[1], Vec::new(), Vec::new());
            while let Some(name) = regex!(r"^[\s,`]*(\w+)\s*=\s*").captures(rest) {
                rest = &rest[name[0].len()..];
                own.push(name[1].to_owned());
                arguments.extend(literal(&mut rest, 0));
            }
            let mut after = &text[start.start() + found.get_match().end()..];
            let result =
                literal(&mut after, 0).filter(|_| !after.trim_start_matches(' ').starts_with(','));
            let is_whole =
                own.len() == arguments.len() && (names.is_empty() || own.len() == names.len());
            let Some(result) = result.filter(|_| is_whole) else {
                let what =
                    format!("example {} is not plain arguments and one result", examples.len() + 1);
                return Some(Err(by_hand(&what)));
            };
            names = own;
            examples.push(Example { arguments, result });
        }
        let listed = regex!(
            r"(?s)\n[#*\s]*Constraints?[*]*:[*]*(.*?)(?:\n[\W_]*(?:Follow[- ]?[uU]p|Note: This)|$)"
        );
        Some(Ok(Self {
            site: Site::LeetCode,
            story: text[..start.start()].to_owned(),
            notes: text[start.start()..].to_owned(),
            constraints: listed.captures(text).map_or(String::new(), |it| it[1].to_owned()),
            surroundings: surroundings.to_owned(),
            names,
            examples,
            ..Self::default()
        }))
        .filter(|page| page.as_ref().is_ok_and(|it| !it.examples.is_empty()))
    }

    fn of_programmers(text: &str) -> Option<Self> {
        let table = regex!(
            r"(?m)^[\W_]*(?:입출력 ?예[제시]?|예제 ?입출력)[^\w\n]*\n\s*((?:[ `()\w]+\t\n)+|[|\t `()\w]+\n)(?:[-|: ]+\n)?"
        );
        let (found, mut names) = table.captures_iter(text).find_map(|found| {
            let heads = regex!(r"\w*\((\w+)\)").replace_all(&found[1], "$1");
            let names = regex!(r"\w+").find_iter(&heads).map(|it| it.as_str().to_owned());
            let mut names = Vec::from_iter(names.skip_while(|it| it == "예제"));
            names.pop_if(|it| it == "설명");
            let are_names =
                names.len() > 1 && names[..names.len() - 1].iter().all(|it| it.is_ascii());
            are_names.then(|| (found.get_match(), names))
        })?;
        // Some tables number their rows in a first column, or explain them in a last one.
        let rows = regex!(r"(?m)^[| ]*예 ?[0-9]+\s").replace_all(&text[found.end()..], "");
        names.drain(..usize::from(names[0] == "no" && rows.len() < text.len() - found.end()));
        let heads = Vec::from_iter(found.as_str().split(['\t', '|', '\n']).map(str::trim));
        let [before, after] = ["예제", "설명"].map(|it| usize::from(heads.contains(&it)));
        let (mut rest, mut examples) = (&*rows, Vec::new());
        while let Some(cells) =
            row(&mut rest, before + names.len() + after).filter(|_| examples.len() < MOST_SAMPLES)
        {
            let mut arguments = cells[before..before + names.len()].to_vec();
            examples.push(Example { result: arguments.pop()?, arguments });
        }
        names.pop();
        let page = Self {
            notes: rest.to_owned(),
            names,
            examples,
            ..Self::before_examples(&text[..found.start()])
        };
        Some(page).filter(|it| !it.examples.is_empty())
    }

    /// The story names the values in the order in which the examples have them.
    fn of_plain_input(text: &str) -> Option<Self> {
        let start = regex!(r"(?m)^[\W_]*입출력 예\s*^입력 #1")
            .find(text)
            .filter(|_| text.contains("문제 설명"))?;
        let mut page = Self::before_examples(&text[..start.start()]);
        let giving = regex!(r"[^\n.]*[A-Za-z][^\n.]*?주어").find(&page.story)?.as_str();
        page.names = regex!(r"[A-Za-z][A-Za-z0-9_]*")
            .find_iter(giving)
            .map(|it| it.as_str().to_owned())
            .collect();
        let sides = regex!(
            r"(?s)^[0-9]+\s*(?:```\n)?(.*?)\s*(?:```\s*)?출력 #[0-9]+\s*(?:```\n(.*?)\n+```|(.*?)(?:\n\n|\n입출력 예|\n※|\n?$))"
        );
        for example in text[start.start()..].split("입력 #").skip(1).take(MOST_SAMPLES) {
            let [input, output] = sides.captures(example)?.extract().1;
            let counts = Vec::from_iter(input.lines().map(|it| it.split_whitespace().count()));
            let is_like_the_first = page.examples.is_empty() || counts == page.values_per_line;
            (is_like_the_first && counts.iter().sum::<usize>() == page.names.len()).then_some(())?;
            let value = |word: &str| word.parse::<i64>().map_or(word.into(), Value::from);
            let arguments = input.split_whitespace().map(value).collect();
            page.examples.push(Example { arguments, result: output.into() });
            page.values_per_line = counts;
        }
        Some(page).filter(|it| !it.names.is_empty())
    }

    /// The examples are `입력: […]` and `출력: …`, and only the story names the argument.
    fn of_one_list(text: &str) -> Option<Self> {
        let start = regex!(r"(?m)^[\W_]*입출력 ?예").find(text)?.start();
        let named = regex!(r"배열 `?([a-z]\w*?)`?(?-u:\b)|(?-u:\b)([a-z]\w*)`? 배열")
            .captures(&text[..start])?;
        let names = vec![named.extract::<1>().1[0].to_owned()];
        let example = |text: &str| {
            let (mut argument, mut result) = text.split_once("출력:")?;
            let arguments = vec![literal(&mut argument, 0).filter(Value::is_array)?];
            Some(Example { arguments, result: literal(&mut result, 0)? })
        };
        let examples = text[start..].split("입력:").skip(1).take(MOST_SAMPLES).map(example);
        let examples = examples.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())?;
        Some(Self { names, examples, ..Self::before_examples(&text[..start]) })
    }

    /// The story and the constraints of Programmers.
    fn before_examples(text: &str) -> Self {
        let text = text.split_once("문제 설명").map_or(text, |(_, rest)| rest);
        let heading = regex!(r"(?m)^[\W_]*(?:[제재]한 ?(?:사항|조건)?|[가-힣 ]{1,8} 제한 ?사항|제약 ?(?:사항|조건)|입력 형식|매개변수 설명)[^\w\n]*$").find(text);
        let (story, constraints) =
            heading.map_or((text, ""), |it| (&text[..it.start()], &text[it.end()..]));
        // The tests of correctness are a small part of those of efficiency.
        let aside = regex!(
            r"(?ms)^[\W_]*(?:출력 형식|테스트 케이스 구성 안내).*|^[\W_]*정확성 테스트[^\n]*제한 ?사항.*?^[\W_]*효율성 테스트[^\n]*"
        );
        // Older statements introduce the arguments only here.
        let giving = regex!(r"^\s*[^\n.]*(?:주어진|들어온|입력받는)다\.").find(constraints);
        let giving = giving.map_or("", |it| it.as_str());
        Self {
            site: Site::Programmers,
            story: format!("{story}\n{giving}"),
            constraints: aside.replace_all(&constraints.replacen(giving, "", 1), "").into_owned(),
            ..Self::default()
        }
    }
}

fn by_hand(cause: &str) -> Diagnostic {
    Diagnostic::new(cause)
        .help("write `call` in problem.toml and an input.format by hand".to_owned())
}

/// Some statements have a table for each example, with a row for each argument. This makes them one.
fn with_tables_turned(text: &str) -> String {
    let tables = regex!(
        r"(?m)(?:^(?:변수명|매개변수)\t값\s*\n(?:\w+\t.*\n)+?(?:answer|출력|return|result)\t.*\n\s*)+"
    );
    let turned = |found: &regex::Captures| {
        let rows = regex!(r"(?:변수명|매개변수)\t값").split(&found[0]).skip(1).map(|table| {
            let cells = table.lines().filter_map(|line| line.split_once('\t'));
            let (names, values): (Vec<_>, Vec<_>) = cells.unzip();
            [names, values].map(|row| row.join("\t") + "\n")
        });
        let rows = Vec::from_iter(rows);
        String::from_iter([&rows[0][0]].into_iter().chain(rows.iter().map(|it| &it[1])).cloned())
    };
    tables.replace(text, turned).into_owned()
}

/// The cells of the table's next row. Older problems have text without quotes.
fn row(rest: &mut &str, count: usize) -> Option<Vec<Value>> {
    let mut after = *rest;
    let mut cell = || {
        after = after.trim_start_matches(|c: char| c.is_whitespace() || c == '|');
        literal(&mut after, 0)
            .filter(|_| after.chars().next().is_none_or(|c| c.is_whitespace() || c == '|'))
    };
    let cells: Option<Vec<Value>> = (0..count).map(|_| cell()).collect();
    if cells.is_some() && regex!(r"^[ \t|]*(?:\n|$)").is_match(after) {
        *rest = after;
        return cells;
    }
    // A saved page has each cell on a line of its own.
    let paragraph = rest
        .trim_start()
        .split_once("\n\n")
        .filter(|it| it.0.lines().count() == count && it.0.ends_with(' '));
    let (line, after) = paragraph.or(rest.trim_start().split_once('\n'))?;
    let separator = ['\n', '\t', '|'].into_iter().find(|&it| line.contains(it)).unwrap_or(' ');
    let words = Vec::from_iter(line.split(separator).map(str::trim).filter(|it| !it.is_empty()));
    let value = |word: &&str| {
        let mut left = *word;
        literal(&mut left, 0)
            .filter(|_| left.is_empty())
            .unwrap_or_else(|| word.trim_matches('`').into())
    };
    *rest = after;
    let is_row = words.len() == count && line.is_ascii() && !line.starts_with(['#', '>', '-']);
    is_row.then(|| words.iter().map(value).collect())
}

/// JSON, or as loosely as people write it.
fn literal(rest: &mut &str, depth: usize) -> Option<Value> {
    *rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '`');
    let value = if let Some(inside) = rest.strip_prefix(['[', '{']).filter(|_| depth < DEEPEST_LIST)
    {
        let mut items = Vec::new();
        *rest = inside;
        loop {
            *rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ",`".contains(c));
            if let Some(after) = rest.strip_prefix([']', '}']) {
                *rest = after;
                break Value::Array(items);
            }
            items.push(literal(rest, depth + 1)?);
        }
    } else {
        let scalar = regex!(
            r#"^(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[“”][^“”\n]*[“”]|[-+]?[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?|(?i:true|false|null)\b)"#
        );
        let grouped = regex!(r"^-?[0-9]{1,3}(?:,[0-9]{3})+\b").find(rest).filter(|_| depth == 0);
        let token = grouped.or(scalar.find(rest))?.as_str();
        *rest = &rest[token.len()..];
        let mut inside = token.chars();
        match (inside.next()?, inside.next_back()) {
            ('"', _) => serde_json::from_str(token).unwrap_or_else(|_| inside.as_str().into()),
            ('\'' | '“' | '”', _) => inside.as_str().into(),
            _ => serde_json::from_str(&token.to_lowercase().replace([',', '+'], ""))
                .unwrap_or(token.into()),
        }
    };
    *rest = rest.trim_start_matches('`');
    Some(value)
}
