//! The window. Views draw from the cached analysis and queue requests, which run after drawing. No game logic.

mod app;
mod balance;
mod bars;
mod cache;
mod command;
mod context;
mod dialogs;
mod dispatch;
mod editing;
mod export;
mod fault;
mod files;
mod indexing;
mod layers;
mod lifecycle;
mod maps;
mod navigation;
mod objects;
mod preview;
mod problems;
mod requests;
mod shifts;
mod shortcuts;
mod theme;
mod uses;
mod widgets;
mod zoom;

use std::sync::mpsc;

pub use app::App;
use eframe::egui;

use crate::workspace::{Store, Workspace};

/// The window's options, and the game, which is opened while the system makes the window.
pub fn prepare(
    open: impl FnOnce() -> Option<Workspace> + Send + 'static,
) -> (eframe::NativeOptions, mpsc::Receiver<Workspace>) {
    let settings = Store::of_user().settings().unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("rulestack")
        .with_icon(
            eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))
                .unwrap_or_default(),
        )
        .with_inner_size(settings.window_size.unwrap_or([1280.0, 720.0]))
        .with_maximized(settings.is_maximized)
        .with_min_inner_size(zoom::SMALLEST_WINDOW);
    let (sender, opened) = mpsc::channel();
    // No sooner than this: X11 reads its keyboard tables several times slower once a second thread exists.
    let start_opening = move |viewport| {
        std::thread::spawn(move || {
            if let Some(workspace) = open() {
                workspace.analysis().outline();
                // The window may have failed meanwhile.
                let _ = sender.send(workspace);
            }
        });
        viewport
    };
    let window_builder = Some(Box::new(start_opening) as eframe::WindowBuilderHook);
    // Flat colours gain nothing from dithering, and without a graphics card it costs time on every pixel.
    (
        eframe::NativeOptions { viewport, window_builder, dithering: false, ..Default::default() },
        opened,
    )
}

pub fn open_window(
    open: impl FnOnce() -> Option<Workspace> + Send + 'static,
) -> Result<(), String> {
    let (options, opened) = prepare(open);
    eframe::run_native("Rulestack", options, Box::new(|context| Ok(Box::new(App::new(&context.egui_ctx, opened.recv()?))))).map_err(|error| {
        let error = error.to_string();
        // The windowing library's messages begin with a path in its own sources.
        let cause = error.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
        format!("Cannot open a window: {cause}. It needs a display with OpenGL 2; the commands in `rulestack --help` work without one.")
    })
}
