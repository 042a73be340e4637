//! Turns HTML into text with Markdown's headings and code, and with its mathematics as TeX. What is
//! no known tag stays, since `a<b` is common in the text around.

use std::ops::Range;

use regex::regex;

use super::heading::{Heading, Part};

/// Where text that is no web page has its samples, in which `<b>` and `&lt;` are data.
fn verbatim(text: &str) -> Vec<Range<usize>> {
    let blocks = regex!(r"(?ms)^ *```[^`\n]*\n.*?^ *```").find_iter(text);
    let blocks: Vec<Range<usize>> = blocks.map(|block| block.range()).collect();
    if !blocks.is_empty() || regex!(r"(?i)<pre\b").is_match(text) {
        return blocks;
    }
    let heads_samples = |line: &str| {
        Heading::of(line).is_some_and(|it| {
            [Part::Examples, Part::SampleInput, Part::SampleInputAndOutput].contains(&it.part)
        })
    };
    let before = text.split_inclusive('\n').take_while(|line| !heads_samples(line));
    let samples = before.map(str::len).sum()..text.len();
    Vec::from([samples])
}

pub fn to_text(pasted: &str) -> String {
    let is_markdown = regex!(r"\n#+ +\w\w").is_match(pasted);
    let (mut text, mut from) = (String::new(), 0);
    for kept in verbatim(pasted) {
        text += &markup_to_text(&pasted[from..kept.start], is_markdown);
        from = kept.end;
        text += &pasted[kept];
    }
    text + &markup_to_text(&pasted[from..], is_markdown)
}

fn markup_to_text(html: &str, is_markdown: bool) -> String {
    let tag = regex!(
        r"(?is)<!--.*?-->|<!doctype[^>]*>|<(/?)(mjx-[a-z-]+|[a-z][a-z0-9]*)((?:\s+[a-z_:][\w:.-]*(?:\s*=\s*(?:\x22[^\x22]*\x22|'[^']*'|[^\s>]+))?)*)\s*(/?)>"
    );
    let mut page = Page::default();
    let (mut from, is_whole_page) =
        (0, regex!(r"(?i)<(html|body|div)\b").is_match(html) && !is_markdown);
    for found in tag.captures_iter(html) {
        let part = |at: usize| found.get(at).map_or("", |part| part.as_str());
        let name = part(2).to_lowercase();
        // One letter with no `=` after it is more likely a comparison.
        if name.len() == 1
            && !("abipsu".contains(&name) && (part(3).is_empty() || part(3).contains('=')))
        {
            continue;
        }
        page.text(&html[from..found.get_match().start()], is_whole_page);
        from = found.get_match().end();
        match (part(1).is_empty(), part(4).is_empty()) {
            (false, _) => page.close(&name),
            (true, has_body) => page.open(name, part(3), has_body),
        }
    }
    page.text(&html[from..], is_whole_page);
    page.out
}

#[derive(Default)]
struct Page {
    out: String,
    /// Each open element's name, what ends it in the text, and whether it shows its text.
    open: Vec<(String, &'static str, Option<bool>)>,
    /// What starts each line of the next code block: Kattis's sign for a side of a dialogue.
    speaker: &'static str,
}

/// Nesting beyond this is not followed, so that closing a tag stays quick.
const DEEPEST: usize = 200;

impl Page {
    fn is_shown(&self) -> bool {
        self.open.iter().rev().find_map(|(.., shows)| *shows).unwrap_or(true)
    }

    fn is_in_pre(&self) -> bool {
        self.open.iter().any(|(name, ..)| name == "pre")
    }

    fn text(&mut self, text: &str, joins_lines: bool) {
        if self.is_shown() {
            let text = html_escape::decode_html_entities(text);
            if self.is_in_pre() {
                self.code(&text);
            } else {
                self.out += &if joins_lines { text.replace('\n', " ") } else { text.into() };
            }
        }
    }

    fn code(&mut self, text: &str) {
        // HTML drops a line break that comes first in a `pre`.
        let is_first = self.out.ends_with("```\n");
        let text = text.strip_prefix('\n').filter(|_| is_first).unwrap_or(text);
        for line in text.split_inclusive('\n') {
            self.out.extend([if self.out.ends_with('\n') { self.speaker } else { "" }, line]);
        }
    }

    fn open(&mut self, name: String, attributes: &str, has_body: bool) {
        let has = |words: &[&str]| words.iter().any(|word| attributes.contains(word));
        // A page that has been rendered has each formula several times; only its TeX is taken.
        let shows = match name.as_str() {
            "annotation" => Some(true),
            _ if has(&["math/tex", "mjx-copytext"]) => Some(true),
            "script" | "style" | "head" | "nav" | "button" | "math" | "mjx-container" | "svg" => {
                Some(false)
            }
            _ => has(&["katex-html", "\"MathJax", "lang-ja", "btn-copy", "output-copier"])
                .then_some(false),
        };
        let sides = [("sampleinteractionread", "<"), ("sampleinteractionwrite", ">")];
        if name == "div" {
            self.speaker = sides.iter().find(|(class, _)| has(&[class])).map_or("", |side| side.1);
        }
        let (start, end) = match name.as_str() {
            // A formula that is a picture cannot be read, and must not vanish unnoticed.
            "img" if has(&["formula"]) => (" [picture] ", ""),
            "br" => ("\n", ""),
            "sub" => ("_{", "}"),
            "sup" => ("^{", "}"),
            "div" if self.is_in_pre() => ("", "\n"),
            "pre" => ("\n```\n", "\n```\n"),
            "li" => ("\n- ", "\n"),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => ("\n# ", "\n"),
            // The heads of a table share a line, so that a subtask's "Constraints" opens no section.
            "th" => ("", "\t"),
            "div" if has(&["section-title", "\"title\""]) => ("\n# ", "\n"),
            "div" if has(&["property-title"]) => ("", " "),
            "p" if self.open.last().is_some_and(|(outer, ..)| outer == "td") => ("", " "),
            "p" | "div" | "ul" | "ol" | "tr" | "section" | "center" | "blockquote" => {
                ("\n\n", "\n\n")
            }
            "td" => ("", " "),
            "code" | "tt" if !self.is_in_pre() => ("`", "`"),
            _ if has(&["tex-font-style-tt"]) => ("`", "`"),
            _ => ("", ""),
        };
        if self.is_shown() {
            self.out += start;
        }
        let is_void = ["br", "img", "hr", "meta", "link", "input", ""].contains(&name.as_str());
        if has_body && !is_void && self.open.len() < DEEPEST {
            self.open.push((name, end, shows));
        }
    }

    fn close(&mut self, name: &str) {
        if let Some(at) = self.open.iter().rposition(|(open, ..)| open == name) {
            let end = self.open.drain(at..).next().map_or("", |(_, end, _)| end);
            if self.is_shown() {
                self.out += end;
            }
        }
    }
}
