//! A small diagram: what leads to something on the left, and what it sets off on the right.

use eframe::egui::epaint::CubicBezierShape;
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    self, Align2, Color32, FontId, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2,
};
use lucide_icons::Icon;

use crate::gui::context::Cx;
use crate::gui::theme::{self, Colors, GAP, RADIUS};
use crate::gui::widgets;
use crate::insight::mission::{Flow, FlowLink, FlowNode};
use crate::model::ai::Ending;

const BOX_HEIGHT: f32 = 38.0;
const ROW_HEIGHT: f32 = BOX_HEIGHT + 6.0;
/// Between two columns.
const ARROW_ROOM: f32 = 46.0;
/// A column shows this many boxes until it is unfolded.
const MOST_BOXES: usize = 5;

fn icon_of(node: FlowNode) -> Icon {
    match node {
        FlowNode::MapTrigger(_) => Icon::Workflow,
        FlowNode::Team(_) => Icon::Users,
        FlowNode::AiTrigger(_) => Icon::Zap,
        FlowNode::Ending(Ending::Victory) => Icon::Trophy,
        FlowNode::Ending(Ending::Defeat) => Icon::Skull,
    }
}

fn line(ui: &Ui, top_left: Pos2, width: f32, text: String, font: FontId, color: Color32) {
    let mut job = LayoutJob::simple_singleline(text, font, color);
    job.wrap = TextWrapping::truncate_at_width(width);
    ui.painter().galley(top_left, ui.painter().layout_job(job), color);
}

/// A box's part in the diagram, with the verb of its arrow.
#[derive(Clone, Copy)]
enum Part<'a> {
    Cause(&'a str),
    Middle,
    Effect(&'a str),
}

/// Read from the top, a box and its verb make a sentence with the one in the middle.
fn node_box(ui: &Ui, cx: &Cx<'_>, rect: Rect, node: FlowNode, part: Part<'_>) {
    let (verb, title_top, verb_top) = match part {
        Part::Cause(verb) => (Some(verb), 3.0, 21.0),
        Part::Middle => (None, 11.0, 0.0),
        Part::Effect(verb) => (Some(verb), 18.0, 3.0),
    };
    let ai = cx.ai();
    let colors = Colors::of(ui);
    let title = node.title(ai);
    let response = ui.interact(
        rect,
        ui.scope_id().with((rect.left() as i32, rect.top() as i32)),
        Sense::CLICK,
    );
    let name = format!("{title}: {}", verb.unwrap_or("in the middle"));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Link, true, &name));
    let fill = match verb {
        None => colors.selection,
        Some(_) if response.hovered() => colors.hover,
        Some(_) => colors.control,
    };
    ui.painter().rect_filled(rect, RADIUS, fill);

    let is_dead = node.is_dead(ai);
    let ink = if is_dead { colors.weak } else { colors.strong };
    let width = rect.width() - 2.0 * GAP;
    line(
        ui,
        rect.min + vec2(GAP, title_top),
        width,
        widgets::with_icon(icon_of(node), &title),
        FontId::proportional(13.0),
        ink,
    );
    if let Some(verb) = verb {
        let text = if is_dead { format!("{verb} (never fires)") } else { verb.into() };
        line(ui, rect.min + vec2(GAP, verb_top), width, text, theme::small(), colors.weak);
    }
    let response = response.on_hover_ui(|ui| {
        ui.label(node.summary(ai));
    });
    if response.clicked()
        && let Some(target) = node.target(ai)
    {
        cx.go(target);
    }
}

fn arrow(ui: &Ui, from: Pos2, to: Pos2) {
    let color = Colors::of(ui).weak;
    let bend = vec2(ARROW_ROOM / 2.0, 0.0);
    let points = [from, from + bend, to - bend, to - vec2(4.0, 0.0)];
    ui.painter().add(CubicBezierShape::from_points_stroke(
        points,
        false,
        Color32::TRANSPARENT,
        Stroke::new(1.2, color),
    ));
    ui.painter().add(Shape::convex_polygon(
        vec![to, to + vec2(-6.0, 3.5), to + vec2(-6.0, -3.5)],
        color,
        Stroke::NONE,
    ));
}

/// Draws a diagram as wide as the page.
pub(crate) fn flow_diagram(ui: &mut Ui, cx: &Cx<'_>, flow: &Flow) {
    let id = ui.make_persistent_id("whole flow");
    let is_unfolded = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let shown =
        |links: &[FlowLink]| if is_unfolded { links.len() } else { links.len().min(MOST_BOXES) };
    let causes = &flow.causes[..shown(&flow.causes)];
    let effects = &flow.effects[..shown(&flow.effects)];

    let height = ROW_HEIGHT * causes.len().max(effects.len()).max(1) as f32;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let width = (rect.width() - 2.0 * ARROW_ROOM) / 3.0;
    let place = |column: f32, row: usize, rows: usize| {
        let middle = rect.center().y + ROW_HEIGHT * (row as f32 - (rows - 1) as f32 / 2.0);
        Rect::from_min_size(
            pos2(rect.left() + column * (width + ARROW_ROOM), middle - BOX_HEIGHT / 2.0),
            vec2(width, BOX_HEIGHT),
        )
    };
    let own = place(1.0, 0, 1);
    node_box(ui, cx, own, flow.node, Part::Middle);
    for (column, links, text) in
        [(0.0, causes, "Nothing else leads to it"), (2.0, effects, "It sets nothing else off")]
    {
        if links.is_empty() {
            ui.painter().text(
                place(column, 0, 1).center(),
                Align2::CENTER_CENTER,
                text,
                theme::small(),
                Colors::of(ui).weak,
            );
        }
    }
    for (row, link) in causes.iter().enumerate() {
        let other = place(0.0, row, causes.len());
        arrow(ui, other.right_center(), own.left_center());
        node_box(ui, cx, other, link.from, Part::Cause(&link.verb));
    }
    for (row, link) in effects.iter().enumerate() {
        let other = place(2.0, row, effects.len());
        arrow(ui, own.right_center(), other.left_center());
        node_box(ui, cx, other, link.to, Part::Effect(&link.verb));
    }
    let hidden = flow.causes.len() + flow.effects.len() - causes.len() - effects.len();
    if hidden > 0 && ui.small_button(format!("Show {hidden} more")).clicked() {
        ui.data_mut(|data| data.insert_temp(id, true));
    }
}
