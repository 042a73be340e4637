use crate::support::*;

#[test]
fn the_official_samples_give_their_answers_by_every_method() {
    let desk = Desk::new();
    for method in ["", "--method enumerate", "--method bfs", "--method algebra", "--cross-check"] {
        assert_eq!(desk.pipe(&format!("solve {method}"), SAMPLE).exits(0).stdout, "1\n");
        assert_eq!(
            desk.pipe(&format!("solve {method} -"), "2 2\n1 2\n2 1 2\n2 1 2\n").exits(0).stdout,
            "-1\n"
        );
    }
}

#[test]
fn a_folder_is_solved_in_natural_order_and_an_invalid_input_is_never_answered() {
    let desk = Desk::new();
    desk.write("t/10.in", SAMPLE).write("t/2.in", "1 1\n3\n1 1\n").write("t/3.in", "1 1\n5\n1 1\n");
    let ran = desk.run("solve t --write").exits(1).says("a[1] is 5, but must be in 0..4");
    assert_eq!(ran.stdout, "t/2.in: 0\nt/10.in: 1\n");
    assert_eq!((desk.read("t/10.out"), desk.path("t/3.out").exists()), ("1\n".to_owned(), false));
}

#[test]
fn an_answer_is_explained() {
    let desk = Desk::new();
    desk.pipe("solve --explain", SAMPLE).exits(0).says("switch 1, 1 time        1 1 1 1");
    desk.pipe("solve --explain", "2 1\n1 2\n2 1 2\n")
        .exits(0)
        .says("4×(cube 1) + 1×(cube 2), modulo 5");
}
