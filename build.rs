fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        winresource::WindowsResource::new().set_icon("assets/icon.ico").compile()?;
    }
    Ok(())
}
