//! The selected key: what it does, its control, why its line wins or loses, and its source.

use eframe::egui::{self, Align, Layout, RichText, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::overrides::OverridesJob;
use super::{multiplayer, value_control};
use crate::format::ini::LineNumber;
use crate::format::ini::{CodePage, decode_as_meant};
use crate::gui::context::{Cx, Request};
use crate::gui::navigation::Whereabouts;
use crate::gui::theme::{Colors, GAP, RADIUS, TIGHT, WIDE};
use crate::gui::{controls, widgets};
use crate::model::analysis::{KeyTrace, SectionTrace, Sheet, Stack, Verdict};
use crate::model::game::{LayerId, Loc, Place};
use crate::model::rules::{BetweenGames, Source};

/// How many lines are shown above and below the one in question.
const CONTEXT_LINES: LineNumber = 2;
/// In bytes.
const LONGEST_LINE: usize = 2000;
const NO_KEY: &str = "Click a cell to see why it wins or loses, to read its source lines, \
    and to change it.";

/// Draws the panel below the grid.
pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, sheet: &Sheet, overrides: &mut OverridesJob) {
    let section = &sheet.trace;
    let Some(row) = cx.here.key.as_ref().and_then(|key| section.row(key)) else {
        if let Some(problem) = cx.problems.of_key(&section.name, None).next() {
            controls::problem_callout(ui, cx, problem);
        }
        widgets::empty_state(ui, Icon::Pencil, NO_KEY);
        return;
    };
    let layer = match cx.here.layer {
        Some(layer) if cx.game().slot(layer).is_some() => layer,
        Some(_) | None => cx.analysis.layer_for(section, row),
    };
    let inspector = Inspector { cx, section, row, layer };
    let width = ui.available_width() - WIDE * 2.0;
    let height = ui.available_height();
    ui.horizontal_top(|ui| {
        ui.add_space(GAP);
        ui.spacing_mut().item_spacing.x = WIDE;
        inspector
            .pane(ui, "edit", vec2(width * 0.58, height), |ui| inspector.editor(ui, overrides));
        inspector.pane(ui, "source", vec2(width * 0.42, height), |ui| inspector.provenance(ui));
    });
}

/// One key in the file that its edits go to.
struct Inspector<'a> {
    cx: &'a Cx<'a>,
    section: &'a SectionTrace,
    row: &'a KeyTrace,
    layer: LayerId,
}

