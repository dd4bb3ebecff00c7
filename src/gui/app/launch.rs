//! Asking the system for a window.

use std::sync::mpsc;

use eframe::egui::ViewportBuilder;

use super::state::App;
use super::zoom::SMALLEST_WINDOW;
use crate::workspace::{Store, Workspace};

const ICON: &[u8] = include_bytes!("../../../assets/icon.png");
const USUAL_SIZE: [f32; 2] = [1280.0, 720.0];

/// The window's options, and the game, which is opened while the system makes the window.
pub fn prepare(
    open: impl FnOnce() -> Option<Workspace> + Send + 'static,
) -> (eframe::NativeOptions, mpsc::Receiver<Workspace>) {
    let settings = Store::of_user().settings().unwrap_or_default();
    let viewport = ViewportBuilder::default()
        .with_app_id("rulestack")
        .with_icon(eframe::icon_data::from_png_bytes(ICON).unwrap_or_default())
        .with_inner_size(settings.window_size.unwrap_or(USUAL_SIZE))
        .with_maximized(settings.is_maximized)
        .with_min_inner_size(SMALLEST_WINDOW);

    let (sender, opened) = mpsc::channel();
    // No sooner than this: X11 reads its keyboard tables several times slower once a second
    // thread exists.
    let start_opening = move |viewport: ViewportBuilder| {
        std::thread::spawn(move || {
            let Some(workspace) = open() else { return };
            // The first frame needs it.
            workspace.analysis().ai();
            // The window may have failed meanwhile.
            let _ = sender.send(workspace);
        });
        viewport
    };
    let options = eframe::NativeOptions {
        viewport,
        window_builder: Some(Box::new(start_opening)),
        // Flat colours gain nothing from it, and without a graphics card it costs time on every
        // pixel.
        dithering: false,
        ..eframe::NativeOptions::default()
    };
    (options, opened)
}

/// Shows the game that `open` gives, and returns when the window is closed.
pub fn open_window(
    open: impl FnOnce() -> Option<Workspace> + Send + 'static,
) -> Result<(), String> {
    let (options, opened) = prepare(open);
    let make_app: eframe::AppCreator<'_> = Box::new(|context| {
        let workspace = opened.recv()?;
        Ok(Box::new(App::new(&context.egui_ctx, workspace)))
    });
    eframe::run_native("Rulestack", options, make_app).map_err(|error| explain(&error))
}

fn explain(error: &eframe::Error) -> String {
    let error = error.to_string();
    // The windowing library's messages begin with a path in its own sources.
    let cause = error.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
    format!(
        "Cannot open a window: {cause}. It needs a display with OpenGL 2; \
         the commands in `rulestack --help` work without one."
    )
}
