//! Lists that draw only their visible rows.

use std::sync::Arc;

use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    self, Align, Align2, Color32, FontId, Modifiers, Pos2, Rect, Response, Sense, Ui, pos2, vec2,
};
use lucide_icons::Icon;
use rustc_hash::FxHashSet;

use super::face::{MEDIUM_FACE, SMALL_FACE, Squad, paint_face, paint_squads};
use super::text::{CHANGED_OUTSIDE, chevron, paint_line, severity_icon, with_icon};
use crate::format::ini::value;
use crate::gui::theme::{self, Colors, DOUBLE_ROW, GAP, RADIUS, ROW, TIGHT};
use crate::insight::check::Severity;
use crate::insight::picture::Face;
use crate::model::game::{LayerId, LayerList};

/// In bytes. No row is wide enough for more.
const LONGEST_TEXT: usize = 400;
/// From the middle of a row's first line to that of its second.
const LINE_DISTANCE: f32 = 17.0;

/// Shows that a row is selected, pointed at or focused.
pub(crate) fn paint_row_background(ui: &Ui, response: &Response, is_selected: bool) {
    let colors = Colors::of(ui);
    if is_selected {
        ui.painter().rect_filled(response.rect, RADIUS, colors.selection);
    } else if response.hovered() {
        ui.painter().rect_filled(response.rect, RADIUS, colors.control);
    }
    paint_focus(ui, response);
}

/// For a control without a frame of its own.
pub(crate) fn paint_focus(ui: &Ui, response: &Response) {
    if response.has_focus() {
        let stroke = (1.0, Colors::of(ui).accent);
        ui.painter().rect_stroke(response.rect, RADIUS, stroke, egui::StrokeKind::Inside);
    }
}

/// A mark at the end of a row.
#[derive(Clone, Copy)]
pub(crate) struct RowIcon {
    /// Its shape.
    pub icon: Icon,
    /// Its colour.
    pub color: Color32,
}

/// One clickable row of a list.
#[derive(Default)]
pub(crate) struct ListRow<'a> {
    /// Also what a screen reader says.
    pub title: &'a str,
    /// Follows the title in a quieter colour.
    pub note: &'a str,
    /// Whether the note has to be read in full.
    pub is_note_an_id: bool,
    /// A second line.
    pub detail: Option<&'a str>,
    /// Stand in place of the second line's text.
    pub squads: &'a [Squad],
    /// Stands before the title.
    pub face: Option<Face>,
    /// Before the title.
    pub indent: f32,
    /// Their tags stand at the far right.
    pub layers: LayerList,
    /// The mark of its worst problem.
    pub severity: Option<Severity>,
    /// Any other mark.
    pub icon: Option<RowIcon>,
    /// Whether another program has just changed it.
    pub is_changed: bool,
    /// Whether it has no part in this scenario.
    pub is_dimmed: bool,
    /// Whether it is highlighted.
    pub is_selected: bool,
}

/// The most of a row that a name takes from the ID beside it.
const TITLE_SHARE: f32 = 0.55;

/// Numbered IDs differ at their end, so it is the beginning that gives way.
fn end_that_fits(ui: &Ui, id: &str, width: f32) -> String {
    let font = theme::small();
    let width_of = |letter| ui.fonts_mut(|fonts| fonts.glyph_width(&font, letter));
    let mut room = width - 2.0 * width_of('…');
    for (position, letter) in id.char_indices().rev() {
        room -= width_of(letter);
        if room < 0.0 && position > 0 {
            return format!("…{}", &id[position + letter.len_utf8()..]);
        }
    }
    id.into()
}

/// One line of a row, which ends in an ellipsis where its room does.
struct RowLine {
    job: LayoutJob,
}

impl RowLine {
    fn new(width: f32) -> RowLine {
        let wrap = TextWrapping::truncate_at_width(width);
        RowLine { job: LayoutJob { wrap, ..LayoutJob::default() } }
    }

    fn append(&mut self, space_before: f32, text: &str, font: FontId, color: Color32) {
        if text.is_empty() {
            return;
        }
        let mut format = egui::TextFormat::simple(font, color);
        format.valign = Align::Center;
        self.job.append(value::cut(text, LONGEST_TEXT), space_before, format);
    }

