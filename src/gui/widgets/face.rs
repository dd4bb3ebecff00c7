//! A type's picture, or the tile that stands in for it, and rows of them.

use eframe::egui::{self, Align2, Color32, Pos2, Rect, Response, Sense, Ui, Vec2, pos2, vec2};
use lucide_icons::Icon;

use super::text::paint_line;
use crate::engine::Kind;
use crate::gui::portraits::likeness;
use crate::gui::theme::{self, Colors, GAP, TIGHT};
use crate::insight::picture::Face;
use crate::model::ai::{Ai, AiObject, Handle, House, TaskForce};
use crate::model::rules::{Object, Rules};

/// In a line of text. Each size has the shape of a cameo.
pub(crate) const SMALL_FACE: Vec2 = vec2(24.0, 18.0);
/// Beside two lines.
pub(crate) const MEDIUM_FACE: Vec2 = vec2(48.0, 36.0);
/// At a cameo's own size.
pub(crate) const LARGE_FACE: Vec2 = vec2(64.0, 48.0);

fn kind_icon(kind: Kind) -> Icon {
    match kind {
        Kind::Infantry => Icon::PersonStanding,
        Kind::Vehicle => Icon::Truck,
        Kind::Aircraft => Icon::Plane,
        Kind::Building => Icon::Factory,
        _ => Icon::Zap,
    }
}

/// Its owner's colour, as far as that can be read on the page.
pub(crate) fn face_color(ui: &Ui, face: &Face) -> Color32 {
    let colors = Colors::of(ui);
    match face.color.map(|color| color.rgb()) {
        Some([red, green, blue]) => {
            Color32::from_rgb(red, green, blue).lerp_to_gamma(colors.text, 0.35)
        }
        None => colors.weak,
    }
}

/// Nothing is read for one that is out of sight.
pub(crate) fn paint_face(ui: &Ui, face: &Face, rect: Rect) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    let color = face_color(ui, face);
    let painter = ui.painter();
    painter.rect_filled(rect, 3, theme::wash(color));
    if let Some(texture) = likeness(ui.ctx(), face).texture {
        let pixels = texture.resolution_vec2();
        let fitted =
            Rect::from_center_size(rect.center(), pixels * (rect.size() / pixels).min_elem());
        painter.image(
            texture.id(),
            fitted,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        return;
    }
    let font = egui::FontId::proportional((rect.height() * 0.6).round());
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        char::from(kind_icon(face.kind)),
        font,
        color,
    );
}

/// It stands beside the type's name, so a screen reader skips it.
pub(crate) fn face(ui: &mut Ui, face: &Face, size: Vec2) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    paint_face(ui, face, rect);
    response
}

/// The small picture of a type, if its kind has any.
pub(crate) fn type_face(ui: &mut Ui, rules: &Rules, object: &Object) {
    if let Some(own) = Face::of(rules, object, None) {
        face(ui, &own, SMALL_FACE);
    }
}

/// Some units of one type.
#[derive(Clone)]
pub(crate) struct Squad {
    /// Their picture.
    pub face: Face,
    /// How many.
    pub count: i64,
    /// What one is called.
    pub name: String,
}

impl Squad {
    /// As a player of a country sees them.
    pub(crate) fn of(
        rules: &Rules,
        unit: &Object,
        count: impl Into<i64>,
        country: Option<&Object>,
    ) -> Option<Squad> {
        Some(Squad {
            face: Face::of(rules, unit, country)?,
            count: count.into(),
            name: unit.name().into(),
        })
    }

    /// The members of a task force, or of a team's. Other objects have none.
    pub(crate) fn all_of(ai: &Ai, handle: Handle) -> Vec<Squad> {
        match ai.object(handle) {
            AiObject::TaskForce(force) => Squad::of_force(ai, force, None),
            AiObject::Team(team) => {
                let country = match &team.house {
                    House::Country(id) => ai.rules.find(Kind::Country, id),
                    _ => None,
                };
                ai.force_of(team)
                    .map(|force| Squad::of_force(ai, force, country))
                    .unwrap_or_default()
            }
            AiObject::Script(_) | AiObject::AiTrigger(_) | AiObject::Tag(_) => Vec::new(),
        }
    }

    fn of_force(ai: &Ai, force: &TaskForce, country: Option<&Object>) -> Vec<Squad> {
        let members = force.members();
        members
            .filter_map(|member| {
                Squad::of(&ai.rules, &ai.rules[member.unit()?], member.count, country)
            })
            .collect()
    }
}

/// Pictures with counts from the left of a rectangle, and with names as far as there is room.
pub(crate) fn paint_squads(ui: &Ui, squads: &[Squad], rect: Rect) {
    const LEAST_ROOM_FOR_NAME: f32 = 52.0;
    let color = Colors::of(ui).weak;
    let mut left = rect.left();
    for (position, squad) in squads.iter().enumerate() {
        let share = (rect.right() - left) / (squads.len() - position) as f32;
        let room = share - SMALL_FACE.x - GAP;
        if left + SMALL_FACE.x > rect.right() {
            return;
        }
        paint_face(
            ui,
            &squad.face,
            Rect::from_min_size(pos2(left, rect.center().y - SMALL_FACE.y / 2.0), SMALL_FACE),
        );
        left += SMALL_FACE.x + TIGHT - 1.0;
        let text = if room < LEAST_ROOM_FOR_NAME {
            squad.count.to_string()
        } else {
            format!("{}× {}", squad.count, squad.name)
        };
        let line =
            Rect::from_x_y_ranges(left..=left + room.max(LEAST_ROOM_FOR_NAME), rect.y_range());
        let size = paint_line(ui, line, Align2::LEFT_CENTER, &text, theme::small(), color).size();
        left += size.x + GAP - 2.0;
    }
}

/// "5× Engineer, 1× APC"
pub(crate) fn squads_text(squads: &[Squad]) -> String {
    let parts: Vec<String> =
        squads.iter().map(|squad| format!("{}× {}", squad.count, squad.name)).collect();
    parts.join(", ")
}

/// Takes the rest of a row.
pub(crate) fn squads(ui: &mut Ui, squads: &[Squad]) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), SMALL_FACE.y), Sense::hover());
    paint_squads(ui, squads, rect);
    response
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, squads_text(squads)));
    response.on_hover_ui(|ui| {
        ui.label(squads_text(squads));
    });
}

/// Paints a type's small picture and its name from the left of a rectangle. Gives the room left.
pub(crate) fn paint_type(
    ui: &Ui,
    mut rect: Rect,
    face: Option<&Face>,
    name: &str,
    color: Color32,
) -> Rect {
    if let Some(face) = face {
        paint_face(ui, face, Align2::LEFT_CENTER.align_size_within_rect(SMALL_FACE, rect));
        rect.min.x += SMALL_FACE.x + TIGHT + 2.0;
    }
    let taken = paint_line(ui, rect, Align2::LEFT_CENTER, name, theme::body(), color);
    rect.with_min_x(taken.right() + TIGHT + 2.0)
}
