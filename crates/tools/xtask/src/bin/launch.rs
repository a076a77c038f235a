//! `launch MILLISECONDS KIB OUTPUT_BYTES PROGRAM...` runs one program under these limits.
//!
//! It adds a last line to standard error: the wait status, nanoseconds, and peak KiB.
//!
//! This is a binary of its own for two reasons. A child's peak memory starts at its parent's, so
//! the parent must be small. And it can clean up even when the tool above it has been killed.

use anyhow::{ensure, Context, Result};
use nix::sys::resource::{getrusage, setrlimit, Resource, UsageWho};
use nix::sys::signal::{kill, killpg, Signal};
use nix::unistd::Pid;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

struct Limits {
    time_ms: u64,
    memory_kib: u64,
}

enum Event {
    Interrupted,
    Exited,
}

fn main() {
    if let Err(error) = launch() {
        eprint!("\n{error:#}");
        std::process::exit(2);
    }
}

fn launch() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let mut number = || {
        arguments.next().and_then(|word| word.to_str()?.parse().ok()).context("a limit is missing")
    };
    let limits = Limits { time_ms: number()?, memory_kib: number()? };
    let output_limit = number()?;
    let program = arguments.next().context("the program is missing")?;

    let (events, watched) = mpsc::channel();
    let interrupts = events.clone();
    ctrlc::set_handler(move || drop(interrupts.send(Event::Interrupted)))?;
    #[cfg(target_os = "linux")]
    orphans::adopt()?;

    let mut command = Command::new(&program);
    command.args(arguments).process_group(0);
    // The child reports how long the fork took, which is our cost and not the program's.
    let (mut fork_time, fork_time_sink) = std::io::pipe()?;
    let start = Instant::now();
    // SAFETY: these are plain system calls, so they may run between fork and exec.
    unsafe {
        command.pre_exec(move || {
            setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
            setrlimit(Resource::RLIMIT_FSIZE, output_limit, output_limit)?;
            (&fork_time_sink).write_all(&(start.elapsed().as_nanos() as u64).to_ne_bytes())
        });
    }
    let mut child = command.spawn().with_context(|| format!("cannot start {program:?}"))?;
    let pid = Pid::from_raw(child.id() as i32);
    let watchdog = std::thread::spawn(move || watch(pid, start, &limits, &watched));
    let wait_status = child.wait()?.into_raw();
    let (total, mut nanos) = (start.elapsed(), [0; 8]);
    fork_time.read_exact(&mut nanos)?;
    let time = total - Duration::from_nanos(u64::from_ne_bytes(nanos));
    let units_per_kib = if cfg!(target_os = "macos") { 1024 } else { 1 };
    let peak_kib = getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() as u64 / units_per_kib;

    let _ = events.send(Event::Exited);
    let event = watchdog.join().expect("the watchdog does not panic");
    #[cfg(target_os = "linux")]
    orphans::kill_all();
    ensure!(!matches!(event, Some(Event::Interrupted)), "interrupted");

    let mut errors = File::from(std::io::stderr().as_fd().try_clone_to_owned()?);
    errors.seek(SeekFrom::End(0))?;
    Ok(write!(errors, "\n{wait_status} {} {peak_kib}", time.as_nanos())?)
}

/// Kills the program's process group at the first event or broken limit.
fn watch(pid: Pid, start: Instant, limits: &Limits, events: &Receiver<Event>) -> Option<Event> {
    let event = loop {
        if let Ok(event) = events.recv_timeout(Duration::from_millis(20)) {
            break Some(event);
        }
        // A little late, so that a program which is killed is clearly over the limit.
        let late = start.elapsed() > Duration::from_millis(limits.time_ms + 100);
        if late || resident_kib(pid).is_some_and(|used| used > 2 * limits.memory_kib) {
            break None;
        }
    };
    let _ = killpg(pid, Signal::SIGKILL);
    if !matches!(event, Some(Event::Exited)) {
        let _ = kill(pid, Signal::SIGKILL);
    }
    event
}

fn resident_kib(pid: Pid) -> Option<u64> {
    status_field(pid, "VmRSS:")
}

/// A number from Linux's `/proc/PID/status`.
fn status_field(pid: Pid, name: &str) -> Option<u64> {
    let status = std::fs::read(format!("/proc/{pid}/status")).ok()?;
    String::from_utf8_lossy(&status).split_once(name)?.1.split_whitespace().next()?.parse().ok()
}

/// Children that leave the process group.
#[cfg(target_os = "linux")]
mod orphans {
    use super::{kill, status_field, Pid, Signal};
    use nix::sys::prctl;
    use nix::sys::wait::{waitpid, WaitPidFlag};

    pub fn adopt() -> nix::Result<()> {
        prctl::set_pdeathsig(Signal::SIGTERM)?;
        prctl::set_child_subreaper(true)
    }

    pub fn kill_all() {
        while waitpid(None, Some(WaitPidFlag::WNOHANG)).is_ok() {
            let Ok(entries) = std::fs::read_dir("/proc") else { return };
            let pids =
                entries.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
            for pid in pids.map(Pid::from_raw) {
                if status_field(pid, "PPid:") == Some(std::process::id().into()) {
                    if kill(pid, Signal::SIGKILL).is_err() {
                        return;
                    }
                    let _ = waitpid(pid, None);
                }
            }
        }
    }
}