    fn paint(self, ui: &Ui, left_center: Pos2) {
        let galley = ui.painter().layout_job(self.job);
        let top_left = left_center - vec2(0.0, galley.size().y / 2.0);
        ui.painter().galley(top_left, galley, Colors::of(ui).text);
    }
}

impl ListRow<'_> {
    /// Takes the whole width.
    pub(crate) fn show(self, ui: &mut Ui) -> Response {
        let height = if self.detail.is_some() { DOUBLE_ROW } else { ROW };
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
        let role = egui::Role::ListBoxOption;
        response
            .widget_info(|| egui::WidgetInfo::selected(role, true, self.is_selected, self.title));
        paint_row_background(ui, &response, self.is_selected);

        let colors = Colors::of(ui);
        let mut middle = rect.top() + ROW / 2.0;
        if self.detail.is_some() {
            middle += 1.0;
        }
        let mut left = rect.left() + GAP + self.indent;
        if let Some(face) = &self.face {
            let size = if self.detail.is_some() { MEDIUM_FACE } else { SMALL_FACE };
            paint_face(
                ui,
                face,
                Rect::from_min_size(pos2(left, rect.center().y - size.y / 2.0), size),
            );
            left += size.x + GAP;
        }
        let right = rect.right() - GAP;
        let mut title_end = self.paint_marks(ui, pos2(right, middle));
        let mut note = self.note;
        if self.is_note_an_id && !note.is_empty() {
            // An ID is there to tell a row from its namesakes, so a long name leaves it room.
            let title = ui.painter().layout_no_wrap(self.title.into(), theme::body(), colors.weak);
            let kept_for_title = (title.size().x + GAP).min((title_end - left) * TITLE_SHARE);
            let room = Rect::from_x_y_ranges(left + kept_for_title..=title_end, middle..=middle)
                .expand2(vec2(0.0, ROW / 2.0));
            let id = end_that_fits(ui, note, room.width());
            title_end =
                paint_line(ui, room, Align2::RIGHT_CENTER, &id, theme::small(), colors.weak).left()
                    - GAP;
            note = "";
        }
        let mut first_line = RowLine::new(title_end - left);
        first_line.append(0.0, self.title, theme::body(), self.title_color(colors));
        first_line.append(GAP, note, theme::small(), colors.weak);
        first_line.paint(ui, pos2(left, middle));
        if !self.squads.is_empty() {
            let line = middle + LINE_DISTANCE + 2.0;
            paint_squads(ui, self.squads, Rect::from_x_y_ranges(left..=right, line..=line));
        } else if let Some(detail) = self.detail {
            let mut second_line = RowLine::new(right - left);
            second_line.append(0.0, detail, theme::small(), colors.weak);
            second_line.paint(ui, pos2(left, middle + LINE_DISTANCE));
        }
        if self.is_changed { response.on_hover_text(CHANGED_OUTSIDE) } else { response }
    }

    fn title_color(&self, colors: &Colors) -> Color32 {
        if self.is_selected {
            colors.strong
        } else if self.is_dimmed {
            colors.weak
        } else {
            colors.text
        }
    }

    /// Paints the tags and icons leftwards from `end`, and gives where the title has to stop.
    fn paint_marks(&self, ui: &Ui, mut end: Pos2) -> f32 {
        let colors = Colors::of(ui);
        let mut paint = |text: &str, font: FontId, color: Color32| {
            let rect = ui.painter().text(end, Align2::RIGHT_CENTER, text, font, color);
            end.x = rect.left() - TIGHT - 1.0;
        };
        let mut layers: Vec<LayerId> = self.layers.iter().rev().collect();
        // The lobby's files share a tag.
        layers.dedup_by_key(|layer| layer.tag());
        for layer in layers {
            paint(layer.tag(), theme::bold(9.5), colors.layer(layer));
        }
        let mut paint_icon = |icon: Icon, color: Color32| {
            paint(&char::from(icon).to_string(), theme::small(), color);
        };
        if let Some(RowIcon { icon, color }) = self.icon {
            paint_icon(icon, color);
        }
        if let Some(severity) = self.severity {
            paint_icon(severity_icon(severity), colors.severity(severity));
        }
        if self.is_changed {
            paint_icon(Icon::RefreshCw, colors.accent);
        }
        end.x
    }
}

