//! What `--run` takes: source files and programs, and what they may do.

use crate::{folder_with, make_executable, root, run, tool, Run};
use rstest::rstest;

fn check(problem: &str, file: &str, source: &str, extra: &[&str]) -> Run {
    let folder = folder_with(&[("a.in", "41\n"), ("a.out", "42\n"), (file, source)]);
    run(&folder, &[&["check", problem, "--data", "a.in", "--run", file], extra].concat())
}

#[rstest]
#[case("my sol.c", "#include <stdio.h>\n#ifdef ONLINE_JUDGE\nmain(){int n,unused;scanf(\"%d\",&n);printf(\"%d\",n+1);return 0;}\n#endif")]
#[case("my-sol.1.rs", "#[cfg(not(ONLINE_JUDGE))] fn main() { let unused = 1; assert_eq!(env!(\"ONLINE_JUDGE\"), \"luogu\"); print!(\"42\") }")]
fn a_source_is_compiled_as_a_judge_does(#[case] file: &str, #[case] source: &str) {
    check("P4363", file, source, &[]).expect(0, "1 passed");
}

#[rstest]
#[case("sol.cpp", "#include <iostream>\nint main(){auto n=0;std::cin>>n;std::cout<<n+1;}", 0)]
#[case(
    "old.cc",
    "#include <iostream>\nusing namespace std;int next;int main(){cin>>next;cout<<next+1;}",
    0
)]
#[case(
    "sol.py",
    "import os\nassert os.environ['ONLINE_JUDGE'] == 'luogu'\nprint(int(input()) + 1)",
    0
)]
#[case(
    "sol.java",
    "public class Main { public static void main(String[] a) { System.out.println(42); } }",
    0
)]
#[case("a.java", "package p; class Helper {} class Sol { public static void main(String[] a) { System.out.print(42); } }", 0)]
#[case("sol.cpp", "int main() { oops }", 1)]
#[case("sol.py", "def oops(", 1)]
#[case("Main.java", "oops", 1)]
#[ignore = "needs C++, Python and Java"]
fn other_languages(#[case] file: &str, #[case] source: &str, #[case] code: i32) {
    check("P4363", file, source, &[]).expect(code, if code == 0 { "1 passed" } else { "  CE  " });
}

#[test]
fn a_compile_error_is_the_solutions_fault_but_a_missing_compiler_is_not() {
    let failed = check("P4363", "sol.c", "int main(void) { return oops; }", &[]);
    failed.expect(1, "CE  sol.c does not compile");
    failed.expect(1, "oops");
    let folder = folder_with(&[("sol.c", ""), ("sol.cpp", "")]);
    for (variable, file, script) in [("CC", "sol.c", "check"), ("CXX", "sol.cpp", "stress")] {
        let ran = tool(&folder, &[script, "P4363", "--run", file])
            .env(variable, "no-such-cc -g")
            .output();
        Run::from(ran.unwrap()).expect(2, "needs no-such-cc");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    let source = "fn dive(depth: u32) -> u8 {
        let frame = std::hint::black_box([1_u8; 4096]);
        if depth > 0 { dive(depth - 1) & std::hint::black_box(&frame)[9] } else { 1 }
    }
    fn main() { print!(\"{}\", 41 + dive(10_000)) }";
    check("P4363", "deep.rs", source, &[]).expect(0, "  AC ");
}

#[test]
fn the_time_limit_can_be_changed() {
    let source = "#include <stdio.h>\n#include <time.h>\nint main(){while(clock()<1.1*CLOCKS_PER_SEC);puts(\"42\");return 0;}";
    check("P4363", "slow.c", source, &[]).expect(1, "  TLE ");
    check("P4363", "slow.c", source, &["--time-limit", "5"]).expect(0, "5000 ms");
}

#[test]
fn freopen_is_suspected_and_stray_files_stay_out_of_the_checkout() {
    let source = "#include <stdio.h>\nint main(){freopen(\"chess.out\",\"w\",stdout);puts(\"42\");return 0;}";
    let folder = tempfile::tempdir_in(root()).unwrap();
    for (name, text) in [
        ("a.in", ""),
        ("a.out", "42"),
        ("sol.c", source),
        ("sol", "#!/bin/sh\ncat ../Cargo.toml >stray"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    make_executable(folder.path().join("sol"));
    for command in ["sol.c", "sol", "cat | ./sol"] {
        let ran = run(&folder, &["check", "P4363", "--data", "a.in", "--run", command]);
        ran.expect(1, "a freopen may be the cause");
        ran.expect(1, "  WA ");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
#[ignore = "needs valgrind"]
fn a_users_program_is_profiled() {
    let source = "#include <stdio.h>\nint fib(int n){return n<2?n:fib(n-1)+fib(n-2);}\nint main(){printf(\"%d\",fib(25));return 0;}";
    let writer = "#include <stdio.h>\nint main(){return !fopen(\"tests/1.out\",\"w\");}";
    let folder = folder_with(&[("a.in", ""), ("sol.c", source), ("writer.c", writer)]);
    run(&folder, &["profile", "P4363", "a.in", "--run", "sol.c", "--callgrind"])
        .expect(0, "%  fib\n");
    run(&folder, &["profile", "P4363", "a.in", "--run", "writer.c", "--callgrind"])
        .expect(2, "only in its scratch folder");
    run(&folder, &["profile", "P4363", "a.in", "--run", "cat | cat"])
        .expect(2, "only a compiled program");
}

const LET_CHAIN: &str = "fn main() { if let Some(a) = Some(1) && a > 0 { print!(\"{a}\") } }";

#[test]
fn a_lone_file_may_be_in_the_other_edition_unless_a_judge_is_named() {
    let folder = folder_with(&[("a.rs", LET_CHAIN)]);
    let ran = run(&folder, &["run", "a.rs", "/dev/null"]);
    ran.expect_output(0, "1");
    ran.expect(0, "a.rs compiles only in edition 2024");
    run(&folder, &["run", "a.rs", "/dev/null", "--problem", "loj536"]).expect(1, "  CE ");
    run(&folder, &["bundle", "a.rs", "--out", "b.rs"]).expect(0, "submit as Rust 2024 to");
}

const JAVA_MAIN: &str = "public class Main {
    static int read() { return new java.util.Scanner(System.in).nextInt(); }
    public static void main(String[] a) { System.out.println(read() + 1); } }";
const JAVA_BRUTE: &str = "class Brute {
    public static void main(String[] a) { Io.print(Main.read()); } }";

#[test]
#[ignore = "needs Java"]
fn a_reference_starts_in_its_own_file_whatever_has_been_compiled_beside_it() {
    let io = "class Io { static void print(int a) { System.out.println(a); } }";
    let folder =
        folder_with(&[("Main.java", JAVA_MAIN), ("Brute.java", JAVA_BRUTE), ("Io.java", io)]);
    let stress = ["stress", "--run", "Main.java", "--brute", "Brute.java", "--gen", "echo 5 #"];
    for before in ["true", "javac Brute.java", "rm Io.java"] {
        let mut shell = std::process::Command::new("sh");
        assert!(shell.args(["-c", before]).current_dir(&folder).status().unwrap().success());
        run(&folder, &[&stress[..], &["--rounds", "2", "--time-limit", "20"]].concat())
            .expect(1, "expected \"5\", got \"6\"");
    }
}
