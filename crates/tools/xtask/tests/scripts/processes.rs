//! Programs of several processes, which only Linux lets the launcher follow.

use crate::{folder_with, run, xtask};
use nix::sys::signal::Signal::{self, SIGHUP, SIGINT, SIGKILL, SIGQUIT};
use nix::sys::signal::{kill, killpg};
use nix::unistd::Pid;
use rstest::rstest;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

const HOG: &str = "fn main() {
    let _held = std::hint::black_box(vec![1_u8; 300 << 20]);
    std::thread::sleep(std::time::Duration::from_secs(100));
}";

#[rstest]
fn a_hog_is_stopped_wherever_it_hides(
    #[values("./hog", "hog", "cat | ./hog", "setsid ./hog & sleep 100")] command: &str,
) {
    let folder = folder_with(&[("a.in", ""), ("a.out", ""), ("hog.rs", HOG)]);
    assert!(Command::new("rustc").arg("hog.rs").current_dir(&folder).status().unwrap().success());
    let ran = run(
        &folder,
        &["check", "poj3710", "--data", "a.in", "--run", command, "--time-limit", "30"],
    );
    ran.expect(1, "  MLE ");
    let peak: u64 = ran
        .output
        .split(" KiB")
        .next()
        .unwrap()
        .split_whitespace()
        .last()
        .unwrap()
        .parse()
        .unwrap();
    assert!(peak > 64 << 10, "{peak} KiB");
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    })
}

#[rstest]
fn nothing_is_left_behind(
    #[values(None, Some(SIGINT), Some(SIGQUIT), Some(SIGHUP), Some(SIGKILL))] signal: Option<
        Signal,
    >,
) {
    let folder = folder_with(&[("pids", "")]);
    let temporary = tempfile::tempdir().unwrap();
    let list = folder.path().join("pids");
    let pids = || -> Vec<i32> {
        std::fs::read_to_string(&list).unwrap().lines().map(|pid| pid.parse().unwrap()).collect()
    };
    let note = format!("echo $! >>'{}'", list.display());
    let ending = if signal.is_some() { "wait" } else { "true" };
    let command = format!("sleep 100 & {note}; setsid sleep 100 & {note}; {ending}");
    let mut stress = xtask(&folder, &["stress", "hanafuda", "--run", &command]);
    stress.env("TMPDIR", temporary.path()).process_group(0).stdout(Stdio::null());
    let mut stress = stress.spawn().unwrap();
    assert!(eventually(|| pids().len() >= 2));
    // A terminal signals the whole group.
    killpg(Pid::from_raw(stress.id() as i32), signal).unwrap();
    stress.wait().unwrap();
    assert!(eventually(|| pids().into_iter().all(|pid| kill(Pid::from_raw(pid), None).is_err())));
    assert!(eventually(|| temporary.path().read_dir().unwrap().count() == 0));
}
