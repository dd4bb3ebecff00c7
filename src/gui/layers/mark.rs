//! How a file's cell says what becomes of its line.

use eframe::egui::{RichText, Ui};
use lucide_icons::Icon;

use super::widths::wrapped;
use crate::gui::theme::{self, Palette};
use crate::gui::widgets;
use crate::model::analysis::Verdict;
use crate::model::game::LayerId;

#[derive(Clone, Copy, PartialEq, strum::EnumIter)]
pub enum Mark {
    Wins,
    Overridden,
    Ignored,
    Resets,
}

impl Mark {
    pub fn of(verdict: &Verdict) -> Mark {
        match verdict {
            Verdict::Wins => Mark::Wins,
            Verdict::Overridden(_) => Mark::Overridden,
            Verdict::Ignored(_) => Mark::Ignored,
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Mark::Wins => "This line wins",
            Mark::Overridden => "A later line overrides it",
            Mark::Ignored => "The game ignores it",
            Mark::Resets => "That restores the default",
        }
    }

    pub fn show(self, ui: &mut Ui, layer: LayerId, text: &str) {
        let (palette, text) = (Palette::of(ui), RichText::new(text));
        let (icon, text, color) = match self {
            Mark::Wins => (Some(Icon::Check), text.font(theme::bold(12.5)), palette.layer(layer)),
            Mark::Overridden => (None, text.strikethrough(), palette.weak),
            Mark::Ignored => (Some(Icon::Ban), text, palette.weak),
            Mark::Resets => (Some(Icon::RotateCcw), "left out".into(), palette.warning),
        };
        if let Some(icon) = icon {
            widgets::icon(ui, icon, color);
        }
        wrapped(ui, text.color(color));
    }
}
