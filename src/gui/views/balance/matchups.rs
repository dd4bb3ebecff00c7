//! One side's units against another's, as a heat map.

use std::sync::Arc;

use eframe::egui::{self, Align2, Color32, Rect, Response, Ui, vec2};
use lucide_icons::Icon;

use super::compared::{Compared, ComparisonKey};
use crate::engine::Kind;
use crate::gui::cache::Memo;
use crate::gui::context::Cx;
use crate::gui::theme::{self, Colors, GAP, Series, TIGHT};
use crate::gui::widgets::{self, Choice, Matrix, MatrixPart, Picker, Position};
use crate::insight::balance::{Matchup, MatchupGrid, NoStrike, Outcome, playing_sides};
use crate::insight::picture::Face;
use crate::model::rules::{Object, Rules};

const ASSUMPTIONS: &str = "Two groups of equal cost, all rookies, stand in range of each other and hit with every shot. \
Aircraft fly one sortie. Movement, splash, crushing and stealth are left out.";
const CORNER: egui::Vec2 = vec2(190.0, 66.0);
const CELL: egui::Vec2 = vec2(70.0, 36.0);

/// The units on both axes, and their fights on both sides of the comparison.
struct Fights {
    ours: Vec<Arc<str>>,
    theirs: Vec<Arc<str>>,
    grids: [MatchupGrid; 2],
}

/// The Matchups tab.
#[derive(Default)]
pub(super) struct MatchupsPage {
    /// The IDs of the sides of the rows and of the columns.
    sides: [Option<Arc<str>>; 2],
    /// `None` follows the top bar.
    shown: Option<Series>,
    shows_differences: bool,
    fights: Memo<(ComparisonKey, Series, [Arc<str>; 2]), Fights>,
}

impl MatchupsPage {
    /// Gives the two units of the cell that was clicked.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &Cx<'_>,
        compared: &Compared,
    ) -> Option<[Arc<str>; 2]> {
        let shown = self.shown.unwrap_or_else(|| compared.current_side(cx));
        let analysis = compared.analysis(shown);
        let rules = analysis.rules();
        let all = playing_sides(rules);
        if all.is_empty() {
            widgets::empty_state(ui, Icon::Swords, "No side can build a unit.");
            return None;
        }
        let sides = [0, 1].map(|axis| {
            let chosen = all.iter().find(|side| Some(&side.id) == self.sides[axis].as_ref());
            *chosen.unwrap_or(&all[axis % all.len()])
        });
        widgets::toolbar(ui, |ui| {
            ui.horizontal(|ui| self.controls(ui, compared, shown, &all, sides));
            widgets::note(
                ui,
                egui::RichText::new(format!("{} {ASSUMPTIONS}", self.legend(compared))).small(),
            );
        });
        let key = (compared.key.clone(), shown, sides.map(|side| side.id.clone()));
        let fights = self.fights.get(key, || {
            let [ours, theirs] =
                sides.map(|side| MatchupGrid::fighters(rules, analysis.scenario.mode, side));
            let grids = compared
                .comparison
                .sides
                .each_ref()
                .map(|side| MatchupGrid::of(side.rules(), side.scenario.mode, &ours, &theirs));
            Fights { ours, theirs, grids }
        });
        HeatMap { compared, rules, fights, shown, shows_differences: self.shows_differences }
            .show(ui)
    }

    fn legend(&self, compared: &Compared) -> String {
        if self.shows_differences {
            return format!(
                "A cell has the row's result in {}, then in {}.",
                compared.label(Series::First),
                compared.label(Series::Second)
            );
        }
        format!(
            "+60%: the row wins, and 60% of its group is left. −60%: the column does. {} outranges, {} is outranged, {} cannot hit it, ? has a weapon that cannot be rated.",
            char::from(Icon::ChevronsUp),
            char::from(Icon::ChevronsDown),
            char::from(Icon::Ban)
        )
    }

    fn controls(
        &mut self,
        ui: &mut Ui,
        compared: &Compared,
        shown: Series,
        all: &[&Object],
        sides: [&Object; 2],
    ) {
        for (axis, name) in ["Side of the rows", "Side of the columns"].into_iter().enumerate() {
            if axis == 1 {
                ui.weak("against");
            }
            let choices =
                || all.iter().map(|side| Choice::new(side.id.clone(), side.name())).collect();
            if let Some(id) = Picker::new(name, sides[axis].name()).width(130.0).show(ui, choices) {
                self.sides[axis] = Some(id);
            }
        }
        ui.add_space(GAP);
        let current = if self.shows_differences { None } else { Some(shown) };
        let choices = Series::BOTH.map(|side| (Some(side), format!("In {}", compared.label(side))));
        if let Some(chosen) = widgets::segments(
            ui,
            &current,
            choices.into_iter().chain([(None, "What differs".into())]),
        ) {
            self.shows_differences = chosen.is_none();
            self.shown = chosen.or(self.shown);
        }
    }
}

fn score_text(matchup: Option<&Matchup>) -> String {
    match matchup.map(|matchup| matchup.outcome) {
        Some(Outcome::NotRated(_)) => "?".into(),
        outcome => match outcome.and_then(Outcome::score) {
            Some(score) => format!("{:+.0}%", score * 100.0).replace('-', "−"),
            None => "–".into(),
        },
    }
}

fn heat(colors: &Colors, score: f64) -> Color32 {
    let color = if score < 0.0 { colors.error } else { colors.good };
    color.gamma_multiply(0.08 + 0.42 * score.abs().min(1.0).powi(2) as f32)
}

