//! Stops a Windows build of the tools with one message, in place of hundreds of errors.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::error=the tools need Linux or macOS: on Windows, use WSL");
    }
}
