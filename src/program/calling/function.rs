//! Gives a function its driver, and what its site supplies to every solution.
//!
//! A driver reads a line of JSON for each argument, and prints the result as JSON. What the
//! solution prints goes to standard error, which then ends with `caseforge-driver MICROSECONDS`:
//! the CPU time of the driver's own work. It finds a cycle in a linked list by Brent's method.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use regex::regex;

use super::entry::{self, Entry};
use super::portable;
use super::signature::{self, Function};
use crate::input::call::{Build, Call, USUAL_NAME};
use crate::program::language::table::Languages;
use crate::program::source::file::{Source, StartFile};
use crate::program::source::syntax::Syntax;
use crate::text::{counted, listed};

/// LeetCode imports these, and everything in them. `builtins` brings the usual `pow` back.
const PYTHON_MODULES: &str = "typing string re datetime collections heapq bisect copy math random \
    statistics itertools functools operator io sys json builtins";
const JAVA_PACKAGES: &str = "util util.function util.stream util.regex util.concurrent \
    util.concurrent.atomic math io";

/// The classes that LeetCode defines.
const JAVA_CLASSES: [(&str, &str); 3] = [
    ("ListNode", include_str!("drivers/ListNode.java")),
    ("Pair", include_str!("drivers/Pair.java")),
    ("TreeNode", include_str!("drivers/TreeNode.java")),
];
const CPP_CLASSES: [(&str, &str); 2] = [
    ("ListNode", include_str!("drivers/list_node.h")),
    ("TreeNode", include_str!("drivers/tree_node.h")),
];

/// `None` for a whole program.
pub fn driven(source: &Source, call: &Call) -> Result<Option<Source>> {
    let (label, text) = (&source.label, String::from_utf8_lossy(&source.text));
    let Some(syntax) = source.syntax() else { return Ok(None) };
    let code = syntax.code(&text);
    let is_c = source.path.extension().is_some_and(|it| it == "c");
    let has_driver =
        !is_c && matches!(syntax, Syntax::C | Syntax::Java | Syntax::JavaScript | Syntax::Python);
    let found = has_driver.then(|| entry::find(syntax, &code, call)).transpose();
    let found = found.with_context(|| format!("cannot call {label}"))?.flatten();
    let Some(Entry { function, others }) = found else {
        let is_class = regex!(r"\bclass\s|\.prototype\.").is_match(&code)
            && !regex!(r"\bclass\s+Solution\b").is_match(&code);
        if signature::reads_input(syntax, &code) {
            return Ok(None);
        } else if !has_driver {
            bail!("cannot call {label}: a function may be in C++, Java, Python or JavaScript");
        }
        bail!(
            "cannot call {label}: it has no function `{}`, or method of a `class Solution`, that takes {}{}",
            call.name,
            counted(call.parameters.len(), "argument"),
            if is_class {
                "; a class that gets a sequence of method calls is not supported"
            } else {
                ""
            }
        );
    };
    let mut pairs = function.parameters.iter().zip(&call.parameters);
    if let Some((_, plain)) = pairs.find(|(own, given)| {
        given.build == Build::Value && regex!(r"\b(?:Tree|List)Node\b").is_match(own)
    }) {
        bail!(
            "cannot call {label}: it takes `{}` as a node, and the problem's `call` gives a plain value; a node within another argument is not supported",
            plain.name
        );
    }
    let mut source = source.clone();
    source.notes.extend((!others.is_empty()).then(|| {
        format!(
            "{label} is called by its `{}`; if the site calls {} instead, put that name in problem.toml's `call`",
            function.name,
            listed(&others, "or")
        )
    }));
    let mut driven = Driven { source, text: &text, code: &code, function, call };
    match syntax {
        Syntax::Java => driven.java(),
        Syntax::JavaScript => {
            driven.script("caseforge_driver.cjs", include_str!("drivers/driver.cjs"));
            driven.supply("caseforge_queues.cjs", include_str!("drivers/queues.cjs"));
        }
        Syntax::Python => driven.python(),
        _ => driven.cpp(),
    }
    Ok(Some(driven.source))
}

