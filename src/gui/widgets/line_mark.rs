//! How a file's cell in the grid says what becomes of its line.

use eframe::egui::{RichText, Ui};
use lucide_icons::Icon;

use super::text::{icon, wrapped};
use crate::gui::theme::{self, Colors};
use crate::model::analysis::Verdict;
use crate::model::game::LayerId;

/// The look of one cell.
#[derive(Clone, Copy, PartialEq, strum::EnumIter)]
pub(crate) enum LineMark {
    /// Bold, with a tick.
    Wins,
    /// Struck through.
    Overridden,
    /// Quiet, with a stop sign.
    Ignored,
    /// There is no line, and that restores the default.
    Resets,
}

impl LineMark {
    /// What stands in a cell that [`LineMark::Resets`].
    pub(crate) const LEFT_OUT: &str = "left out";

    /// The mark of a line that is written.
    pub(crate) fn of(verdict: &Verdict) -> LineMark {
        match verdict {
            Verdict::Wins => LineMark::Wins,
            Verdict::Overridden(_) => LineMark::Overridden,
            Verdict::Ignored(_) => LineMark::Ignored,
        }
    }

    /// For the legend.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            LineMark::Wins => "This line wins",
            LineMark::Overridden => "A later line overrides it",
            LineMark::Ignored => "The game ignores it",
            LineMark::Resets => "That restores the default",
        }
    }

    /// Draws a layer's value with this mark.
    pub(crate) fn show(self, ui: &mut Ui, layer: LayerId, value: &str) {
        let colors = Colors::of(ui);
        let text = match self {
            LineMark::Wins => {
                icon(ui, Icon::Check, colors.layer(layer));
                RichText::new(value).font(theme::bold(12.5)).color(colors.layer(layer))
            }
            LineMark::Overridden => RichText::new(value).strikethrough().color(colors.weak),
            LineMark::Ignored => {
                icon(ui, Icon::Ban, colors.weak);
                RichText::new(value).color(colors.weak)
            }
            LineMark::Resets => {
                icon(ui, Icon::RotateCcw, colors.warning);
                RichText::new(LineMark::LEFT_OUT).color(colors.warning)
            }
        };
        wrapped(ui, text);
    }
}
