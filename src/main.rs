//! The program: a command if the arguments name one, and otherwise the window.

// A double click must not bring up a console.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    // Commands print to the console that they were started from.
    #[cfg(windows)]
    // SAFETY: the call takes no pointers, and merely fails where the program was not started from
    // a console.
    unsafe {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
    rulestack::cli::main(rulestack::gui::open_window, alert)
}

/// After a double click there is no standard error that anybody could read.
fn alert(message: &str) {
    #[cfg(windows)]
    let is_unseen = std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null();
    #[cfg(not(windows))]
    let is_unseen = false;
    if is_unseen {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Rulestack")
            .set_description(message)
            .show();
    }
}
