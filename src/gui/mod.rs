//! The window. Views draw from the cached analysis and queue requests, which run after drawing. No game logic.

mod app;
mod balance;
mod bars;
mod cache;
mod command;
mod context;
mod dialogs;
mod dispatch;
mod export;
mod files;
mod layers;
mod lifecycle;
mod maps;
mod navigation;
mod objects;
mod preview;
mod problems;
mod requests;
mod shortcuts;
mod theme;
mod widgets;
mod zoom;

pub use app::App;
use eframe::egui;

use crate::workspace::Workspace;

/// Starts on what the first frame needs while the system is still making the window.
pub fn prepare(workspace: &Workspace) {
    let analysis = workspace.analysis().clone();
    std::thread::spawn(move || _ = analysis.outline());
}

pub fn open_window(workspace: Workspace) -> Result<(), String> {
    prepare(&workspace);
    let settings = workspace.store().settings().unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("rulestack")
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).unwrap_or_default())
        .with_inner_size(settings.window_size.unwrap_or([1280.0, 720.0]))
        .with_maximized(settings.is_maximized)
        .with_min_inner_size(zoom::SMALLEST_WINDOW);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Rulestack", options, Box::new(|context| Ok(Box::new(App::new(&context.egui_ctx, workspace))))).map_err(|error| {
        let error = error.to_string();
        // The windowing library's messages begin with a path in its own sources.
        let cause = error.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
        format!("Cannot open a window: {cause}. It needs a display with OpenGL 2; the commands in `rulestack --help` work without one.")
    })
}
