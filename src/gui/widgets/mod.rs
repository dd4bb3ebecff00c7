//! The small pieces that every view is made of.

mod buttons;
mod charts;
mod choices;
mod diff;
mod layout;
mod text;

mod fields;
mod list;
mod panels;
mod picker;

pub use buttons::{
    bare_icon, button, icon_button, primary, recent_games, segments, tabs, toggle, view_tabs,
};
pub use charts::{bar, plot, progress, y_axis};
pub use choices::{
    argument_choices, filter_picker, house_choices, layer_picker, object_choices, optional,
    plain_picker, side_choices, type_choices, type_facts, type_name,
};
pub use diff::DiffView;
pub use fields::{
    Typing, check, checkbox, filter_box, focus_and_select, has_filter_focus, line_edit,
    live_number, number, outlined, take_typing, text_field,
};
pub use layout::{callout, card, cell, empty_state, labelled, spread};
pub use list::{
    ListRow, arrow_step, dropped_on, fold, grip, group_row, paint_row_background, simple_table,
    table, virtual_list,
};
pub use panels::{bottom_panel, page, scrolling_page, side_panel, split, toolbar};
pub use picker::{Choice, Picker};
pub use text::{
    aside, caption, changed_mark, chip, clipped, help, icon, id, layer_chip, note, severity_icon,
    severity_mark, some_lines, subheading, title, with_icon,
};