/// For a problem with no `call`, where a function alone would pass by printing nothing, as its
/// reference does, or fail to link.
pub fn ensure_is_whole(source: &Source, languages: &Languages) -> Result<()> {
    let text = String::from_utf8_lossy(&source.text);
    let is_function = regex!(r"\bclass\s+Solution\b|\w\s+solution\s*\(");
    let Some(syntax) = source.syntax().filter(|_| is_function.is_match(&text)) else {
        return Ok(());
    };
    let code = syntax.code(&text);
    let may_have_more = !source.local_headers().is_empty()
        || languages.of_source(source).is_some_and(|it| it.own_commands().is_some());
    let may_print = matches!(syntax, Syntax::Python | Syntax::JavaScript)
        && regex!(r"\b(?:print|console|stdout|write)").is_match(&code);
    ensure!(
        !is_function.is_match(&code)
            || signature::reads_input(syntax, &code)
            || may_print
            || may_have_more,
        "{} is only a function, and the problem does not say how to call it; make the problem with `caseforge init DIR --statement FILE`, or add `call = \"solution(a, b)\"` to problem.toml, with the format's names",
        source.label
    );
    Ok(())
}

struct Driven<'a> {
    source: Source,
    text: &'a str,
    code: &'a str,
    function: Function,
    call: &'a Call,
}

