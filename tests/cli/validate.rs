use serde_json::json;

use crate::support::*;

#[test]
fn each_error_names_its_place_its_value_and_its_rule() {
    let desk = Desk::new();
    for (input, line, column, message) in [
        ("4 1\n0 1 0 1\n2 1 9\n", 3, 5, "b[2] is 9, but must be in 1..N, and N is 4"),
        ("2 1\n0 1\n2 1 1\n", 3, 5, "b[2] is 1, and so is b[1], but `distinct(b)` must hold"),
        ("9 1\n", 1, 1, "N is 9, but must be in 1..8"),
        ("+1 1\n", 1, 1, "N is \"+1\", but a number must not have a plus sign"),
        ("1 01\n", 1, 3, "K is \"01\", but a number must not have a leading zero"),
        ("1 1\n-0\n", 2, 1, "a[1] is \"-0\", but zero must not have a minus sign"),
        (
            "18446744073709551617 1\n",
            1,
            1,
            "N is 18446744073709551617, which overflows a signed 64-bit integer",
        ),
        ("1.0 1\n", 1, 1, "N is \"1.0\", but must be an integer"),
        ("2 1\n0\n", 2, 2, "the line ends where a[2] is expected"),
        ("1 1\n0 0\n", 2, 3, "expected the end of the line, but found \"0\""),
        ("1 2\n0\n1 1\n", 4, 1, "the file ends where B is expected"),
        ("1 1\n0\n1 1\n1 1\n", 4, 1, "expected the end of the file, but found \"1\""),
        ("1 1\n\n0\n1 1\n", 2, 1, "there is a blank line where values are expected"),
        ("", 1, 1, "the file ends where N is expected"),
        ("1 \x1b[2J\n", 1, 3, "K is \"\\x1b[2J\", but must be an integer"),
    ] {
        let error = &desk.pipe("validate --json", input).exits(1).json()["files"][0]["errors"][0];
        assert_eq!(
            json!([error["line"], error["column"], error["message"]]),
            json!([line, column, message])
        );
    }
    desk.pipe("validate", "2 1\n0 1\n2 1 1\n")
        .says("<stdin>:3:5")
        .says("first here")
        .says("again here");
}

#[test]
fn files_as_people_save_them_are_named_read_and_fixed() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(order)
            .collect::<Vec<u8>>()
    };
    let desk = Desk::new();
    desk.script(
        "same",
        &format!(
            "[ \"$(od -c)\" = \"$(printf '{}' | od -c)\" ] && echo 1",
            SAMPLE.replace('\n', "\\n")
        ),
    );
    for (bytes, cause) in [
        (SAMPLE.replace('\n', "\r\n").into_bytes(), "CRLF"),
        (SAMPLE.replace('\n', "\r").into(), "ends in CR "),
        (format!("\u{feff}{SAMPLE}").into(), "byte order mark"),
        (utf16(u16::to_le_bytes), "UTF-16"),
        (utf16(u16::to_be_bytes), "UTF-16"),
        (SAMPLE.replace(' ', "\t").into(), "a tab"),
        (SAMPLE.replace(' ', "  ").into(), "doubled space"),
        (SAMPLE.replace('\n', " \n").into(), "trailing space"),
        (format!(" {SAMPLE}").into(), "leading space"),
        (SAMPLE.replace(' ', "\u{a0}").into(), "no-break space"),
        (SAMPLE.trim_end().into(), "no final newline"),
        (format!("\n\n{SAMPLE}").into(), "blank line"),
        (format!("{SAMPLE}\n \n").into(), "blank line at its end"),
    ] {
        desk.write("t/a.in", &bytes);
        desk.run("validate t/a.in").exits(1).says(cause).says("--fix");
        desk.run("validate --lenient t").exits(0);
        assert_eq!(desk.run("solve t/a.in").exits(0).stdout, "1\n");
        desk.run("check ./same --tests t").exits(0);
        assert_eq!(desk.files("t")["a.in"], bytes);
        desk.run("validate --fix t").exits(0).says("fixed");
        assert_eq!(desk.read("t/a.in"), SAMPLE);
    }
}

#[test]
fn fix_leaves_a_file_alone_unless_the_result_is_valid() {
    let desk = Desk::new();
    desk.write("a.in", "\r\n1 1\r\n7\r\n1 1\r\n");
    desk.run("validate --fix a.in").exits(1).says("a.in:3:1").says("a[1] is 7");
    assert_eq!(desk.read("a.in"), "\r\n1 1\r\n7\r\n1 1\r\n");
}

#[test]
fn a_folder_is_walked_and_every_bad_file_is_reported() {
    let desk = Desk::new();
    desk.write("t/1.in", SAMPLE)
        .write("t/1.out", "1\n")
        .write("t/deep/2.in", "0\n")
        .write("t/3.in", "x\n");
    desk.run("validate t")
        .exits(1)
        .says("t/deep/2.in:1:1")
        .says("t/3.in:1:1")
        .says("3 files: 1 valid, 2 invalid");
    desk.run("validate missing.in").exits(2).says("cannot read missing.in");
    desk.run("validate .tmp").exits(2).says("found no tests");
    desk.run("validate /dev/zero").exits(1).says("must be an integer");
}

#[test]
fn protocols_give_the_exit_codes_of_other_tools() {
    let desk = Desk::new();
    for (protocol, valid, invalid) in [("kattis", 42, 43), ("testlib", 0, 3)] {
        assert_eq!(
            desk.pipe(&format!("validate --protocol {protocol}"), SAMPLE).exits(valid).stdout,
            ""
        );
        desk.pipe(&format!("validate --protocol {protocol}"), "0\n").exits(invalid).says("N is 0");
    }
}
