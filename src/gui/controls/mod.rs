//! Widgets that views and dialogs share, and that read the context or send requests.

mod commands;
mod panels;
mod problems;
mod uses;

pub(super) use commands::{command_button, command_icon, is_enabled, menu_item, view_tabs};
pub(super) use panels::{bottom_panel, side_panel};
pub(super) use problems::{fix_button, problem_callout};
pub(super) use uses::{use_link, uses_table};