impl Driven<'_> {
    /// Programmers supplies nothing, so a missing import is an error there.
    fn is_leetcodes(&self) -> bool {
        self.function.name != USUAL_NAME
    }

    /// Whether the result is an argument, as it was left. Where the solution does not declare
    /// that, only the problem can tell it from a forgotten `return`.
    fn works_in_place(&self) -> bool {
        let documented = regex!(
            r"@returns?\s*\{(\w+)(?:[^*]|\*[^/])*\*/\s*(?:var|let|const|function)\s+([\w$]+)|def\s+(\w+)[^\n]*\n(?:[^\n]*(?:\x22{3}|:type)[^\n]*\n)+\s*:rtype:\s*(\w+)"
        );
        let mut documented = documented.captures_iter(self.text).filter_map(|it| {
            let (name, result) = (it.get(2).or(it.get(3))?, it.get(1).or(it.get(4))?);
            (name.as_str() == self.function.name).then_some(result.as_str())
        });
        let annotated = Some(&*self.function.types).filter(|it| !it.is_empty());
        match annotated.or(documented.next()) {
            Some(result) => ["None", "void"].contains(&result),
            None => self.call.is_in_place,
        }
    }

    /// What the solution's file is called in the build.
    fn file_name(&self) -> String {
        let entry = PathBuf::from(self.source.entry().0);
        entry.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Adds a file beside the solution, and gives its path.
    fn supply(&mut self, name: &str, text: &str) -> PathBuf {
        let path = PathBuf::from(self.source.entry().0).with_file_name(name);
        self.source.supplied.files.insert(path.clone(), text.into());
        path
    }

    /// Whether it uses a class of the site's, and has none of its own by that name.
    fn lacks(&self, class: &str) -> bool {
        let uses = regex!(r"(\b(?:class|struct|record)\s+)?\b(\w+)(\s*[{<(:]|\s+[ei]\w+s\b)?");
        let uses = Vec::from_iter(uses.captures_iter(self.code).filter(|it| it[2] == *class));
        !uses.is_empty() && uses.iter().all(|it| it.get(1).is_none() || it.get(3).is_none())
    }

    /// These languages have no types, so the driver is told which arguments are made of nodes.
    fn script(&mut self, name: &str, driver: &str) {
        let shapes = self.call.parameters.iter().map(|it| match it.build {
            Build::Value | Build::Tuple => "value".to_owned(),
            Build::Linked => format!("linked{}", "*".repeat(it.depth - 1)),
            Build::Tree | Build::SearchTree => format!("tree{}", "*".repeat(it.depth - 1)),
        });
        let settings = serde_json::json!({
            "file": self.file_name(),
            "name": self.function.name,
            "is_method": self.function.is_method,
            "is_leetcodes": self.is_leetcodes(),
            "works_in_place": self.works_in_place(),
            "shapes": Vec::from_iter(shapes),
        });
        self.supply("caseforge_call.json", &settings.to_string());
        self.source.supplied.start = Some(StartFile::File(self.supply(name, driver)));
    }

    fn python(&mut self) {
        self.script("caseforge_driver.py", include_str!("drivers/driver.py"));
        if self.is_leetcodes() {
            let modules = || PYTHON_MODULES.split(' ');
            let mut imports =
                String::from_iter(modules().map(|it| format!("from {it} import *\n")));
            imports.extend(modules().map(|it| format!("import {it}\n")));
            if regex!(r"\bSorted(List|Dict|Set)\b").is_match(self.code) {
                imports += "from sortedcontainers import *\n";
            }
            self.supply("caseforge_imports.py", &imports);
        }
    }

    fn java(&mut self) {
        // The imports share the first line, so that the others keep their numbers.
        let packages = JAVA_PACKAGES.split(' ').filter(|_| self.is_leetcodes());
        let imports = String::from_iter(packages.map(|it| format!("import java.{it}.*; ")));
        let text = regex!(r"(?m)^[ \t]*package\s[\w. ]+;").replace(self.text, "");
        self.source.text = (imports + &text).into();
        let driver =
            include_str!("drivers/CaseforgeDriver.java").replace("@NAME@", &self.function.name);
        let lacking = Vec::from_iter(JAVA_CLASSES.into_iter().filter(|(name, _)| {
            let is_beside =
                self.source.companions.keys().any(|it| it.with_extension("").ends_with(name));
            self.is_leetcodes() && self.lacks(name) && !is_beside
        }));
        for (class, text) in lacking.into_iter().chain([("CaseforgeDriver", driver.as_str())]) {
            let path = self.supply(&format!("{class}.java"), text);
            self.source.supplied.units.push(path);
        }
        self.source.supplied.start = Some(StartFile::Class("CaseforgeDriver".to_owned()));
    }

    /// The solution's file is included as it is, so that messages quote its own lines. The driver
    /// comes before it, since its macros would otherwise change that.
    fn cpp(&mut self) {
        let (mut before, all) = (String::new(), "#include <bits/stdc++.h>\n");
        // It is precompiled only where it comes first.
        if self.is_leetcodes() || self.code.trim_start().starts_with(all) {
            before += all;
        }
        if self.is_leetcodes() {
            before += "using namespace std;\n";
            if self.code.contains("ranges::") {
                before += include_str!("drivers/newer_ranges.h");
            }
            before.extend(CPP_CLASSES.iter().filter(|it| self.lacks(it.0)).map(|it| it.1));
        }
        if let Some(text) = portable::rewritten(self.text) {
            self.source.text = text.into();
        }
        self.supply("caseforge_driver.h", include_str!("drivers/driver.h"));
        let Function { name, parameters, is_method, .. } = &self.function;
        let declared = parameters.iter().take(self.call.parameters.len());
        let declared = Vec::from_iter(declared.flat_map(|it| it.split('=').next())).join(", ");
        // A macro that the body defines would change what those words mean after the source.
        let redefines_int = regex!(r"#\s*define\s+int\b").is_match(self.code);
        let signature =
            match redefines_int && *is_method && parameters.len() == self.call.parameters.len() {
                true => format!("decltype(&Solution::{name})"),
                false => format!("void({declared})"),
            };
        let (base, callee) = match is_method {
            true => (" : Solution", format!("(new Solution())->{name}")),
            false => ("", format!("::{name}")),
        };
        // Within a derived class, the parameters may use the solution's own names for types.
        let unit = format!(
            "{before}#include \"caseforge_driver.h\"\n#define main caseforge_unused_main\n\
             #include \"{}\"\n#undef main\n\
             struct CaseforgeCall{base} {{ using Parameters = {signature}; }};\n\
             signed main() {{ caseforge::Driver<CaseforgeCall::Parameters>::run([](auto&... caseforge_arguments) {{ return {callee}(caseforge_arguments...); }}); }}\n",
            self.file_name()
        );
        self.source.supplied.start =
            Some(StartFile::Unit(self.supply("caseforge_driver.cpp", &unit)));
    }
}
