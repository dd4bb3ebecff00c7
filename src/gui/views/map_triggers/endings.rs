//! The ways to win and to lose the open mission.

use eframe::egui::Ui;
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use crate::engine::Difficulty;
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::{controls, widgets};
use crate::insight::check::Severity;
use crate::insight::mission::{Flow, FlowNode};
use crate::model::ai::{Ai, Ending};
use crate::model::wording::{plural, some_of};

/// One ending, with a diagram for each way to it.
struct Ways {
    ending: Ending,
    flows: Vec<Flow>,
    /// The difficulties on which none of them can happen.
    closed_on: Vec<String>,
}

impl Ways {
    fn to(ai: &Ai, ending: Ending) -> Ways {
        let mut flows = Vec::new();
        for link in Flow::around(ai, FlowNode::Ending(ending)).causes {
            flows.push(Flow { effects: vec![link.clone()], ..Flow::around(ai, link.from) });
        }
        let closed_on = ai.difficulties_without(ending).iter().map(Difficulty::to_string).collect();
        Ways { ending, flows, closed_on }
    }
}

/// The Winning and losing tab.
#[derive(Default)]
pub(super) struct EndingsPage {
    ways: Memo<Revision, Vec<Ways>>,
}

impl EndingsPage {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let ai = cx.ai();
        if ai.player().is_none() {
            widgets::empty_state(
                ui,
                Icon::Trophy,
                "This is for missions, which name their player. A match ends when one side is left.",
            );
            return;
        }
        for ways in self
            .ways
            .get(cx.revision, || Ending::iter().map(|ending| Ways::to(ai, ending)).collect())
            .iter()
        {
            widgets::subheading(
                ui,
                &format!("{}: {}", ways.ending, plural(ways.flows.len(), "way")),
            );
            if !ways.closed_on.is_empty() {
                let text =
                    format!("Nothing that can happen leads there on {}.", some_of(&ways.closed_on));
                widgets::callout(ui, Severity::Warning, |ui| ui.label(text));
            }
            for (position, flow) in ways.flows.iter().enumerate() {
                ui.push_id((ways.ending, position), |ui| {
                    widgets::card(ui, |ui| {
                        ui.label(flow.node.summary(ai));
                        controls::flow_diagram(ui, cx, flow);
                    });
                });
            }
        }
    }
}