/// The heading of a group that opens and closes.
pub(crate) struct GroupRow<'a> {
    /// What the members have in common.
    pub heading: &'a str,
    /// How many there are.
    pub count: usize,
    /// Whether they are shown.
    pub is_open: bool,
    /// Whether it hides something that another program has just changed.
    pub is_changed: bool,
}

impl GroupRow<'_> {
    /// Opening and closing is left to the caller.
    pub(crate) fn show(self, ui: &mut Ui) -> Response {
        let row = ListRow {
            title: &with_icon(chevron(self.is_open), self.heading),
            note: &self.count.to_string(),
            is_changed: self.is_changed,
            ..ListRow::default()
        };
        row.show(ui).interact(Sense::click()).accessible_name(format!("{} group", self.heading))
    }
}

/// How a [`fold`] looks until it is clicked.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FoldStart {
    /// With its contents.
    Open,
    /// As a heading alone.
    Closed,
}

/// A group that opens and closes, and remembers which.
pub(crate) fn fold(
    ui: &mut Ui,
    heading: &str,
    count: usize,
    start: FoldStart,
    contents: impl FnOnce(&mut Ui),
) {
    let starts_open = start == FoldStart::Open;
    let id = ui.make_persistent_id((heading, starts_open));
    let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, starts_open);
    let row = GroupRow { heading, count, is_open: state.is_open(), is_changed: false };
    if row.show(ui).clicked() {
        state.toggle(ui);
    }
    state.show_body_unindented(ui, contents);
}

/// `count` rows of one height. `reveal` scrolls to that row if it is out of sight.
pub(crate) fn virtual_list(
    ui: &mut Ui,
    name: impl egui::AsIdSalt,
    height: f32,
    count: usize,
    reveal: Option<usize>,
    mut row: impl FnMut(&mut Ui, usize),
) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = egui::ScrollArea::vertical().id_salt(name).auto_shrink(false);
        area.show_rows(ui, height, count, |ui, visible| {
            if let Some(position) = reveal {
                let top = ui.cursor().top() + (position as f32 - visible.start as f32) * height;
                let rect = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + height);
                let align = if visible.contains(&position) { None } else { Some(Align::Center) };
                ui.scroll_to_rect(rect, align);
            }
            for position in visible {
                ui.push_id(position, |ui| row(ui, position));
            }
        });
    });
}

/// Where Up or Down leads from `current` in a list of `count`. Call it before any widget can take
/// those keys.
pub(crate) fn arrow_step(ui: &Ui, current: Option<usize>, count: usize) -> Option<usize> {
    // With Alt they move a row.
    if ui.input(|input| input.events.iter().any(is_key_with_alt)) {
        return None;
    }
    let up = ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, egui::Key::ArrowUp));
    let down =
        ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, egui::Key::ArrowDown));
    if count == 0 || up + down == 0 {
        return None;
    }
    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    match current {
        Some(position) => Some((position + down).saturating_sub(up).min(count - 1)),
        None => Some(0),
    }
}

fn is_key_with_alt(event: &egui::Event) -> bool {
    matches!(event, egui::Event::Key { modifiers, .. } if modifiers.alt)
}

/// Shift selects a range from the anchor, and Ctrl adds or removes one row. Any other click clears
/// the marks, and gives false.
pub(crate) fn extend_selection(
    marked: &mut FxHashSet<Arc<str>>,
    anchor: Option<usize>,
    clicked: usize,
    modifiers: Modifiers,
    id_at: impl Fn(usize) -> Arc<str>,
) -> bool {
    match anchor {
        Some(anchor) if modifiers.shift => {
            *marked = (anchor.min(clicked)..=anchor.max(clicked)).map(id_at).collect();
        }
        Some(anchor) if modifiers.command && anchor != clicked => {
            if !marked.contains(&id_at(anchor)) {
                marked.clear();
                marked.insert(id_at(anchor));
            }
            let was_marked = marked.remove(&id_at(clicked));
            if !was_marked {
                marked.insert(id_at(clicked));
            }
        }
        _ => {
            marked.clear();
            return false;
        }
    }
    true
}