impl Inspector<'_> {
    /// Text that is typed in it does not follow to another key or file.
    fn pane(&self, ui: &mut Ui, name: &str, size: Vec2, contents: impl FnOnce(&mut Ui)) {
        ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
                ui.push_id((&self.section.name, &self.row.key, self.layer), contents);
            });
        });
    }

    fn file_name(&self) -> &str {
        self.cx.game().name(self.layer)
    }

    fn select_layer(&self, layer: LayerId) {
        self.cx.send(Request::Select(Whereabouts { layer: Some(layer), ..self.cx.here.clone() }));
    }

    fn editor(&self, ui: &mut Ui, overrides: &mut OverridesJob) {
        let heading = |ui: &mut Ui| {
            widgets::caption(ui, &self.row.key);
            widgets::aside(ui, format!("in {}", self.cx.game().reach(self.layer)));
        };
        widgets::spread(ui, heading, |ui| self.file_picker(ui));
        value_control::show(ui, self.cx, &self.section.name, self.row, self.layer);
        ui.horizontal_wrapped(|ui| {
            self.multiplayer_button(ui);
            if self.row.in_layer(self.layer).is_some() {
                self.remove_button(ui);
                match self.section.stack {
                    Stack::Rules => self.move_picker(ui),
                    // An AI object moves as a whole, from its page.
                    Stack::Ai | Stack::Art | Stack::Sounds | Stack::Music => {}
                }
            }
        });
        match self.section.stack {
            Stack::Rules => overrides.show(ui, self.cx, &self.section.name, &self.row.key),
            // The maps that redefine an AI object are among its uses, and none overrides the art.
            Stack::Ai | Stack::Art | Stack::Sounds | Stack::Music => {}
        }
        widgets::note(ui, self.help());
        self.problems(ui);
    }

    fn possible_layers(&self) -> impl Iterator<Item = LayerId> {
        let layers = self.cx.game().slot_ids(self.section.stack.layers());
        layers.filter(|&layer| self.cx.analysis.can_hold(layer, &self.section.name))
    }

    fn file_picker(&self, ui: &mut Ui) {
        let game = self.cx.game();
        let layers = self.possible_layers();
        let picked = widgets::layer_picker(ui, game, "File to edit", self.file_name(), layers);
        if let Some(layer) = picked {
            self.select_layer(layer);
        }
        ui.weak("Edits go to");
    }

    fn multiplayer_button(&self, ui: &mut Ui) {
        if self.row.can_change_for_multiplayer(self.section.stack)
            && let Some(layer) = multiplayer::show(ui, self.cx, self.layer)
        {
            self.select_layer(layer);
            value_control::focus_next_frame(ui);
        }
    }

    fn remove_button(&self, ui: &mut Ui) {
        let tooltip = format!("Take the key out of {}", self.file_name());
        if widgets::button(ui, Icon::Trash2, "Remove").on_hover_text(tooltip).clicked() {
            let layer = self.layer;
            let section = self.section.name.clone();
            let key = self.row.key.clone();
            self.cx.change(move |editor| editor.unset(layer, &section, &key));
        }
    }

    fn move_picker(&self, ui: &mut Ui) {
        let game = self.cx.game();
        let from = self.layer;
        let others = self.possible_layers().filter(|&other| other != from);
        if let Some(to) = widgets::layer_picker(ui, game, "Move to", "Move to", others) {
            let section = self.section.name.clone();
            let key = self.row.key.clone();
            self.cx.change(move |editor| editor.move_rule(from, to, &section, &key));
            self.select_layer(to);
        }
    }

    fn help(&self) -> String {
        if let Some(help) = self.cx.analysis.key_help(self.row) {
            return help;
        }
        match self.row.schema {
            Some(key) => format!("Takes {}.", key.value_type.expectation()),
            None => String::new(),
        }
    }

    /// Leaks are told here only if no problem tells of them.
    fn problems(&self, ui: &mut Ui) {
        let mut has_problem = false;
        for problem in self.cx.problems.of_key(&self.section.name, Some(&self.row.key)) {
            controls::problem_callout(ui, self.cx, problem);
            has_problem = true;
        }
        if !has_problem && self.row.between_games == BetweenGames::Leaks {
            for leak in self.cx.analysis.leaks().of(&self.section.name, &self.row.key) {
                widgets::note(ui, format!("It {}: {}.", leak.verb(), leak.story()));
            }
        }
    }

    fn provenance(&self, ui: &mut Ui) {
        ui.add_space(TIGHT);
        ui.add(egui::Label::new(self.verdict_sentence()).wrap());
        if let Some(loc) = self.deciding_line() {
            source(ui, self.cx, loc);
        }
    }

    fn verdict_sentence(&self) -> String {
        let analysis = self.cx.analysis;
        let file = self.file_name();
        let Some(line) = self.row.in_layer(self.layer) else {
            return match self.row.source {
                Some(source) => format!("The value in game is {}.", analysis.source_text(source)),
                None => "No file that this scenario reads sets it.".into(),
            };
        };
        if line.verdict == Verdict::Wins {
            return format!("{file} wins.");
        }
        let reason = analysis.reason(&line.verdict).unwrap_or_default();
        format!("The line in {file} is {}: {reason}.", line.verdict.word())
    }

    /// The file's own line, or its header that leaves the key out, or else the line that wins.
    fn deciding_line(&self) -> Option<Loc> {
        if let Some(line) = self.row.in_layer(self.layer) {
            return Some(line.loc);
        }
        self.row.omission_in(self.layer).or(self.row.source.map(Source::loc))
    }
}

/// A line as it stands in its file, with its neighbours.
fn source(ui: &mut Ui, cx: &Cx<'_>, loc: Loc) {
    let Some(place) = cx.game().place(loc) else { return };
    let heading = RichText::new(place.to_string()).color(Colors::of(ui).layer(loc.layer));
    let open_button = |ui: &mut Ui| {
        if widgets::button(ui, Icon::ExternalLink, "Open in text editor").clicked() {
            cx.send(Request::EditText { path: place.path.clone(), line: place.line });
        }
    };
    widgets::spread(ui, |ui| widgets::clipped(ui, heading), open_button);
    let frame = egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(RADIUS);
    frame.inner_margin(GAP - 2.0).show(ui, |ui| source_lines(ui, &place, cx.game().code_page));
}

fn source_lines(ui: &mut Ui, place: &Place, code_page: Option<CodePage>) {
    let colors = Colors::of(ui);
    ui.take_available_width();
    ui.spacing_mut().item_spacing.y = 2.0;
    let first = place.line.saturating_sub(CONTEXT_LINES).max(1);
    let last = (place.line + CONTEXT_LINES).min(place.document.line_count());
    for line in first..=last {
        let raw = place.document.raw_line(line);
        let text = decode_as_meant(&raw[..raw.len().min(LONGEST_LINE)], code_page)
            .replace(char::is_control, " ");
        let color = if line == place.line { colors.strong } else { colors.weak };
        widgets::clipped(ui, RichText::new(format!("{line:>5}  {text}")).monospace().color(color));
    }
}
