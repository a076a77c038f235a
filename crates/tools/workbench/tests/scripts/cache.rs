//! The cache of compiled programs never serves another program.

use crate::{folder_with, make_executable, tool, Run};
use std::fs;
use tempfile::TempDir;

fn run_with(folder: &TempDir, compiler: &str) -> Run {
    tool(folder, &["run", "a.c", "/dev/null"]).env("CC", compiler).output().unwrap().into()
}

#[test]
fn a_header_counts_however_the_compiler_lists_it() {
    let source = "#include <stdio.h>\n#include \"a.h\"\n#if __has_include(\"more.h\")\n\
                  #define MORE 10\n#else\n#define MORE 0\n#endif\n\
                  int main(void){printf(\"%d\",VALUE+MORE);return 0;}";
    let folder = folder_with(&[("a.c", source)]);
    for (file, text, output) in
        [("a.h", "#define VALUE 1", "1"), ("a.h", "#define VALUE 2", "2"), ("more.h", "", "12")]
    {
        fs::write(folder.path().join(file), text).unwrap();
        assert_eq!(run_with(&folder, "cc -MMD").output, output);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn nothing_is_learnt_from_a_compiler_that_dies() {
    let source = "#include <stdio.h>\nint main(void){printf(\"%d\",__STDC_VERSION__>0);return 0;}";
    let frail = "#!/bin/sh\ncase $* in *-lm*) if [ -e death ]; then d=$(cat death); rm death; eval \"$d\"; fi; esac\nexec cc \"$@\"";
    let folder = folder_with(&[("a.c", source), ("frail", frail)]);
    make_executable(folder.path().join("frail"));
    let under_a_driver = "echo 'cc: fatal error: Killed signal terminated program cc1' >&2; exit 1";
    for death in [under_a_driver, "kill -9 $$"] {
        fs::write(folder.path().join("death"), death).unwrap();
        run_with(&folder, "./frail").expect(2, "the compiler died");
    }
    let ran = run_with(&folder, "./frail");
    assert!(ran.output == "1" && !ran.errors.contains("compiles only as"), "{}", ran.errors);
}
