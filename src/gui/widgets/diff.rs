//! The lines that change, over any number of files.

use eframe::egui::{self, Align2, Sense, TextStyle, Ui, vec2};

use crate::edit::{Change, DiffLine, DiffMark, diff};
use crate::gui::theme::{self, GAP, Palette, wash};
use crate::ini::{Document, value};

const LINE_HEIGHT: f32 = 18.0;

enum Row {
    File(String),
    Line(DiffLine),
}

#[derive(Default)]
pub struct DiffView(Vec<Row>);

impl DiffView {
    pub fn add(&mut self, name: &str, old: &[u8], new: &[u8]) {
        self.add_lines(name, diff(old, new));
    }

    pub fn add_lines(&mut self, name: &str, lines: Vec<DiffLine>) {
        let counts = [(DiffMark::Added, '+'), (DiffMark::Removed, '−')].map(|(mark, sign)| {
            let count = lines.iter().filter(|line| line.mark == mark).count();
            if count > 0 { format!("   {sign}{count}") } else { String::new() }
        });
        self.0.push(Row::File(format!("{name}{}", counts.concat())));
        self.0.extend(lines.into_iter().map(Row::Line));
    }

    pub fn add_whole(&mut self, name: &str, text: &Document) {
        let line = |number| DiffLine { mark: DiffMark::Context, number: number as usize, text: text.line_text(number) };
        self.add_lines(name, (1..=text.line_count()).map(line).collect());
    }

    pub fn of(change: &Change) -> DiffView {
        let mut view = DiffView::default();
        for file in &change.files {
            view.add(&file.after.name, file.before.source.bytes(), file.after.source.bytes());
        }
        view
    }

    /// No taller than it needs to be.
    pub fn show(&self, ui: &mut Ui, most_height: f32) {
        egui::Frame::new().fill(Palette::of(ui).card).corner_radius(theme::RADIUS).inner_margin(theme::TIGHT).show(
            ui,
            |ui| {
                let size =
                    vec2(ui.available_width(), (LINE_HEIGHT * self.0.len() as f32).clamp(64.0, most_height.max(64.0)));
                ui.allocate_ui(size, |ui| {
                    super::virtual_list(ui, "diff", LINE_HEIGHT, self.0.len(), None, |ui, position| {
                        self.0[position].show(ui)
                    })
                });
            },
        );
    }
}

impl Row {
    fn show(&self, ui: &mut Ui) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover());
        let palette = Palette::of(ui);
        let font = TextStyle::Monospace.resolve(ui.style());
        let painter = ui.painter_at(rect);
        let (text, font, color) = match self {
            Row::File(name) => (name.clone(), theme::bold(12.0), palette.strong),
            Row::Line(DiffLine { mark: DiffMark::Gap, .. }) => ("     …".into(), font, palette.weak),
            Row::Line(DiffLine { mark, number, text }) => {
                let (sign, color) = match mark {
                    DiffMark::Added => ('+', palette.good),
                    DiffMark::Removed => ('-', palette.error),
                    _ => (' ', palette.text),
                };
                if *mark != DiffMark::Context {
                    painter.rect_filled(rect, 0.0, wash(color));
                }
                (format!("{number:>6} {sign} {}", value::cut(text, 400).replace(char::is_control, " ")), font, color)
            }
        };
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &text));
        if painter.text(rect.left_center() + vec2(GAP, 0.0), Align2::LEFT_CENTER, &text, font, color).right()
            > rect.right()
        {
            response.on_hover_text(egui::RichText::new(text).monospace());
        }
    }
}
