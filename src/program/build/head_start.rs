//! Work that a compiler would repeat for every source, done once and kept in the cache.

use std::ffi::OsString;
use std::path::Path;

use regex::bytes::regex;

use crate::program::language::entry::Language;
use crate::program::source::file::Source;

const CLASS_ARCHIVE: &str = "javac.jsa";
/// It makes javac load the classes that a usual solution needs.
const USUAL_JAVA: &str = "import java.util.*;
class Usual {
    public static void main(String[] words) throws Exception {
        List<String> list = new ArrayList<>(Arrays.asList(words));
        list.sort((a, b) -> a.length() - b.length());
        for (String word : list) System.out.println(word + 1);
    }
}
";

/// What to build, and how.
pub(super) struct HeadStart {
    pub source: Source,
    pub language: Language,
    /// What a compiler's command gains, given the folder of that build.
    pub words: fn(&Path) -> Vec<OsString>,
}

impl HeadStart {
    pub fn for_compiling(source: &Source, language: &Language, command: &str) -> Option<Self> {
        (!language.has_own_commands && !language.adaptation.skips_precompiling).then_some(())?;
        match language.id.as_str() {
            "cpp" => Self::precompiled_header(source, language, command),
            "java" => Self::class_archive(language, command),
            _ => None,
        }
    }

    /// Parsing `bits/stdc++.h` is most of a build. Only the usual C++17 command gets it
    /// precompiled, since each set of flags would need 100 MB of its own.
    fn precompiled_header(source: &Source, language: &Language, command: &str) -> Option<Self> {
        // A pragma or a macro before it would change what the header means.
        let comes_first =
            regex!(r"\A(?:\s|//[^\n]*\n|/\*(?s-u:.*?)\*/)*#\s*include\s*<bits/stdc\+\+\.h>");
        let is_usual = command.contains("gnu++17")
            && command.ends_with("-pthread")
            && comes_first.is_match(source.first_unit().1);
        let flags = command.split_once(" -iquote").filter(|_| is_usual)?.0.replace(" -static", "");
        let header = b"#include <bits/stdc++.h>\n";
        Some(Self {
            source: Source::new("bits/stdc++.h".to_owned(), "/precompiled/all.h".into(), header),
            language: language.compiled_by(format!(
                "{flags} -pthread -x c++-header -o {{build_dir}}/bits/stdc++.h.gch {{source}}"
            )),
            words: |folder| vec!["-I".into(), folder.into()],
        })
    }

    /// Half of javac's time goes into loading its own classes, which a JVM from version 13 can map
    /// from an archive. An older one is told to ignore what it does not know, and leaves none.
    fn class_archive(language: &Language, command: &str) -> Option<Self> {
        let options = command.split(' ').filter(|word| word.starts_with("-J-XX:"));
        let options = Vec::from_iter(options).join(" ");
        let path = "/precompiled/Usual.java".into();
        Some(Self {
            source: Source::new("Usual.java".to_owned(), path, USUAL_JAVA.as_bytes()),
            language: language.compiled_by(format!(
                "javac {options} -J-XX:+IgnoreUnrecognizedVMOptions \
                 -J-XX:ArchiveClassesAtExit={CLASS_ARCHIVE} -d {{build_dir}} {{source}}"
            )),
            words: |folder| {
                let archive = folder.join(CLASS_ARCHIVE);
                let mut option = OsString::from("-J-XX:SharedArchiveFile=");
                option.push(&archive);
                // A JVM that cannot use it goes on without, and its warning is no compile error.
                let words = vec![option, "-J-Xlog:disable".into()];
                if archive.is_file() { words } else { Vec::new() }
            },
        })
    }
}