/// How long it takes, and what the row's unit can reach.
fn footnote(matchup: &Matchup) -> String {
    let mut text = match matchup.outcome {
        Outcome::Decided { seconds: Some(seconds), .. } => format!("{seconds:.0} s"),
        Outcome::Sortie { .. } => "sortie".into(),
        _ => String::new(),
    };
    let mark = match matchup.range_advantage() {
        _ if matchup.ours == Err(NoStrike::CannotHit) => Icon::Ban,
        Some(cells) if cells > 0.0 => Icon::ChevronsUp,
        Some(_) => Icon::ChevronsDown,
        None => return text,
    };
    text.extend([' ', char::from(mark)]);
    text
}

struct HeatMap<'a> {
    compared: &'a Compared,
    rules: &'a Rules,
    fights: &'a Fights,
    shown: Series,
    shows_differences: bool,
}

impl HeatMap<'_> {
    fn show(&self, ui: &mut Ui) -> Option<[Arc<str>; 2]> {
        let Fights { ours, theirs, .. } = self.fights;
        let matrix = Matrix {
            corner: CORNER,
            rows: ours.len(),
            row_height: CELL.y,
            widths: &vec![CELL.x; theirs.len()],
            reveal: None,
        };
        let mut picked = None;
        matrix.show(ui, "matchups", |ui, part, rect, response| match part {
            MatrixPart::Corner => {}
            MatrixPart::ColumnHead(column) => self.column_head(ui, rect, response, &theirs[column]),
            MatrixPart::RowHead(row) => {
                let line = rect.shrink2(vec2(GAP, 0.0));
                widgets::paint_type(
                    ui,
                    line,
                    self.face(&ours[row]).as_ref(),
                    self.name(&ours[row]),
                    Colors::of(ui).text,
                );
                response.on_hover_text(format!("{} [{}]", self.name(&ours[row]), ours[row]));
            }
            MatrixPart::Cell(position) => {
                if response.clicked() {
                    picked = Some([ours[position.row].clone(), theirs[position.column].clone()]);
                }
                self.cell(ui, rect.shrink(1.0), response, position);
            }
        });
        picked
    }

    fn name<'s>(&'s self, id: &'s str) -> &'s str {
        widgets::type_name(self.rules, &Kind::UNITS, id)
    }

    fn face(&self, id: &str) -> Option<Face> {
        Face::of(self.rules, self.rules.find_among(&Kind::UNITS, id)?, None)
    }

    fn column_head(&self, ui: &Ui, rect: Rect, response: Response, id: &str) {
        let picture = Align2::CENTER_TOP
            .align_size_within_rect(widgets::MEDIUM_FACE * 0.8, rect.shrink(TIGHT));
        if let Some(face) = self.face(id) {
            widgets::paint_face(ui, &face, picture);
        }
        let color = Colors::of(ui).text;
        let mut job = egui::text::LayoutJob::simple(
            self.name(id).into(),
            egui::FontId::proportional(10.5),
            color,
            rect.width() - 2.0,
        );
        job.wrap.max_rows = 2;
        job.halign = egui::Align::Center;
        ui.painter().galley(
            picture.center_bottom() + vec2(0.0, 2.0),
            ui.painter().layout_job(job),
            color,
        );
        response.on_hover_text(format!("{} [{id}]", self.name(id)));
    }

    fn cell(&self, ui: &Ui, rect: Rect, response: Response, Position { row, column }: Position) {
        let colors = Colors::of(ui);
        let on = |side: Series| side.of(&self.fights.grids).get(row, column);
        let score = |side: Series| on(side).and_then(|matchup| matchup.outcome.score());
        let mut top = score_text(on(self.shown));
        let mut bottom = on(self.shown).map(footnote).unwrap_or_default();
        let mut fill = score(self.shown).map_or(colors.card, |score| heat(colors, score));
        if self.shows_differences {
            [top, bottom] = Series::BOTH.map(|side| score_text(on(side)));
            let gain = score(Series::Second).unwrap_or(0.0) - score(Series::First).unwrap_or(0.0);
            fill = heat(colors, gain.signum() * gain.abs().powf(0.25));
            if top == bottom {
                [top, bottom] = Default::default();
                fill = colors.card;
            } else {
                bottom = format!("→ {bottom}");
            }
        }
        ui.painter().rect_filled(rect, 3, fill);
        if response.hovered() {
            ui.painter().rect_stroke(rect, 3, (1.0, colors.accent), egui::StrokeKind::Inside);
        }
        widgets::paint_line(
            ui,
            rect.shrink(2.0),
            Align2::CENTER_TOP,
            &top,
            theme::bold(12.0),
            colors.strong,
        );
        widgets::paint_line(
            ui,
            rect.shrink(1.0),
            Align2::CENTER_BOTTOM,
            &bottom,
            egui::FontId::proportional(11.0),
            colors.text,
        );

        let [own, enemy] = [&self.fights.ours[row], &self.fights.theirs[column]];
        widgets::describe(
            &response,
            || format!("{own} against {enemy}"),
            &format!("{top} {bottom}"),
        );
        response.on_hover_ui(|ui| {
            widgets::caption(ui, &format!("{} against {}", self.name(own), self.name(enemy)));
            for side in Series::BOTH {
                if let Some(matchup) = on(side)
                    && (self.shows_differences || side == self.shown)
                {
                    ui.label(format!(
                        "{}: {}",
                        self.compared.label(side),
                        matchup.sentence(self.name(own), self.name(enemy))
                    ));
                }
            }
            ui.weak("Click for the duel.");
        });
    }
}
