//! The small pieces that every view is made of. They send no requests, but give what was chosen.

mod buttons;
mod charts;
mod choices;
mod diff;
mod face;
mod fields;
mod layout;
mod line_mark;
mod list;
mod matrix;
mod picker;
mod reorder;
mod scenario;
mod tabbing;
mod table;
mod text;

pub(super) use buttons::{
    bare_icon, button, icon_button, primary, recent_games, segments, tabs, toggle, wrench,
};
pub(super) use charts::{bar, plot, progress, y_axis};
pub(super) use choices::{
    argument_choices, choices_of_arguments, choices_of_types, filter_picker, house_choices,
    layer_picker, map_trigger_choices, media_choices, object_choices, optional, owner_choices,
    plain_picker, side_choices, side_filter, team_choices_of_map_first, type_choices, type_name,
};
pub(super) use diff::DiffView;
pub(super) use face::{
    LARGE_FACE, MEDIUM_FACE, SMALL_FACE, Squad, face, face_color, paint_face, paint_type, squads,
    type_face,
};
pub(super) use fields::{
    Focus, NumberInput, Typing, check, checkbox, filter_box, focus_and_select, has_filter_focus,
    heading_field, line_edit, live_number, number, outlined, take_typing, text_field, type_into,
};
pub(super) use layout::{
    callout, card, cell, empty_state, labelled, notices, page, scrolling_page, split, spread,
    toolbar,
};
pub(super) use line_mark::LineMark;
pub(super) use list::{
    FoldStart, GroupRow, ListRow, RowIcon, arrow_step, extend_selection, fold, paint_focus,
    paint_row_background, virtual_list,
};
pub(super) use matrix::{Matrix, MatrixPart, Position, describe};
pub(super) use picker::{Choice, Picker, open_next_picker};
pub(super) use reorder::{dropped_on, grip};
pub(super) use scenario::{LobbyControl, map_picker, mode_switch};
pub(super) use tabbing::{begin_tabbing, tab_starts_here};
pub(super) use table::{ColumnHead, ColumnWidth, simple_table, table, tall_table};
pub(super) use text::{
    WRAPPED_LINE, aside, caption, changed_mark, chevron, chip, clipped, help, icon, id, layer_chip,
    layer_tag, leak_word, note, paint_line, problem_mark, severity_icon, severity_mark, some_lines,
    subheading, title, with_icon, wrapped,
};
