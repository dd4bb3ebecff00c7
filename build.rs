//! Rebuilds when the embedded assets change, and gives the Windows program its icon.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    // `cfg!(windows)` would tell of the machine that builds, not of the target.
    let is_for_windows =
        std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows");
    if is_for_windows {
        winresource::WindowsResource::new().set_icon("assets/icon.ico").compile()?;
    }
    Ok(())
}
