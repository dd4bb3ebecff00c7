//! The state of the window, and the one place where requests are carried out.
//!
//! `state` has the [`App`]. Its methods are in `lifecycle`, `edits`, `commands`, `requests`,
//! `drawing`, `fault` and `frame`, each of which calls only those before it.

mod banners;
mod bars;
mod commands;
mod drawing;
mod edits;
mod fault;
mod frame;
mod indexing;
mod launch;
mod lifecycle;
mod message;
mod requests;
mod session;
mod shifts;
mod shortcuts;
mod state;
mod top_bar;
mod zoom;

pub use launch::{open_window, prepare};
pub use state::App;
