//! The window. It holds no game logic.
//!
//! A view draws from the context and queues requests, which the app carries out after the frame.
//! Each part uses only those listed above it, no files use each other in a circle, and a test
//! holds both.

/// Colours, sizes and fonts.
mod theme;

/// Work that is kept from frame to frame.
mod cache;

/// The pictures of types, read in the background.
mod portraits;

/// Buttons, fields, lists and tables that know nothing of the context.
mod widgets;

/// The views' names, and where the user is.
mod navigation;

/// The labels, keys and menus of all commands.
mod command;

/// Edits on their way to the workspace.
mod editing;

/// The problems, by what they are about.
mod problem_index;

/// Checking the whole mod in the background.
mod mod_problems_job;

/// Finding uses in the background.
mod uses_job;

/// Drawing the open map in the background.
mod picture_job;

/// What views and dialogs may look at and ask for.
mod context;

/// Widgets that read the context or send requests.
mod controls;

/// Questions that cover the window.
mod dialogs;

/// What the rail switches between, and the list of problems.
mod views;

/// The state of the window, and the one place where requests are carried out.
mod app;

pub use app::{App, open_window, prepare};
